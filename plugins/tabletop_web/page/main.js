// Takes the table's messages into the state, and joins the other modules together.

/** @import { Frame, Hint, Message, Status, Update, Welcome } from "./model.js" */

import { hearVerdict, weigh } from "./actions.js";
import { hasLobby, hasStandIn } from "./company.js";
import { closeDialog, dialog } from "./dialog.js";
import { byId, closest, fill } from "./dom.js";
import { listenToDrags } from "./dragging.js";
import { hasTable, redraw, redrawBar, scene } from "./drawing.js";
import { enlarge, listenForEnlarging } from "./enlarging.js";
import { loosenTable } from "./fitting.js";
import { Guard } from "./guard.js";
import { listenToKeys } from "./keyboard.js";
import { animated } from "./motion.js";
import { afterTheResult, noteFrame } from "./next_game.js";
import { remember, secretOfPage } from "./own_tables.js";
import { showLastTrick, showMore, showRules, showScores, showTalk } from "./pages.js";
import { Picker } from "./picker.js";
import { Playback } from "./playback.js";
import { pace, page, state } from "./state.js";
import { drawTabSign } from "./tab_sign.js";
import { notify, restartLog, speak, tell } from "./telling.js";
import { showTrouble } from "./trouble.js";
import { venue } from "./venue.js";
import { aloud } from "./words.js";

const LARGEST_UNHURRIED_TABLE = 8;

let isCatchingUp = false; // the frame's lines have come already, with the log
let isChoiceKept = false; // the frames only go on around a choice that is still open
let isOutdated = false; // the server has been upgraded since this page was loaded

const playback = new Playback({
  take,
  draw,
  beat: () => 1000 * pace() * Math.min(1, LARGEST_UNHURRIED_TABLE / state.game.seats.length),
  isWatching: () => state.game.seat === null,
});

/** @param {Frame} frame @param {boolean} isLatest */
function take(frame, isLatest) {
  if (!isCatchingUp) tell(frame.lines);
  if (state.frame.pause) loosenTable();
  if (frame.totals && !isCatchingUp) state.arrangement = [];
  if (frame.last_trick !== undefined) state.lastTrick = frame.last_trick;
  state.totals = frame.totals ?? state.totals;
  // A frame in which nothing is seen to happen, as after a pass out of turn, keeps the caption.
  if (frame.beats || frame.lines.length || state.frame.pause) state.caption = frame.lines;
  state.frame = frame;
  state.isBehind = !isLatest;
  noteFrame(frame.is_over);
  if (isChoiceKept) return;
  offerChoice();
  state.isSending = false;
  state.notice = [];
}

function offerChoice() {
  const { frame, isBehind, game } = state;
  const isOurs = !isBehind && !hasStandIn(game.seat);
  state.picker = isOurs && frame.asked ? new Picker(frame.asked) : null;
}

/** @param {boolean} isSkipping */
function draw(isSkipping) {
  const { frame, picker } = state;
  if (isSkipping || isCatchingUp) redraw();
  else animated(frame.flights, redraw);
  if (isChoiceKept) return;
  if (picker) speak(`Your turn. ${aloud(picker.root.prompt)}`);
  else if (frame.pause && !frame.is_over) speak("Press Enter to go on.");
}

/** @param {Welcome} game */
function welcome(game) {
  const isWatching = game.seat === null;
  isOutdated ||= game.version !== (state.game.version ?? game.version);
  if (game.watching) remember(secretOfPage());
  state.game = game;
  document.body.dataset.deck = game.deck;
  byId("cards").hidden = game.deck !== "worded";
  fill(byId("title"), game.title);
  byId("lobby").hidden = !hasLobby();
  byId("hint").hidden = byId("say").hidden = isWatching;
  byId("undo").hidden = isWatching || game.seats.filter((seat) => seat.is_human).length > 1;
}

/** @param {Update} news */
function update({ turn, made, said, afresh, can_undo: canUndo, moments = [], log = [], talk }) {
  const latest = moments.at(-1);
  const isSamePoint = turn[0] === state.turn[0] && made === state.made;
  Object.assign(state, { turn, made, said, canUndo });
  if (talk) {
    tell(talk);
    return redraw();
  }
  if (afresh) {
    playback.clear();
    restartLog(log);
    state.lastTrick = null;
    state.caption = [];
  }
  state.isAsked = Boolean(latest?.asked);
  state.isDecided = Boolean(latest?.is_over);
  const asked = JSON.stringify(latest?.asked);
  isChoiceKept = isSamePoint && !!state.picker && asked === JSON.stringify(state.picker.root);
  if (!isChoiceKept && dialog.querySelector(".grave")) closeDialog();
  isCatchingUp = afresh;
  playback.add(moments, isChoiceKept);
  if (isChoiceKept && afresh) weigh();
  isCatchingUp = isChoiceKept = false;
  drawTabSign();
  if (playback.isBehind && !state.isBehind) {
    state.isBehind = true;
    redrawBar();
  }
}

/** @param {number[]} turn @param {Hint[]} hints */
function advise(turn, hints) {
  if (!state.picker || turn.join() !== state.turn.join()) return;
  if (!hints.length) return notify(["No bot has a hint for this move."]);
  state.picker.hints = hints;
  state.notice = [];
  speak(`Try ${aloud(hints[0].label)}: ${aloud(hints[0].meaning)}.`);
  redraw();
}

/** @param {Status} status */
function noteStatus(status) {
  const drawn = () => JSON.stringify({ ...state.status, preparing: null, watchers: 0 });
  const [before, hadStandIn] = [drawn(), hasStandIn(state.game.seat)];
  const { preparing } = (state.status = status);
  fill(byId("preparing"), `Bots practising: ${preparing}%`).hidden = preparing === null;
  if (hadStandIn !== hasStandIn(state.game.seat)) offerChoice();
  if (before !== drawn()) redraw();
}

/** @param {Message} message */
function hear(message) {
  const faces = "faces" in message ? message.faces : null;
  for (const [code, face] of Object.entries(faces ?? {})) state.faces.set(code, face);
  switch (message.type) {
    case "welcome":
      return welcome(message);
    case "update":
      return update(message);
    case "hint":
      return advise(message.turn, message.hints);
    case "verdict":
      return message.turn.join() === state.turn.join() ? hearVerdict(message) : undefined;
    case "status":
      return noteStatus(message);
    case "done":
      if (connection.hasOrders || !state.isSending || state.isBehind) return;
      state.isSending = false; // A move that was sent again has come too late.
      return redraw();
    case "refusal":
    case "notice":
      if (message.type === "refusal") state.isSending = false;
      return notify(message.words ?? [message.text]);
  }
}

const commands = {
  hint() {
    if (!state.picker) notify(["Hints are for your own turn."]);
    else if (page.ask("hint", {})) notify(["Thinking of a hint…"]);
  },
  undo() {
    const [undos] = state.turn;
    page.order("undo", () => ({ undos }));
  },
  say: showTalk,
  last: () => (state.lastTrick ? showLastTrick() : notify(["No trick has been taken yet."])),
  scores: showScores,
  cards: () => enlarge(),
  rules: showRules,
  more: showMore,
  lobby: () => venue.goToLobby(),
};

/** Stops a slip before it reaches any control. A key is never one. */
function guardPresses() {
  const guard = new Guard();
  let isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  const check = (/** @type {MouseEvent} */ event) => {
    const node = closest(event.target, "button, input, label, dialog");
    if (!event.detail || !node || node.matches("input, label")) return;
    const control = node.dataset.control ?? (node.id || node.innerText);
    const { clientX: x, clientY: y, timeStamp: time, detail: count } = event;
    const press = { control, scene: scene(), x, y, time, count, isTouch };
    if (event.type === "click" ? guard.admits(press) : !guard.refuses(press)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("mousedown", check, true); // or it would move the focus off a safe answer
  addEventListener("click", check, true);
}

page.redraw = redraw;
page.goOn = () => playback.goOn();
page.skip = () => playback.skip();
const hearInTurn = afterTheResult(hear);
const connection = venue.connect((message) => {
  hearInTurn(message);
  if (isOutdated && !connection.hasOrders) location.reload();
}, showTrouble);
page.ask = (type, fields) =>
  connection.ask(type, { turn: state.turn, made: state.made, ...fields });
page.order = (type, fields) => connection.order(type, fields);
for (const event of ["online", "visibilitychange"])
  addEventListener(event, () => connection.hurry());
for (const [id, command] of Object.entries(commands))
  byId(id).addEventListener("click", () => hasTable() && command());
listenForEnlarging();
guardPresses();
listenToDrags();
listenToKeys();
addEventListener("resize", () => {
  loosenTable();
  redraw();
});

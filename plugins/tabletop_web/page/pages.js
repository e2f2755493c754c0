// What opens over the table: the rules, the score sheet, the last trick, table talk and settings.

/** @import { Child } from "./dom.js" */

import { sortHand } from "./actions.js";
import { card } from "./cards.js";
import { company } from "./company.js";
import { closeDialog, openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { saveSetting, setting } from "./settings.js";
import { faceOf, handOrder, pace, page, sides, state } from "./state.js";
import { logEntry, nameOf, namesOf, signed, written } from "./words.js";

const PACES = { Slow: "1.2", Normal: "0.6", Fast: "0.2", Instant: "0" };
const ORDERS = { "As the game does": "rules", "By suit": "suit", "By rank": "rank" };
const LONGEST_EMOTE = 80;
const MOST_COLUMNS = 4; // of sides. With more, each side has a row instead.
const KEYS = [
  ["Arrows, Tab", "Move between the cards and buttons"],
  ["Enter, Space", "Choose, or go on after a result"],
  ["Shift and ← →", "Move a card along your hand"],
  ["Escape", "Cancel, or skip ahead"],
  ["C", "Enlarge a card, as a right click or a long press does"],
  ["H U T L S R M", "Hint, undo, talk, last trick, scores, rules, more"],
];

export function showRules() {
  const withCode = (/** @type {string} */ words) =>
    words.split("`").map((part, n) => (n % 2 ? el("code", part) : part));
  const { title, rules } = state.game;
  const sections = rules.map((section) => [
    section.title !== "" && section.title !== title && el("h3", section.title),
    section.paragraphs.map((words) => el("p.rule", withCode(words))),
  ]);
  openDialog(title, sections.length ? sections : el("p", "This game has no help text."));
}

export function showScores() {
  const { totals, frame, game } = state;
  const hands = totals.slice(1).map((_, n) => n + 1);
  const change = (/** @type {number} */ hand, /** @type {number} */ seat) => {
    const gain = totals[hand][seat] - totals[hand - 1][seat];
    return gain ? signed(gain) : "–";
  };
  const isTall = sides().length > MOST_COLUMNS;
  // In a tall sheet the total comes next to the name, where it cannot be scrolled out of sight.
  const ordered = (/** @type {Child} */ total, /** @type {Child[]} */ rest) =>
    isTall ? [total, ...rest] : [...rest, total];
  const lines = [
    [
      el("th", el("span.unseen", "Scores")),
      ...ordered(
        el("th", "Total"),
        hands.map((n) => el("th", `Hand ${n}`)),
      ),
    ],
    ...sides().map((side) => [
      el("th", { is: { winner: frame.winners.includes(side[0]) } }, namesOf(side)),
      ...ordered(
        el("td.total", frame.scores[side[0]]),
        hands.map((hand) => el("td", change(hand, side[0]))),
      ),
    ]),
  ];
  const rows = isTall ? lines : lines[0].map((_, n) => lines.map((line) => line[n]));
  const table = el(
    "table",
    rows.map((cells) => el("tr", cells)),
  );
  openDialog(
    game.score_name || "Scores",
    el("div.score-sheet", { tabindex: 0 }, table),
    el("p.rule", `The ${game.lowest_wins ? "lowest" : "highest"} score wins.`),
  );
}

export function showLastTrick() {
  const trick = state.lastTrick;
  if (!trick) return;
  const plays = trick.spots
    .flatMap((spot) => spot.cards)
    .map(({ card: code, played_by: seat }) =>
      el(
        "li",
        el(
          "span",
          { role: "img", "aria-label": code ? faceOf(code).name : "face down" },
          card(code),
        ),
        seat !== null && nameOf(seat),
      ),
    );
  const takers = trick.seats.length > 0 && el("p", `Taken by ${namesOf(trick.seats)}.`);
  openDialog(written(trick.label), el("ol.last-trick", plays), takers);
}

export function showTalk() {
  const say = (/** @type {string} */ text) => {
    page.order("emote", () => ({ text, said: state.said }));
    closeDialog();
  };
  const box = { maxlength: LONGEST_EMOTE, required: "", "aria-label": "Your words" };
  const words = /** @type {HTMLInputElement} */ (
    el("input", { ...box, placeholder: "Good luck!" })
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    say(words.value);
  };
  const emotes = state.game.emotes.map((word) =>
    el("button.emote", { onclick: () => say(word) }, word),
  );
  openDialog(
    "Table talk",
    el("div.choices", emotes),
    el("form.choices", { onsubmit }, words, el("button", "Say")),
  );
  emotes[0].focus();
}

/** @param {string} title @param {Record<string, string>} options @param {string} current
 * @param {(value: string) => void} choose */
function radios(title, options, current, choose) {
  const buttons = Object.entries(options).map(([label, value]) => {
    const checked = value === current && "";
    const onclick = () => choose(value);
    return el("label", el("input", { type: "radio", name: title, checked, onclick }), label);
  });
  return el("fieldset.choices", el("legend", title), buttons);
}

export function showMore() {
  const saving = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    saveSetting(name, value);
  const levels = Object.fromEntries(
    state.status.levels.map((level) => [level[0].toUpperCase() + level.slice(1), level]),
  );
  const setLevel = (/** @type {string} */ level) => page.order("level", () => ({ level }));
  const hasLevels = state.status.levels.length > 0 && state.game.seat !== null;
  openDialog(
    "More",
    company(),
    hasLevels && radios("Level of the bots", levels, state.status.level ?? "", setLevel),
    radios("Pace", PACES, String(pace()), saving("pace")),
    radios("Sort your hand", ORDERS, handOrder(), sortHand),
    radios("Letter keys", { On: "on", Off: "off" }, setting("letters") ?? "on", saving("letters")),
    el(
      "dl.keys",
      KEYS.map(([keys, meaning]) => [el("dt", keys), el("dd", meaning)]),
    ),
    el("h3", "What has happened, latest first"),
    el("ol.log", state.log.slice(-100).reverse().map(logEntry)),
  );
}

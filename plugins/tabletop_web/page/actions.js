// What a press does: a step in the choice, a question, or a move that is sent.

/** @import { Branch, Selection, Text, Verdict } from "./model.js" */
/** @import { Die, Held, Outcome } from "./picker.js" */

import { askFirst } from "./dialog.js";
import { saveSetting } from "./settings.js";
import { page, state } from "./state.js";
import { notify, speak } from "./telling.js";
import { aloud } from "./words.js";

const openPicker = () => (state.isSending ? null : state.picker);

/** @param {Text} question @param {Text} label @param {string} type @param {object} fields */
function submit(question, label, type, fields) {
  const picker = openPicker();
  const send = () => {
    if (!picker || picker !== openPicker()) return;
    // The table is left as it is until the answer comes, so that cards fly from where they were.
    const { turn, made } = state;
    state.isSending = page.order(type, () => ({ turn, made, ...fields }));
    if (state.isSending) document.body.dataset.turn = "";
  };
  if (question.length) askFirst(question, label, send);
  else send();
}

/** Asks what the selected cards or dice make, if only the table can say. */
export function weigh() {
  if (state.picker?.isUnweighed) page.ask("weigh", { picks: state.picker.picks });
}

/** @param {Outcome} outcome */
function follow(outcome) {
  if (!outcome) {
    weigh();
    state.notice = [];
    page.redraw();
    if (state.picker?.path.length) speak(aloud(state.picker.choice.prompt));
  } else if ("play" in outcome) {
    const { question, label, move } = outcome.play;
    submit(question, label, "move", { moves: [move] });
  } else if ("confirm" in outcome) confirm(outcome.confirm);
  else if ("why" in outcome) page.ask("why", outcome.why);
  else notify([outcome.say]);
}

/** @param {Held} held @param {boolean} isInHand */
export function pressCard(held, isInHand = false) {
  const picker = openPicker();
  if (picker) follow(picker.pressCard(held, isInHand));
}

/** @param {Held} held @param {string | null} spot */
export function dropCard(held, spot) {
  const picker = openPicker();
  if (picker) follow(picker.drop(held, spot));
}

/** @param {Die} die */
export function pressDie(die) {
  const picker = openPicker();
  if (picker) follow(picker.pressDie(die));
}

/** @param {Verdict} verdict */
export function hearVerdict(verdict) {
  const outcome = openPicker()?.hear(verdict);
  page.redraw();
  if (outcome) follow(outcome);
}

/** Asks why the picks are not a move of this verb. @param {string} verb */
export function doubt(verb) {
  const picker = openPicker();
  if (picker) follow({ why: { verb, picks: picker.picks } });
}

/** @param {Branch} branch */
export function take(branch) {
  const picker = openPicker();
  if (picker) follow(picker.take(branch));
}

/** @param {string} move */
export const play = (move) => submit([], [], "move", { moves: [move] });

/** @param {Selection} selection */
export function confirm(selection) {
  const picker = openPicker();
  if (!picker) return;
  const isSame = (/** @type {Selection} */ one) =>
    one === selection || (one.prefix !== "" && one.prefix === selection.prefix);
  const fields = { selection: picker.root.selections.findIndex(isSame), cards: picker.picks };
  submit(selection.question, selection.label, "select", fields);
}

export function cancel() {
  openPicker()?.cancel();
  follow(null);
}

/** @param {string} order */
export function sortHand(order) {
  saveSetting(`sort ${state.game.title}`, order);
  state.arrangement = [];
  page.redraw();
}

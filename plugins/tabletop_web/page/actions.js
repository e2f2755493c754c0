// What a press does: a step in the choice, a question, or a move that is sent.

/** @import { Branch, Selection, Text } from "./model.js" */
/** @import { Held, Outcome } from "./picker.js" */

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
    state.isSending = page.send(type, { turn: state.turn, ...fields });
    if (state.isSending) document.body.dataset.turn = "";
  };
  if (question.length) askFirst(question, label, send);
  else send();
}

/** @param {Outcome} outcome */
function follow(outcome) {
  if (!outcome) {
    state.notice = [];
    page.redraw();
    if (state.picker?.path.length) speak(aloud(state.picker.choice.prompt));
  } else if ("play" in outcome) {
    const { question, label, move } = outcome.play;
    submit(question, label, "move", { moves: [move] });
  } else if ("why" in outcome) page.send("why", { turn: state.turn, ...outcome.why });
  else notify([outcome.say]);
}

/** @param {Held} held */
export function pressCard(held) {
  const picker = openPicker();
  if (picker) follow(picker.pressCard(held));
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
  const fields = { selection: picker.root.selections.indexOf(selection), cards: picker.codes };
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

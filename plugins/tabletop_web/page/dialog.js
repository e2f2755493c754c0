// The one dialog that opens over the table.

/** @import { Children } from "./dom.js" */
/** @import { Text } from "./model.js" */

import { byId, el, fill } from "./dom.js";
import { written } from "./words.js";

export const dialog = /** @type {HTMLDialogElement} */ (byId("page"));
export const closeDialog = () => dialog.close();
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());

/** @param {string | Children} title @param {Children} content */
export function openDialog(title, ...content) {
  const close = { "aria-label": "Close", "data-control": "close", onclick: closeDialog };
  fill(
    dialog,
    el("div.page-head", el("h2", { id: "page-title" }, title), el("button.close", close, "×")),
    el("div.page-body", { tabindex: 0 }, content),
  );
  if (!dialog.open) dialog.showModal();
}

/** @param {Text} question @param {Text} label @param {() => void} go */
export function askFirst(question, label, go) {
  const agree = () => {
    closeDialog();
    go();
  };
  const no = el("button", { "data-control": "no", onclick: closeDialog }, "No, go back");
  const yes = el("button.grave", { "data-control": "yes", onclick: agree }, written(label));
  openDialog(written(question), el("div.choices", no, yes));
  no.focus();
}

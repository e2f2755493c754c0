// One's own tables, as a lobby lists them.

/** @import { Attributes, Child } from "./dom.js" */

import { el } from "./dom.js";

const LATEST = 6; // The others are folded away.

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} standing
 * @property {string} company
 * @property {boolean} isOurTurn
 * @property {Date} used
 * @property {Attributes} link
 * @property {Child} buttons
 */

/** @param {string} label @param {string} sign @param {() => void} onclick */
export const tableButton = (label, sign, onclick) =>
  el("button.close", { "aria-label": label, title: label, onclick }, sign);

/** @param {Entry} entry */
function row({ title, standing, company, isOurTurn, used, link, buttons }) {
  const day = used.toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const words = [el("span.standing", standing), el("small", day, company && ` · ${company}`)];
  return el("li", { is: { yours: isOurTurn } }, el("a", link, el("b", title), words), buttons);
}

/** @param {Entry[]} entries The latest first. @param {Element} section Where they will go. */
export function tableList(entries, section) {
  const isUnfolded = section.querySelector("details[open]") !== null;
  const list = (/** @type {Entry[]} */ some, /** @type {string} */ id) =>
    el("ul.tables", { id }, some.map(row));
  const older = [el("summary", "Older tables"), list(entries.slice(LATEST), "older-tables")];
  return [
    el("h2", { id: "own-title" }, "Your tables"),
    list(entries.slice(0, LATEST), "own-tables"),
    entries.length > LATEST && el("details", { id: "older", open: isUnfolded && "" }, older),
  ];
}

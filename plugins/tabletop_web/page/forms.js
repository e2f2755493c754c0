// The fields that the lobby and an invitation share, and their words.

/** @import { Attributes } from "./dom.js" */

import { el } from "./dom.js";
import { setting } from "./settings.js";

export const FRIEND = "open"; // what holds a seat that is kept for one
export const BOTS = { easy: "An easy bot", normal: "A normal bot", hard: "A hard bot" };

const LONGEST_NAME = 24;

/** @param {Attributes} attributes */
export const input = (attributes) => /** @type {HTMLInputElement} */ (el("input", attributes));

/** @param {[string, string][]} options Each has a value and a label.
 * @param {string} chosen @param {Attributes} attributes */
export function select(options, chosen, attributes = {}) {
  const nodes = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen && "" }, label),
  );
  return /** @type {HTMLSelectElement} */ (el("select", attributes, nodes));
}

/** Who is to have a seat. @param {string} chosen @param {Attributes} attributes */
export const holderList = (chosen, attributes, friend = "A friend") =>
  select([...Object.entries(BOTS), [FRIEND, friend]], chosen, attributes);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => el("label.field", el("span", label), control);

/** @param {Attributes} attributes Without any, it is for one's own name. */
export const nameBox = (
  attributes = { name: "name", autocomplete: "nickname", value: setting("name") },
) => input({ maxlength: LONGEST_NAME, ...attributes });

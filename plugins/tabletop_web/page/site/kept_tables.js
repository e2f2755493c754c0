// The games that this browser has stored, and the one that a reload goes back to.

/** @import { KeptTable } from "./engine.js" */

import { el } from "../dom.js";
import { saveSetting, storedSetting } from "../settings.js";
import { get, getAll } from "./database.js";
import { STORE_NAME } from "./places.js";

/** The latest first. @returns {Promise<KeptTable[]>} */
export const keptTables = async () => (await getAll("tables")).sort((a, b) => b.used - a.used);

/** @returns {Promise<KeptTable | undefined>} */
export const currentTable = () => get("tables", storedSetting(STORE_NAME) ?? "");

/** @param {string} name Empty for none. */
export const setCurrentTable = (name) => saveSetting(STORE_NAME, name);

/** @param {KeptTable} table */
export function download({ name, save }) {
  const href = URL.createObjectURL(new Blob([save], { type: "application/jsonl" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

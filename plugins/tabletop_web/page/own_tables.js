// The secrets of the seats that this browser has held. They are all that says whose a table is.

import { saveSetting, storedSetting } from "./settings.js";

const MOST_KEPT = 100;

/** The latest first. @returns {string[]} */
export const ownSecrets = () => (storedSetting("tables") ?? "").split(" ").filter(Boolean);

/** @param {string[]} secrets */
const keep = (secrets) => saveSetting("tables", secrets.slice(0, MOST_KEPT).join(" "));

/** @param {string} secret */
export const remember = (secret) => keep([secret, ...ownSecrets().filter((one) => one !== secret)]);

/** @param {string} secret */
export const forget = (secret) => keep(ownSecrets().filter((one) => one !== secret));

/** It is remembered before it is used, so a seat is not lost with the answer that grants it. */
export function newSecret() {
  const bytes = String.fromCharCode(...crypto.getRandomValues(new Uint8Array(18)));
  const secret = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_");
  remember(secret);
  return secret;
}

/** The last part of the page's address. */
export const secretOfPage = () => location.pathname.split("/").at(-1) ?? "";

// The banner that says what is wrong with the connection.

import { byId, fill } from "./dom.js";

/** A screen reader would say it again each time that it is written. @param {string | null} sentence */
export function showTrouble(sentence) {
  const banner = byId("trouble");
  if (banner.textContent !== (sentence ?? "")) fill(banner, sentence);
  banner.hidden = !sentence;
}

// The panel that explains a result, for as long as the frame's pause lasts.

/** @import { Code, Pause } from "./model.js" */

import { card } from "./cards.js";
import { byId, el, fill } from "./dom.js";
import { faceOf, sides, state } from "./state.js";
import { namesOf, signed, written, writtenIn } from "./words.js";

/** @type {Pause | null} */
let drawn = null;

/** @param {Code} code */
const smallCard = (code) =>
  el("span.small-card", { role: "img", "aria-label": faceOf(code).name }, card(code));

export function drawResult() {
  const { pause } = state.frame;
  if (pause === drawn) return; // Drawing it again would lose the place that it is scrolled to.
  drawn = pause;
  const panel = byId("result");
  panel.hidden = !pause;
  document.body.classList.toggle("paused", pause !== null);
  if (!pause) return void fill(panel);
  const lines = pause.lines.map((line) => el("li", written(line.text, smallCard)));
  fill(
    panel,
    writtenIn("h2", pause.title),
    pause.cards.length > 0 && el("div.laid-out", pause.cards.map(smallCard)),
    lines.length > 0 && el("ul", lines),
    (pause.gains.length > 0 || state.frame.is_over) && standings(pause.gains),
  );
  panel.scrollTop = 0;
}

/** @param {number[]} gains */
function standings(gains) {
  const { scores, winners } = state.frame;
  const rows = sides().map((side) =>
    el(
      "li",
      { is: { winner: winners.includes(side[0]) } },
      el("span", namesOf(side)),
      gains[side[0]] ? el("span.gain", signed(gains[side[0]])) : null,
      el("b", el("span.unseen", "total "), scores[side[0]]),
    ),
  );
  return el("ul.standings", { "aria-label": state.game.score_name }, rows);
}

// The panel that explains a result, for as long as the frame's pause lasts.

/** @import { Code, Pause, Text } from "./model.js" */

import { card } from "./cards.js";
import { byId, el, fill } from "./dom.js";
import { faceOf, hasScores, sides, state } from "./state.js";
import { cardWord, namesOf, signed, written, writtenIn } from "./words.js";

/** @type {Pause | null} */
let drawn = null;

/** @param {Code} code */
const smallCard = (code) =>
  el("span.small-card", { role: "img", "aria-label": faceOf(code).name }, card(code));

/** Without a suit, a card so small could not be read. @param {Code} code */
const inlineCard = (code) =>
  faceOf(code).suit && faceOf(code).index.length < 3 ? smallCard(code) : cardWord(code);

/** Cards that are named in a row stay together, as does the stop after them. @param {Text} text */
function withSmallCards(text) {
  /** @type {(string | Node)[]} */
  const nodes = [];
  /** @type {HTMLElement | null} */
  let run = null;
  for (const [n, node] of written(text, inlineCard).entries()) {
    const token = text[n];
    if (typeof token !== "string" && "card" in token) {
      if (!run) nodes.push((run = el("span.together")));
    } else if (token !== " " && token !== ".") run = null;
    const isLastSpace = token === " " && !Object.hasOwn(Object(text[n + 1]), "card");
    if (run && !isLastSpace) run.append(node);
    else nodes.push(node);
  }
  return nodes;
}

export function drawResult() {
  const { pause } = state.frame;
  if (pause === drawn) return; // Drawing it again would lose the place that it is scrolled to.
  drawn = pause;
  const panel = byId("result");
  panel.hidden = !pause;
  document.body.classList.toggle("paused", pause !== null);
  if (!pause) return void fill(panel);
  const lines = pause.lines.map((line) => el("li", withSmallCards(line.text)));
  fill(
    panel,
    writtenIn("h2", pause.title),
    pause.cards.length > 0 && el("div.laid-out", pause.cards.map(smallCard)),
    lines.length > 0 && el("ul", lines),
    (pause.gains.length > 0 || state.frame.is_over) && hasScores() && standings(pause.gains),
  );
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

// The players: each one's name, score, read-outs and areas.

/** @import { Area } from "./model.js" */

import { take } from "./actions.js";
import { drawArea } from "./areas.js";
import { hasStandIn } from "./company.js";
import { el } from "./dom.js";
import { fact } from "./pieces.js";
import { hasScores, hueOf, sides, state } from "./state.js";
import { aloud, nameOf, signed } from "./words.js";

/** @param {number} seat */
const readoutsOf = (seat) => state.frame.readouts.filter(({ seats }) => seats.includes(seat));

/** @param {number} seat */
export const isOut = (seat) => readoutsOf(seat).some(({ role }) => role === "out");

/** @param {number} seat */
export const facts = (seat) =>
  readoutsOf(seat)
    .filter(({ role }) => role !== "dealer")
    .map(fact);

/** A word under the name. @param {number} seat */
function standing(seat) {
  const { game, status } = state;
  const { is_human: isHuman, team } = game.seats[seat];
  if (seat === game.seat) return "you";
  if (hasStandIn(seat)) return "away, bot plays";
  if (isHuman && !status.present.includes(seat)) return "away";
  if (sides().length === game.seats.length) return isHuman ? "" : "bot";
  return game.seat !== null && team === game.seats[game.seat].team ? "partner" : `team ${team + 1}`;
}

/** @param {number} seat */
export function plate(seat) {
  const { frame, picker, game } = state;
  const branch = picker?.atSeat(seat);
  const dealer = readoutsOf(seat).find(({ role }) => role === "dealer");
  const title = dealer && aloud(dealer.text);
  const gain = frame.pause?.gains[seat];
  const word = standing(seat);
  return el(
    branch ? "button.plate.target" : "div.plate",
    {
      is: {
        "to-move": frame.to_move === seat,
        away: word.startsWith("away"),
        winner: frame.winners.includes(seat),
        chosen: picker?.path.some((step) => step.seat === seat),
        hinted: picker?.isHinted(branch),
        talking: state.remarks.has(seat),
      },
      "--hue": hueOf(seat),
      ...(branch && { "data-control": `seat ${seat}`, onclick: () => take(branch) }),
    },
    el("span.avatar", { "aria-hidden": "true" }, [...nameOf(seat)][0]),
    el("span.who", el("b", nameOf(seat)), el("small", { is: { plain: word === "bot" } }, word)),
    hasScores() && el("span.score", el("span.unseen", `${game.score_name} `), frame.scores[seat]),
    gain ? el("span.gain", signed(gain)) : null,
    dealer && el("span.dealer", { role: "img", "aria-label": title, title }, "D"),
    frame.to_move === seat && el("span.unseen", "to move"),
  );
}

/** @param {number} seat @param {Area[]} areas */
export const otherSeat = (seat, areas) =>
  el(
    "section.seat",
    { "aria-label": nameOf(seat), "data-seat": seat, is: { out: isOut(seat) } },
    plate(seat),
    el("div.holdings", areas.map(drawArea)),
    el("div.facts", facts(seat)),
  );

// The hand that is held at the bottom of the table, in a box whose size does not change.

/** @import { Area } from "./model.js" */

import { arranged, lyingIn, movedTo, runsOf } from "./arranging.js";
import { all, byId, el, fill } from "./dom.js";
import { TALLNESS, handLayout } from "./geometry.js";
import { slot, spotBox } from "./slots.js";
import { faceOf, handOrder, page, state } from "./state.js";
import { aloud, written } from "./words.js";

const WIDEST_ARC = 12; // degrees

/** @param {Area | undefined} area */
export const canArrange = (area) =>
  area !== undefined &&
  state.game.seat !== null &&
  area.spots.every(
    (spot) => !spot.is_ordered && !spot.is_numbered && spot.cards.every((one) => one.card),
  );

/** @param {Area | undefined} area */
export function drawHand(area) {
  const box = byId("hand");
  box.classList.toggle("arrangeable", canArrange(area));
  if (!area?.spots[0].size) return void fill(box);
  const [spot] = area.spots;
  const lying = lyingIn(spot);
  const cards = canArrange(area) ? arranged(lying, handOrder(), state.arrangement, faceOf) : lying;
  const runs = runsOf(cards);
  const isLabelled = runs.some((run) => run.group !== null);
  const lengths = runs.map((run) => run.cards.length);
  const { deck } = state.game;
  const layout = handLayout(lengths, isLabelled, box.clientWidth, box.clientHeight, deck);
  const { card, rows, pitch, places } = layout;
  const isArc =
    rows === 1 && !isLabelled && deck === "plain" && document.body.dataset.shape === "wide";
  const held = [...(state.frame.held ?? [])];
  const slots = cards.map((one, n) => {
    const { x, y, bare, row } = places[n];
    const angle = isArc ? (n - (cards.length - 1) / 2) * Math.min(2, WIDEST_ARC / cards.length) : 0;
    const height = row === rows - 1 ? card * TALLNESS : pitch;
    const lengths = { x, y, bare, height, drop: angle * angle * 0.22 - (isArc ? 4 : 0) };
    const node = slot(spot, one, true);
    if (one.card !== null && held.includes(one.card)) {
      held.splice(held.indexOf(one.card), 1);
      node.classList.add("given");
      node.setAttribute("aria-description", "chosen");
    }
    for (const [name, value] of Object.entries(lengths))
      node.style.setProperty(`--${name}`, `${value}px`);
    node.style.setProperty("--angle", `${angle}deg`);
    return node;
  });
  const labels = runs.map(({ group }, run) => {
    const own = places.filter((place) => place.run === run);
    const line = own.filter((place) => place.row === own[0].row);
    const last = line[line.length - 1];
    const attributes = {
      "--x": `${line[0].x}px`,
      "--y": `${last.y + card * TALLNESS}px`,
      "--bare": `${last.x + last.bare - line[0].x}px`,
    };
    if (group === null) return null;
    for (const [n, place] of places.entries())
      if (place.run === run) slots[n].setAttribute("aria-description", aloud(spot.groups[group]));
    return el("span.label.bracket", attributes, written(spot.groups[group]));
  });
  const node = spotBox("div.held", area, spot, slots, labels);
  node.style.setProperty("--card", `${card}px`);
  // Cards are dimmed only if the choice is among them.
  if (slots.some((one) => one.matches(".legal, .picked")))
    for (const one of slots)
      one.classList.toggle("barred", !one.matches(".legal, .picked, .target"));
  fill(box, node);
}

/** The ids of the cards that can be arranged, as they lie. */
export const arrangeableIds = () =>
  all("#hand.arrangeable .slot").map((node) => node.dataset.control ?? "");

/** @param {string} id @param {number} index */
export function moveInHand(id, index) {
  state.arrangement = movedTo(arrangeableIds(), id, index);
  page.redraw();
}

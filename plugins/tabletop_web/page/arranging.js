// The order of the cards in a hand, and the groups that they make.

/** @import { Code, Face, Spot, TableCard } from "./model.js" */

/** @typedef {TableCard & {id: string, place: number}} Lying `place` counts from 1. */

/** Gives each card an id that lasts while it stays in its spot.
 * @param {Spot} spot @returns {Lying[]} */
export function lyingIn(spot) {
  /** @type {Map<Code | null, number>} */
  const copies = new Map();
  return spot.cards.map((one, n) => {
    const copy = copies.get(one.card) ?? 0;
    copies.set(one.card, copy + 1);
    return { ...one, id: JSON.stringify([spot.key, one.card, copy]), place: n + 1 };
  });
}

/**
 * Cards that the person has not placed come after those that they have.
 * @param {Lying[]} cards @param {string} order "rules", "suit" or "rank".
 * @param {string[]} placed @param {(code: Code) => Face} faceOf
 */
export function arranged(cards, order, placed, faceOf) {
  const usual = (/** @type {Lying} */ one) => {
    if (order === "rules" || one.card === null) return 0;
    return order === "suit" ? faceOf(one.card).by_suit : faceOf(one.card).by_rank;
  };
  const own = (/** @type {Lying} */ one) =>
    placed.includes(one.id) ? placed.indexOf(one.id) : placed.length;
  return [...cards].sort((a, b) => own(a) - own(b) || usual(a) - usual(b));
}

/** @param {string[]} ids @param {string} id @param {number} index */
export function movedTo(ids, id, index) {
  const rest = ids.filter((other) => other !== id);
  rest.splice(Math.max(index, 0), 0, id);
  return rest;
}

/** Runs of neighbours. A group that has been split up counts as none.
 * @param {Lying[]} cards */
export function runsOf(cards) {
  const isWhole = (/** @type {number | null} */ group) => {
    const places = cards.flatMap((one, n) => (one.group === group ? [n] : []));
    return places[places.length - 1] - places[0] === places.length - 1;
  };
  /** @type {{group: number | null, cards: Lying[]}[]} */
  const runs = [];
  for (const one of cards) {
    const group = one.group !== null && isWhole(one.group) ? one.group : null;
    const last = runs.at(-1);
    if (last && last.group === group) last.cards.push(one);
    else runs.push({ group, cards: [one] });
  }
  return runs;
}

// The games on offer, by family, each with a line and a picture.

/** @import { Face, Spot } from "./model.js" */

/**
 * @typedef {boolean | number | string} Value
 * @typedef {{name: string, label: string, usual: Value, values?: Value[], least?: number,
 *   most?: number}} Setting
 * @typedef {{name: string, title: string, family: string, summary: string,
 *   player_counts: number[], default_players: number, settings: Setting[],
 *   cards: Record<string, Face>, dice: number[]}} Listing
 */

import { card } from "./cards.js";
import { el } from "./dom.js";
import { die } from "./pieces.js";
import { state } from "./state.js";

const FELTS = [150, 205, 350, 30, 175, 265, 95, 320]; // hues, one for each family

/** Its cards are drawn as they are at its table. @param {Listing} game */
export function cover({ cards, dice, title }) {
  const faces = Object.values(cards);
  const suits = faces.flatMap((face) => face.suit ?? []);
  const isWorded = faces.some(
    (face) => face.text || face.image || (face.printed.length && !face.suit),
  );
  state.game = { ...state.game, suits, deck: isWorded ? "worded" : "plain" };
  for (const [key, face] of Object.entries(cards)) state.faces.set(key, face);
  const pieces = [
    ...Object.keys(cards).map(card),
    ...dice.map((pips) => die(/** @type {Spot} */ ({ pips, value: [`${pips}`] }))),
  ];
  const initial = !pieces.length && el("span.initial", [...title][0]);
  return el("span.game-picture", { "aria-hidden": "true" }, pieces, initial);
}

/** Such as "2 to 4 or 6 players". @param {number[]} counts */
export function tableSizes(counts) {
  const firsts = counts.filter((n) => !counts.includes(n - 1));
  const lasts = counts.filter((n) => !counts.includes(n + 1));
  const runs = firsts.flatMap((first, n) =>
    lasts[n] > first + 1 ? `${first} to ${lasts[n]}` : [...new Set([`${first}`, `${lasts[n]}`])],
  );
  const listed = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(runs);
  return `${listed} player${listed === "1" ? "" : "s"}`;
}

/** @param {Listing[]} games @param {(game: Listing) => void} choose */
export function gameList(games, choose) {
  const families = [...new Set(games.map((game) => game.family))];
  const tile = (/** @type {Listing} */ game) =>
    el(
      "button.game",
      { "data-game": game.name, onclick: () => choose(game) },
      cover(game),
      el(
        "span.about",
        el("b", game.title),
        el("span", game.summary),
        el("small", tableSizes(game.player_counts)),
      ),
    );
  return families.map((family, n) =>
    el(
      "section.family",
      { "aria-label": family, "--hue": FELTS[n % FELTS.length] },
      el("h2", family),
      el("div.games", games.filter((game) => game.family === family).map(tile)),
    ),
  );
}

// A card's picture, from its face.

/** @import { Code, Face, Suit } from "./model.js" */

import { COURTS, EMBLEMS, PIPS, STAR, painted } from "./art.js";
import { el, svg } from "./dom.js";
import { faceOf, state } from "./state.js";
import { tilePicture } from "./tiles.js";
import { venue } from "./venue.js";

const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };
// The plain CSS colours of these names are too pale or too loud on white.
const INKS = new Map(
  Object.entries({
    red: "#c4202f",
    black: "#1c1c22",
    blue: "#1d55b0",
    green: "#1a7440",
    yellow: "#a37400",
    orange: "#c25a00",
    purple: "#6b35a8",
    pink: "#c2337f",
    white: "#6d7480",
    gold: "#9a6a00",
  }),
);
/** @type {Map<Code, SVGElement>} */
const pictures = new Map();

/** @param {{ink: string}} printed */
export const inkOf = ({ ink }) => INKS.get(ink) ?? (CSS.supports("color", ink) ? ink : "#474357");

/** Whether it is drawn as its name, picture and words, rather than as a playing card.
 * @param {Face} face */
export const isWorded = (face) =>
  !face.ends.length &&
  (face.text !== "" || face.image !== "" || (state.game.deck === "worded" && !face.suit));

/** @param {Code | null} code Null for a card that is face down. */
export function card(code) {
  if (code === null) return el("span.card.back", { is: { tile: state.game.deck === "tiles" } });
  const face = faceOf(code);
  const attributes = { "--ink": inkOf(face), "data-face": code };
  if (face.ends.length) return el("span.card.tile", attributes, tilePicture(face.ends));
  if (isWorded(face)) return el("span.card.worded", attributes, wordedFace(code));
  const drawn = pictures.get(code) ?? picture(face);
  pictures.set(code, drawn);
  const figures = face.printed.map(([name, value]) => el("b", value || name));
  const printed = figures.length > 0 && el("span.figures", { "aria-hidden": "true" }, figures);
  return el("span.card", attributes, drawn.cloneNode(true), printed);
}

/** A picture that fails to load leaves the words alone. @param {Code} code */
export function artOf(code) {
  const onerror = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).remove();
  const attributes = { src: venue.pictureAddress(code), alt: "", draggable: "false", onerror };
  return faceOf(code).image !== "" && el("img.art", attributes);
}

/** @param {Face} face */
export const printedOn = (face) =>
  face.printed.length > 0 &&
  el(
    "span.printed",
    face.printed.map(([name, value]) =>
      value
        ? el("span", { is: { counted: /\d$/.test(value) } }, el("small", name), el("b", value))
        : el("span", el("b", name)),
    ),
  );

/** @param {Code} code */
function wordedFace(code) {
  const face = faceOf(code);
  const { suit, name, text: words } = face;
  const isIndexed = suit && !isWord(face) && (suit.emblem || suit.symbol);
  const title = isIndexed && name.includes(" of ") ? face.index : name;
  const longest = Math.max(...title.split(" ").map((word) => word.length), 6);
  return el(
    "span.face",
    { "aria-hidden": "true", "--longest": longest, is: { brief: words.length < 25 } },
    el("span.title", title, isIndexed && suitSign(suit)),
    printedOn(face),
    artOf(code),
    words !== "" && el("span.words", words),
  );
}

/** A suit's sign, the size of a letter. @param {Suit} suit */
export function suitSign(suit) {
  const box = { class: "sign", viewBox: "-55 -55 110 110", "aria-hidden": "true" };
  return svg("svg", box, pip(suit, 0, 0, 100));
}

/** @param {Suit | null} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, isUpsideDown = false) {
  const emblem = suit ? EMBLEMS.get(suit.emblem) : STAR;
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${isUpsideDown ? 180 : 0})`;
  const sign = suit?.symbol || (suit?.name ?? "").charAt(0).toUpperCase();
  return svg("g", { transform }, emblem ? painted(emblem) : text(sign, 0, 36, 105, 110));
}

/** Centred, and made smaller if it would be wider than `room`.
 * @param {string} words @param {number} x @param {number} y @param {number} size
 * @param {number} room */
function text(words, x, y, size, room) {
  const width = 0.6 * [...words].length;
  return svg("text", { x, y, "font-size": Math.min(size, room / width) }, words);
}

/** @param {Face} face */
function picture(face) {
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("g", { class: "large" }, large(face)),
    svg("g", { class: "small" }, small(face)),
  );
}

/** @param {Face} face */
const isWord = (face) => face.index.length > 2 || face.figure === "joker";

/** It shows when the card is overlapped. A word runs down the edge.
 * @param {Face} face @param {number} x @param {number} y @param {number} size */
function index(face, x, y, size) {
  if (isWord(face)) {
    const along = text(face.figure === "joker" ? "JOKER" : face.index, 0, 0, size * 0.75, 88);
    along.setAttribute("class", "edge");
    return svg("g", { transform: `translate(${x - size * 0.24} 7) rotate(90)` }, along);
  }
  const rank = text(face.index, x, y, size, Infinity);
  if (face.index.length > 1) {
    rank.setAttribute("textLength", String(size * 0.92));
    rank.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return rank;
}

/** @param {Face} face */
function large(face) {
  const { suit } = face;
  const corner = () => [
    index(face, 13, 23, 22),
    suit && pip(suit, 13, isWord(face) ? 104 : 35, 15),
  ];
  return [
    middle(face),
    corner(),
    !isWord(face) && svg("g", UPSIDE_DOWN, corner()),
    suit && svg("g", { class: "beside" }, pip(suit, 88, 15, 18)),
  ];
}

/** @param {Face} face */
function middle(face) {
  const { suit } = face;
  const court = COURTS.get(face.figure);
  if (court) {
    const half = () => [painted(court), suit && pip(suit, 31, 21, 10)];
    const frame = svg("rect", { class: "frame", x: 24, y: 11, width: 52, height: 118, rx: 3 });
    return [frame, half(), svg("g", UPSIDE_DOWN, half())];
  }
  const pips = suit ? face.pips : starsOn(face);
  if (!pips) return medallion(face);
  const size = pips === 1 ? 52 : pips > 8 ? 19.5 : pips > 6 ? 22 : 25;
  return PIPS[pips].map(([x, y]) => pip(suit, x, y, size, y > 70));
}

/** In a deck with no suits, a number or an ace has stars for pips. @param {Face} face */
function starsOn({ index: code, name }) {
  const number = name.toLowerCase() === "ace" ? 1 : Number(code);
  return !state.game.suits.length && number in PIPS ? number : 0;
}

/** A ring round the suit's sign or the index, with the caption beneath. @param {Face} face */
function medallion(face) {
  const { suit, caption } = face;
  const x = isWord(face) ? 58 : 50;
  const y = caption ? 62 : 70;
  const mark = isWord(face) ? face.index[0] : face.index;
  const hasSign = suit && caption && (suit.emblem || suit.symbol);
  return [
    svg("circle", { class: "frame", cx: x, cy: y, r: 29 }),
    svg("circle", { class: "frame", cx: x, cy: y, r: 25 }),
    hasSign ? pip(suit, x, y, 34) : text(mark, x, y + 12, 34, 42),
    caption !== "" && text(caption, x, 108, 16, 64),
  ];
}

/** Pips would be specks at this size, so there is one large sign. @param {Face} face */
function small(face) {
  const { suit } = face;
  if (face.figure === "joker") {
    const jester = painted(COURTS.get("joker") ?? []);
    return [index(face, 16, 0, 36), svg("g", { transform: "translate(-8 16) scale(1.4)" }, jester)];
  }
  if (!suit && isWord(face)) return [index(face, 18, 0, 40), text(face.index[0], 66, 94, 66, 60)];
  if (!suit && (face.figure || starsOn(face)))
    return [index(face, 21, 35, 40), pip(null, 66, 101, 50)];
  if (!suit) return [index(face, 21, 36, 38), text(face.index, 56, 116, 70, 76)];
  return [
    index(face, 21, 35, 40),
    !isWord(face) && svg("g", { class: "below" }, pip(suit, 20, 56, 27)),
    svg("g", { class: "beside" }, pip(suit, 76, 21, 30)),
    pip(suit, 62, 101, 56),
  ];
}

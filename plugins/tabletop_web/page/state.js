// All that the page knows. `main.js` and `actions.js` change it, and the other modules draw it.

/** @import { Area, Code, Face, Frame, Line, Status, Text, Welcome } from "./model.js" */
/** @import { Picker } from "./picker.js" */

import { setting } from "./settings.js";

export const state = {
  // Nothing is drawn until these two have come.
  game: /** @type {Welcome} */ ({}),
  frame: /** @type {Frame} */ ({}),
  /** @type {Map<Code, Face>} */
  faces: new Map(),
  /** @type {number[]} The name of the latest point in the game. */
  turn: [],
  made: 0, // It names our next move, and the one below our next remark.
  /** @type {number[]} */
  said: [],
  // These two are as the table has it, even while earlier frames are being shown.
  isAsked: false,
  isDecided: false,
  /** @type {Picker | null} The move being put together, on our turn. */
  picker: null,
  isSending: false,
  isBehind: false, // more frames are waiting to be shown
  canUndo: false,
  /** @type {Line[]} */
  log: [],
  /** @type {Line[]} */
  caption: [],
  /** @type {number[][]} */
  totals: [],
  /** @type {Area | null} */
  lastTrick: null,
  /** @type {Text} A refusal or the like, which stands in for the caption. */
  notice: [],
  /** @type {Map<number, Line>} What each seat is saying. */
  remarks: new Map(),
  /** @type {string[]} The ids of our cards, once we have moved one. */
  arrangement: [],
  /** @type {Status} */
  status: {
    present: [],
    watchers: 0,
    host: null,
    gone: [],
    stand_ins: [],
    preparing: null,
    levels: [],
    level: null,
  },
};

/** What the drawing modules may call. `main.js` fills it in, so that they need not import it. */
export const page = {
  redraw() {},
  goOn() {},
  skip() {},
  /** @type {(type: string, fields: object) => boolean} A question about the choice in hand. */
  ask: () => false,
  /** @type {(type: string, fields: () => object) => boolean} It is obeyed once, whatever drops. */
  order: () => false,
};

/** @param {Code} code */
export const faceOf = (code) => /** @type {Face} */ (state.faces.get(code));

/** The seat at the bottom of the table, which for a spectator is the first. */
export const nearSeat = () => state.game.seat ?? 0;

export const ownHand = () =>
  state.frame.areas.find((area) => area.role === "hand" && area.seats.includes(nearSeat()));

/** The seats of each team. */
export function sides() {
  const teams = state.game.seats.map((seat) => seat.team);
  return [...new Set(teams)].map((team) => [...teams.keys()].filter((n) => teams[n] === team));
}

/** @param {number} seat */
export function hueOf(seat) {
  const hasTeams = sides().length < state.game.seats.length;
  return 205 + (hasTeams ? state.game.seats[seat].team * 160 : seat * 137);
}

/** Scores that have no name count only at the end. */
export const hasScores = () => state.game.score_name !== "" || state.frame.is_over;
export const pace = () => Number(setting("pace") ?? state.game.pace);
export const handOrder = () => setting(`sort ${state.game.title}`) ?? "rules";

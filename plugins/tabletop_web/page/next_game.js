// When somebody else deals again, keeps the new game back until this player has seen the result.

/** @import { Message } from "./model.js" */

import { page, state } from "./state.js";

const TIME_TO_READ = 5000;

/** @type {Message[]} */
let keptBack = [];
/** @type {number | null} When the result came on the screen. */
let endedAt = null;
let isWanted = false;
/** @type {(message: Message) => void} */
let pass = () => {};

export const isNextGameWaiting = () => keptBack.length > 0;

/** @param {(message: Message) => void} hear @returns {(message: Message) => void} */
export function afterTheResult(hear) {
  pass = hear;
  return (message) => {
    const isNext = message.type === "welcome" && message.game === state.game.game + 1;
    if (!isNext && !isNextGameWaiting()) return hear(message);
    keptBack.push(message);
    if (message.type === "update") state.said = message.said;
    if (isWanted || !state.isDecided) release();
    else if (isNext) {
      releaseOnceRead();
      page.redraw();
    }
  };
}

/** @param {boolean} isOver Whether the frame that is being shown is the game's last. */
export function noteFrame(isOver) {
  endedAt = isOver ? (endedAt ?? Date.now()) : null;
  releaseOnceRead();
}

export function playAgain() {
  const { game } = state.game;
  if (isNextGameWaiting()) release();
  else isWanted ||= page.order("again", () => ({ game }));
}

function releaseOnceRead() {
  if (endedAt !== null && isNextGameWaiting())
    setTimeout(() => state.frame.is_over && release(), endedAt + TIME_TO_READ - Date.now());
}

function release() {
  const messages = keptBack;
  keptBack = [];
  isWanted = false;
  messages.forEach(pass);
}

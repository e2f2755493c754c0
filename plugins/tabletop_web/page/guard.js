// Tells a slip from a press that is meant.

/**
 * @typedef {object} Press
 * @property {string} control
 * @property {string} scene Changes whenever the controls on offer do.
 * @property {number} x
 * @property {number} y
 * @property {number} time In milliseconds.
 * @property {number} count The browser's count of clicks in a row.
 * @property {boolean} isTouch Some browsers do not count taps.
 */

const DOUBLE_CLICK = 300; // milliseconds. Presses that are further apart are each meant.
const TIME_TO_NOTICE = 500; // that another control has taken the place of the one just pressed
const FINGERS_DRIFT = 32; // pixels

export class Guard {
  /** @type {Press | null} */
  #last = null;

  /** @param {Press} press */
  refuses(press) {
    return this.#last !== null && isSlip(this.#last, press);
  }

  /** Remembers the press, unless it is a slip. @param {Press} press */
  admits(press) {
    if (this.refuses(press)) return false;
    this.#last = press;
    return true;
  }
}

/** @param {Press} last @param {Press} press */
function isSlip(last, press) {
  const wait = press.time - last.time;
  if (Math.hypot(press.x - last.x, press.y - last.y) > FINGERS_DRIFT) return false;
  if (press.control === last.control)
    return wait < DOUBLE_CLICK && (press.count > 1 || press.isTouch);
  return press.scene !== last.scene && (wait < TIME_TO_NOTICE || press.count > 1);
}

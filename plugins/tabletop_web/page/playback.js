// Shows frames one after another, dwelling on each, and waits at a pause.

/** @import { Area, Frame, Moment } from "./model.js" */

const SPECTATORS_PAUSE = 5; // beats, and one more for each line

/**
 * @typedef {object} Screen
 * @property {(frame: Frame, isLatest: boolean) => void} take Called for every frame.
 * @property {(isSkipping: boolean) => void} draw Called for those that are seen.
 * @property {() => number} beat In milliseconds.
 * @property {() => boolean} isWatching
 */

export class Playback {
  /** @type {Frame[]} */
  #queue = [];
  /** @type {Area[]} */
  #areas = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isPaused = false;
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  get isBehind() {
    return this.#queue.length > 0;
  }

  /** @param {Moment[]} moments @param {boolean} isSkipping */
  add(moments, isSkipping = false) {
    for (const moment of moments) {
      this.#areas = moment.areas.map((area) =>
        typeof area === "number" ? this.#areas[area] : area,
      );
      this.#queue.push({ ...moment, areas: this.#areas });
    }
    if (!this.#isPaused && this.#timer === undefined) this.#advance(isSkipping);
  }

  clear() {
    this.#stopWaiting();
    this.#queue = [];
  }

  /** Jumps to the next pause, or to the present. */
  skip() {
    if (!this.#isPaused) this.#advance(true);
  }

  goOn() {
    if (this.#isPaused) this.#advance(false);
  }

  #stopWaiting() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isPaused = false;
  }

  /** @param {boolean} isSkipping */
  #advance(isSkipping) {
    this.#stopWaiting();
    const beat = this.#screen.beat();
    let frame;
    do {
      frame = this.#queue.shift();
      if (!frame) return;
      this.#screen.take(frame, !this.isBehind);
    } while ((isSkipping || !beat) && !frame.pause && this.isBehind);
    this.#isPaused = frame.pause !== null && !frame.is_over;
    const wait = (/** @type {number} */ beats) => {
      this.#timer = setTimeout(() => this.#advance(false), beats * beat);
    };
    if (frame.pause) {
      if (this.#isPaused && this.#screen.isWatching())
        wait(SPECTATORS_PAUSE + frame.pause.lines.length);
    } else if (beat && (this.isBehind || !frame.asked)) wait(frame.beats);
    this.#screen.draw(isSkipping);
  }
}

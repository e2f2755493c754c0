// The only module that knows how the lobby and an invitation speak to the card room.

/**
 * @typedef {{secret: string, title: string, names: string[], seat: number | null,
 *   asked: number[], is_waiting: boolean, is_over: boolean, used: number,
 *   watching: string}} OwnTable
 */

import { forget, newSecret, ownSecrets } from "./own_tables.js";

const PATIENCE = 30_000;

export class Refusal extends Error {
  /** @param {string} sentence @param {number} status It is 0 if no answer came. */
  constructor(sentence, status) {
    super(sentence);
    this.status = status;
  }
}

/** @param {string} method @param {string} path @param {object} [body] */
export async function request(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const signal = AbortSignal.timeout(PATIENCE);
  const settings = { method, headers, signal, body: body && JSON.stringify(body) };
  const answer = await fetch(path, settings).catch(() => null);
  const text = await answer?.text().catch(() => null);
  // A proxy gives these while the server behind it is stopped.
  if (!answer || !text || [502, 504].includes(answer.status))
    throw new Refusal("The card room is not answering. Try again in a moment.", 0);
  if (!answer.ok) throw new Refusal(text.trim(), answer.status);
  return JSON.parse(text);
}

/** @type {{asked: string, secret: string} | null} A request for a seat that had no answer. */
let unanswered = null;

/** Asks for a seat, and goes to it. @param {string} path @param {object} body */
export async function takeSeat(path, body) {
  const asked = JSON.stringify([path, body]);
  const secret = unanswered?.asked === asked ? unanswered.secret : newSecret();
  try {
    const { link } = await request("POST", path, { ...body, secret });
    unanswered = null;
    location.assign(link);
  } catch (fault) {
    const isRefused = fault instanceof Refusal && fault.status > 0;
    unanswered = isRefused ? null : { asked, secret };
    if (isRefused) forget(secret);
    throw fault;
  }
}

/** @returns {Promise<OwnTable[]>} */
export const ownTables = () => request("POST", "/tables/own", { secrets: ownSecrets() });

/** Calls it now, and then every so often while the page is in sight, or less often if it is not.
 * @param {number} interval @param {() => Promise<void>} look */
export async function keepLooking(interval, look) {
  for (;;) {
    await look();
    await new Promise((wake) => {
      setTimeout(wake, document.hidden ? 4 * interval : interval);
      document.onvisibilitychange = wake;
    });
  }
}

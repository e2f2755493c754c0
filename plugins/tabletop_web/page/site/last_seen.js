// The table as it was last sent to the page. A return shows this at once, since playing a long game
// through takes seconds. The worker then describes the table afresh, as after a dropped connection.

/** @import { Area, Message, Moment, Update } from "../model.js" */
/** @import { KeptTable } from "./engine.js" */

import { get, put } from "./database.js";
import { PARTS } from "./places.js";

const KEY = "last seen";
const LINES = 200;

/** Names a point of a game, under one export's page. @param {KeptTable} table */
const pointOf = ({ name, save }) => `${PARTS.href} ${name} ${save.length}`;

/** @param {KeptTable} table @returns {Promise<Message[] | null>} */
export async function lastSeen(table) {
  const kept = await get("cache", KEY);
  return kept?.point === pointOf(table) ? kept.messages : null;
}

/** Sums up the messages of a lone person. */
export class LastSeen {
  /** @type {Message | undefined} */
  #welcome;
  /** @type {Message | undefined} */
  #status;
  /** @type {Update | undefined} */
  #update;

  /** @param {Message} message @param {KeptTable} table */
  note(message, table) {
    if (message.type === "welcome") [this.#welcome, this.#update] = [message, undefined];
    else if (message.type === "status") this.#status = { ...message, preparing: null };
    else if (message.type === "update") this.#update = summed(this.#update, message);
    else if (this.#update && "faces" in message) Object.assign(this.#update.faces, message.faces);
    const messages = [this.#welcome, this.#update, this.#status];
    if (["update", "status"].includes(message.type) && messages.every(Boolean))
      void put("cache", KEY, { point: pointOf(table), messages });
  }
}

/** One update that stands for both. @param {Update | undefined} before @param {Update} news */
function summed(before, news) {
  const { moments = [], talk = [], ...point } = news;
  let [last] = news.afresh ? [] : (before?.moments ?? []);
  for (const moment of moments) last = after(last, moment);
  const told = [...(before?.log ?? []), ...moments.flatMap(({ lines }) => lines), ...talk];
  const log = (news.log ?? told).slice(-LINES);
  const faces = { ...before?.faces, ...news.faces };
  return { ...point, afresh: true, moments: [last], log, faces };
}

/** With all that it leaves to the moment before. @param {Moment | undefined} last
 * @param {Moment} moment @returns {Moment} */
function after(last, moment) {
  const whole = (/** @type {Area | number} */ area) =>
    typeof area === "number" ? (last?.areas[area] ?? area) : area;
  const lasting = { totals: last?.totals, last_trick: last?.last_trick };
  return { ...lasting, ...moment, areas: moment.areas.map(whole) };
}

// What the table needs of the place that it is in: a server, unless site/table.js says otherwise.

/** @import { Children } from "./dom.js" */
/** @import { Message } from "./model.js" */

import { Connection } from "./connection.js";

/** @typedef {Pick<Connection, "ask" | "order" | "hurry" | "hasOrders">} Line */

export const venue = {
  /** @type {(hear: (message: Message) => void, trouble: (words: string | null) => void) => Line} */
  connect: (hear, trouble) => new Connection(hear, trouble),
  /** The table gives a picture only to a seat that it has shown the card to. */
  pictureAddress: (/** @type {string} */ code) =>
    `${location.pathname.replace(/\/$/, "")}/picture/${encodeURIComponent(code)}`,
  goToLobby: () => location.assign("/"),
  /** @type {() => Children} For the dialog More. */
  controls: () => [],
};

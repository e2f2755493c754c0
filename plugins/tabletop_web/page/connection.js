// The only module that knows how messages travel: a socket, which comes back when it drops.

/** @import { Message } from "./model.js" */

const REPLACED = 4000;
// In milliseconds. A line that has died is found within the sum of the first three.
const TICK = 500;
const PING_EVERY = 4000;
const PONG_WITHIN = 9000;
const SLOW = 3000;
const LONGEST_WAIT = 5000;
const TRIES_BEFORE_DOUBT = 4;

/**
 * Its fields are worked out as it is first sent, and are the same each time after that.
 * @typedef {{type: string, fields: () => object, sent?: object, on?: WebSocket, at?: number}} Order
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Order[]} Those that the table has yet to acknowledge. One is on its way at a time. */
  #orders = [];
  #ordersDone = 0;
  #isReady = false; // the table has been described on this socket
  #ponged = 0;
  /** @type {number | null} */
  #pinged = null;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #excuse = ""; // that the server has given
  #isOver = false;
  #hear;
  #trouble;

  /**
   * @param {(message: Message) => void} hear
   * @param {(sentence: string | null) => void} trouble Given null once all is well.
   */
  constructor(hear, trouble) {
    this.#hear = hear;
    this.#trouble = trouble;
    this.#open();
    setInterval(() => this.#beat(), TICK);
  }

  get hasOrders() {
    return this.#orders.length > 0;
  }

  /** Sends a question, if it can. @param {string} type @param {object} fields */
  ask(type, fields) {
    if (this.#isReady) this.#socket?.send(JSON.stringify({ type, ...fields }));
    return this.#isReady;
  }

  /** Sends something that changes the game, until the table says that it has come.
   * @param {string} type @param {() => object} fields */
  order(type, fields) {
    if (this.#isOver) return false;
    this.#orders.push({ type, fields });
    this.#sendOrder();
    return true;
  }

  /** For when the network may have come back. */
  hurry() {
    if (this.#socket || this.#isOver) return;
    clearTimeout(this.#retry);
    this.#open();
  }

  #open() {
    const page = location.origin + location.pathname;
    const socket = (this.#socket = new WebSocket(`${page.replace(/^http/, "ws")}/socket`));
    this.#pinged = Date.now();
    socket.onopen = () => this.#notePong();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code === REPLACED)
        this.#end("This seat is open in too many windows. Reload to use this one.");
      else this.#drop();
    };
  }

  /** @param {Message | {type: "pong"} | {type: "done", id: number}
   *   | {type: "closed" | "trouble", text: string}} message */
  #receive(message) {
    switch (message.type) {
      case "pong":
        return this.#notePong();
      case "closed":
        return this.#end(message.text);
      case "trouble":
        return void (this.#excuse = message.text);
      case "done":
        if (message.id !== this.#ordersDone) return;
        this.#ordersDone++;
        this.#orders.shift();
        break;
      case "update":
        if (!this.#isReady) this.#trouble(null);
        this.#isReady = true;
        this.#failures = 0;
        this.#excuse = "";
    }
    this.#hear(message);
    this.#sendOrder();
  }

  #sendOrder() {
    const [order] = this.#orders;
    if (!order || !this.#isReady || !this.#socket || order.on === this.#socket) return;
    const resent = order.sent !== undefined;
    order.sent ??= order.fields();
    order.on = this.#socket;
    order.at = Date.now();
    this.ask(order.type, { ...order.sent, id: this.#ordersDone, resent });
  }

  #notePong() {
    this.#ponged = Date.now();
    this.#pinged = null;
  }

  /** Browsers keep their own pings from scripts, so the page has one of its own. */
  #beat() {
    if (!this.#socket) return;
    const now = Date.now();
    if (this.#pinged !== null && now - this.#pinged > PONG_WITHIN) return this.#drop();
    if (this.#pinged === null && now - this.#ponged >= PING_EVERY) {
      this.#socket.send('{"type":"ping"}');
      this.#pinged = now;
    }
    const since = Math.min(this.#pinged ?? now, this.#orders[0]?.at ?? now);
    if (this.#isReady) this.#trouble(now - since > SLOW ? "The connection is slow…" : null);
  }

  /** A socket on a dead line may take minutes to close, so it is not waited for. */
  #abandon() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#isReady = false;
  }

  #drop() {
    this.#abandon();
    const isDoubtful = this.#failures >= TRIES_BEFORE_DOUBT;
    const usual = isDoubtful ? "The table is not answering." : "The connection has dropped.";
    this.#trouble(this.#excuse || `${usual} Trying again…`);
    if (isDoubtful) void this.#checkLink();
    // By chance, so that all the pages of a server that has restarted do not come at once.
    const wait = Math.min(300 * 2 ** this.#failures++, LONGEST_WAIT) * (1 - Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
  }

  /** A socket that is refused is not told why. */
  async #checkLink() {
    const answer = await fetch(location.pathname).catch(() => null);
    if (answer?.status === 404) this.#end(await answer.text());
  }

  /** @param {string} sentence */
  #end(sentence) {
    this.#abandon();
    clearTimeout(this.#retry);
    this.#isOver = true;
    this.#trouble(sentence);
  }
}

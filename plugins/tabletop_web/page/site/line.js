// Stands where connection.js does at a server's table. Nothing on this line can drop.

/** @import { Message } from "../model.js" */
/** @import { Engine } from "./engine.js" */

export class LineToWorker {
  /** @type {number | null} Whose messages are being shown. */
  seat = null;
  /** @type {{type: string, fields: () => object}[]} The first is on its way. */
  #orders = [];
  /** @type {Map<number, Message[]>} What each other seat has still to see. */
  #unseen = new Map();
  #engine;
  #hear;

  /** @param {Engine} engine @param {(message: Message) => void} hear */
  constructor(engine, hear) {
    this.#engine = engine;
    this.#hear = hear;
  }

  get hasOrders() {
    return this.#orders.length > 0;
  }

  /** @param {string} type @param {object} fields */
  ask(type, fields) {
    if (this.seat === null) return false;
    const text = JSON.stringify({ type, ...fields });
    this.#engine.send({ kind: "message", seat: this.seat, text });
    return true;
  }

  /** @param {string} type @param {() => object} fields */
  order(type, fields) {
    if (this.seat === null) return false;
    if (this.#orders.push({ type, fields }) === 1) this.#sendOrder();
    return true;
  }

  hurry() {}

  /** @param {number} seat @param {Message} message */
  receive(seat, message) {
    if (seat !== this.seat) {
      if (message.type === "welcome") this.#unseen.set(seat, []);
      return void this.#unseen.get(seat)?.push(message);
    }
    if (message.type === "done") this.#orders.shift();
    this.#hear(message);
    if (message.type === "done") this.#sendOrder();
  }

  /** From now on, this seat's messages are kept for its return. */
  standUp() {
    if (this.seat !== null) this.#engine.send({ kind: "afresh", seat: this.seat });
    this.seat = null;
  }

  /** @param {number} seat */
  sitDown(seat) {
    const unseen = this.#unseen.get(seat) ?? [];
    this.#unseen.delete(seat);
    this.seat = seat;
    unseen.forEach(this.#hear);
  }

  /** Whether it has been shown the table since it stood up. @param {number} seat */
  isReady(seat) {
    return Boolean(this.#unseen.get(seat)?.some(({ type }) => type === "update"));
  }

  #sendOrder() {
    const [order] = this.#orders;
    if (order) this.ask(order.type, { ...order.fields(), id: 0 });
  }
}

// The page's side of the worker. A move is stored before anyone is shown that it was made.

/** @import { Value } from "../game_list.js" */
/** @import { SetUp } from "./python.js" */

import { put } from "./database.js";

/**
 * A table as it is stored. `save` is the text of a save file.
 * @typedef {{name: string, game: string, title: string, names: string[], people: number[],
 *   asked: number[], is_over: boolean, notes: object, save: string, used: number}} KeptTable
 * @typedef {{kind: "deal", rules: string, seats: string[], options: Record<string, Value>}
 *   | {kind: "resume", table: KeptTable}} Opening
 * @typedef {Opening | {kind: "start", runtime: Blob, program: Blob}
 *   | {kind: "game", name: string, pack?: Blob, setUp: SetUp}
 *   | {kind: "afresh", seat: number}
 *   | {kind: "message", seat: number, text: string}} Request
 * @typedef {{kind: "opened", people: number[]} | {kind: "refusal" | "fault", text: string}
 *   | {kind: "keep", table: KeptTable, isStored?: boolean}
 *   | {kind: "message", seat: number, text: string}
 *   | {kind: "picture", code: string, picture: Blob}} News
 */

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {News[]} */
  #unheard = [];
  /** @type {((news: News) => void) | null} */
  #hear = null;

  /** @param {Blob} runtime @param {Blob} program */
  constructor(runtime, program) {
    let inTurn = Promise.resolve();
    this.#worker.onmessage = ({ data }) => {
      inTurn = inTurn.then(() => this.#receive(data)).catch(reportError);
    };
    this.#worker.onerror = ({ message }) =>
      this.#receive({ kind: "fault", text: message ?? "its worker would not start" });
    this.send({ kind: "start", runtime, program });
  }

  /** @param {Request} request */
  send(request) {
    this.#worker.postMessage(request);
  }

  /** While nobody listens, news waits. @param {((news: News) => void) | null} hear */
  listen(hear) {
    this.#hear = hear;
    for (let news; this.#hear && (news = this.#unheard.shift());) this.#hear(news);
  }

  /** Gives the seats of the people, once there is a table. @param {Opening} opening
   * @returns {Promise<number[]>} */
  open(opening) {
    this.send(opening);
    return new Promise((resolve, reject) =>
      this.listen((news) => {
        this.listen(null);
        if (news.kind === "opened") resolve(news.people);
        else if (news.kind === "refusal") reject(new Error(news.text));
        else reject(new Error(`The game cannot start here: ${"text" in news && news.text}`));
      }),
    );
  }

  stop() {
    this.#worker.terminate();
  }

  /** @param {News} news */
  async #receive(news) {
    if (news.kind === "keep") {
      news.table.used = Date.now();
      news.isStored = await put("tables", news.table.name, news.table);
    }
    this.#unheard.push(news);
    this.listen(this.#hear);
  }
}

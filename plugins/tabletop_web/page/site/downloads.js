// Fetches the site's files, counts their bytes, and keeps them for a visit with no network.

import { PARTS, ROOT, STORE_NAME } from "./places.js";

// A browser has neither of these for plain HTTP, unless that is from its own computer.
const store = globalThis.caches?.open(STORE_NAME).catch(() => undefined);
const startServiceWorker = () => navigator.serviceWorker.register(new URL("offline.js", ROOT));

/** Whether a front page is this export's. @param {string} [text] */
const isOurs = (text) => text?.includes(PARTS.href.slice(ROOT.href.length));

export class Downloads {
  /** @type {Map<string, Promise<Blob>>} */
  #files = new Map();
  #wanted = 0;
  #come = 0;
  #sizes;
  #report;

  /** @param {Record<string, number>} sizes Of every file, by its path from `PARTS`.
   * @param {(come: number, wanted: number) => void} report In bytes. */
  constructor(sizes, report) {
    this.#sizes = sizes;
    this.#report = report;
  }

  /** @param {string} name */
  file(name) {
    const file = this.#files.get(name) ?? this.#fetch(name);
    this.#files.set(name, file);
    file.catch(() => this.#files.delete(name));
    return file;
  }

  /** The front page is kept last, so the one that is kept always has all its parts. */
  async keepAll() {
    const cache = await store;
    if (!cache) return;
    await startServiceWorker();
    if (isOurs(await (await cache.match(ROOT))?.text())) return;
    const names = Object.keys(this.#sizes);
    await Promise.all(names.map((name) => this.file(name)));
    const addresses = [...names, "site.json"].map((name) => new URL(name, PARTS).href);
    const have = new Set((await cache.keys()).map((request) => request.url));
    await cache.addAll(addresses.filter((address) => !have.has(address)));
    const front = await fetch(new URL("index.html", ROOT), { cache: "no-cache" });
    const text = await front.text();
    if (!isOurs(text)) return; // a newer export is there
    await cache.put(ROOT, new Response(text, { headers: { "Content-Type": "text/html" } }));
    for (const old of have)
      if (old !== ROOT.href && !addresses.includes(old)) await cache.delete(old);
  }

  /** @param {string} name */
  async #fetch(name) {
    const [address, size, cache] = [new URL(name, PARTS), this.#sizes[name], await store];
    const kept = await cache?.match(address);
    if (kept) return kept.blob();
    let come = 0;
    const count = (/** @type {number} */ now) => {
      this.#come += now - come;
      come = now;
      this.#report(this.#come, this.#wanted);
    };
    this.#wanted += size;
    count(0);
    try {
      const answer = await fetch(address);
      if (!answer.ok || !answer.body) throw new Error(`${name}: ${answer.status}`);
      const reader = answer.body.getReader();
      const parts = [];
      for (let part; (part = (await reader.read()).value);) {
        parts.push(part);
        count(Math.min(size, come + part.length));
      }
      const file = new Blob(parts, { type: answer.headers.get("Content-Type") ?? "" });
      if (file.size < size) throw new Error(`${name} is cut short`);
      await cache?.put(address, new Response(file)).catch(() => {});
      return file;
    } finally {
      count(size);
    }
  }
}

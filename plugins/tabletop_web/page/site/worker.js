// Runs the table and its bots apart from the page, which therefore never waits for them.

/** @import { News, Request } from "./engine.js" */
/** @import { Pyodide } from "./python.js" */

import { get, put } from "./database.js";
import { unpack } from "./packs.js";
import { POLICIES, SAVES, forgetSnapshot, startPython, warmUpFor, writeFiles } from "./python.js";

const MOST_LEARNT = 12; // policies of one game that are kept from visit to visit

/** @type {Pyodide} */
let python;
/** @type {any} Python's `BrowserTable`. */
let table;
let game = "";
/** @type {Map<string, Uint8Array<ArrayBuffer>>} Policies that were trained in this browser. */
let learnt = new Map();
/** @type {string[]} */
let knownPolicies = [];

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @returns {string[]} */
const policies = () =>
  python.FS.readdir(POLICIES)
    .filter((/** @type {string} */ name) => name.endsWith(".weights"))
    .map((/** @type {string} */ name) => `${POLICIES}/${name}`);

function keepWhatWasLearnt() {
  const fresh = policies().filter((path) => !knownPolicies.includes(path));
  if (!fresh.length) return;
  knownPolicies.push(...fresh);
  for (const path of fresh) learnt.set(path, python.FS.readFile(path));
  void put("cache", `learnt ${game}`, new Map([...learnt].slice(-MOST_LEARNT)));
}

/** A card's picture goes ahead of its face. @param {number} seat @param {string} message */
function sendPictures(seat, message) {
  if (!/"image":"[^"]/.test(message)) return;
  for (const code of Object.keys(JSON.parse(message).faces ?? {})) {
    const found = table.picture(seat, code);
    if (!found) continue;
    const [type, bytes] = found.toJs();
    found.destroy();
    tell({ kind: "picture", code, picture: new Blob([bytes], { type }) });
  }
}

/** @param {string} text */
function passOn(text) {
  /** @type {News} */
  const news = JSON.parse(text);
  if (news.kind === "message") sendPictures(news.seat, news.text);
  tell(news);
  keepWhatWasLearnt();
}

/** @param {Request} request */
async function obey(request) {
  if (request.kind === "start") python = await startPython(request.runtime, request.program);
  else if (request.kind === "game") {
    game = request.name;
    learnt = (await get("cache", `learnt ${game}`)) ?? new Map();
    python.FS.mkdirTree(POLICIES);
    writeFiles(python, learnt);
    if (request.pack) writeFiles(python, await unpack(request.pack));
    knownPolicies = policies();
    if (request.pack) warmUpFor(python, request.setUp);
    table = python.pyimport("tabletop_web.static_site.browser_table").BrowserTable(passOn, SAVES);
  } else await table.obey(JSON.stringify(request));
}

/** @param {unknown} fault */
function fail(fault) {
  console.error(fault);
  void forgetSnapshot(); // or a bad one would spoil every visit
  tell({ kind: "fault", text: String(fault).trim().split("\n").at(-1) ?? "" });
}

let inTurn = Promise.resolve();
addEventListener("message", ({ data }) => (inTurn = inTurn.then(() => obey(data)).catch(fail)));

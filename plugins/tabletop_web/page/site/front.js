// Starts a static site: fetches its parts, and shows the lobby or the game that was left.

/** @import { Listing } from "../game_list.js" */
/** @import { Plan } from "../set_up.js" */
/** @import { KeptTable, Opening } from "./engine.js" */

import { closeDialog, dialog } from "../dialog.js";
import { byId, el, fill } from "../dom.js";
import { FRIEND } from "../forms.js";
import { showTrouble } from "../trouble.js";
import { venue } from "../venue.js";
import { Downloads } from "./downloads.js";
import { Engine } from "./engine.js";
import { currentTable, setCurrentTable } from "./kept_tables.js";
import { lastSeen } from "./last_seen.js";
import { newTable, ownTables } from "./lobby.js";
import { PARTS, ROOT } from "./places.js";
import { showTable } from "./table.js";

/** @type {{games: (Listing & {pack: string, rules: string})[], python: string[],
 *   sizes: Record<string, number>}} */
const site = await (await fetch(new URL("site.json", PARTS))).json();
const NO_DOWNLOAD = "The game could not be downloaded. Check the connection, and try again.";

const bar = /** @type {HTMLProgressElement} */ (el("progress", { "aria-labelledby": "doing" }));
const doing = el("span", { id: "doing" });
const progress = el("div", { id: "progress", hidden: "" }, bar, doing);
const [front, choices] = [byId("front"), el("main")];
const licences = el("a.licences", { href: new URL("LICENSES.txt", ROOT) }, "Licences");
let isOpening = false;

/** @param {number} come @param {number} wanted */
function showProgress(come = 0, wanted = 0) {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  const isFetching = come < wanted;
  progress.hidden = !front.isConnected || (!isFetching && !isOpening);
  const inSight = dialog.open ? dialog : front;
  if (progress.parentNode !== inSight) inSight.append(progress);
  if (isFetching) bar.value = come / wanted;
  else bar.removeAttribute("value");
  fill(
    doing,
    isFetching ? `Downloading: ${megabytes(come)} of ${megabytes(wanted)} MB` : "Dealing…",
  );
}

const downloads = new Downloads(site.sizes, showProgress);
/** @type {Engine | undefined} */
let engine;

async function startEngine() {
  const [runtime, program] = await Promise.all(site.python.map((name) => downloads.file(name)));
  return (engine ??= new Engine(runtime, program));
}

/** A save holds its own rules, so it opens even if the site no longer has its game.
 * @param {string} name @param {object} options @param {number} players @param {Opening} opening */
async function open(name, options, players, opening) {
  if (isOpening) return;
  isOpening = choices.inert = true;
  showProgress();
  try {
    const game = site.games.find((one) => one.name === name);
    const parts = Promise.all([startEngine(), game && downloads.file(game.pack)]);
    const [started, pack] = await parts.catch(() => Promise.reject(new Error(NO_DOWNLOAD)));
    started.send({
      kind: "game",
      name,
      pack,
      setUp: { rules: game?.rules ?? "", options, players },
    });
    const messages = opening.kind === "resume" && (await lastSeen(opening.table));
    if (messages) {
      started.send(opening);
      await showTable(started, opening.table.people, { table: opening.table, messages });
    } else await showTable(started, await started.open(opening));
  } catch (fault) {
    engine?.stop(); // It holds this game's files, which another game might take for its own.
    engine = undefined;
    throw fault;
  } finally {
    isOpening = choices.inert = false;
    showProgress();
  }
}

/** @param {Plan} plan */
function deal({ game, name, others, friends, options }) {
  const seats = others.map((holder, n) =>
    holder === FRIEND ? `human:${friends[n]}` : `search:level=${holder}`,
  );
  const me = `human:${name || (others.includes(FRIEND) ? "" : "Player")}`;
  const rules = site.games.find((one) => one.name === game)?.rules ?? "";
  return open(game, options, 1 + seats.length, {
    kind: "deal",
    rules,
    seats: [me, ...seats],
    options,
  });
}

/** Whether it opened. @param {KeptTable} table */
async function resume(table) {
  try {
    const { options } = JSON.parse(table.save.split("\n", 1)[0]);
    await open(table.game, options, table.names.length, { kind: "resume", table });
    return true;
  } catch (fault) {
    closeDialog();
    showTrouble(/** @type {Error} */ (fault).message);
    return false;
  }
}

venue.pictureAddress = (key) => {
  const digits = [...new TextEncoder().encode(key)].map((n) => n.toString(16).padStart(2, "0"));
  return new URL(`covers/${digits.join("")}`, PARTS).href;
};
const heading = el("header", el("h1", document.title));
fill(front, byId("trouble"), heading, progress, choices);
// The table can open before the other games have come. If any does not, the next visit tries again.
startEngine()
  .then(() => downloads.keepAll())
  .catch(() => {});
const current = await currentTable();
if (!current || !(await resume(current))) {
  setCurrentTable("");
  fill(choices, await ownTables(resume), newTable(site.games, deal), licences);
}

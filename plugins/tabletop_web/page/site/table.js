// Turns the page into the table of main.js, with the worker in place of a server.

/** @import { Message } from "../model.js" */
/** @import { Engine, KeptTable, News } from "./engine.js" */

import { closeDialog } from "../dialog.js";
import { byId, el, fill } from "../dom.js";
import { showTrouble } from "../trouble.js";
import { venue } from "../venue.js";
import { download, setCurrentTable } from "./kept_tables.js";
import { LastSeen } from "./last_seen.js";
import { LineToWorker } from "./line.js";
import { STORE_NAME } from "./places.js";
import { shareScreen } from "./sharing.js";

const NOT_STORED = "This browser is not storing the game. To keep it, download it under More.";
const TIME_TO_READ = 8000;

/**
 * @param {Engine} engine @param {number[]} people
 * @param {{table: KeptTable, messages: Message[]}} [meanwhile] While the engine opens that table.
 */
export async function showTable(engine, people, meanwhile) {
  /** @type {KeptTable | null} */
  let latest = null;
  /** @type {Map<string, string>} */
  const pictures = new Map();
  const windows = new BroadcastChannel(STORE_NAME);
  const seen = people.length === 1 ? new LastSeen() : null;
  let isWarned = false;
  /** @type {LineToWorker} */
  let line;

  /** @param {string} sentence */
  function end(sentence) {
    engine.stop();
    engine.listen(null);
    showTrouble(sentence);
  }

  /** @param {KeptTable} table @param {boolean} isStored */
  function note(table, isStored) {
    if (table.name !== latest?.name) {
      setCurrentTable(table.name);
      windows.postMessage(table.name);
    }
    latest = table;
    if (isStored || isWarned) return;
    isWarned = true;
    showTrouble(NOT_STORED);
    setTimeout(() => byId("trouble").textContent === NOT_STORED && showTrouble(null), TIME_TO_READ);
  }

  /** @param {News} news */
  function hear(news) {
    if (news.kind === "keep") note(news.table, Boolean(news.isStored));
    else if (news.kind === "picture") pictures.set(news.code, URL.createObjectURL(news.picture));
    else if (news.kind === "refusal") end(news.text);
    else if (news.kind === "fault") end(`The game has stopped: ${news.text}. Reload to go on.`);
    else if (news.kind === "message") {
      const message = JSON.parse(news.text);
      if (message.type === "closed") end(message.text);
      else line.receive(news.seat, message);
      if (latest) seen?.note(message, latest);
    }
  }

  windows.onmessage = ({ data }) =>
    data === latest?.name && end("This game is open in another window. Reload to use this one.");
  venue.connect = (hearMessage) => (line = new LineToWorker(engine, hearMessage));
  venue.pictureAddress = (code) => pictures.get(code) ?? "";
  venue.goToLobby = () => {
    setCurrentTable("");
    location.reload();
  };
  venue.controls = () => [
    el("button", { onclick: venue.goToLobby }, "Lobby"),
    el("button", { onclick: () => latest && download(latest) }, "Download the save"),
  ];
  await import("../main.js");
  closeDialog();
  showTrouble(null);
  byId("felt").prepend(byId("trouble"));
  byId("front").remove();
  document.body.classList.remove("lobby");
  sitDown();
  engine.listen(hear);

  function sitDown() {
    if (people.length > 1) shareScreen(line, () => latest);
    else line.sitDown(people[0]);
    if (!meanwhile) return;
    note(meanwhile.table, true);
    for (const message of meanwhile.messages) line.receive(people[0], message);
    fill(byId("preparing"), "Taking up the game…").hidden = false; // until the next status
  }
}

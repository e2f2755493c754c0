// Several people at one screen. Between their turns a curtain hides the table.

/** @import { KeptTable } from "./engine.js" */
/** @import { LineToWorker } from "./line.js" */

import { dialog } from "../dialog.js";
import { all, byId, el, fill } from "../dom.js";
import { state } from "../state.js";

const LOOK_EVERY = 100; // milliseconds
const TIME_TO_SEE = 900; // one's own move, before the curtain falls

/** @param {LineToWorker} line @param {() => KeptTable | null} latest */
export function shareScreen(line, latest) {
  const curtain = el("section", { id: "curtain", "aria-label": "Next player" });
  /** @type {Map<number | null, string[]>} */
  const arrangements = new Map();
  let idleSince = Date.now();

  /** @param {boolean} isDown */
  function setCurtain(isDown) {
    curtain.remove();
    for (const node of all("body > :not(#trouble)")) node.inert = isDown;
    if (isDown) document.body.append(curtain);
  }

  /** @param {number} seat @param {string} name */
  function offer(seat, name) {
    const onclick = () => {
      fill(byId("spoken"));
      Object.assign(state, { picker: null, arrangement: arrangements.get(seat) ?? [] });
      setCurtain(false);
      line.sitDown(seat);
      idleSince = Date.now();
    };
    const button = el("button.go", { onclick, "data-control": "take over" }, `I am ${name}`);
    fill(curtain, el("h2", `Pass the screen to ${name}`), button);
    button.focus();
  }

  function look() {
    const table = latest();
    if (!table) return;
    const { seat } = line;
    const waiting = table.asked.length ? table.asked : table.people;
    if (seat === null) {
      if (!curtain.children.length && line.isReady(waiting[0]))
        offer(waiting[0], table.names[waiting[0]]);
      return;
    }
    const isBusy = state.isBehind || state.frame.pause || line.hasOrders || dialog.open;
    if (isBusy || waiting.includes(seat)) idleSince = Date.now();
    else if (Date.now() - idleSince > TIME_TO_SEE) {
      arrangements.set(seat, state.arrangement);
      line.standUp();
      fill(curtain);
      setCurtain(true);
    }
  }

  // The table's own keys would open the last person's pages.
  addEventListener("keydown", (event) => curtain.isConnected && event.stopPropagation(), true);
  setCurtain(true);
  setInterval(look, LOOK_EVERY);
}

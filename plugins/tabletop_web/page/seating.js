// A table before its deal, as its invitation shows it and as those who have sat down see it.

/**
 * @typedef {{holder: string, name: string, team: number}} Chair
 * @typedef {{title: string, settings: string[], chairs: Chair[],
 *   is_waiting: boolean, seat: number | null, watching: string, invitation?: string,
 *   is_local?: boolean}} Seating
 */

import { Refusal, keepLooking, ownTables, request, takeSeat } from "./card_room.js";
import { byId, el, fill } from "./dom.js";
import { BOTS, FRIEND, field, holderList, input, nameBox } from "./forms.js";
import { remember, secretOfPage } from "./own_tables.js";
import { saveSetting } from "./settings.js";
import { showTrouble } from "./trouble.js";

const LOOK_EVERY = 1500;

const address = `${location.pathname}/seating`;
const isInvited = location.pathname.startsWith("/join/");
const name = nameBox();

let drawn = "";
/** @type {string | null} The link of the seat that this browser has here already. */
let ownLink = null;

/** @param {unknown} fault */
const refuse = (fault) => fill(byId("refusal"), fault instanceof Error && fault.message);

/** @param {number} seat */
async function sit(seat) {
  if (!name.reportValidity()) return;
  saveSetting("name", name.value.trim());
  await takeSeat(address, { seat, name: name.value }).catch(refuse);
}

/** @param {number} seat @param {string} holder */
async function reassign(seat, holder) {
  refuse(null);
  await request("POST", address, { seat, holder }).then(draw, refuse);
}

/** @param {Seating} table @param {Chair} chair @param {number} seat */
function control(table, { holder, name: sitter }, seat) {
  if (isInvited) {
    const attributes = { "aria-label": `Sit here, at seat ${seat + 1}`, onclick: () => sit(seat) };
    return holder === FRIEND && el("button.go", attributes, "Sit here");
  }
  if (table.seat !== 0 || seat === 0) return null;
  if (holder === "person") {
    const onclick = () => reassign(seat, FRIEND);
    return el("button.plain", { "aria-label": `Remove ${sitter}`, onclick }, "Remove");
  }
  const list = holderList(holder, { "aria-label": `Seat ${seat + 1}` });
  list.addEventListener("change", () => reassign(seat, list.value));
  return list;
}

/** @param {Seating} table @param {Chair} chair @param {number} seat */
function row(table, chair, seat) {
  const hasTeams = new Set(table.chairs.map((one) => one.team)).size < table.chairs.length;
  const bot = /** @type {Record<string, string>} */ (BOTS)[chair.holder];
  const notes = [
    seat === table.seat && "you",
    !seat && "host",
    hasTeams && `team ${chair.team + 1}`,
  ];
  return el(
    "li",
    { is: { free: chair.holder === FRIEND } },
    el(
      "span",
      el("b", bot ?? (chair.name || "Free")),
      el("small", notes.filter(Boolean).join(", ")),
    ),
    control(table, chair, seat),
  );
}

/** @param {string} link @param {boolean} isLocal */
function invitation(link, isLocal) {
  const box = input({ readonly: "", value: link, "aria-label": "Invitation" });
  const copy = async () => {
    box.select();
    // A page that is not on HTTPS has only the old way.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    fill(button, "Copied");
  };
  const button = el("button.plain", { onclick: copy }, "Copy");
  const warning =
    "This link opens only on this computer. For other devices, start the card room with --host 0.0.0.0.";
  return [
    el("h2", "Invite your friends"),
    el("img", { src: `${new URL(link).pathname}/code.svg`, alt: "The invitation, as a QR code" }),
    el("div.copying", box, button),
    el("p", isLocal ? warning : "Send them the link, or let them scan the code."),
    el("p", "This page's own address is the key to your seat, so keep that to yourself."),
  ];
}

/** @param {Seating} table */
function draw(table) {
  if (!isInvited && !table.is_waiting) return location.reload();
  if (drawn === JSON.stringify(table)) return;
  drawn = JSON.stringify(table);
  const free = table.chairs.filter((chair) => chair.holder === FRIEND).length;
  const awaited = `The cards are dealt when ${free > 1 ? `${free} more sit` : "one more sits"} down.`;
  const asking = `${table.chairs[0].name} invites you to play. Give your name, and choose a seat.`;
  document.title = table.title;
  fill(byId("game"), table.title);
  fill(byId("standing"), !free ? "Every seat is taken." : isInvited ? asking : awaited);
  fill(
    byId("options"),
    table.settings.map((words) => el("li", words)),
  );
  byId("naming").hidden = !(isInvited && free);
  fill(
    byId("chairs"),
    table.chairs.map((chair, seat) => row(table, chair, seat)),
  );
  fill(
    byId("ways"),
    ownLink && el("a.go", { href: ownLink }, "Go to your seat"),
    isInvited && el("a.plain", { href: table.watching }, "Watch"),
  );
  const box = byId("invitation");
  box.hidden = isInvited || !table.invitation;
  if (!box.hidden && !box.children.length)
    fill(box, invitation(table.invitation ?? "", table.is_local ?? false));
}

async function look() {
  try {
    /** @type {Seating} */
    const table = await request("GET", address);
    if (isInvited && drawn !== JSON.stringify(table)) {
      const own = (await ownTables()).find(
        (one) => one.watching === table.watching && one.seat !== null,
      );
      ownLink = own ? `/seat/${own.secret}` : null;
    }
    draw(table);
    showTrouble(null);
  } catch (fault) {
    const isGone = fault instanceof Refusal && fault.status === 404;
    const sentence = isGone ? "The host has closed this table, or given your seat up." : null;
    showTrouble(sentence ?? /** @type {Error} */ (fault).message);
  }
}

name.required = true;
fill(byId("naming"), field("Your name", name));
if (!isInvited) remember(secretOfPage());
void keepLooking(LOOK_EVERY, look);

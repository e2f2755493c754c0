// The other people at the table: bots for those who have left, and the way to the lobby.

import { closeDialog } from "./dialog.js";
import { el } from "./dom.js";
import { page, state } from "./state.js";
import { venue } from "./venue.js";
import { nameOf } from "./words.js";

export const hasLobby = () => Boolean(state.game.watching || state.game.has_lobby);

const isHost = () => state.game.seat !== null && state.status.host === state.game.seat;

/** @param {number | null} seat */
export const hasStandIn = (seat) => seat !== null && state.status.stand_ins.includes(seat);

/** @param {number} seat */
export const canBeReplaced = (seat) => isHost() && state.status.gone.includes(seat);

/** @param {number} seat @param {boolean} on */
export const setStandIn = (seat, on) => page.order("stand-in", () => ({ seat, on }));

/** For the dialog More. */
export function company() {
  const { game, status } = state;
  const button = (/** @type {number} */ seat, /** @type {boolean} */ on) => {
    const onclick = () => {
      setStandIn(seat, on);
      closeDialog();
    };
    const name = nameOf(seat);
    return el("button", { onclick }, on ? `Let a bot play for ${name}` : `Wait for ${name} again`);
  };
  const controls = [
    ...venue.controls(),
    ...(game.watching ? [el("a", { href: "/" }, "Lobby")] : []),
    ...(isHost() ? status.gone.map((seat) => button(seat, true)) : []),
    ...(isHost() ? status.stand_ins.map((seat) => button(seat, false)) : []),
  ];
  const link = game.watching && el("a", { href: game.watching }, location.origin + game.watching);
  const { watchers } = status;
  return [
    controls.length > 0 && el("div.choices", controls),
    link && el("p.watching", "Anyone with this link can watch, and sees no hand: ", link),
    watchers > 0 && el("p", watchers > 1 ? `${watchers} people are watching.` : "One is watching."),
  ];
}

// Says in the browser's tab that a move is wanted. It goes by the table, and not by the frame that
// is showing, which in a tab out of sight may be far behind.

import { byId } from "./dom.js";
import { state } from "./state.js";

export function drawTabSign() {
  const isWanted = state.isAsked && !state.isSending;
  document.title = `${isWanted ? "Your turn · " : ""}${state.game.title}`;
  const icon = new URL(isWanted ? "your_turn.svg" : "icon.svg", import.meta.url).href;
  if (byId("icon").getAttribute("href") !== icon) byId("icon").setAttribute("href", icon);
}

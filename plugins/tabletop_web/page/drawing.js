// Draws the whole page from the state.

import { drawBar } from "./bar.js";
import { dialog } from "./dialog.js";
import { byId } from "./dom.js";
import { fitTable, spills } from "./fitting.js";
import { shapeOf } from "./geometry.js";
import { keepingFocus } from "./keyboard.js";
import { drawResult } from "./result.js";
import { hasScores, state } from "./state.js";
import { drawTabSign } from "./tab_sign.js";
import { drawTable } from "./table.js";
import { drawCaption } from "./telling.js";

/** @type {unknown} */
let drawnStep = null;
let steps = 0;

export const hasTable = () => state.frame.areas !== undefined;

/** A name that changes whenever the controls on offer do. */
export const scene = () => `${steps} ${dialog.open}`;

const currentShape = () => shapeOf(innerWidth, innerHeight);

/** Unlike the whole page, the bar can be drawn without stopping the cards that are in flight. */
export const redrawBar = () => keepingFocus(false, () => drawBar(currentShape()));

export function redraw() {
  if (!hasTable()) return;
  const { frame, picker } = state;
  const { dataset } = document.body;
  const step = picker?.choice ?? frame;
  const isNewStep = step !== drawnStep;
  drawnStep = step;
  steps += Number(isNewStep);
  // A phone's keyboard makes the window short, and must not turn the table sideways.
  if (!dataset.shape || !document.activeElement?.matches("input")) dataset.shape = currentShape();
  const shape = /** @type {ReturnType<typeof currentShape>} */ (dataset.shape);
  const log = byId("log");
  keepingFocus(isNewStep, () => {
    document.body.classList.remove("result-aside");
    drawResult();
    drawCaption();
    drawTable(shape);
    drawBar(shape);
    const isPassing = state.notice.length || state.remarks.size || picker?.hints.length;
    const isRoomy = fitTable(picker !== null && !isPassing);
    if (frame.pause && log.offsetWidth && (!isRoomy || spills(byId("result")))) {
      document.body.classList.add("result-aside");
      drawTable(shape);
      fitTable(false);
    }
    // If a result is too long, its conclusion matters most.
    if (isNewStep) byId("result").scrollTop = byId("result").scrollHeight;
  });
  if (!log.matches(":hover, :focus")) log.scrollTop = log.scrollHeight;
  byId("scores").hidden = !hasScores();
  byId("hint").ariaDisabled = String(!picker);
  byId("undo").ariaDisabled = String(!state.canUndo);
  if (frame.areas.some((area) => area.role === "trick")) byId("last").hidden = false;
  byId("last").ariaDisabled = String(!state.lastTrick);
  drawTabSign();
  dataset.turn = picker && !state.isSending ? state.turn.join() : "";
  byId("bar").ariaBusy = String(Boolean(picker?.isUnweighed));
  dataset.waiting = frame.is_over ? "over" : frame.pause ? "pause" : "";
}

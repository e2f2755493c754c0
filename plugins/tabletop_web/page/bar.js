// The bar, whose place and size are the same at every turn: what is asked, and the buttons that answer it.

/** @import { Attributes, Children } from "./dom.js" */
/** @import { Shape } from "./geometry.js" */
/** @import { Branch, Selection } from "./model.js" */
/** @import { Picker } from "./picker.js" */

import { cancel, confirm, doubt, pressCard, take } from "./actions.js";
import { amountForm } from "./amounts.js";
import { canBeReplaced, hasLobby, hasStandIn, setStandIn } from "./company.js";
import { all, byId, el, fill } from "./dom.js";
import { spills } from "./fitting.js";
import { buttonsAcross } from "./geometry.js";
import { isNextGameWaiting, playAgain } from "./next_game.js";
import { showScores } from "./pages.js";
import { isLegal, verbOf } from "./picker.js";
import { page, state } from "./state.js";
import { notify } from "./telling.js";
import { venue } from "./venue.js";
import { aloud, nameOf, written, writtenIn } from "./words.js";

const CONFIRMING_CELLS = 2;
const SMALLEST_TYPE = 0.7;

/** @param {string} name @param {Attributes} attributes @param {Children} label */
const action = (name, attributes, ...label) =>
  el("button.action", { "data-control": name, ...attributes }, label);

/** @param {string} label @param {() => void} onclick */
const quiet = (label, onclick) => el("button.quiet", { "data-control": label, onclick }, label);

/** @param {number} seat @param {boolean} on @param {string} label */
const standInButton = (seat, on, label) =>
  action(`stand-in ${on}`, { onclick: () => setStandIn(seat, on) }, label);

/** @param {Shape} shape */
export function drawBar(shape) {
  const { frame, picker, isBehind, game } = state;
  /** @type {Children} */
  let prompt = [];
  /** @type {HTMLElement[]} */
  let buttons = [];
  let aside = null;
  if (picker) {
    const steps = picker.path
      .filter((step) => !aloud(picker.choice.prompt).includes(aloud(step.label)))
      .map((step) => writtenIn("span.step", step.label));
    prompt = [steps, written(picker.choice.prompt)];
    buttons = choiceButtons(picker);
    aside = picker.hasBegun && quiet("Cancel", cancel);
  } else if (frame.is_over) {
    const again = isNextGameWaiting() ? "Next game" : "Play again";
    prompt = [isNextGameWaiting() ? "The next game has been dealt." : "The game is over."];
    buttons = [action("sheet", { onclick: showScores }, "Score sheet")];
    if (game.seat !== null) buttons.push(action("again", { onclick: playAgain }, again));
    if (hasLobby()) buttons.push(action("lobby", { onclick: venue.goToLobby }, "Lobby"));
  } else if (frame.pause) {
    buttons = [action("go on", { onclick: page.goOn }, "Go on")];
  } else if (game.seat !== null && hasStandIn(game.seat)) {
    prompt = ["A bot is playing for you."];
    buttons = [standInButton(game.seat, false, "I am back")];
  } else if (isBehind) aside = quiet("Skip ahead", page.skip);
  else if (frame.to_move !== null && frame.to_move !== game.seat) {
    const name = nameOf(frame.to_move);
    prompt = [frame.held && "You have chosen. ", `Waiting for ${name}…`];
    if (canBeReplaced(frame.to_move))
      buttons = [standInButton(frame.to_move, true, `Let a bot play for ${name}`)];
  }
  fill(byId("prompt"), el("span", prompt)).classList.toggle("yours", picker !== null);
  fill(byId("aside"), aside);
  const cells = buttons.length + (picker && isSelecting(picker) ? CONFIRMING_CELLS - 1 : 0);
  const box = byId("buttons");
  box.style.setProperty("--across", String(buttonsAcross(cells, shape)));
  const form = picker?.choice.amounts && amountForm(picker.choice.amounts, picker.hints);
  // Putting the form back would take it from under a finger, and close a phone's keyboard.
  if (!form?.isConnected) fill(box, buttons, form);
  box.classList.remove("overfull");
  box.classList.toggle("overfull", spills(box));
  for (const node of [byId("prompt"), ...all(".action", box)]) shrinkToFit(node);
}

/** @param {HTMLElement} node */
function shrinkToFit(node) {
  node.style.removeProperty("--type");
  for (let type = 0.9; type >= SMALLEST_TYPE - 0.01 && spills(node); type -= 0.1)
    node.style.setProperty("--type", type.toFixed(1));
}

/** @param {Picker} picker */
const isSelecting = (picker) =>
  !picker.openVerbs.length && (picker.choice.selections.length > 0 || picker.selected.length > 0);

/** @param {Picker} picker */
function choiceButtons(picker) {
  const { branches, selections } = picker.choice;
  const spots = state.frame.areas.flatMap((area) => area.spots);
  const isPastTheEnd = (/** @type {Branch} */ { spot, place }) =>
    spots.some(({ key, cards }) => key === spot && (place ?? 0) > cards.length);
  const lying = new Set(spots.flatMap((spot) => spot.cards.map((one) => one.card)));
  const unseen = [...new Set(selections.flatMap((one) => one.cards))].filter((c) => !lying.has(c));
  return [
    ...unseen.map((code) => {
      const held = { id: `unseen ${code}`, code };
      const attributes = {
        "aria-pressed": `${picker.isChosen(held)}`,
        onclick: () => pressCard(held),
      };
      return action(held.id, attributes, written([{ card: code }]));
    }),
    ...(isSelecting(picker) ? [el("div.confirming", confirmButtons(picker))] : []),
    ...branches
      .filter((b) => b.is_button || isPastTheEnd(b))
      .flatMap((b, n) => (b.is_by_picks ? verbButtons(picker, b) : button(picker, b, n))),
    ...(picker.openVerbs.length ? otherButtons(picker) : []),
  ];
}

/** A verb of any number of cards or dice has a dim button until they make a move of it.
 * @param {Picker} picker @param {Branch} branch */
function verbButtons(picker, { verb, label }) {
  const made = picker.completed.filter((one) => verbOf(one) === verb);
  if (made.length) return made.map((one, n) => confirmButton(picker, one, `${verb} ${n}`));
  const isLegalNow = picker.choice.selections.some((one) => verbOf(one) === verb);
  const noun = picker.takesAnyCards ? "cards" : "dice";
  const isEarly = isLegalNow && !picker.picks.length;
  const onclick = () => (isEarly ? notify([`Select ${noun} first.`]) : doubt(verb));
  return action(`${verb} 0`, { "aria-disabled": "true", onclick }, el("span", written(label)));
}

/** Beside such verbs, those that take one card, or a fixed number. @param {Picker} picker */
function otherButtons(picker) {
  const { alone, choice, completed, takesAnyCards } = picker;
  const fixed = completed.filter((one) => !one.prefix).map((one) => confirmButton(picker, one));
  const steps = alone?.next?.branches ?? [];
  const ways = steps.length && steps.every((step) => step.is_button) ? steps : [];
  const verbs = choice.branches.flatMap((branch) =>
    !branch.card ? [] : branch.verb || (branch.next?.branches.map((step) => step.verb) ?? []),
  );
  const single = [...new Set(takesAnyCards ? verbs : [])].flatMap((verb) => {
    const title = verb[0].toUpperCase() + verb.slice(1).replaceAll("_", " ");
    const own = ways.filter((way) => way.verb === verb);
    if (!ways.length && alone && [verb, ""].includes(alone.verb))
      own.push({ ...alone, label: [`${title} `, ...alone.label] });
    if (own.length) return own.map((way, n) => button(picker, way, `alone ${n}`, true));
    const onclick = () => notify([`Select one card to ${title.toLowerCase()}.`]);
    return action(`0 alone 0 ${verb}`, { "aria-disabled": "true", onclick }, el("span", title));
  });
  return [...fixed, ...single];
}

/** @param {Picker} picker @param {Selection} one */
function confirmButton({ hints: [hint], codes, dice }, one, name = `confirm ${aloud(one.label)}`) {
  const sorted = (/** @type {unknown[]} */ picks) => JSON.stringify([...picks].sort());
  const isAdvised =
    hint?.move.startsWith(`${one.prefix} `) &&
    sorted([...hint.cards, ...hint.dice]) === sorted([...codes, ...dice.map((die) => die.pips)]);
  const hinted = one.prefix ? isAdvised : one.move !== null && one.move === hint?.move;
  const attributes = { is: { confirm: true, hinted }, onclick: () => confirm(one) };
  return action(name, attributes, el("span", written(one.label)), writtenIn("small", one.note));
}

/** @param {Picker} picker @param {Branch} branch @param {number | string} name */
function button(picker, branch, name, confirm = false) {
  const attributes = {
    "aria-disabled": !isLegal(branch) && "true",
    is: { hinted: picker.isHinted(branch), grave: branch.question.length, confirm },
    onclick: () => take(branch),
  };
  const label = [el("span", written(branch.label)), writtenIn("small", branch.note)];
  return action(`${picker.path.length} ${name} ${branch.verb}`, attributes, label);
}

/** Their place is kept while there are none, so that no other button moves. @param {Picker} picker */
function confirmButtons(picker) {
  const { alone, completed, choice } = picker;
  const buttons = completed.map((one) => confirmButton(picker, one));
  if (alone) buttons.push(button(picker, alone, "alone"));
  if (buttons.length) return buttons;
  const [only] = choice.selections.length === 1 ? choice.selections : [];
  const chosen = picker.selected.length;
  const onclick = () => notify([chosen ? "Those cards make no move yet." : "Select cards first."]);
  return action(
    "confirm",
    { "aria-disabled": "true", onclick },
    el("span", only ? written(only.label) : "Select cards"),
    only && el("small", `${chosen} of ${only.count} chosen`),
  );
}

// The form that sets up a table: who sits there, and the game's options.

/** @import { Listing, Setting, Value } from "./game_list.js" */

import { el, fill } from "./dom.js";
import { FRIEND, field, holderList, input, nameBox, select } from "./forms.js";
import { saveSetting, setting } from "./settings.js";

/**
 * `friends` has a name for each of the `others`, which counts only for one who shares the screen.
 * @typedef {{game: string, name: string, others: string[], friends: string[],
 *   options: Record<string, Value>}} Plan
 */

const LARGEST_BOUND = 1e9; // Beyond this, a bound is only the language's own.

/** @param {Setting} option @returns {[HTMLElement, () => Value]} */
function optionField({ name, label, usual, values, least = 0, most = 0 }) {
  if (typeof usual === "boolean") {
    const box = input({ type: "checkbox", name, checked: usual && "" });
    return [field(label, box), () => box.checked];
  }
  if (values) {
    const labels = values.map(
      (one, n) => /** @type {[string, string]} */ ([`${n}`, `${one}`.replaceAll("_", " ")]),
    );
    const list = select(labels, `${values.indexOf(usual)}`, { name });
    return [field(label, list), () => values[Number(list.value)]];
  }
  const bounds = { min: least > -LARGEST_BOUND && least, max: most < LARGEST_BOUND && most };
  const box = input({ type: "number", name, value: usual, required: "", ...bounds });
  return [field(label, box), () => box.valueAsNumber];
}

/** The seats after the first. A change of the table's size keeps what has been chosen.
 * @param {Listing} game @param {boolean} isOneScreen */
function otherSeats(game, isOneScreen) {
  const level = setting("level") ?? "normal";
  const lists = Array.from({ length: Math.max(...game.player_counts) - 1 }, (_, n) =>
    holderList(
      level,
      { name: `seat ${n + 2}`, onchange },
      isOneScreen ? "A friend here" : undefined,
    ),
  );
  const boxes = lists.map((_, n) => nameBox({ name: `name ${n + 2}`, autocomplete: "off" }));
  const namings = boxes.map((box, n) => field(`Name for seat ${n + 2}`, box));
  function onchange() {
    namings.forEach((naming, n) => (naming.hidden = lists[n].value !== FRIEND));
  }
  const sizes = game.player_counts.map((n) => /** @type {[string, string]} */ ([`${n}`, `${n}`]));
  const size = select(sizes, `${game.default_players}`, { name: "players", onchange: draw });
  const rows = el("div.fields");
  const taken = () => lists.slice(0, Number(size.value) - 1);
  function draw() {
    fill(
      rows,
      taken().map((list, n) => [field(`Seat ${n + 2}`, list), isOneScreen && namings[n]]),
    );
  }
  draw();
  onchange();
  const nodes = [sizes.length > 1 && field("Players", size), rows];
  const friends = () => taken().map((_, n) => boxes[n].value.trim());
  return { nodes, friends, holders: () => taken().map((list) => list.value) };
}

/**
 * @param {Listing} game @param {HTMLElement[]} more Any further fields.
 * @param {(plan: Plan) => Promise<void>} begin What it throws is shown.
 * @param {boolean} isOneScreen Whether friends share this screen, and so need no invitation.
 */
export function setUpForm(game, more, begin, isOneScreen = false) {
  const name = nameBox();
  const seats = otherSeats(game, isOneScreen);
  const options = game.settings.map(optionField);
  const go = /** @type {HTMLButtonElement} */ (el("button.go"));
  const refusal = el("p.refusal", { role: "alert" });
  const onchange = () => {
    name.required = !isOneScreen && seats.holders().includes(FRIEND);
    fill(go, name.required ? "Invite friends" : "Play");
  };
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const others = seats.holders();
    const values = game.settings.map((one, n) => [one.name, options[n][1]()]);
    saveSetting("name", name.value.trim());
    saveSetting(
      "level",
      others.find((holder) => holder !== FRIEND) ?? setting("level") ?? "normal",
    );
    go.disabled = true;
    fill(refusal);
    const plan = { game: game.name, name: name.value.trim(), others, friends: seats.friends() };
    await begin({ ...plan, options: Object.fromEntries(values) }).catch((fault) =>
      fill(refusal, fault.message),
    );
    go.disabled = false;
  };
  const fields = el(
    "div.fields",
    options.map(([node]) => node),
  );
  const details = /** @type {HTMLDetailsElement} */ (
    el("details", el("summary", "Options"), fields)
  );
  fields.addEventListener("invalid", () => (details.open = true), true);
  onchange();
  return el(
    "form.set-up",
    { onchange, onsubmit },
    el("p", game.summary),
    field("Your name", name),
    seats.nodes,
    options.length > 0 && details,
    more,
    el("div.going", refusal, go),
  );
}

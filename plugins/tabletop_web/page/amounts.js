// The form for naming a number: a slider, a box, and the amounts that the rules suggest.

/** @import { Amounts, Hint } from "./model.js" */

import { play } from "./actions.js";
import { el, fill } from "./dom.js";
import { nearestIndex } from "./geometry.js";
import { notify } from "./telling.js";
import { aloud, written } from "./words.js";

/** @type {{amounts: Amounts, hints: Hint[], form: HTMLElement} | null} */
let kept = null;

/** The same form is given again, with what was typed, until the choice or the hint changes.
 * @param {Amounts} amounts @param {Hint[]} hints */
export function amountForm(amounts, hints) {
  if (kept?.amounts !== amounts || kept.hints !== hints)
    kept = { amounts, hints, form: newForm(amounts, hints) };
  return kept.form;
}

/** @param {Amounts} amounts @param {Hint[]} hints */
function newForm({ label, numbers, prefix, usual, suggestions }, hints) {
  const [min, max] = [numbers[0], numbers[numbers.length - 1]];
  const input = (/** @type {string} */ type, /** @type {object} */ range) =>
    /** @type {HTMLInputElement} */ (
      el("input", { type, "aria-label": aloud(label), "data-control": type, ...range })
    );
  const slider = input("range", { min: 0, max: numbers.length - 1 });
  const box = input("number", { min, max, inputmode: "numeric" });
  const submit = el("button.action", { "data-control": "amount" });
  const show = (/** @type {number} */ number, isTyped = false) => {
    slider.value = String(nearestIndex(numbers, number));
    slider.ariaValueText = String(number);
    if (!isTyped) box.value = String(number);
    fill(submit, el("span", written(label), ` ${box.value}`));
  };
  slider.addEventListener("input", () => show(numbers[Number(slider.value)]));
  box.addEventListener("input", () => show(Number(box.value), true));
  show(numbers.find((number) => hints[0]?.move === `${prefix} ${number}`) ?? usual);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const number = Number(box.value);
    if (box.value !== "" && numbers.includes(number)) return play(`${prefix} ${number}`);
    show(numbers[nearestIndex(numbers, number)]);
    notify([`The amounts run from ${min} to ${max}. The nearest to yours is ${box.value}.`]);
  };
  const suggested = suggestions.map(([words, number]) =>
    el(
      "button.action.suggested",
      {
        type: "button",
        "data-control": `suggest ${number}`,
        onclick: () => play(`${prefix} ${number}`),
      },
      el("span", written(words)),
      !aloud(words).includes(String(number)) && el("small", number),
    ),
  );
  return el(
    "form.amounts",
    { onsubmit, novalidate: "" },
    el("div.suggestions", suggested),
    el("div.naming", slider, box, submit),
  );
}

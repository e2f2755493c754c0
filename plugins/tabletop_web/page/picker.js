// A move as it is put together: the steps taken through a choice, and the cards selected.

/** @import { Branch, Choice, Code, Hint, Selection } from "./model.js" */

/**
 * @typedef {{id: string, code: Code}} Held One copy of a card on the table.
 * @typedef {{play: Branch} | {why: {card: Code} | {verb: string}} | {say: string} | null} Outcome
 */

/** Whether these cards are all of a selection, or a start on it.
 * @param {Selection} selection @param {Code[]} codes */
export function admits(selection, codes) {
  const copies = (/** @type {Code[]} */ among, /** @type {Code} */ code) =>
    among.filter((other) => other === code).length;
  return (
    codes.length <= selection.count &&
    codes.every((code) => copies(codes, code) <= copies(selection.cards, code))
  );
}

/** @param {Branch} branch */
export const isLegal = (branch) => branch.move !== null || branch.next !== null;

/** @param {Branch} branch @param {string} move @returns {boolean} */
function leadsTo(branch, move) {
  const { branches = [], amounts = null } = branch.next ?? {};
  if (branch.move === move || (amounts && move.startsWith(`${amounts.prefix} `))) return true;
  return branches.some((further) => leadsTo(further, move));
}

/** If one thing on the table stands for several branches, a further step asks which is meant.
 * @param {Branch[]} branches @returns {Branch | undefined} */
function oneOf(branches) {
  if (branches.length < 2) return branches[0];
  const bare = { is_button: true, card: null, spot: null, place: null, seat: null };
  const buttons = branches.map((branch) => ({ ...branch, ...bare }));
  const next = { prompt: ["Which move?"], branches: buttons, amounts: null, selections: [] };
  return { ...branches[0], label: [], move: null, note: [], question: [], next };
}

export class Picker {
  /** @type {Branch[]} */
  path = [];
  /** @type {Held[]} */
  selected = [];
  /** @type {Hint[]} */
  hints = [];

  /** @param {Choice} root */
  constructor(root) {
    this.root = root;
  }

  get choice() {
    return this.path.at(-1)?.next ?? this.root;
  }

  get hasBegun() {
    return this.path.length > 0 || this.selected.length > 0;
  }

  get codes() {
    return this.selected.map((held) => held.code);
  }

  /** The selections that the selected cards complete. */
  get completed() {
    const { codes } = this;
    return this.choice.selections.filter((one) => one.count === codes.length && admits(one, codes));
  }

  /** What the one selected card could do by itself. */
  get alone() {
    return this.selected.length === 1 ? this.atCard(this.codes[0]) : undefined;
  }

  /** @param {(branch: Branch) => boolean} test */
  #find(test, choice = this.choice) {
    return oneOf(choice.branches.filter((branch) => isLegal(branch) && test(branch)));
  }

  /** @param {Code} code */
  atCard(code, choice = this.choice) {
    return this.#find((branch) => branch.card === code, choice);
  }

  /** @param {string} key @param {number | null} place */
  atSpot(key, place = null, choice = this.choice) {
    return this.#find((branch) => branch.spot === key && branch.place === place, choice);
  }

  /** @param {number} seat */
  atSeat(seat) {
    return this.#find((branch) => branch.seat === seat);
  }

  /** @param {Held} held */
  isChosen({ id, code }) {
    return this.selected.some((one) => one.id === id) || this.path.some((b) => b.card === code);
  }

  /** Whether any selection has this card, whatever has been selected so far. @param {Code} code */
  isSelectable(code) {
    return this.choice.selections.some((one) => one.cards.includes(code));
  }

  /** @param {Code} code */
  #canAdd(code) {
    return this.choice.selections.some((one) => admits(one, [...this.codes, code]));
  }

  /** @param {Code} code */
  isOpen(code) {
    return this.#canAdd(code) || (!this.selected.length && this.atCard(code) !== undefined);
  }

  /** Whether the best hint goes by way of this branch. @param {Branch | undefined} branch */
  isHinted(branch) {
    return branch !== undefined && this.hints.length > 0 && leadsTo(branch, this.hints[0].move);
  }

  /** @param {Held} held @returns {Outcome} */
  pressCard(held) {
    const { id, code } = held;
    const branch = this.atCard(code);
    if (this.selected.some((one) => one.id === id))
      this.selected = this.selected.filter((one) => one.id !== id);
    else if (this.#canAdd(code)) this.selected.push(held);
    else if (this.selected.length && (branch || this.isSelectable(code)))
      return { say: "That card does not go with those that you have chosen. Put one back first." };
    else if (branch) return this.take(branch);
    else if (this.isChosen(held)) this.cancel();
    else {
      const instead = this.atCard(code, this.root);
      if (!instead) return { why: { card: code } };
      this.cancel();
      return this.take(instead);
    }
    return null;
  }

  /** @param {Branch} branch @returns {Outcome} */
  take(branch) {
    if (branch.move !== null) return { play: branch };
    if (!branch.next) return { why: { verb: branch.verb } };
    this.path.push(branch);
    this.selected = [];
    return null;
  }

  cancel() {
    this.path = [];
    this.selected = [];
  }
}

import assert from "node:assert/strict";
import { test } from "node:test";

import * as arranging from "../../../../plugins/tabletop_web/page/arranging.js";

const { arranged, lyingIn, movedTo, runsOf } = arranging;
const hand = (codes, groups = []) =>
  lyingIn({ key: "hand", cards: codes.map((card, n) => ({ card, group: groups[n] ?? null })) });
const faceOf = (code) => ({ by_rank: Number(code[0]), by_suit: code.charCodeAt(1) });
const codes = (cards) => cards.map((one) => one.card);

test("copies of a card have different ids, which outlast other cards", () => {
  const [, first, second] = hand(["3D", "2C", "2C"]);
  assert.notEqual(first.id, second.id);
  assert.equal(hand(["2C"])[0].id, first.id);
});

test("a hand is in the order of the rules, of suits or of ranks", () => {
  const cards = hand(["4D", "2S", "3C"]);
  const orders = ["rules", "suit", "rank"].map((by) => codes(arranged(cards, by, [], faceOf)));
  assert.deepEqual(orders.map(String), ["4D,2S,3C", "3C,4D,2S", "2S,3C,4D"]);
});

test("placed cards keep their order, and a new one comes last", () => {
  const ids = hand(["2C", "3C", "4C"]).map((one) => one.id);
  const placed = movedTo(ids, ids[2], -1);
  assert.deepEqual(codes(arranged(hand(["1C", "2C", "4C"]), "rank", placed, faceOf)), [
    "4C",
    "2C",
    "1C",
  ]);
});

test("a group that has been split up loses its label", () => {
  const runs = runsOf(hand(["1C", "2C", "3C", "4C", "5C"], [0, 0, 1, null, 1]));
  assert.deepEqual(
    runs.map((run) => `${run.group} ${run.cards.length}`),
    ["0 2", "null 3"],
  );
});

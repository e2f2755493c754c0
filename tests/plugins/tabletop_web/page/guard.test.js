import assert from "node:assert/strict";
import { test } from "node:test";

import { Guard } from "../../../../plugins/tabletop_web/page/guard.js";

const FIRST = { control: "hit", scene: "1", x: 0, y: 0, time: 0, count: 1, isTouch: false };

function admitsAfterFirst(second) {
  const guard = new Guard();
  guard.admits(FIRST);
  return guard.admits({ ...FIRST, scene: "2", ...second });
}

test("a double click or tap is one press", () => {
  assert.ok(!admitsAfterFirst({ time: 150, count: 2 }));
  assert.ok(!admitsAfterFirst({ time: 150, isTouch: true, x: 12 }));
});

test("steady presses of one control each count, though the browser counts them up", () => {
  const guard = new Guard();
  for (const count of [1, 2, 3, 4]) assert.ok(guard.admits({ ...FIRST, time: count * 350, count }));
});

test("a control that has come under the pointer waits to be noticed", () => {
  assert.ok(!admitsAfterFirst({ control: "stand", time: 400 }));
  assert.ok(!admitsAfterFirst({ control: "stand", time: 800, count: 2 }));
  assert.ok(admitsAfterFirst({ control: "stand", time: 600 }));
});

test("a control elsewhere, or a neighbour that was there all along, needs no wait", () => {
  assert.ok(admitsAfterFirst({ control: "stand", time: 100, x: 90 }));
  assert.ok(admitsAfterFirst({ control: "3C", scene: "1", time: 100, x: 24, count: 2 }));
});

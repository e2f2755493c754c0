import assert from "node:assert/strict";
import { test } from "node:test";

import { Playback } from "../../../../plugins/tabletop_web/page/playback.js";

const frame = (name, fields) => ({ name, areas: [], beats: 1, pause: null, ...fields });
const PAUSED = [frame("a"), frame("b"), frame("c", { pause: { lines: [] } }), frame("d")];

/** Timers that run only when told. The built-in ones differ between versions of Node. */
function stopClock(context) {
  const timers = new Set();
  context.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  context.mock.method(globalThis, "setTimeout", (wake, left) => {
    const timer = { wake, left };
    timers.add(timer);
    return timer;
  });
  return (time) => {
    for (const timer of [...timers])
      if ((timer.left -= time) <= 0 && timers.delete(timer)) timer.wake();
  };
}

function start(context, beat, moments, isWatching = false) {
  const tick = stopClock(context);
  const [taken, drawn] = [[], []];
  const playback = new Playback({
    take: (one) => taken.push(one),
    draw: () => drawn.push(taken.at(-1).name),
    beat: () => beat,
    isWatching: () => isWatching,
  });
  playback.add(moments);
  return { playback, taken, drawn, tick };
}

test("each frame is shown for its beats", (context) => {
  const { drawn, tick } = start(context, 100, [frame("a", { beats: 2 }), frame("b")]);
  tick(199);
  assert.deepEqual(drawn, ["a"]);
  tick(1);
  assert.deepEqual(drawn, ["a", "b"]);
});

test("with no pace, a pause still waits, whatever comes meanwhile", (context) => {
  const { playback, drawn, tick } = start(context, 0, PAUSED);
  playback.add([frame("e")]);
  playback.skip();
  tick(1e6);
  assert.deepEqual(drawn, ["c"]);
  playback.goOn();
  assert.deepEqual(drawn, ["c", "e"]);
});

test("skipping takes every frame, and stops at a pause", (context) => {
  const { playback, taken, drawn } = start(context, 100, PAUSED);
  playback.skip();
  assert.deepEqual([taken.length, drawn], [3, ["a", "c"]]);
});

test("a spectator's pause passes", (context) => {
  const { playback, drawn, tick } = start(context, 100, PAUSED, true);
  playback.skip();
  tick(500);
  assert.equal(drawn.at(-1), "d");
});

test("the answer to a move is shown at once", (context) => {
  const { playback, drawn } = start(context, 100, [frame("a", { asked: {} })]);
  playback.add([frame("b")]);
  assert.deepEqual(drawn, ["a", "b"]);
});

test("a number stands for an area of the frame before", (context) => {
  const [x, y, z] = [{ name: "x" }, { name: "y" }, { name: "z" }];
  const { taken } = start(context, 0, [
    frame("a", { areas: [x, y] }),
    frame("b", { areas: [1, z] }),
  ]);
  assert.deepEqual(taken[1].areas, [y, z]);
});

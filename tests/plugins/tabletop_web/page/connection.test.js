import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import { Connection } from "../../../../plugins/tabletop_web/page/connection.js";

let sockets, banner, connection, now;

class FakeSocket {
  sent = [];
  constructor() {
    sockets.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {}
  say(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  greet() {
    this.onopen();
    this.say({ type: "update" });
  }
  get orders() {
    return this.sent.filter(({ type }) => type !== "ping");
  }
}

function wait(milliseconds, each = () => {}) {
  for (let passed = 0; passed < milliseconds; passed += 100) {
    now += 100;
    mock.timers.tick(100);
    each();
  }
}

beforeEach(() => {
  [sockets, banner, now] = [[], null, 0];
  mock.timers.enable();
  mock.method(Date, "now", () => now);
  globalThis.WebSocket = FakeSocket;
  globalThis.location = { origin: "http://here", pathname: "/seat/x" };
  const trouble = (sentence) => (banner = sentence);
  connection = new Connection(() => {}, trouble);
  sockets[0].greet();
});

afterEach(() => {
  mock.restoreAll();
  mock.timers.reset();
});

test("a line that answers its pings is kept", () => {
  wait(60_000, () => sockets[0].sent.pop() && sockets[0].say({ type: "pong" }));
  assert.deepEqual([sockets.length, banner], [1, null]);
});

test("a line that only sends is given up within 15 seconds", () => {
  wait(14_500, () => sockets[0].say({ type: "status" }));
  assert.match(banner, /has dropped/);
  assert.equal(sockets.length, 2);
});

test("an order is sent again as it was, and the next waits for its acknowledgement", () => {
  let said = 0;
  for (const text of ["one", "two"]) connection.order("emote", () => ({ text, said }));
  sockets[0].onclose({ code: 1006 });
  wait(400);
  said = 1;
  sockets[1].greet();
  const first = { type: "emote", text: "one", said: 0, id: 0 };
  assert.deepEqual(sockets[0].orders, [{ ...first, resent: false }]);
  assert.deepEqual(sockets[1].orders, [{ ...first, resent: true }]);
  sockets[1].say({ type: "done", id: 0 });
  const second = { type: "emote", text: "two", said: 1, id: 1, resent: false };
  assert.deepEqual(sockets[1].orders[1], second);
});

test("the server's reason is shown while the page tries again, unless it has closed", () => {
  sockets[0].say({ type: "trouble", text: "Full." });
  sockets[0].onclose({ code: 1013 });
  wait(400);
  assert.deepEqual([sockets.length, banner], [2, "Full."]);
  sockets[1].say({ type: "closed", text: "Closed." });
  wait(20_000);
  assert.deepEqual([sockets.length, banner], [2, "Closed."]);
});

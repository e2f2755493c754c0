"""`tabletop serve` in a process of its own, and programs that visit it."""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

from websockets.sync.client import connect

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):
    def __init__(self, status, words):
        super().__init__(f"{status} {words}")
        self.status = status


def wait_until(test, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := test()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.02)
    return found


class CardRoom:
    def __init__(self, folder, *words, port=0, prelude="", **environment):
        """`prelude` is Python that its process runs first."""
        self.folder, self.port = folder, port
        self._words, self._prelude, self._environment = words, prelude, environment
        self._log = folder.with_name(f"{folder.name}.log")
        self.start()

    def start(self):
        main = f"{self._prelude}\nimport sys, tabletop.cli; sys.exit(tabletop.cli.main())"
        words = ["serve", "--port", self.port, "--data", self.folder, *self._words]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", main, *map(str, words)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env={**os.environ, "TABLETOP_PACE": "0", **self._environment},
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        self.first_line = self.process.stdout.readline()
        assert self.first_line, self.log
        self.origin = self.first_line.strip().rstrip("/")
        self.port = urlsplit(self.origin).port

    def stop(self, by=signal.SIGKILL):
        """Gives the rest of what it printed."""
        if self.process.returncode is not None:
            return ""
        self.process.send_signal(by)
        return self.process.communicate(timeout=60)[0]

    def restart(self):
        self.stop()
        self.start()

    @property
    def log(self):
        return self._log.read_text()

    def saves(self):
        return sorted(
            (self.folder / "saves").glob("*.jsonl"), key=lambda path: path.stat().st_mtime
        )

    def lines(self, save=-1):
        """What a save holds after its header."""
        return [json.loads(line) for line in self.saves()[save].read_text().splitlines()[1:]]

    def fetch(self, path, body=None, method=None, address=None, headers=None):
        """`address` is the visitor's, as a proxy would give it."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **forwarded(address), **(headers or {})}
        request = urllib.request.Request(self.origin + path, data, headers, method=method)
        try:
            with _DIRECT.open(request, timeout=120) as answer:
                content, self.headers = answer.read(), answer.headers
        except urllib.error.HTTPError as refusal:
            raise Refused(refusal.code, refusal.read().decode()) from None
        return json.loads(content) if "json" in self.headers["Content-Type"] else content

    def open(self, game, others, name="Ann", address=None, **more):
        """Gives the host's link."""
        body = {"game": game, "others": others, "name": name, **more}
        return self.fetch("/tables", body, address=address)["link"]

    def invitation(self, link, address=None):
        return urlsplit(self.fetch(f"{link}/seating", address=address)["invitation"]).path

    def table(self, game, others, address=None, **more):
        """Opens a table, and seats a friend wherever `others` says "open". Gives all the links."""
        links = [self.open(game, others, address=address, **more)]
        seating = f"{self.invitation(links[0], address)}/seating"
        friends = (seat for seat, holder in enumerate(others, 1) if holder == "open")
        for seat, name in zip(friends, ["Bo", "Cy", "Di", "Ed"], strict=False):
            links.append(self.fetch(seating, {"seat": seat, "name": name}, address=address)["link"])
        return links


def forwarded(address):
    return {"X-Forwarded-For": address} if address else {}


class Client:
    """A program at a seat's socket. It keeps the latest message of each kind."""

    def __init__(self, origin, link, address=None, **settings):
        self.latest, self.choice, self._ids = {}, None, iter(range(10**6))
        self.line = connect(
            f"ws{origin[4:]}{link}/socket",
            origin=origin,
            proxy=None,
            additional_headers=forwarded(address),
            **settings,
        ).__enter__()

    def hear(self, *kinds, that=lambda message: True, seconds=60):
        while True:
            message = json.loads(self.line.recv(timeout=seconds))
            self.latest[message["type"]] = message
            if moments := message.get("moments"):
                self.choice = moments[-1]["choice"]
            if message["type"] in kinds and that(message):
                return message

    def status(self, seconds=60, **wanted):
        """Waits until the table's status has these values."""

        def fits(status):
            return wanted.items() <= status.items()

        return fits(self.latest.get("status", {})) or self.hear(
            "status", that=fits, seconds=seconds
        )

    def order(self, **message):
        """Gives the words of any refusal, once the table has acknowledged the message."""
        self.latest.pop("refusal", None)
        self.line.send(json.dumps({"id": next(self._ids), **message}))
        self.hear("done")
        return self.latest.get("refusal", {}).get("text")

    def next_move(self, pick=lambda moves: moves[0]):
        """Waits for a turn, and gives the message for a move. `None` once the game is over."""
        while not self.choice or not (self.choice["moves"] or self.choice["to_move"] is None):
            self.hear("update")
        if not self.choice["moves"]:
            return None
        news, move = self.latest["update"], pick(self.choice["moves"])["text"]
        return {"type": "move", "turn": news["turn"], "made": news["made"], "moves": [move]}

    def move(self):
        message = self.next_move()
        assert self.order(**message) is None
        return message

    def remark(self, text):
        return {"type": "emote", "text": text, "said": self.latest["update"]["said"]}

    def close(self):
        self.line.close()

"""Firefox, which Playwright cannot drive unless it is a build of its own."""

import json
import time
from itertools import count

PRESSES = [".confirm:not([aria-disabled])", "#hand .legal:not(.picked)", "[data-control='go on']"]


class Firefox:
    """Just enough of WebDriver BiDi to look and to click."""

    def __init__(self, line):
        self._line, self._ids, self.errors = line, count(1), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._line.send(
            json.dumps({"id": (own := next(self._ids)), "method": method, "params": params})
        )
        while (message := json.loads(self._line.recv(timeout=60))).get("id") != own:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        return message.get("result", {})

    def go(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def value(self, script):
        """`None` while a page is loading."""
        asked = {"expression": f"JSON.stringify({script})", "awaitPromise": False}
        found = self._call("script.evaluate", target={"context": self._tab}, **asked)
        return json.loads(found.get("result", {}).get("value", "null"))

    def click(self, selector):
        """Whether there was anything to click."""
        middle = self.value(
            f"""((node) => {{
                node?.scrollIntoView({{block: "nearest"}});
                const box = node?.getBoundingClientRect();
                return box && [box.x + box.width / 2, box.y + box.height / 2];
            }})(document.querySelector({selector!r}))"""
        )
        if middle:
            steps = [{"type": "pointerMove", "x": int(middle[0]), "y": int(middle[1])}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            mouse = {"type": "pointer", "id": "mouse", "actions": steps}
            self._call("input.performActions", context=self._tab, actions=[mouse])
            time.sleep(0.6)  # or the next click would count as a slip
        return bool(middle)

    def play_on(self):
        """Makes one press in a game of tricks, and says whether a hand has ended."""
        next(filter(self.click, PRESSES), None)
        return self.value("document.querySelectorAll('#log .told-hand').length")

"""A person at a page, who acts only by mouse, finger and keys."""

import json
import time
from pathlib import Path

SCREENS = {"desktop": (1280, 720), "phone": (390, 720), "sideways": (844, 340)}
TIME_TO_NOTICE = 0.52  # seconds, after which a press at the same place cannot be a slip
FINGERS_DRIFT = 34  # pixels
GO_ON = "[data-control='go on']"

_LAYOUT_FAULTS = Path(__file__).with_name("page") / "layout_faults.js"
_CHOICES = """() => {
    const found = (selector) => [...document.querySelectorAll(selector)].map((node) => {
        const {x, y, width, height} = node.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    });
    return {
        is_asking: document.querySelector("dialog").open,
        confirming: found("dialog[open] .grave, .confirming .action:not([aria-disabled])"),
        completing: found(".action.confirm:not(.confirming *)"),
        more: found(".legal:not(.picked)"),
        steps: found(
            ".legal:not(.picked), .target, .cover, .action:not([aria-disabled], .grave, .suggested)"
        ),
        last: found(".action.grave:not([aria-disabled]), .quiet"),
    };
}"""


def button(label):
    return f".action:has-text('{label}')"


def card(code):
    return f"[data-card='{code}']"


def new_context(browser, screen, scale=0.5, **settings):
    width, height = SCREENS[screen]
    context = browser.new_context(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        has_touch=screen != "desktop",
        reduced_motion="reduce",
        **settings,
    )
    context.add_init_script(path=_LAYOUT_FAULTS)
    context.set_default_timeout(30_000)
    return context


class Player:
    """A page, with all that it has been sent."""

    def __init__(self, context):
        self.page = context.new_page()
        self.has_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        self.messages, self.requests, self.errors = [], [], []
        self._last_press = (0, 0, 0)
        self.page.on("websocket", lambda line: line.on("framereceived", self._receive))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda note: self.errors.append(note.text))

    def _receive(self, text):
        self.messages.append(text)

    def sit(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("#own .plate")
        return self

    def leave(self):
        self.page.emulate_media(reduced_motion="reduce")
        self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")

    def forget(self):
        for record in (self.messages, self.requests, self.errors):
            record.clear()

    def turn(self):
        return self.page.evaluate("document.body.dataset.turn")

    def wait(self):
        """Until the page wants something. Returns "turn", "pause" or "over"."""
        wanted = "document.body.dataset.waiting || (document.body.dataset.turn && 'turn')"
        return self.page.evaluate(
            f"""async () => {{
                for (let tries = 0; tries < 6000 && !({wanted}); tries++)
                    await new Promise((wake) => setTimeout(wake, 5));
                return {wanted};
            }}"""
        )

    def wait_for_turn(self):
        while (wanted := self.wait()) == "pause":
            self.press(GO_ON)
        assert wanted == "turn"

    def middle_of(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, selector):
        self.press_at(*self.middle_of(selector))

    def press_at(self, x, y):
        """Deliberately: never so soon after a press at the same place as to be a double click."""
        x0, y0, when = self._last_press
        if abs(x - x0) < FINGERS_DRIFT and abs(y - y0) < FINGERS_DRIFT:
            time.sleep(max(0, when + TIME_TO_NOTICE - time.monotonic()))
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(x, y)
        self._last_press = (x, y, time.monotonic())
        self.wait_for_verdict()

    def wait_for_verdict(self):
        """Until the table has said what the selected cards or dice make."""
        self.page.evaluate(
            """async () => {
                for (let n = 0; n < 6000 && document.querySelector("[aria-busy=true]"); n++)
                    await new Promise((wake) => setTimeout(wake, 5));
            }"""
        )

    def double_press(self, selector):
        x, y = self.middle_of(selector)
        time.sleep(TIME_TO_NOTICE)
        # The table answers between the two. The stamps keep them close on a busy machine.
        devtools, began = self.page.context.new_cdp_session(self.page), time.time()
        for count in (1, 2):
            at = {"timestamp": began + 0.15 * count}
            if self.has_touch:
                for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
                    touch = {"type": kind, "touchPoints": points}
                    devtools.send("Input.dispatchTouchEvent", touch | at)
            else:
                for kind in ("mousePressed", "mouseReleased"):
                    click = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
                    devtools.send("Input.dispatchMouseEvent", click | at)
            self.page.wait_for_timeout(300)
        self._last_press = (x, y, time.monotonic())

    def drag(self, source, target):
        (x0, y0), (x1, y1) = self.middle_of(source), self.middle_of(target)
        way = [(x0 + (x1 - x0) * n / 4, y0 + (y1 - y0) * n / 4) for n in range(5)]
        if not self.has_touch:
            self.page.mouse.move(x0, y0)
            self.page.mouse.down()
            self.page.mouse.move(x1, y1, steps=4)
            self.page.mouse.up()
            return
        devtools = self.page.context.new_cdp_session(self.page)
        for n, (x, y) in enumerate(way):
            touch = {"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            devtools.send("Input.dispatchTouchEvent", touch)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def move(self, chance, at_each_step=lambda: None):
        """Presses what can be pressed, at random, until that makes a move."""
        turn = self.turn()
        for _ in range(40):
            choices = self.page.evaluate(_CHOICES)
            if not choices["is_asking"]:
                at_each_step()
            # Cards that make a move already may make a larger one with more.
            going_on = choices["completing"] and choices["completing"] + choices["more"][:2]
            order = (choices["confirming"], going_on, choices["steps"], choices["last"])
            self.press_at(*chance.choice(next(filter(None, order))))
            if self.turn() != turn:
                return
        raise AssertionError("forty presses made no move")

    def play_hand(self, chance, at_each_step=lambda: None):
        """Up to the result of the first hand, or of the game. Returns how many moves it made."""
        moves = 0
        while (wanted := self.wait()) != "over" and not self.count("#log .told-hand"):
            if wanted == "turn":
                self.move(chance, at_each_step)
                moves += 1
            else:
                at_each_step()
                self.press(GO_ON)
        at_each_step()
        return moves

    def count(self, selector):
        return self.page.locator(selector).count()

    def layout_faults(self):
        return self.page.evaluate("layoutFaults()")

    def cards(self, within="#hand"):
        return self.page.eval_on_selector_all(
            f"{within} [data-card]", "slots => slots.map(slot => slot.dataset.card)"
        )

    def text(self, selector):
        return self.page.inner_text(selector)

    def heard(self, kind):
        return [message for message in map(json.loads, self.messages) if message["type"] == kind]

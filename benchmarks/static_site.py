"""Exports games one by one, and visits each site in Chromium from a file host on loopback."""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from results_page import ROOT, argument_parser, head, publish, row

sys.path += [str(ROOT / "tests/support"), str(ROOT / "tests/plugins/tabletop_web")]
from exported_site import FileHost
from player import GO_ON, Player, new_context

# An everyday game, the largest policy, the slowest to take up again, and the largest rules.
GAMES = ["hearts", "skat", "canasta", "smallholding"]
TABLETOP = [sys.executable, "-m", "tabletop"]
CARDS = "#own .plate"
# The longest wait between two ticks of a timer that asks for one every 10 ms.
WATCH_FOR_PAUSES = """() => {
    let last = performance.now();
    window.longestPause = 0;
    setInterval(() => {
        window.longestPause = Math.max(window.longestPause, performance.now() - last);
        last = performance.now();
    }, 10);
}"""


def seconds(work: Callable[[], object], times: int = 1) -> float:
    found = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        found.append(time.perf_counter() - began)
        time.sleep(1)
    return statistics.median(found)


def visit(browser: Browser, game: str, folder: Path, moves: int) -> str:
    subprocess.run([*TABLETOP, "export", game, "--out", folder], check=True, capture_output=True)
    host, player = FileHost(folder), Player(new_context(browser, "desktop"))
    page, chance = player.page, random.Random(0)
    page.context.set_default_timeout(120_000)
    page.context.add_init_script("localStorage.pace = 0")

    def deal() -> None:
        page.goto(host.origin)
        page.wait_for_selector(".go")
        for seat in page.locator("select[name^=seat]").all():
            seat.select_option("hard")
        page.click(".go")
        page.wait_for_selector(CARDS)

    def come_back() -> None:
        page.goto(host.origin)
        page.wait_for_selector(CARDS)

    first = seconds(deal)
    sent = host.sent
    page.evaluate(WATCH_FOR_PAUSES)
    for _ in range(moves):
        if (wanted := player.wait()) == "over":
            break
        player.move(chance) if wanted == "turn" else player.press(GO_ON)
    pause = page.evaluate("longestPause")
    resumed = seconds(come_back, 3)
    ready = seconds(lambda: (come_back(), page.wait_for_selector("#preparing", state="hidden")), 3)
    page.click("#lobby")
    page.wait_for_selector(".go")
    second = seconds(deal)
    page.context.close()
    host.stop()

    play = [*TABLETOP, "play", game, "--seats", "human,random"]
    here = seconds(
        lambda: subprocess.run(play, input=b"quit\n", capture_output=True, check=True), 3
    )
    times = (f"{one:.1f} s" for one in (first, second, resumed, ready))
    return row(game, f"{sent / 1e6:.1f} MB", *times, f"{second / here:.1f}", f"{pause:.0f} ms")


def table(games: list[str], moves: int) -> Iterator[str]:
    visits = ("First visit", "Second, new game", "Second, resumed", "And ready")
    yield head("Game", "Sent", *visits, "New game ÷ terminal", "Longest pause")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ["TABLETOP_DATA_DIR"] = scratch
        program = os.environ.get("TABLETOP_BROWSER") or shutil.which("chromium")
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        for game in games:
            yield visit(browser, game, Path(scratch, game), moves)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--moves", type=int, default=100, help="before the game is left")
    arguments = parser.parse_args()
    lines = table(arguments.games, arguments.moves)
    publish("static-site", lines, arguments.write, peers=["playwright"])

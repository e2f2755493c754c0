import functools
import os
import shutil

import pytest
from player import Player, new_context

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--force-device-scale-factor=0.5",  # Painting is most of the time that the tests take.
]


def do_without(reason):
    if os.environ.get("TABLETOP_REQUIRE_BROWSER") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture
def serve():
    """Starts tables, and stops them after the test."""
    try:
        from served_table import Site
    except ModuleNotFoundError as missing:
        do_without(f"the `web` extra is not installed: {missing}")
    sites = []

    def start(*arguments, **settings):
        sites.append(Site(*arguments, **settings))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("TABLETOP_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if not program:
        do_without("no Chromium is on the PATH, and TABLETOP_BROWSER names none")
    try:
        from playwright.sync_api import sync_playwright
    except ModuleNotFoundError:
        do_without("Playwright is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def pages(browser):
    """A page for each screen and seat, kept for the module, since opening one is the slow part."""
    return functools.cache(lambda screen, seat: Player(new_context(browser, screen)))


@pytest.fixture
def visit(serve, pages):
    """Opens a seat of a table. The test fails if the page reports any error."""
    players = set()

    def sit(site, screen="desktop", seat=0):
        player = pages(screen, seat)
        players.add(player)
        player.forget()
        return player.sit(site.link(seat))

    yield sit
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.leave()
    assert errors == []


@pytest.fixture
def write(tmp_path):
    def write_rules(source):
        (tmp_path / "game.rules").write_text(source)
        return tmp_path / "game.rules"

    return write_rules

import functools
import os
import re
import shutil
import subprocess

import pytest
from firefox import Firefox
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


@pytest.fixture
def start_room(tmp_path):
    """Starts card rooms, and kills them after the test."""
    try:
        from card_room import CardRoom
    except ModuleNotFoundError as missing:
        do_without(f"the `web` extra is not installed: {missing}")
    rooms = []

    def start(*words, folder=tmp_path / "room", **settings):
        rooms.append(CardRoom(folder, *words, **settings))
        return rooms[-1]

    yield start
    for room in rooms:
        room.stop()


@pytest.fixture
def room(start_room, request):
    return start_room(*getattr(request, "param", ()))


@pytest.fixture
def sit():
    """Connects a program to a link, and waits until it has been shown the table."""
    clients = []

    def connect(server, link, waits=True, **settings):
        from card_room import Client

        clients.append(Client(server.origin, link, **settings))
        if waits:
            clients[-1].hear("update")
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


@pytest.fixture
def install(data_folder):
    """Installs a game for the rooms that start after it."""

    def install_game(name, source):
        (data_folder / "games" / name).mkdir(parents=True, exist_ok=True)
        (data_folder / "games" / name / f"{name}.rules").write_text(source)

    return install_game


@pytest.fixture
def program():
    """Finds a program that CI installs."""
    return lambda *names: (
        next(filter(None, map(shutil.which, names)), None)
        or do_without(f"{names[0]} is not on the PATH")
    )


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


@pytest.fixture
def firefox(program, tmp_path):
    from websockets.sync.client import connect

    (profile := tmp_path / "profile").mkdir()
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", profile]
    command += ["--no-remote", "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None, max_size=None) as line:
                yield Firefox(line)
        finally:
            process.terminate()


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
def stranger(browser):
    """Gives people who each have a browser of their own. The test fails at a script's error."""
    players, faults = [], []

    def arrive(screen="desktop", **settings):
        players.append(Player(new_context(browser, screen, **settings)))
        players[-1].page.on("pageerror", faults.append)
        return players[-1]

    yield arrive
    for player in players:
        player.page.context.close()
    assert faults == []


@pytest.fixture
def write(tmp_path):
    def write_rules(source):
        (tmp_path / "game.rules").write_text(source)
        return tmp_path / "game.rules"

    return write_rules

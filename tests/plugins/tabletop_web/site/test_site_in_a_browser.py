"""An exported site, from a plain file host, used as a visitor would."""

import json
import random
import shutil

import pytest
from exported_site import FileHost, export
from faced_games import guild
from player import GO_ON

import tabletop
from tabletop.search.training.trainer import BRIEF

pytestmark = pytest.mark.slow

UNLIKE_GAMES = {"go_fish": "phone", "texas_holdem": "desktop", "yacht": "sideways"}
TAKE_OVER = "[data-control='take over']"
TABLE = "#own .plate"


@pytest.fixture(scope="module")
def sites(tmp_path_factory, browser):
    """`hearts` is as a user would export it. The others have only the brief training."""
    folder = tmp_path_factory.mktemp("host") / "my games"
    export(folder / "hearts", "hearts")
    own = guild(tmp_path_factory.mktemp("guild"))
    export(folder / "several", own, *UNLIKE_GAMES, training=[BRIEF])
    return folder


@pytest.fixture
def host(sites):
    host = FileHost(sites.parent)
    yield host
    host.stop()


@pytest.fixture
def arrive(host, stranger):
    """The test fails if the page asks for anything outside its own folder."""
    asked = []

    def open_site(name, screen="desktop", **settings):
        player, root = stranger(screen, **settings), f"{host.origin}/my%20games/{name}/"
        player.page.context.set_default_timeout(90_000)
        player.page.context.add_init_script("try { localStorage.pace = 0 } catch {}")
        player.page.context.on("request", lambda request: asked.append((root, request.url)))
        player.page.goto(root)
        return player

    yield open_site
    assert [url for root, url in asked if not url.startswith((root, "blob:"))] == []


def deal(player, game=None, **fields):
    page = player.page
    if game:
        page.click(f"[data-game={game}]")
    page.wait_for_selector(".go")
    page.evaluate("document.querySelector('.set-up details')?.setAttribute('open', '')")
    for name, value in fields.items():
        field = page.locator(f"[name='{name.replace('_', ' ')}']")
        is_a_list = field.evaluate("node => node.tagName") == "SELECT"
        field.select_option(value) if is_a_list else field.fill(value)
    page.click(".go")
    page.wait_for_selector(f"{TABLE}, {TAKE_OVER}")
    return player


def downloaded(player, folder):
    player.page.click("#more")
    with player.page.expect_download() as download:
        player.page.click("text=Download the save")
    player.page.keyboard.press("Escape")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def wait_until_kept(player):
    """For a visit with no network."""
    while not player.page.evaluate("async () => !!(await caches.match(location.href))"):
        player.page.wait_for_timeout(100)


def test_a_whole_game_of_hearts_is_resumed_offline_and_replayed_here(arrive, host, cli, tmp_path):
    host.seconds_a_part = 0.05
    ann, chance = arrive("hearts"), random.Random(1)
    ann.page.wait_for_selector("progress[value]")
    assert " MB" in ann.text("#progress")
    deal(ann, name="Ann", seat_2="easy", hands="1")
    for _ in range(4):
        ann.wait_for_turn()
        ann.move(chance)
    ann.wait_for_turn()
    hand = ann.cards()
    wait_until_kept(ann)
    assert host.sent < 10_000_000

    host.stop()
    ann.page.reload()
    ann.wait_for_turn()
    assert ann.cards() == hand and len(hand) == 10
    while (wanted := ann.wait()) != "over":
        ann.move(chance) if wanted == "turn" else ann.press(GO_ON)
    replayed = json.loads(cli("replay", downloaded(ann, tmp_path), "--json").out)
    shown = ann.page.locator(".standings b").all_text_contents()
    assert replayed["is_over"] and [f"total {score}" for score in replayed["scores"]] == shown

    ann.page.click("text=Play again")
    ann.page.wait_for_selector("#hand .legal")
    ann.page.click("#lobby")
    ann.page.wait_for_selector("#own-tables li")
    assert ann.page.locator(".standing").all_inner_texts() == ["In play", "Finished"]
    assert ann.errors == []


def test_hard_bots_come_trained_and_think_apart_from_the_page(arrive, tmp_path):
    ann, chance = arrive("hearts"), random.Random(2)
    deal(ann, **dict.fromkeys(("seat_2", "seat_3", "seat_4"), "hard"))
    for _ in range(3):
        ann.wait_for_turn()
        ann.move(chance)
    ann.wait_for_turn()
    assert ann.page.evaluate("typeof loadPyodide") == "undefined" and len(ann.page.workers) == 1
    ann.page.click("#hint")
    ann.page.wait_for_selector(".hints li")
    held = len(ann.cards())
    ann.page.click("#undo")
    ann.page.wait_for_function(
        f"() => document.querySelectorAll('#hand [data-card]').length > {held}"
    )
    with tabletop.Table.resume(downloaded(ann, tmp_path)) as table:
        assert table.level == "hard" and len(table.view(0).cards("hand", 0)) == held + 1
    assert shelved(ann) == ["last seen", "snapshot"]


def shelved(player):
    """The keys of what the site has worked out and kept."""
    return player.page.evaluate(
        """async () => {
            const done = (asked) => new Promise((ok) => (asked.onsuccess = () => ok(asked.result)));
            const [{name}] = await indexedDB.databases();
            const base = await done(indexedDB.open(name));
            return done(base.transaction("cache").objectStore("cache").getAllKeys());
        }"""
    )


@pytest.mark.parametrize("game, screen", UNLIKE_GAMES.items())
def test_a_hand_of_an_unlike_game(arrive, game, screen):
    ann = deal(arrive("several", screen), game)
    ann.wait()
    assert ann.layout_faults() == []
    ann.play_hand(random.Random(3))
    assert ann.count("#log .told-hand, #log .told-end") and ann.errors == []


def test_at_another_table_size_the_bots_practise_once(arrive):
    ann = deal(arrive("several"), "go_fish", players="2")
    ann.page.wait_for_selector("#preparing")
    ann.page.wait_for_selector("#preparing", state="hidden")
    assert "learnt go_fish" in shelved(ann)


def test_people_who_share_a_screen_see_only_their_own_cards(arrive, tmp_path):
    both, chance = arrive("hearts"), random.Random(4)
    deal(both, name="Ann", seat_3="open", name_3="Bo")
    seen = {}
    for turn in range(7):
        both.page.wait_for_selector(TAKE_OVER)
        if turn == 1:  # Bo is yet to pass, and Ann has.
            both.page.reload()
            both.page.wait_for_selector(TAKE_OVER)
        both.page.keyboard.press("m")
        assert not both.page.locator("#hand .card, #log, dialog").filter(visible=True).count()
        name = both.text(TAKE_OVER).removeprefix("I am ")
        both.page.keyboard.press("Enter")
        both.wait_for_turn()
        assert name in both.text(TABLE)
        seen[name] = set(both.cards())
        while both.turn():
            both.move(chance)
            both.page.wait_for_function(
                "() => document.body.dataset.turn || document.querySelector('#curtain')"
            )
    assert seen.keys() == {"Ann", "Bo"} and not seen["Ann"] & seen["Bo"]
    assert both.errors == []


def test_a_return_shows_the_table_at_once_and_takes_a_move_meanwhile(arrive):
    ann, chance = deal(arrive("hearts")), random.Random(6)

    def shown():
        return [ann.text(part) for part in ("#table", "#mine", "#bar", "#log")], ann.turn()

    for _ in range(3):
        ann.wait_for_turn()
        ann.move(chance)
    ann.wait_for_turn()
    ann.page.wait_for_timeout(500)
    before = shown()
    ann.page.reload()
    ann.page.wait_for_selector("text=Taking up the game")
    assert shown() == before
    ann.page.wait_for_selector("#preparing", state="hidden")
    assert shown() == before

    ann.page.reload()
    ann.page.wait_for_selector("text=Taking up the game")
    held = len(ann.cards())
    ann.move(chance)
    ann.page.wait_for_selector("#preparing", state="hidden")
    ann.page.wait_for_function(
        "turn => ![turn, ''].includes(document.body.dataset.turn)", arg=before[1]
    )
    assert len(ann.cards()) == held - 1 and ann.errors == []


def test_pictures_are_shown_in_a_new_game_and_a_resumed_one(arrive):
    ann = deal(arrive("several"), "guild")
    has_picture = "() => document.querySelector('#hand img.art')?.naturalWidth === 1"
    ann.page.wait_for_function(has_picture)
    ann.page.reload()
    ann.page.wait_for_function(has_picture)


def test_a_second_window_takes_the_game_over(arrive):
    ann = deal(arrive("hearts"))
    ann.wait_for_turn()
    second = ann.page.context.new_page()
    second.goto(ann.page.url)
    second.wait_for_selector(TABLE)
    ann.page.wait_for_selector("text=open in another window")


def test_a_failed_download_or_a_refused_table_can_be_tried_again(arrive, host):
    host.refused.append("pyodide")
    ann = arrive("hearts")
    ann.page.click(".go")
    ann.page.wait_for_selector("text=could not be downloaded")
    host.refused.clear()
    ann.page.fill("[name=name]", "Ann")
    ann.page.select_option("[name='seat 2']", "open")
    ann.page.fill("[name='name 2']", "ann")
    ann.page.click(".go")
    ann.page.wait_for_selector("text=two seats are called")
    assert deal(ann, name_2="Bo").text(TAKE_OVER) == "I am Ann"


def test_a_browser_that_stores_nothing_still_plays(arrive):
    ann = arrive("hearts", service_workers="block")
    ann.page.add_init_script("delete window.caches; IDBFactory.prototype.open = () => { throw 1 }")
    ann.page.reload()
    deal(ann).page.wait_for_selector("text=not storing the game")
    ann.wait_for_turn()
    ann.move(random.Random(5))


def test_a_game_in_play_outlasts_a_new_export_that_lacks_it(arrive, sites):
    shutil.copytree(sites / "hearts", sites / "changing")
    ann = deal(arrive("changing"))
    ann.wait_for_turn()
    hand = ann.cards()
    wait_until_kept(ann)
    export(sites / "changing", "pig", "--force", training=[0.001])
    ann.page.reload()
    ann.wait_for_turn()
    assert ann.cards() == hand
    ann.page.click("#lobby")
    ann.page.wait_for_selector("#front h1:text('Pig')")


def test_a_hand_in_firefox_is_resumed_offline(host, firefox):
    from card_room import wait_until

    firefox.go(root := f"{host.origin}/my%20games/hearts/")
    firefox.value("localStorage.pace = 0")
    wait_until(lambda: firefox.click(".go"))
    wait_until(firefox.play_on, seconds=240)
    host.stop()
    firefox.go(root)
    wait_until(lambda: firefox.value("document.querySelectorAll('#log .told-hand').length"), 60)
    assert firefox.errors == []


def test_opened_as_a_file_it_says_what_it_needs(sites, stranger):
    page = stranger().page
    page.goto((sites / "hearts/index.html").as_uri())
    assert page.locator("text=not as a file").is_visible()

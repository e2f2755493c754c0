"""The table in real Chromium."""

import json
import random
import re

import pytest
from paths import SHIPPED_RULESETS

import tabletop

pytestmark = pytest.mark.slow

RULESETS = [path.stem for path in SHIPPED_RULESETS]
CHOOSABLE = ".slot.legal:not(.picked), .slot.target, .cover, .action:enabled"
FOUR = ["human:Ann", "random", "human:Bo", "random"]
DESKTOP, PHONE = {"width": 1280, "height": 760}, {"width": 375, "height": 700}


class Player:
    """A page, with all that it has been sent."""

    def __init__(self, context):
        self.page = context.new_page()
        self.messages, self.requests, self.errors = [], [], []
        self.page.on("websocket", lambda line: line.on("framereceived", self._receive))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda note: self.errors.append(note.text))

    def _receive(self, text):
        self.messages.append(text)

    def sit(self, link):
        self.page.goto(link)
        self.page.wait_for_selector(".own")
        return self

    def turn(self):
        return self.page.evaluate("document.body.dataset.turn")

    def wait_for_turn(self):
        self.page.wait_for_selector("body[data-turn*=',']")

    def click(self, selector, nth=0):
        """With the mouse, where the element is. Quicker than waiting for the page to settle."""
        box = self.page.locator(selector).nth(nth).bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def move(self, chance):
        self.wait_for_turn()
        turn = self.turn()
        for _ in range(20):
            if self.page.locator("[data-focus=confirm]:enabled").count():
                self.click("[data-focus=confirm]")
            else:
                self.click(CHOOSABLE, chance.randrange(self.page.locator(CHOOSABLE).count()))
            if self.turn() != turn:
                return
        raise AssertionError("twenty clicks made no move")

    def hand(self):
        return self.page.eval_on_selector_all(
            ".hand .card", "cards => cards.map(card => card.dataset.card.split('/')[2])"
        )


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport=DESKTOP, device_scale_factor=0.5)


@pytest.fixture
def visit(serve, context):
    players = []

    def sit(link, within=context):
        players.append(Player(within))
        return players[-1].sit(link)

    yield sit
    for player in players:
        player.page.close()
    assert [error for player in players for error in player.errors] == []


def play_out(site, players):
    """Returns the referee's state after each number of moves."""
    chance = random.Random(1)
    while not site.table.is_over:
        seat = site.table.to_move
        if seat in players:
            made = len(site.moves())
            players[seat].move(chance)
            while len(site.moves()) == made:
                players[seat].page.wait_for_timeout(5)
        else:
            players[0].page.wait_for_timeout(5)
    for player in players.values():
        player.page.wait_for_selector("dialog[open] table")
    states = [site.table.game.start(len(site.table.seats), seed=1)]
    for move in site.played:
        states.append(states[-1].clone())
        states[-1].apply(move)
    assert states[-1].is_over
    assert states[-1].scores == site.table.view(None).scores
    return states


@pytest.fixture
def recorded(serve, monkeypatch):
    """A table that keeps every move, secret ones too, for a referee to play through."""

    def start(game, **settings):
        site = serve(game, FOUR, seed=1, **settings)
        site.played, apply = [], site.table._apply

        def apply_and_keep(seat, move, **how):
            site.played.append(str(move))
            apply(seat, move, **how)

        monkeypatch.setattr(site.table, "_apply", apply_and_keep)
        return site

    return start


def check_secrecy(player, states, known_by):
    """`known_by(state)` gives the cards in sight. A card once seen may be named again."""
    deck = states[0].game.deck.cards
    moves, most_hidden, named_in_all = 0, 0, set()
    for text in player.messages:
        message = json.loads(text)
        if message["type"] == "welcome":  # The rules name cards, the same in every deal.
            assert message.pop("help") == states[0].game.help
            del message["options"]
            text = json.dumps(message)
        moves = message.get("turn", [0, moves])[1]
        known = set().union(*map(known_by, states[: moves + 1]))
        words = set(re.findall(r"\w+", text))
        named = {card for card in deck if card.code in words or card.name in text}
        assert named <= known, f"after {moves} moves"
        most_hidden = max(most_hidden, len(deck) - len(known))
        named_in_all |= named
    assert most_hidden > 30
    assert named_in_all >= set(states[0].cards("hand", player.seat))
    assert moves == len(states) - 1


def sit_apart(site, visit, browser):
    """Two browsers that share nothing, one of them a phone."""
    phone = browser.new_context(viewport=PHONE, device_scale_factor=0.5)
    players = {0: visit(site.link(0)), 2: visit(site.link(2), phone)}
    for seat, player in players.items():
        player.seat = seat
    return players


def test_two_browsers_and_bots_finish_a_hand_of_black_maria(recorded, visit, browser):
    site = recorded("black_maria", options={"hands": 1})
    players = sit_apart(site, visit, browser)
    states = play_out(site, players)
    plays = [move.split()[1] if move.startswith("play") else None for move in site.played]
    cards = {card.code: card for card in site.table.game.deck.cards}
    cut = {
        card
        for event in states[0].view(None).history
        if event.target and event.target.name == "cut"
        for card in event.cards
    }
    for seat, player in players.items():

        def known_by(state, seat=seat):
            latest = plays[states.index(state) - 1] if state is not states[0] else None
            return {*state.cards("hand", seat), *cut, *([cards[latest]] if latest else [])}

        check_secrecy(player, states, known_by)
        totals = player.page.locator("dialog tfoot td").all_inner_texts()
        assert totals == [str(score) for score in states[-1].scores]
        assert all(url.startswith(site.origin) for url in player.requests)


def test_two_browsers_and_bots_finish_old_maid(recorded, visit, browser):
    site = recorded("old_maid")
    players = sit_apart(site, visit, browser)
    states = play_out(site, players)
    for seat, player in players.items():

        def known_by(state, seat=seat):
            # A card may be paired off as soon as it comes, and the odd one is shown at the end.
            return {
                card
                for event in state.view(seat).history
                if event.kind == "reveal" or (event.target and event.target.seats == (seat,))
                for card in event.cards
            }

        check_secrecy(player, states, known_by)
        assert "is the Old Maid." in player.page.inner_text("dialog")


@pytest.fixture(scope="module")
def regular(context):
    """One page for many games, since opening a page is the slow part."""
    return Player(context)


@pytest.mark.parametrize("name", RULESETS)
def test_every_ruleset_opens_and_takes_a_move(serve, regular, name):
    size = tabletop.load(name).default_players
    site = serve(name, ["human", *["random"] * (size - 1)], seed=3)
    regular.page.set_viewport_size(PHONE if RULESETS.index(name) % 2 else DESKTOP)
    regular.errors.clear()
    regular.sit(site.link(0)).move(random.Random(1))
    regular.page.wait_for_selector("#undo[aria-disabled=false]")
    assert any(move.seat == 0 for move in site.moves())
    assert regular.page.evaluate("felt.scrollWidth <= felt.clientWidth")
    assert regular.errors == []
    regular.page.goto("about:blank")


def test_the_keyboard_alone_passes_cards_and_a_reload_keeps_the_seat(serve, visit):
    site = serve("hearts", ["human", "human", "random", "random"], seed=3)
    seat = site.table.to_move if site.table.to_move in (0, 1) else 0
    player = visit(site.link(seat))
    player.wait_for_turn()
    before = player.hand()
    for key in ["ArrowRight", "Enter"] * 3 + ["ArrowLeft"] * 3 + ["Enter"]:
        player.page.keyboard.press(key)
    player.page.wait_for_selector(".own .holdings")
    assert {card.code for card in site.table.view(seat).cards("passed")} == set(before[:3])
    first = next(card for card in site.table.game.deck.cards if card.code == before[0])
    assert first.name in player.page.text_content("#spoken")
    player.page.reload()
    player.page.wait_for_selector(".own .holdings")
    assert player.hand() == before[3:]


def test_a_dropped_connection_comes_back(serve, visit):
    site = serve("goofspiel", ["human", "random"])
    player = visit(site.link(0))
    player.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function () {
                WebSocket.prototype.send = send;
                this.close();
            };
        }"""
    )
    player.click(".legal")
    player.wait_for_turn()
    assert sum('"welcome"' in text for text in player.messages) == 2
    player.click(".legal")
    player.page.wait_for_selector("body[data-turn='0,2']")


def test_a_fan_is_arranged_by_card_and_then_place(serve, visit):
    site = serve("old_maid", ["human", "human"])
    holder = site.table.to_move
    player = visit(site.link(holder))
    player.wait_for_turn()
    first, *rest = player.hand()
    player.click(".legal")
    player.click("[aria-label^='place 3 of']")
    player.page.wait_for_selector(".seat:not(.own) .to-move")
    assert player.hand() == [*rest[:2], first, *rest[2:]]


def test_an_amount_is_typed_and_undone(serve, visit):
    site = serve("blackjack", ["human"], seed=3)
    player = visit(site.link(0))
    player.page.fill("input[type=number]", "17")
    assert player.page.get_attribute("input[type=range]", "aria-valuetext") == "17"
    player.page.keyboard.press("Enter")
    player.page.wait_for_selector("#undo[aria-disabled=false]")
    assert site.moves()[0].args == (17,)
    player.click("#undo")
    player.page.wait_for_selector("body[data-turn='1,0']")
    assert site.moves() == []


def test_a_barred_card_says_why_and_a_full_trick_stays_on_show(serve, visit):
    site = serve("whist", ["human"] * 4, seed=3, pace=5)
    for _ in range(3):
        site.table.play(site.table.to_move, site.table.view(site.table.to_move).legal_moves()[0])
    player = visit(site.link(site.table.to_move))
    player.click(".hand .barred")
    assert "follow" in player.page.wait_for_selector("#toast").inner_text()
    player.click(".hand .legal")
    player.page.wait_for_selector(".trick .play:nth-child(4)")
    assert site.table.view(None).cards("trick") == []
    player.page.keyboard.press("Escape")
    assert player.page.locator(".trick .card").count() == 0


def test_names_rules_and_decks_stay_text(serve, visit, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "odd.yaml").write_text(
        "suits: [{name: fire, symbol: '<u>', colour: teal}]\nranks: [1, dragon]\n"
    )
    rules = tmp_path / "odd.rules"
    rules.write_text(
        '## <u>help</u>\ngame "<u>title</u>"\nplayers 1\ndeck "odd"\n'
        "zone hand per player, seen by owner\nrules:\n    deal 2 to seat(0).hand\n"
        '    announce "<u>news</u>"\n    ask seat(0) to play card from seat(0).hand\n'
        "highest score wins\n"
    )
    page = visit(serve(rules, ["human:<u>Ann</u>"]).link(0)).page
    page.keyboard.press("t")
    page.fill("dialog input", "<u>talk</u>")
    page.keyboard.press("Enter")
    assert page.wait_for_selector(".bubble").inner_text() == "<u>talk</u>"
    page.click("#rules")
    shown = page.inner_text("body")
    assert all(f"<u>{word}</u>" in shown for word in ("help", "title", "news", "Ann"))
    assert page.locator("u").count() == 0
    assert "<u>" in page.text_content(".hand svg")
    assert page.evaluate("getComputedStyle(document.querySelector('.hand .card')).color") == (
        "rgb(0, 128, 128)"
    )


def test_a_card_is_dragged_to_a_column(serve, visit):
    site = serve("klondike", ["human"], seed=3)
    while not (moves := [m for m in site.table.view(0).legal_moves() if m.verb == "move"]):
        site.table.play(0, "draw")
    card, column = moves[0].args
    page = visit(site.link(0)).page
    page.get_by_role("button", name=card.name, exact=True).hover()
    page.mouse.down()
    box = page.locator(f"[data-zone='column[{column}]/']").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20, steps=3)
    page.mouse.up()
    page.wait_for_selector(f"[data-card^='column[{column}]//{card.code}/']")
    assert site.table.view(0).cards(f"column[{column}]")[-1] == card


def test_a_hint_marks_its_card(serve, visit, monkeypatch):
    site = serve("goofspiel", ["human", "random"])
    monkeypatch.setattr(site.table, "hint", lambda seat: [(site.table.view(seat).parse("5S"), 1.0)])
    page = visit(site.link(0)).page
    page.keyboard.press("h")
    assert page.wait_for_selector(".hand .hinted").get_attribute("aria-label") == "five of spades"

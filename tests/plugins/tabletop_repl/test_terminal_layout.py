"""What is drawn and what typing means, with no terminal."""

import random

import pytest
from paths import ROOT, SHIPPED_RULESETS

import tabletop
from tabletop_repl import board, text
from tabletop_repl.frame import Frame
from tabletop_repl.move_summary import offers
from tabletop_repl.session import Session
from tabletop_repl.typed_moves import completions

CELLS, ROWS = 79, 22  # of 80 by 24, less the prompt and the footer

MARKET = """\
game "Market"
players 3
deck "french"
zone hand per player, seen by owner
var chips per player = 200, seen by all
var pot = 0, seen by all

rules:
    for p in players:
        deal 2 to p.hand
    repeat 4:
        for p in players:
            ask p:
                to raise amount in 4 to 200:
                    pot += amount
                to ask other in players, wanted in [Q, K]:
                    forbid other is p "Ask someone else."
                    announce "{other} is asked for {wanted}."
                to score:
                    p.score += 1

highest score wins
"""


def sit(game, players=None, seed=1, encoding="utf-8", names=("Ann",)):
    game = game if isinstance(game, tabletop.Game) else tabletop.load(game)
    bots = ["random"] * ((players or game.default_players) - len(names))
    table = tabletop.Table(game, [f"human:{name}" for name in names] + bots, seed)
    return wait(Session(table, encoding))


def wait(session):
    while session.bot_to_move:
        session.table.play_bot()
    return session


def screen(session, cells=CELLS, rows=ROWS):
    view = session.view()
    frame = Frame.of(view, session.story(view))
    lines = board.draw(frame, session.style, cells, rows)
    assert len(lines) == rows
    assert max(map(text.width, lines)) <= cells
    return "\n".join(text.unstyled(line).rstrip() for line in lines)


def said(reply):
    return "\n".join(map(text.unstyled, reply.lines))


def written(session, card):
    return text.unstyled(session.style.card(card))


def play_first(session, moves):
    for _ in range(moves):
        assert session.answer(session.view().legal_moves()[0]).kind == "moved"
        wait(session)


@pytest.fixture
def market(tmp_path):
    (tmp_path / "market.rules").write_text(MARKET)
    return sit(tmp_path / "market.rules", names=["Ann"])


@pytest.mark.parametrize("path", SHIPPED_RULESETS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_every_ruleset_fits_and_takes_typed_moves(path):
    game, rng = tabletop.load(path), random.Random(1)
    for players in {game.default_players, game.player_counts[-1]}:
        session = sit(game, players)
        for _ in range(12):
            if session.table.is_over:
                break
            view, shown = session.view(), screen(session)
            assert game.title in shown
            assert "more than fits" not in shown
            assert all(move.verb in shown for move in view.legal_moves())
            for zone in view.zones:
                if zone.name == "hand" and 0 in zone.seats:
                    assert all(written(session, card) in shown for card in zone.cards if card)
            assert session.answer(f" {rng.choice(view.legal_moves()).upper()} ").kind == "moved"
            wait(session)


@pytest.mark.parametrize(("cells", "rows"), [(20, 1), (30, 8), (50, 15), (200, 60)])
def test_any_size_of_screen_is_filled_exactly(cells, rows):
    session = sit("black_maria", 6)
    play_first(session, 5)
    assert screen(session, cells, rows).strip()


def test_only_the_legal_cards_are_framed():
    session = sit("black_maria", 6)
    play_first(session, 3)
    while len(session.view().legal_moves()) > 6:
        play_first(session, 1)
    legal = {move.args[0] for move in session.view().legal_moves()}
    row = next(line for line in screen(session).splitlines()[::-1] if "│" in line)
    framed = row[row.index("│") : row.rindex("│")].replace("│", " ").split()
    assert framed == [
        written(session, c) for c in sorted(session.view().cards("hand")) if c in legal
    ]


def test_a_large_table_shows_the_viewer_and_a_numbered_fan():
    session = sit("old_maid", 51)
    while session.view().legal_moves()[0].verb != "pick":
        play_first(session, 1)
    shown = screen(session)
    assert "Ann (you)" in shown
    assert "▒▒▒" in shown
    assert "more: type table" in shown


def test_letters_stand_in_for_symbols():
    shown = screen(session := sit("black_maria", encoding="ascii"))
    assert shown.isascii()
    assert all(card.code in shown for card in session.view().cards("hand"))


def test_several_cards_are_passed_together_or_not_at_all():
    session = next(
        session
        for seed in range(40)
        if "QS" in map(str, (session := sit("black_maria", seed=seed)).view().cards("hand"))
    )
    a, b, c, d = (move.args[0] for move in session.view().legal_moves()[:4])
    assert "may not be passed" in said(session.answer(f"pass {a} {b} qs"))
    assert "only 3 cards" in said(session.answer(f"{a} {b} {c} {d}"))
    assert session.view().remaining == 3
    assert session.answer(f"{a.name}, {b.code.lower()} and {written(session, c)}").kind == "moved"
    assert not {a, b, c} & set(session.view().cards("hand"))
    assert session.answer("undo").kind == "undone"
    assert session.view().remaining == 3


def test_completion_offers_each_legal_card_once():
    session = sit("black_maria")
    view, style = session.view(), session.style
    codes = [move.args[0].code for move in view.legal_moves()]
    assert completions("pa", view, style, ["pace", "quit"]) == ["pass", "pace"]
    assert completions("pass ", view, style, []) == codes
    assert completions(f"{codes[0].lower()} ", view, style, []) == codes[1:]
    assert completions(" ".join(codes[:3]) + " ", view, style, []) == []


def test_amounts_and_players_are_listed_completed_and_typed(market):
    view, style = market.view(), market.style
    assert [text.unstyled(offer) for offer in offers(view, style)] == [
        "raise 4-200",
        "ask (Ben Cleo) (Q K)",
        "score",
    ]
    assert completions("raise ", view, style, []) == ["4", "200"]
    assert completions("ask c", view, style, []) == ["Cleo"]
    assert completions("ask cleo ", view, style, []) == ["Q", "K"]
    assert said(market.answer("ask ann k")) == "Ask someone else."
    assert market.answer("ask cl k").kind == "moved"
    assert "Ann asks Cleo K. Cleo is asked" in screen(market)
    pot = wait(market).view().value("pot")
    assert market.answer("40").kind == "moved"
    assert f"Pot {pot + 40}" in screen(market)


def test_a_legal_verb_wins_over_a_command(market):
    assert market.answer("/score").kind == "page"
    assert market.answer("score").kind == "moved"
    assert market.view().scores[0] == 1
    assert market.answer("score").kind == "page"


def test_the_sheet_and_the_last_trick_tell_what_happened():
    session = sit("black_maria")
    play_first(session, 2 * 16)
    rows = [line.split() for line in said(session.answer("score", CELLS)).splitlines()]
    assert [sum(map(int, row[1:])) for row in rows[1:3]] == [129, 129]
    assert rows[3] == ["Total", *map(str, session.view().scores)]
    plays = [e for e in session.view().history if e.kind == "move" and e.verb == "play"][-4:]
    trick = ", ".join(f"{session.style.names[e.seat]} {written(session, e.args[0])}" for e in plays)
    assert f"{trick}. Taken by " in said(session.answer("last"))


def test_talk_and_slips_never_reach_the_terminal_as_control_characters():
    session = sit("old_maid")
    session.answer("say \x1b[2J<b>hi\ue0001\ue000\u202e")
    assert "[2J<b>hi1" in screen(session)
    assert screen(session).replace("\n", "").isprintable()
    assert said(session.answer("\x1b]0;x\x07")).isprintable()
    assert "Did you mean rules?" in said(session.answer("rulse"))


def test_wrapping_counts_wide_characters_and_loses_nothing():
    words = "一二三四五六七八九十 a bb " + "c" * 30
    lines = text.wrapped(text.styled(words), 9, indent=2)
    assert max(map(text.width, lines)) <= 9
    assert "".join(map(text.unstyled, lines)).replace(" ", "") == words.replace(" ", "")


def test_the_last_trick_of_a_hand_is_held_with_the_new_scores_and_without_the_new_deal():
    session = sit("black_maria")
    play_first(session, 15)
    before = session.view()
    session.answer(before.legal_moves()[0])
    while session.view().value("hand_number") == 1:
        before = session.view()
        session.table.play_bot()
    story = session.story(view := session.view())
    held = Frame.of(view, story).held_back(before, story)
    sizes = {(spot.name, len(spot.cards)) for spot in held.spots if spot.name != "won"}
    assert sizes >= {("trick", 4), ("hand", 0)}
    assert ("hand", 13) not in sizes
    assert (held.hand, sum(held.scores), held.log[-1].kind) == (1, 129, "hand")


def test_seven_long_columns_fit_with_every_card_in_sight(tmp_path):
    (tmp_path / "columns.rules").write_text(
        'game "Columns"\nplayers 1\ndeck "french":\n    packs 3\n'
        "pile under[7]\npile column[7], seen by all\n"
        "rules:\n    shuffle stock\n    for n in 1 to 7:\n"
        "        deal 2 to under[n]\n        deal 19 to column[n]\n"
        "    ask seat(0) to wait\nhighest score wins\n"
    )
    shown = screen(session := sit(tmp_path / "columns.rules"))
    assert shown.count("▒▒2") == 7
    for n in range(1, 8):
        cards = [written(session, card) for card in session.view().cards(f"column[{n}]")]
        assert " ".join(cards) in " ".join(shown.split())


def test_a_hint_lists_the_best_few_moves_as_they_are_typed(market, monkeypatch):
    moves = market.view().legal_moves()[::-1]
    advice = [(move, 1234.5 - n) for n, move in enumerate(moves)]
    monkeypatch.setattr(market.table, "hint", lambda seat: advice)
    hint = said(market.answer("hint"))
    assert hint.startswith("Best first: score (1234.5), ask Cleo K (1233.5), ")
    assert hint.count("(") == 5


def test_a_refusal_has_the_tables_names_and_symbols(tmp_path):
    path = tmp_path / "market.rules"
    path.write_text(
        MARKET.replace("Ask someone else.", "{other} holds {first(c for c in p.hand)}.")
    )
    session = sit(path)
    card = session.view().cards("hand")[0]
    assert said(session.answer("ask ann q")) == f"Ann holds {written(session, card)}."
    path.write_text(
        MARKET.replace("to raise amount in 4 to 200:", "to raise:").replace("amount", "1")
    )
    assert "such as `ask Ben Q`" in said(sit(path).answer("ask"))
    with pytest.raises(tabletop.IllegalMove, match=f"^Ann holds {card}.$") as refusal:
        session.table.play(0, "ask 0 Q")
    assert refusal.value.describe() == f"Seat 0 holds {card}."


@pytest.mark.parametrize("players", [2, 4, 8])
def test_a_players_numbered_places_are_one_row_with_the_face_down_cards(players):
    session = sit(ROOT / "examples/golf.rules", players)
    view = session.view()
    assert f"{written(session, view.cards('discards')[0])} goes from the stock to" in screen(
        session
    )
    for move in ("turn 1", "turn 5"):
        session.answer(move)
    view, shown = wait(session).view(), screen(session)
    for seat, name in list(enumerate(session.style.names))[1:]:
        cards = [(view.cards(f"face_up[{place}]", seat) or [None])[0] for place in range(1, 7)]
        row = " ".join(f"{n}:{written(session, card)}" for n, card in enumerate(cards, 1))
        assert row.count("▒▒") == 4 and f"{name} {row}" in shown
    assert "Your cards" in shown and "more than fits" not in shown

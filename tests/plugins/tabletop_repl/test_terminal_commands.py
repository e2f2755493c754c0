"""The commands of both front ends, with no terminal."""

import pytest
from terminal_screens import (
    SMALL,
    enter,
    first_seed,
    hand,
    legal,
    moments,
    said,
    screen,
    sit,
    written,
)

from tabletop_repl import commands


def groups(session):
    (spot,) = next(
        a.spots for a in session.viewpoint.now().frame.areas if a.role == "hand" and 0 in a.seats
    )
    return {one.group for one in spot.cards} - {None}


def test_the_sheet_and_the_last_trick_tell_what_happened():
    session = sit("black_maria")
    for _ in range(16 + 5):
        enter(session, legal(session)[0])
    rows = [line.split() for line in said(enter(session, "score")).splitlines()]
    assert rows[1][:2] == ["Hand", "1"] and sum(map(int, rows[1][2:])) == 129
    view = session.viewpoint.view
    assert rows[2] == ["Total", *map(str, view.scores)]
    plays = [e for e in view.history if e.kind == "move" and e.verb == "play"]
    last = plays[: len(plays) // 4 * 4][-4:]
    trick = ", ".join(f"{session.style.names[e.seat]} {written(session, e.args[0])}" for e in last)
    assert f"{trick}. Taken by " in said(enter(session, "last"))


def test_a_hint_gives_distinct_moves_with_their_meanings_and_what_to_type(monkeypatch):
    session = sit(SMALL / "market.rules")
    moves = {str(move): move for move in legal(session)}
    advice = [("raise 71", 9), ("raise 72", 8.9), ("raise 73", 8.8), ("ask 2 K", 7), ("score", 1)]
    monkeypatch.setattr(session.table, "hint", lambda seat: [(moves[m], n) for m, n in advice])
    lines = said(enter(session, "hint")).splitlines()
    hints = session.viewpoint.presenter.hints(advice)
    for line, hint, typed in zip(lines, hints, ["raise 71", "ask Cleo K", "score"], strict=True):
        assert line == f"{hint.label} (type {typed}), {hint.meaning}."


def test_the_rules_are_the_presenters():
    session = sit("spades")
    page = said(enter(session, "rules"))
    sections = session.viewpoint.presenter.rules
    assert len(sections) > 1
    assert all(words in page for one in sections for words in (one.title, *one.paragraphs))


def test_a_hand_is_sorted_three_ways():
    session = first_seed("gin_rummy", groups)
    face, usual = session.style.face, hand(session)
    assert said(enter(session, "sort suit")) == "Cards are sorted by suit."
    assert hand(session) == sorted(usual, key=lambda card: face(card).by_suit) != usual
    enter(session, "sort by rank")
    assert hand(session) == sorted(usual, key=lambda card: face(card).by_rank)
    assert enter(session, "sort sideways").kind == "refusal"
    enter(session, "sort rules")
    assert hand(session) == usual and groups(session)


def test_a_bare_sort_always_changes_the_order():
    session = sit("hearts")
    orders = [hand(session) for _ in range(4) if enter(session, "sort")]
    assert orders[0] == orders[2] != orders[1] == orders[3]


@pytest.mark.slow
def test_an_arrangement_lasts_through_moves_and_ends_with_the_hand():
    session = first_seed("gin_rummy", groups)
    usual = hand(session)
    enter(session, f"arrange {usual[-1]} {usual[-2]}")
    arranged = [usual[-1], usual[-2], *usual[:-2]]
    assert hand(session) == arranged and groups(session)
    enter(session, f"arrange {usual[0]}")
    arranged = [usual[0], *(card for card in arranged if card != usual[0])]
    assert hand(session) == arranged and 0 not in groups(session)
    enter(session, "take")
    assert hand(session)[:-1] == arranged
    next(moment for moment in moments(session) if moment.frame.pause)
    assert not session.viewpoint.order.first


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        (SMALL / "market.rules", "arrange 2c", "You have no 2♣."),
        (SMALL / "market.rules", "arrange as as", "You have no other A♠."),
        (SMALL / "market.rules", "arrange", "Name the cards to put first"),
        (SMALL / "score_card.rules", "sort", "You have no hand to sort."),
        ("old_maid", "sort", "The order of your cards is part of this game"),
    ],
    ids=["absent", "twice", "nothing", "no hand", "ordered"],
)
def test_a_hand_that_cannot_be_arranged_says_why(game, line, reason):
    assert said(enter(sit(game), line)).startswith(reason)


def test_at_a_shared_keyboard_no_hand_shows_in_or_after_a_result():
    session = sit(SMALL / "two_results.rules", names=("Ann", "Ben"))
    session.hand_to(0)
    secrets = [written(session, card) for card in hand(session)]
    assert all(card in screen(session) for card in secrets)
    commands.answer(session, "begin")
    shown = session.advance()
    assert [bool(moment.frame.pause) for moment in shown] == [True, True, False]
    assert not [card for moment in shown for card in secrets if card in screen(session, moment)]
    assert session.must_hand_over


def test_talk_and_slips_never_reach_the_terminal_as_control_characters():
    session = sit("old_maid")
    enter(session, "say \x1b[2J<b>hi\ue0001\ue000\u202e")
    assert "[2J<b>hi1" in screen(session)
    assert screen(session).replace("\n", "").isprintable()
    assert said(enter(session, "\x1b]0;x\x07")).isprintable()
    assert "Did you mean rules?" in said(enter(session, "rulse"))

"""What `play --ui web` and a card room both do for several people, with no browser."""

import pytest

from tabletop_web import answers, stand_ins

pytest.importorskip("websockets", reason="the `web` extra is not installed")

TWO = ["human:Ann", "human:Bo"]


@pytest.fixture
def seated(serve, sit):
    def start(game="goofspiel", seats=TWO, **settings):
        site = serve(game, seats, **settings)
        people = (seat for seat, one in enumerate(site.table.seats) if one.is_human)
        return site, *(sit(site, f"/seat/secret-{seat}") for seat in people)

    return start


def remarks(site):
    return [event.text for event in site.table.view(None).history if event.kind == "emote"]


def test_the_second_player_may_choose_first(seated):
    site, ann, bo = seated()
    bo.move()
    assert (site.moves(), bo.latest["update"]["moments"][-1]["held"]) == ([], ["2H"])
    ann.move()
    assert [event.seat for event in site.moves()] == [0, 1]


def test_a_choice_is_still_good_after_another_has_moved(seated):
    site, ann, bo = seated()
    late = bo.next_move()
    ann.move()
    assert bo.order(**late) is None
    assert len(site.moves()) == 2


@pytest.mark.slow
def test_an_early_choice_can_have_a_hint(seated):
    _, _, bo = seated()
    news = bo.latest["update"]
    assert bo.order(type="hint", turn=news["turn"], made=news["made"]) is None
    hint = bo.latest.get("hint") or bo.hear("hint")
    assert hint["moves"][0] in [move["text"] for move in bo.choice["moves"]]


def test_a_move_that_is_sent_again_is_made_once_and_not_refused(seated, sit):
    site, ann = seated("klondike", ["human"])
    draw = ann.next_move() | {"moves": ["draw"]}
    assert ann.order(**draw) is None
    again = sit(site, "/seat/secret-0")
    assert again.order(**draw, resent=True) is None
    assert "moved on" in again.order(**draw)
    assert len(site.moves()) == 1


def test_an_early_move_that_is_sent_again_is_made_once(seated):
    site, ann, bo = seated("hearts", ["human", "random", "human", "random"])
    first = bo.move()
    other = bo.next_move()["moves"]
    assert bo.order(**first | {"moves": other}, resent=True) is None
    as_release_1_sent_it = {"type": "move", "turn": first["turn"], "moves": other}
    assert "moved on" in bo.order(**as_release_1_sent_it)
    assert len(site.table.view(2).held) == 1
    assert ann.choice["moves"]


def test_a_remark_that_is_sent_again_is_made_once_but_may_be_repeated_on_purpose(seated):
    site, ann, _ = seated()
    remark = ann.remark("Oh!")
    assert ann.order(**remark) is ann.order(**remark, resent=True) is None
    assert remarks(site) == ["Oh!"]
    assert ann.order(**ann.remark("Oh!")) is None
    assert remarks(site) == ["Oh!", "Oh!"]


def test_a_seat_has_only_so_many_remarks(seated, monkeypatch):
    monkeypatch.setattr(answers, "MOST_REMARKS", 1)
    _, ann, _ = seated()
    assert ann.order(**ann.remark("One")) is None
    assert "are used" in ann.order(**ann.remark("Two"))


def test_a_ping_is_answered(seated):
    _, ann, _ = seated()
    ann.line.send('{"type":"ping"}')
    assert ann.hear("pong", "refusal") == {"type": "pong"}


def test_both_may_ask_to_play_again_and_one_game_is_dealt(seated):
    site, ann, bo = seated("kuhn_poker", options={"hands": 1})
    assert "not over" in ann.order(type="again", game=0)
    while (seat := site.table.to_move) is not None:
        (ann, bo)[seat].move()
    assert bo.order(type="again", game=0) is ann.order(type="again", game=0) is None
    assert (ann.latest["welcome"]["game"], bo.latest["welcome"]["game"]) == (1, 1)
    assert site.moves() == []
    (ann, bo)[site.table.to_move].move()
    assert len(site.moves()) == 1


@pytest.mark.slow
def test_the_host_seats_a_bot_for_one_who_has_left_until_they_return(seated, sit):
    site, ann, bo = seated()
    stand_in = {"type": "stand-in", "seat": 1, "on": True}
    assert "has left" in ann.order(**stand_in)
    bo.close()
    ann.status(gone=[1])
    ann.move()
    assert site.table.to_move == 1
    assert ann.order(**stand_in) is None
    ann.hear("update", that=lambda news: news["turn"] == [0, 2])
    sit(site, "/seat/secret-1").status(stand_ins=[], present=[0, 1])
    ann.move()
    assert (site.table.to_move, len(site.moves())) == (1, 3)


@pytest.mark.slow
def test_nobody_else_may_seat_one_until_the_host_has_been_gone_a_while(seated, monkeypatch):
    _, ann, bo = seated()
    ann.close()
    bo.status(present=[1], host=0)
    assert "Only the host" in bo.order(type="stand-in", seat=0, on=True)
    monkeypatch.setattr(stand_ins, "PATIENCE", 0.01)
    bo.status(host=1, gone=[0])
    assert bo.order(type="stand-in", seat=0, on=True) is None


@pytest.mark.slow
def test_one_who_keeps_the_table_waiting_counts_as_gone_and_can_come_back(seated, monkeypatch):
    _, ann, bo = seated()
    ann.move()
    monkeypatch.setattr(stand_ins, "PATIENCE", 0.01)
    ann.status(gone=[1])
    assert ann.order(type="stand-in", seat=1, on=True) is None
    bo.status(stand_ins=[1])
    assert bo.order(type="stand-in", seat=1, on=False) is None
    ann.status(stand_ins=[])


def test_pages_are_told_that_the_table_has_closed(seated):
    site, ann, _ = seated()
    site.stop()
    assert "closed the table" in ann.hear("closed")["text"]

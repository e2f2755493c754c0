"""The API of games, states and views."""

import copy
import pickle
import random
import subprocess
import sys

import pytest
from paths import ROOT
from playing import codes, positions
from small_games import written

import tabletop
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.pipeline import compile_game
from tabletop.engine import probe
from tabletop.engine.history.recorder import Recorder
from tabletop.engine.persistent_list import PersistentList

RULES = """
teams 2
zone hand per player, seen by owner
zone brow per player, seen by others
zone kitty per team, seen by owner
pile trick, seen by all
pile column[3], seen by all, stacked
var trumps: suit, seen by all
var bags per team = 2, seen by all
var broken = false, seen by all, unlisted
rules:
    for p in players:
        deal 2 to p.hand
        deal 1 to p.brow
    deal 1 to seat(1).kitty
    deal 1 to column[2]
    trumps = hearts
    for p in players:
        ask p to play card from p.hand to trick
    seat(1).score += 5
    announce "{seat(1).team} take {5:point} with {trick.top}."
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return written(tmp_path_factory.mktemp("api"), RULES, players="4, 6")


def test_a_view_shows_what_its_seat_sees(game):
    state = game.start(seed=0)
    state.apply("AS")
    view = state.view(3)
    assert codes(state.cards("hand", 1)) == ["10S", "JS"]
    assert view.cards("hand", 1) == [None, None] and view.cards("hand") == state.cards("hand", 3)
    assert view.cards("brow") == [None] and view.cards("brow", 0) == state.cards("brow", 0)
    assert codes(view.cards("kitty")) == ["2S"] and state.view(0).cards("kitty", 1) == [None]
    assert state.view(None).cards("brow", 0) == [None]
    assert codes(view.cards("column[2]")) == ["AH"]
    trick = next(zone for zone in view.zones if zone.name == "trick")
    assert (codes(trick.cards), trick.played_by, trick.ordered) == (["AS"], (0,), True)
    assert (view.value("trumps"), view.value("bags"), view.value("broken")) == ("hearts", 2, False)
    listed = {(value.name, value.seats) for value in view.values}
    assert {("trumps", ()), ("bags", (0, 2)), ("bags", (1, 3))} <= listed
    assert not {"broken", "score"} & {name for name, _ in listed}
    assert (view.to_move, view.teams, view.remaining, view.places) == (1, (0, 1, 0, 1), 1, None)


def test_the_end_of_a_game_and_its_history(game):
    state = game.start(seed=0)
    assert state.winners == []
    for text in ("AS", "JS", "8S", "5S"):
        state.apply(text)
    assert (state.is_over, state.to_move, state.legal_moves()) == (True, None, [])
    assert (state.scores, state.winners, state.value("score", 3)) == ([0, 5, 0, 5], [1, 3], 5)
    history = state.view(0).history
    names = ["Ann", "Bo", "Cy", "di"]
    lines = [event.describe(names, lambda card: card.name) for event in history]
    assert lines[0] == "king of spades ace of spades go from the stock to Ann's hand."
    assert lines[1] == "A card goes from the stock to Ann's brow."
    assert "AH goes from the stock to column 2." in map(str, history)
    assert lines[-3] == "di: play five of spades" and history[-2].chosen
    assert lines[-1] == "Bo and di take 5 points with five of spades."
    assert str(history[-1]) == "Seat 1 and seat 3 take 5 points with 5S."


def test_a_sentence_lists_cards_by_rank_and_spaces_its_words(tmp_path):
    rules = """
    enum kind: two_pair
    rules:
        shown = [KC, 3S, KH, 3D]
        announce "{shown}: {two_pair}"
    """
    assert str(written(tmp_path, rules).start().view(0).history[-1]) == "3D 3S KC KH: two pair"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda state: state.cards("hnad", 0), "no zone called `hnad`: did you mean `hand`"),
        (lambda state: state.cards("hand"), "each player has its own `hand`, so give a seat"),
        (lambda state: state.cards("column"), r"from `column\[1\]` to `column\[3\]`"),
        (lambda state: state.cards("hand", -1), "there is no seat -1: .* 0 to 3"),
        (lambda state: state.value("x"), "no variable called `x`: it has .*trumps"),
        (lambda state: state.view(None).value("bags"), "each team has its own `bags`"),
        (lambda state: state.view("0"), "there is no seat '0'"),
        (lambda state: state.emote(4, "hi"), "there is no seat 4"),
        (lambda state: state.game.start(5), "Trial is for 4 or 6 players, not 5"),
        (lambda state: state.game.start(4.0), "not 4.0"),
    ],
)
def test_asking_for_what_is_not_there(game, call, message):
    with pytest.raises(ValueError, match=message) as fault:
        call(game.start())
    assert isinstance(fault.value, tabletop.TabletopError)


def test_a_fault_leaves_the_state_as_it_was(tmp_path):
    state = written(
        tmp_path,
        """
        zone hand per player, seen by owner
        rules:
            shuffle stock
            repeat 3:
                ask seat(0) to draw n in 1 to 60
                seat(0).score += 1
                deal n to seat(0).hand
        """,
    ).start(seed=4)
    state.apply("draw 2")
    for world in (state, state.view(0).sample(1)):
        before, view = world._snapshot(), world.view(0)
        with pytest.raises(tabletop.RulesError, match=r"(?s)not have enough.*trial\.rules:11"):
            world.apply("draw 60")
        assert (world._snapshot(), world.view(0)) == (before, view)
        world.apply("draw 1")
        assert len(world.view(0).cards("hand")) == 3


def test_games_states_views_and_moves_can_be_pickled_and_copied():
    *_, state = positions(tabletop.load("hearts", {"passing": "false"}), seed=1, most=30)
    state.emote(0, "Hm.")
    view, move = state.view(state.to_move), state.legal_moves()[0]
    for duplicate in (lambda thing: pickle.loads(pickle.dumps(thing)), copy.deepcopy):
        assert duplicate(state.game) == state.game
        assert duplicate(state)._snapshot() == state._snapshot()
        assert duplicate(state).view(view.seat) == duplicate(view) == view
        assert duplicate(view).sample(1)._snapshot() == view.sample(1)._snapshot()
        assert duplicate(move).args == move.args


def test_a_pickled_state_and_view_go_on_in_another_process():
    *_, state = positions(tabletop.load("euchre"), most=9)
    view = state.view(state.to_move)
    program = (
        "import pickle, sys; state, view = pickle.load(sys.stdin.buffer);"
        "state.apply(view.legal_moves()[0]);"
        "pickle.dump((state, view.sample(1).view(view.seat)), sys.stdout.buffer)"
    )
    sent = pickle.dumps((state, view))
    moved, sampled = pickle.loads(
        subprocess.check_output([sys.executable, "-c", program], input=sent)
    )
    state.apply(view.legal_moves()[0])
    assert (moved.view(0), sampled) == (state.view(0), view)


def test_a_state_that_release_1_pickled_goes_on():
    state = pickle.loads((ROOT / "tests/fixtures/pickles/state-1.pickle").read_bytes())
    assert (state.game.title, state.to_move, len(state.view(0).history)) == ("Old Maid", 1, 67)
    assert " ".join(map(str, state.cards("hand", 0))) == "10S 2H 5S KH 6H 3C AD 9C"
    state.apply("pick 1")


def test_each_move_is_recorded_once_however_many_views_and_clones(monkeypatch):
    recorded, choice = [], Recorder.choice
    monkeypatch.setattr(Recorder, "choice", lambda *args: recorded.append(1) or choice(*args))
    state, chooser = tabletop.load("hearts").start(seed=1), random.Random(1)
    for _ in range(10):
        state.apply(chooser.choice(state.legal_moves()))
    assert not recorded
    for _ in range(90):
        state = state.clone()
        state.apply(chooser.choice(state.legal_moves()))
        state.view(0), state.view(1)
    assert len(recorded) == 100


def test_a_persistent_list_reads_like_a_list():
    short = PersistentList().extended(range(200))
    long = short.extended(range(200, 700))
    assert short == list(range(200)) and long != short and len(long) == 700
    assert (long[-1], long[128], long[250:260:3]) == (699, 128, (250, 253, 256, 259))
    assert list(reversed(long)) == list(range(699, -1, -1))
    with pytest.raises(IndexError):
        short[200]


def test_a_trace_sees_each_line_once_as_it_runs(game):
    program, lines = compile_game(game.ruleset, {}, 4, traced=True).program, []

    def note(state, place):
        lines.append((place.line_text.strip(), len(state.cards("stock"))))

    state = probe.start(game, program, 0, note)
    assert ("trumps = hearts", 38) in lines and ("deal 2 to p.hand", 49) in lines
    count = len(lines)
    state.view(0), state.clone().apply("AS")
    assert len(lines) == count
    state.apply("AS")
    assert len(lines) > count


def test_statements_from_outside_reach_views_and_legal_moves(game):
    state, program = game.start(seed=0), game.program(4)
    stock, hand = (ir.At(zone, ir.Const(0)) for zone in program.zones[:2])
    probe.run(state, (ir.MoveCard(ir.Const(0), stock, hand),), ())
    assert state.legal_moves() == state.view(0).legal_moves() == ["play 2C", "play KS", "play AS"]
    assert codes(state.view(0).history[-1].cards) == ["2C"]
    with pytest.raises(tabletop.RulesError):
        probe.run(state, (ir.Gather(), ir.Fail(0)), program.faults)
    assert codes(state.cards("hand", 0)) == ["2C", "KS", "AS"]

import io

import pytest
from paths import ROOT, SHIPPED_RULESETS

import tabletop
from tabletop_repl import plain


@pytest.fixture
def pipe(monkeypatch, capsys):
    def run(table, lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        plain.run(table)
        return capsys.readouterr().out

    return run


def scripted(game, players, seed, most=10_000):
    state, moves = game.start(players, seed), []
    while not state.is_over and len(moves) < most:
        moves.append(state.legal_moves()[0])
        state.apply(moves[-1])
    return state, moves


def test_no_piped_move_is_lost_among_commands_and_slips(pipe):
    game = tabletop.load("black_maria", options={"hands": 1, "stake": 5})
    state, moves = scripted(game, 4, seed=5)
    table = tabletop.Table(game, ["human"] * 4, seed=5)
    out = pipe(table, [line for move in moves for line in ("", "nonsense", "score", move)])
    assert table.is_over
    assert table.view(None).scores == state.scores
    assert out.isascii()
    assert out.replace("\n", "").isprintable()
    assert " pays " in out
    winners = " and ".join(table.seats[seat].name for seat in state.winners)
    assert out.splitlines()[-1].startswith(f"Game over. {winners} win")


@pytest.mark.parametrize("path", SHIPPED_RULESETS, ids=lambda path: path.stem)
def test_every_ruleset_takes_moves_and_leaves_at_the_end_of_input(pipe, path):
    game = tabletop.load(path)
    _, moves = scripted(game, game.default_players, seed=1, most=4)
    table = tabletop.Table(game, ["human"] * game.default_players, seed=1)
    out = pipe(table, ["help", "rules", "table", "last", "moves", *moves])
    assert sum(event.kind == "move" for event in table.view(None).history) == len(moves)
    assert out.splitlines()[-1].startswith("Game over" if table.is_over else "You leave")


def test_bots_alone_play_to_the_end_without_input(pipe):
    table = tabletop.Table(tabletop.load("old_maid"), ["wily", "ordinary", "random"], seed=1)
    assert "Game over." in pipe(table, ["quit"])
    assert table.is_over


def test_a_failing_bot_is_reported(pipe, monkeypatch):
    monkeypatch.setattr("tabletop_bots.uniform.Uniform.choose", lambda self, view: "nonsense")
    table = tabletop.Table(tabletop.load("old_maid"), ["random"] * 3, seed=1)
    assert "`random`" in pipe(table, [])
    assert table.take_notices() == []


def test_a_players_numbered_places_share_a_sentence(pipe):
    game = tabletop.load(ROOT / "examples/golf.rules")
    table = tabletop.Table(game, ["human:Ann", "human:Ben"], seed=1)
    out = pipe(table, ["turn 2"])
    card = table.view(0).cards("face_up[2]")[0]
    assert f"Your cards: 1 face down, 2 {card}, 3 face down, 4 face down," in out
    assert "Ben's cards: 1 face down, 2 face down," in out

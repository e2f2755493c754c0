"""The WebAssembly back end does exactly what the Python one does."""

import random

import pytest
from random_rules import ruleset_text

import tabletop
from tabletop import folders, limits
from tabletop.backends.factory import wasm_machine
from tabletop.backends.wasm.random_games import RandomGames, RandomGamesModule
from tabletop.simulation import stepped
from tabletop.simulation.job import Job


def attempt(action, *arguments):
    try:
        return action(*arguments), None
    except tabletop.RulesError as fault:
        return None, fault.diagnostics


def lockstep(game, players, seeds, most_moves=150):
    """Compares whole states at every choice. Gives the number of moves compared."""
    stepper = wasm_machine(game.program(players), game._rulebook(players).notation.move_maker)
    spare = stepper.copy()
    compared = 0
    for seed in seeds:
        chooser = random.Random(seed)
        state, fault = attempt(game.start, players, seed)
        assert attempt(stepper.start, seed)[1] == fault
        for _ in range(most_moves):
            if fault:
                break
            snapshot = state._snapshot()
            assert stepper.snapshot() == snapshot
            if state.is_over:
                break
            if chooser.random() < 0.3:  # the spare's memory holds some other moment's leftovers
                stepper, spare = spare, stepper
                stepper.load(snapshot)
            moves = state.legal_moves()
            assert stepper.legal == moves
            index = chooser.randrange(len(moves))
            fault = attempt(state.apply, moves[index])[1]
            assert attempt(stepper.apply, moves[index])[1] == fault
            compared += 1
    return compared


def whole_games(game, players, games):
    """Compares the outcomes of random games, and gives them."""
    job = Job.of(game, players, 5, None, False, "python")
    compiled = RandomGames(RandomGamesModule(game.program(players)), job.seed)
    outcomes = [stepped.play(job, game, number, None) for number in range(games)]
    assert [compiled.outcomes(number, 1)[0] for number in range(games)] == outcomes
    return outcomes


def written(tmp_path, text):
    path = tmp_path / "trial.rules"
    path.write_text(text, encoding="utf-8")
    return tabletop.load(path)


@pytest.mark.parametrize("name", sorted(folders.shipped_games()))
def test_on_every_ruleset(name):
    game = tabletop.load(name)
    if "hands" in game.options:
        game = tabletop.load(name, {"hands": 2})
    for players in {game.player_counts[0], game.default_players, game.player_counts[-1]}:
        assert all(outcome.fault is None for outcome in whole_games(game, players, 4))
    assert lockstep(game, game.player_counts[-1], [1], most_moves=120) > 0


def test_on_random_programs(tmp_path):
    """`fuzz_back_ends.py` tries many more."""
    outcomes, sizes = [], set()
    for seed in range(16):
        game = written(tmp_path, ruleset_text(seed))
        outcomes += whole_games(game, game.default_players, 4)
        lockstep(game, game.default_players, [1], most_moves=40)
        sizes.add(len(game.program(game.default_players).cards))
    assert min(sizes) <= 64 < 256 < max(sizes)
    assert any(outcome.fault for outcome in outcomes)
    assert sum(outcome.moves for outcome in outcomes if not outcome.fault) > 200


FAULTY = """\
game "Faulty"
players 2
deck "french"
zone hand per player, seen by all
var n = 0, seen by all
var small: 1 to 3, seen by all
rules:
    ask seat(0) to begin
    {}
highest score wins
"""


@pytest.mark.parametrize(
    "statement",
    [
        "n = 5 / n",
        "small = n + 4",
        "n = (n + 2000000000) * 2",
        "deal 53 + n to seat(0).hand",
        "move QS from seat(0).hand to seat(1).hand",
        'fail "No good." if n == 0',
        "ask seat(1) to play card from seat(1).hand",
        f"ask seat(1) to bid amount in n to {limits.LEGAL_MOVES}",
        f"ask seat(1) to bid low in n to 2, high in 1 to {limits.LEGAL_MOVES // 2}",
        "while n < 1:\n        n = 0",
        "while n < 1:\n        ask seat(0) to wait",
    ],
)
def test_each_fault_has_the_same_line_and_words(tmp_path, statement, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 100)
    game = written(tmp_path, FAULTY.format(statement))
    [outcome] = whole_games(game, 2, 1)
    assert outcome.fault.place.line in (9, 10)
    lockstep(game, 2, [1])


@pytest.mark.parametrize(
    "statement",
    [
        f"ask seat(1) to bid amount in n + 1 to {limits.LEGAL_MOVES}",
        f"ask seat(1) to bid low in n to 1, high in 1 to {limits.LEGAL_MOVES // 2}",
        "repeat 3:\n        ask seat(0) to wait\n        until n % 600000 == 599999:\n"
        "            n += 1\n        n += 1",
    ],
)
def test_a_game_just_within_the_limits_has_no_fault(tmp_path, statement):
    [outcome] = whole_games(written(tmp_path, FAULTY.format(statement)), 2, 1)
    assert outcome.fault is None

"""Plays one game on both back ends and on the evaluator, and fails at the first difference."""

import random
from contextlib import suppress
from dataclasses import dataclass, field

import evaluator
from evaluator.values import as_integer
from wasm_machine import wasm_machine

import tabletop
from tabletop.backends.factory import python_machine
from tabletop.backends.wasm.random_games import RandomGamesModule
from tabletop.compiler.ir.program import OVER
from tabletop.simulation import stepped
from tabletop.simulation.job import Job


class Move(str):
    """All that a back end needs of a move."""

    def __new__(cls, verb, codes):
        move = super().__new__(cls, " ".join([verb, *map(str, codes)]))
        move._verb, move._codes = verb, codes
        return move


@dataclass
class Played:
    """What both back ends did with one seed."""

    seed: int
    stops: list = field(default_factory=list)  # a snapshot and the legal moves, at each stop
    chosen: list = field(default_factory=list)  # the index of each move made
    fault: tuple | None = None


def written(folder, text):
    path = folder / "trial.rules"
    path.write_text(text, encoding="utf-8")
    return tabletop.load(path)


def whole_games(game, players, games):
    """Compares the outcomes of the simulator's random games, and gives them."""
    job = Job.of(game, players, 5, None, False, "python")
    compiled = RandomGamesModule(game.program(players)).games(job.seed)
    outcomes = [stepped.SteppedGames(job, game).play(number) for number in range(games)]
    assert [compiled.outcomes(number, 1)[0] for number in range(games)] == outcomes
    return outcomes


def lockstep(game, players, seeds, most_moves=150):
    """Compares the back ends' whole states at every choice, and gives a `Played` for each seed."""
    program = game.program(players)

    def makers(alternative):
        are_cards = [parameter.local.type.kind == "card" for parameter in alternative.parameters]

        def make(codes):
            """A move names a card by its first copy."""
            pairs = zip(codes, are_cards, strict=True)
            named = (program.cards.index(program.cards[n]) if card else n for n, card in pairs)
            return Move(alternative.verb, tuple(map(int, named)))

        return make

    python, wasm = python_machine(program, makers), wasm_machine(program, makers)
    machines, spares = [python, wasm], [python.copy(), wasm.copy()]
    return [_play(machines, spares, seed, most_moves) for seed in seeds]


def _play(machines, spares, seed, most_moves):
    chooser, played = random.Random(seed), Played(seed)
    played.fault = _agreed(_fault_of(machine.start, seed) for machine in machines)
    while not played.fault:
        snapshot = _agreed(machine.snapshot() for machine in machines)
        if chooser.random() < 0.3:  # a spare holds some other moment's leftovers
            which = chooser.randrange(len(machines))
            machines[which], spares[which] = spares[which], machines[which]
            machines[which].load(snapshot)
        legal = _agreed(list(machine.legal) for machine in machines)
        played.stops.append((snapshot, legal))
        if snapshot.site == OVER or len(played.chosen) == most_moves:
            break
        played.chosen.append(chooser.randrange(len(legal)))
        move = legal[played.chosen[-1]]
        played.fault = _agreed(_fault_of(machine.apply, move) for machine in machines)
    return played


def _agreed(results):
    python, wasm = results
    assert python == wasm, f"Python gives {python}, but WebAssembly gives {wasm}"
    return python


def _fault_of(action, argument):
    try:
        action(argument)
    except tabletop.RulesError as fault:
        return fault.diagnostics
    return None


class _NoMoreMoves(Exception):
    pass


def evaluate_again(game, players, played):
    """Makes the same moves on the evaluator, which must stop in the same states or fault alike."""
    program, made = game.program(players), 0

    def compare(ours, why=""):
        if made == len(played.stops):
            [diagnostic] = played.fault
            theirs, told = {"fault": diagnostic.place.line}, diagnostic.message
        else:
            theirs, told = _of_snapshot(program, *played.stops[made]), ""
        if "fault" in ours.keys() | theirs.keys():
            ours, theirs = ({"fault": side.get("fault")} for side in (ours, theirs))
        differences = [
            f"{key}: {ours.get(key)} in the evaluator, {theirs.get(key)} in the back ends"
            for key in ours | theirs
            if ours.get(key) != theirs.get(key)
        ]
        assert not differences, f"seed {played.seed}, {made} moves in: {differences} {why} {told}"

    def choose(seat, legal):
        nonlocal made
        compare(_of_table(table, seat, legal))
        if made == len(played.chosen):
            raise _NoMoreMoves
        made += 1
        return played.chosen[made - 1]

    table = evaluator.set_table(game.ruleset, players, game.options, played.seed, choose)
    with suppress(_NoMoreMoves):
        try:
            evaluator.play(table)
        except evaluator.Fault as fault:
            compare({"fault": fault.place.line}, fault)
        else:
            compare(_of_table(table, OVER, []))


def _of_table(table, seat, legal):
    """Scores and winners are among the variables."""
    state = {"to move": seat, "legal moves": [Move(*move) for move in legal]}
    state["random stream"] = table.hand_key, table.stream
    for name, family in table.zones.items():
        state[name] = tuple(tuple(zone.cards) for zone in family.cells())
        state[f"{name} face up"] = tuple(int(zone.is_face_up) for zone in family.cells())
    for name, family in table.variables.items():
        state[name] = tuple(as_integer(variable.value) for variable in family.cells())
    return state


def _of_snapshot(program, snapshot, legal):
    state = {"to move": snapshot.to_move, "legal moves": legal}
    state["random stream"] = snapshot.hand_key, snapshot.stream
    state |= {f"{family.name} face up": (0,) * family.size for family in program.zones}
    for families, cells in (program.zones, snapshot.zones), (program.variables, snapshot.variables):
        for family in families:
            state[family.name] = cells[family.base : family.base + family.size]
    return state


def compare_all(game, players, seeds, most_moves=150):
    games = lockstep(game, players, seeds, most_moves)
    for played in games:
        evaluate_again(game, players, played)
    return games

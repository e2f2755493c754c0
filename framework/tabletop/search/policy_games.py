"""Whole games between the policy and random play, for the simulator."""

from __future__ import annotations

from tabletop.backends.outcome import dealer_variable
from tabletop.backends.wasm.wat import Function, Operand, load, select
from tabletop.backends.wasm.whole_games import DEALER, FAULT, FIRST, MOVES, OFFERED, SCORES
from tabletop.compiler.ir.types import NONE
from tabletop.search.choosers import FREE, START, Choosers
from tabletop.search.emitter import NEXT_HAND, PlayoutEmitter


def game_function(emitter: PlayoutEmitter, choosers: Choosers, random_seats: int) -> Function:
    """As `WholeGames` needs. The word at `random_seats` has a bit for each, before rotation."""
    code, layout = Function("game", ("seed", "choices", "row", "rotation")), emitter.layout
    program, rotation, seats = layout.program, code.local("rotation"), load(random_seats)

    def put(column: int, content: Operand) -> None:
        code.store(8 * column, code.local("row"), content)

    wrapped = select(rotation, seats >> (rotation * -1 + program.players), 0)
    code.store(choosers.random_seats, 0, seats << rotation | wrapped)
    code.store(emitter.offered, 0, 0)
    code.store(emitter.first, 0, NONE)
    [outcome] = code.call("hand", START, FREE, code.local("seed"), results=1)
    dealer = dealer_variable(program)
    put(DEALER, load(layout.cells[dealer]) if dealer else 0)
    code.store(choosers.luck, 0, code.local("choices"))
    with code.block() as over, code.loop() as next_hand:
        code.jump(over, outcome.compare("ne", NEXT_HAND))
        code.set(outcome, code.call("hand", FREE, FREE, load(choosers.luck), results=1)[0])
        code.jump(next_hand)
    put(FAULT, load(emitter.fault))
    put(FIRST, load(emitter.first))
    put(MOVES, load(layout.moves))
    put(OFFERED, load(emitter.offered))
    for seat, team in enumerate(program.teams):
        put(SCORES + seat, load(layout.cells[program.score] + 8 * team))
        put(SCORES + program.players + seat, load(layout.cells[program.wins] + 8 * seat))
    return code

"""Each back end keeps the contract of `Machine`."""

import pytest
from wasm_machine import wasm_machine

import tabletop
from tabletop.backends.factory import python_machine
from tabletop.compiler.ir.program import OVER


@pytest.fixture(scope="module")
def game():
    return tabletop.load("euchre", {"hands": 1})


@pytest.fixture(scope="module", params=[python_machine, wasm_machine])
def blank(request, game):
    return request.param(game.program(4), game._rulebook(4).notation.move_maker)


def test_it_plays_as_a_state_does_and_its_parts_match_its_snapshot(blank, game):
    machine, state = blank.copy(), game.start(4, seed=3)
    machine.start(3)
    while not state.is_over:
        snapshot = machine.snapshot()
        assert (machine.site, machine.to_move) == (snapshot.site, state.to_move)
        assert tuple(machine.variables()) == snapshot.variables
        assert tuple(map(machine.cards, range(len(snapshot.zones)))) == snapshot.zones
        assert machine.legal == state.legal_moves()
        state.apply(machine.legal[-1])
        machine.apply(machine.legal[-1])
    assert (machine.site, machine.to_move, machine.legal) == (OVER, OVER, [])


def test_a_copy_goes_its_own_way_and_a_snapshot_brings_it_back(blank):
    machine = blank.copy()
    machine.start(3)
    first, other = machine.snapshot(), machine.copy()
    other.apply(other.legal[0])
    assert machine.snapshot() == first != other.snapshot()
    other.load(first)
    assert (other.snapshot(), other.legal) == (first, machine.legal)
    other.apply(other.legal[0])
    other.start(3)
    assert other.snapshot() == first

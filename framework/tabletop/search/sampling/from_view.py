"""Puts what a view leaves open in the form that the WebAssembly sampler takes."""

from __future__ import annotations

from tabletop.compiler.ir.types import NONE
from tabletop.engine.view import View
from tabletop.search.sampling.sampler import MOST_DEMANDS, PossibleWorlds


def possible_worlds(view: View) -> PossibleWorlds:
    unknowns, game = view._unknowns, view._sampler.any_game()
    places = [
        (cell, position)
        for cell, cards in enumerate(unknowns.snapshot.zones)
        for position, card in enumerate(cards)
        if card == NONE
    ]
    zones = dict(unknowns.cards)
    for demand in unknowns.demands[MOST_DEMANDS:]:
        # One card that meets it stays where it is, which loses some worlds but adds no false one.
        held = ((cell, card) for cell in demand.zones for card in game.zones[cell])
        cell, card = next((cell, card) for cell, card in held if demand.cards >> card & 1)
        zones[card] = (cell,)
    return PossibleWorlds(game, places, zones, unknowns.demands[:MOST_DEMANDS], unknowns.variables)

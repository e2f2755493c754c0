"""Write a card game as a short text; get a referee, a table, an opponent and a simulator."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tabletop.bots import bot as bot
    from tabletop.cards import Card as Card
    from tabletop.catalogue import load as load
    from tabletop.diagnostics import IllegalMove as IllegalMove
    from tabletop.diagnostics import RulesError as RulesError
    from tabletop.diagnostics import TabletopError as TabletopError
    from tabletop.engine.events import Event as Event
    from tabletop.engine.game import Game as Game
    from tabletop.engine.moves.move import Move as Move
    from tabletop.engine.state import State as State
    from tabletop.engine.view import View as View
    from tabletop.hookspecs import hookimpl as hookimpl
    from tabletop.search.playouts import Playouts as Playouts
    from tabletop.simulation.batch import simulate as simulate
    from tabletop.table.table import Table as Table
else:
    # A name's module is imported at first use, so that each command pays only for its own needs.
    _HOMES = {
        "Card": "cards",
        "Event": "engine.events",
        "Game": "engine.game",
        "IllegalMove": "diagnostics",
        "Move": "engine.moves.move",
        "Playouts": "search.playouts",
        "RulesError": "diagnostics",
        "State": "engine.state",
        "Table": "table.table",
        "TabletopError": "diagnostics",
        "View": "engine.view",
        "bot": "bots",
        "hookimpl": "hookspecs",
        "load": "catalogue",
        "simulate": "simulation.batch",
    }
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'tabletop' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"tabletop.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return __all__

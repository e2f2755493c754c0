"""A whole compiled game, and a stopped game in a form that every back end can read."""

from __future__ import annotations

from dataclasses import replace

from tabletop.cards import Card, Deck
from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir.calls import statements
from tabletop.compiler.ir.nodes import Ask, Body, Call, Local
from tabletop.compiler.ir.types import Variable, Zone
from tabletop.diagnostics import Diagnostic

OVER = -1  # the site, and the seat to move, of a finished game


@immutable(eq=False)
class Program:
    """A game starts as after a `Gather`, with each variable at its initial value.

    It is over when `body` ends, and by then `wins` is set.
    """

    players: int
    teams: tuple[int, ...]  # each seat's team; without teams, each seat is its own
    lowest_wins: bool
    deck: Deck | None
    cards: tuple[Card, ...]  # by card number; copies of one face lie side by side
    in_play: int  # the set of cards that the rules did not take out
    zones: tuple[Zone, ...]  # the stock is first, if there is a deck
    variables: tuple[Variable, ...]
    score: Variable  # a cell a team
    wins: Variable  # a cell a player
    body: Body
    choices: tuple[Ask, ...]  # every `Ask` in the body or a function, by site
    faults: tuple[Diagnostic, ...]
    calls: tuple[Call, ...] = ()  # every `Call` that may come to a choice, by site
    secret_locals: frozenset[int] = frozenset()  # by number, those that may be secret at a choice
    picks: frozenset[int] = frozenset()  # likewise, those that keep an unfinished selection

    def with_body(self, body: Body) -> Program:
        """The same table with other rules, whose sites are numbered."""
        everything = list(statements(body))
        choices = {s.site: s for s in everything if isinstance(s, Ask)}
        calls = {s.site: s for s in everything if isinstance(s, Call) and s.site >= 0}
        return replace(
            self,
            body=body,
            choices=tuple(choices[site] for site in sorted(choices)),
            calls=tuple(calls[site] for site in sorted(calls)),
        )

    def live(self, site: int, calls: tuple[int, ...]) -> tuple[Local, ...]:
        """The locals that a game keeps while it is stopped here."""
        if site == OVER:
            return ()
        return sum([self.calls[call].live for call in calls], ()) + self.choices[site].live


@immutable(slots=True)
class Snapshot:
    """A game stopped at a choice, or over."""

    site: int
    to_move: int
    moves: int  # made so far
    hand_key: int  # see `chance`
    stream: int
    variables: tuple[int, ...]  # by cell number
    zones: tuple[tuple[int, ...], ...]  # card numbers, by cell number
    locals: tuple[int, ...]  # in the order of `Program.live`
    calls: tuple[int, ...] = ()  # the sites of the calls in progress, outermost first

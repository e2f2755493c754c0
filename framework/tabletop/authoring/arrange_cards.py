"""Puts cards where a test wants them by ordinary IR, so that the game replays as any does."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tabletop.card_sets import set_of
from tabletop.compiler.ir import calls, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import CARD, CARDS, NONE, NUMBER, Variable, Zone
from tabletop.compiler.lower.scenario_steps import Given, Stack
from tabletop.diagnostics import Diagnostic, Place, Source, error

_NOWHERE = Place(Source("", ""))
_STOCK = 0
_ORDERED, _USED = fold.ZERO, fold.ONE  # the two counts of stacks
_FIRST_FREE_LOCAL = 2**31


class CardArranger:
    """A program with a last zone for cards out of play, and these stacks after its shuffles."""

    def __init__(self, program: Program, stacks: Sequence[Stack]) -> None:
        self._cards = program.cards
        self._in_play = program.in_play
        self._stacks = stacks
        self._faults = list(program.faults)
        self._next_local = _FIRST_FREE_LOCAL
        cells = sum(zone.size for zone in program.zones)
        aside = Zone("cards out of play", cells, None, 1, (), "nobody", _NOWHERE, False, True)
        cells = sum(variable.size for variable in program.variables)
        slots, most = ("ordered", "used"), len(stacks)
        self._counts = Variable(
            "test stacks", cells, None, 1, slots, "all", _NOWHERE, NUMBER, 0, 0, most, True
        )
        body = program.body
        if stacks:
            body = calls.rewritten(body, lambda code, _: self._stacked(code))
        self._unstarted = replace(
            program.with_body(body),
            zones=(*program.zones, aside) if program.zones else (),
            variables=(*program.variables, self._counts),
            faults=tuple(self._faults),
        )
        self._cells = [
            ir.At(zone, ir.Const(n)) for zone in self._unstarted.zones for n in range(zone.size)
        ]

    def program(self, stacks_at_start: int) -> Program:
        body = self._unstarted.body
        return replace(self._unstarted, body=(*self.order(stacks_at_start), *body))

    def order(self, stacks: int) -> ir.Body:
        """Lets so many of the stacks, in all, take effect."""
        return (ir.Store(self._counts, _ORDERED, ir.Const(stacks)),)

    def _stacked(self, body: ir.Body) -> ir.Body:
        changed: list[ir.Statement] = []
        for statement in body:
            changed.append(walk.with_bodies(statement, self._stacked))
            if isinstance(statement, ir.Shuffle):
                changed.append(self._after_shuffle(statement.at))
        return tuple(changed)

    def _after_shuffle(self, pile: ir.At) -> ir.Statement:
        used = ir.Load(self._counts, _USED)
        each = [
            ir.If(ir.Binary("eq", used, ir.Const(number)), tuple(self._raised(stack, pile)))
            for number, stack in enumerate(self._stacks)
        ]
        count = ir.Store(self._counts, _USED, ir.Binary("add", used, fold.ONE))
        return ir.If(ir.Binary("lt", used, ir.Load(self._counts, _ORDERED)), (*each, count))

    def _raised(self, stack: Stack, pile: ir.At) -> Iterator[ir.Statement]:
        left = ir.Local(self._next_local, CARDS, 0, 0)
        card = ir.Local(self._next_local + 1, CARD, NONE, len(self._cards) - 1)
        self._next_local += 2
        yield ir.Assign(left, ir.Contents(pile))
        for wanted in reversed(stack.cards):
            copies = ir.Const(set_of(self._copies(wanted)), wide=True)
            another = "another " * (stack.cards.count(wanted) > 1)
            message = (
                f"the shuffled `{pile.zone.name}` does not hold {another}{self._cards[wanted]}"
            )
            self._faults.append(Diagnostic(message, stack.place, "`stack []` skips a shuffle"))
            yield ir.Assign(card, ir.Unary("lowest", ir.Binary("intersect", left, copies)))
            yield ir.If(ir.Binary("eq", card, fold.NOTHING), (ir.Fail(len(self._faults) - 1),))
            yield ir.Assign(left, ir.Binary("minus", left, ir.Unary("only", card)))
            yield ir.MoveCard(card, pile, pile)

    def _copies(self, card: int) -> list[int]:
        same = (n for n, other in enumerate(self._cards) if other == self._cards[card])
        return [n for n in same if self._in_play >> n & 1]

    def give(
        self,
        step: Given,
        cell: int,
        faces: Sequence[int],
        zones: Sequence[Sequence[int]],
        settled: Collection[int],
    ) -> ir.Body:
        """Code that makes a zone hold these faces. `settled` are the zones given earlier."""
        aside = len(zones) - 1
        home = {card: where for where, cards in enumerate(zones) for card in cards}
        chosen: list[int] = []
        for face in faces:
            copies = [card for card in self._copies(face) if card not in chosen]
            if not copies:
                message = f"this game has too few of {self._cards[face]} in play for this"
                raise error(message, step.place)
            chosen.append(min(copies, key=lambda c: (home[c] != cell, home[c] in settled)))

        after = [list(cards) for cards in zones]
        displaced = [card for card in zones[cell] if card not in chosen]
        for card in chosen:
            if home[card] != cell:
                source = after[home[card]]
                place = source.index(card)
                source[place : place + 1] = [displaced.pop()] if displaced else []
        after[cell] = chosen
        after[aside if cell == _STOCK or _STOCK in settled else _STOCK][:0] = displaced
        return tuple(self._rearranged(zones, after))

    def _rearranged(
        self, before: Sequence[Sequence[int]], after: Sequence[Sequence[int]]
    ) -> Iterator[ir.Statement]:
        *cells, aside = self._cells
        changed = [n for n in range(len(cells)) if list(before[n]) != list(after[n])]
        for n in changed:
            yield ir.MoveCards(None, cells[n], aside)
        for n in changed:
            yield from (ir.MoveCard(ir.Const(card), aside, cells[n]) for card in after[n])

"""Follows constants and ranges through a program, unrolling short loops on the way.

That settles tests, removes checks that cannot fail, and turns indexes into constants.
"""

from __future__ import annotations

import itertools
from dataclasses import replace

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.costs import Range
from tabletop.compiler.ir.passes.ranges import Ranges
from tabletop.compiler.ir.program import Program

# In nodes.
_UNROLLED_SIZE = 400
_UNROLLED_SIZE_WITH_CHOICES = 1_600
_CHOICE_SIZE = 40
_MOST_GROWTH = 6_000

_MOST_VISITS = 100_000
_FIRST_NEW_LOCAL = 2**32  # far above the checker's numbers
_WIDEST_FOLLOWED = 16  # cells of a family

After = Ranges | None  # None where the code never comes out


class _TooSlow(Exception):
    pass


def propagated(program: Program, resumable: bool) -> ir.Body:
    """A `resumable` game keeps each choice once, and may have any cards and variables there."""
    propagator = _Propagator(program, resumable)
    start = Ranges(len(program.cards))
    propagator.gather(start)
    for variable in program.variables:
        for index in range(variable.size if variable.size <= _WIDEST_FOLLOWED else 0):
            start.known[ir.Load(variable, ir.Const(index))] = variable.initial, variable.initial
    try:
        return propagator.body(program.body, start)[0]
    except _TooSlow:
        return program.body


def _either(*points: After) -> After:
    merged = None
    for point in points:
        if point:
            merged = merged.either(point) if merged else point.copy()
    return merged


class _Propagator:
    def __init__(self, program: Program, resumable: bool) -> None:
        self._program = program
        self._resumable = resumable
        self._exits: list[tuple[int, list[Ranges]]] = []
        self._visits = 0
        self._numbers = itertools.count(_FIRST_NEW_LOCAL)
        self._growth = 0
        self._unrolled: set[int] = set()
        self._size(program.body)
        # What each loop was found to change, so that a later visit need not find it again.
        self._widened: dict[int, dict[ir.Expr, Range | None]] = {}

    def body(self, body: ir.Body, at: After) -> tuple[ir.Body, After]:
        """Changes `at` as it goes."""
        written: list[ir.Statement] = []
        for statement in body:
            if at is None:
                break
            self._visits += 1
            if self._visits > _MOST_VISITS:
                raise _TooSlow
            statements, at = self._statement(statement, at)
            written += statements
        return tuple(written), at

    def gather(self, at: Ranges) -> None:
        for number, zone in enumerate(self._program.zones):
            at.forget(zone)
            is_stock = number == 0 and self._program.deck is not None
            size = self._program.in_play.bit_count() if is_stock else 0
            if zone.size == 1:
                at.known[ir.Size(ir.At(zone, fold.ZERO))] = size, size

    def _size(self, body: ir.Body) -> int:
        """Chooses the loops to unroll, innermost first, and gives the size after that."""
        total = 0
        for statement in body:
            size = sum(map(self._size, walk.bodies(statement)))
            size += _CHOICE_SIZE if isinstance(statement, ir.Ask) else 1
            size += sum(1 for expr in walk.reads(statement) for _ in walk.subexpressions(expr))
            match statement:
                case ir.Repeat(count=ir.Const(count)) if self._unrolls(statement, size * count):
                    self._unrolled.add(id(statement))
                    self._growth += size * (count - 1)
                    size *= count
            total += size
        return total

    def _unrolls(self, repeat: ir.Repeat, size: int) -> bool:
        if size > _UNROLLED_SIZE_WITH_CHOICES or self._growth + size > _MOST_GROWTH:
            return False
        inside = list(walk.statements(repeat.body))
        if walk.asks(repeat.body):
            is_innermost = not any(isinstance(s, ir.Repeat) and walk.asks(s.body) for s in inside)
            return is_innermost and not self._resumable
        offers = (isinstance(s, ir.Offer | ir.OfferCards | ir.OfferRange) for s in inside)
        return size <= _UNROLLED_SIZE and not any(offers)

    def _statement(self, original: ir.Statement, at: Ranges) -> tuple[ir.Body, After]:
        match original:
            case ir.Block(label, inner):
                return self._block(label, inner, at)
            case ir.Repeat(label, counter, ir.Const(count), inner) if (
                id(original) in self._unrolled
            ):
                passes = ((ir.Assign(counter, ir.Const(n)), *inner) for n in range(count))
                return self._block(label, sum(passes, ()), at)
            case ir.Loop() | ir.Repeat():
                return self._loop(original, at)
            case ir.Ask():
                return self._ask(original, at)
        statement = walk.with_reads(original, at.simplified)
        match statement:
            case ir.If(ir.Const(holds), then, otherwise):
                return self.body(then if holds else otherwise, at)
            case ir.If(test, then, otherwise):
                other = at.copy()
                at.assume(test, True)
                other.assume(test, False)
                (then, first), (otherwise, second) = (
                    self.body(then, at),
                    self.body(otherwise, other),
                )
                return (ir.If(test, then, otherwise),), _either(first, second)
            case ir.Exit(label):
                next(points for known, points in reversed(self._exits) if known == label).append(at)
                return (statement,), None
            case ir.Fail():
                return (statement,), None
        if isinstance(statement, ir.MoveCard | ir.MoveCards | ir.Deal):
            at.disturb(statement.source.zone)
        naming = self._name_card(statement, at) if isinstance(statement, ir.MoveCard) else ()
        self._follow(statement, at)
        return (*naming, statement), at

    def _name_card(self, move: ir.MoveCard, at: Ranges) -> ir.Body:
        """Keeps a card that goes to a known place of a pile, so that it need not be read back."""
        if move.position is not None or move.source.zone is move.target.zone:
            at.disturb(move.target.zone)
        elif move.target.zone.ordered and isinstance(move.target.index, ir.Const):
            least, most = at.of(ir.Size(move.target))
            if least == most:
                local = at.card_local(next(self._numbers))
                at.known[ir.CardAt(move.target, ir.Const(least))] = local.number, local.number
                return (ir.Assign(local, move.card),)
        return ()

    def _follow(self, statement: ir.Statement, at: Ranges) -> None:
        match statement:
            case ir.Assign(local, value):
                at.assign(local, value)
            case ir.Store(variable, index, value):
                at.assign(ir.Load(variable, index), value)
            case ir.Draw(local, bound):
                at.known[local] = 0, max(0, at.of(bound)[1] - 1)
            case ir.MoveCard(_, source, target):
                at.resize(source, -1)
                at.resize(target, 1)
            case ir.Deal(ir.Const(count), source, target):
                at.resize(source, -count)
                at.resize(target, count)
            case ir.Deal(_, source, target) | ir.MoveCards(_, source, target):
                at.resize(source, None)
                is_all = isinstance(statement, ir.MoveCards) and statement.cards is None
                if is_all and isinstance(source.index, ir.Const):
                    at.known[ir.Size(source)] = 0, 0
                at.resize(target, None)
            case ir.Shuffle(pile):
                at.disturb(pile.zone)
            case ir.Gather():
                self.gather(at)

    def _inside(self, label: int, body: ir.Body, at: Ranges) -> tuple[ir.Body, After, list[Ranges]]:
        self._exits.append((label, []))
        return *self.body(body, at), self._exits.pop()[1]

    def _block(self, label: int, body: ir.Body, at: Ranges) -> tuple[ir.Body, After]:
        body, end, exits = self._inside(label, body, at)
        return ((ir.Block(label, body),), _either(end, *exits)) if exits else (body, end)

    def _loop(self, loop: ir.Loop | ir.Repeat, before: Ranges) -> tuple[ir.Body, After]:
        """Widens what is known at its head until a pass keeps it true: once, and then for good."""
        widened = self._widened.setdefault(id(loop), {})
        fewest, most = before.of(loop.count) if isinstance(loop, ir.Repeat) else (1, 1)
        if most <= 0:
            return (), before
        while True:
            head = _widen(before, widened)
            if isinstance(loop, ir.Repeat):
                head.known[loop.counter] = 0, most - 1
            body, end, exits = self._inside(loop.label, loop.body, head.copy())
            both = head.either(end).known if end else head.known
            if both == head.known:
                break
            for key, was in head.known.items():
                if both.get(key) != was:
                    widened[key] = None if key in widened else both.get(key)
        if isinstance(loop, ir.Repeat):
            after = _either(end, before if fewest <= 0 else None, *exits)
            if after:
                after.known.pop(loop.counter, None)
            return (replace(loop, body=body),), after
        return (replace(loop, body=body),), _either(*exits)

    def _ask(self, ask: ir.Ask, before: Ranges) -> tuple[ir.Body, After]:
        if self._resumable:
            before.forget()
        at: After = before
        offers = []
        for alternative in ask.alternatives:
            offered, at = self.body(alternative.offers, at)
            offers.append(offered)
        alternatives, ends = [], []
        for alternative, offered in zip(ask.alternatives, offers, strict=True):
            chosen = _either(at)
            for parameter in alternative.parameters if chosen else ():
                assert chosen
                chosen.known.pop(parameter.local, None)
            body, end = self.body(alternative.body, chosen)
            alternatives.append(replace(alternative, offers=offered, body=body))
            ends.append(end)
        return (replace(ask, alternatives=tuple(alternatives)),), _either(*ends)


def _widen(before: Ranges, widened: dict[ir.Expr, Range | None]) -> Ranges:
    head = before.copy()
    for key, wider in widened.items():
        if (known := head.known.pop(key, None)) and wider:
            head.known[key] = min(known[0], wider[0]), max(known[1], wider[1])
    return head

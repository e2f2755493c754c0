"""Follows constants and ranges through a program, unrolling short loops on the way.

That settles tests, removes checks that cannot fail, and turns indexes into constants. Each
function is followed once, by itself, and a call forgets whatever its function may change.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field, replace

from tabletop.compiler.ir import calls, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.costs import Range
from tabletop.compiler.ir.passes.ranges import Holder, Ranges
from tabletop.compiler.ir.program import Program

# In nodes.
_UNROLLED_SIZE = 400
_UNROLLED_SIZE_WITH_CHOICES = 1_600
_CHOICE_SIZE = 40
_MOST_GROWTH = 6_000
_LARGEST_RETRIED = 10_000

_MOST_RETRIES = 8  # of one loop
_FIRST_NEW_LOCAL = 2**32  # far above the front end's numbers
_WIDEST_FOLLOWED = 16  # cells of a family

After = Ranges | None  # None where the code never comes out


@dataclass
class _Loop:
    """What is found out about a loop, so that a later visit need not find it again."""

    is_unrolled: bool
    retries: int  # how many more passes may be spent on finding what it keeps true
    widened: dict[ir.Expr, Range | None] = field(default_factory=dict)


def propagated(program: Program, resumable: bool) -> ir.Body:
    """A `resumable` game keeps each choice once, and may have any cards and variables there."""
    return calls.rewritten(program.body, _Propagator(program, resumable).function)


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
        self._numbers = itertools.count(_FIRST_NEW_LOCAL)
        self._growth = 0
        self._loops: dict[int, _Loop] = {}  # by `id`
        self._state = frozenset[Holder]((*program.variables, *program.zones))
        self._changed_by: dict[ir.Function, frozenset[Holder]] = {}

    def function(self, body: ir.Body, function: ir.Function | None) -> ir.Body:
        start = Ranges(len(self._program.cards))
        if function is None:
            self._gather(start)
            for variable in self._program.variables:
                for index in range(variable.size if variable.size <= _WIDEST_FOLLOWED else 0):
                    start.assign(ir.Load(variable, ir.Const(index)), ir.Const(variable.initial))
        self._size(body)
        return self._inside(ir.END_GAME, body, start)[0]

    def body(self, body: ir.Body, at: After) -> tuple[ir.Body, After]:
        """Changes `at` as it goes."""
        written: list[ir.Statement] = []
        for statement in body:
            if at is None:
                break
            at.trim()
            statements, at = self._statement(statement, at)
            written += statements
        return tuple(written), at

    def _gather(self, at: Ranges) -> None:
        at.forget(self._program.zones)
        for number, zone in enumerate(self._program.zones):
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
                    self._loops[id(statement)] = _Loop(True, 0)
                    self._growth += size * (count - 1)
                    size *= count
                case ir.Repeat() | ir.Loop():
                    retries = _MOST_RETRIES if size <= _LARGEST_RETRIED else 0
                    self._loops[id(statement)] = _Loop(False, retries)
            total += size
        return total

    def _unrolls(self, repeat: ir.Repeat, size: int) -> bool:
        if size > _UNROLLED_SIZE_WITH_CHOICES or self._growth + size > _MOST_GROWTH:
            return False
        inside = list(walk.statements(repeat.body))
        if calls.does(repeat.body, ir.Ask):
            inner = (s.body for s in inside if isinstance(s, ir.Repeat))
            return not self._resumable and not any(calls.does(body, ir.Ask) for body in inner)
        offers = (isinstance(s, ir.Offer | ir.OfferCards | ir.OfferRange) for s in inside)
        return size <= _UNROLLED_SIZE and not any(offers)

    def _statement(self, original: ir.Statement, at: Ranges) -> tuple[ir.Body, After]:
        match original:
            case ir.Block(label, inner):
                return self._block(label, inner, at)
            case ir.Repeat(label, counter, ir.Const(count), inner) if self._loops[
                id(original)
            ].is_unrolled:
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
                self._leave(label, at)
                return (statement,), None
            case ir.Fail():
                return (statement,), None
            case ir.Call(function):
                at.forget(self._changes((statement,)))
                if calls.ends_game(function):
                    self._leave(ir.END_GAME, at.copy())
                return (statement,), at if calls.returns(function) else None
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
                self._gather(at)
            case ir.Tick() | ir.EndHand() | ir.Offer() | ir.OfferCards() | ir.OfferRange():
                pass
            case _:
                raise AssertionError(f"this cannot be followed: {statement}")

    def _changes(self, body: ir.Body) -> set[Holder]:
        """All that may be different after it."""
        changed: set[Holder] = set()
        for statement in walk.statements(body):
            changed.update(walk.assigned(statement))
            match statement:
                case ir.Store(variable):
                    changed.add(variable)
                case ir.MoveCard() | ir.MoveCards() | ir.Deal():
                    changed.update((statement.source.zone, statement.target.zone))
                case ir.Shuffle(pile):
                    changed.add(pile.zone)
                case ir.Gather():
                    changed.update(self._program.zones)
                case ir.Ask() if self._resumable:
                    changed |= self._state
                case ir.Call(function):
                    if function not in self._changed_by:
                        self._changed_by[function] = self._state & self._changes(function.body)
                    changed |= self._changed_by[function]
        return changed

    def _leave(self, label: int, at: Ranges) -> None:
        next(points for known, points in reversed(self._exits) if known == label).append(at)

    def _inside(self, label: int, body: ir.Body, at: Ranges) -> tuple[ir.Body, After, list[Ranges]]:
        self._exits.append((label, []))
        return *self.body(body, at), self._exits.pop()[1]

    def _block(self, label: int, body: ir.Body, at: Ranges) -> tuple[ir.Body, After]:
        body, end, exits = self._inside(label, body, at)
        return ((ir.Block(label, body),), _either(end, *exits)) if exits else (body, end)

    def _loop(self, loop: ir.Loop | ir.Repeat, before: Ranges) -> tuple[ir.Body, After]:
        """Widens what is known at its head until a pass keeps it true: once, and then for good.

        When its retries are spent it forgets all that the loop may change, so one pass is enough.
        """
        found = self._loops[id(loop)]
        widened = found.widened
        fewest, most = before.of(loop.count) if isinstance(loop, ir.Repeat) else (1, 1)
        if most <= 0:
            return (), before
        while True:
            head = _widen(before, widened)
            if is_last := not found.retries:
                head.forget(self._changes(loop.body))
            if isinstance(loop, ir.Repeat):
                head.known[loop.counter] = 0, most - 1
            body, end, exits = self._inside(loop.label, loop.body, head.copy())
            both = head.either(end).known if end else head.known
            if is_last or both == head.known:
                break
            found.retries -= 1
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
            before.forget(self._state)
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

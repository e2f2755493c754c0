"""Two ways to find the legal moves of a choice: list them all, or only count them and take one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tabletop import limits
from tabletop.backends.wasm import sets
from tabletop.backends.wasm.emitter import AnyOffer, Emitter
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Words
from tabletop.backends.wasm.wat import Function, Operand, Value, load, select, value
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir


class MoveList:
    """Rows of 32-bit cells in memory: an alternative's number, and then its arguments."""

    def __init__(self, layout: MemoryLayout) -> None:
        alternatives = (a for ask in layout.program.choices for a in ask.alternatives)
        self.cells = 1 + max((len(a.parameters) for a in alternatives), default=0)
        self.address = layout.reserve((limits.LEGAL_MOVES + 1) * self.cells * 4)

    def cell(self, row: Value, column: int) -> Value:
        return load(self.address + 4 * column, row * (4 * self.cells), size=4, signed=True)

    def copy_row(self, code: Function, source: Value, target: Value) -> None:
        for column in range(self.cells):
            at = target * (4 * self.cells)
            code.store(self.address + 4 * column, at, self.cell(source, column), size=4)

    def fill(self, emitter: Emitter, ask: ir.Ask) -> Value:
        """Lists every legal move, and gives their number."""
        rows = emitter.code.temporary(0)
        for number in range(len(ask.alternatives)):
            self.append(emitter, ask, number, rows)
        emitter.values.fail(ask.no_move, rows.is_zero())
        return rows

    def append(self, emitter: Emitter, ask: ir.Ask, number: int, rows: Value) -> None:
        """Lists the moves of one alternative, counting them in the local `rows`."""
        code, values = emitter.code, emitter.values
        arguments = _arguments(emitter, ask.alternatives[number])

        def add(*cells: Value, counts: Operand = 1) -> None:
            for column, cell in enumerate((value(number), *cells)):
                code.store(self.address + 4 * column, rows * (4 * self.cells), cell, size=4)
            code.set(rows, rows + counts)
            values.fail(ask.too_many, rows.compare("gt_s", limits.LEGAL_MOVES))

        def on_offer(offer: AnyOffer) -> None:
            match offer:
                case ir.Offer():
                    add(*arguments)
                case ir.OfferCards(cards):
                    with values.sets.each(values.cards(cards)) as card:
                        add(*arguments[:-1], card)
                case ir.OfferRange():
                    low = code.keep(values.number(offer.low))
                    with code.count(code.keep(values.number(offer.high) - low + 1)) as step:
                        add(*arguments[:-1], low + step)

        emitter.offers(
            ask.alternatives[number], on_offer, lambda test: add(*arguments, counts=test)
        )

    def take(self, emitter: Emitter, ask: ir.Ask, row: Value) -> Value:
        """Puts a listed move in its parameters' locals, and gives its alternative's number."""
        code = emitter.code
        taken = value(0) if len(ask.alternatives) == 1 else code.keep(self.cell(row, 0))
        for number, alternative in enumerate(ask.alternatives):
            cells = [self.cell(row, 1 + column) for column in range(len(alternative.parameters))]
            _set_arguments(emitter, alternative, cells, _is(taken, number))
        return taken


@dataclass(frozen=True)
class _Run:
    """Moves of one alternative that lie together. `nth` gives the arguments of one of them."""

    alternative: int
    count: Value
    nth: Callable[[Value], list[Value]]
    most: int


def take_one(
    emitter: Emitter, ask: ir.Ask, moves: MoveList, pick: Callable[[Value], Value]
) -> Value:
    """Takes the move whose index `pick` gives for their number, as `Emitter.choose` must.

    Only offers made in a loop are listed, and a range then takes one row. Any other is kept as its
    set of cards or its range.
    """
    code = emitter.code
    runs: list[_Run] = []
    rows = code.temporary(0)
    for number, alternative in enumerate(ask.alternatives):
        offers = [s for s in walk.statements(alternative.offers) if isinstance(s, AnyOffer)]
        are_ranges = all(isinstance(offer, ir.OfferRange) for offer in offers)
        if are_ranges and _offers_in_a_loop(alternative.offers):
            runs.append(_ranges(emitter, ask, number, moves, rows))
        elif _offers_in_a_loop(alternative.offers):
            first = code.keep(rows)
            moves.append(emitter, ask, number, rows)
            nth = partial(_listed, moves, first, len(alternative.parameters))
            runs.append(_Run(number, code.keep(rows - first), nth, limits.LEGAL_MOVES))
        else:
            runs += _unlisted(emitter, number, alternative)
    total = code.keep(sum((run.count for run in runs), value(0)))
    if sum(run.most for run in runs) > limits.LEGAL_MOVES:
        emitter.values.fail(ask.too_many, total.compare("gt_s", limits.LEGAL_MOVES))
    emitter.values.fail(ask.no_move, total.is_zero())

    index, taken = code.temporary(pick(total)), code.temporary(0)
    with code.block() as found:
        for run in runs:
            with code.block() as later:
                if run is not runs[-1]:
                    code.jump(later, index.compare("ge_u", run.count))
                _set_arguments(emitter, ask.alternatives[run.alternative], run.nth(index))
                code.set(taken, run.alternative)
                code.jump(found)
            code.set(index, index - run.count)
    return taken


def _listed(moves: MoveList, first: Value, arguments: int, index: Value) -> list[Value]:
    return [moves.cell(first + index, 1 + column) for column in range(arguments)]


def _ranges(emitter: Emitter, ask: ir.Ask, number: int, moves: MoveList, rows: Value) -> _Run:
    """Lists a row for each range: how many moves there are up to its end, and its last move."""
    code, values = emitter.code, emitter.values
    arguments = _arguments(emitter, ask.alternatives[number])
    first, count = code.keep(rows), code.temporary(0)

    def on_offer(offer: AnyOffer) -> None:
        assert isinstance(offer, ir.OfferRange)
        low, high = (code.keep(values.number(end)) for end in (offer.low, offer.high))
        has_moves = code.keep(low.compare("le_s", high))
        code.set(count, count + select(has_moves, high - low + 1, 0))
        for column, cell in enumerate((count, *arguments[:-1], high)):
            code.store(moves.address + 4 * column, rows * (4 * moves.cells), cell, size=4)
        code.set(rows, rows + has_moves)
        most = select(count.compare("gt_s", rows), count, rows)
        values.fail(ask.too_many, most.compare("gt_s", limits.LEGAL_MOVES))

    def nth(index: Value) -> list[Value]:
        row = code.temporary(first)
        with code.block() as found, code.count(count):
            code.jump(found, index.compare("lt_s", moves.cell(row, 0)))
            code.set(row, row + 1)
        *leading, high = _listed(moves, row, len(arguments), value(0))
        return [*leading, high - (moves.cell(row, 0) - 1 - index)]

    emitter.offers(ask.alternatives[number], on_offer)
    return _Run(number, count, nth, limits.LEGAL_MOVES)


def _unlisted(emitter: Emitter, number: int, alternative: ir.Alternative) -> list[_Run]:
    """A run for each offer, of which none is made twice."""
    code, values = emitter.code, emitter.values
    arguments = _arguments(emitter, alternative)
    offers = [s for s in walk.statements(alternative.offers) if isinstance(s, AnyOffer)]
    # These outlast the statements that set them, so they are made first.
    width = len(arguments) + emitter.layout.words
    kept = [(code.temporary(0), [code.temporary(0) for _ in range(width)]) for _ in offers]
    runs: list[_Run] = []

    def on_offer(offer: AnyOffer, test: Operand = 1) -> None:
        count, saved = kept[len(runs)]
        leading = saved[: len(arguments) - (not isinstance(offer, ir.Offer))]
        rest: Words = saved[len(arguments) :]
        for local, argument in zip(leading, arguments, strict=False):
            code.set(local, argument)
        match offer:
            case ir.Offer():
                code.set(count, test)
                runs.append(_Run(number, count, lambda _: leading, 1))
            case ir.OfferCards(cards):
                emitter.storage.assign(rest, values.cards(cards))
                code.set(count, sets.count(rest))
                most = len(emitter.program.cards)
                runs.append(
                    _Run(number, count, lambda n: [*leading, values.sets.nth(rest, n)], most)
                )
            case ir.OfferRange(low, high):
                code.set(rest[0], values.number(low))
                span = code.keep(values.number(high) - rest[0] + 1)
                code.set(count, select(span.compare("gt_s", 0), span, 0))
                most = max(0, fold.bounds(high)[1] - fold.bounds(low)[0] + 1)
                runs.append(_Run(number, count, lambda n: [*leading, rest[0] + n], most))

    emitter.offers(alternative, on_offer, partial(on_offer, ir.Offer()))
    return runs


def _offers_in_a_loop(body: ir.Body) -> bool:
    loops = (s for s in walk.statements(body) if isinstance(s, ir.Loop | ir.Repeat))
    return any(isinstance(s, AnyOffer) for loop in loops for s in walk.statements(loop.body))


def _arguments(emitter: Emitter, alternative: ir.Alternative) -> list[Value]:
    return [emitter.storage.local(parameter.local)[0] for parameter in alternative.parameters]


def _is(taken: Value, number: int) -> Value | None:
    return None if taken.known == number else taken.compare("eq", number)


def _set_arguments(
    emitter: Emitter, alternative: ir.Alternative, to: list[Value], test: Value | None = None
) -> None:
    for local, argument in zip(_arguments(emitter, alternative), to, strict=True):
        emitter.code.set(local, argument if test is None else select(test, argument, local))

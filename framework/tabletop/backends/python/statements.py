"""Statements and functions that stay whole, as indented lines of Python.

`t` counts the steps since the last move, and `m` is the list of legal moves while it is built.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from tabletop import limits
from tabletop.backends.machine import TAKES_NOTES, Mode
from tabletop.backends.python.card_moves import TELL, CardMove, CardMoves
from tabletop.backends.python.cells import HAND_KEY, STREAM, VARIABLES
from tabletop.backends.python.expressions import Expressions
from tabletop.backends.python.flow import Segment, given
from tabletop.backends.python.move_tables import CHUNK, CHUNK_MASK, MoveTable
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program

_MOST_CHUNKS = 8

Note = ir.Announce | ir.Reveal | ir.Told | ir.Glimpse | ir.Fact | ir.Peek | ir.Hide | ir.Unclear


@dataclass
class _Open:
    """A Python loop being written. Loop number `n` has the flag `x{n}`, set to leave it."""

    label: int
    has_flag: bool = False
    escapes: set[int] = field(default_factory=set)  # the outer loops left from inside it


class Statements:
    def __init__(
        self,
        program: Program,
        expressions: Expressions,
        mode: Mode,
        table_of: Callable[[ir.Alternative], MoveTable],
        leave: Callable[[Segment], list[str]],
    ) -> None:
        self._expressions = expressions
        self._value = expressions.value
        self._mode = mode
        self._table_of = table_of
        self._leave = leave
        self._card_moves = CardMoves(expressions, mode)
        self._shifts = range(0, len(program.cards), CHUNK)
        self._loops: list[_Open] = []
        self._names: dict[ir.Function, str] = {}
        self._unwritten: list[tuple[ir.Function, Segment]] = []

    def functions(self) -> list[str]:
        """Those that the lines so far call. One that counts steps takes `t` and gives it back."""
        lines = []
        while self._unwritten:
            function, segment = self._unwritten.pop()
            parameters = self._passed(function, function.parameters)
            lines += [f"def {self._names[function]}(s, {parameters}):"]
            lines += self._nested(function.body, segment)
            lines += [f" return {self._passed(function, function.results)}"]
        return lines

    def lines(self, statement: ir.Statement, segment: Segment) -> list[str]:
        value = self._value
        match statement:
            case ir.Assign(local, expr):
                return [f"{value(local)} = {value(expr)}"]
            case ir.Store():
                return self._store(statement)
            case ir.Draw(local, bound) if self._mode == "replaying":
                return [f"{value(local)} = {TELL}.below({value(bound)})"]
            case ir.Draw(local, bound):
                lines = [f"s[{STREAM}], {value(local)} = below(s[{STREAM}], {value(bound)})"]
                if statement.picks_starter and self._mode == "recording":
                    lines.append(f"{value(local)} = {TELL}.starter({value(local)}, {value(bound)})")
                return lines
            case ir.If(test, then, otherwise):
                lines = [f"if {self._expressions.test(test)}:", *self._nested(then, segment)]
                return [*lines, "else:", *self._nested(otherwise, segment)] if otherwise else lines
            case ir.Block() | ir.Loop() | ir.Repeat():
                return self._loop(statement, segment)
            case ir.Exit(label):
                return self._exit(label, segment)
            case ir.Call():
                return self._call(statement, segment)
            case ir.Tick(fault, steps):
                guard = f"if t > {limits.STEPS_BETWEEN_CHOICES}: fail({fault:d})"
                return [f"t += {steps:d}", guard]
            case ir.Fail(fault):
                return [f"fail({fault:d})"]
            case ir.EndHand():
                rekey = f"s[{HAND_KEY}] = s[{STREAM}] = next_hand(s[{HAND_KEY}])"
                return [rekey, f"{TELL}.end_hand()"] if self._mode in TAKES_NOTES else [rekey]
            case ir.Offer() | ir.OfferCards() | ir.OfferRange():
                assert segment.offering
                return self._offer(statement, *segment.offering)
            case ir.Refuse(sentence):
                return [f"raise Refused({self._sentence(sentence)})"]
            case ir.Trace(place):
                if self._mode != "traced":
                    return []
                return [f"if {TELL}: {TELL}({self._expressions.constant(place)})"]
            case _ if isinstance(statement, Note):
                return [f"{TELL}.{self._note(statement)}"] if self._mode in TAKES_NOTES else []
            case _ if isinstance(statement, CardMove):
                return self._card_moves.lines(statement)
        raise AssertionError(f"this cannot stay whole: {statement}")

    def _call(self, call: ir.Call, segment: Segment) -> list[str]:
        function = call.function
        if function not in self._names:
            self._names[function] = f"f{len(self._names)}"
            self._unwritten.append((function, segment))
        source = f"{self._names[function]}(s, {self._passed(function, call.arguments)})"
        results = self._passed(function, call.results)
        return [f"{results} = {source}" if results else source]

    def _passed(self, function: ir.Function, values: tuple[ir.Expr, ...]) -> str:
        return ", ".join(["t"] * calls.does(function, ir.Tick) + [*map(self._value, values)])

    def _nested(self, body: ir.Body, segment: Segment) -> list[str]:
        return [f" {line}" for part in body for line in self.lines(part, segment)] or [" pass"]

    def _loop(self, loop: ir.Block | ir.Loop | ir.Repeat, segment: Segment) -> list[str]:
        self._loops.append(_Open(loop.label))
        body = self._nested(loop.body, segment)
        closed = self._loops.pop()
        lines = [f"x{len(self._loops)} = False"] if closed.has_flag else []
        if isinstance(loop, ir.Repeat):
            lines += [
                f"for {self._value(loop.counter)} in range({self._value(loop.count)}):",
                *body,
            ]
        else:
            lines += ["while True:", *body, *([" break"] if isinstance(loop, ir.Block) else [])]
        if closed.escapes:
            lines.append(f"if {' or '.join(f'x{n}' for n in sorted(closed.escapes))}: break")
        return lines

    def _exit(self, label: int, segment: Segment) -> list[str]:
        matches = [n for n, loop in enumerate(self._loops) if loop.label == label]
        if not matches:
            return self._leave(segment.exits[label])
        target = matches[-1]
        if target == len(self._loops) - 1:
            return ["break"]
        self._loops[target].has_flag = True
        for inner in self._loops[target + 1 :]:
            inner.escapes.add(target)
        return [f"x{target} = True", "break"]

    def _store(self, store: ir.Store) -> list[str]:
        first, value = VARIABLES + store.variable.base, self._value(store.value)
        if isinstance(store.index, ir.Const | ir.Local):
            return [f"{self._expressions.cell(first, store.index)} = {value}"]
        # Python would work the value out before the index, and either can fault.
        return [f"i = {self._value(store.index)}", f"s[{first} + i] = {value}"]

    def _offer(
        self,
        offer: ir.Offer | ir.OfferCards | ir.OfferRange,
        ask: ir.Ask,
        alternative: ir.Alternative,
    ) -> list[str]:
        table = self._table_of(alternative)
        name = self._expressions.constant(table)
        earlier = "".join(f"{self._value(one.local)}, " for one in given(offer, alternative))
        too_many = f"> {limits.LEGAL_MOVES}: fail({ask.too_many:d})"
        check = [f"if len(m) {too_many}"] if _can_overflow(ask) else []
        match offer:
            case ir.Offer() if not earlier:
                return [f"m.append({self._expressions.constant(table.move(()))})", *check]
            case ir.Offer():
                return [f"m.append({name}.move(({earlier})))", *check]
            case ir.OfferCards(cards) if earlier or len(self._shifts) > _MOST_CHUNKS:
                return [f"m += {name}.cards(({earlier}), {self._value(cards)})", *check]
            case ir.OfferCards(cards):
                return [f"b = {self._value(cards)}", *self._by_chunks(table), *check]
            case ir.OfferRange(low, high):
                return [
                    f"i = {self._value(low)}",
                    f"j = {self._value(high)}",
                    f"if len(m) + j - i + 1 {too_many}",
                    f"m += {name}.span(({earlier}), i, j)",
                ]

    def _by_chunks(self, table: MoveTable) -> list[str]:
        """Offers the cards in `b`."""
        constant = self._expressions.constant
        lines = []
        for shift in self._shifts:
            bits = f"b >> {shift}" if shift else "b"
            bits += "" if shift == self._shifts[-1] else f" & {CHUNK_MASK}"
            moves = f"{constant(table.chunk(shift))}[n] or {constant(table)}.fill({shift}, n)"
            lines.append(f"if n := {bits}: m += {moves}")
        return lines

    def _note(self, note: Note) -> str:
        constant = self._expressions.constant

        def values(*exprs: ir.Expr | None) -> str:
            return ", ".join("None" if expr is None else self._value(expr) for expr in exprs)

        match note:
            case ir.Announce(sentence, None):
                return f"announce({self._sentence(sentence)})"
            case ir.Announce(sentence, cue):
                return f"cue({cue!r}, {self._sentence(sentence)})"
            case ir.Reveal(cards, at, to):
                return f"reveal({values(cards)}, {self._cell(at)}, {values(to)})"
            case ir.Told(value, type):
                return f"told({values(value)}, {constant(type)})"
            case ir.Glimpse(variable, index):
                return f"glimpse({variable.base:d} + {values(index)})"
            case ir.Fact(at, cards, least, most, position):
                return f"fact({self._cell(at)}, {values(cards, least, most, position)})"
            case ir.Peek():
                return f"peek({constant(note)}, {values(note.index, note.cards, note.position)})"
            case ir.Hide():
                return f"hide({constant(note)}, {values(note.index)})"
            case ir.Unclear(until):
                return f"unclear({constant(until)})"

    def _cell(self, at: ir.At) -> str:
        return f"{at.zone.base:d} + {self._value(at.index)}"

    def _sentence(self, sentence: ir.Sentence) -> str:
        shown = [part.value for part in sentence if isinstance(part, ir.Shown)]
        values = "".join(f"{self._value(value)}, " for value in shown)
        return f"{self._expressions.constant(sentence)}, ({values})"


def _can_overflow(ask: ir.Ask) -> bool:
    """False for the commonest choice, one card, which cannot come near the limit."""
    parameters = ask.alternatives[0].parameters
    is_one_card = [parameter.local.type.kind for parameter in parameters] == ["card"]
    return len(ask.alternatives) > 1 or not is_one_card

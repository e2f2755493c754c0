"""WebAssembly text: 64-bit values that combine by Python's operators, and a function builder."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

WORD = 2**64 - 1


class Value:
    """Code that gives an i64 and has no effect. It runs each time that it is used."""

    __slots__ = ("code", "flag", "known", "name")

    def __init__(
        self, code: str, *, known: int | None = None, flag: str = "", name: str = ""
    ) -> None:
        self.code = code
        self.known = known  # a constant's value, signed
        self.flag = flag  # the same value as an i32, if it is a truth that was made as one
        self.name = name  # if it is a local or a global

    def __str__(self) -> str:
        return self.code

    @property
    def test(self) -> str:
        """An i32 that is 1 unless this is 0."""
        return self.flag or f"(i64.ne {self} (i64.const 0))"

    def __add__(self, other: Operand) -> Value:
        return _combine("add", operator.add, self, other, identity=0)

    def __sub__(self, other: Operand) -> Value:
        return _combine("sub", operator.sub, self, other, identity=0)

    def __mul__(self, other: Operand) -> Value:
        return _combine("mul", operator.mul, self, other, identity=1, absorbing=0)

    def __and__(self, other: Operand) -> Value:
        if isinstance(other, Value) and self.flag and other.flag:
            return truth(f"(i32.and {self.flag} {other.flag})")
        return _combine("and", operator.and_, self, other, identity=-1, absorbing=0)

    def __or__(self, other: Operand) -> Value:
        if isinstance(other, Value) and self.flag and other.flag:
            return truth(f"(i32.or {self.flag} {other.flag})")
        return _combine("or", operator.or_, self, other, identity=0, absorbing=-1)

    def __xor__(self, other: Operand) -> Value:
        return _combine("xor", operator.xor, self, other, identity=0)

    def __invert__(self) -> Value:
        return self ^ -1

    def __lshift__(self, other: Operand) -> Value:
        return _combine("shl", lambda a, b: a << (b & 63), self, other, identity=0)

    def __rshift__(self, other: Operand) -> Value:
        """Shifts zeros in."""
        return _combine("shr_u", lambda a, b: (a & WORD) >> (b & 63), self, other, identity=0)

    def op(self, name: str, other: Operand | None = None) -> Value:
        return Value(f"(i64.{name} {self} {'' if other is None else value(other)})")

    def compare(self, relation: str, other: Operand) -> Value:
        return truth(f"(i64.{relation} {self} {value(other)})")

    def is_zero(self) -> Value:
        return truth(f"(i32.eqz {self.flag})" if self.flag else f"(i64.eqz {self})")

    def bit_count(self) -> Value:
        return self.op("popcnt") if self.known is None else value((self.known & WORD).bit_count())


Operand = Value | int


def as_signed(word: int) -> int:
    return ((word + 2**63) & WORD) - 2**63


def value(operand: Operand) -> Value:
    if isinstance(operand, Value):
        return operand
    signed = as_signed(operand)
    return Value(f"(i64.const {signed})", known=signed)


def truth(flag: str) -> Value:
    return Value(f"(i64.extend_i32_u {flag})", flag=flag)


def select(test: Value, then: Operand, otherwise: Operand) -> Value:
    """Works out both sides, and takes one without a branch."""
    then, otherwise = value(then), value(otherwise)
    if test.known is not None or then.code == otherwise.code:
        return then if test.known else otherwise
    return Value(f"(select {then} {otherwise} {test.test})")


def _combine(
    name: str,
    fold: Callable[[int, int], int],
    left: Value,
    other: Operand,
    identity: int,
    absorbing: int | None = None,
) -> Value:
    right = value(other)
    if left.known is not None and right.known is not None:
        return value(fold(left.known, right.known))
    if absorbing is not None and absorbing in (left.known, right.known):
        return value(absorbing)
    if right.known == identity:
        return left
    if left.known == identity and name in ("add", "mul", "and", "or", "xor"):
        return right
    return Value(f"(i64.{name} {left} {right})")


def load(base: int, offset: Operand = 0, size: int = 8, signed: bool = False) -> Value:
    """Reads `size` bytes at `base` plus an offset that is not negative."""
    suffix = "" if size == 8 else f"{size * 8}_{'s' if signed else 'u'}"
    return Value(f"(i64.load{suffix} {_address(base, offset)})")


def _address(base: int, offset: Operand) -> str:
    offset = value(offset)
    if offset.known is not None:
        return f"(i32.const {(base + offset.known) % 2**32})"
    return f"offset={base} (i32.wrap_i64 {offset})"


class Function:
    """One function, written from top to bottom. Its parameters and locals are all i64."""

    def __init__(self, name: str, parameters: Sequence[str] = (), results: int = 0) -> None:
        self.name = name
        self.helpers: list[Function] = []  # they go into its module, and are not exported
        self._parameters = tuple(parameters)
        self._results = results
        self._locals: dict[str, Value] = {}
        self._globals: list[str] = []
        self._setup: list[str] = []
        self._lines: list[str] = []
        self._temporaries = 0
        self._labels = 0
        self._escapes: list[int] = []

    def __str__(self) -> str:
        head = [f"(func ${self.name}"]
        head += [f"(param ${name} i64)" for name in self._parameters]
        head += ["(result i64)"] * self._results
        head += [f"(local ${name} i64)" for name in self._locals if name not in self._parameters]
        shared = (f"(global ${name} (mut i64) (i64.const 0))" for name in self._globals)
        return "\n".join([*shared, " ".join(head), *self._setup, *self._lines, ")"])

    def export(self, mailbox: int) -> str:
        """A way to call it with its arguments and results in memory, the quickest from Python."""
        arguments = (load(mailbox + 8 * number) for number in range(len(self._parameters)))
        caller = Function(f"{self.name}.export")
        for number, result in enumerate(caller.call(self.name, *arguments, results=self._results)):
            caller.store(mailbox + 8 * number, 0, result)
        return f'{caller}\n(export "{self.name}" (func ${caller.name}))'

    def local(self, name: str, initial: int = 0) -> Value:
        if name not in self._locals:
            if initial:
                self._setup.append(f"(local.set ${name} {value(initial)})")
            self._locals[name] = Value(f"(local.get ${name})", name=name)
        return self._locals[name]

    def share(self, local: Value) -> Value:
        """A global, which other functions may use too. Here it is given this local's value."""
        name = f"{self.name}.{local.name}"
        self._globals.append(name)
        shared = Value(f"(global.get ${name})", name=name)
        self.set(shared, local)
        return shared

    def temporary(self, first: Operand | None = None) -> Value:
        """A local that is free until the `scope` around it ends."""
        self._temporaries += 1
        local = self.local(f"t{self._temporaries}")
        if first is not None:
            self.set(local, first)
        return local

    def keep(self, operand: Value) -> Value:
        """The value as it is now, worked out once."""
        if operand.known is not None:
            return operand
        kept = self.temporary(operand)
        return truth(kept.test) if operand.flag else kept

    @contextmanager
    def scope(self) -> Iterator[None]:
        before = self._temporaries
        yield
        self._temporaries = before

    def write(self, line: str) -> None:
        self._lines.append(line)

    def set(self, local: Value, to: Operand) -> None:
        self.write(f"{local.code.replace('.get', '.set')[:-1]} {value(to)})")

    def store(self, base: int, offset: Operand, content: Operand, size: int = 8) -> None:
        suffix = "" if size == 8 else size * 8
        self.write(f"(i64.store{suffix} {_address(base, offset)} {value(content)})")

    def copy(self, target: Operand, source: Operand, length: int) -> None:
        """Copies memory, rounded up to 16 bytes. Short runs avoid `memory.copy`, a call."""
        if length > 512:
            ends = " ".join(f"(i32.wrap_i64 {value(end)})" for end in (target, source))
            self.write(f"(memory.copy {ends} (i32.const {length}))")
            return
        for at in range(0, length, 16):
            self.write(f"(v128.store {_address(at, target)} (v128.load {_address(at, source)}))")

    def clear(self, start: Operand, length: Operand) -> None:
        address, size = (f"(i32.wrap_i64 {value(each)})" for each in (start, length))
        self.write(f"(memory.fill {address} (i32.const 0) {size})")

    def call(self, name: str, *arguments: Operand, results: int = 0) -> list[Value]:
        self.write(f"(call ${name} {' '.join(str(value(each)) for each in arguments)})")
        locals_ = [self.temporary() for _ in range(results)]
        for local in reversed(locals_):
            self.write(f"(local.set ${local.name})")
        return locals_

    def leave(self, *results: Operand) -> None:
        self.write(f"(return {' '.join(str(value(each)) for each in results)})")

    def open(self, kind: str = "block") -> str:
        """Starts a block or loop that `close` ends, and gives its label."""
        self._labels += 1
        self.write(f"{kind} $b{self._labels}")
        return f"$b{self._labels}"

    def close(self) -> None:
        self.write("end")

    @contextmanager
    def block(self) -> Iterator[str]:
        """A jump to its label leaves it."""
        yield self.open()
        self.close()

    @contextmanager
    def loop(self) -> Iterator[str]:
        """A jump to its label starts it again."""
        yield self.open("loop")
        self.close()

    @contextmanager
    def when(self, test: Value) -> Iterator[None]:
        self.write(f"{test.test} if")
        yield
        self.close()

    def otherwise(self) -> None:
        self.write("else")

    def jump(self, label: str, test: Value | None = None) -> None:
        self.write(f"(br {label})" if test is None else f"(br_if {label} {test.test})")

    @contextmanager
    def escapable(self, usual: int) -> Iterator[Value]:
        """A block that `escape` leaves with a reason. Afterwards its local holds that, or `usual`.

        Machine code keeps the order of the text, so each escape lands after the block, where it
        costs the usual path only a branch that is not taken.
        """
        reason, opening = self.local("reason"), len(self._lines)
        self.write("")
        self._escapes = []
        yield reason
        labels = [f"block $e{number}" for number in range(len(self._escapes))]
        self._lines[opening] = " ".join(["block $escaped", *reversed(labels)])
        for number in (usual, *self._escapes):
            self.set(reason, number)
            self.jump("$escaped")
            self.close()

    def escape(self, reason: int, test: Value | None = None) -> None:
        self.jump(f"$e{len(self._escapes)}", test)
        self._escapes.append(reason)

    def escape_unless(self, reason: Value, usual: int) -> None:
        """Passes on the reason that another function gave."""
        self.set(self.local("reason"), reason)
        self.jump("$escaped", reason.compare("ne", usual))

    def switch(self, index: Value, labels: Sequence[str]) -> None:
        """Jumps to `labels[index]`."""
        if len(labels) > 4:
            self.write(f"(br_table {' '.join(labels)} (i32.wrap_i64 {index}))")
            return
        for number, label in enumerate(labels[:-1]):
            self.jump(label, index.compare("eq", number))
        self.jump(labels[-1])

    @contextmanager
    def count(self, times: Operand) -> Iterator[Value]:
        """Runs its body for 0, 1, ... while below `times`, which is read on every pass."""
        counter = self.temporary(0)
        with self.when(counter.compare("lt_s", times)), self.loop() as again:
            yield counter
            self.set(counter, counter + 1)
            self.jump(again, counter.compare("lt_s", times))

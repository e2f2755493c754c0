"""32-bit floats and vectors of four, which combine by Python's operators.

Their arithmetic is the same on every machine. Like a `Value`, each is code that runs whenever it
is used, so one that is used twice is first kept in a local.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Self, TypeVar

from tabletop.backends.wasm.wat import Function, Operand, Value, truth, value


class _Floats:
    shape: ClassVar[str]  # as instructions name it
    storage: ClassVar[str]  # as locals, loads and stores name it

    def __init__(self, code: str) -> None:
        self.code = code

    def __str__(self) -> str:
        return self.code

    @classmethod
    def of(cls, number: Self | float) -> Self:
        if not isinstance(number, int | float):
            return number
        if cls.shape == cls.storage:
            return cls(f"(f32.const {number})")
        return cls(f"(v128.const f32x4 {number} {number} {number} {number})")

    @classmethod
    def at(cls, base: int, offset: Operand = 0) -> Self:
        return cls(f"({cls.storage}.load {_address(base, offset)})")

    def _op(self, name: str, *others: Self | float) -> Self:
        return type(self)(
            f"({self.shape}.{name} {self} {' '.join(str(self.of(x)) for x in others)})"
        )

    def __add__(self, other: Self | float) -> Self:
        return self._op("add", other)

    def __sub__(self, other: Self | float) -> Self:
        return self._op("sub", other)

    def __mul__(self, other: Self | float) -> Self:
        return self._op("mul", other)

    def __truediv__(self, other: Self | float) -> Self:
        return self._op("div", other)

    def __abs__(self) -> Self:
        return self._op("abs")

    def sqrt(self) -> Self:
        return self._op("sqrt")


class Real(_Floats):
    shape = storage = "f32"

    @classmethod
    def from_whole(cls, number: Value) -> Real:
        return cls(f"(f32.convert_i64_s {number})")

    def __gt__(self, other: Real | float) -> Value:
        return truth(self._op("gt", other).code)

    def __lt__(self, other: Real | float) -> Value:
        return truth(self._op("lt", other).code)

    def at_least(self, other: Real | float) -> Real:
        return self._op("max", other)

    def at_most(self, other: Real | float) -> Real:
        return self._op("min", other)

    def in_every_lane(self) -> Vector:
        return Vector(f"(f32x4.splat {self})")


class Vector(_Floats):
    """A constant stands for four of itself."""

    shape, storage = "f32x4", "v128"

    def at_least(self, other: float) -> Vector:
        return self._op("pmax", other)

    def where_positive(self, test: Vector) -> Vector:
        """The other lanes are 0."""
        return Vector(f"(v128.and {self} {test._op('gt', 0.0)})")


Floats = TypeVar("Floats", Real, Vector)


class FloatFunction(Function):
    """Also has locals that are floats and vectors."""

    def real(self, first: Real | float = 0.0) -> Real:
        return self._declared(Real.of(first))

    def vector(self, first: Vector | float = 0.0) -> Vector:
        return self._declared(Vector.of(first))

    def put(self, local: Floats, to: Floats) -> None:
        self.write(f"{local.code.replace('.get', '.set')[:-1]} {to})")

    def store_floats(self, base: int, offset: Operand, content: Real | Vector) -> None:
        self.write(f"({content.storage}.store {_address(base, offset)} {content})")

    def add_to(self, base: int, offset: Operand, more: Floats) -> None:
        self.store_floats(base, offset, more.at(base, offset) + more)

    @contextmanager
    def stride(self, start: Operand, end: Operand, step: int) -> Iterator[Value]:
        """Runs its body for each address from `start` while below `end`."""
        at = self.temporary(start)
        with self.when(at.compare("lt_u", end)), self.loop() as again:
            yield at
            self.set(at, at + step)
            self.jump(again, at.compare("lt_u", end))

    def total(self, vector: Vector) -> Real:
        """The sum of its four floats."""
        for lanes in ((2, 3, 0, 1), (1, 0, 3, 2)):
            vector = self.vector(vector)
            order = " ".join(str(4 * lane + byte) for lane in lanes for byte in range(4))
            vector = vector + Vector(f"(i8x16.shuffle {order} {vector} {vector})")
        return Real(f"(f32x4.extract_lane 0 {vector})")

    def exp(self, power: Real) -> Real:
        """Close to e to a power that is not above 0, and never small enough to be slow."""
        part = self.real(power.at_least(-30.0) * (1 / 256))
        result = self.real((part * 0.5 + 1.0) * part + 1.0)
        for _ in range(8):
            self.put(result, result * result)
        return result

    def log(self, number: Real) -> Real:
        """Close to the natural logarithm of a number from 1e-6 to 1e6."""
        root = self.real(number.sqrt().sqrt().sqrt().sqrt().sqrt())
        part = self.real((root - 1.0) / (root + 1.0))
        return (part * part * (1 / 3) + 1.0) * part * 64.0

    def _declared(self, first: Floats) -> Floats:
        name = f"$f{len(self._setup)}"
        self._setup.insert(0, f"(local {name} {first.storage})")
        self.write(f"(local.set {name} {first})")
        return type(first)(f"(local.get {name})")


def _address(base: int, offset: Operand) -> str:
    return f"offset={base} (i32.wrap_i64 {value(offset)})"

"""32-bit floats and vectors of four, as text. Their arithmetic is the same on every machine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.backends.wasm.wat import Function, Operand, Value, truth, value

Float = str | float  # code that gives an f32, or a constant


class FloatFunction(Function):
    """Also has f32 and v128 locals, which are known by the code that reads them."""

    def real(self, first: Float = 0.0) -> str:
        return self._declared("f32", _code(first))

    def vector(self, first: str = "(v128.const i64x2 0 0)") -> str:
        return self._declared("v128", first)

    def put(self, local: str, to: Float) -> None:
        self.write(f"{local.replace('.get', '.set')[:-1]} {_code(to)})")

    def store_real(self, base: int, offset: Operand, content: Float) -> None:
        self.write(f"(f32.store {_address(base, offset)} {_code(content)})")

    def store_vector(self, base: int, offset: Operand, content: str) -> None:
        self.write(f"(v128.store {_address(base, offset)} {content})")

    @contextmanager
    def stride(self, start: Operand, end: Operand, step: int) -> Iterator[Value]:
        """Runs its body for each address from `start` while below `end`."""
        at = self.temporary(start)
        with self.when(at.compare("lt_u", end)), self.loop() as again:
            yield at
            self.set(at, at + step)
            self.jump(again, at.compare("lt_u", end))

    def _declared(self, kind: str, first: str) -> str:
        name = f"$f{len(self._setup)}"
        self._setup.insert(0, f"(local {name} {kind})")
        self.write(f"(local.set {name} {first})")
        return f"(local.get {name})"


def f32(operation: str, *operands: Float) -> str:
    return f"(f32.{operation} {' '.join(map(_code, operands))})"


def f32x4(operation: str, *operands: Float) -> str:
    """A constant stands for four of itself."""
    vectors = (x if isinstance(x, str) else f"(v128.const f32x4 {x} {x} {x} {x})" for x in operands)
    return f"(f32x4.{operation} {' '.join(vectors)})"


def is_above(left: Float, right: Float) -> Value:
    return truth(f32("gt", left, right))


def real_of(number: Value) -> str:
    return f"(f32.convert_i64_s {number})"


def load_real(base: int, offset: Operand = 0) -> str:
    return f"(f32.load {_address(base, offset)})"


def load_vector(base: int, offset: Operand = 0) -> str:
    return f"(v128.load {_address(base, offset)})"


def total(code: FloatFunction, vector: str) -> str:
    """The sum of a vector's four floats."""
    for lanes in ((2, 3, 0, 1), (1, 0, 3, 2)):
        vector = code.vector(vector)
        order = " ".join(str(4 * lane + byte) for lane in lanes for byte in range(4))
        vector = f32x4("add", vector, f"(i8x16.shuffle {order} {vector} {vector})")
    return f"(f32x4.extract_lane 0 {vector})"


def exp(code: FloatFunction, power: str) -> str:
    """Close to e to a power that is not above 0, and never small enough to be slow."""
    result = code.real(f32("add", f32("mul", f32("max", power, -20.0), 1 / 256), 1.0))
    for _ in range(8):
        code.put(result, f32("mul", result, result))
    return result


def _code(number: Float) -> str:
    return number if isinstance(number, str) else f"(f32.const {number})"


def _address(base: int, offset: Operand) -> str:
    return f"offset={base} (i32.wrap_i64 {value(offset)})"

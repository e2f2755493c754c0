"""Writes the IR as indented text, for people who work on the compiler."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Family, Type

_NESTED = {"body", "then", "otherwise", "alternatives"}


def show(program: Program) -> str:
    lines = list(_lines(program.body, ""))
    for function in calls.functions(program.body):
        parameters, results = _text(function.parameters), _text(function.results)
        lines += [f"Function {function.name} {parameters} -> {results}"]
        lines += _lines(function.body, "  ")
    return "\n".join(lines)


def _lines(body: ir.Body, indent: str) -> Iterator[str]:
    inner = indent + "  "
    for statement in body:
        names = (f.name for f in fields(statement) if f.repr and f.name not in _NESTED)
        parts = [getattr(statement, name) for name in names]
        yield f"{indent}{type(statement).__name__} {', '.join(map(_text, parts))}".rstrip()
        if isinstance(statement, ir.Ask):
            for alternative in statement.alternatives:
                parameters = _text(tuple(p.local for p in alternative.parameters))
                yield f"{inner}offers {alternative.verb} {parameters}"
                yield from _lines(alternative.offers, inner + "  ")
                yield f"{inner}on {alternative.verb}"
                yield from _lines(alternative.body, inner + "  ")
            continue
        for number, nested in enumerate(walk.bodies(statement)):
            if number and nested:
                yield f"{indent}Else"
            yield from _lines(nested, inner)


def _text(part: object) -> str:
    match part:
        case ir.Const(value, wide):
            return hex(value) if wide else str(value)
        case ir.Local(number):
            return f"v{number}"
        case ir.Lookup(_, index):
            return f"table[{_text(index)}]"
        case ir.At(family, index) | ir.Load(family, index):
            return f"{family.name}[{_text(index)}]"
        case ir.Unary() | ir.Binary():
            return f"{part.operator}({', '.join(map(_text, walk.operands(part)))})"
        case Family() | Type() | ir.Function():
            return part.name
        case tuple():
            return f"({', '.join(map(_text, part))})"
        case _ if is_dataclass(part) and type(part).__module__ == ir.__name__:
            return type(part).__name__ + _text(
                tuple(getattr(part, f.name) for f in fields(part) if f.repr)
            )
        case _:
            return str(part)

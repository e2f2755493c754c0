"""Turns a module's text into the binary form, which is all that a browser takes.

A visitor's options make a module of their own, so this runs in Pyodide, where wasmtime's assembler
does not. It reads only the forms that `wat.py` and `floats.py` write, and checks nothing.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import TypeVar

from tabletop.backends.wasm.opcodes import OPCODES, TYPES, signed, unsigned

_HEADER = b"\0asm\1\0\0\0"
_TYPE, _FUNCTION, _MEMORY, _GLOBAL, _EXPORT, _CODE, _DATA = 1, 3, 5, 6, 7, 10, 11  # sections
_END, _NO_RESULT = OPCODES["end"], b"\x40"

_FUNCTIONS = re.compile(r"^\(func (\S+)(.*?)\n\)$", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(r"\((param|result|local) (?:(\S+) )?(\w+)\)")

Name = TypeVar("Name")


def assemble(text: str) -> bytes:
    functions: list[tuple[str, str]] = _FUNCTIONS.findall(text)
    shared = re.findall(r"\(global (\S+) \(mut i64\) \(i64.const 0\)\)", text)
    function_numbers, global_numbers = _numbered(name for name, _ in functions), _numbered(shared)
    bodies = [_Body(code, function_numbers, global_numbers) for _, code in functions]
    types = _numbered(dict.fromkeys(body.signature for body in bodies))
    [pages] = re.findall(r'\(memory \(export "memory"\) (\d+)\)', text)
    exports = [
        _sized(name.encode()) + b"\0" + function_numbers[function]
        for name, function in re.findall(r'\(export "(\S+)" \(func (\S+)\)\)', text)
    ]
    tables = [
        b"\0" + _constant("i32.const", at) + _END + _sized(bytes.fromhex(data.replace("\\", "")))
        for at, data in re.findall(r'\(data \(i32.const (\d+)\) "(.*)"\)', text)
    ]
    sections = {
        _TYPE: list(types),
        _FUNCTION: [types[body.signature] for body in bodies],
        _MEMORY: [b"\0" + unsigned(int(pages))],
        _GLOBAL: [TYPES["i64"] + b"\1" + _constant("i64.const", "0") + _END] * len(shared),
        _EXPORT: [_sized(b"memory") + b"\2\0", *exports],
        _CODE: [_sized(body.encoded()) for body in bodies],
        _DATA: tables,
    }
    return _HEADER + b"".join(
        bytes([kind]) + _sized(_listed(entries)) for kind, entries in sections.items() if entries
    )


class _Body:
    def __init__(self, code: str, functions: dict[str, bytes], shared: dict[str, bytes]) -> None:
        declared = _DECLARATION.findall(code)
        parameters, results, self._locals = (
            [TYPES[type_] for kind, _, type_ in declared if kind == wanted]
            for wanted in ("param", "result", "local")
        )
        self.signature = b"\x60" + _listed(parameters) + _listed(results)
        own = _numbered(name for _, name, _ in declared if name)
        self._names = {"call": functions, "global.get": shared, "global.set": shared}
        self._names |= dict.fromkeys(("local.get", "local.set", "local.tee"), own)
        spaced = _DECLARATION.sub("", code).replace("(", " ( ").replace(")", " ) ")
        self._words = spaced.split()[::-1]  # so that the next is the last
        self._labels: list[str] = []

    def encoded(self) -> bytes:
        runs = [unsigned(len(list(run))) + type_ for type_, run in groupby(self._locals)]
        parts, words = [_listed(runs)], self._words
        waiting = []  # An instruction in brackets comes after all that they hold.
        while words:
            word = words.pop()
            if word == "(":
                waiting.append(self._instruction(words.pop()))
            else:
                parts.append(waiting.pop() if word == ")" else self._instruction(word))
        return b"".join(parts) + _END

    def _instruction(self, name: str) -> bytes:
        """With its immediates, which are taken from the words."""
        opcode, words, labels = OPCODES[name], self._words, self._labels
        if name in self._names:
            return opcode + self._names[name][words.pop()]
        if name in ("i64.const", "i32.const"):
            return _constant(name, words.pop())
        if name in _ALIGNMENTS:
            offset = int(words.pop().removeprefix("offset=")) if "=" in words[-1] else 0
            return opcode + _ALIGNMENTS[name] + unsigned(offset)
        match name:
            case "block" | "loop" | "if":
                labels.append("" if name == "if" else words.pop())
                return opcode + _NO_RESULT
            case "end":
                labels.pop()
            case "br" | "br_if" | "br_table":
                depths, inner_first = [], labels[::-1]
                while words[-1].startswith("$"):
                    depths.append(unsigned(inner_first.index(words.pop())))
                count = unsigned(len(depths) - 1) if name == "br_table" else b""
                return opcode + count + b"".join(depths)
            case "f32.const":
                return opcode + struct.pack("<f", float(words.pop()))
            case "v128.const":
                words.pop()  # its shape, which is always four floats
                return opcode + struct.pack("<4f", *(float(words.pop()) for _ in range(4)))
            case "i8x16.shuffle":
                return opcode + bytes(int(words.pop()) for _ in range(16))
            case "f32x4.extract_lane":
                return opcode + bytes([int(words.pop())])
        return opcode


# Each load and store is aligned to its size, which is the last number of bits in its name.
_ALIGNMENTS = {
    name: bytes([(int(re.findall(r"\d+", name)[-1]) // 8).bit_length() - 1])
    for name in OPCODES
    if ".load" in name or ".store" in name
}


@cache
def _constant(name: str, digits: str) -> bytes:
    half = 1 << int(name[1:3]) - 1
    return OPCODES[name] + signed((int(digits) + half) % (2 * half) - half)


def _numbered(names: Iterable[Name]) -> dict[Name, bytes]:
    return {name: unsigned(number) for number, name in enumerate(names)}


def _listed(entries: list[bytes]) -> bytes:
    return unsigned(len(entries)) + b"".join(entries)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content

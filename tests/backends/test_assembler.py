"""The assembler that a browser needs gives the bytes that wasmtime's does."""

import pytest
import wasmtime
from game_cases import for_each
from paths import RULESETS, SMALL_TABLES

import tabletop
from tabletop.backends.wasm.assembler import assemble
from tabletop.backends.wasm.opcodes import OPCODES
from tabletop.search.module import PlayoutModule

NAMES_SECTION = b"\0"  # wasmtime's ends with one, which a browser does not need


def check(text):
    ours, theirs = assemble(text), bytes(wasmtime.wat2wasm(text))
    assert theirs[: len(ours) + 1] == ours + NAMES_SECTION


@for_each([*RULESETS, *SMALL_TABLES.values()])
def test_the_bots_module(path):
    check(PlayoutModule(tabletop.load(path).program()).text)


def test_a_game_whose_calls_are_kept(inlining, duel_file):
    check(PlayoutModule(tabletop.load(duel_file).program()).text)


@pytest.mark.parametrize("number", [0, 63, 64, -64, -65, 2**31, 2**32 - 1])
def test_constants(number):
    check(module(f"(i32.const {number}) (i64.const {number << 32}) (f32.const {number / 3})"))


def test_every_instruction_that_takes_no_immediate():
    takes_one = ("block", "loop", "if", "else", "end", "br", "call", "local", "global", "i8x16")
    plain = [
        n for n in OPCODES if not n.startswith(takes_one) and not n.endswith(("const", "lane"))
    ]
    check(module(" ".join(f"({name})" for name in plain)))


def module(code):
    return f'(module\n(memory (export "memory") 1)\n(func $f\n{code}\n)\n)'

"""The grammar's LALR table.

Importing Lark and building the table take longer than all the rest of loading a game, so the table
is kept in `grammar.json`. After a change to the grammar it is built afresh on each run, until
`python -m tabletop.compiler.syntax.table` writes it again.
"""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

GRAMMAR = Path(__file__).with_name("grammar.lark")
STORED = GRAMMAR.with_suffix(".json")
STARTS = ("declaration", "statement", "alternative", "deck_change", "step", "field")
END = "$END"


@dataclass(frozen=True, slots=True)
class Table:
    """A keyword's or sign's symbol is its own text, and a rule's is its name in angle brackets."""

    starts: dict[str, int]
    # For each state and symbol, the state to shift to, or the complement of a rule to reduce by.
    actions: list[dict[str, int]]
    # Each rule's symbol, its length, and the builder's method, or "" to pass its one part through.
    rules: list[tuple[str, int, str]]
    spellings: frozenset[str]  # of every keyword and sign


@cache
def load() -> Table:
    data = json.loads(STORED.read_text(encoding="utf-8"))
    if data["grammar"] != _checksum():
        data = json.loads(generate())
    lookaheads = [symbols.split() for symbols in data["lookaheads"]]
    actions: list[dict[str, int]] = []
    for shifts, *reductions in data["states"]:
        actions.append(shifts)
        for rule, symbols in reductions:
            shifts.update(dict.fromkeys(lookaheads[symbols], ~rule))
    rules = [tuple(rule) for rule in data["rules"]]
    return Table(data["starts"], actions, rules, frozenset(data["spellings"].split()))


def generate() -> str:
    """The text of `grammar.json`. Raises `lark.GrammarError` if the grammar has a conflict."""
    from lark import Lark
    from lark.common import ParserConf
    from lark.parsers.lalr_analysis import LALR_Analyzer, Shift

    grammar = Lark(GRAMMAR.read_text(encoding="utf-8"), parser="lalr", start=list(STARTS))
    analyzer: Any = LALR_Analyzer(ParserConf(grammar.rules, {}, list(STARTS)), strict=True)
    analyzer.compute_lalr()
    lalr = analyzer.parse_table
    spellings = {terminal.name: terminal.pattern.value for terminal in grammar.terminals}
    symbols = spellings | {rule.origin.name: f"<{rule.origin.name}>" for rule in grammar.rules}

    # Lark numbers its states by chance, so they are numbered again in the order of a walk.
    order = [lalr.start_states[start] for start in STARTS]
    lookaheads: dict[str, int] = {}
    states = []
    for state in order:
        shifted: dict[str, int] = {}
        reduced: dict[int, list[str]] = {}
        for name, (action, target) in sorted(lalr.states[state].items()):
            symbol = symbols.get(name, name)
            if action is not Shift:
                reduced.setdefault(grammar.rules.index(target), []).append(symbol)
                continue
            if target not in order:
                order.append(target)
            shifted[symbol] = order.index(target)
        reductions = [
            [rule, lookaheads.setdefault(" ".join(after), len(lookaheads))]
            for rule, after in reduced.items()
        ]
        states.append([shifted, *reductions])
    data = {
        "grammar": _checksum(),
        "starts": {start: state for state, start in enumerate(STARTS)},
        "spellings": " ".join(sorted(spellings.values())),
        "rules": [_describe(rule) for rule in grammar.rules],
        "lookaheads": list(lookaheads),
        "states": states,
    }
    return json.dumps(data, separators=(",", ":")) + "\n"


def _describe(rule: Any) -> tuple[str, int, str]:
    passes = rule.options.expand1 and len(rule.expansion) == 1
    method = rule.alias or ("" if passes else rule.origin.name)
    return f"<{rule.origin.name}>", len(rule.expansion), method


def _checksum() -> int:
    return zlib.crc32(GRAMMAR.read_text(encoding="utf-8").encode())


if __name__ == "__main__":
    STORED.write_text(generate(), encoding="utf-8")

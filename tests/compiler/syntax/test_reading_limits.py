from pathlib import Path

import pytest

from tabletop import limits
from tabletop.compiler.syntax import read_ruleset
from tabletop.compiler.syntax.expressions import descendants
from tabletop.diagnostics import RulesError

# Each makes the lines of a block that is nested about `n` deep.
NESTINGS = {
    "sum": lambda n: ["x = 1" + " + 1" * n],
    "and": lambda n: ["x = a" + " and a" * n],
    "comparisons": lambda n: ["x = 1" + " < 1" * n],
    "not": lambda n: ["x = " + "not " * n + "a"],
    "minus": lambda n: ["x = " + "-" * n + "1"],
    "attributes": lambda n: ["x = p" + ".left" * n],
    "conditionals": lambda n: ["x = " + "1 if a else " * n + "2"],
    "lists": lambda n: ["x = " + "[" * n + "]" * n],
    "brackets": lambda n: ["x = " + "(" * n + "1" + ")" * n],
    "field": lambda n: ['announce "{1' + "+1" * n + '}"'],
    "elif": lambda n: ["if a:", " gather", *["elif a:", " gather"] * n],
    "blocks": lambda n: [" " * depth + "if a:" for depth in range(n)] + [" " * n + "gather"],
    "choices": lambda n: (
        [" " * depth + "ask p to go:" for depth in range(n // 2)] + [" " * (n // 2) + "gather"]
    ),
    "elif and sum": lambda n: (
        ["if a:", *[" gather", "elif a:"] * (n // 2), " x = 1" + "+1" * (n // 2)]
    ),
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content):
        path = Path("big.rules")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        ruleset = read_ruleset(path)
        if ruleset.faults:
            raise RulesError(*ruleset.faults)
        return ruleset

    return read


def nested(kind, depth):
    return "rules:\n" + "".join(f" {line}\n" for line in NESTINGS[kind](depth))


@pytest.mark.parametrize("kind", NESTINGS)
def test_no_tree_is_deeper_than_the_limit(kind, read):
    assert read(nested(kind, 90)).modules
    for depth in range(94, 102):
        try:
            (rules,) = read(nested(kind, depth)).modules[0].declarations
        except RulesError as fault:
            assert "nested deeper than the limit of 100" in str(fault)
        else:
            assert max(level for _, level in descendants(rules)) <= limits.NESTING
    for depth in (101, 1200):
        with pytest.raises(RulesError, match=r"(?s)limit of 100.*big\.rules"):
            read(nested(kind, depth))


@pytest.mark.parametrize("kind", ["sum", "not", "minus", "conditionals", "field"])
def test_a_line_that_is_deep_and_also_faulty_is_refused(kind, read):
    with pytest.raises(RulesError, match="expected"):
        read(nested(kind, 5000).rstrip() + " +")


REFUSALS = {
    "empty": "",
    "blank": "\ufeff \r\n",
    "only help": "## Help alone.\n",
    "many bytes": "players 2\n" + "#" * limits.FILE_BYTES,
    "many words": "define f() = 1" + "+1" * 400_000,
    "many fields": 'define f() = "' + "{a+a}" * 100_000 + '"',
    "many accents": "#" + "\u0301\u0316" * 100_000,
    "large number": "define f() = 2147483648",
    "long number": "define f() = " + "9" * 5000,
    "many players": "players 2 to 65",
    "chains in chains": "define f() = " + "1 < (" * 40 + "1" + ") < 1" * 40,
    "deep": "define f() = " + "-" * 101 + " 1",
    "escape": 'game "\x1b[2J"',
    "escape in help": "## \x9b2J\nplayers 2",
    "right to left": 'rules:\n announce "\u202e"',
    "picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "cut UTF-16": b"\xff\xfea\0b",
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals_name_the_file_and_are_safe_to_print(case, read, snapshot):
    with pytest.raises(RulesError) as caught:
        read(REFUSALS[case])
    shown = str(caught.value)
    assert shown.replace("\n", "").isprintable() and len(shown) < 1000
    assert f"{REFUSALS[case][:40]!a}\n\n{shown}" == snapshot

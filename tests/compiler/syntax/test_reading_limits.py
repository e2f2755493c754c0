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
def read(tmp_path):
    def read(content):
        path = tmp_path / "big.rules"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_ruleset(path)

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


REFUSALS = [
    ("", "empty"),
    ("\ufeff \r\n", "empty"),
    ("## Help alone.\n", "only comments"),
    ("players 2\n" + "#" * limits.FILE_BYTES, "limit of 1,000,000 bytes"),
    ("define f() = 1" + "+1" * 400_000, "limit of 100,000 words"),
    ('define f() = "' + "{a+a}" * 100_000 + '"', "limit of 100,000 words"),
    ("#" + "\u0301\u0316" * 100_000, "only comments"),
    ("define f() = 2147483648", "limit of 2,147,483,647"),
    ("define f() = " + "9" * 5000, "limit of 2,147,483,647"),
    ("players 2 to 65", "limit of 64 players"),
    ("define f() = " + "1 < (" * 40 + "1" + ") < 1" * 40, "between two comparisons"),
    ('game "\x1b[2J"', r"control character, U\+001B"),
    ("## \x9b2J\nplayers 2", r"control character, U\+009B"),
    ('rules:\n announce "\u202e"', "right-to-left override"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "control character"),
    (b"\xff\xfea\0b", "damaged"),
]


@pytest.mark.parametrize(("content", "words"), REFUSALS, ids=range(len(REFUSALS)))
def test_refusals_name_the_file_and_are_safe_to_print(content, words, read):
    with pytest.raises(RulesError, match=rf"(?s){words}.*big\.rules") as caught:
        read(content)
    shown = str(caught.value)
    assert shown.replace("\n", "").isprintable() and len(shown) < 1000

import json
import os
from pathlib import Path

import pytest

from tabletop.compiler.syntax import read_ruleset, ruleset_from_texts, rulesets
from tabletop.diagnostics import RulesError

SHIPPED_FILES = {
    "base.rules": 'use outer\ndeck "plain"',
    "lib/outer.rules": "use inner",
    "lib/inner.rules": "define f() = 1",
    "decks/plain.yaml": "ranks: [shipped]",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Writes files into `mine/`, and reads the first."""
    write(tmp_path / "stock", SHIPPED_FILES)
    monkeypatch.setattr(rulesets, "SHIPPED", Path("stock"))
    monkeypatch.chdir(tmp_path)

    def read(files):
        write(tmp_path / "mine", files)
        return read_ruleset(Path("mine", next(iter(files))))

    return read


def names(ruleset):
    return [Path(os.path.relpath(module.source.name)).as_posix() for module in ruleset.modules]


def test_each_module_is_read_once_after_those_it_uses(read):
    ruleset = read({"g.rules": "use outer\nuse inner\nextend base"})
    assert names(ruleset) == [
        "stock/lib/inner.rules", "stock/lib/outer.rules", "stock/base.rules", "mine/g.rules",
    ]  # fmt: skip
    assert [module.is_library for module in ruleset.modules] == [True, True, False, False]
    assert (ruleset.name, ruleset.deck.name) == ("g", "plain")


def test_files_beside_the_game_come_first_even_for_a_shipped_library(read):
    own = {"lib/inner.rules": "define f() = 2", "decks/plain.yaml": "ranks: [own]"}
    ruleset = read({"g.rules": 'use outer\ndeck "plain"', **own})
    assert names(ruleset)[0] == "mine/lib/inner.rules"
    assert ruleset.deck.cards[0].name == "own"


def test_a_shipped_game_keeps_its_own_files_when_extended(read):
    ruleset = read({"base.rules": "extend base", "decks/plain.yaml": "ranks: [own]"})
    assert names(ruleset)[-2:] == ["stock/base.rules", "mine/base.rules"]
    assert ruleset.deck.cards[0].name == "shipped"


def test_a_variant_replaces_the_deck_wherever_it_says_extend(read):
    ruleset = read({"g.rules": 'deck "new"\nextend base', "decks/new.yaml": "ranks: [own]"})
    assert ruleset.deck.name == "new"


def test_texts_rebuild_the_ruleset_once_the_files_are_gone(read, tmp_path):
    files = {"base.rules": "extend base\nuse inner", "lib/inner.rules": "define g() = 2"}
    ruleset = read(files)
    for path in [*tmp_path.rglob("*.rules"), *tmp_path.rglob("*.yaml")]:
        path.unlink()
    again = ruleset_from_texts(ruleset.name, json.loads(json.dumps(ruleset.texts)))
    assert [m.source.text for m in again.modules] == [m.source.text for m in ruleset.modules]
    assert (again.deck.cards, again.texts) == (ruleset.deck.cards, ruleset.texts)
    assert list(ruleset.texts) == [
        "base.rules", "shipped/base.rules", "shipped/lib/outer.rules", "shipped/lib/inner.rules",
        "lib/inner.rules", "shipped/decks/plain.yaml",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ({}, "missing"),
        (["g.rules"], "missing"),
        ({"g.rules": 3}, "as text"),
        ({"g.rules": 'game "\ud800"'}, "control character"),
        ({"g.rules": "#" * 1_000_001}, "limit of 1,000,000 bytes"),
        ({f"{n}.rules": "players 2" for n in range(101)}, "limit of 100 files"),
    ],
)
def test_a_strangers_texts_are_checked(texts, words):
    with pytest.raises(RulesError, match=words):
        ruleset_from_texts("g", texts)


def test_texts_never_reach_a_shipped_file():
    (fault,) = ruleset_from_texts("g", {"g.rules": 'deck "french"'}).faults
    assert fault.message == "there is no deck called `french`"


REFUSALS = {
    "misspelt library": {"g.rules": "use outre"},
    "misspelt deck": {"g.rules": 'deck "Plain_"'},
    "three missing": {"g.rules": 'use a\nuse b\ndeck "c"'},
    "deck's lookalike": {"g.rules": 'deck "plain"', "decks/Plain.yml": ""},
    "library's lookalike": {"g.rules": "use outer", "lib/outer.rules.txt": ""},
    "extends itself": {"g.rules": "extend g"},
    "cycle": {"g.rules": "use a", "lib/a.rules": "use b", "lib/b.rules": "use a"},
    "path upward": {"g.rules": 'deck "../../stock/decks/plain"'},
    "path from the root": {"g.rules": 'deck "/plain"'},
    "folder named twice": {"g.rules": "use a\nuse a", "lib/a.rules/x": ""},
    "faults in every file": {
        "g.rules": 'players two\nuse a\nuse gone\ndeck "d"\nteams',
        "lib/a.rules": "\ndefine f() = 1 +",
        "decks/d.yaml": "ranks: [a b, 01]",
    },
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals(read, case, snapshot):
    files = "".join(f"==> {name}\n{text}\n" for name, text in REFUSALS[case].items())
    faults = RulesError(*read(REFUSALS[case]).faults)
    assert f"{files}\n{faults}".replace(os.sep, "/") == snapshot


def test_a_name_too_long_for_the_disk_is_refused(read):
    (fault,) = read({"g.rules": "use " + "字" * 100}).faults
    assert "no library" in fault.message or "cannot be read" in fault.message


def test_a_long_chain_of_libraries_is_refused(read):
    chain = {f"lib/a{n}.rules": f"use a{n + 1}" for n in range(120)}
    (fault,) = read({"g.rules": "use a0", **chain}).faults
    assert fault.message == "this game reads more than the limit of 100 files"


def test_a_missing_game_is_named(tmp_path):
    with pytest.raises(RulesError, match=r"(?s)cannot be read.*gone\.rules"):
        read_ruleset(tmp_path / "gone.rules")


@pytest.mark.parametrize(
    ("link", "target", "words"),
    [
        ("lib/a.rules", "outside/a.rules", "leads outside"),
        ("lib", "outside", "leads outside"),
        ("lib/a.rules", "mine/diary.txt", "another kind of file"),
    ],
)
def test_links_reach_no_other_file(read, tmp_path, link, target, words):
    write(tmp_path, {"outside/a.rules": "private words", "mine/diary.txt": "private words"})
    (tmp_path / "mine" / link).parent.mkdir(exist_ok=True)
    (tmp_path / "mine" / link).symlink_to(tmp_path / target)
    ruleset = read({"g.rules": "use a"})
    (fault,) = ruleset.faults
    assert words in fault.message and "private words" not in f"{fault} {ruleset.texts}"


def test_a_deck_is_not_taken_for_a_game(read):
    with pytest.raises(RulesError, match="this is a deck, not a game"):
        read({"plain.yaml": "ranks: [one]"})

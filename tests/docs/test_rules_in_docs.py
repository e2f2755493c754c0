"""Whole rulesets in the docs are checked, played and tested. Parts must parse."""

import re
import shutil
import textwrap

import pytest
from complaints import complaints
from paths import ROOT
from small_games import rules_file

from tabletop import RulesError
from tabletop.compiler.syntax.blocks import parse_module
from tabletop.diagnostics import Source

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
TUTORIAL = ROOT / "docs/tutorial.md"
GUILD = ROOT / "examples/guild"


def blocks(page, kind):
    text = page.read_text(encoding="utf-8")
    found = re.finditer(rf"^ *```{kind}\n(.*?)^ *```$", text, re.MULTILINE | re.DOTALL)
    return {text.count("\n", 0, one.start()) + 1: textwrap.dedent(one[1]) for one in found}


def every_block(kind):
    cases = [
        pytest.param(text, id=f"{page.name}:{line}")
        for page in PAGES
        for line, text in blocks(page, kind).items()
    ]
    return pytest.mark.parametrize("text", cases)


def parse_part(text):
    try:
        parse_module(Source("declarations", text))
    except RulesError as as_declarations:
        try:
            parse_module(Source("statements", "rules:\n" + textwrap.indent(text, "    ")))
        except RulesError as as_statements:
            raise AssertionError(f"{as_declarations}\n\n{as_statements}") from None


@every_block("rules")
def test_a_whole_ruleset_is_sound(text, tmp_path):
    shutil.copytree(GUILD / "decks", tmp_path / "decks")
    assert complaints(rules_file(tmp_path, text)) == ""


@every_block("rules-part")
def test_a_part_parses(text):
    parse_part(text)


def test_a_broken_part_is_caught():
    with pytest.raises(AssertionError):
        parse_part("if count(stock) = 1\n    gather\n")


def test_the_tutorial_ends_with_the_example(tmp_path):
    game = list(blocks(TUTORIAL, "rules").values())[-1]
    test = list(blocks(TUTORIAL, "rules-part").values())[-1]
    example = ROOT / "examples/tightrope.rules"
    assert f"{game}\n{test}" == example.read_text(encoding="utf-8")
    assert complaints(example) == ""


def test_the_second_tutorial_ends_with_its_example():
    page = ROOT / "docs/deck-builder-tutorial.md"
    [rules] = blocks(page, "rules").values()
    rows = "".join(blocks(page, "csv").values()).splitlines()
    latest = {row.partition(",")[0]: row for row in rows}
    assert rules == (GUILD / "guild.rules").read_text(encoding="utf-8")
    assert [*latest.values()] == (GUILD / "decks/guild.csv").read_text().splitlines()


def test_the_tutorials_steps_give_the_fault_that_it_shows(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = next(iter(blocks(TUTORIAL, "rules").values()))
    option, declarations, ask, mended_ask, _ = blocks(TUTORIAL, "rules-part").values()
    text = re.sub(r"^deck .*\n", lambda line: line[0] + option, text, flags=re.MULTILINE)
    text = re.sub(r"^pile .*\n", lambda line: line[0] + declarations, text, flags=re.MULTILINE)

    def checked(ask):
        whole = re.sub(r" +ask .*\n", textwrap.indent(ask, " " * 8), text)
        return cli("check", rules_file(tmp_path, whole, name="tightrope").name)

    fault = checked(ask).err.partition("error: ")[2].strip()
    assert f"```\nerror: {fault}\n```" in TUTORIAL.read_text(encoding="utf-8")
    assert checked(mended_ask).status == 0

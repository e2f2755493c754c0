"""A file gives the same game however an editor saved it."""

import dataclasses
import re
import unicodedata
from pathlib import Path

import pytest

from tabletop.compiler.syntax import read_ruleset
from tabletop.diagnostics import Place
from tabletop.folders import SHIPPED

RULES = Path(__file__).with_name("every_form.rules").read_text(encoding="utf-8")
FRENCH = (SHIPPED / "decks" / "french.yaml").read_text(encoding="utf-8")
DECK = FRENCH + "cards:\n  - name: épée\n    points: 5\n"


def indents(text, unit):
    """Rules indent by four spaces, and decks by two."""
    step = 2 if text is DECK else 4
    return re.sub(r"(?m)^ +", lambda found: unit * (len(found[0]) // step), text).encode()


FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian unmarked": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252 comment": lambda text: "# café “…”\n".encode("cp1252") + text.encode(),
    "Windows-1252 letters": lambda text: text.encode().replace("é".encode(), b"\xe9"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "tabs": lambda text: indents(text, "\t"),
    "non-breaking indents": lambda text: indents(text, "\xa0\xa0"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "comment last": lambda text: text.encode() + b"      # the end",
    "Ctrl-Z last": lambda text: text.encode() + b"\x1a",
}


def meaning(value):
    if isinstance(value, tuple):
        return [meaning(item) for item in value]
    if dataclasses.is_dataclass(value):
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
        return [type(value), *(meaning(part) for part in parts if not isinstance(part, Place))]
    return value


def read(folder, save):
    (folder / "decks").mkdir(parents=True)
    (folder / "game.rules").write_bytes(save(RULES))
    (folder / "decks" / "french.yaml").write_bytes(save(DECK))
    ruleset = read_ruleset(folder / "game.rules")
    (module,) = ruleset.modules
    return meaning((module.help, module.declarations, ruleset.deck))


@pytest.mark.parametrize("form", FORMS)
def test_form(form, tmp_path):
    assert FORMS[form](RULES) != RULES.encode() and FORMS[form](DECK) != DECK.encode()
    assert read(tmp_path / "mes jeux d'été", FORMS[form]) == read(tmp_path / "plain", str.encode)

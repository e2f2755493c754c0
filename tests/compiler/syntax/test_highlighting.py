import json
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest
from pygments.token import Comment, Error, Keyword, Name, Number, String

from tabletop.compiler.syntax import grammar
from tabletop.compiler.syntax.highlighting import RulesLexer, textmate
from tabletop.folders import SHIPPED

ROOT = Path(__file__).parents[3]
EVERY_FORM = Path(__file__).with_name("every_form.rules")


def tokens(text):
    return [(kind, word.strip()) for kind, word in RulesLexer().get_tokens(text) if word.strip()]


def test_every_keyword_of_the_grammar_is_highlighted():
    text = EVERY_FORM.read_text(encoding="utf-8") + "use a\nextend b\nhighest score wins\n"
    text += "require c and d or e\n"
    found = {word for kind, words in tokens(text) if kind is Keyword for word in words.split()}
    missing = {word for word in grammar.terminals() if word.isalpha()} - found
    assert missing == set()


@pytest.mark.parametrize(
    ("line", "word", "kind"),
    [
        ("deal 3 to hand", "deal", Keyword),
        ("deal = 3", "deal", Name),
        ("to move card from hand", "move", Name),
        ("x = p.at", "at", Name.Attribute),
        ("x = 10H", "10H", Name.Constant),
        ("x = 10", "10", Number.Integer),
        ("define worth(card):", "worth", Name.Function),
        ('announce "# {p.left} {{" # why', "{p.left}", String.Interpol),
        ('announce "# {p.left} {{" # why', "# why", Comment.Single),
        ('announce "open\n    gather', "gather", Keyword),
        ("## Help", "## Help", String.Doc),
    ],
)
def test_tokens(line, word, kind):
    assert (kind, word) in tokens(line)


def test_nothing_in_a_ruleset_is_marked_as_an_error():
    for path in [EVERY_FORM, *SHIPPED.rglob("*.rules")]:
        assert Error not in dict(tokens(path.read_text(encoding="utf-8"))), path


def test_pygments_is_told_of_the_lexer():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert resolve_name(project["entry-points"]["pygments.lexers"]["tabletop"]) is RulesLexer


def test_the_editor_extension_holds_the_current_grammar():
    folder = ROOT / "docs" / "editors" / "tabletop-rules"
    (entry,) = json.loads((folder / "package.json").read_bytes())["contributes"]["grammars"]
    stored = json.loads((folder / entry["path"]).read_bytes())
    assert stored == json.loads(textmate()), "run: python -m tabletop.compiler.syntax.highlighting"
    assert stored["scopeName"] == entry["scopeName"]

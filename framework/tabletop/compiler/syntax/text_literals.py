"""What stands between quotes: escapes, and `{fields}`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.tokens import Token, scan
from tabletop.diagnostics import Place, error
from tabletop.wording import plural

FieldParser = Callable[[Sequence[Token]], tree.Expr]

_SPECIAL = re.compile(r"\\.|\{\{|\}\}|\{[^{}]*+\}|[{}]")
_UNIT = re.compile(r":([^:()\[\]]*+)$")
_LITERALS = {'\\"': '"', "\\\\": "\\", "{{": "{", "}}": "}"}


def read_text(token: Token, parse_field: FieldParser | None) -> tree.Text:
    """With no parser for them, fields are refused."""
    inside = token.text[1:-1].replace("\t", " ")
    parts: list[str | tree.Field] = []
    words: list[str] = []
    position = 0
    for found in _SPECIAL.finditer(inside):
        words.append(inside[position : found.start()])
        position = found.end()
        if found[0] in _LITERALS:
            words.append(_LITERALS[found[0]])
            continue
        column = token.place.column + 1 + found.start()
        place = Place(token.place.source, token.place.line, column, len(found[0]))
        parts += ["".join(words), _field(found[0], place, parse_field)]
        words.clear()
    parts.append("".join(words) + inside[position:])
    return tree.Text(token.place, tuple(part for part in parts if part != ""))


def plain_text(token: Token) -> str:
    return "".join(part for part in read_text(token, None).parts if isinstance(part, str))


def _field(text: str, place: Place, parse_field: FieldParser | None) -> tree.Field:
    if text[0] == "\\":
        hint = 'a text is one line; `\\"` gives a quote and `\\\\` a backslash'
        raise error(f"`{text}` means nothing in a text", place, hint)
    if text == "{":
        raise error("this `{` is never closed", place, "add the `}`, or write `{{` for a brace")
    if text == "}":
        raise error("this `}` closes nothing", place, "add the `{`, or write `}}` for a brace")
    if parse_field is None:
        raise error("this text cannot show a value", place, "write `{{` and `}}` for braces")
    code, unit = text[1:-1], None
    if found := _UNIT.search(code):
        code, forms = code[: found.start()], [form.strip() for form in found[1].split("/")]
        if len(forms) > 2 or not all(form[:1].isalpha() for form in forms):
            hint = "write `{n:trick}`, or `{n:penny/pence}` to spell the plural"
            raise error("a word for the unit must follow this `:`", place, hint)
        unit = (forms[0], forms[1] if len(forms) == 2 else plural(forms[0]))
    if "#" in code or '"' in code:
        raise error("a comment or text cannot stand between braces", place)
    tokens = list(scan(place.source, place.line, code.rstrip(), place.column))
    if not tokens:
        raise error("these braces hold no value", place, "name one, as in `{dealer}`")
    return tree.Field(place, parse_field(tokens), unit)

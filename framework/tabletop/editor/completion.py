"""What may be typed next. It goes by the line's words, since a half-typed line has no tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tabletop import catalogue
from tabletop.compiler.ir.types import CARD, PLAYER, Type
from tabletop.compiler.resolve.scope import BUILT_IN_FUNCTIONS
from tabletop.compiler.syntax.decks import is_deck_file
from tabletop.compiler.syntax.parser import may_follow
from tabletop.compiler.syntax.tokens import scan
from tabletop.compiler.types import shapes
from tabletop.compiler.types.expressions import OF_A_PLAYER
from tabletop.diagnostics import Place
from tabletop.editor import hover
from tabletop.editor.analysis import Analysis
from tabletop.editor.files import game_folder
from tabletop.editor.names import Thing
from tabletop.folders import SHIPPED

_OWNER = re.compile(r"(\w+)(\((?:[^()]|\([^()]*\))*\))?(?:\[[^\[\]]*\])*\.$")
_CODE = re.compile(r'(?:[^"#]|"(?:[^"\\]|\\.)*")*')
_PARAMETERS = re.compile(r"\w+ \w+\(([^)]*)")
_BOUND = re.compile(r"(?:\bfor |^ +)(\w+)(?: in\b| = )", re.MULTILINE)  # by a loop, or by `=`
_AFTER = {
    ("seen", "by"): ("all", "owner", "team", "others"),
    ("per",): ("player", "team"),
}


class Completion(NamedTuple):
    word: str
    kind: str  # that of a `Thing`, or `keyword`
    detail: str = ""


def completions(analysis: Analysis, cursor: Place) -> list[Completion]:
    """All that fit before the word at the cursor. The editor narrows them by that word."""
    before = re.sub(r"\w+$", "", cursor.line_text[: cursor.column - 1])
    found = {one.word: one for one in reversed(list(_candidates(analysis, cursor, before)))}
    return list(found.values())[::-1]


def _candidates(analysis: Analysis, cursor: Place, before: str) -> Iterator[Completion]:
    if naming := re.fullmatch(r'(use|extend) +|(deck) +"[\w -]*', before):
        yield from (Completion(name, "file") for name in _files(analysis, naming[1] or naming[2]))
        return
    code = _CODE.match(before)
    if unfinished := before[code.end() if code else 0 :]:  # a comment, or a text
        field = re.search(r'(?<!\{)\{([^{}:"]*)$', unfinished)
        if unfinished.startswith("#") or not field:
            return
    if before.endswith("."):
        yield from _attributes(analysis, cursor, before)
        return
    tokens = list(scan(cursor.source, cursor.line, field[1] if unfinished and field else before))
    for words, choices in _AFTER.items():
        if tuple(token.text for token in tokens[-len(words) :]) == words:
            yield from (Completion(word, "keyword") for word in choices)
            return
    following = may_follow(tokens, "field" if unfinished else _start(cursor))
    if following is None or "NAME" in following:
        yield from _names(analysis, cursor)
    yield from (Completion(word, "keyword") for word in sorted(following or ()) if word.islower())


def _files(analysis: Analysis, word: str) -> list[str]:
    folders = game_folder(analysis.path), SHIPPED
    if word == "deck":
        paths = [path for one in folders for path in one.glob("decks/*") if is_deck_file(path)]
    else:
        pattern = "lib/*.rules" if word == "use" else "*.rules"
        paths = [path for one in folders for path in one.glob(pattern) if path != analysis.path]
    return sorted(
        {*(path.stem for path in paths), *(catalogue.games() if word == "extend" else ())}
    )


def _block(cursor: Place) -> range:
    """The numbers of the lines of the declaration that the cursor is in, down to the cursor's."""
    lines = cursor.source.text.split("\n")[: cursor.line]
    starts = (n for n in range(len(lines), 0, -1) if re.match(r"\w", lines[n - 1]))
    return range(next(starts, 1), cursor.line + 1)


def _start(cursor: Place) -> str:
    """The grammar's name for what the cursor's line is."""
    if not cursor.line_text[:1].isspace():
        return "declaration"
    lines, indent = cursor.source.text.split("\n"), _indent(cursor.line_text[: cursor.column - 1])
    above = [lines[n - 1] for n in _block(cursor)[:-1] if lines[n - 1].partition("#")[0].strip()]
    opener = next((line for line in reversed(above) if _indent(line) < indent), "").split()
    if opener[:1] == ["ask"] and "to" not in opener:
        return "alternative"
    return {"deck": "deck_change", "test": "step"}.get("".join(opener[:1]), "statement")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _names(analysis: Analysis, cursor: Place) -> Iterator[Completion]:
    names, resolved = analysis.names, analysis.names.resolved
    for name, thing in _locals(analysis, cursor).items():
        yield Completion(name, "local", hover.summary(analysis, thing) if thing else "")
    owned = {
        name for name, holder in analysis.compiled.globals.holders.items() if holder and holder.per
    }
    has_owner = cursor.line_text.startswith("show")
    things = [names.thing_of(one) for one in resolved.globals.values()]
    things = [thing for thing in things if has_owner or thing.name not in owned]
    things += (Thing("built-in function", name) for name in BUILT_IN_FUNCTIONS)
    things += (Thing("deck word", word) for word in resolved.vocabulary.words if not word.isdigit())
    for symbol, code in reversed(list(resolved.functions.items())):
        if " " not in symbol.name:
            parameters = ", ".join(one.text for one in code.parameters)
            yield Completion(symbol.name, "function", f"{symbol.name}({parameters})")
    yield from (Completion(one.name, one.kind, hover.summary(analysis, one)) for one in things)


def _locals(analysis: Analysis, cursor: Place) -> dict[str, Thing | None]:
    """One that a faulty line brings in is known only by its name."""
    block, lines = _block(cursor), cursor.source.text.split("\n")
    text = "\n".join(lines[n - 1].partition("#")[0] for n in block)
    parameters = _PARAMETERS.match(text)
    written = [*re.findall(r"\w+", parameters[1] if parameters else ""), *_BOUND.findall(text)]
    found: dict[str, Thing | None] = dict.fromkeys(written)
    for place, thing in analysis.names.mentions:
        if thing.kind == "local" and place.line in block and analysis.is_own(place):
            found[thing.name] = thing
    return {
        name: thing for name, thing in found.items() if name not in analysis.names.resolved.globals
    }


def _attributes(analysis: Analysis, cursor: Place, before: str) -> Iterator[Completion]:
    known = analysis.compiled.globals
    holders = [one for one in known.holders.values() if one and one.per]
    by_kind = {kind: list(of) for kind, of in known.resolved.vocabulary.attributes.items()}
    by_kind["player"] = [*(one.name for one in holders), *OF_A_PLAYER]
    by_kind["team"] = [one.name for one in holders if one.per == "team"]
    by_kind["cards"] = ["top", "bottom"]
    types = _owner_types(analysis, cursor, before)
    for kind in [type.kind for type in types] or by_kind:
        for name in by_kind.get(kind, ()):
            thing = analysis.names.attribute(name)
            yield Completion(name, "attribute", hover.summary(analysis, thing) if thing else "")
    yield from (Completion(type.base, "attribute") for type in types if type.base)


def _owner_types(analysis: Analysis, cursor: Place, before: str) -> list[Type]:
    """What stands before the last dot. With none, it is not known."""
    if not (owner := _OWNER.search(before)):
        return []
    name, known = owner[1], analysis.compiled.globals
    is_attribute, is_indexed = before[: owner.start()].endswith("."), owner[0].endswith("].")
    attributes = known.resolved.vocabulary.attributes.get("card", {})
    if owner[2] and name == "seat":
        return [PLAYER]
    if is_attribute and name in (*OF_A_PLAYER, "top", "bottom"):
        return [OF_A_PLAYER[name][1] if name in OF_A_PLAYER else CARD]
    if holder := known.holders.get(name):
        return [CARD if is_indexed and not holder.indexes else holder.type]
    if is_attribute:
        return [attributes[name].type] if name in attributes else []
    thing = Thing("function", name) if owner[2] else _locals(analysis, cursor).get(name)
    found = analysis.shapes_at(*analysis.names.places_of(thing)) if thing and not is_indexed else []
    return [type for shape in found if (type := shapes.type_of(shape))]

"""Turns the help of a mistake into an edit, where the help says just what to write."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tabletop.compiler.syntax.decks import is_deck_file
from tabletop.diagnostics import Diagnostic, RulesError
from tabletop.editor import mistakes
from tabletop.editor.analysis import Analysis
from tabletop.editor.edits import Edit, edited
from tabletop.editor.files import Files

_GUESS = re.compile(r"did you mean `([^`]+)`\?")
_WORDING = re.compile(r"(?:write|use|say whose, as in|call it) `([^`]+)`(?: or `[^`]+`)?")


def fix_for(mistake: Diagnostic, path: Path, files: Files) -> Edit | None:
    place, help = mistake.place, mistake.help
    if guess := _GUESS.fullmatch(help):
        return Edit(place, f'"{guess[1]}"' if place.text.startswith('"') else guess[1])
    edit = None
    if (wording := _WORDING.fullmatch(help)) and "..." not in wording[1]:
        edit = Edit(place, wording[1])
    elif help.startswith("write `redefine`") and place.line_text.startswith("define"):
        edit = Edit(replace(place, column=1, length=len("define")), "redefine")
    elif help == "add the `:`":
        edit = Edit(replace(place, length=0), ":")
    return edit if edit and (is_deck_file(path) or _mends(edit, path, files)) else None


def _mends(edit: Edit, path: Path, files: Files) -> bool:
    """Some help gives only an example, or speaks of more than is underlined."""
    try:
        after = Analysis(path, Files({**files.texts, path: edited(edit.place.source, [edit])}))
    except RulesError:
        return False
    errors = (one for one in mistakes.of_types(after) if one.severity == "error")
    return all(error.place.line != edit.place.line for error in errors)

"""The mistakes to show in one file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from tabletop.authoring.compilations import Compilations
from tabletop.authoring.deck_check import deck_warnings
from tabletop.compiler.pipeline import compile_game
from tabletop.compiler.resolve.game import own_tests
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.decks import is_deck_file
from tabletop.diagnostics import Diagnostic, Place, RulesError
from tabletop.editor.analysis import Analysis
from tabletop.editor.files import Files, deck_with_notes, is_library

_SMALL_GAME = 100  # uses of names


def of_types(analysis: Analysis) -> list[Diagnostic]:
    """Those of syntax, names and types, which are quick to find."""
    return _placed(analysis, analysis.compiled.problems.to_report)


def found_quickly(analysis: Analysis) -> list[Diagnostic]:
    """In a small game there is time for the later stages too."""
    typed = analysis.compiled.typed
    if typed and sum(map(len, typed.symbols.values())) <= _SMALL_GAME:
        made = compile_game(analysis.ruleset, {}, thorough=True)
        return _placed(analysis, made.problems.to_report)
    return of_types(analysis)


def of_all_kinds(path: Path, files: Files) -> list[Diagnostic]:
    """Also leaks of secrets, and mistakes in tests and in `show`. It plays no game."""
    try:
        if is_deck_file(path):
            return deck_with_notes(path.stem, files.source(path))[1].warnings
        analysis = Analysis(path, files)
    except RulesError as fault:
        return list(fault.diagnostics)
    ruleset = analysis.ruleset
    compilations = Compilations(ruleset)
    found = list(compilations.usual.problems.to_report)
    for test in () if is_library(path) else own_tests(ruleset):
        try:
            compilations.scenario(test)
        except RulesError as fault:
            found += fault.diagnostics
    if ruleset.deck and not is_library(path):
        found += deck_warnings(ruleset.deck, [ruleset])
    return _placed(analysis, found)


def _placed(analysis: Analysis, found: Iterable[Diagnostic]) -> list[Diagnostic]:
    by_place: dict[tuple[str, str], Diagnostic] = {}
    for mistake in found:
        for shown in [mistake] if analysis.is_own(mistake.place) else _brought(analysis, mistake):
            by_place.setdefault((str(shown.place), shown.message), shown)
    return list(by_place.values())


def _brought(analysis: Analysis, mistake: Diagnostic) -> Iterator[Diagnostic]:
    """One in another file is shown at the call that led to it, or at the line that reads it."""
    if is_library(analysis.path):
        return
    call = re.search(rf"called at {re.escape(analysis.source.name)}:(\d+):(\d+)", str(mistake))
    where = Path(mistake.place.source.name)
    lines = [
        node
        for node in analysis.ruleset.modules[-1].declarations
        if isinstance(node, tree.Use | tree.DeckChoice)
    ]
    fitting = (n for n in lines if isinstance(n, tree.DeckChoice) == is_deck_file(where))
    named = sorted(fitting, key=lambda node: node.name != where.stem)
    place = next((node.place for node in (*named, *lines)), Place(analysis.source))
    if call:
        start = Place(analysis.source, int(call[1]), int(call[2]))
        word = re.match(r"\w*", start.line_text[start.column - 1 :])
        place = replace(start, length=max(1, word.end() if word else 0))
    message = f"{mistake.message}, at {str(mistake.place).removeprefix(str(where.parent))[1:]}"
    notes = (*mistake.notes, *filter(None, [mistake.help]))  # a fix would be for the other file
    yield Diagnostic(message, place, "", notes, mistake.severity)

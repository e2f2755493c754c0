"""Renames a thing in every file of the author's that mentions it."""

from __future__ import annotations

from pathlib import Path

from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.expressions import descendants
from tabletop.compiler.syntax.tokens import RESERVED, is_word
from tabletop.diagnostics import Source, TabletopError
from tabletop.editor.analysis import Analysis
from tabletop.editor.edits import Edit, edited
from tabletop.editor.files import Files, game_folder, real
from tabletop.editor.names import Thing, spot_of


class CannotRename(TabletopError):
    pass


def check_renamable(analysis: Analysis, thing: Thing) -> None:
    declared, folder = analysis.names.declared[thing], real(game_folder(analysis.path))
    if thing.kind in ("deck word", "attribute"):
        raise CannotRename(f"`{thing.name}` comes from the deck, so rename it there")
    if thing.kind == "file" or not declared:
        raise CannotRename(f"`{thing.name}` is not a name that these rules declare")
    # A shipped library may call into the author's own copy of another.
    places = (*declared, *analysis.names.places_of(thing))
    for file in map(Path, dict.fromkeys(place.source.name for place in places)):
        if real(game_folder(file)) != folder:
            raise CannotRename(f"`{thing.name}` is in {file.name}, outside this game's folder")
    attributes = analysis.names.resolved.vocabulary.attributes.values()
    if analysis.names.attribute(thing.name) == thing and any(thing.name in of for of in attributes):
        raise CannotRename(f"the deck has an attribute `{thing.name}` too, so rename it by hand")


def renamed(analysis: Analysis, thing: Thing, name: str) -> list[Edit]:
    """Raises `CannotRename` unless every name in every game would still mean what it does."""
    check_renamable(analysis, thing)
    if not is_word(name) or name[0].isdigit() or name in RESERVED:
        raise CannotRename(f"`{name}` cannot be a name: use a letter, then letters, digits or `_`")
    games = {game: own for game in _games(analysis, thing) if (own := _same(game, analysis, thing))}
    edits = {
        spot_of(place): Edit(place, name)
        for game, own in games.items()
        for place in game.names.places_of(own)
    }
    by_source: dict[Source, list[Edit]] = {}
    for edit in edits.values():
        by_source.setdefault(edit.place.source, []).append(edit)
    texts = {Path(source.name): edited(source, own) for source, own in by_source.items()}
    files = Files({**analysis.files.texts, **texts})
    for game, own in games.items():
        check_renamable(game, own)
        _refuse_if_unread(game, thing)
        if _meanings(Analysis(game.path, files)) != _meanings(game):
            raise CannotRename(f"`{name}` would clash with another word in {game.path.name}")
    return list(edits.values())


def _games(analysis: Analysis, thing: Thing) -> list[Analysis]:
    """Even a parameter can be named from another file, by the label of an argument."""
    home = Path(analysis.names.declared[thing][0].source.name)
    others = {home, *analysis.files.games_that_read(home)} - {analysis.path}
    return [analysis, *(Analysis(path, analysis.files) for path in sorted(others))]


def _same(game: Analysis, analysis: Analysis, thing: Thing) -> Thing | None:
    """Another game may have set a hook aside, and taken its name for a function of its own."""
    found = game.names.at(*spot_of(analysis.names.declared[thing][0]))
    return found and found.thing


def _refuse_if_unread(game: Analysis, thing: Thing) -> None:
    roots = (node for module in game.ruleset.modules for node in module.declarations)
    for root in roots if game.ruleset.faults else ():
        for node, _ in descendants(root):
            if isinstance(node, tree.Faulty) and thing.name in node.words:
                where = f"{Path(node.place.source.name).name}:{node.place.line}"
                raise CannotRename(f"first mend the mistake at {where}, which may hide a mention")


def _meanings(game: Analysis) -> tuple[int, list[int]]:
    """Which mentions are of one thing, in a form that does not depend on their names."""
    numbers: dict[Thing, int] = {}
    things = [numbers.setdefault(thing, len(numbers)) for _, thing in game.names.mentions]
    return len(game.ruleset.faults), things

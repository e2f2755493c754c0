"""The editor's view of real games is the compiler's."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from game_cases import case
from paths import SHIPPED_RULESETS

from tabletop.compiler.resolve.scope import BUILT_IN_FUNCTIONS
from tabletop.editor import mistakes, rename
from tabletop.editor.analysis import Analysis
from tabletop.editor.edits import edited
from tabletop.editor.files import Files
from tabletop.editor.hover import BUILT_IN, hover
from tabletop.folders import SHIPPED


def test_every_built_in_function_has_a_line_of_help():
    assert BUILT_IN_FUNCTIONS.keys() <= BUILT_IN.keys()


def test_no_shipped_library_shows_a_mistake():
    for library in sorted(SHIPPED.glob("lib/*.rules"))[::4]:
        assert mistakes.of_types(Analysis(library, Files({}))) == []


@pytest.mark.parametrize("path", [case(p, slow=p.stem != "cribbage") for p in SHIPPED_RULESETS])
def test_renamed_things_leave_a_sound_game(path, tmp_path):
    """Some at random, one after another. A missed mention would be a mistake in the end."""
    path = Path(shutil.copy(path, tmp_path / "mine.rules"))
    analysis, random, renamed = Analysis(path, Files({})), Random(1), 0
    own = [mention for mention in analysis.names.mentions if analysis.is_own(mention.place)]
    assert all(mention.thing.name.split()[0] in hover(analysis, mention) for mention in own[::7])
    for number in range(20):
        own = [one for one in analysis.names.mentions if analysis.is_own(one.place)]
        things = [
            thing for _, thing in own if thing.kind in ("local", "function", "holder", "enum")
        ]
        with suppress(rename.CannotRename):
            edits = rename.renamed(analysis, random.choice(things), f"new_name_{number}")
            analysis = Analysis(path, Files({path: edited(analysis.source, edits)}))
            renamed += 1
    assert renamed >= 3
    assert list(map(str, mistakes.of_all_kinds(path, analysis.files))) == []

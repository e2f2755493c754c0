"""A Python file names a bot, with no install."""

import shlex
import sys

import pytest
from playing import step

import tabletop
from tabletop import Table, TabletopError

CLASSES = """\
from __future__ import annotations
from dataclasses import dataclass
from neighbour_of_a_bot import FIRST

class Base:
    def choose(self, view):
        return view.legal_moves()[self.index]

@dataclass
class Mine(Base):
    seed: int
    index: int = FIRST
"""
FUNCTION = "def choose(view):\n    return view.legal_moves()[0]\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    (tmp_path / "neighbour_of_a_bot.py").write_text("FIRST = 0\n")
    (path := tmp_path / "mine.py").write_text(CLASSES)
    return path


def test_the_files_own_last_class_is_its_bot_and_takes_settings(file):
    assert vars(tabletop.bot("mine.py", 5)) == {"seed": 5, "index": 0}
    assert vars(tabletop.bot(f"{file}:Mine:index=-1", 6)) == {"seed": 6, "index": -1}
    assert type(tabletop.bot("mine.py:Base")).__name__ == "Base"


def test_a_table_takes_a_path_and_an_edited_file_is_read_again(duel, file):
    tabletop.bot("mine.py")
    file.write_text(FUNCTION)
    assert not hasattr(tabletop.bot("mine.py"), "index")
    table = Table(duel, [file, "mine.py"], seed=1)
    step(table, 999)
    assert table.is_over and table.take_notices() == []


@pytest.mark.parametrize(
    ("text", "spec", "words"),
    [
        ("", "absent.py", "there is no file absent.py"),
        ("", "mine.py", "mine.py has no bot"),
        ("def choose(view)\n", "mine.py", r"mine.py:1:17: expected ':'"),
        ("\n1 / 0\n", "mine.py", "raised ZeroDivisionError.*mine.py:2"),
        ("raise SystemExit", "mine.py", "raised SystemExit"),
        (f"{CLASSES}class Other(Base): pass\n", "mine.py", "has several bots: Mine, Other"),
        (CLASSES, "mine.py:Mien", "no bot called `Mien`\nhelp: did you mean `Mine`"),
        (CLASSES, "mine.py:indx=1", "no setting `indx`"),
    ],
)
def test_a_slip_is_explained(file, text, spec, words):
    file.write_text(text)
    with pytest.raises(TabletopError, match=words):
        tabletop.bot(spec)


def test_a_save_never_runs_a_file(cli, duel_file, file):
    played = cli("play", duel_file, "--seats=human,mine.py", "--save=game.jsonl", typed="quit\n")
    file.write_text(f"open('ran', 'w').close()\n{FUNCTION}")
    refused = cli("resume", "game.jsonl")
    assert refused.status == 1 and "a file, which a save may not run" in refused.err
    assert not (file.parent / "ran").exists()
    command = shlex.split(played.out.rpartition("To go on with this game: tabletop")[2])
    assert cli(*command, typed="quit\n").status == 0 and (file.parent / "ran").exists()

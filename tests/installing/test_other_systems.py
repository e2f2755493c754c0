"""What differs on Windows and under each installer. tests/wine tries Windows's own Python."""

import errno
import io
import shlex
import subprocess
import sys
from importlib import metadata

import pytest
from paths import ROOT

import tabletop_web
from tabletop import shell
from tabletop.cli import exits
from tabletop.environment.extras import needs_extra

RECEIPT = """\
[tool]
requirements = [
    { name = "tabletop-framework", extras = ["editor"], directory = "/src/clone" },
    { name = "old", directory = "/src/old" },
]
"""
MARKS = {
    "pipx": ("venvs/tabletop-framework", "pipx_metadata.json"),
    "pipx run": ("pipx/0f3c", "pipx_metadata.json"),
    "uv tool": ("tools/tabletop-framework", "uv-receipt.toml"),
    "uvx": ("uv/archive-v0/x1", "../../CACHEDIR.TAG"),
}


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(shell, "sys", type("System", (), {"platform": "win32"}))


@pytest.fixture
def installed_by(tmp_path, monkeypatch):
    def pretend(tool):
        folder, mark = MARKS[tool]
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / mark).write_text(RECEIPT)
        monkeypatch.setattr(sys, "prefix", str(tmp_path / folder))
        monkeypatch.setattr(subprocess, "run", lambda *a, **k: pytest.fail("an installer ran"))

    return pretend


@pytest.mark.parametrize(
    "word, written",
    [
        (r"C:\games\a.rules", r"C:\games\a.rules"),
        ("hands=1", "hands=1"),
        (r"C:\My Games\Tom's.jsonl", '"C:\\My Games\\Tom\'s.jsonl"'),
        ("a&b", '"a&b"'),
        ("segno>=1.5", '"segno>=1.5"'),
        ("human,random", '"human,random"'),
        ("C:\\My Games\\", '"C:\\My Games\\\\"'),
        ('say "a&b"', '"say ""a&b"""'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_for_windows(on_windows, word, written):
    assert shell.command_line([word]) == written


def test_suggested_commands_are_quoted_for_windows(on_windows, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'tabletop play "my game.rules"' in cli("new", "game", "my game").out
    assert 'tabletop play "my game"' in cli("install", "my game.rules").out
    played = cli("play", "pig", "--seats", "human,random", "--save", "a b.jsonl", typed="quit\n")
    assert 'tabletop resume "a b.jsonl"' in played.out


def test_wildcards_are_expanded_only_on_windows(cli, duel_file, tmp_path, request):
    (folder := tmp_path / "[old]").mkdir()
    for name in ("one", "two"):
        (folder / f"{name}.rules").write_text(duel_file.read_text())
    assert "there is no file" in cli("test", folder / "*.rules").err
    request.getfixturevalue("on_windows")
    said = cli("test", folder / "*.rules").out
    assert "one" in said and "two" in said
    assert "there is no file" in cli("test", folder / "*.ruls").err


def test_windowss_word_for_a_closed_pipe_is_understood(tmp_path):
    class Closed(io.FileIO):
        def write(self, content):
            raise OSError(errno.EINVAL, "Invalid argument")

    class Output(exits._WindowsOutput, Closed):
        pass

    with Output(tmp_path / "pipe", "w") as output, pytest.raises(BrokenPipeError):
        output.write(b"x")


def test_windows_is_given_no_more_processes_than_it_can_wait_for(on_windows, cli, monkeypatch):
    def pool(size, **settings):
        raise SystemExit(f"{size} processes")

    monkeypatch.setattr("tabletop.simulation.processes.ProcessPoolExecutor", pool)
    said = cli("simulate", "black_maria", "--seats", "ducker", "--games", 99, "--jobs", 62).err
    assert "61 processes" in said


def test_on_windows_uv_is_not_run_from_inside_its_tool(on_windows, installed_by, cli):
    installed_by("uv tool")
    refused = cli("install", "some-plugin", "--yes")
    assert refused.status == 1
    assert shlex.split(refused.err.rpartition("run: ")[2]) == [
        *("uv", "tool", "install", "tabletop-framework[editor] @ file:///src/clone"),
        *("--with", "old @ file:///src/old", "--with", "some-plugin"),
        *("--reinstall-package", "some-plugin"),
    ]


@pytest.mark.parametrize("tool, lasting", [("pipx run", "pipx"), ("uvx", "uv tool")])
def test_a_passing_copy_says_how_to_get_a_lasting_one(installed_by, cli, tool, lasting):
    installed_by(tool)
    refused = cli("install", ROOT / "examples/ferry_plugin")
    assert f"`{tool}` made" in refused.err and f"{lasting} install" in refused.err
    assert refused.out == ""


@pytest.mark.parametrize(
    "tool, command",
    [
        ("pipx", "pipx inject tabletop-framework 'segno>="),
        ("uv tool", "'tabletop-framework[editor,web] @ file:///src/clone' --with 'old @ "),
        ("pipx run", 'pipx run --spec ".[web]"'),
        ("uvx", 'uvx --from ".[web]"'),
    ],
)
def test_a_missing_extra_gets_its_installers_advice(installed_by, cli, monkeypatch, tool, command):
    installed_by(tool)
    monkeypatch.setitem(sys.modules, "starlette", None)
    for said in (needs_extra("web"), cli("play", "pig", "--ui", "web").err, cli("serve").err):
        assert command in said and "pip install" not in said


def test_a_library_below_its_floor_counts_as_missing(cli, monkeypatch):
    version = metadata.version
    monkeypatch.setattr(metadata, "version", lambda n: "0.21.1" if n == "uvicorn" else version(n))
    assert "missing: uvicorn 0." in cli("play", "pig", "--ui", "web").err


def test_every_library_has_a_floor_and_the_web_plugin_knows_its_own():
    needs = [line.partition(";")[0] for line in metadata.requires("tabletop-framework")]
    floors = dict(need.strip().partition(">=")[::2] for need in needs)
    assert all(floors.values()) and tabletop_web._FLOORS.items() <= floors.items()

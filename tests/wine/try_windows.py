"""Tries the last commit under Wine, outside CI: `python tests/wine/try_windows.py`.

It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64, and micromamba for Windows's Python.
pytest's arguments may follow.
"""

import json
import re
import shutil
import sys
from urllib.request import urlopen

import pytest
from windows import PROGRAMS, Windows

ONE_HAND = "--option hands=1 --seed 1"
# Where each installer puts `tabletop`. Wine 8 only pretends to make the link that pipx asks for.
COMMANDS = {
    "venv": r"C:\venv\Scripts",
    "pipx": r"C:\pipx\venvs\tabletop-framework\Scripts",
    "uv": r"C:\uv-bin",
}


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    user = Windows(tmp_path_factory.mktemp("windows"))
    try:
        user.set_up()
        yield user
    finally:
        user.stop_everything()


def advice(said, start):
    return re.search(rf"{start}.*", said)[0].strip()


def test_the_readmes_first_command(windows):
    said = windows.run(r"cd C:\clone && python bootstrap.py play black_maria", "quit\n", 0)
    assert "Black Maria" in said


def test_a_game_against_the_search_bot_is_resumed_by_the_command_that_it_prints(windows):
    save = "Tom's game & mine.jsonl"
    play = f'tabletop play pig --level easy --seed 1 --save "{save}"'
    said = windows.run(play, "roll\nhold\nquit\n")
    before = (windows.home / save).read_text()
    windows.run(advice(said, "tabletop resume"), "roll\nquit\n")
    after = (windows.home / save).read_text()
    assert after.startswith(before) and after != before and '"seat": 1' in after
    assert not json.loads(windows.run(f'tabletop replay "{save}" --json'))["is_over"]


def test_a_simulation_gives_what_it_gives_here(windows, cli):
    line = f"simulate hearts --games 2000 --jobs 2 --json {ONE_HAND}"
    there, here = json.loads(windows.run(f"tabletop {line}")), json.loads(cli(*line.split()).out)
    assert there["seats"] == here["seats"]


def test_more_jobs_than_windows_can_wait_for(windows):
    windows.run(f"tabletop simulate black_maria --seats ducker --games 62 --jobs 62 {ONE_HAND}")


def test_wildcards_and_the_commands_for_a_new_game(windows):
    windows.run(advice(windows.run('tabletop new game "first try"'), "tabletop test"))
    windows.run("tabletop new game second")
    said = windows.run("tabletop test *.rules")
    assert "first try" in said and "second" in said


def test_a_closed_pipe_ends_a_command_quietly(windows):
    process = windows.start("tabletop play hearts --seats random")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_bad_host_is_given_its_reason(windows):
    said = windows.run("tabletop play pig --ui web --host 203.0.113.9", status=1)
    assert "cannot listen on 203.0.113.9" in said and "Unknown error" not in said


@pytest.mark.parametrize("line", ["play hearts --ui web --seats human,random", "serve"])
def test_the_browser_table_is_served(windows, line):
    process = windows.start(f"tabletop {line} --port 0")
    try:
        link = next(filter(None, (re.search(r"http://\S+", said) for said in process.stdout)))[0]
        assert b"<script" in urlopen(link, timeout=60).read()
        taken = re.search(r":(\d+)", link)[1]
        assert "in use" in windows.run(f"tabletop play pig --ui web --port {taken}", status=1)
    finally:
        windows.stop_everything()


def test_a_site_is_exported(windows):
    from tabletop.exporting import pyodide

    (windows.home / "pyodide").mkdir()
    for name, content in pyodide.pinned(print).items():
        (windows.home / "pyodide" / name).write_bytes(content)
    for _ in ("first", "again"):
        windows.run('tabletop export pig --out "my site" --pyodide pyodide --force')
    [described] = windows.home.glob("my site/tabletop-*/site.json")
    for name, size in json.loads(described.read_text())["sizes"].items():
        assert (described.parent / name).stat().st_size == size


@pytest.mark.parametrize("way", COMMANDS)
def test_a_plugin_is_installed_and_removed(windows, way):
    def run(line, **settings):
        return windows.run(line, first_on_path=folder, **settings)

    def change(line):
        if way == "uv":  # which can only be told what to run
            said = run(line, status=1)
            run("tabletop --version")
            line = advice(said, "uv tool install")
        run(line)

    folder = COMMANDS[way]
    if way != "venv":
        run(f"{'pipx' if way == 'pipx' else 'uv tool'} install {windows.wheel}")
    change('tabletop install "ferry plugin" --yes')
    run(f"tabletop play ferry --seats skipper {ONE_HAND}")
    change("tabletop uninstall ferry")
    assert "no game called" in run("tabletop play ferry", status=1)


if __name__ == "__main__":
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        sys.exit(f"error: this needs {', '.join(missing)} on the PATH\n\n{__doc__}")
    sys.exit(pytest.main([__file__, "--verbose", *sys.argv[1:]]))

"""What plugins add, and what becomes of one that fails."""

import json
import os
import re
import subprocess
import sys
import textwrap

import pytest
from command_line import run
from paths import ROOT

import tabletop
from tabletop import TabletopError, hookspecs, registry
from tabletop.environment.owner import normal_name


def lay_out_plugin(site, name, code):
    """Writes what an installer would, so that a process with `site` on its path finds it."""
    info = site / f"{name}_package-1.2.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-package\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text(f"[tabletop]\n{name} = {name}_module\n")
    (site / f"{name}_module.py").write_text("import tabletop\n" + textwrap.dedent(code))


GOOD = """
from pathlib import Path
print("chatter")

class First:
    def __init__(self, seed): ...
    def choose(self, view): return view.legal_moves()[0]

def watch(table):
    while not table.is_over:
        table.play_bot()
    print("watched", table.game.name, table.seats[0].spec)

def greet(words):
    "Say hello."
    print("hello", *words)
    return 7

@tabletop.hookimpl
def register_bots(register): register("first", First)
@tabletop.hookimpl
def register_games(register): register("duel", Path(__file__).parents[1] / "duel.rules")
@tabletop.hookimpl
def register_frontends(register): register("watch", watch)
@tabletop.hookimpl
def register_commands(register): register("greet", greet)
"""


def hook(name, body, argument="register"):
    return f"@tabletop.hookimpl\ndef {name}({argument}): {body}\n"


BAD = {
    "raises": ("raise ValueError('two\\nlines')", "ValueError: two lines"),
    "exits": ("raise SystemExit(0)", "SystemExit"),
    "garbled": ("def (", "SyntaxError"),
    "misspelt": (hook("register_bot", "pass"), "did you mean `register_bots`"),
    "argument": (hook("register_bots", "pass", "add"), "called `register`"),
    "undecorated": ("def register_bots(register): pass", "@tabletop.hookimpl"),
    "empty": ("", "no function marked"),
    "halfway": (hook("register_bots", "register('half', dict); 1 / 0"), "ZeroDivisionError"),
    "aa_bot": (hook("register_bots", "register('random', dict)"), "`random` is taken"),
    "person": (hook("register_bots", "register('human', dict)"), "`human` is taken"),
    "second": (hook("register_bots", "register('first', dict)"), "`first` is taken"),
    "game": (hook("register_games", "register('old_maid', __file__)"), "`old_maid` is taken"),
    "command": (hook("register_commands", "register('play', print)"), "`play` is taken"),
    "colon": (hook("register_bots", "register('a:b', dict)"), "letters"),
    "instance": (hook("register_bots", "register('it', 3)"), "class"),
    "fileless": (hook("register_games", "register('gone', 'gone.rules')"), "missing"),
    "tabletop_repl": (hook("register_bots", "pass"), "already has that name"),
}


@pytest.fixture
def site(tmp_path, duel_file, monkeypatch):
    folder = tmp_path / "site"
    lay_out_plugin(folder, "good", GOOD)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.delenv("TABLETOP_NO_PLUGINS")
    return folder


def test_each_faulty_plugin_is_named_in_one_line_and_the_rest_work(site):
    for name, (code, _) in BAD.items():
        lay_out_plugin(site, name, code)
    listed = {it["distribution"]: it for it in json.loads(run("plugins", "--json").stdout)}
    for name, (_, reason) in BAD.items():
        plugin = listed[normal_name(f"{name}-package")]
        assert reason in plugin["error"] and not plugin["bots"]
    assert listed["good-package"]["version"] == "1.2" and not listed["good-package"]["error"]

    played = run("play", "duel", "--seats", "first,random", "--ui", "watch")
    assert played.returncode == 0 and "watched duel first" in played.stdout
    named = re.findall(r"^warning: skipped the plugin (\w+): ", played.stderr, re.MULTILINE)
    assert sorted(named) == sorted(BAD) and played.stderr.count("\n") == len(BAD)


def test_a_plugins_command_runs_and_is_listed(site):
    done = run("greet", "--loudly", "Ann")
    assert (done.returncode, done.stdout) == (7, "chatter\nhello --loudly Ann\n")
    assert re.search(r"greet +Say hello", run("--help").stdout)


def test_the_switch_imports_no_outside_plugin(site):
    done = run("--no-plugins", "plugins")
    assert "tabletop_bots" in done.stdout and "good" not in done.stdout
    assert "chatter" not in done.stdout + done.stderr


@pytest.mark.parametrize("name", [name for name in vars(hookspecs) if name.startswith("register")])
def test_every_hook_is_called_documented_and_tested(name):
    assert name.removeprefix("register_") in registry.KINDS
    guide = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
    assert f"### `{name}`" in guide and f"def {name}(register)" in guide
    assert f"def {name}(" in GOOD and getattr(hookspecs, name).__doc__


def test_settings_arrive_converted(add_plugin):
    class Keeper:
        def __init__(self, seed, **settings):
            self.given = seed, settings

        def choose(self, view): ...

    add_plugin("bots", keeper=Keeper)
    seed, settings = tabletop.bot("keeper:a=2:b=-0.5:c=true:d=nan:e=1e3", seed=9).given
    assert seed == 9 and repr(settings) == "{'a': 2, 'b': -0.5, 'c': True, 'd': 'nan', 'e': 1000.0}"


@pytest.mark.parametrize(
    "spec",
    [
        "randon",
        "deep:dept=2",
        "deep:depth",
        "deep:depth=1:depth=2",
        "deep:seed=1",
        "deep:depth=0",
        "deep",
    ],
)
def test_a_bad_bot_spec_is_explained(add_plugin, spec, snapshot):
    add_plugin("bots", deep=lambda seed, depth=1: 1 / depth)
    with pytest.raises(TabletopError) as fault:
        tabletop.bot(spec)
    assert str(fault.value) == snapshot


def test_the_example_plugin_passes_its_own_tests():
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"],
        cwd=ROOT / "examples/ferry_plugin",
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


def test_a_variant_extends_a_plugins_game_by_its_registered_name(add_plugin, duel_file, tmp_path):
    add_plugin("games", fencing=duel_file)
    variant = tmp_path / "short.rules"
    variant.write_text("extend fencing\n")
    assert tabletop.load(variant).title == "Duel"
    variant.write_text("extend fencng\n")
    with pytest.raises(tabletop.RulesError, match="did you mean `fencing`"):
        tabletop.load(variant)

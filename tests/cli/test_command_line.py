import json
import os
import signal
import subprocess
import sys

import pytest
from command_line import COMMAND, run

import tabletop
from tabletop import folders
from tabletop.cli import COMMANDS


@pytest.fixture
def seated(cli, add_plugin, duel_file):
    """The seats and settings that `play` hands to a front end."""
    calls = []
    add_plugin("frontends", look=lambda table, **settings: calls.append((table, settings)))

    def seated(*words):
        result = cli("play", duel_file, "--ui", "look", *words)
        assert result.status == 0, result.err
        table, settings = calls.pop()
        return [seat.spec for seat in table.seats], settings

    return seated


def rated(rating):
    members = {"suits": staticmethod(rating), "choose": print, "__init__": lambda self, seed: None}
    return type("Rated", (), members)


def test_the_best_bots_fill_the_table_in_turn(add_plugin, seated):
    add_plugin(
        "bots", a=rated(lambda game: 999), b=rated(lambda game: 999), c=rated(lambda game: 1 / 0)
    )
    assert seated()[0] == ["human", "a", "b"]
    assert seated("--players", 4, "--seats", "human:Jo")[0] == ["human", "a", "b", "a"]


def test_seats_set_the_size_and_one_bot_fills_them(seated):
    assert seated("--seats", "random, human")[0] == ["random", "human"]
    assert seated("--seats", "random")[0] == ["random"] * 3
    assert seated("--seats", "random", "--players", 2)[0] == ["random"] * 2


@pytest.mark.parametrize(
    ("sizes", "words", "specs"),
    [
        ("4", "--seats human,a", "human a a a"),
        ("4", "--seats a,b,human", "a b human b"),
        ("4", "--seats human,human", "human human b b"),
        ("2 to 4", "--seats human,a", "human a"),
        ("2 to 4", "--seats human,a --players 3", "human a a"),
        ("3 to 6, usually 5", "--seats human,a", "human a a a a"),
        ("2, 4, 6", "--seats human,b,a", "human b a a"),
    ],
)
def test_the_last_bot_fills_the_table(add_plugin, seated, duel_file, sizes, words, specs):
    add_plugin("bots", a=rated(lambda game: 1), b=rated(lambda game: 999))
    duel_file.write_text(duel_file.read_text().replace("2 to 4, usually 3", sizes))
    assert seated(*words.split())[0] == specs.split()


def test_resume_fills_the_table_too_but_never_a_persons_seat(cli, duel, tmp_path):
    save = tmp_path / "save"
    tabletop.Table(duel, ["human", "random", "random"], save=save).close()
    before = save.read_bytes()
    refused = cli("resume", save, "--seats", "random")
    assert refused.status == 2 and "--seats leaves out a person" in refused.err
    assert save.read_bytes() == before
    assert cli("resume", save, "--seats", "human,random", typed="quit\n").status == 0


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("--seed 1 --seed 2", "--seed is given more than once, and the last one counts"),
        (
            "--seed 2 --option rounds=2 --option rounds=1",
            "--option gives `rounds` twice, so `1` replaces `2`",
        ),
    ],
)
def test_a_repeat_that_can_be_obeyed_gets_a_warning(cli, duel_file, words, warning):
    result = cli("simulate", duel_file, "--games", 1, "--json", *words.split())
    assert (json.loads(result.out)["seed"], result.err) == (2, f"warning: {warning}\n")


def test_host_and_port_are_passed_only_when_given(seated):
    assert seated("--seats", "random")[1] == {}
    assert seated("--seats", "random", "--port", 0)[1] == {"port": 0}


@pytest.mark.parametrize(
    "words, status",
    [
        ("ply", 2),
        ("play", 2),
        ("play black_maria --players four", 2),
        ("play black_maria --option hands", 2),
        ("play black_maria --seats human,,random", 2),
        ("play black_maria --players 1 --seats human,random", 2),
        ("play hearts --seats human,random,random,random,random", 1),
        ("play black_maria --ui plane", 2),
        ("play black_maria --port 8000", 2),
        ("play blak_maria", 1),
        ("play nowhere/old_maid.rules", 1),
        ("play .", 1),
        ("play black_maria --players 3", 1),
        ("play black_maria --players 99999999999", 1),
        ("play black_maria --option targit=1", 1),
        ("play black_maria --seats randon", 1),
    ],
)
def test_a_slip_gets_a_status_and_a_message_and_leaves_no_save(cli, words, status, snapshot):
    result = cli(*words.split())
    assert (result.status, result.out) == (status, "")
    said = result.err[result.err.index("error: ") :]  # after argparse's own usage
    assert said.replace(str(folders.SHIPPED), "rulesets") == snapshot
    assert not folders.saves_folder().exists()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    result = cli(command, "--help")
    assert result.status == 0 and f"usage: tabletop {command}" in result.out
    assert f"  {command} " in cli().out


def test_a_fault_in_the_rules_gives_its_place(duel_file, cli):
    duel_file.write_text(duel_file.read_text().replace("shuffle stock", "shuffle stok"))
    result = cli("play", duel_file)
    assert result.status == 1 and f"{duel_file}:14:17" in result.err


def test_a_crashing_front_end_is_named_and_its_game_kept(add_plugin, cli, duel_file):
    add_plugin("frontends", crash=lambda table: 1 / 0)
    result = cli("play", duel_file, "--ui", "crash")
    assert result.status == 1 and "front end `crash` failed: ZeroDivisionError" in result.err
    assert cli("resume", typed="quit\n").status == 0


def test_games_lists_every_shipped_game_and_survives_a_broken_one(cli, data_folder):
    (data_folder / "games/bad").mkdir(parents=True)
    (data_folder / "games/bad/bad.rules").write_text("(")
    games = {game["name"]: game for game in json.loads(cli("games", "--json").out)}
    assert {name for name in games if "error" not in games[name]} == set(folders.shipped_games())
    assert "bad" in games and games["black_maria"]["player_counts"] == [4, 5, 6, 7, 8]


def test_a_name_means_the_same_in_any_folder(duel_file, monkeypatch):
    monkeypatch.chdir(duel_file.parent)
    assert tabletop.load("duel").title == "Duel"
    duel_file.rename("old_maid.rules")
    assert tabletop.load("Old Maid").title == tabletop.load("old_maid").title == "Old Maid"
    assert tabletop.load("old_maid.rules").title == "Duel"


@pytest.fixture
def long_game(duel_file):
    words = ["play", duel_file, "--seats", "random", "--option", "rounds=9999"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    # A shell's background job inherits Ctrl-C as ignored.
    with subprocess.Popen(
        [*COMMAND, *words], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as game:
        game.stdout.read(2000)
        yield game
        game.kill()


def test_a_closed_pipe_ends_it_quietly(long_game):
    long_game.stdout.close()
    assert (long_game.stderr.read(), long_game.wait(60)) == (b"", 0)


def test_ctrl_c_ends_it_quietly(long_game):
    long_game.send_signal(signal.SIGINT)
    assert long_game.communicate(timeout=60)[1].strip() == b""
    assert long_game.returncode in (0, 130)


@pytest.mark.parametrize("module", ["tabletop.diagnostics", "pluggy", "tabletop.engine.game"])
def test_ctrl_c_during_an_import_ends_it_quietly(module):
    program = f"""
import sys

def interrupt(event, details):
    if event == "import" and details[0] == {module!r}:
        raise KeyboardInterrupt

sys.addaudithook(interrupt)
from tabletop.cli import main
sys.exit(main(["play", "pig", "--seats", "random"]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (130, b"")


def test_text_that_the_terminal_cannot_show_is_no_fault(duel_file):
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run("play", duel_file, "--seats", "human:Zoë,random", typed="♠\nquit\n", env=narrow)
    assert done.returncode == 0 and "Zo?" in done.stdout


def test_a_table_of_simple_bots_imports_nothing_heavy():
    program = (
        "import sys; from tabletop import Table, load; Table(load('old_maid'), ['random'] * 3);"
        "print(*{'wasmtime', 'prompt_toolkit', 'starlette', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"


@pytest.mark.parametrize("name", ["balance", "print", "lsp"])
def test_a_plugin_that_had_a_commands_name_keeps_it(cli, add_plugin, name):
    plugin = add_plugin("commands", **{name: lambda words: print("mine", *words)})
    assert cli(name, "hearts").out == "mine hearts\n"
    assert plugin.failure is None

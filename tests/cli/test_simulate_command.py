"""`tabletop simulate`, as it is typed."""

import json
import os
import shlex
import subprocess
import sys

import pexpect
import pytest
from command_line import run

from tabletop import limits
from tabletop.cli import main
from tabletop.cli.commands import simulate

COMMAND = [sys.executable, "-m", "tabletop", "simulate"]
SLOW = """\
game "Slow"
players 2
var n = 0, seen by all
rules:
    while random(1 to 50) == 1 or n > 0:
        ask seat(0) to wait
        n = 1
        while n < 900000:
            n += 1
highest score wins
"""


def test_json_is_the_same_under_any_hash_seed():
    words = ["old_maid", "--games", "4", "--seed", "1", "--seats", "wily,ordinary,random"]
    runs = []
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        done = subprocess.run([*COMMAND, *words, "--json"], capture_output=True, env=environment)
        assert done.returncode == 0, done.stderr
        runs.append(json.loads(done.stdout))
        assert runs[-1].pop("seconds") > 0
    assert runs[0] == runs[1]
    assert (runs[0]["games"], runs[0]["finished"], runs[0]["backend"]) == (4, 4, "wasm")
    assert sum(seat["win_rate"] for seat in runs[0]["seats"]) == pytest.approx(2)


def test_the_table_has_every_figure(capsys):
    assert main(["simulate", "black_maria", "--games", "50", "--option", "hands=1"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[1].startswith("Going first wins ")
    assert lines[4] == "Seat Bot Mean score 95% interval Win rate 95% interval"
    assert lines[11].startswith("random 4 32.25 32.25 to 32.25 ")
    assert {"Game length 64.0 moves", "Did not finish none"} <= set(lines)


def test_a_fault_comes_with_a_command_that_repeats_it(tmp_path, capsys):
    path = tmp_path / "my game.rules"
    path.write_text(
        'game "Risky"\nplayers 2\nrules:\n    ask seat(1) to divide n in 0 to 30\n'
        "    seat(0).score = 60 / n\nhighest score wins\n"
    )
    assert main(["simulate", str(path), "--games", "1000"]) == 1
    message = capsys.readouterr().err
    assert "my game.rules:5:" in message
    assert main(shlex.split(message.split("run: tabletop ")[1].splitlines()[0])) == 1
    again = capsys.readouterr()
    assert (again.err, again.out.splitlines()[-1]) == (message, "1: divide 0")


@pytest.mark.parametrize(
    "words",
    [
        "",
        "--games 0",
        "--only 3",
        "--games 5 --seats human",
        "--games 5 --players 1 --seats random,random",
        "--games 5 --report my.rules",
        "--games 5 --csv my.rules",
        "--games 5 --sweep target",
        "--games 5 --sweep target=1,,2",
        "--games 5 --sweep target=1,2 --option target=3",
    ],
)
def test_wrong_usage_exits_with_2(words, cli, snapshot):
    result = cli("simulate", "black_maria", *words.split())
    assert result.status == 2
    assert result.err[result.err.index("error: ") :] == snapshot


@pytest.mark.parametrize("words", ["", "--backend python --jobs 2"])
def test_ctrl_c_ends_even_an_endless_game_and_prints_the_rest(tmp_path, words):
    (tmp_path / "slow.rules").write_text(SLOW)
    arguments = [*COMMAND[1:], "slow.rules", "--games", "9000", "--seed", "1", *words.split()]
    environment = {**os.environ, "TERM": "xterm"}
    with pexpect.spawn(COMMAND[0], arguments, cwd=tmp_path, env=environment, timeout=60) as child:
        child.expect("of 9,000 games, .* left")
        child.sendintr()
        child.expect(r"stopped after [1-9][0-9]* of 9,000 games")
        child.expect("Win rate")
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
    assert child.exitstatus == 130


def test_a_game_that_never_ends_gets_an_early_word(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    monkeypatch.setattr(simulate, "_PATIENCE_SECONDS", 0)
    path = tmp_path / "endless.rules"
    path.write_text(
        'game "Endless"\nplayers 2\nrules:\n    while seat(0).score == 0:\n'
        "        ask seat(0) to wait\nhighest score wins\n"
    )
    result = cli("simulate", path, "--games", 10**9, "--json")
    assert (result.status, json.loads(result.out)["games"]) == (0, 100)
    assert result.err.splitlines() == [
        "warning: no game has ended yet: the first 2 ran to 50 moves",
        "warning: none of the first 100 games ended within 50 moves,"
        " so the other 999,999,900 were not played",
        "help: give the rules an ending that random play can reach, or seat other bots",
    ]


def test_a_report_is_one_page_that_keeps_names_as_text(tmp_path):
    rules, report = tmp_path / "odd.rules", tmp_path / "odd.html"
    rules.write_text(
        'game "<script>$x^$ & co"\nplayers 2\nvar dealer: player, seen by all\nrules:\n'
        "    dealer = random(players)\n    dealer.score = random(1 to 5000)\nhighest score wins\n"
    )
    assert main(["simulate", str(rules), "--games", "99", "--report", str(report)]) == 0
    page = report.read_text(encoding="utf-8")
    assert "<h1>&lt;script&gt;$x^$ &amp; co</h1>" in page
    assert page.count("<svg") == 4
    assert ">Dealer</text>" in page
    assert not any(word in page for word in ("<script", "src=", 'href="http', "<link"))


def test_a_report_that_cannot_be_written_is_refused_before_play(tmp_path, capsys):
    report = tmp_path / "missing" / "a.html"
    assert main(["simulate", "black_maria", "--games", str(10**12), "--report", str(report)]) == 1
    assert "there is no folder" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_it_runs_with_its_addresses_limited():
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    ran = run("simulate", "hearts", "--games", 10, "--json", preexec_fn=limit)
    assert json.loads(ran.stdout)["finished"] == 10

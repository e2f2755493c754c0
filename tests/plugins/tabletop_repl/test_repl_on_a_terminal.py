"""The installed command on a real pseudo-terminal, read as a screen."""

import os
import re
import sys
import time

import pytest
from terminal_screens import SMALL

import tabletop

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:3[0-8]|9[0-7])(?:;\d+)*m")


class Terminal:
    def __init__(self, arguments, **settings):
        env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        env |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "TABLETOP_PACE": "0"}
        env |= {"PYTHONIOENCODING": "utf-8", **settings}
        command = ["-m", "tabletop", "play", *arguments]
        self.child = pexpect.spawn(
            sys.executable, command, env=env, dimensions=(24, 80), encoding="utf-8"
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def see(self, pattern):
        deadline = time.monotonic() + 30
        while True:
            try:
                data = self.child.read_nonblocking(65536, timeout=0.03)
            except (pexpect.TIMEOUT, pexpect.EOF) as quiet:
                if found := re.search(pattern, self.text, re.MULTILINE):
                    return found
                waiting = isinstance(quiet, pexpect.TIMEOUT) and time.monotonic() < deadline
                assert waiting, f"no {pattern!r} in\n{self.text}"
            else:
                self.raw += data
                self.stream.feed(data)

    def enter(self, line=""):
        self.child.send(line + "\r")

    def status(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def play():
    started = []

    def start(*arguments, **settings):
        started.append(Terminal(arguments, **settings))
        return started[-1]

    yield start
    for terminal in started:
        terminal.child.close(force=True)


def rehearse(seats, seed, **options):
    """The moves of a person who always takes the first, and the table that they lead to."""
    table, moves = tabletop.Table(tabletop.load("black_maria", options), seats, seed), []
    while not table.is_over:
        if table.seats[table.to_move].is_human:
            moves.append(table.view(table.to_move).legal_moves()[0])
            table.play(table.to_move, moves[-1])
        else:
            table.play_bot()
    return table, moves


SEATS = "human:Tom & <b>,random,random,random"
GAME = ("black_maria", "--seats", SEATS, "--seed", "3")


@pytest.mark.slow
def test_a_whole_game_pasted_at_once_ends_with_the_stakes_and_the_winner(play):
    table, moves = rehearse(SEATS.split(","), 3, target=60, stake=5)
    terminal = play(*GAME, "--option", "target=60", "--option", "stake=5")
    terminal.see(r"^Tom & <b>>")
    assert COLOUR.search(terminal.raw)
    terminal.child.send("\x1b[200~" + "\n".join(moves) + "\n\x1b[201~")
    view = table.view(None)
    winners = " and ".join(table.seats[seat].name for seat in view.winners)
    terminal.see(f"Game over. {re.escape(winners)} win")
    terminal.see("Total +" + " +".join(map(str, view.scores)))
    terminal.see(" pays ")
    assert terminal.status() == 0


def test_keys_commands_and_leaving(play):
    terminal = play(*GAME, NO_COLOR="1", PYTHONIOENCODING="ascii")
    first = terminal.see(r"Choose 3: pass (\w+)")[1]
    terminal.child.send("rubbish")
    terminal.see("> rubbish")
    terminal.child.send("\x03ru\t")
    terminal.see("> rules")
    terminal.enter()
    terminal.see("^Enter (shows more|returns)")
    terminal.enter(first)
    terminal.see("Choose 2")
    terminal.enter("undo")
    terminal.see("Choose 3")
    terminal.child.send("\x04")
    terminal.see("tabletop resume")
    assert terminal.status() == 0
    assert terminal.raw.isascii()
    assert not COLOUR.search(terminal.raw)


@pytest.mark.slow
def test_a_finished_trick_is_shown_whole(play):
    _, moves = rehearse(SEATS.split(","), 3, hands=1)
    terminal = play(*GAME)
    terminal.see("Choose 3")
    terminal.enter(" ".join(move.split()[1] for move in moves[:3]))
    terminal.see("Your move: play")
    terminal.enter("pace 0.3")
    terminal.enter(moves[3])
    terminal.see(r"^Trick +(│...│ *){4}")
    terminal.enter()
    terminal.see("Your move: play")


@pytest.mark.slow
def test_the_next_person_sees_nothing_of_the_last(play):
    terminal = play("black_maria", "--seats", "human,human,human,human", "--seed", "3")
    first = terminal.see(r"Pass the keyboard to (\w+)")[1]
    terminal.enter()
    cards = terminal.see(r"Choose 3: pass (\S+ \S+ \S+)")[1]
    terminal.enter(cards)
    terminal.see(f"Pass the keyboard to (?!{first})")
    assert not re.search("[♣♦♥♠]", terminal.text)
    terminal.child.send("\x1b[A\r")
    terminal.see("Choose 3")
    terminal.child.send("\x1b[A\x1b[Amark")
    terminal.see(r"^\w+> mark$")
    assert not [card for card in cards.split() if card in terminal.text]


@pytest.mark.slow
def test_a_game_that_is_over_at_the_start_is_shown(play, tmp_path):
    rules = 'game "Over"\nplayers 2\nrules:\n    seat(1).score = 3\n    announce "Done at once."\n'
    (tmp_path / "over.rules").write_text(rules + "highest score wins\n")
    terminal = play(str(tmp_path / "over.rules"), "--seats", "human:Ann,human:Bob")
    terminal.see(r"(?s)Done at once\..*Game over\. Bob wins\.")
    assert terminal.status() == 0


@pytest.mark.slow
def test_a_dumb_terminal_gets_no_escapes(play):
    terminal = play(*GAME, "--ui", "repl", TERM="dumb")
    terminal.see("choose 3: pass")
    terminal.enter("quit")
    terminal.see("tabletop resume")
    assert terminal.status() == 0
    assert "\x1b" not in terminal.raw


RESULTS = (str(SMALL / "two_results.rules"), "--seed", "1", "--seats")


def test_a_result_stays_until_a_line_is_entered(play):
    terminal = play(*RESULTS, "human:Ann,random")
    terminal.see("Your move: begin")
    terminal.enter("resign")
    terminal.see(r"resign\? \(y/n\)")
    terminal.enter("n")
    terminal.see("No move is made")
    terminal.child.send("begin\r\r\r")
    terminal.see(r"(?s)The first result.*Enter goes on")
    time.sleep(0.3)
    assert "second result" not in terminal.see("Enter goes on").string
    terminal.enter("carry_on")
    terminal.see(r"(?s)The second result.*Enter goes on")
    terminal.enter("score")
    terminal.see("The highest score wins")
    terminal.enter()
    terminal.see(r"(?s)Total +2 +0.*That is all.*Game over\. Ann wins")
    assert terminal.status() == 0


@pytest.mark.slow
def test_a_table_of_bots_never_waits(play):
    terminal = play(*RESULTS, "random,random")
    terminal.see(r"^Game over\.")
    assert terminal.status() == 0


@pytest.mark.slow
def test_a_long_result_is_read_a_screen_at_a_time(play):
    terminal = play(str(SMALL / "crowded.rules"), "--seats", "human" + ",random" * 7)
    terminal.see("type table")
    terminal.enter("wait")
    for last in (21, 43):
        terminal.see(f"(?s)number {last},.*Enter shows more")
        terminal.enter()
    terminal.see("(?s)number 60,.*Enter goes on")
    terminal.enter()
    assert terminal.status() == 0

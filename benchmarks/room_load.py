"""A full card room: how long one person's move takes to reach the other, and the memory used."""

import asyncio
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple

from results_page import ROOT, argument_parser, head, publish, row
from websockets.asyncio.client import ClientConnection, connect

import tabletop
from tabletop_web.server import listen

sys.path.append(str(ROOT / "tests/support"))
from card_room import CardRoom, forwarded

GAMES = (
    *("hearts", "spades", "euchre", "oh_hell", "black_maria"),
    *("whist", "cribbage", "crazy_eights", "president", "texas_holdem"),
)
LONGEST_GAME = 1000  # moves, of which a table has played some share before the measuring starts
BOTS_SEATS = (1, 3)
PING_SECONDS = 4
REJOIN_SECONDS = 600  # on average, between one person's dropped connections
# Each case has the bots' level, and the seconds that a person takes over a move, on average.
CASES = {
    "calm": ("normal", 5.0),
    "brisk": ("normal", 3.0),
    "hard": ("hard", 3.0),
    "rushed": ("normal", 1.0),
}

# The peer: the same web server and messages of the same size, with no game behind them.
RELAY = """
import collections, json, random, sys, uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
tables, moves = collections.defaultdict(dict), collections.Counter()
filler = [random.randrange(1000) for _ in range(1000)]
async def tell(number, seat, socket):
    turn = moves[number] % 2 * 2
    choice = {"to_move": turn, "moves": [{"text": "go"}] * (seat == turn)}
    made, moment = moves[number], {"choice": choice, "moment": moves[number]}
    news = {"turn": [0, made], "made": made, "moments": [moment], "rest": filler}
    await socket.send_text(json.dumps({"type": "update", **news}, separators=(",", ":")))
async def attend(socket):
    number, seat = map(int, socket.path_params["link"].split("-"))
    await socket.accept()
    tables[number][seat] = socket
    await socket.send_json({"type": "welcome", "seat": seat, "game": 0})
    await tell(number, seat, socket)
    async for message in socket.iter_json():
        if message["type"] == "ping":
            await socket.send_json({"type": "pong"})
            continue
        moves[number] += 1
        for other in list(tables[number].items()):
            await tell(number, *other)
routes = [WebSocketRoute("/seat/{link}/socket", attend)]
uvicorn.run(Starlette(routes=routes), fd=int(sys.argv[1]), log_level="critical")
"""


@dataclass
class Run:
    origin: str
    level: str | None  # of the bots, of which the relay has none
    seconds_a_move: float
    is_measuring: bool = False
    seated: int = 0
    delays: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


class Sent(NamedTuple):
    moment: tuple[int, int]
    time: float


def moment_of(update: dict[str, Any]) -> tuple[int, int]:
    """Which game it is, and how much has happened in it."""
    return update["turn"][0], update["moments"][-1]["moment"]


class Person:
    """Plays at random, at the pace of the run. Times what `other` has sent."""

    other: "Person"
    _latest: dict[str, Any]

    def __init__(self, run: Run, link: str, address: str) -> None:
        self._run, self._link, self._address = run, link, address
        self._chance = random.Random(address)
        # The last move, until the other person has it, and until the bots have replied to it.
        self.unseen: Sent | None = None
        self._unanswered: Sent | None = None

    async def play(self) -> None:
        run, is_first = self._run, True
        while True:
            async with connect(
                f"ws{run.origin[4:]}{self._link}/socket",
                origin=run.origin,
                proxy=None,
                additional_headers=forwarded(self._address),
                ping_interval=None,
                open_timeout=None,
            ) as line:
                pinging = asyncio.create_task(self._ping(line))
                try:
                    await self._follow(line, is_first)
                finally:
                    pinging.cancel()
            is_first = False

    async def _ping(self, line: ClientConnection) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await line.send('{"type":"ping"}')

    async def _follow(self, line: ClientConnection, is_first: bool) -> None:
        """Until this person's connection is due to drop."""
        run, thinking, asked_at = self._run, None, None
        leaving = time.perf_counter() + self._chance.expovariate(1 / REJOIN_SECONDS)
        try:
            async for text in line:
                message = json.loads(text)
                if message["type"] == "welcome":
                    seat, game = message["seat"], message["game"]
                elif message["type"] == "status" and message["level"] != run.level:
                    await line.send(json.dumps({"type": "level", "level": run.level}))
                elif message["type"] in ("refusal", "trouble", "closed"):
                    run.refusals.append(message["text"])
                elif message["type"] == "update":
                    run.seated += is_first and asked_at is None
                    self._latest, choice = message, message["moments"][-1]["choice"]
                    self._time(moment_of(message), choice["to_move"])
                    if run.level and run.is_measuring and time.perf_counter() > leaving:
                        return
                    point = game, message["made"], choice["moves"], choice["to_move"] is None
                    if point != asked_at:
                        if thinking:
                            thinking.cancel()
                        asked_at = point
                        thinking = asyncio.create_task(self._answer(line, seat, game))
        finally:
            if thinking:
                thinking.cancel()

    def _time(self, moment: tuple[int, int], to_move: int | None) -> None:
        now, run = time.perf_counter(), self._run
        if (sent := self.other.unseen) and moment > sent.moment:
            self.other.unseen = None
            run.delays.append(now - sent.time)
        if (sent := self._unanswered) and moment > sent.moment and to_move not in BOTS_SEATS:
            self._unanswered = None
            run.replies.append(now - sent.time)

    async def _answer(self, line: ClientConnection, seat: int, game: int) -> None:
        while not self._run.is_measuring:
            await asyncio.sleep(0.5)
        await asyncio.sleep(self._run.seconds_a_move * self._chance.uniform(1 / 3, 5 / 3))
        news = self._latest
        choice = news["moments"][-1]["choice"]
        if choice["to_move"] is None:
            await line.send(json.dumps({"type": "again", "game": game}))
        elif choice["moves"]:
            move = {"type": "move", "moves": [self._chance.choice(choice["moves"])["text"]]}
            if choice["to_move"] == seat:  # A move made ahead of its turn is shown to nobody.
                self.unseen = self._unanswered = Sent(moment_of(news), time.perf_counter())
            await line.send(json.dumps(move | {"turn": news["turn"], "made": news["made"]}))


async def visit(run: Run, tables: list[list[str]], seconds: float) -> float:
    """Gives the seconds that it took for everyone to be seated."""
    people, began = [], time.perf_counter()
    for number, links in enumerate(tables):
        pair = [Person(run, link, address(number, n)) for n, link in enumerate(links)]
        pair[0].other, pair[1].other = pair[1], pair[0]
        people += pair
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(person.play()) for person in people]
        while run.seated < len(people):
            assert not run.refusals, run.refusals
            await asyncio.sleep(0.1)
        seating = time.perf_counter() - began
        run.is_measuring = seconds > 0
        await asyncio.sleep(seconds)
        for task in playing:
            task.cancel()
    return seating


def address(table: int, person: int) -> str:
    return f"10.{person}.{table // 250}.{table % 250}"


def move_into_the_game(save: Path, chance: random.Random) -> None:
    """A room that has been open for hours has tables at every stage, and long games cost more."""
    with tabletop.Table.resume(save, ["human"] * 4) as table:
        for _ in range(LONGEST_GAME):
            if (seat := table.to_move) is not None:
                table.play_for(seat, "random")
    header, *moves = save.read_bytes().splitlines(keepends=True)
    save.write_bytes(b"".join([header, *moves[: chance.randrange(len(moves))]]))


def peak_memory(process: subprocess.Popen[str]) -> str:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return f"{int(re.findall(r'VmHWM:[^0-9]*([0-9]+)', status)[0]) / 1024:.0f} MB"


def fill_room(folder: Path, count: int) -> list[list[str]]:
    """Leaves a stopped room's folder, and gives the two links of each of its tables."""
    room, others, chance = CardRoom(folder), ["normal", "open", "normal"], random.Random(1)
    try:
        tables = [room.table(GAMES[n % len(GAMES)], others, address(n, 0)) for n in range(count)]
        asyncio.run(visit(Run(room.origin, "normal", 0), tables, 0))
    finally:
        room.stop()
    for save in room.saves():
        move_into_the_game(save, chance)
    return tables


def moves_in(room: CardRoom) -> int:
    return sum(len(save.read_bytes().splitlines()) - 1 for save in room.saves())


def in_the_room(
    folder: Path, tables: list[list[str]], case: str, seconds: float
) -> tuple[Run, list[str]]:
    room = CardRoom(folder)
    try:
        run, before = Run(room.origin, *CASES[case]), moves_in(room)
        seating = asyncio.run(visit(run, tables, seconds))
        peak = peak_memory(room.process)
    finally:
        room.stop()
    assert not run.refusals and "stopped" not in room.log, (run.refusals[:5], room.log[-2000:])
    counts = [map(int, pair) for pair in re.findall(r"hurried in (\d+) of .*?(\d+)", room.log)]
    hurried, thought = map(sum, zip(*counts, strict=True)) if counts else (0, 1)
    rate = (moves_in(room) - before) / seconds
    return run, [f"{rate:.0f}", f"{hurried / thought:.0%}", peak, f"{seating:.0f} s"]


def through_the_relay(count: int, seconds: float) -> tuple[Run, list[str]]:
    with listen("127.0.0.1", 0, 0) as listener:
        command = [sys.executable, "-c", RELAY, str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()], text=True) as relay:
            try:
                run = Run(f"http://127.0.0.1:{listener.getsockname()[1]}", None, 3.0)
                tables = [[f"/seat/{n}-0", f"/seat/{n}-2"] for n in range(count)]
                asyncio.run(visit(run, tables, seconds))
                peak = peak_memory(relay)
            finally:
                relay.kill()
    return run, [f"{len(run.delays) / seconds:.0f}", "", peak, ""]


def lines(cases: list[str], count: int, seconds: float) -> Iterator[str]:
    yield head(
        *("Server", "Moves timed", "Median", "95th percentile", "99th", "95th, as a ratio"),
        *("Bots' replies, 95th", "Moves a second", "Hurried", "Peak memory", "All back in"),
    )
    relay, figures = through_the_relay(count, seconds / 3)

    def line(name: str, run: Run, figures: list[str]) -> str:
        cuts, floor = quantiles(run.delays, n=100), quantiles(relay.delays, n=100)[94]
        delays = [f"{1000 * one:.1f} ms" for one in (median(run.delays), cuts[94], cuts[98])]
        replies = "" if run is relay else f"{1000 * quantiles(run.replies, n=100)[94]:.0f} ms"
        return row(
            name, f"{len(run.delays):,}", *delays, f"{cuts[94] / floor:.0f}x", replies, *figures
        )

    yield line("A bare relay", relay, figures)
    # A room trains each bot once, and that is not what is measured.
    for level, game in product({CASES[case][0] for case in cases} | {"normal"}, GAMES):
        tabletop.bot(f"search:level={level}").prepare(tabletop.load(game), 4, lambda _: None)
    with tempfile.TemporaryDirectory() as folder:
        tables = fill_room(full := Path(folder, "full"), count)
        for case in cases:
            copy = shutil.copytree(full, full.with_name(case))
            name = "`{}` bots, {:g} s a move".format(*CASES[case])
            yield line(name, *in_the_room(copy, tables, case, seconds))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="(default: all)")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120, help="of play, in each case")
    given = parser.parse_args()
    table = lines(given.case or list(CASES), given.tables, given.seconds)
    publish("card-room", table, given.write, ["uvicorn", "websockets"])


if __name__ == "__main__":
    main()

"""A table served on loopback from a thread of the test's own process."""

import asyncio
import contextlib
import random
import socket
import threading

import tabletop
from tabletop_web.room import Room
from tabletop_web.serving import serve, server_for


def until(test, seed=1):
    """Plays at random, for `Site(before=...)`, until the first seat's legal moves pass a test."""

    def play(table):
        chance = random.Random(seed)
        while not test(moves := table.view(0).legal_moves()):
            assert not table.is_over
            if moves:
                table.play(0, chance.choice(moves))
            else:
                table.play_bot()

    return play


def offered(verb):
    return until(lambda moves: any(move.verb == verb for move in moves))


class Site:
    def __init__(self, game, seats, seed=1, pace=0, options=None, before=None):
        """`seats` may be a number: Ann, and bots. `before` plays on the table before it opens."""
        if isinstance(seats, int):
            seats = ["human:Ann", *["random"] * (seats - 1)]
        self.table = tabletop.Table(tabletop.load(game, options), seats, seed)
        if before:
            before(self.table)
        people = [n for n, seat in enumerate(self.table.seats) if seat.is_human] or [None]
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        room = Room(self.table, pace)
        self._server = server_for(room, {f"secret-{seat}": seat for seat in people})
        self._thread = threading.Thread(
            target=lambda: self._run(room), daemon=True, name="table server"
        )
        self.fault = None
        self._thread.start()

    def _run(self, room):
        try:
            asyncio.run(serve(self._server, self._listener, room))
        except tabletop.TabletopError as fault:
            self.fault = fault

    def link(self, seat):
        return f"{self.origin}/seat/secret-{seat}"

    def moves(self):
        return [event for event in self.table.view(None).history if event.kind == "move"]

    def moves_of(self, seat):
        return [event.verb for event in self.moves() if event.seat == seat]

    def stop(self):
        self._server.should_exit = True
        self._thread.join(20)
        with contextlib.suppress(OSError):
            self._listener.close()
        self.table.close()

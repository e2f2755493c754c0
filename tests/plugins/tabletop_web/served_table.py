"""A table served on loopback from a thread of the test's own process."""

import contextlib
import random
import threading

import tabletop
from tabletop_web.one_table import OneTable
from tabletop_web.server import listen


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
        self._listener = listen("127.0.0.1", 0, 0)
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._venue = OneTable(self.table, {f"secret-{seat}": seat for seat in people}, pace)
        self._thread = threading.Thread(target=self._run, daemon=True, name="table server")
        self.fault = None
        self._thread.start()

    def _run(self):
        try:
            self._venue.serve(self._listener)
        except tabletop.TabletopError as fault:
            self.fault = fault

    def link(self, seat):
        return f"{self.origin}/seat/secret-{seat}"

    def moves(self):
        return [event for event in self.table.view(None).history if event.kind == "move"]

    def moves_of(self, seat):
        return [event.verb for event in self.moves() if event.seat == seat]

    def stop(self):
        self._venue.server.should_exit = True
        self._thread.join(20)
        with contextlib.suppress(OSError):
            self._listener.close()
        self.table.close()

"""`play --ui web`: prints the links of one table, and serves it until it is stopped."""

from __future__ import annotations

import asyncio
import ipaddress
import secrets
import socket
import sys
from collections.abc import Mapping

import tabletop
from tabletop.presentation import Presenter
from tabletop_web import page_files
from tabletop_web.party import Party
from tabletop_web.routes import application
from tabletop_web.server import Server, listen, site_of
from tabletop_web.venue import Notes, usual_pace
from tabletop_web.workers import Workers

USUAL_PORT = 8752


def run(table: tabletop.Table, host: str, port: int | None) -> None:
    people: list[int | None] = [n for n, seat in enumerate(table.seats) if seat.is_human]
    if not people and not sys.stdout.isatty():  # Nobody would see the link.
        while not table.is_over:
            table.play_bot()
        print(_result(table))
        return
    links = {secrets.token_urlsafe(16): seat for seat in people or [None]}
    with listen(host, port, USUAL_PORT) as listener:
        print(_invitation(table, links, host, listener), flush=True)
        try:
            OneTable(table, links, usual_pace()).serve(listener)
        except KeyboardInterrupt:
            print("\nThe table is closed.")


class OneTable:
    """The venue of a table that stays in memory, and whose host is at the terminal."""

    def __init__(self, table: tabletop.Table, links: Mapping[str, int | None], pace: float) -> None:
        self.notes, self.workers = Notes(), Workers()
        self.welcome: dict[str, object] = {"pace": pace, "version": page_files.VERSION}
        self._table, self._party = table, Party(self)
        self._was_over = False
        self._fault: Exception | None = None
        self.server = Server(application(self._party, links), self._farewell, proxy_headers=False)

    def serve(self, listener: socket.socket) -> None:
        """Until it is stopped, or a fault stops it."""
        asyncio.run(self.server.serve([listener]))
        if self._fault:
            raise self._fault

    async def open(self) -> tabletop.Table:
        return self._table

    def keep(self, table: tabletop.Table, asked: list[int]) -> None:
        was_over, self._was_over = self._was_over, table.is_over
        if self._was_over and not was_over:
            print(_result(table), flush=True)
        elif was_over and not self._was_over and table.save_path:
            print(f"Play goes on, and is saved in {table.save_path}", flush=True)

    def close(self, table: tabletop.Table) -> None:
        """The command that made the table closes it."""

    def report(self, notice: str) -> None:
        print(notice, file=sys.stderr)

    def fail(self, fault: Exception) -> str:
        self._fault, self.server.should_exit = fault, True
        return "A fault has stopped the game. The terminal says what."

    async def _farewell(self) -> None:
        words = "The host has closed the table."
        if self._table.save_path and not self._table.is_over:
            words += " The game is saved, and will have new links if it is taken up again."
        await self._party.end(words, for_good=True)


def _result(table: tabletop.Table) -> str:
    names = [seat.name for seat in table.seats]
    frame = Presenter(table.view(None), names).frame
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, frame.scores, strict=True))
    return f"Game over. {frame.pause.title if frame.pause else ''} Scores: {scores}."


def _invitation(
    table: tabletop.Table, links: dict[str, int | None], host: str, listener: socket.socket
) -> str:
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    if address.is_unspecified:
        host = socket.gethostname()
    site = site_of(host, port)
    names = {seat: "Watch" if seat is None else table.seats[seat].name for seat in links.values()}
    width = max(map(len, names.values()))
    lines = [f"{table.game.title} is on the table. Open your link in a browser:", ""]
    lines += [f"  {names[seat]:{width}}  {site}/seat/{secret}" for secret, seat in links.items()]
    lines.append("")
    if len(links) > 1:
        lines.append("A link shows that player's cards, so give each only to its player.")
    if address.is_unspecified:
        lines.append(f"If a device cannot find {host}, put this computer's IP address there.")
    if not address.is_loopback:
        lines.append("The connection is not encrypted: play on a network that you trust.")
    elif len(links) > 1:
        lines.append("They open only on this computer. For other devices, add --host 0.0.0.0.")
    return "\n".join([*lines, "Ctrl-C closes the table."])

"""What each network address may do, and the password."""

from __future__ import annotations

import hashlib
import ipaddress
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from tabletop_web.allowance import Allowance
from tabletop_web.card_room.limits import Limits
from tabletop_web.refusal import Refusal

_MOST_REMEMBERED = 10_000  # addresses
_SLOW_DOWN = "Too many requests have come from your network. Wait a moment."


class Visitor:
    """One address, which may be a whole household or club."""

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        people = limits.address_connections
        self.requests = Allowance(3 * people, people / 4)
        self.arrivals = Allowance(people, people / 100)
        self.messages = Allowance(3 * people, people / 2)
        self.tables = Allowance(limits.address_tables, 1 / 60)
        self.guesses = Allowance(5, 1 / 60)

    @property
    def can_be_forgotten(self) -> bool:
        return not self.connections and self.tables.is_whole and self.guesses.is_whole


class Visitors:
    def __init__(self, limits: Limits, password: str) -> None:
        self._limits, self._password = limits, password
        self._known: dict[str, Visitor] = {}
        self._connections = 0
        self._guesses = Allowance(100, 1)  # from everywhere

    @property
    def has_password(self) -> bool:
        return bool(self._password)

    def of(self, connection: HTTPConnection) -> Visitor:
        address = _network_of(connection.client.host if connection.client else "")
        if address not in self._known:
            if len(self._known) >= _MOST_REMEMBERED:
                self._forget_some()
            self._known[address] = Visitor(self._limits)
        return self._known[address]

    def _forget_some(self) -> None:
        """The harmless first, and then the oldest. Nobody who is connected is forgotten."""
        idle = [address for address, visitor in self._known.items() if not visitor.connections]
        idle.sort(key=lambda address: not self._known[address].can_be_forgotten)
        for address in idle[: _MOST_REMEMBERED // 2]:
            del self._known[address]

    def check_request(self, connection: HTTPConnection) -> None:
        if not self.of(connection).requests.spend():
            raise Refusal(_SLOW_DOWN, 429)

    def check_password(self, connection: HTTPConnection, given: object) -> None:
        if not self._password:
            return
        if not given or not isinstance(given, str):
            raise Refusal("This card room asks for its password before a table is opened.", 401)
        own = self.of(connection).guesses
        if not (own.spend() and self._guesses.spend()):
            raise Refusal("There have been too many wrong passwords. Wait a minute.", 429)
        if not secrets.compare_digest(_digest(given), _digest(self._password)):
            raise Refusal("That is not the card room's password.", 401)
        own.refund()
        self._guesses.refund()

    def check_opening(self, connection: HTTPConnection) -> None:
        if not self.of(connection).tables.spend():
            raise Refusal("Your network has opened many tables just now. Wait a minute.", 429)

    @contextmanager
    def connected(self, connection: HTTPConnection) -> Iterator[Visitor]:
        visitor = self.of(connection)
        if self._connections >= self._limits.connections:
            raise Refusal("The card room has as many people as it can hold. Waiting for room…")
        if visitor.connections >= self._limits.address_connections:
            raise Refusal("Your network has too many tables open. Close a tab or two.")
        if not visitor.arrivals.spend():
            raise Refusal(_SLOW_DOWN)
        visitor.connections += 1
        self._connections += 1
        try:
            yield visitor
        finally:
            visitor.connections -= 1
            self._connections -= 1


def _network_of(host: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()

"""How much a card room takes on. docs/card-room.md lists these, and `--limit` changes them."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    tables: int = 250  # in memory
    kept_tables: int = 10_000
    connections: int = 1000
    watchers: int = 20  # at one table
    address_connections: int = 100
    address_tables: int = 20  # opened at once, and then one a minute
    thinking_seconds: int = 5
    idle_seconds: int = 600

"""All that lies on the table, as the referee sees it."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.authoring.wording import written
from tabletop.cards import Card
from tabletop.engine.events import Address
from tabletop.engine.state import State


def all_cards(state: State) -> dict[Address, list[Card]]:
    addresses = (entry.address for entry in state._rules.zones.entries)
    return {at: state.cards(at.name, at.seats[0] if at.seats else None) for at in addresses}


def face_up(state: State) -> dict[str, str]:
    """Each zone, bottom card first, and each variable, in words."""
    zones = {label(at): " ".join(map(str, cards)) for at, cards in all_cards(state).items()}
    return zones | dict(_variables(state))


def label(address: Address) -> str:
    return f"seat({address.seats[0]}).{address.name}" if address.seats else address.name


def _variables(state: State) -> Iterator[tuple[str, str]]:
    """A variable of which there are several gets one row, as they are short."""
    rules = state._rules
    rows: dict[str, list[str]] = {}
    for variable, at in rules.variables.entries:
        if variable is not rules.program.wins:
            value = state.value(at.name, at.seats[0] if at.seats else None)
            owner = "team" if len(at.seats) > 1 else "seat"
            name = f"{at.name}, by {owner}" if at.seats else variable.name
            rows.setdefault(name, []).append(written(value, variable.type.kind))
    return ((name, ", ".join(values)) for name, values in rows.items())

"""A game as the page's list of games takes it. page/game_list.js gives the types."""

from __future__ import annotations

from dataclasses import asdict

from tabletop.presentation import Listing, Setting


def cover_pictures(listing: Listing) -> dict[str, tuple[str, bytes]]:
    cards = enumerate(listing.cards)
    return {_key(listing, number): picture for number, (_, picture) in cards if picture}


def described(listing: Listing) -> dict[str, object]:
    cards = {_key(listing, n): asdict(face) for n, (face, _) in enumerate(listing.cards)}
    return {
        "name": listing.name,
        "title": listing.title,
        "family": listing.family,
        "summary": listing.summary,
        "player_counts": listing.player_counts,
        "default_players": listing.default_players,
        "settings": [_described_setting(setting) for setting in listing.settings],
        "cards": cards,
        "dice": listing.dice,
    }


def _described_setting(setting: Setting) -> dict[str, object]:
    common = {"name": setting.name, "label": setting.label, "usual": setting.default}
    if isinstance(values := setting.values, range):
        return {**common, "least": values[0], "most": values[-1]}
    return {**common, "values": values}


def _key(listing: Listing, number: int) -> str:
    return f"{listing.name}-{number}"

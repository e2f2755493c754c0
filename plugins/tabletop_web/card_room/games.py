"""The games on offer. A visitor can name one of these, and never a file or rules of their own."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from weakref import WeakValueDictionary

import tabletop
from tabletop.presentation import Listing, listings
from tabletop_web.listing import cover_pictures, described
from tabletop_web.refusal import Refusal


class Games:
    def __init__(self) -> None:
        self._listings = {listing.name: listing for listing in listings()}
        self._loaded: WeakValueDictionary[object, tabletop.Game] = WeakValueDictionary()
        self.pictures = {
            key: picture
            for listing in self._listings.values()
            for key, picture in cover_pictures(listing).items()
        }
        self.for_the_page = [described(listing) for listing in self._listings.values()]

    def listing(self, name: object) -> Listing:
        if not isinstance(name, str) or name not in self._listings:
            raise Refusal("This card room has no such game.", 404)
        return self._listings[name]

    def checked_options(self, name: str, given: object) -> dict[str, object]:
        """Those that differ from their defaults, in one order, so that like tables share a game."""
        settings = {setting.name: setting for setting in self.listing(name).settings}
        if not isinstance(given, dict) or not given.keys() <= settings.keys():
            raise Refusal("That game has no such option.")
        for key, value in given.items():
            if type(value) is not type(settings[key].default) or value not in settings[key].values:
                raise Refusal(f"That is not one of the choices for “{settings[key].label}”.")
        return {key: given[key] for key in sorted(given) if given[key] != settings[key].default}

    def load(self, name: str, options: Mapping[str, object], players: int) -> tabletop.Game:
        """Slow, unless a table has it already. For one thread at a time."""
        key = self.listing(name).name, *options.items()
        try:
            with warnings.catch_warnings(action="ignore"):  # `check` reports leaks to the author.
                game = self._loaded[key] = self._loaded.get(key) or tabletop.load(name, options)
            game.start(players)  # so that the rules are checked for this table size
        except tabletop.RulesError as fault:
            # The rest of the message names files of the server's.
            why = fault.diagnostics[0].message
            raise Refusal(f"The game cannot be played like that: {why}.") from None
        return game

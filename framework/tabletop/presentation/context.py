"""All that the parts of one presenter share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tabletop.card_sets import members
from tabletop.cards import Card
from tabletop.compiler.ir.types import Family, Variable
from tabletop.engine.events import Mention, Wording
from tabletop.engine.rulebook import Rulebook
from tabletop.presentation import english
from tabletop.presentation.declared import Declared, Said
from tabletop.presentation.faces import Faces
from tabletop.presentation.model import Spot
from tabletop.presentation.roles import Roles
from tabletop.presentation.scene import Scene
from tabletop.presentation.text import NO_TEXT, Player, Text, joined, listed, text


class Context:
    def __init__(self, rules: Rulebook, seat: int | None, names: Sequence[str]) -> None:
        self.rules, self.program, self.seat = rules, rules.program, seat
        self.players = [Player(number, name) for number, name in enumerate(names)]
        self.scene = Scene(rules, seat)
        self._declared = Declared(rules, seat)
        self._looked_at = -1
        self.styles, self.readouts = self._declared.styles, self._declared.readouts
        self.words_of = self._declared.words_of
        self.roles = Roles(rules.program, self._declared)
        self.faces = Faces(rules.program.deck)
        self.noun = "tile" if rules.program.deck and rules.program.deck.ends else "card"
        # By cell, each zone's spot as it was last drawn, after what it was drawn from.
        self.drawn: dict[int, tuple[object, Spot]] = {}

    @property
    def declared(self) -> Declared:
        """Ready to speak of the scene as it is now."""
        scene = self.scene
        if self._looked_at != scene.version:
            variables = [scene.code(cell) for cell in range(len(scene.values))]
            self._declared.look_at(variables, scene.numbered_zones())
            self._looked_at = scene.version
        return self._declared

    def said_of(self, family: Family, word: str, index: int) -> list[Said]:
        """What the rules say of one cell of a family."""
        style = self.styles.get(family.name)
        if not style or word not in style.words:
            return []
        return self.declared.of_holder(family.name, word, *divmod(index, family.width))

    def is_drawn(self, family: Family, index: int) -> bool:
        """A test that the viewer cannot make does not hide anything."""
        return all(said.number for said in self.said_of(family, "if", index))

    def first_text(self, said: Iterable[Said]) -> Text | None:
        return next((self.text(one.text) for one in said if one.text is not None), None)

    def text(self, wording: Wording | None) -> Text:
        return text(*(self._mentioned(part) for part in wording or ()))

    def _mentioned(self, part: str | Mention) -> Text | str:
        if isinstance(part, str):
            return part
        return joined(part.cards) if part.cards else self.named(part.seats)

    def named(self, seats: Iterable[int]) -> Text:
        return listed(self.players[seat] for seat in seats)

    def card(self, face: int | None) -> Card | None:
        return None if face is None else self.program.cards[face]

    def cards(self, mask: int) -> list[Card]:
        return [self.program.cards[card] for card in members(mask)]

    def value(self, variable: Variable, cell: int) -> Any:
        return self.rules.notation.value(self.scene.code(cell), variable.type)

    def value_text(self, kind: str, value: Any) -> Text:
        """A variable's value, or a move's argument."""
        if value is None:
            return NO_TEXT
        match kind:
            case "cards":
                return joined(value)
            case "card":
                return text(value)
            case "truth":
                return text("yes" if value else "no")
            case "player":
                return self.named([value])
            case "team":
                return self.named(self.rules.notation.seats_of(value))
            case "rank" if self.program.deck:
                ranks = self.program.deck.ranks
                value = next((r.name for r in ranks if value in (r.code, r.name)), value)
        return text(english.spoken(str(value)))

    def owners(self, per: str | None, owner: int) -> tuple[int, ...]:
        if per == "team":
            return self.rules.notation.seats_of(owner)
        return (owner,) if per else ()

    def spot_key(self, family: Family, cell: int) -> str:
        return f"v{cell}" if isinstance(family, Variable) else self.zone_key(cell)

    def zone_key(self, cell: int) -> str:
        return f"z{self.roles.drawn_at[cell]}"

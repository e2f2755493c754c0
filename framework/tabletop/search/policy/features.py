"""What the network is told of a position and of each move. It all comes from types and zones."""

from __future__ import annotations

from functools import reduce
from itertools import combinations

from tabletop.backends.wasm import sets
from tabletop.backends.wasm.floats import FloatFunction
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.sets import Sets, Words
from tabletop.backends.wasm.wat import Operand, Value, load, select, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Type
from tabletop.search.policy.card_tables import CardTables
from tabletop.search.policy.network import Decision, Network
from tabletop.search.policy.observation import Observation, ObservedCards, ObservedValue

Part = tuple[Operand, int]  # a number from 0, and a bound above it

# However much a game has, no more than this is read.
_MOST_ZONES = 12
_MOST_VALUES = 40
_MOST_COMPARED = 4  # zones, and values, that each argument of a move is compared with
_MOST_ARGUMENTS = 3
_MOST_SUITS = 6

_NEGATIVE, _EXACT, _LARGEST = 4, 32, 4095  # numbers between the first two have a row each
_TOP_RANKS = 4


class Policy:
    """Writes the function that picks one of the listed moves of a choice, and gives its index."""

    def __init__(
        self,
        name: str,
        network: Network,
        deck: CardTables,
        moves: MoveList,
        ask: ir.Ask,
        with_scores: bool,
    ) -> None:
        self.code = code = FloatFunction(name, ("seat", "moves", "luck"), results=1)
        self._layout = layout = network.layout
        self._sets = Sets(code, layout)
        self._deck = deck
        self._suits = [
            value(suit) for suit in range(min(deck.suits, _MOST_SUITS) * deck.uses_suits)
        ]

        self._observation = observation = Observation(
            code, layout, ask, code.local("seat"), with_scores
        )
        self._decision = Decision(network, code, observation.team, code.local("luck"))
        self._add = self._decision.feature
        self._values = observation.values[:_MOST_VALUES]
        near = [zone for zone in observation.zones if zone.whose != "other" and not zone.stacked]
        self._near = near[:_MOST_COMPARED]
        self._hands = [zone.cards for zone in self._near if zone.whose == "own"]
        piles = [zone for zone in observation.zones if zone.whose == "shared" and zone.pile]
        self._piles = [(zone, *observation.ends(zone)) for zone in piles[:_MOST_COMPARED]]

        self._describe_cards()
        if not any(p.local.type.kind == "card" for a in ask.alternatives for p in a.parameters):
            self._describe_hands()
        self._describe_values()
        with self._decision.each_move(code.local("moves")) as row:
            for number, alternative in enumerate(ask.alternatives):
                is_it = moves.cell(row, 0).compare("eq", number)
                with code.when(is_it if ask.alternatives[1:] else value(1)), code.scope():
                    columns = range(1, len(alternative.parameters) + 1)
                    arguments = [code.keep(moves.cell(row, column)) for column in columns]
                    self._describe_move(number, alternative, arguments)

    # The position

    def _describe_cards(self) -> None:
        observation, deck = self._observation, self._deck
        for zone in observation.zones[:_MOST_ZONES]:
            if not zone.stacked:
                with self._sets.each(zone.cards) as card:
                    self._add(self._kind(card))
        for zone, _, top in self._piles:
            self._add(self._count(zone.cards, zone.cards, 8))
            if zone.stacked:
                self._add(self._kind(top))
        # A game that collects ranks is one where hands grow and shrink, so all sizes matter.
        own = [sets.count(hand) for hand in self._hands[:1]]
        for size in own + (observation.sizes[:_MOST_ZONES] if deck.groups_ranks else []):
            self._add(self._capped(size, 15))
        stacks = [zone for zone in observation.zones if zone.stacked and zone.whose != "shared"]
        for suit in self._suits:
            held = [self._count(hand, deck.of_suit(suit), 4) for hand in self._hands[:1]]
            self._add(self._top_cards(observation.unseen, suit), *held)
            if stacks:
                self._describe_taken(stacks[:_MOST_ZONES], deck.of_suit(suit))
        for seen in self._of_kind("suit"):
            for zone in self._near:
                with self.code.when(sets.has_any(zone.cards)):
                    self._describe_suit(zone.cards, seen.value)

    def _describe_taken(self, stacks: list[ObservedCards], cards: Words) -> None:
        """How many of these cards the mover has taken, and how many other players have any."""
        own = (sets.count(sets.intersect(z.cards, cards)) for z in stacks if z.whose == "own")
        others = (sets.has_any(sets.intersect(z.cards, cards)) for z in stacks if z.whose != "own")
        self._add(self._capped(sum(own, value(0)), 8))
        self._add(self._capped(sum(others, value(0)), 2))

    def _describe_hands(self) -> None:
        """Where no move names a card, the position itself must say what the hand is like."""
        for hand in self._hands[:1]:
            for _, _, top in self._piles if self._suits else ():
                self._describe_suit(hand, self.code.keep(self._deck.suit(top)))
            for suit in self._suits:
                self._add(self._count(hand, self._deck.of_suit(suit), 6))
            if self._deck.groups_ranks:
                shared = [zone.cards for zone in self._near if zone.whose == "shared"]
                shared += [self._sets.only(top, True) for z, _, top in self._piles if z.stacked]
                known = self._sets.keep(reduce(sets.union, shared, hand))
                with self._sets.each(hand) as card:
                    self._describe_matches(known, card)

    def _describe_matches(self, cards: Words, card: Value) -> None:
        alike, beside = self._deck.of_rank(self._deck.rank(card)), self._deck.beside(card)
        self._add(self._count(cards, alike, 4), self._count(cards, beside, 2))

    def _describe_suit(self, cards: Words, suit: Value) -> None:
        self._add(self._count(cards, self._deck.of_suit(suit), 6), self._top_cards(cards, suit))

    def _describe_values(self) -> None:
        for seen in self._values:
            self._add(self._part(seen.type, seen.value))
        # How far one count is from another, such as what was taken from what was promised.
        numbers = [seen for seen in self._values if seen.type.kind == "number"]
        owned = [seen for seen in numbers if seen.whose != "shared"]
        pairs = [(a, b) for a, b in combinations(owned, 2) if a.distance == b.distance]
        for a, b in sorted(pairs, key=lambda pair: pair[0].distance)[:6]:
            self._add(self._gap(a.value, b.value, 4))

    # A move

    def _describe_move(self, number: int, move: ir.Alternative, arguments: list[Value]) -> None:
        name = value(number)
        for argument in arguments:
            name = name * 65599 + argument
        self._decision.identify(name * 257 + number)
        types = [parameter.local.type for parameter in move.parameters]
        typed = list(zip(types, arguments, strict=True))[:_MOST_ARGUMENTS]
        parts = [self._kept(self._part(type, argument)) for type, argument in typed]
        self._decision.outputs(*parts[-1:])
        if not parts:
            self._add()
        for part, (type, argument) in zip(parts, typed, strict=True):
            self._add(part)
            if type.kind == "card":
                self._relate_card(argument)
            elif type.kind == "suit":
                for hand in self._hands:
                    self._describe_suit(hand, argument)
            elif type.kind == "rank":
                for zone in self._near:
                    self._add(self._count(zone.cards, self._deck.of_rank(argument), 4), parts[0])

    def _relate_card(self, card: Value) -> None:
        code, deck, unseen = self.code, self._deck, self._observation.unseen
        above, below = self._sets.keep(deck.above(card)), self._sets.keep(deck.below(card))
        suit, rank = code.keep(deck.suit(card)), code.keep(deck.rank(card))
        self._add(self._count(unseen, above, 6), self._count(unseen, below, 6))
        for zone in self._near:
            cards = zone.cards
            with code.when(sets.has_any(cards)):
                if zone.whose == "shared":
                    setting = self._count(cards, cards, 4)
                else:
                    setting = (suit + 1, deck.suits + 1) if deck.uses_suits else (0, 1)
                self._add(setting, self._count(cards, above, 4), self._count(cards, below, 4))
                if deck.groups_ranks:
                    self._describe_matches(cards, card)
        for zone, bottom, top in self._piles:
            with code.when(sets.has_any(zone.cards)):
                if not zone.stacked and deck.uses_suits:
                    follows = deck.suit(bottom).compare("eq", suit), 2
                    self._add(follows, self._count(zone.cards, above, 1), self._kind(card))
                if zone.stacked or deck.groups_ranks or not deck.uses_suits:
                    matches = deck.suit(top).compare("eq", suit), 2
                    self._add(matches, self._gap(rank, deck.rank(top), 2))
        for seen in self._of_kind("suit"):
            self._add((seen.value.compare("eq", suit), 2), (rank, deck.ranks))
            self._add(self._part(seen.type, seen.value), self._kind(card))
        for seen in self._of_kind("rank"):
            self._add(self._gap(rank, seen.value, deck.ranks))

    def _of_kind(self, kind: str) -> list[ObservedValue]:
        found = (seen for seen in self._values if seen.type.kind == kind and seen.whose != "other")
        return list(found)[: _MOST_COMPARED // 2]

    # Parts of features

    def _part(self, type: Type, number: Value) -> Part:
        match type.kind:
            case "number":
                return self._magnitude(number)
            case "card":
                return self._kind(number)
            case "player":
                return self._observation.distance(number), self._layout.program.players + 1
            case "team":
                return self._observation.team_distance(number), self._observation.teams + 1
            case "truth":
                return self._capped(number, 1)
        return self._capped(number + 1, len(type.labels))

    def _magnitude(self, number: Value) -> Part:
        """A large number shares its row with those within about a fifth of it."""
        rows = [n if n < _EXACT else _EXACT + _quarter_octaves(n) for n in range(_LARGEST + 1)]
        table = [*range(_NEGATIVE), *(row + _NEGATIVE for row in rows)]
        entry = self._clamped(number + _NEGATIVE, len(table) - 1)
        return load(self._layout.table(table, 1), entry, size=1), table[-1] + 1

    def _gap(self, left: Value, right: Value, most: int) -> Part:
        return self._clamped(left - right + most, 2 * most), 2 * most + 1

    def _count(self, cards: Words, among: Words, most: int) -> Part:
        return self._capped(sets.count(sets.intersect(cards, among)), most)

    def _capped(self, number: Value, most: int) -> Part:
        number = self.code.keep(number)
        return select(number.compare("lt_u", most), number, most), most + 1

    def _clamped(self, number: Value, most: int) -> Value:
        number = self.code.keep(number)
        capped = select(number.compare("lt_s", most), number, most)
        return select(number.compare("lt_s", 0), 0, capped)

    def _kept(self, part: Part) -> Part:
        return self.code.keep(value(part[0])), part[1]

    def _kind(self, card: Value) -> Part:
        return self._deck.kind(card), self._deck.kinds

    def _top_cards(self, cards: Words, suit: Value) -> Part:
        """Which of the highest cards of a suit are among these."""
        pattern = value(0)
        for place in range(_TOP_RANKS):
            found = sets.has_any(sets.intersect(cards, self._deck.from_top(suit, place)))
            pattern = pattern + (found << place)
        return pattern, 1 << _TOP_RANKS


def _quarter_octaves(number: int) -> int:
    """How many steps of about a fifth it lies above `_EXACT`."""
    octave = number.bit_length() - _EXACT.bit_length()
    return 4 * octave + (number >> number.bit_length() - 3 & 3)

"""What the network is told of a position and of each move. It all comes from types and zones."""

from __future__ import annotations

from functools import reduce
from itertools import combinations, product

from tabletop.backends.wasm import sets
from tabletop.backends.wasm.floats import FloatFunction
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.sets import Sets, Words
from tabletop.backends.wasm.wat import Value, select, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Type
from tabletop.search.choices import ends_in_amount, is_call, is_mixed
from tabletop.search.policy import trail as trails
from tabletop.search.policy.card_tables import CardTables
from tabletop.search.policy.decision import Decision, Part
from tabletop.search.policy.network import NARROW, WIDE, Network
from tabletop.search.policy.observation import Observation, ObservedCards, ObservedValue
from tabletop.search.policy.parts import Parts
from tabletop.search.policy.slots import Slots
from tabletop.search.policy.trail import Trail

# However much a game has, no more than this is read.
_MOST_ZONES = 12
_MOST_VALUES = 40
_MOST_COMPARED = 4  # zones, and values, that each argument of a move is compared with
_MOST_PAIRS = 6
_MOST_ARGUMENTS = 3
_MOST_SUITS = 6


class Policy:
    """Writes the function that picks one of the listed moves of a choice, and gives its index."""

    def __init__(
        self,
        name: str,
        network: Network,
        deck: CardTables,
        trail: Trail,
        moves: MoveList,
        ask: ir.Ask,
        with_scores: bool,
    ) -> None:
        self.code = code = FloatFunction(name, ("seat", "moves", "luck"), results=1)
        layout, seat = network.layout, code.local("seat")
        self._sets, self._deck, self._is_call = Sets(code, layout), deck, is_call(ask)
        self._suits = [value(n) for n in range(min(deck.suits, _MOST_SUITS) * deck.uses_suits)]
        self._observation = observation = Observation(code, layout, ask, seat, with_scores)
        self._parts = parts = Parts(code, layout, deck, observation)
        mixes = is_mixed(layout.program, ask)
        units = WIDE if self._is_call or mixes else NARROW
        self._decision = Decision(network, code, units, observation.team)
        self._add = self._decision.feature
        self._slots = Slots(code, layout.program, deck, observation, parts, self._decision)
        self._values = observation.values[:_MOST_VALUES]
        self._near = self._nearest_zones()
        self._hands = [zone.cards for zone in self._near if zone.whose == "own"]
        piles = [zone for zone in observation.zones if zone.whose == "shared" and zone.pile]
        self._piles = [(zone, *observation.ends(zone)) for zone in piles[:_MOST_COMPARED]]

        self._describe_cards()
        self._describe_values()
        if self._is_call:
            self._describe_hand()
            self._describe_calls(trail, layout.program.players)
        with self._decision.each_move(code.local("moves")) as row:
            for number, alternative in enumerate(ask.alternatives):
                is_it = moves.cell(row, 0).compare("eq", number)
                with code.when(is_it if ask.alternatives[1:] else value(1)), code.scope():
                    columns = range(1, len(alternative.parameters) + 1)
                    arguments = [code.keep(moves.cell(row, column)) for column in columns]
                    self._describe_move(number, alternative, arguments)
        code.leave(self._decision.draw(code.local("luck"), mixes))

    def _nearest_zones(self) -> list[ObservedCards]:
        """The mover's own and the table's. Other players' face-up cards count as one more."""
        zones = self._observation.zones
        near = [zone for zone in zones if zone.whose != "other" and not zone.stacked]
        if turned := [zone.cards for zone in zones if zone.whose == "other" and zone.is_turned]:
            near.insert(1, ObservedCards("other", self._sets.keep(reduce(sets.union, turned))))
        return near[:_MOST_COMPARED]

    # The position

    def _describe_cards(self) -> None:
        observation, deck, parts = self._observation, self._deck, self._parts
        for zone in observation.zones[:_MOST_ZONES]:
            if not zone.stacked:
                with self._sets.each(zone.cards) as card:
                    self._add(parts.kind(card))
        for zone, _, top in self._piles:
            self._add(parts.count(zone.cards, zone.cards, 8))
            if zone.stacked:
                self._add(parts.kind(top))
        # A game that collects ranks is one where hands grow and shrink, so all sizes matter.
        own = [sets.count(hand) for hand in self._hands[:1]]
        has_sizes = deck.groups_ranks or self._is_call
        for size in own + (observation.sizes[:_MOST_ZONES] if has_sizes else []):
            self._add(parts.capped(size, 15))
        stacks = [zone for zone in observation.zones if zone.stacked and zone.whose != "shared"]
        for suit in self._suits:
            held = [parts.count(hand, deck.of_suit(suit), 4) for hand in self._hands[:1]]
            self._add(parts.top_cards(observation.unseen, suit), *held)
            if stacks:
                self._describe_taken(stacks[:_MOST_ZONES], deck.of_suit(suit))
        for suit in self._named_suits():
            for zone in self._near:
                with self.code.when(sets.has_any(zone.cards)):
                    self._add(*parts.holding(zone.cards, suit))

    def _describe_taken(self, stacks: list[ObservedCards], cards: Words) -> None:
        """How many of these cards the mover has taken, and how many other players have any."""
        own = (sets.count(sets.intersect(z.cards, cards)) for z in stacks if z.whose == "own")
        others = (sets.has_any(sets.intersect(z.cards, cards)) for z in stacks if z.whose != "own")
        self._add(self._parts.capped(sum(own, value(0)), 8))
        self._add(self._parts.capped(sum(others, value(0)), 2))

    def _describe_hand(self) -> None:
        """Where no move names a card, the position itself must say what the hand is like."""
        deck, parts = self._deck, self._parts
        for hand in self._hands[:1]:
            shared = [zone.cards for zone in self._near if zone.whose == "shared"]
            shared += [self._sets.only(top, True) for z, _, top in self._piles if z.stacked]
            known = self._sets.keep(reduce(sets.union, shared, hand))
            for _, _, top in self._piles if self._suits else ():
                self._add(*parts.holding(hand, self.code.keep(deck.suit(top))))
            for suit in self._suits:
                held = parts.kept(parts.count(hand, deck.of_suit(suit), 6))
                self._add(held)
                self._add(held, parts.count(known, deck.of_suit(suit), 6), table="suits")
            with self._sets.each(hand) as card:
                if deck.groups_ranks or not deck.uses_suits:
                    self._describe_matches(known, card)
                else:
                    self._add(parts.rank(card))
            for _, _, top in self._piles if deck.groups_ranks else ():
                with self.code.when(top.compare("ge_s", 0)):
                    self._describe_matches(sets.union(hand, self._sets.only(top)), top)

    def _describe_matches(self, cards: Words, card: Value) -> None:
        alike, run = map(self._parts.kept, self._parts.matches(cards, card))
        self._add(alike, run)
        self._add(
            (alike[0] if self._is_call else self._parts.is_matched((alike, run)), alike[1]),
            self._parts.rank(card),
        )

    def _describe_values(self) -> None:
        for seen in self._values:
            self._add(self._parts.of(seen.type, seen.value))
        # How far one count is from another, such as what was taken from what was promised.
        numbers = [seen for seen in self._values if seen.type.kind == "number"]
        owned = [seen for seen in numbers if seen.whose != "shared"]
        pairs = [(a, b) for a, b in combinations(owned, 2) if a.distance == b.distance]
        for a, b in sorted(pairs, key=lambda pair: pair[0].distance)[:_MOST_PAIRS]:
            self._add(self._parts.gap(a.value, b.value, 4))
        # How the mover's counts compare with the table's, such as a stake with the pot.
        own, shared = ([n for n in numbers if n.whose == whose][:3] for whose in ("own", "shared"))
        for a, b in [*combinations(shared, 2), *product(own, shared)] if self._is_call else ():
            self._add(self._parts.ratio(a.value, b.value, 4))

    def _describe_calls(self, trail: Trail, players: int) -> None:
        if trail.tokens:
            self._add(trail.story())
            for distance in sorted({*range(min(3, players)), players - 1}):
                seat = self.code.keep(self._observation.to_the_left(distance))
                for age in range(trails.KEPT):
                    self._add(trail.token(seat, age))

    # A move

    def _describe_move(self, number: int, move: ir.Alternative, arguments: list[Value]) -> None:
        parts, name = self._parts, value(number)
        for argument in arguments:
            name = name * 65599 + argument
        types = [parameter.local.type for parameter in move.parameters]
        typed = list(zip(types, arguments, strict=True))[:_MOST_ARGUMENTS]
        own = [parts.kept(parts.of(type, argument)) for type, argument in typed]
        self._decision.identify(name * 257 + number, *([] if ends_in_amount(move) else own[-1:]))
        if self._is_call or not own:
            self._add()
        for part, (type, argument) in zip(own, typed, strict=True):
            self._add(part)
            if type.kind == "card":
                self._relate_card(argument)
            else:
                self._relate_value(type, argument, part)
        if self._is_call:
            self._slots.relate(typed)

    def _relate_value(self, type: Type, argument: Value, part: Part) -> None:
        parts = self._parts
        if (suit := parts.suit_in(type, argument)) is not None:
            for hand in self._hands:
                self._add(*parts.holding(hand, suit))
        elif type.kind == "rank":
            for zone in self._near:
                self._add(parts.count(zone.cards, self._deck.of_rank(argument), 4), part)
        alike = [seen for seen in self._values if seen.type == type and seen.whose != "other"]
        for seen in alike[:_MOST_COMPARED]:
            self._add(parts.gap(argument, seen.value, 3))
            if type.kind == "number":
                self._add(parts.ratio(argument, seen.value, 4))

    def _relate_card(self, card: Value) -> None:
        code, deck, parts, unseen = self.code, self._deck, self._parts, self._observation.unseen
        above, below = self._sets.keep(deck.above(card)), self._sets.keep(deck.below(card))
        suit, rank = code.keep(deck.suit(card)), code.keep(deck.rank(card))
        self._add(parts.count(unseen, above, 6), parts.count(unseen, below, 6))
        if deck.groups_ranks:
            self._add(*parts.matches(unseen, card))
        for zone in self._near:
            cards = zone.cards
            with code.when(sets.has_any(cards)):
                if zone.whose == "shared":
                    setting = parts.count(cards, cards, 4)
                else:
                    setting = (suit + 1, deck.suits + 1) if deck.uses_suits else (0, 1)
                self._add(setting, parts.count(cards, above, 4), parts.count(cards, below, 4))
                if deck.groups_ranks and zone.whose == "own":
                    self._describe_matches(cards, card)
                elif deck.groups_ranks:
                    self._add(*parts.matches(cards, card))
        for zone, bottom, top in self._piles:
            with code.when(sets.has_any(zone.cards)):
                if not zone.stacked and deck.uses_suits:
                    follows = deck.suit(bottom).compare("eq", suit), 2
                    self._add(follows, parts.count(zone.cards, above, 1), parts.kind(card))
                if zone.stacked or deck.groups_ranks or not deck.uses_suits:
                    matches = deck.suit(top).compare("eq", suit), 2
                    self._add(matches, parts.gap(rank, deck.rank(top), 2))
        for named in self._named_suits():
            self._add((named.compare("eq", suit), 2), (rank, deck.ranks))
            self._add(parts.capped(named + 1, deck.suits), parts.kind(card))
        for seen in self._of_kind("rank"):
            self._add(parts.gap(rank, seen.value, deck.ranks))

    def _named_suits(self) -> list[Value]:
        """Such as trumps. Where the rules name no plain suit, a contract may."""
        if plain := self._of_kind("suit"):
            return [seen.value for seen in plain]
        wider = [seen.value for seen in self._of_kind("word") if seen.type.base == "suit"]
        return [select(one.compare("lt_u", self._deck.suits), one, -1) for one in wider]

    def _of_kind(self, kind: str) -> list[ObservedValue]:
        found = (seen for seen in self._values if seen.type.kind == kind and seen.whose != "other")
        return list(found)[: _MOST_COMPARED // 2]

"""Checks that positions which look the same to a seat give it the same answers.

Each check yields a sentence for each thing that is wrong.
"""

from collections import defaultdict
from functools import cached_property
from itertools import islice, permutations, product

import tabletop

from .worlds import in_words

_MEMBERS_FOR_BOTS = 3


def leaks(group, members, random):
    """All the views are compared, and the answers of so many members."""
    first = group.positions[0]
    for position, view in zip(group.positions[1:], group.views[1:], strict=True):
        if view != group.view or hash(view) != hash(group.view):
            yield f"the views are not equal\n  after {first}\n  after {position}"
            break
    seed, texts = random.getrandbits(32), _illegal_moves(group.view, random)

    def sample(_, view):
        snapshot = view.sample(seed)._snapshot()
        world = in_words(group.worlds.of(snapshot))
        return world, snapshot.moves, snapshot.hand_key, snapshot.stream

    questions = {
        "`whereabouts`": lambda _, view: view.whereabouts,
        f"`sample({seed})`": sample,
        f"`parse` of {texts}": lambda _, view: [_refusal(view.parse, text) for text in texts],
        f"`apply` of {texts}": lambda state, _: [_refusal(state.clone().apply, t) for t in texts],
    }
    yield from _differences(group.unlike_members(members, random), questions)


def bot_leaks(group, bots, random):
    """The slower checks, for a group whose seat is to move."""
    seed = random.getrandbits(32)

    def hint(_, view):
        return tabletop.bot("search:playouts=24:training=0", seed).advise(view)

    questions = {
        "`Playouts.run`": lambda _, view: bots.playouts.run(view, view.legal_moves(), 12, seed),
        "`Playouts.ratings`": lambda _, view: bots.playouts.ratings(view),
        "the hint": hint,
        "the PettingZoo observation": lambda _, view: bots.encoder.encode(view, ()).tolist(),
    }
    yield from _differences(group.unlike_members(_MEMBERS_FOR_BOTS, random), questions)


def members_ruled_out(group):
    whereabouts = group.view.whereabouts
    cards = group.view.game.program(group.view.players).cards
    claims = defaultdict(list)
    for claim in whereabouts:
        claims[claim.card.code].append(claim)
    for position in dict(zip(group.member_worlds, group.positions, strict=True)).values():
        places = defaultdict(list)
        for zone, held in enumerate(position.state._snapshot().zones):
            for place, card in enumerate(held):
                places[cards[card].code].append((zone, place))
        for face, copies in places.items():
            if not any(_fits(claims[face], order) for order in permutations(copies)):
                yield f"{claims[face]} rules out the zones and places {copies}\n  after {position}"
                return


class Bots:
    """What is compiled once for a game."""

    def __init__(self, game):
        self.game = game
        self.playouts = tabletop.Playouts(game, game.default_players, 0)
        while self.playouts.train():  # or else a hint would change the policy between two answers
            pass

    @cached_property
    def encoder(self):
        # These are slow to import, and most rulesets never need them.
        from tabletop_pettingzoo.actions import Actions
        from tabletop_pettingzoo.observations import Encoder

        actions = Actions(self.game.possibilities().moves, numbers=8)
        return Encoder(self.game, self.game.default_players, actions)


def _differences(members, questions):
    (first, first_view), *others = members
    for name, answer in questions.items() if others else ():
        expected = answer(first.state, first_view)
        for position, view in others:
            if (found := answer(position.state, view)) != expected:
                yield (
                    f"{name} differs\n  after {first}:\n    {expected}"
                    f"\n  after {position}:\n    {found}"
                )
                break


def _illegal_moves(view, random):
    """Mostly near misses. Only the seat to move is told why a move is refused."""
    legal = view.legal_moves()
    if not legal:
        return []
    verbs, near, far = {move.verb for move in legal}, [], ["nonsense"]
    for form in view.game.possibilities().moves:
        for arguments in islice(product(*(values[:6] for values in form.values)), 12):
            text = " ".join([form.verb, *map(str, arguments)])
            if text not in legal:
                (near if form.verb in verbs else far).append(text)
    return [*random.sample(near, min(2, len(near))), random.choice(far)]


def _refusal(attempt, text):
    try:
        attempt(text)
    except tabletop.IllegalMove as refusal:
        return str(refusal)
    return "accepted"


def _fits(claims, places):
    return len(claims) == len(places) and all(
        zone in claim.zones and claim.position in (None, place)
        for claim, (zone, place) in zip(claims, places, strict=True)
    )

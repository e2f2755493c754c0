"""Sorts positions by what one seat saw on the way to them, with perfect recall."""

from collections import Counter, defaultdict
from functools import cached_property


class Group:
    """All the positions that look the same to a seat, each with that seat's view of it."""

    def __init__(self, seat, members, worlds):
        self.seat = seat
        self.positions, self.views = zip(*members, strict=True)
        self.view = self.views[0]
        self.worlds = worlds

    @cached_property
    def member_worlds(self):
        return [self.worlds.of(position.state._snapshot()) for position in self.positions]

    @cached_property
    def chances(self):
        """How likely each world is, given what the seat saw."""
        totals = Counter()
        for position, world in zip(self.positions, self.member_worlds, strict=True):
            totals[world] += position.chance
        whole = totals.total()
        return {world: chance / whole for world, chance in totals.items()}

    def unlike_members(self, most, random):
        """Pairs of a position and its view, from worlds that differ as much as can be."""
        worlds = self.member_worlds
        # The first member leads, since its view must work out its samples in any case.
        chosen, covered = [0], set(worlds[0])
        rest = random.sample(range(1, len(worlds)), len(worlds) - 1)
        while rest and len(chosen) < most:
            chosen.append(max(rest, key=lambda member: len(set(worlds[member]) - covered)))
            rest.remove(chosen[-1])
            covered.update(worlds[chosen[-1]])
        return [(self.positions[member], self.views[member]) for member in chosen]


def groups_of(seat, first_positions, worlds, narrow=list):
    """Each group, move by move. `narrow` picks which groups of each move to give and to follow.

    A seat forgets nothing, so all of a group's members follow from one earlier group. A group is
    therefore whole however few of the others are followed.
    """
    level = _split(seat, first_positions, worlds, 0)
    while level:
        chosen, level = narrow(level), []
        for group in chosen:
            yield group
            following = [after for position in group.positions for after in position.following]
            level += _split(seat, following, worlds, len(group.view.history))


def _split(seat, positions, worlds, events_seen):
    members = defaultdict(list)
    for position in positions:
        view = position.state.view(seat)
        members[_shown(view, events_seen), _told(position.state)].append((position, view))
    return [Group(seat, alike, worlds) for alike in members.values()]


def _shown(view, events_seen):
    """What `to_json` holds, but for the events seen before. Calling it would cost far more."""
    events = tuple(
        (e.kind, e.seat, e.verb, e.args, e.cards, e.source, e.target, e.chosen, e.describe())
        for e in view.history[events_seen:]
    )
    turn = view.to_move, tuple(view.legal_moves()), view.remaining, view.places
    values = tuple(repr(seen.value) for seen in (*view.values, *view.unlisted_values))
    return events, turn, view.zones, values, tuple(view.scores), tuple(view.winners)


def _told(state):
    """The values of silent `public` calls, which the rules keep in a variable for this purpose."""
    variables = state.game.program(state.players).variables
    return state.value("told") if any(variable.name == "told" for variable in variables) else None

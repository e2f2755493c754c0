"""Draws a group's worlds from either sampler, and checks that each could have happened."""

from .worlds import in_words

_THINNING = 8  # the WebAssembly sampler may be a Markov chain


class Impossible(Exception):
    pass


class Sampler:
    """Raises `Impossible` at a world that no member of the group has."""

    def __init__(self, group, random, counts, playouts=None):
        self._group = group
        self._random = random
        self._counts = counts
        self._playouts = playouts

    def draw(self, count):
        snapshots = self._from_playouts(count) if self._playouts else self._from_view(count)
        worlds = [self._group.worlds.of(snapshot) for snapshot in snapshots]
        self._counts["samples"] += len(worlds)
        for world in dict.fromkeys(worlds):
            if world not in self._group.chances:
                raise Impossible(self._beside_the_nearest(world))
        return worlds[::_THINNING] if self._playouts else worlds

    def _from_view(self, count):
        view, seeds = self._group.view, [self._random.getrandbits(32) for _ in range(count)]
        samples = [view.sample(seed) for seed in seeds]
        if samples[0].view(view.seat) != view:
            raise Impossible(
                f"the seat's view of `sample({seeds[0]})` is not the view it came from"
            )
        return [sample._snapshot() for sample in samples]

    def _from_playouts(self, count):
        runner = self._playouts._facing(self._group.view)
        return runner.worlds(count * _THINNING, self._random.getrandbits(63))

    def _beside_the_nearest(self, world):
        nearest = min(self._group.chances, key=lambda real: len(set(real) ^ set(world)))
        return (
            f"no game has the world {in_words(world)}\n"
            f"  the nearest has {in_words(part for part in nearest if part not in world)}"
        )

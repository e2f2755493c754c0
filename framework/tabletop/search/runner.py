"""Runs the module's playouts from Python."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from random import Random

from tabletop.backends.wasm import snapshots
from tabletop.backends.wasm.runtime import Instance
from tabletop.compiler.ir.program import Snapshot
from tabletop.engine.moves.move import Move
from tabletop.search.emitter import signature
from tabletop.search.module import MOST_MOVES, MOST_RESULTS, PlayoutModule
from tabletop.search.policy.network import TrainedPolicy
from tabletop.search.sampling.from_view import WorldSource
from tabletop.search.sampling.sampler import PossibleWorlds

_FIRST_SWEEPS = 50  # before the first world, so that the chain forgets where it began
_RATING_TRIES = 200


class PlayoutRunner:
    """Give it a policy and a position before anything else."""

    def __init__(self, module: PlayoutModule) -> None:
        self._module = module
        self._instance = Instance(module)
        self._memory = self._instance.bytes
        self._instance.words[module.network.cursor // 8] = module.network.tape

    def use(self, policy: TrainedPolicy) -> None:
        module, start = self._module, self._module.network.weights
        self._memory[start : start + len(policy.weights)] = policy.weights
        struct.pack_into("<f", self._memory, module.win_value, policy.win_value)
        most = min(MOST_MOVES, 2 * policy.longest + 100) if policy.longest else MOST_MOVES
        self._instance.words[module.layout.move_limit // 8] = most

    def look_at(self, source: WorldSource, legal: Sequence[Move]) -> None:
        """A world that does not offer these moves will be dropped."""
        self._source, self._legal = source, legal
        self._loaded: PossibleWorlds | None = None
        self._site: int | None = None

    def _load(self, possible: PossibleWorlds) -> None:
        if possible is not self._loaded:
            self._module.sampler.load(self._memory, possible)
            self._loaded = possible
        if (site := possible.snapshot.site) != self._site:
            signed = signature(self._module.layout.program, site, self._legal)
            struct.pack_into("<Q", self._memory, self._module.emitter.signature, signed)
            self._site = site

    def _batches(self, worlds: int, most: int, random: Random) -> Iterator[int]:
        """Readies the sampler for each batch, and gives its size."""
        for possible, count in self._source.shares(worlds, random):
            self._load(possible)
            self._instance.call("reset", random.getrandbits(64), _FIRST_SWEEPS)
            yield from (min(most, count - first) for first in range(0, count, most))

    def ratings(self) -> list[float] | None:
        """For two or more legal moves. None if no world that offers them turns up."""
        self._load(self._source.one())
        self._instance.call("reset", 0, 0)
        if any(self._instance.call("rate", seed << 32) for seed in range(_RATING_TRIES)):
            return self._module.network.ratings(self._memory)
        return None

    def results(self, moves: Sequence[int], team: int, worlds: int, seed: int) -> list[list[float]]:
        """For the legal move at each of these indexes, its result in each world that was kept."""
        module, count = self._module, len(moves)
        struct.pack_into(f"<{count}I", self._memory, module.candidates, *moves)
        found: list[list[float]] = [[] for _ in moves]
        random = Random(seed)
        for some in self._batches(worlds, MOST_RESULTS // count, random):
            kept = self._instance.call("try", random.getrandbits(64), some, count, team)
            table = self._memory[module.results : module.results + 4 * kept * count].cast("f")
            for number, results in enumerate(found):
                results += table[number::count].tolist()
        if self._source.is_grouped:
            order = random.sample(range(len(found[0])), len(found[0]))
            found = [[results[world] for world in order] for results in found]
        return found

    def worlds(self, count: int, seed: int) -> list[Snapshot]:
        """Games from the sampler that `results` uses, to be examined."""
        layout, start = self._module.layout, self._module.sampler.world
        random, found = Random(seed), []
        for _ in self._batches(count, 1, random):
            self._instance.call("deal", random.getrandbits(64))
            state = bytes(self._memory[start : start + layout.state_size])
            found.append(snapshots.decode(layout, state))
        return random.sample(found, count) if self._source.is_grouped else found

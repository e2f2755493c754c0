"""Runs the module's playouts from Python."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from tabletop.backends.wasm import snapshots
from tabletop.compiler.ir.program import Snapshot
from tabletop.engine.moves.move import Move
from tabletop.search.choosers import RATE, RATE_ALL, signature
from tabletop.search.findings import Found
from tabletop.search.module import MOST_RESULTS, PlayoutModule
from tabletop.search.policy.network import TrainedPolicy
from tabletop.search.sampling.evidence import Evidence
from tabletop.search.sampling.from_view import WorldSource
from tabletop.search.sampling.sampler import PossibleWorlds

NO_LIMIT = 1 << 60

_WHOLE = 1 << 32  # of the pool's weight
_GOLDEN = 0x9E3779B9  # Any number of steps of this size are spread evenly over the whole.


class PlayoutRunner:
    """Give it a policy, the evidence and a position before anything else."""

    def __init__(self, module: PlayoutModule) -> None:
        self._module = module
        self._instance = module.instance()
        self._policy: TrainedPolicy | None = None
        self.capacity = module.pool.capacity

    @property
    def work(self) -> int:
        """A count that grows in step with the time spent."""
        return self._instance.words[self._module.network.work // 8]

    @property
    def pooled(self) -> int:
        return self._instance.words[self._module.pool.count // 8]

    @property
    def policy(self) -> TrainedPolicy:
        assert self._policy is not None
        return self._policy

    def use(self, policy: TrainedPolicy) -> None:
        if policy is not self._policy:
            self._module.use(self._instance, policy)
            self._policy = policy

    def recall(self, evidence: Evidence, variable_addresses: bytes) -> None:
        self.evidence, self._addresses = evidence, variable_addresses

    def look_at(self, source: WorldSource, legal: Sequence[Move]) -> None:
        """A world that does not offer these moves will be dropped."""
        self.source, self._legal = source, legal
        self._loaded: PossibleWorlds | None = None
        self._site: int | None = None

    def ratings(self) -> list[float] | None:
        """For two or more legal moves. None if no world that offers them turns up."""
        self._load(self.source.one())
        is_rated = self._instance.call("rate", RATE_ALL)
        return self._module.network.ratings(self._instance) if is_rated else None

    def telling_moves(self) -> dict[int, float]:
        """The index and rating of each move that the policy would choose among. Clears the tree."""
        module, count = self._module, len(self._legal)
        self._load(self.source.one())
        if not self._instance.call("rate", RATE) or count == 1:
            return dict.fromkeys(range(count), 0.0)
        ratings = module.network.ratings(self._instance)
        if len(ratings) == count:
            return dict(enumerate(ratings))
        origins = self._instance.get(module.choosers.amounts.origins, 4 * len(ratings))
        return dict(zip(struct.unpack(f"<{len(ratings)}I", origins), ratings, strict=True))

    @property
    def site(self) -> int:
        assert self._site is not None
        return self._site

    def empty_pool(self, weighs: bool) -> None:
        evidence = self.evidence if weighs else Evidence(0, ())
        self._module.inference.load(
            self._instance, evidence, self._addresses, self.source.is_grouped
        )
        self._instance.words[self._module.pool.count // 8] = 0

    def gather(self, worlds: int, random: Random, work: int = NO_LIMIT) -> None:
        """Adds up to so many to the pool."""
        for possible, count in self.source.shares(worlds, random):
            self._load(possible)
            self._instance.call("gather", random.getrandbits(64), count, work)

    def try_moves(
        self,
        moves: Sequence[int],
        team: int,
        worlds: int,
        random: Random,
        work: int = NO_LIMIT,
        steered: int = 0,
        exactly: bool = False,
    ) -> list[Found]:
        """On up to so many of the pool's worlds, by weight. `steered` has a bit for each seat."""
        spread = random.getrandbits(32), _GOLDEN
        worlds = min(worlds, MOST_RESULTS // len(moves))
        return self._try(moves, random, worlds, work, *spread, len(moves), team, steered, exactly)

    def results(self, moves: Sequence[int], team: int, worlds: int, seed: int) -> list[Found]:
        """On fresh worlds, unweighed, and each used once."""
        found, random = [Found([], []) for _ in moves], Random(seed)
        for some in self._batches(worlds, min(self.capacity, MOST_RESULTS // len(moves)), random):
            step = _WHOLE // some
            more = self._try(moves, random, some, NO_LIMIT, step // 2, step, len(moves), team, 0, 0)
            for whole, part in zip(found, more, strict=True):
                whole.extend(part)
        if not self.source.is_grouped:
            return found
        order = random.sample(range(len(found[0].points)), len(found[0].points))
        return [Found(*([part[world] for world in order] for part in one)) for one in found]

    def worlds(self, count: int, seed: int) -> list[Snapshot]:
        """Games from the sampler that `results` uses, to be examined."""
        layout, random = self._module.layout, Random(seed)
        found = [
            snapshots.decode(layout, state)
            for some in self._batches(count, self.capacity, random)
            for state in self._module.pool.states(self._instance, some)
        ]
        return random.sample(found, count) if self.source.is_grouped else found

    def _batches(self, worlds: int, most: int, random: Random) -> Iterator[int]:
        """Fills the pool for each batch, and gives its size."""
        for possible, count in self.source.shares(worlds, random):
            self._load(possible)
            for first in range(0, count, most):
                self.empty_pool(weighs=False)
                self._instance.call(
                    "gather", random.getrandbits(64), min(most, count - first), NO_LIMIT
                )
                yield self.pooled

    def _try(self, moves: Sequence[int], random: Random, *arguments: int) -> list[Found]:
        module, count = self._module, len(moves)
        self._instance.put(module.candidates, struct.pack(f"<{count}I", *moves))
        kept = self._instance.call("try", random.getrandbits(64), *arguments)
        first = module.table // 4
        table: list[Any] = self._instance.floats[first : first + 2 * kept * count].tolist()
        return [
            Found(table[2 * n :: 2 * count], table[2 * n + 1 :: 2 * count]) for n in range(count)
        ]

    def _load(self, possible: PossibleWorlds) -> None:
        module, trail = self._module, self.evidence.trail
        if possible is not self._loaded:
            module.sampler.load(self._instance, possible)
            start = module.sampler.first_world + module.layout.spare
            self._instance.put(start, struct.pack(f"<{len(trail)}q", *trail))
            self._loaded = possible
        if (site := possible.snapshot.site) != self._site:
            signed = signature(module.layout.program, site, self._legal)
            self._instance.write(module.signature, signed)
            self._site = site

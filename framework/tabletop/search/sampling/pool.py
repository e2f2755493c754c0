"""The worlds of one search, each with a weight for how well it explains what the others chose."""

from __future__ import annotations

from tabletop.backends.wasm import chance
from tabletop.backends.wasm.floats import FloatFunction, Real
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.wat import Function, Value, load, select
from tabletop.search.policy.network import Network
from tabletop.search.sampling.inference import Inference
from tabletop.search.sampling.sampler import Sampler

_MOST_WORLDS = 4_096
_MOST_BYTES = 1 << 24
_FIRST_SWEEPS = 50  # before the first world, so that the chain forgets where it began
_FEWEST = 8  # worlds that are added, however much work they take
_ENOUGH = 24.0  # Weights are evened out until they amount to so many worlds, or a quarter of all.
_WORK_A_CARD = 20


class Pool:
    def __init__(self, network: Network, sampler: Sampler, inference: Inference) -> None:
        self._layout = layout = network.layout
        self._network, self._sampler, self._inference = network, sampler, inference
        self.capacity = max(_FEWEST, min(_MOST_WORLDS, _MOST_BYTES // layout.state_size))
        self.count = layout.reserve(8)
        self._worlds = layout.reserve(self.capacity * layout.state_size)
        self._likelihoods = layout.reserve(4 * self.capacity)  # floats, as logarithms
        self._totals = layout.reserve(4 * self.capacity)  # running totals of the weights

    def functions(self) -> list[Function]:
        return [self._gather(), self._balance()]

    def states(self, instance: Instance, count: int) -> list[bytes]:
        size = self._layout.state_size
        return [instance.get(self._worlds + n * size, size) for n in range(count)]

    def draw(self, code: FloatFunction, fraction: Value, stream: Value, to: int) -> None:
        """Copies the world that lies so many 2**32ths through the weights, with fresh chance."""
        layout, last = self._layout, code.keep(load(self.count) - 1)
        mark = code.real(Real.at(self._totals, last * 4) * Real.from_whole(fraction) * 2.0**-32)
        low, high = code.temporary(0), code.temporary(last)
        with code.block() as found, code.loop() as again:
            code.jump(found, low.compare("ge_s", high))
            middle = code.keep((low + high) >> 1)
            is_past = code.keep(Real.at(self._totals, middle * 4) > mark)
            code.set(high, select(is_past, middle, high))
            code.set(low, select(is_past, low, middle + 1))
            code.jump(again)
        code.copy(to, code.keep(low * layout.state_size + self._worlds), layout.state_size)
        for address in (layout.hand_key, layout.stream):
            code.store(to + address, 0, chance.mix(code, ~stream + address))

    def _gather(self) -> Function:
        """Adds up to so many of the sampler's worlds, within so much work."""
        code, layout = FloatFunction("gather", ("stream", "worlds", "work")), self._layout
        stream, world, work = code.local("stream"), self._sampler.world, load(self._network.work)
        until = code.keep(work + code.local("work"))
        code.set(stream, code.call("reset", stream, _FIRST_SWEEPS, results=1)[0])
        with code.block() as done, code.count(code.local("worlds")):
            count = code.keep(load(self.count))
            code.jump(done, count.compare("ge_u", self.capacity))
            code.jump(done, count.compare("ge_u", _FEWEST) & work.compare("gt_u", until))
            code.set(stream, code.call("deal", stream, results=1)[0])
            code.copy(code.keep(count * layout.state_size + self._worlds), world, layout.state_size)
            code.store_floats(self._likelihoods, count * 4, Real.of(0.0))
            with code.when(self._inference.has_evidence()):
                code.copy(layout.state, world, layout.state_size)
                code.call("weigh", chance.mix(code, ~stream))
                code.store_floats(self._likelihoods, count * 4, Real.at(self._inference.likelihood))
            code.store(self.count, 0, count + 1)
            self._network.spend(code, _WORK_A_CARD * len(layout.program.cards) + layout.state_size)
        return code

    def _balance(self) -> Function:
        """Turns likelihoods into weights. They are only a sample, so no few may take them all."""
        code = FloatFunction("balance")
        end, best = code.keep(load(self.count) * 4), code.real(-3e38)
        with code.stride(0, end, 4) as at:
            code.put(best, best.at_least(Real.at(self._likelihoods, at)))
        enough = code.real((Real.from_whole(load(self.count)) * 0.25).at_most(_ENOUGH))
        power = code.real(1.0)
        with code.loop() as again:
            total, squares = code.real(), code.real()
            with code.stride(0, end, 4) as at:
                weight = code.exp((Real.at(self._likelihoods, at) - best) * power)
                code.put(total, total + weight)
                code.put(squares, squares + weight * weight)
                code.store_floats(self._totals, at, total)
            code.put(power, power * 0.7)
            code.jump(again, total * total < squares * enough)
        return code

"""Finds the locals that each choice, and each call on the way to one, must keep."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir


def mark_live(
    body: ir.Body, results: tuple[ir.Local, ...] = ()
) -> tuple[ir.Body, tuple[ir.Local, ...]]:
    """One body with each `live` filled in, and the locals that it may read before it sets them."""
    analysis = _Liveness()
    at_end = analysis.read_in(list(results))
    marked, at_start = analysis.run(body, at_end, {ir.END_GAME: 0}, marking=True)
    return marked, analysis.members(at_start)


class _Liveness:
    """Works backward. A set of locals is an integer with a bit for each."""

    def __init__(self) -> None:
        self.bits: dict[int, int] = {}  # by a local's number
        self.locals: list[ir.Local] = []
        self.read_by: dict[int, int] = {}

    def members(self, live: int) -> tuple[ir.Local, ...]:
        found = []
        while live:
            found.append(self.locals[live.bit_length() - 1])
            live ^= 1 << live.bit_length() - 1
        return tuple(sorted(found, key=lambda local: local.number))

    def read_in(self, exprs: list[ir.Expr]) -> int:
        live = 0
        for expr in exprs:
            for local in walk.subexpressions(expr):
                if isinstance(local, ir.Local):
                    bit = self.bits.setdefault(local.number, len(self.locals))
                    self.locals[bit : bit + 1] = [local]
                    live |= 1 << bit
        return live

    def run(
        self, body: ir.Body, live: int, exits: dict[int, int], marking: bool
    ) -> tuple[ir.Body, int]:
        marked = []
        for statement in reversed(body):
            if id(statement) not in self.read_by:
                self.read_by[id(statement)] = self.read_in(walk.reads(statement))
            read = self.read_by[id(statement)]
            statement, live = self.step(statement, live, read, exits, marking)
            live |= read
            marked.append(statement)
        return tuple(reversed(marked)), live

    def step(
        self, s: ir.Statement, live: int, read: int, exits: dict[int, int], marking: bool
    ) -> tuple[ir.Statement, int]:
        match s:
            case ir.Assign() | ir.Draw():
                return s, live & ~self.read_in([s.local])
            case ir.Call():
                live &= ~self.read_in(list(s.results))
                if marking and calls.does(s.function, ir.Ask):
                    s = ir.Call(
                        s.function, s.arguments, s.results, s.place, s.site, self.members(live)
                    )
                return s, live if calls.returns(s.function) else 0
            case ir.Exit():
                return s, exits[s.label]
            case ir.Fail() | ir.Refuse():
                return s, 0
            case ir.If():
                then, if_true = self.run(s.then, live, exits, marking)
                otherwise, if_false = self.run(s.otherwise, live, exits, marking)
                return ir.If(s.test, then, otherwise), if_true | if_false
            case ir.Block():
                body, live = self.run(s.body, live, {**exits, s.label: live}, marking)
                return replace(s, body=body), live
            case ir.Loop():
                exits = {**exits, s.label: live}
                body, live = self.run(s.body, 0, exits, marking=False)
                if marking and calls.does(s.body, ir.Ask):
                    body, _ = self.run(s.body, live, exits, marking)
                return ir.Loop(s.label, body), live
            case ir.Repeat():
                exits = {**exits, s.label: live}
                counter = self.read_in([s.counter])
                body, at_top = self.run(s.body, live, exits, marking=False)
                if marking and calls.does(s.body, ir.Ask):
                    body, _ = self.run(s.body, live | at_top | counter | read, exits, marking)
                runs = isinstance(s.count, ir.Const) and s.count.value > 0
                return replace(s, body=body), (at_top if runs else at_top | live) & ~counter
            case ir.Ask():
                return self.ask(s, live, read, exits, marking)
            case _:
                assert not walk.bodies(s)
                return s, live

    def ask(
        self, ask: ir.Ask, after: int, live: int, exits: dict[int, int], marking: bool
    ) -> tuple[ir.Ask, int]:
        alternatives = []
        for alternative in ask.alternatives:
            body, needed = self.run(alternative.body, after, exits, marking)
            needed |= self.run(alternative.offers, 0, {}, marking=False)[1]
            needed |= self.run(alternative.explain, 0, {}, marking=False)[1]
            for parameter in alternative.parameters:
                zones = (*(parameter.seen_with or ()), parameter.places_of)
                needed |= self.read_in([at.index for at in zones if at])
            live |= needed & ~self.read_in([p.local for p in alternative.parameters])
            alternatives.append(replace(alternative, body=body))
        kept = self.members(live) if marking else ()
        return replace(ask, alternatives=tuple(alternatives), live=kept), live

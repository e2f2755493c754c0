"""Follows secrets through assignments, branches and loops.

Secrets flow from each line to the next, even past a jump, and also along each jump. A loop is
followed until nothing new comes round it.
"""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import fold, marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NUMBER, TRUTH
from tabletop.compiler.secrecy import calls, choices
from tabletop.compiler.secrecy.facts import Facts
from tabletop.compiler.secrecy.flow import Analysis, Effects, Flow
from tabletop.compiler.secrecy.leaks import Surroundings
from tabletop.compiler.secrecy.secrets import CHANCE, CLEAN, Route, Taint, by_route, passed_on
from tabletop.compiler.secrecy.state import Held


class BodyFlow(Flow):
    def __init__(self, analysis: Analysis, around: Surroundings) -> None:
        super().__init__(analysis, around)
        self._jumps: dict[int, Held] = {}  # what the exits to each label bring there
        self._carried: dict[int, Held] = {}  # into each loop's next pass, by its label
        self._loop_tests: dict[int, Taint] = {}
        self._results: Held = {}  # all that has been assigned to each, while it is worked out

    def body(self, body: ir.Body) -> ir.Body:
        self.analysis.steps += len(body)
        return tuple([new for statement in body for new in self._statement(statement)])

    def _statement(self, s: ir.Statement) -> ir.Body:
        taints = self.taints
        match s:
            case marks.Mark():
                return self._mark(s)
            case ir.Assign(local, value):
                self._assign(local, taints.of(value))
                if local in self.analysis.locals.copies:
                    taints.copies[local] = taints.plain(value)
            case ir.Draw(local, bound):
                self._assign(local, taints.of(bound) | {CHANCE})
            case ir.If():
                return (self._branch(s),)
            case ir.Block(label, inner):
                s = replace(s, body=self.body(inner))
                self._arrive(label)
            case ir.Loop() | ir.Repeat():
                return self._loop(s)
            case ir.Exit(label):
                jumped = self._jumps.setdefault(label, {})
                for local in taints.held.keys() & self.analysis.locals.assignable:
                    jumped[local] = jumped.get(local, CLEAN) | taints.held[local]
            case ir.Call():
                s = calls.follow(self, s)
            case ir.Ask():
                s = choices.follow(self, s)
            case ir.Store(variable):
                self.effects.stored.add(variable)
                taints.forget_copies_of(variable)
            case ir.MoveCard(position=position, origin=origin):
                origin = None if origin and taints.hidden(origin) else origin
                s = replace(
                    s, origin=origin, position_is_secret=bool(position and taints.hidden(position))
                )
            case _:
                assert not walk.assigned(s)
        return (s,)

    def _assign(self, local: ir.Local, taint: Taint) -> None:
        taint = passed_on(taint)
        self.taints.set(local, taint)
        self.effects.assigned.add(local)
        if local in self._results:
            self._results[local] |= taint

    def _branch(self, s: ir.If) -> ir.If:
        taints = self.taints
        self.effects.tested |= taints.of(s.test)
        before = dict(taints.held)
        then = self.body(s.then)
        after_then, taints.held = taints.held, before
        otherwise = self.body(s.otherwise)
        taints.join(after_then)
        return ir.If(s.test, then, otherwise)

    def _arrive(self, label: int) -> None:
        for local, taint in self._jumps.pop(label, {}).items():
            self.taints.add(local, by_route(taint - self.taints.of(local), Route.INDIRECT))

    def _loop(self, loop: ir.Loop | ir.Repeat) -> ir.Body:
        taints, assignable = self.taints, self.analysis.locals.assignable
        before, copies = taints.held, taints.copies
        carried = self._carried.setdefault(loop.label, {})
        # The passes of `3 cards from` are no loop of the author's.
        is_authors = not any(isinstance(s, ir.Ask) and s.remaining != fold.ONE for s in loop.body)
        has_grown = True
        while has_grown:
            taints.held, taints.copies = dict(before), dict(copies)
            for local, taint in carried.items():
                taints.add(local, taint)
            at_start = dict(taints.held)
            with self.region() as effects:
                if isinstance(loop, ir.Repeat):
                    effects.tested |= taints.of(loop.count)
                    self._assign(loop.counter, taints.of(loop.count))
                body = self.body(loop.body)
            has_grown = False
            for local in taints.held.keys() & assignable:
                known = by_route(at_start.get(local, CLEAN), Route.DIRECT)
                for secret in taints.held[local]:
                    if replace(secret, route=Route.DIRECT) not in known:
                        is_plain = (
                            is_authors and secret.route is Route.DIRECT and local not in before
                        )
                        new = replace(secret, route=Route.CARRIED if is_plain else Route.INDIRECT)
                        carried[local], has_grown = carried.get(local, CLEAN) | {new}, True
        taints.join(before)
        self._arrive(loop.label)
        hidden = self._loop_tests.pop(loop.label, CLEAN)
        return (replace(loop, body=body), *self._hide_what_ran(loop, effects, hidden))

    def _mark(self, mark: marks.Mark) -> ir.Body:
        taints, leaks = self.taints, self.analysis.leaks
        match mark:
            case marks.Steered():
                return self._steered(mark)
            case marks.Stores(body=(ir.Store() as store,)):
                return self._statement(self._store(mark, store))
            case marks.WorksOut(result=result):
                self._results[result] = CLEAN
                with self.region() as effects:
                    body = self.body(mark.body)
                tested = passed_on(frozenset(effects.tested)) if mark.follows_tests else CLEAN
                taints.add(result, self._results.pop(result, CLEAN) | tested)
                return body
            case marks.Public():
                return self._public(mark)
            case marks.Follows():
                taints.add(mark.local, passed_on(taints.of(*mark.values)))
            case marks.Announces():
                leaks.announcement(mark, taints.hidden(*walk.reads(mark.body[0])), self.around)
            case marks.Shown():
                leaks.shown(mark, taints.hidden(mark.cards))
                if isinstance(mark.cards, ir.Local):
                    taints.set(mark.cards, CLEAN)
            case _:
                raise AssertionError(f"out of place: {mark!r}")
        return mark.body

    def _steered(self, mark: marks.Steered) -> ir.Body:
        hidden = passed_on(self.taints.hidden(*mark.tests))
        if not hidden:
            return self.body(mark.body)
        with self.region(replace(self.around, test=mark.place, hidden=hidden)) as effects:
            body = self.body(mark.body)
        if mark.loop is None:
            return (*body, *self._hide_what_ran(mark, effects, hidden))
        self._loop_tests[mark.loop] = hidden
        return body

    def _hide_what_ran(self, region: ir.Statement, effects: Effects, hidden: Taint) -> ir.Body:
        """A local or a hidden variable that a hidden test may have changed is secret either way."""
        if not hidden:
            return ()
        self.taint_assigned(effects, hidden)
        stores: list[ir.Statement] = []
        for variable, index in effects.secret_stores:
            is_fixed = isinstance(index, ir.Const) or (
                isinstance(index, ir.Local)
                and index not in self.analysis.locals.assignable
                and index not in effects.assigned
                and not self.taints.hidden(index)
            )
            if index and is_fixed:
                stores.append(ir.Store(variable, index, ir.Load(variable, index), secret=True))
                continue
            label, number = (self.analysis.number_for(region, (variable, n)) for n in range(2))
            each = ir.Local(number, NUMBER, 0, variable.size - 1)
            again = ir.Store(variable, each, ir.Load(variable, each), secret=True)
            stores.append(ir.Repeat(label, each, ir.Const(variable.size), (again,)))
            self.effects.secret_stores[variable, None] = None
        return tuple(dict.fromkeys(stores))

    def _store(self, mark: marks.Stores, store: ir.Store) -> ir.Store:
        taints, leaks, variable = self.taints, self.analysis.leaks, store.variable
        if variable.seen_by == "all":
            leaks.open_store(mark, variable, taints.hidden(store.value), self.around)
            return store
        taint = taints.of(store.value, store.index) | self.around.hidden
        taint |= {CHANCE} if self.around.in_secret_choice else CLEAN
        if not taint:
            return store
        leaks.secret_store(mark, variable, taint)
        self.effects.secret_stores[variable, store.index] = None
        return replace(store, secret=True)

    def _public(self, mark: marks.Public) -> ir.Body:
        with self.region() as effects:
            body = self.body(mark.body)
            effects.tested.clear()
        self.taints.set(mark.told, CLEAN)
        if mark.told.type is not TRUTH:
            return body
        facts = Facts(self.taints, self.analysis.program.in_play)
        then, otherwise = facts.learned(mark.value, True), facts.learned(mark.value, False)
        return (*body, ir.If(mark.told, then, otherwise)) if then or otherwise else body

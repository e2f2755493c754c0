"""Follows secrets from each statement to the next: even past a jump, and also along each jump."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD
from tabletop.compiler.secrecy import branches, calls, cards, choices, notes, stores, telling
from tabletop.compiler.secrecy.control import Cursor, Surroundings
from tabletop.compiler.secrecy.flow import Analysis, Flow
from tabletop.compiler.secrecy.loops import Loops
from tabletop.compiler.secrecy.secrets import (
    CHANCE,
    CLEAN,
    SHOWN,
    Taint,
    indirect,
    passed_on,
    unshown,
    without_chance,
)
from tabletop.diagnostics import Place


class BodyFlow(Flow):
    def __init__(self, analysis: Analysis, around: Surroundings, is_secret: bool = False) -> None:
        super().__init__(analysis, around, is_secret)
        self._loops = Loops(self)
        self._extents: dict[int, Taint] = {}  # by the label of each loop
        self._while_tests: dict[int, tuple[Taint, Place]] = {}

    def body(self, body: ir.Body) -> ir.Body:
        self.analysis.steps += len(body)
        cursor, written = Cursor(body), list[ir.Statement]()
        self.control.cursors.append(cursor)
        for statement in body:
            cursor.next += 1
            written += self._statement(statement)
        self.control.cursors.pop()
        return tuple(written)

    def _statement(self, s: ir.Statement) -> ir.Body:
        match s:
            case marks.Mark():
                return self._mark(s)
            case ir.Assign():
                return self._assign(s)
            case ir.Call():
                return (calls.follow(self, s),)
            case ir.If():
                return self._branch(s)
            case ir.Store():
                return stores.follow(self, s)
            case ir.Draw():
                return self._draw(s)
            case marks.Pass():
                pass
            case ir.Block():
                return self._loops.block(s)
            case ir.Loop() | ir.Repeat():
                return self._loop(s)
            case ir.Exit(label):
                self.analysis.may_end_in_secret |= label == ir.END_GAME and self.control.is_secret
                self.control.leave(label, self.taints)
            case ir.Ask():
                return (choices.follow(self, s),)
            case ir.MoveCard() | ir.MoveCards() | ir.Deal() | ir.Shuffle() | ir.Reveal():
                return cards.follow(self, s)
            case _:
                assert not walk.assigned(s)
                assert not walk.reads(s)
        return (s,)

    def _assign(self, s: ir.Assign) -> ir.Body:
        taints, local, value = self.taints, s.local, s.value
        taint = passed_on(taints.traces(value))
        is_read = (taint or taints.untold) and not _is_same_card(s)
        before = notes.before_reading(self, value) if is_read else ()
        source = taints.source_of(value) if taint else None
        self.assign(local, taint, s.place)
        if source and source != local:
            taints.sources[local] = source
        if local in self.results:
            self.results[local] |= taint
        if local in self.analysis.locals.copies:
            taints.seats.copies[local] = taints.seats.plain(value)
        return (*before, s)

    def _draw(self, s: ir.Draw) -> ir.Body:
        analysis, before = self.analysis, notes.before_reading(self, s.bound)
        may_start = s.of_player and not self.control.is_secret and not self.taints.of(s.bound)
        if may_start and s.local in analysis.trusted:
            self.assign(s.local, SHOWN)
            return (*before, replace(s, picks_starter=True))
        analysis.last_player_drawn = s.local if may_start else analysis.last_player_drawn
        self.assign(s.local, passed_on(self.taints.traces(s.bound)) | CHANCE)
        return (*before, s)

    def _branch(self, s: ir.If, extent: Taint | None = None) -> ir.Body:
        """A test that only counts the passes of a loop has the secrets of that loop's extent."""
        traces = self.taints.traces(s.test)
        self.effects.tested |= traces
        if branches.is_guard(s):
            return (s,)
        if extent is not None:
            return branches.follow_if(self, s, extent)
        before = notes.before_reading(self, s.test) if traces or self.taints.untold else ()
        return before + branches.follow_if(self, s, unshown(traces))

    def _loop(self, loop: ir.Loop | ir.Repeat) -> ir.Body:
        with self.region() as effects:
            written = self._loops.loop(loop)
        if test := self._while_tests.pop(loop.label, None):
            self.taint_assigned(effects, *test)
        return written

    def _mark(self, mark: marks.Mark) -> ir.Body:
        taints, leaks = self.taints, self.analysis.leaks
        match mark:
            case marks.Steered():
                return self._steered(mark)
            case marks.Stores(body=(ir.Store() as store,)):
                stores.check(self, mark, store)
                return stores.follow(self, store)
            case marks.WorksOut():
                return self._works_out(mark)
            case marks.Public():
                return telling.follow(self, mark)
            case marks.Announces(body=(ir.Announce() as announcement,)):
                values = walk.reads(announcement)
                hidden, around = taints.hidden(*values), self.control.surroundings
                leaks.announcement(mark, announcement.cue, hidden, around)
                before = notes.before_reading(self, *values)
                for value in values:
                    self.show(value)
                return (*before, announcement)
            case marks.Fetches(body=(ir.Assign() as assign,)):
                return cards.fetch(self, mark, assign)
            case marks.Exhausted(body=(ir.If() as branch,)):
                return self._branch(branch, self._extents[mark.loop])
            case marks.Extent():
                self._extents[mark.loop] = taints.of(*mark.values)
            case marks.Follows():
                taints.add(mark.local, passed_on(taints.traces(*mark.values)))
            case marks.Shown():
                leaks.shown(mark, taints.hidden(mark.cards))
                if isinstance(mark.cards, ir.Local):
                    self.show(mark.cards)
                    taints.set(mark.cards, CLEAN)
            case marks.GameOver():
                taints.untold = {}
                # Two games may then look alike, though one ran more notes before it ended.
                return (ir.Unclear("end"),) if self.analysis.may_end_in_secret else ()
            case _:
                raise AssertionError(f"out of place: {mark!r}")
        return ()

    def _steered(self, mark: marks.Steered) -> ir.Body:
        """The branches and jumps inside say what is secret. This adds the author's own test."""
        traces, around = self.taints.traces(*mark.tests), self.control.around
        if hidden := passed_on(without_chance(traces)):
            around = replace(around, test=mark.place, hidden=hidden)
        elif unshown(traces) != traces:
            hidden, around = SHOWN, replace(around, hidden=indirect(around.hidden))
        else:
            return self.body(mark.body)
        with self.region() as effects, self.control.within(around):
            body = self.body(mark.body)
        if mark.loop is None:
            self.taint_assigned(effects, hidden, mark.place)
        else:
            self._while_tests[mark.loop] = hidden, mark.place
        return body

    def _works_out(self, mark: marks.WorksOut) -> ir.Body:
        self.results[mark.result] = CLEAN
        with self.region() as effects:
            body = self.body(mark.body)
        tested = passed_on(frozenset(effects.tested)) if mark.follows_tests else CLEAN
        self.taints.add(mark.result, self.results.pop(mark.result, CLEAN) | tested)
        return body


def _is_same_card(s: ir.Assign) -> bool:
    """Whether it only copies a local, or turns a chosen card into the first copy of its face."""
    is_face = isinstance(s.value, ir.Lookup) and s.value.index == s.local and s.local.type is CARD
    return is_face or isinstance(s.value, ir.Local)

"""Cuts a body into segments, so that a game can stop at a choice and go on from there.

A construct stays whole, to become Python's own `if` or loop, unless it holds a choice or is nested
more deeply than CPython allows. Likewise a function stays whole, to become Python's own, unless it
holds such a construct or may end the game. Otherwise it is cut once for all its calls, and has a
return slot: a cell that says where to go on when it ends.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk

_MOST_LOOPS = 16  # CPython allows 20 loops inside each other
_MOST_INDENTS = 40  # and 100 indents, of which inlined segments take some

NO_SLOT = 0  # of the main body. Return slots are kept as locals are, under numbers below 0.


@dataclass(frozen=True, slots=True)
class Shape:
    size: int = 1
    is_cut: bool = False
    ticks: bool = False
    loops: int = 0
    indents: int = 0
    exits: frozenset[int] = frozenset()  # the labels outside it that it can leave
    assigns: frozenset[int] = frozenset()  # locals


@dataclass(eq=False)
class Segment:
    number: int
    depth: int  # how many cut loops it is in
    exits: Mapping[int, Segment]  # where an `Exit` leads, for each cut construct around it
    offering: tuple[ir.Ask, ir.Alternative] | None
    slot: int  # the return slot of its function
    steps: list[ir.Statement | Take | Arrive] = field(default_factory=list)
    end: Segment | Branch | Enter | Return | Open | Stop | GameOver | None = None


@dataclass(frozen=True, slots=True)
class Take:
    """Puts a move's arguments into its parameters."""

    alternative: ir.Alternative


@dataclass(frozen=True, slots=True)
class Arrive:
    ask: ir.Ask


@dataclass(frozen=True, slots=True)
class Branch:
    test: ir.Expr
    then: Segment
    otherwise: Segment


@dataclass(frozen=True, slots=True)
class Enter:
    """Puts `back` in a function's return slot, and goes to its first segment."""

    first: Segment
    back: Segment


@dataclass(frozen=True, slots=True)
class Return:
    pass


@dataclass(frozen=True, slots=True)
class Open:
    """Starts an empty list of legal moves."""

    then: Segment


@dataclass(frozen=True, slots=True)
class Stop:
    """The list of legal moves is complete."""

    ask: ir.Ask


@dataclass(frozen=True, slots=True)
class GameOver:
    pass


class Flow:
    """The segments of a body, and those at which it can be entered."""

    def __init__(self, body: ir.Body, *, is_game: bool, explains: bool = False) -> None:
        self.segments: list[Segment] = []
        self.offers: dict[int, Segment] = {}  # by site
        self.takes: dict[tuple[int, str], Segment] = {}  # by site and verb
        self.explains: dict[tuple[int, str], Segment] = {}
        self.calls: dict[int, Enter] = {}  # by site
        self._wants_explains = explains
        self._firsts: dict[ir.Function, Segment] = {}
        self._function_shapes: dict[ir.Function, Shape] = {}
        self._callees: dict[int, set[int]] = defaultdict(set)  # these two are by return slot
        self._live: dict[int, set[int]] = defaultdict(set)
        self._shapes: dict[int, Shape] = {}
        self._work: list[tuple[ir.Body, Segment, Segment | None]] = []

        self.start = self._segment(None)
        last = self._segment(None)
        last.end = GameOver() if is_game else None
        self._work.append((body, self.start, last))
        while self._work:
            self._cut(*self._work.pop())

    def kept_locals(self, also: Iterable[int] = ()) -> dict[int, int]:
        """A place from 0 for each local that must outlast a call of a generated function.

        A function's places lie above those of all that it calls. Functions that never run at the
        same time share places, so a large game is no slower to copy.
        """
        uses = Counter[int]()
        named: dict[int, set[int]] = defaultdict(set)
        for segment in self.segments:
            uses.update(numbers := _locals_in(segment))
            named[segment.slot] |= numbers
        for function, first in self._firsts.items():
            named[first.slot].update(one.number for one in function.parameters + function.results)
        places: dict[int, int] = {}

        @cache
        def top(slot: int) -> int:
            bottom = max(map(top, self._callees[slot]), default=0)
            kept = {number for number in named[slot] if uses[number] > 1 and number not in places}
            kept.update(self._live[slot], also if slot == NO_SLOT else [slot])
            places.update(zip(sorted(kept), count(bottom), strict=False))
            return bottom + len(kept)

        top(NO_SLOT)
        return places

    def size(self, segment: Segment) -> int:
        return 1 + sum(self.shape(step).size for step in segment.steps)

    def shape(self, statement: ir.Statement | Take | Arrive) -> Shape:
        waiting = [statement]
        while waiting:  # not recursion: a long chain of `elif` is a deep tree
            node = waiting[-1]
            if id(node) in self._shapes:
                waiting.pop()
                continue
            inner = _inner(node)
            unknown = [part for part in inner if id(part) not in self._shapes]
            if unknown:
                waiting += unknown
            elif isinstance(node, ir.Call):
                results = frozenset(local.number for local in node.results)
                self._shapes[id(node)] = replace(self._of_calls(node.function), assigns=results)
            else:
                self._shapes[id(node)] = _shape(node, [self._shapes[id(part)] for part in inner])
        return self._shapes[id(statement)]

    def _of_calls(self, function: ir.Function) -> Shape:
        if function not in self._function_shapes:
            parts = [self.shape(statement) for statement in function.body]
            self._function_shapes[function] = Shape(
                is_cut=any(part.is_cut or part.exits for part in parts),
                ticks=any(part.ticks for part in parts),
            )
        return self._function_shapes[function]

    def _segment(self, like: Segment | None) -> Segment:
        context = (
            (like.depth, like.exits, like.offering, like.slot) if like else (0, {}, None, NO_SLOT)
        )
        self.segments.append(Segment(len(self.segments), *context))
        return self.segments[-1]

    def _plan(self, body: ir.Body, like: Segment, after: Segment | None) -> Segment:
        first = self._segment(like)
        self._work.append((body, first, after))
        return first

    def _cut(self, body: ir.Body, here: Segment, after: Segment | None) -> None:
        for statement in body:
            if isinstance(statement, ir.Exit):
                here.end = here.exits[statement.label]
                return
            shape = self.shape(statement)
            if shape.is_cut or (shape.exits and isinstance(statement, ir.If)):
                rest = self._segment(here)
                self._open(statement, here, rest)
                here = rest
            else:
                here.steps.append(statement)
        here.end = after

    def _open(self, statement: ir.Statement, here: Segment, after: Segment) -> None:
        if isinstance(statement, ir.Ask):
            self._ask(statement, here, after)
        elif isinstance(statement, ir.Call):
            self._call(statement, here, after)
        elif isinstance(statement, ir.If):
            then = self._plan(statement.then, here, after)
            here.end = Branch(statement.test, then, self._plan(statement.otherwise, here, after))
        else:
            assert isinstance(statement, ir.Block | ir.Loop | ir.Repeat)
            head = here.end = self._segment(here)
            head.exits = {**here.exits, statement.label: after}
            head.depth += not isinstance(statement, ir.Block)
            if isinstance(statement, ir.Repeat):
                counter = statement.counter
                here.steps.append(ir.Assign(counter, ir.Const(0)))
                step = self._segment(head)
                step.steps.append(ir.Assign(counter, ir.Binary("add", counter, ir.Const(1))))
                step.end = head
                more = ir.Binary("lt", counter, statement.count)
                head.end = Branch(more, self._plan(statement.body, head, step), after)
            else:
                again = head if isinstance(statement, ir.Loop) else after
                self._work.append((statement.body, head, again))

    def _call(self, call: ir.Call, here: Segment, after: Segment) -> None:
        function = call.function
        if function not in self._firsts:
            last = self._segment(None)
            last.slot, last.end = -1 - len(self._firsts), Return()
            last.exits = {label: to for label, to in here.exits.items() if label == ir.END_GAME}
            self._firsts[function] = self._plan(function.body, last, last)
        here.steps += map(ir.Assign, function.parameters, call.arguments)
        after.steps += map(ir.Assign, call.results, function.results)
        here.end = Enter(self._firsts[function], after)
        self._callees[here.slot].add(here.end.first.slot)
        self._live[here.slot].update(local.number for local in call.live)
        if call.site >= 0:
            self.calls[call.site] = here.end

    def _ask(self, ask: ir.Ask, here: Segment, after: Segment) -> None:
        self._live[here.slot].update(local.number for local in ask.live)
        here.steps.append(Arrive(ask))
        opening = here.end = self.offers[ask.site] = self._segment(here)
        following = self._segment(here)
        following.offering = ask, ask.alternatives[-1]
        following.end = Stop(ask)
        for alternative in reversed(ask.alternatives):
            following = self._plan(alternative.offers, here, following)
            following.offering = ask, alternative
            key = ask.site, alternative.verb
            self.takes[key] = self._plan(alternative.body, here, after)
            self.takes[key].steps.append(Take(alternative))
            if self._wants_explains:
                self.explains[key] = self._plan(alternative.explain, here, None)
                self.explains[key].steps.append(Take(alternative))
        opening.end = Open(following)


def _inner(node: object) -> ir.Body:
    if isinstance(node, ir.If):
        return node.then + node.otherwise
    return node.body if isinstance(node, ir.Block | ir.Loop | ir.Repeat) else ()


def _shape(node: object, inner: list[Shape]) -> Shape:
    if isinstance(node, ir.Exit):
        return Shape(exits=frozenset([node.label]))
    if isinstance(node, ir.Assign | ir.Draw):
        return Shape(assigns=frozenset([node.local.number]))
    if not isinstance(node, ir.If | ir.Block | ir.Loop | ir.Repeat):
        return Shape(is_cut=isinstance(node, ir.Ask), ticks=isinstance(node, ir.Tick))
    exits = frozenset[int]().union(*(part.exits for part in inner))
    counter = [node.counter.number] if isinstance(node, ir.Repeat) else []
    loops = max((part.loops for part in inner), default=0) + (not isinstance(node, ir.If))
    indents = max((part.indents for part in inner), default=0) + 1
    return Shape(
        size=1 + sum(part.size for part in inner),
        is_cut=loops > _MOST_LOOPS or indents > _MOST_INDENTS or any(part.is_cut for part in inner),
        ticks=any(part.ticks for part in inner),
        loops=loops,
        indents=indents,
        exits=exits if isinstance(node, ir.If) else exits - {node.label},
        assigns=frozenset(counter).union(*(part.assigns for part in inner)),
    )


def _locals_in(segment: Segment) -> set[int]:
    used: set[ir.Local] = set()
    plain: list[ir.Statement] = []
    for step in segment.steps:
        if isinstance(step, Take):
            used.update(parameter.local for parameter in step.alternative.parameters)
        elif isinstance(step, Arrive):
            used |= walk.locals_in(step.ask.player)
        else:
            plain.append(step)
    if isinstance(segment.end, Branch):
        used |= walk.locals_in(segment.end.test)
    if segment.offering:
        for offer in walk.statements(tuple(plain)):
            if isinstance(offer, ir.Offer | ir.OfferCards | ir.OfferRange):
                used.update(parameter.local for parameter in given(offer, segment.offering[1]))
    return {local.number for local in used} | locals_of(tuple(plain))


def locals_of(body: ir.Body) -> set[int]:
    """The number of every local that these statements read or set."""
    used: set[ir.Local] = set()
    for statement in walk.statements(body):
        used.update(walk.assigned(statement), *map(walk.locals_in, walk.reads(statement)))
    return {local.number for local in used}


def given(offer: ir.Statement, alternative: ir.Alternative) -> tuple[ir.Parameter, ...]:
    """The parameters whose locals an offer reads."""
    return alternative.parameters if isinstance(offer, ir.Offer) else alternative.parameters[:-1]

"""Cuts a body into segments, so that a game can stop at a choice and go on from there.

A construct stays whole, to become Python's own `if` or loop, unless it holds a choice or is nested
more deeply than CPython allows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk

_MOST_LOOPS = 16  # CPython allows 20 loops inside each other
_MOST_INDENTS = 40  # and 100 indents, of which inlined segments take some


@dataclass(frozen=True, slots=True)
class Shape:
    size: int = 1
    asks: bool = False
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
    steps: list[ir.Statement | Take | Arrive] = field(default_factory=list)
    end: Segment | Branch | Open | Stop | GameOver | None = None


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
        self._wants_explains = explains
        self._shapes: dict[int, Shape] = {}
        self._live: set[int] = set()
        self._work: list[tuple[ir.Body, Segment, Segment | None]] = []

        self.start = self._segment(None)
        last = self._segment(None)
        last.end = GameOver() if is_game else None
        self._work.append((body, self.start, last))
        while self._work:
            self._cut(*self._work.pop())

    def kept_locals(self) -> set[int]:
        """The locals that must outlast a call of a generated function."""
        uses = Counter(number for segment in self.segments for number in _locals_in(segment))
        return self._live | {number for number, count in uses.items() if count > 1}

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
            else:
                self._shapes[id(node)] = _shape(node, [self._shapes[id(part)] for part in inner])
        return self._shapes[id(statement)]

    def _segment(self, like: Segment | None) -> Segment:
        context = (like.depth, like.exits, like.offering) if like else (0, {}, None)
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
            too_deep = shape.loops > _MOST_LOOPS or shape.indents > _MOST_INDENTS
            if shape.asks or too_deep or (shape.exits and isinstance(statement, ir.If)):
                rest = self._segment(here)
                self._open(statement, here, rest)
                here = rest
            else:
                here.steps.append(statement)
        here.end = after

    def _open(self, statement: ir.Statement, here: Segment, after: Segment) -> None:
        if isinstance(statement, ir.Ask):
            self._ask(statement, here, after)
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

    def _ask(self, ask: ir.Ask, here: Segment, after: Segment) -> None:
        self._live.update(local.number for local in ask.live)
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
        return Shape(asks=isinstance(node, ir.Ask), ticks=isinstance(node, ir.Tick))
    exits = frozenset[int]().union(*(part.exits for part in inner))
    counter = [node.counter.number] if isinstance(node, ir.Repeat) else []
    return Shape(
        size=1 + sum(part.size for part in inner),
        asks=any(part.asks for part in inner),
        ticks=any(part.ticks for part in inner),
        loops=max((part.loops for part in inner), default=0) + (not isinstance(node, ir.If)),
        indents=max((part.indents for part in inner), default=0) + 1,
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
        used.update(*map(walk.locals_in, walk.reads(statement)))
        if isinstance(statement, ir.Assign | ir.Draw):
            used.add(statement.local)
        elif isinstance(statement, ir.Repeat):
            used.add(statement.counter)
    return {local.number for local in used}


def given(offer: ir.Statement, alternative: ir.Alternative) -> tuple[ir.Parameter, ...]:
    """The parameters whose locals an offer reads."""
    return alternative.parameters if isinstance(offer, ir.Offer) else alternative.parameters[:-1]

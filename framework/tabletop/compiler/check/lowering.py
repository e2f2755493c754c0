"""Checks a game at one table size, and lowers it to the IR."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from tabletop import limits
from tabletop.compiler.check import (
    calls,
    cardmoves,
    choices,
    comprehensions,
    expressions,
    statements,
)
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.declarations import Declarations
from tabletop.compiler.check.layout import Layout
from tabletop.compiler.check.operators import balanced
from tabletop.compiler.check.outline import Outline
from tabletop.compiler.check.problems import Problems, TooDeep, TooLarge
from tabletop.compiler.check.secrets import CHANCE, naming
from tabletop.compiler.check.unused import warn_of_unused
from tabletop.compiler.check.values import Meaning
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.liveness import mark_live
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import TRUTH
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Diagnostic, Place, RulesError, error


@dataclass(frozen=True)
class Lowered:
    program: Program
    warnings: tuple[Diagnostic, ...]


def lower(ruleset: tree.Ruleset, outline: Outline, players: int, traced: bool = False) -> Lowered:
    lowering = Lowering(ruleset, players, traced)
    program = lowering.game(outline)
    return Lowered(program, lowering.problems.of("warning"))


def _list(cx: Context, node: tree.List) -> Meaning:
    if len(node.items) == 1 and isinstance(node.items[0], tree.Comprehension):
        return comprehensions.reduce(cx, "set", node.items[0])
    return expressions.items(cx, node)


def _stray_comprehension(cx: Context, node: tree.Comprehension) -> Meaning:
    help = "put it in `[...]` for a set of cards, or in `any`, `sum`, `count` or their like"
    raise error("`... for ...` cannot stand here", node.place, help)


_EXPRESSIONS: dict[type, Callable[[Context, Any], Meaning]] = {
    tree.Number: expressions.number,
    tree.Name: expressions.name,
    tree.Nothing: expressions.nothing,
    tree.Text: expressions.text,
    tree.Attribute: expressions.attribute,
    tree.Index: expressions.index,
    tree.Unary: expressions.unary,
    tree.Binary: expressions.binary,
    tree.Conditional: expressions.conditional,
    tree.Range: expressions.span,
    tree.Rotation: expressions.rotation,
    tree.List: _list,
    tree.Comprehension: _stray_comprehension,
    tree.Call: calls.value_of,
}
_STATEMENTS: dict[type, Callable[[Context, Any], None]] = {
    tree.Assign: statements.assign,
    tree.If: statements.branch,
    tree.While: statements.loop_while,
    tree.For: statements.loop_for,
    tree.Repeat: statements.repeat,
    tree.PlayHands: statements.play_hands,
    tree.Jump: statements.jump,
    tree.Announce: statements.announce,
    tree.Fail: statements.fail,
    tree.Call: statements.call,
    tree.Restriction: statements.misplaced,
    tree.Return: calls.leave,
    tree.Move: cardmoves.move,
    tree.Deal: cardmoves.deal,
    tree.Shuffle: cardmoves.shuffle,
    tree.Gather: cardmoves.gather,
    tree.Reveal: cardmoves.reveal,
    tree.Ask: choices.ask,
}


class Lowering(Context):
    def __init__(self, ruleset: tree.Ruleset, players: int, traced: bool = False) -> None:
        problems = Problems()
        super().__init__(Declarations(ruleset, problems), problems, players)
        self.ruleset = ruleset
        self.traced = traced
        self.depth = 0
        self.latest = self.declared.start

    def meaning(self, node: tree.Expr) -> Meaning:
        self._enter(node.place)
        try:
            return _EXPRESSIONS[type(node)](self, node)
        finally:
            self.depth -= 1

    def body(self, statements: tree.Body) -> None:
        for node in statements:
            self._enter(node.place)
            if self.traced:
                self.out.emit(ir.Trace(node.place))
            with self.problems.noted():
                _STATEMENTS[type(node)](self, node)
            self.depth -= 1

    def _enter(self, place: Place) -> None:
        self.latest = place
        self.out.spend(1)
        self.depth += 1
        if self.depth > limits.NESTING:
            raise TooDeep

    def _too_large(self) -> Diagnostic:
        message = f"the compiled game is past the limit of {limits.COMPILED_SIZE:,} parts"
        return Diagnostic(message, self.latest, "each call copies its function: make fewer")

    def _too_deep(self) -> Diagnostic:
        message = f"this is nested past the limit of {limits.NESTING}, counting calls"
        return Diagnostic(message, self.latest)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Raises every mistake made inside as one `RulesError`."""
        try:
            with self.problems.noted():
                yield
        except TooLarge:
            self.problems.add(self._too_large())
        except RulesError:
            pass  # too many mistakes, all of them noted
        except (TooDeep, RecursionError):
            self.problems.add(self._too_deep())
        self.problems.raise_errors()

    def game(self, outline: Outline) -> Program:
        rules, goal = self.declared.single(tree.Rules), self.declared.single(tree.Goal)
        assert rules and goal
        with self.checking():
            layout = Layout(self, self.ruleset, outline)
            with self.out.capture() as code:
                with self.out.block(self.game_label):
                    self.body(rules.body)
                locals_of_rules, self.frame.names = self.frame.names, {}
                self._find_winners(layout, goal)
                self.frame.names = locals_of_rules
        with self.checking():
            body = self._finish(tuple(code))
        warn_of_unused(self, self.ruleset)
        return Program(
            players=self.players,
            teams=self.teams,
            lowest_wins=goal.lowest,
            deck=self.pack.deck,
            cards=self.pack.cards,
            in_play=self.pack.in_play,
            zones=tuple(layout.zones),
            variables=tuple(layout.variables),
            score=layout.score,
            wins=layout.wins,
            body=body,
            choices=walk.asks(body),
            faults=tuple(self.out.faults),
        )

    def _find_winners(self, layout: Layout, goal: tree.Goal) -> None:
        allowed = (
            self.out.pin(self.typed(goal.condition, TRUTH), TRUTH) if goal.condition else fold.TRUE
        )
        scores: list[ir.Expr] = [
            ir.Load(layout.score, ir.Const(t)) for t in range(layout.score.size)
        ]
        best = self.out.pin(balanced("min" if goal.lowest else "max", scores))
        for seat, team in enumerate(self.teams):
            wins = fold.binary("and", allowed, fold.binary("eq", scores[team], best))
            self.out.emit(ir.Store(layout.wins, ir.Const(seat), wins))

    def _finish(self, code: ir.Body) -> ir.Body:
        """Numbers the choices, and checks what each must keep."""
        for size, _ in enumerate(walk.statements(code)):
            if size > limits.COMPILED_SIZE:
                raise TooLarge
        body, unassigned = mark_live(_reachable(code))
        self.refuse_unassigned(unassigned)
        for ask in walk.asks(body):
            if len(ask.live) > limits.LOCALS_AT_A_CHOICE:
                message = (
                    f"this choice keeps more than the limit of {limits.LOCALS_AT_A_CHOICE} locals"
                )
                raise error(message, ask.place, "keep some of them in variables")
            for local in ask.live:
                if hidden := self.held_at_choices[ask.site].get(local, frozenset()) - {CHANCE}:
                    name, place = self.out.names.get(local, ("", ask.place))
                    subject = f"`{name}`" if name else "a value in use here"
                    message = (
                        f"{subject} holds something from {naming(hidden)} while a choice is made"
                    )
                    help = (
                        "work it out after the choice, keep it in a zone or a hidden variable, "
                        "or tell the table with `public(...)`"
                    )
                    self.problems.add(
                        Diagnostic(message, place, help, (f"the choice is at {ask.place}",))
                    )
        return _numbered(body, count())

    def refuse_unassigned(self, unassigned: tuple[ir.Local, ...]) -> None:
        for local in unassigned:
            name, place = self.out.names.get(local, ("this", self.latest))
            message = f"`{name}` may be used without this line having given it a value"
            self.problems.add(
                Diagnostic(message, place, "give it a value earlier, outside any `if` or loop")
            )


def _reachable(body: ir.Body) -> ir.Body:
    kept = []
    for statement in body:
        kept.append(walk.with_bodies(statement, _reachable))
        if isinstance(statement, ir.Exit | ir.Fail | ir.Refuse):
            break
    return tuple(kept)


def _numbered(body: ir.Body, sites: Iterator[int]) -> ir.Body:
    return tuple(
        walk.with_bodies(
            replace(s, site=next(sites)) if isinstance(s, ir.Ask) else s,
            lambda inner: _numbered(inner, sites),
        )
        for s in body
    )

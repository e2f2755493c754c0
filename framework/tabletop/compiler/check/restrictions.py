"""Reads the restrictions at the head of a choice's block."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop.compiler.check import calls, expressions
from tabletop.compiler.check.builder import EFFECTS
from tabletop.compiler.check.context import Context, Frame
from tabletop.compiler.check.declarations import Function
from tabletop.compiler.check.secrets import naming, team_of
from tabletop.compiler.check.values import Chunk, Domain, Span, Value
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Family
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, error

_CHANGES = (*EFFECTS, ir.Draw)
_TELLS = (ir.Announce, ir.Reveal, ir.EndHand)


@dataclass(frozen=True)
class Rule:
    test: Chunk
    if_able: bool
    refusal: ir.Body


def split(cx: Context, body: tree.Body) -> tuple[tree.Body, tree.Body]:
    """The restrictions, and the statements after them."""
    for number, statement in enumerate(body):
        if not _restricts(cx, statement, cx.frame.function, set()):
            return body[:number], body[number:]
    return body, ()


def _restricts(
    cx: Context, node: tree.Statement, inside: Function | None, seen: set[Function]
) -> bool:
    match node:
        case tree.If():
            return _restricts(cx, node.then[0], inside, seen)
        case tree.Call():
            function = calls.find(cx, node.function, Frame(inside))
            if function is None or function in seen:
                return False
            return _restricts(cx, function.node.body[0], function, seen | {function})
        case _:
            return isinstance(node, tree.Restriction)


def require_known(cx: Context, chunk: Chunk, player: ir.Expr, place: Place) -> None:
    """What decides the legal moves may only read, and only what the chooser sees."""
    for statement in walk.statements(chunk.code):
        leaves = isinstance(statement, ir.Exit) and statement.label == cx.game_label
        if leaves or isinstance(statement, _CHANGES + _TELLS):
            raise error("what decides the legal moves cannot also change or tell anything", place)
        if isinstance(statement, ir.Block) and statement.label in cx.out.secrets.published:
            help = "tell the table before the `ask`, and keep the result in a local"
            raise error("`public` cannot be used in deciding the legal moves", place, help)
    secrets = cx.out.secrets
    taint = secrets.taint(chunk.expr) | secrets.steering(chunk.code)
    if unseen := secrets.unseen_by(taint, player, cx.teams):
        family = min(unseen, key=str).family
        raise error(
            f"this depends on {naming(unseen)}, which the player who chooses may not see",
            place,
            "the legal moves would give it away: move what the chooser needs to where they see it",
            [f"it is declared at {family.place}"] if family else [],
        )


class Blindfold:
    """Faults where a choice reads the chooser's own part of what is `seen by others`.

    Whether `other.hand` is someone else's may be known only when the game runs.
    """

    def __init__(self, cx: Context, player: ir.Expr, place: Place) -> None:
        self.cx, self.player, self.place = cx, player, place

    def expr(self, expr: ir.Expr) -> ir.Expr:
        if any(map(_is_for_others, walk.subexpressions(expr))):
            return fold.rewrite(expr, self._guarded)
        return expr

    def body(self, body: ir.Body) -> ir.Body:
        return tuple(walk.with_bodies(walk.with_reads(s, self.expr), self.body) for s in body)

    def domain(self, domain: Domain) -> Domain:
        if isinstance(domain, Span):
            return replace(domain, low=self.expr(domain.low), high=self.expr(domain.high))
        return replace(domain, expr=self.expr(domain.expr)) if isinstance(domain, Value) else domain

    def _guarded(self, part: ir.Expr) -> ir.Expr | None:
        if not _is_for_others(part):
            return None
        if isinstance(part, ir.Load):
            return replace(part, index=self._index(part.variable, part.index))
        assert isinstance(part, ir.Contents | ir.CardAt | ir.Position)
        at = ir.At(part.at.zone, self._index(part.at.zone, part.at.index))
        if isinstance(part, ir.CardAt):
            return ir.CardAt(at, self.expr(part.position))
        if isinstance(part, ir.Position):
            return ir.Position(at, self.expr(part.card))
        return ir.Contents(at)

    def _index(self, family: Family, index: ir.Expr) -> ir.Expr:
        own = team_of(self.player, self.cx.teams) if family.per == "team" else self.player
        is_own = fold.binary("eq", fold.binary("div", index, ir.Const(family.width)), own)
        message = f"this reads the chooser's own `{family.name}`, which they may not see"
        help = "rule that out first, as in `forbid other is p`"
        fault = self.cx.out.fault(message, self.place, help)
        return ir.Checked(
            fold.select(is_own, fold.NOTHING, self.expr(index)), 0, family.size - 1, fault
        )


def _is_for_others(expr: ir.Expr) -> bool:
    if isinstance(expr, ir.Contents | ir.CardAt | ir.Position):
        return expr.at.zone.seen_by == "others"
    return isinstance(expr, ir.Load) and expr.variable.seen_by == "others"


def read(cx: Context, body: tree.Body, player: ir.Expr) -> list[Rule]:
    rules: list[Rule] = []

    def add(nodes: tree.Body, applies: Chunk) -> None:
        """`applies` says whether these restrictions hold; its code also binds any arguments."""
        for node in nodes:
            with cx.problems.noted():
                add_one(node, applies)

    def both(applies: Chunk, test: Chunk, operator: str = "and") -> Chunk:
        with cx.out.capture() as code:
            left = cx.out.use(applies)
            left = left if operator == "and" else fold.negate(left)
            expr = expressions.either(cx, operator, left, test)
        return Chunk(tuple(code), expr)

    def add_one(node: tree.Statement, applies: Chunk) -> None:
        if isinstance(node, tree.Restriction):
            test = cx.test(node.test)
            require_known(cx, test, player, node.test.place)
            if node.word == "forbid":
                test = Chunk(test.code, fold.negate(test.expr))
            with cx.out.capture() as wording:
                refuse = ir.Refuse(expressions.text(cx, node.sentence).sentence)
            for shown in walk.reads(refuse):
                require_known(cx, Chunk(tuple(wording), shown), player, node.sentence.place)
            test = both(applies, test, "or")
            test = cx.out.simplest(test.code, test.expr)
            blind = Blindfold(cx, player, node.test.place)
            test = Chunk(blind.body(test.code), blind.expr(test.expr))
            refusal = (*applies.code, *wording, refuse)
            rules.append(Rule(test, node.word == "if able", refusal))
        elif isinstance(node, tree.If):
            test = cx.test(node.test)
            require_known(cx, test, player, node.test.place)
            add(node.then, both(applies, test))
            add(node.otherwise, both(applies, Chunk(test.code, fold.negate(test.expr))))
        elif isinstance(node, tree.Call) and (function := calls.find(cx, node.function, cx.frame)):
            with cx.out.capture() as binding, calls.entered(cx, function, node):
                require_known(cx, Chunk(tuple(binding), fold.TRUE), player, node.place)
                add(function.node.body, both(applies, Chunk(tuple(binding), fold.TRUE)))
        else:
            help = "put it after all the restrictions of the choice"
            raise error("only restrictions can stand among restrictions", node.place, help)

    add(body, Chunk((), fold.TRUE))
    rules = [rule for rule in rules if rule.test != Chunk((), fold.TRUE)]
    return sorted(rules, key=lambda rule: rule.if_able)

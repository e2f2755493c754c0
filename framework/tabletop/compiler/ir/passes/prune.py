"""Cuts a program down to what play itself needs."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop.compiler.ir import calls, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program


def without_notes(program: Program) -> Program:
    """Drops notes, explanations and what only they used. Its snapshots are the same."""
    return program.with_body(pruned(program.body))


def reachable(body: ir.Body) -> ir.Body:
    """Without what follows a statement that never goes on."""
    kept = []
    for statement in body:
        kept.append(walk.with_bodies(statement, reachable))
        if not calls.falls_through((kept[-1],)):
            break
    return tuple(kept)


def pruned(body: ir.Body) -> ir.Body:
    return calls.rewritten(body, _Pruner().function)


@dataclass
class _Use:
    """What a statement reads, and the statement that it stands in."""

    reads: list[ir.Expr]
    within: _Use | None
    is_needed: bool = False


class _Pruner:
    """A statement is needed if it acts, sets a needed local, or holds a needed statement."""

    def __init__(self) -> None:
        self._acting: dict[ir.Function, bool] = {}

    def function(self, body: ir.Body, function: ir.Function | None) -> ir.Body:
        return self._kept(body, self._needed(body, function.results if function else ()))

    def _needed(self, body: ir.Body, results: tuple[ir.Local, ...]) -> set[ir.Local]:
        waiting = [_Use(list(results), None)]
        setters: dict[ir.Local, list[_Use]] = {}

        def survey(inner: ir.Body, within: _Use | None) -> None:
            for statement in inner:
                if isinstance(statement, walk.NOTES):
                    continue
                use, bodies = _Use(walk.reads(statement), within), walk.bodies(statement)
                if isinstance(statement, ir.Ask):
                    bodies = tuple(b for a in statement.alternatives for b in (a.offers, a.body))
                if isinstance(statement, ir.Ask | ir.Call):
                    use.reads += statement.live
                if self._acts(statement):
                    waiting.append(use)
                    if not isinstance(statement, ir.Call):
                        use.reads += walk.assigned(statement)
                elif not bodies:
                    for local in walk.assigned(statement):
                        setters.setdefault(local, []).append(use)
                for deeper in bodies:
                    survey(deeper, use)

        survey(body, None)
        needed: set[ir.Local] = set()
        while waiting:
            use = waiting.pop()
            if not use.is_needed:
                use.is_needed = True
                waiting += [use.within] if use.within else []
                for expr in use.reads:
                    for local in walk.locals_in(expr):
                        needed.add(local)
                        waiting += setters.pop(local, ())
        return needed

    def _acts(self, statement: ir.Statement) -> bool:
        """Whether it does more than set locals and run the bodies inside it."""
        match statement:
            case ir.Assign(_, expr) | ir.If(expr):
                return fold.can_fault(expr)
            case ir.Block() | ir.Repeat():
                return False
            case ir.Call(function):
                if function not in self._acting:
                    inside = walk.statements(function.body)
                    self._acting[function] = calls.ends_game(function) or any(
                        self._acts(s) for s in inside if not isinstance(s, ir.Exit)
                    )
                return self._acting[function]
        return True

    def _kept(self, body: ir.Body, needed: set[ir.Local]) -> ir.Body:
        kept: list[ir.Statement] = []
        for statement in body:
            if isinstance(statement, ir.Ask):
                alternatives = tuple(replace(a, explain=()) for a in statement.alternatives)
                statement = replace(statement, alternatives=alternatives)
            statement = walk.with_bodies(statement, lambda inner: self._kept(inner, needed))
            match statement:
                case ir.Assign(local) if local not in needed:
                    pass
                case ir.Call() if needed.isdisjoint(statement.results) and not self._acts(
                    statement
                ):
                    pass
                case ir.If(_, (), ()) | ir.Repeat(body=()) if not self._acts(statement):
                    pass
                case ir.Block(label, inner) if not calls.leaves(inner, label):
                    kept += inner
                case _ if not isinstance(statement, walk.NOTES):
                    kept.append(statement)
        return tuple(kept)

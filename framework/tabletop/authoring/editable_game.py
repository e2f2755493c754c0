"""A game that a test may look into and change between moves."""

from __future__ import annotations

from tabletop.card_sets import members
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk
from tabletop.compiler.ir.types import CARD, CARDS, NONE
from tabletop.compiler.lower.meanings import Value
from tabletop.compiler.lower.scenario_steps import Scenario
from tabletop.engine import probe
from tabletop.engine.events import Names, in_words
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.state import State


class EditableGame:
    def __init__(self, rules: Rulebook, scenario: Scenario, seed: int) -> None:
        self.rules = rules
        self.state = State._begin(rules, seed)
        self.seed = seed
        self._scenario = scenario
        self._locals: dict[int, int] = {}
        self._is_settled = True

    def change(self, code: ir.Body) -> None:
        code, faults = self._with_locals(code), self._scenario.faults
        self._locals |= probe.run(self.state, code, faults, lists_moves=False)
        self._is_settled = False

    def look(self, code: ir.Body) -> None:
        """Runs code for its locals alone."""
        if code:
            code, faults = self._with_locals(code), self._scenario.faults
            self._locals |= self.state._machine.copy().run(code, faults)

    def settle(self) -> None:
        """Works out the legal moves, if anything was changed."""
        if not self._is_settled:
            probe.run(self.state, (), ())
            self._is_settled = True

    def zones(self) -> tuple[tuple[int, ...], ...]:
        return self.state._snapshot().zones

    def announcements(self) -> list[str]:
        history = self.state.view(None).history
        return [event.describe() for event in history if event.kind == "announce"]

    def read(self, expr: ir.Expr) -> int:
        if isinstance(expr, ir.Const):
            return expr.value
        assert isinstance(expr, ir.Local)
        if expr in self._scenario.announcements:
            words = self.words(self._scenario.announcements[expr])
            return any(says(sentence, words) for sentence in self.announcements())
        match self._scenario.facts.get(expr):
            case "to_move":
                return NONE if self.state.to_move is None else self.state.to_move
            case "game_over":
                return self.state.to_move is None
            case "legal_moves":
                self.settle()
                return len(self.state.legal_moves())
        return self._locals.get(expr.number, 0)

    def cards(self, values: tuple[Value, ...]) -> list[int]:
        """The cards in these cards and sets, in order."""
        found: list[int] = []
        for value in values:
            code = self.read(value.expr)
            found += [code] * (code != NONE) if value.type is CARD else members(code)
        return found

    def words(self, sentence: ir.Sentence, names: Names = None) -> str:
        codes = tuple(self.read(part.value) for part in sentence if isinstance(part, ir.Shown))
        return in_words(self.rules.notation.wording(sentence, codes), names)

    def _with_locals(self, code: ir.Body) -> ir.Body:
        exprs = (expr for statement in walk.statements(code) for expr in walk.reads(statement))
        used = {local for expr in exprs for local in walk.locals_in(expr)}
        # A local that this code may only assign to must keep its value if it does not.
        used |= walk.assigned_in(code)
        first = (ir.Assign(one, ir.Const(int(self.read(one)), one.type is CARDS)) for one in used)
        return (*first, *code)


def says(sentence: str, words: str) -> bool:
    return words.casefold() in sentence.casefold()

"""Checks `test` blocks, and lowers each step to code that can run in a stopped game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tabletop import limits
from tabletop.compiler.check import expressions, operators
from tabletop.compiler.check import scenario_steps as steps
from tabletop.compiler.check.context import Frame, Nesting
from tabletop.compiler.check.lowering import Lowering
from tabletop.compiler.check.outline import Outline
from tabletop.compiler.check.problems import Problems
from tabletop.compiler.check.secrets import Secrets, Taint
from tabletop.compiler.check.values import Items, Meaning, Value, Words
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.liveness import mark_live
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, PLAYER, TRUTH
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, RulesError, did_you_mean, error

DEFAULT_SEED = 1

_SETTINGS = ("players", "seed", "option")
_FACTS = {"to_move": PLAYER, "game_over": TRUTH, "legal_moves": NUMBER}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


def own_tests(ruleset: tree.Ruleset) -> list[tree.Test]:
    """Those of an extended game are left out: a variant may well change what they expect."""
    return [node for node in ruleset.modules[-1].declarations if isinstance(node, tree.Test)]


def set_up_of(test: tree.Test, outline: Outline) -> steps.SetUp:
    problems = Problems()
    players, seed = outline.default_players, DEFAULT_SEED
    options: dict[str, object] = {}
    rest: list[tree.TestStep | tree.Statement] = []
    has_started = False
    for node in test.steps:
        if not isinstance(node, tree.TestStep) or node.word not in _SETTINGS:
            has_started |= not isinstance(node, tree.TestStep) or node.word != "stack"
            rest.append(node)
            continue
        with problems.noted():
            if has_started:
                message = f"`{node.word}` comes too late: the game has started"
                raise error(message, node.place, "move it to the top of the test")
            if node.word == "seed":
                seed = _written_number(node.values[0])
            elif node.word == "players":
                players = _table_size(node.values[0], outline)
            else:
                options[_text_of(node.values[0])] = _option_value(node, outline)
    problems.raise_errors()
    changed = [(name, value) for name, value in options.items() if value != outline.options[name]]
    return steps.SetUp(players, seed, tuple(sorted(changed)), tuple(rest))


def _text_of(node: tree.Expr) -> str:
    start = node.place.column - 1
    return node.place.line_text[start : start + node.place.length]


def _written_number(node: tree.Expr) -> int:
    if not isinstance(node, tree.Number):
        raise error("a plain number is needed here", node.place)
    return node.value


def _table_size(node: tree.Expr, outline: Outline) -> int:
    players = _written_number(node)
    if players not in outline.player_counts:
        sizes = ", ".join(map(str, outline.player_counts))
        raise error(f"{players} is not one of this game's table sizes", node.place, f"try {sizes}")
    return players


def _option_value(node: tree.TestStep, outline: Outline) -> object:
    name, value = node.values
    option = outline.declared_options.get(_text_of(name))
    if option is None:
        help = did_you_mean(_text_of(name), outline.options)
        raise error(f"this game has no option called `{_text_of(name)}`", name.place, help)
    try:
        return option.accept(_text_of(value))
    except RulesError as mistake:
        raise RulesError(replace(mistake.diagnostics[0], place=value.place)) from None


class _NoSecrets(Secrets):
    """A test sees everything."""

    def taint(self, *exprs: ir.Expr) -> Taint:
        return frozenset()


class ScenarioLowering(Lowering):
    """Once `game` has run, lowers any number of tests in the names that it declared."""

    _announcements: dict[ir.Local, ir.Sentence] | None = None  # a dict while a test is lowered
    _numbers_of_game = 0

    def scenario(self, set_up: steps.SetUp) -> steps.Scenario:
        # Each test has the limit on size to itself.
        self._numbers_of_game = self._numbers_of_game or self.out.numbers_used
        self.out.numbers_used, self.out.size, self.depth = self._numbers_of_game, 0, 0
        self.out.names, self.out.changeable, self.out.secrets = {}, set(), _NoSecrets()
        self.problems, self.frame, self.nesting = Problems(), Frame(), Nesting()
        announcements: dict[ir.Local, ir.Sentence] = {}
        self._announcements = announcements
        facts = {}
        for name, type in _FACTS.items():
            if name not in self.globals:
                local = self.out.local(type, *self.range_of(type))
                facts[local], self.frame.names[name] = name, Value(local, type)
        made: list[steps.Step] = []
        with self.checking():
            for node in set_up.rest:
                with self.problems.noted():
                    for step in self._steps(node):
                        self._refuse_play(step)
                        made.append(step)
        with self.checking():
            unassigned = mark_live(tuple(s for step in made for s in step.code))[1]
            filled_in = {*facts, *announcements}
            self.refuse_unassigned(tuple(one for one in unassigned if one not in filled_in))
        return steps.Scenario(set_up, tuple(made), facts, announcements, tuple(self.out.faults))

    def meaning(self, node: tree.Expr) -> Meaning:
        if (
            isinstance(node, tree.Call)
            and node.function.text == "announced"
            and node.function.text not in self.declared.functions
            and self._announcements is not None
        ):
            heard = self.out.local(TRUTH, 0, 1)
            self._announcements[heard] = self._listened_for(node)
            return Value(heard, TRUTH)
        return super().meaning(node)

    def _listened_for(self, node: tree.Call) -> ir.Sentence:
        words = self.meaning(node.arguments[0].value) if len(node.arguments) == 1 else None
        if not isinstance(words, Words) or not words.sentence:
            raise error("`announced` takes one text", node.place, 'write `announced("words")`')
        shown = [part.value for part in words.sentence if isinstance(part, ir.Shown)]
        if not all(isinstance(value, ir.Const) for value in shown):
            help = "write the words out, such as `seat 0 takes`"
            raise error("these words must be known before the game starts", node.place, help)
        return words.sentence

    def _refuse_play(self, step: steps.Step) -> None:
        for statement in walk.statements(step.code):
            if isinstance(statement, ir.Ask):
                notes = [f"the choice is at {statement.place}"]
                raise error("a test cannot ask for a move", step.place, "use `do`", notes)
            if statement == ir.Exit(self.game_label):
                raise error("a test cannot end the game", step.place, "use `autoplay`")

    def _steps(self, node: tree.TestStep | tree.Statement) -> Iterator[steps.Step]:
        if not isinstance(node, tree.TestStep):
            with self.out.capture() as code:
                self.body((node,))
            yield steps.Run(node.place, tuple(code))
            return
        word, groups = node.word, [node.values]
        if word in ("do", "expect"):
            groups = [(part,) for value in node.values for part in _conjuncts(value)]
        for values in groups:
            with self.out.capture() as code:
                step = self._step(word, values[0].place if values else node.place, values)
            yield replace(step, code=tuple(code))

    def _step(self, word: str, place: Place, values: tuple[tree.Expr, ...]) -> steps.Step:
        match word:
            case "stack":
                return steps.Stack(place, (), self._known_cards(values[0]))
            case "given":
                at = self.out.pin_at(self.zone(values[0]))
                return steps.Given(values[1].place, (), at, self._cards(values[1]))
            case "do":
                return steps.Do(place, (), self._sentence(values[0]))
            case "refuse":
                move, *because = map(self._sentence, values)
                return steps.Refuse(place, (), move, because[0] if because else None)
            case "autoplay":
                until = self.out.pin(self.typed(values[0], TRUTH), TRUTH) if values else None
                return steps.Autoplay(place, (), until)
        return self._expect(values[0])

    def _sentence(self, node: tree.Expr) -> ir.Sentence:
        assert isinstance(node, tree.Text)
        return tuple(
            replace(part, value=self.out.pin(part.value, part.type))
            if isinstance(part, ir.Shown)
            else part
            for part in expressions.text(self, node).sentence
        )

    def _cards(self, node: tree.Expr) -> tuple[Value, ...]:
        meaning = self.meaning(node)
        with self.out.capture():
            self.as_type(meaning, CARDS, node.place)
        return self._side(meaning, node).values

    def _known_cards(self, node: tree.Expr) -> tuple[int, ...]:
        cards: list[int] = []
        for value in self._cards(node):
            if not isinstance(value.expr, ir.Const) or value.expr.value < 0:
                help = "list the cards, as in `stack [AS, KS]`"
                raise error("these cards must be known before the game starts", node.place, help)
            bits = value.expr.value if value.type is CARDS else 1 << value.expr.value
            cards += [card for card in range(limits.CARDS) if bits >> card & 1]
        return tuple(cards)

    def _side(self, meaning: Meaning, node: tree.Expr) -> steps.Side:
        parts = meaning.values if isinstance(meaning, Items) else [meaning]
        values = tuple(
            Value(self.out.pin(part.expr, part.type), part.type, literal=part.literal)
            for part in parts
            if isinstance(part, Value)
        )
        return steps.Side(_text_of(node), values, isinstance(meaning, Items))

    def _expect(self, node: tree.Expr) -> steps.Expect:
        if isinstance(node, tree.Binary) and node.operator in _COMPARISONS:
            return self._comparison(node)
        operator, subject = "", node
        if isinstance(node, tree.Unary) and node.operator == "not":
            operator, subject = "not", node.operand
        meaning = self.meaning(subject)
        truth = self.as_type(meaning, TRUTH, subject.place)
        holds = self.out.pin(fold.negate(truth) if operator else truth, TRUTH)
        return steps.Expect(node.place, (), holds, operator, (self._side(meaning, subject),))

    def _comparison(self, node: tree.Binary) -> steps.Expect:
        left, right = expressions.operands(self, [node.left, node.right])
        sides = self._side(left, node.left), self._side(right, node.right)
        pair = (left, node.left.place), (right, node.right.place)
        truth = operators.apply(self, node.operator, *pair, node.place).expr
        # Elsewhere `[QC]` is every queen of clubs. Here it is one, as it is after `given`.
        by_face = node.operator in ("==", "!=") and all(map(_is_several_cards, sides))
        holds = None if by_face else self.out.pin(truth, TRUTH)
        return steps.Expect(node.place, (), holds, node.operator, sides)


def _conjuncts(node: tree.Expr) -> list[tree.Expr]:
    if isinstance(node, tree.Binary) and node.operator == "and":
        return _conjuncts(node.left) + _conjuncts(node.right)
    return [node]


def _is_several_cards(side: steps.Side) -> bool:
    types = {value.type for value in side.values}
    return types <= {CARD} if side.is_list else types == {CARDS}

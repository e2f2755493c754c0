"""Lowers assignments, announcements and control flow."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.compiler.check import calls, cardmoves, domains, expressions, operators, rebinding
from tabletop.compiler.check.builder import is_made_by
from tabletop.compiler.check.context import Context, LoopExits
from tabletop.compiler.check.problems import AlreadyReported
from tabletop.compiler.check.secrets import Taint, naming
from tabletop.compiler.check.values import Broken, Chunk, Domain, Span, Value
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS, NUMBER, Variable
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Diagnostic, Place, RulesError, error

_UNKNOWN = Chunk((), ir.Local(0, NUMBER, 0, 1))  # stands in for a test that has a mistake


def assign(cx: Context, node: tree.Assign) -> None:
    target = node.target
    if isinstance(target, tree.Name) and not node.operator:
        known = cx.frame.names.get(target.text) or cx.global_named(target)
        if known is None:
            try:
                first = cx.value(node.value)
            except (RulesError, AlreadyReported):
                cx.frame.names[target.text] = Broken()
                raise
            calls.declare_local(cx, target, first, node.value.place)
            cardmoves.note_origin(cx, target.text, first)
            return
    new = cx.meaning(node.value)
    is_local = isinstance(target, tree.Name) and target.text in cx.frame.names
    old = cx.look_up(target) if isinstance(target, tree.Name) and is_local else cx.meaning(target)
    if not isinstance(old, Value) or not _can_change(cx, old, target):
        raise _fixed(cx, old, target)
    if node.operator:
        pair = (old, target.place), (new, node.value.place)
        new = operators.apply(cx, node.operator, *pair, node.value.place)
    value = cx.as_type(new, old.type, node.value.place)
    if isinstance(old.expr, ir.Load):
        _store(cx, old.expr, value, node.value.place)
    else:
        assert isinstance(old.expr, ir.Local)
        cx.out.assign(
            old.expr, cx.out.in_32_bits(value, node.place) if old.type is NUMBER else value
        )


def _is_own_local(cx: Context, target: tree.Expr) -> bool:
    return isinstance(target, tree.Name) and target.text in cx.frame.names


def _can_change(cx: Context, old: Value, target: tree.Expr) -> bool:
    if _is_own_local(cx, target):
        return old.expr in cx.frame.assignable
    if not isinstance(old.expr, ir.Load) or old.expr.variable.name in ("wins", "hand_number"):
        return False
    while isinstance(target, tree.Index):
        target = target.owner
    word = target.name if isinstance(target, tree.Attribute) else target
    return isinstance(word, tree.Name) and (
        word.text == old.expr.variable.name or word.text in cx.frame.names
    )


def _fixed(cx: Context, old: object, target: tree.Expr) -> RulesError:
    if isinstance(old, Value) and old.is_zone:
        return error("a zone cannot be assigned to", target.place, "use `move ... to ...`")
    if _is_own_local(cx, target):
        return error(
            "a loop's or a choice's name cannot be changed", target.place, "use a new name"
        )
    if isinstance(target, tree.Attribute) and target.name.text == "wins":
        help = "give the winner the best `score`, and then `end game`"
        return error("who wins follows from the scores", target.place, help)
    return error("this cannot be changed", target.place, "only a variable or a local can")


def _store(cx: Context, cell: ir.Load, value: ir.Expr, place: Place) -> None:
    variable, secrets = cell.variable, cx.out.secrets
    if variable in cx.unbounded or variable.name == "score":
        value = cx.out.in_32_bits(value, place)
    elif variable.type is NUMBER:
        message = f"`{variable.name}` holds only {variable.low} to {variable.high}"
        value = cx.out.within(value, variable.low, variable.high, message, place)
    is_secret = False
    if variable.seen_by == "all":
        _warn_of_leak(cx, variable, value, place)
    else:
        around = cx.nesting.in_secret_choice or cx.nesting.hidden_test
        is_secret = bool(around or secrets.taint(value, cell.index))
        if is_secret and (variable in cx.unbounded or variable.type is CARDS):
            raise error(
                f"`{variable.name}` is hidden, and bots cannot guess at so many possible values",
                place,
                "add `, seen by all` to its declaration, or give it a range, as in `: 0 to 13`",
                [f"it is declared at {variable.place}"],
            )
    cx.out.emit(ir.Store(variable, cell.index, value, is_secret))
    secrets.forget_copies_of(variable)


def _warn_of_leak(cx: Context, variable: Variable, value: ir.Expr, place: Place) -> None:
    hidden = cx.out.secrets.hidden(value)
    is_choice = cx.nesting.together and any(secret.family is None for secret in hidden)
    if hidden and (is_choice or variable.type.kind in ("card", "cards", "rank", "suit")):
        message = f"this leaks {naming(hidden)} into `{variable.name}`, which everyone sees"
        cx.problems.warn(message, place, "if that is meant, write `public(...)`")
    elif cx.nesting.in_secret_choice:
        message = f"this leaks which secret move was chosen: everyone sees `{variable.name}`"
        cx.problems.warn(message, place, "keep the choice in a hidden variable for now")


def announce(cx: Context, node: tree.Announce) -> None:
    sentence = expressions.text(cx, node.text).sentence
    shown = [part.value for part in sentence if isinstance(part, ir.Shown)]
    if hidden := cx.out.secrets.hidden(*shown):
        help = "write `{public(...)}` if the table is meant to know"
        if isinstance(min(hidden, key=str).family, Variable):
            help += ", or declare it `seen by all`"
        raise error(
            f"this announces something from {naming(hidden)}, which is hidden",
            node.text.place,
            help,
        )
    warn_if_steered(cx, node.place)
    if cx.nesting.in_secret_choice:
        help = "announce it after the choices, or drop `secretly`"
        cx.problems.warn("this leaks which secret move was chosen", node.place, help)
    cx.out.emit(ir.Announce(sentence))


def warn_if_steered(cx: Context, place: Place) -> None:
    """Everyone sees what happens at `place`, and so learns how the tests around it came out."""
    if cx.nesting.hidden_test:
        test, hidden = cx.nesting.hidden_test
        message = f"this test leaks {naming(hidden)}: all see whether line {place.line} runs"
        cx.problems.warn(message, test, "if the table is meant to know, write `public(...)`")


def fail(cx: Context, node: tree.Fail) -> None:
    if not all(isinstance(part, str) for part in node.text.parts):
        raise error("the text of `fail` cannot have `{...}` in it", node.text.place)
    cx.out.emit(ir.Fail(cx.out.fault("".join(map(str, node.text.parts)), node.place)))


def call(cx: Context, node: tree.Call) -> None:
    if calls.find(cx, node.function, cx.frame) is None:
        calls.call(cx, node)
        raise error(f"nothing is done with the result of `{node.function.text}`", node.place)
    calls.call(cx, node)


def misplaced(cx: Context, node: tree.Restriction) -> None:
    help = "restrictions come first in the block of an `ask`, before its other statements"
    raise error(f"`{node.word}` cannot stand here", node.place, help)


def _test(cx: Context, node: tree.Expr) -> Chunk:
    with cx.problems.noted():
        return cx.test(node)
    return _UNKNOWN


@contextmanager
def _under(cx: Context, hidden: Taint, place: Place) -> Iterator[list[ir.Statement]]:
    """Sets aside code that runs only when a test says so, which may read something hidden."""
    hidden_test = (place, hidden) if hidden else cx.nesting.hidden_test
    with cx.nested(hidden_test=hidden_test), cx.out.capture() as code:
        yield code


def branch(cx: Context, node: tree.If) -> None:
    secrets = cx.out.secrets
    test = cx.out.use(_test(cx, node.test))
    hidden = secrets.hidden(test)
    before, sides, afterwards = secrets.held, [], []
    cx.out.spend(len(before) // 32)
    for body in (node.then, node.otherwise):
        secrets.held = dict(before)
        with _under(cx, hidden, node.test.place) as code, rebinding.optional(cx):
            cx.body(body)
        sides.append(code)
        afterwards.append(secrets.held)
    secrets.merge(afterwards[0])
    cx.out.branch(test, sides[0], *sides[1])
    _hide_which_ran(cx, hidden, (*sides[0], *sides[1]))


def hide_locals(cx: Context, hidden: Taint, code: ir.Body) -> None:
    """The locals that some code sets tell whether it ran."""
    for statement in walk.statements(code):
        if isinstance(statement, ir.Assign) and statement.local in cx.frame.assignable:
            cx.out.secrets.add(statement.local, hidden)


def _hide_which_ran(cx: Context, hidden: Taint, code: ir.Body) -> None:
    """A local or hidden variable that a hidden test may have changed is secret either way."""
    out = cx.out
    if not hidden:
        return
    hide_locals(cx, hidden, code)
    stores = (s for s in walk.statements(code) if isinstance(s, ir.Store) and s.secret)
    for variable, index in dict.fromkeys((s.variable, s.index) for s in stores):
        is_fixed = isinstance(index, ir.Const) or (
            isinstance(index, ir.Local)
            and index not in out.changeable
            and not is_made_by(index, code)
            and not out.secrets.hidden(index)
        )
        if is_fixed:
            out.emit(ir.Store(variable, index, ir.Load(variable, index), secret=True))
        else:
            each = out.local(NUMBER, 0, variable.size - 1)
            again = ir.Store(variable, each, ir.Load(variable, each), secret=True)
            out.emit(ir.Repeat(out.label(), each, ir.Const(variable.size), (again,)))


@contextmanager
def _passes(cx: Context, leave: ir.Body) -> Iterator[None]:
    """Writes the body of a loop that `break` and `continue` may be used in."""
    secrets, label = cx.out.secrets, cx.out.label()
    before, first_choice = dict(secrets.held), len(cx.held_at_choices)
    cx.out.spend(len(before) // 32)
    cx.frame.loops.append(LoopExits(leave, label))
    start = len(cx.out.code)
    with cx.out.block(label):
        yield
    cx.frame.loops.pop()
    # What one pass leaves in an older local is there for the choices of the next.
    carried = {v: t for v, t in secrets.held.items() if v.number < label and v not in before}
    for held in cx.held_at_choices[first_choice:]:
        held.update(carried)
    named = {v: taint for v, taint in carried.items() if v in cx.frame.assignable}
    if named and (told := secrets.first_told(tuple(cx.out.code[start:]), named)):
        name, place = cx.out.names[told]
        message = f"`{name}` carries something hidden into the next pass of a loop"
        help = "use it in the pass that sets it, or tell the table with `public(...)`"
        cx.problems.add(Diagnostic(message, place, help))
    secrets.merge(before)


def loop_while(cx: Context, node: tree.While) -> None:
    out, label = cx.out, cx.out.label()
    with (
        cx.nested(open_loop=node.place),
        domains.inside_loop(cx, None, node.place) as guard,
        rebinding.repeated(cx),
    ):
        test = _test(cx, node.test)
        hidden = out.secrets.hidden(test.expr)
        with _under(cx, hidden, node.test.place) as body, _passes(cx, (out.exit(label),)):
            cx.body(node.body)
    with out.capture() as head:
        out.branch(fold.negate(out.use(test)), [out.exit(label)])
    out.emit(ir.Loop(label, (*head, *domains.guarded(guard, body, head))))
    _hide_which_ran(cx, hidden, tuple(body))


def loop_for(cx: Context, node: tree.For) -> None:
    clause = node.clause
    domain: Domain = Span(NUMBER, fold.ZERO, fold.ZERO)
    is_sound = False
    with cx.problems.noted():
        domain = domains.as_domain(cx, cx.meaning(clause.domain), clause.domain.place)
        is_sound = True
    member, meaning = domains.new_member(cx, domain)

    def body(label: int) -> None:
        with _passes(cx, (cx.out.exit(label),)):
            if clause.condition:
                branch(cx, tree.If(clause.place, clause.condition, node.body, ()))
            else:
                cx.body(node.body)

    with (
        rebinding.repeated(cx),
        rebinding.shadowed(cx, clause.name.text),
        cx.nested(together=node.together or cx.nesting.together),
    ):
        with cx.problems.noted():
            cx.bind(clause.name, meaning if is_sound else Broken())
        place, hidden = clause.domain.place, cx.out.secrets.hidden(*domains.extent(domain))
        with _under(cx, hidden, place) as code:
            domains.loop(cx, domain, member, place, body, in_order=True)
    cx.out.emit(*code)
    _hide_which_ran(cx, hidden, tuple(code))


def repeat(cx: Context, node: tree.Repeat) -> None:
    times = tree.Range(node.count.place, tree.Number(node.count.place, 1), node.count, False)
    with cx.problems.noted(), cx.out.capture():
        cx.typed(node.count, NUMBER)
    clause = tree.Clause(node.place, tree.Name(node.place, "(pass)"), times, None)
    loop_for(cx, tree.For(node.place, clause, node.body, together=False))


def play_hands(cx: Context, node: tree.PlayHands) -> None:
    out, label = cx.out, cx.out.label()
    number, most = (cx.value(tree.Name(node.place, name)).expr for name in ("hand_number", "hands"))
    assert isinstance(number, ir.Load)
    with domains.inside_loop(cx, None, node.place) as guard, out.capture() as body:
        counted = out.in_32_bits(fold.binary("add", number, fold.ONE), node.place)
        out.emit(ir.Store(number.variable, number.index, counted))
        with _passes(cx, (ir.EndHand(), out.exit(label))), rebinding.repeated(cx):
            cx.body(node.body)
        out.emit(ir.EndHand())
        enough = fold.binary(
            "and", fold.binary("lt", fold.ZERO, most), fold.binary("le", most, number)
        )
        out.branch(expressions.either(cx, "or", enough, _test(cx, node.until)), [out.exit(label)])
    out.emit(ir.Loop(label, domains.guarded(guard, body)))


def jump(cx: Context, node: tree.Jump) -> None:
    if node.word == "end game":
        cx.out.emit(cx.out.exit(cx.game_label))
    elif not cx.frame.loops:
        raise error(f"`{node.word}` belongs in a loop", node.place)
    elif node.word == "break":
        cx.out.emit(*cx.frame.loops[-1].leave)
    else:
        cx.out.emit(cx.out.exit(cx.frame.loops[-1].next))

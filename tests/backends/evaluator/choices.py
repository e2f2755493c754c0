"""Lists the legal moves of an `ask`, and makes the one that is chosen."""

from dataclasses import dataclass, replace

from evaluator import expressions, functions, statements
from evaluator.table import Frame, within
from evaluator.values import Card, Fault, as_cards, as_integer, members, present
from tabletop import limits
from tabletop.compiler.syntax import tree


@dataclass
class Move:
    alternative: tree.Alternative
    arguments: tuple
    frame: Frame  # with the parameters, and any locals that are set among the restrictions
    if_able: dict  # each `if able` that applies, with its frame, by its order in the text
    rest: tree.Body  # the statements after the restrictions


def ask(node, frame):
    seat = present(expressions.evaluate(node.player, frame), node.player)
    counts = [p.count for a in node.alternatives for p in a.parameters if p.count]
    if not counts:
        _ask_once(node, seat, frame)
        return
    count = expressions.number_of(counts[0], frame)
    with frame.scope("remaining"):
        for remaining in range(count, 0, -1):
            frame.names["remaining"] = remaining
            _ask_once(node, seat, frame)


def _ask_once(node, seat, frame):
    table, legal = frame.table, {}
    for alternative in node.alternatives:
        for move in _legal_moves(alternative, frame):
            arguments = tuple(as_integer(_as_named(value, table)) for value in move.arguments)
            legal.setdefault((alternative.verb.text, arguments), move)
    if not 1 <= len(legal) <= limits.LEGAL_MOVES:
        raise Fault(node, "no legal move, or too many")
    move = list(legal.values())[table.choose(seat, list(legal))]

    parameters = move.alternative.parameters
    frame.names |= move.frame.names
    for parameter, value in zip(parameters, move.arguments, strict=True):
        frame.names[parameter.name.text] = _as_named(value, table)
    for parameter in parameters:
        if parameter.target:
            card = frame.names[parameter.name.text]
            found = statements.find_cards(card, card.sources, parameter, table)
            statements.carry(found, expressions.evaluate(parameter.target, frame))
    statements.run(move.rest, frame)


def _as_named(value, table):
    """A move names a card, and not one copy of it."""
    return replace(value, number=table.face(value.number)) if isinstance(value, Card) else value


def _legal_moves(alternative, frame):
    body = alternative.body
    ends = [n for n, node in enumerate(body, 1) if _restricts(node, frame.function, frame.table)]
    head, rest = body[: max(ends, default=0)], body[max(ends, default=0) :]
    moves = []
    for arguments, inner in _candidates(alternative.parameters, head, frame):
        if_able = {}
        for order, node, where in _restrictions(head, inner):
            if node.word == "if able":
                if_able[order] = node, where
            elif not _is_met(node, where):
                break
        else:
            moves.append(Move(alternative, arguments, inner, if_able, rest))
    for order in sorted({order for move in moves for order in move.if_able}):
        able = [m for m in moves if order not in m.if_able or _is_met(*m.if_able[order])]
        moves = able or moves
    return moves


def _candidates(parameters, head, frame):
    """The arguments of each move in the domains, and a frame of its own that has them."""
    if not parameters:
        yield (), frame.with_names({})
        return
    if _is_ruled_out(parameters, head, frame):
        return
    first, *later = parameters
    domain = expressions.evaluate(first.domain, frame)
    if isinstance(domain, list) and domain and isinstance(domain[0], Card):
        domain = as_cards(domain)
    for value in members(domain, in_pile_order=False):
        for others, inner in _candidates(later, head, frame.with_names({first.name.text: value})):
            yield (value, *others), inner


def _is_ruled_out(unchosen, head, frame):
    """A restriction that needs only the earlier parameters guards the domains of the later ones.

    One that faults decides nothing here: it faults again if there is a move to judge.
    """
    frame = frame.with_names({p.name.text: expressions.NotChosenYet for p in unchosen})
    for statement in head:
        try:
            for _, node, where in _restrictions([statement], frame):
                if node.word != "if able" and not _is_met(node, where):
                    return True
        except expressions.NotChosenYet:
            for node in within([statement]):
                if isinstance(node, tree.Assign):
                    frame.names[node.target.text] = expressions.NotChosenYet
        except Fault:
            break
    return False


def _is_met(node, frame):
    return expressions.truth_of(node.test, frame) != (node.word == "forbid")


def _restrictions(body, frame, path=()):
    """Each restriction that applies, with its order in the text and the frame to test it in."""
    for number, node in enumerate(body):
        order = (*path, number)
        match node:
            case tree.Restriction():
                yield order, node, frame.with_names({})
            case tree.If() if expressions.truth_of(node.test, frame):
                yield from _restrictions(node.then, frame, (*order, 0))
            case tree.If():
                yield from _restrictions(node.otherwise, frame, (*order, 1))
            case tree.Call():
                function = functions.find(node, frame.function, frame.table)
                inner = functions.enter(function, node, frame)
                yield from _restrictions(function.node.body, inner, order)
            case _:
                statements.execute(node, frame)


def _restricts(node, caller, table):
    match node:
        case tree.If():
            return any(_restricts(inner, caller, table) for inner in node.then + node.otherwise)
        case tree.Call() if function := functions.find(node, caller, table):
            return any(_restricts(inner, function, table) for inner in function.node.body)
    return isinstance(node, tree.Restriction)

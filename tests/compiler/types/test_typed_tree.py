"""The typed tree keeps a place and a shape for every expression, and the uses of every name."""

from rules_text import in_rules

from tabletop.compiler.ir.types import CARDS, NUMBER, PLAYER, TRUTH
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.shapes import Value, Zone


def test_an_expression_has_its_place_and_its_shape(compiled):
    _, line = compiled(in_rules("p.score = count(p.left.hand) + 1")).typed.rules
    [zone] = line.value.operands[0].operands
    assert (line.value.place.text, line.value.shape) == ("count(p.left.hand) + 1", Value(NUMBER))
    assert (zone.place.text, zone.shape) == ("p.left.hand", Zone((zone.holder,)))
    assert (zone.owner.place.text, zone.owner.shape) == ("p.left", Value(PLAYER))


def test_a_conversion_is_written_out(compiled):
    _, branch = compiled(in_rules("gather if table")).typed.rules
    assert (type(branch.test), branch.test.shape) == (typed.Convert, Value(TRUTH))
    assert branch.test.operand.holder.type is CARDS


def test_a_function_is_typed_once_for_each_kind_of_argument(compiled):
    text = in_rules("a = same(p)|b = same(p.left)|c = same(true)", "define same(x) = x")
    first, second, third = (line.value.function for line in compiled(text).typed.rules[1:])
    assert first is second is not third
    assert (first.result, third.result) == (Value(PLAYER), Value(TRUTH))


def test_the_symbol_table_has_every_use_with_its_shape(compiled):
    game = compiled(in_rules("a = same(p)|c = same(true)", "define same(x) = x")).typed
    uses = {symbol.name: found for symbol, found in game.symbols.items()}
    assert [use.place.line for use in uses["same"]] == [10, 11]
    assert [(u.place.line, u.shape) for u in uses["x"]] == [(7, Value(PLAYER)), (7, Value(TRUTH))]


def test_the_tree_goes_on_past_a_mistake(compiled):
    _, wrong, right = compiled(in_rules("p.score = count(p)|p.score = 2")).typed.rules
    assert isinstance(wrong.value.operands[0], typed.Invalid)
    assert (wrong.value.shape, right.value.code) == (Value(NUMBER), 2)

"""Whether worlds come up as often as they should.

Each world is counted, and so is each value of each variable and zone. By Chernoff's bound, a count
with a given `_surprise` has a chance of at most `exp(-surprise)` on each side, however small the
expected count is. More worlds are drawn only while something looks odd.
"""

from collections import Counter
from math import inf, log

from .worlds import in_words

FALSE_ALARMS = 1e-7
_BATCHES = (100, 400, 2000)


def unfairness(chances, draw):
    """What came up too often or too seldom, or None. `draw(count)` gives more possible worlds."""
    expected = _by_feature({world: float(chance) for world, chance in chances.items()})
    expected = {feature: chance for feature, chance in expected.items() if chance < 1 - 1e-9}
    drawn = Counter()
    for batch in _BATCHES if expected else ():
        drawn.update(draw(batch))
        total, counts = drawn.total(), _by_feature(drawn)
        if not total:
            return "no world was drawn"
        surprise, worst = max(
            ((_surprise(counts[f], total, chance), f) for f, chance in expected.items()),
            key=lambda pair: pair[0],
        )
        if surprise > log(2 * len(expected) * len(_BATCHES) / FALSE_ALARMS):
            return (
                f"{in_words(worst)} in {counts[worst]} of {total} worlds,"
                f" but its chance is {expected[worst]:.3f}"
            )
        if surprise < log(len(expected)) + 1.5:
            break
    return None


def _by_feature(weights):
    totals = Counter()
    for world, weight in weights.items():
        for feature in dict.fromkeys([*((part,) for part in world), world]):
            totals[feature] += weight
    return totals


def _surprise(count, total, chance):
    sides = (count, total * chance), (total - count, total * (1 - chance))
    return sum(seen * log(seen / due) if due > 0 else inf for seen, due in sides if seen)

import pytest

from tabletop.engine.persistent_list import PersistentList


@pytest.mark.parametrize("size", [0, 1, 127, 128, 129, 300])
@pytest.mark.parametrize("more", [0, 1, 200])
def test_a_list_starts_with_exactly_its_beginnings(size, more):
    start = PersistentList().extended(range(size))
    longer = start.extended(range(more))
    assert longer.starts_with(start)
    assert start.starts_with(longer) == (not more)
    for place in {0, size - 1} if size else ():
        changed = PersistentList().extended(-1 if n == place else n for n in range(size))
        assert not longer.starts_with(changed)

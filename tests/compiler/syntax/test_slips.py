import pytest
from slips import slips

pytestmark = pytest.mark.slow


def test_slips_in_the_shipped_rulesets_are_blamed_on_their_own_line():
    rejected = [slip for slip in slips(300, seed=0) if slip.faults]
    assert len(rejected) > 150
    assert [slip for slip in rejected if slip.shows_parser_words] == []
    assert sum(slip.is_blamed for slip in rejected) >= 0.85 * len(rejected)

"""Fuzzes the reading of decks. A deck is either sound, or refused by a safe `RulesError`.

pip install atheris
python tests/fuzz/fuzz_decks.py -max_total_time=120
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tabletop.compiler.syntax"]):
    from tabletop import limits
    from tabletop.compiler.syntax.decks import read_deck
    from tabletop.compiler.syntax.sources import read_source
    from tabletop.diagnostics import RulesError
    from tabletop.folders import SHIPPED


def check_deck(path, data):
    path.write_bytes(data)
    try:
        deck = read_deck("deck", read_source(path, "deck.yaml"))
    except RulesError as fault:
        assert str(fault).replace("\n", "").isprintable()
        return
    assert 0 < sum(deck.copies) <= limits.CARDS
    assert [card.order for card in deck.cards] == list(range(len(deck.copies)))
    assert len({card.code.casefold() for card in deck.cards}) == len(deck.cards)
    assert all(part.name.isidentifier() for part in deck.suits + deck.ranks)


if __name__ == "__main__":
    manual = (Path(__file__).parents[2] / "docs" / "decks.md").read_bytes()
    samples = re.findall(rb"(?s)```yaml\n(.*?)```", manual)
    samples += [shipped.read_bytes() for shipped in SHIPPED.glob("decks/*.yaml")]
    with tempfile.TemporaryDirectory() as folder:
        for n, sample in enumerate(samples):
            Path(folder, f"sample{n}").write_bytes(sample)
        deck_file = Path(folder, "deck.yaml")
        atheris.Setup([*sys.argv, "-timeout=20", folder], lambda data: check_deck(deck_file, data))
        atheris.Fuzz()

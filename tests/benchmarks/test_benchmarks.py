"""What the benchmarks rest on. Nothing here is timed."""

import re

import checkouts
import pytest
import results_page
from many_effects import many_effects

import tabletop

PAGE = """Before.
<!-- begin one -->
stale
<!-- end one -->
<!-- begin two -->
kept
<!-- end two -->
"""


@pytest.fixture
def page(tmp_path, monkeypatch):
    path = tmp_path / "page.md"
    path.write_text(PAGE, encoding="utf-8")
    monkeypatch.setattr(results_page, "PAGE", path)
    return path


def test_a_casual_run_prints_its_table_and_changes_nothing(page, capsys):
    results_page.publish("one", ["| fresh |"], write=False)
    assert "| fresh |" in capsys.readouterr().out
    assert page.read_text(encoding="utf-8") == PAGE


def test_writing_replaces_only_its_own_section(page):
    for _ in range(2):
        results_page.rewrite(page, "one", "fresh")
    assert page.read_text(encoding="utf-8") == PAGE.replace("stale", "\nfresh\n")


def test_a_section_that_the_page_lacks_is_an_error(page):
    with pytest.raises(LookupError, match="begin three"):
        results_page.rewrite(page, "three", "fresh")
    assert page.read_text(encoding="utf-8") == PAGE


def test_a_checkout_refuses_to_run_code_from_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(checkouts, "ROOT", tmp_path)
    with pytest.raises(SystemExit, match="should have run"):
        checkouts.Checkout()


def test_the_generated_game_has_distinct_effects_and_plays_to_its_end(tmp_path):
    bodies = re.findall(r"define effect_\d+\(p\):\n((?: .*\n)+)", many_effects(400))
    assert len(set(bodies)) == 400
    path = tmp_path / "effects.rules"
    path.write_text(many_effects(8), encoding="utf-8")
    assert tabletop.simulate(path, 20, seed=1, backend="python").finished == 20

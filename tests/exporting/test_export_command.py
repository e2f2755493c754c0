"""What `tabletop export` writes and refuses. The web plugin's tests play the result."""

import errno
import json
import re
from pathlib import Path

import pytest
from exported_site import described, parts_of, unpacked
from faced_games import PNG, guild
from playing import choices

import tabletop
from tabletop.exporting import policies
from tabletop.search.training import trainer


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_site_has_all_that_it_names_and_nothing_of_this_computer(export, site, tmp_path):
    rules = guild(tmp_path / "mine")
    deck = rules.with_name("decks") / "guild.yaml"
    deck.write_text(deck.read_text().partition("\n")[2])
    assert "2 games" in export(rules, "pig").out

    page = (site / "index.html").read_text()
    assert all((site / link).is_file() for link in re.findall(r'(?:src|href)="(.+?)"', page))
    for name, size in described(site)["sizes"].items():
        assert (parts_of(site) / name).stat().st_size == size
    packs = {path.name: unpacked(path) for path in site.rglob("*.bin")}
    everything = [*contents(site).values(), *(f for pack in packs.values() for f in pack.values())]
    for place in (tmp_path, Path(tabletop.__file__).parents[2]):
        assert not any(bytes(place) in content for content in everything)

    own = packs["game-0.bin"]
    assert own["pictures/decks/art/spy.png"] == PNG and "pictures/decks/art/unused.png" not in own
    assert sum(name.startswith("cache/policies/") for name in own) == 2
    licences = (site / "LICENSES.txt").read_text()
    assert "Mozilla Public License Version 2.0" in licences
    assert licences.count("Permission is hereby granted") >= 5


def test_a_title_cannot_become_markup(export, site, duel_file):
    duel_file.write_text(re.sub(r'game ".*"', 'game "</title><b>&"', duel_file.read_text()))
    export(duel_file)
    assert "<title>&lt;/title&gt;&lt;b&gt;&amp;</title>" in (site / "index.html").read_text()


def test_a_folder_is_overwritten_only_when_asked_and_keeps_what_is_not_the_sites(export, site):
    site.mkdir()
    assert export("pig").status == 0
    (site / "CNAME").write_text("games.example")
    (site / "tabletop-0123456789ab").mkdir()
    first, before = next(site.glob("tabletop-*/site.json")).parent, contents(site)
    refused = export("whist")
    assert (refused.status, contents(site)) == (1, before) and "--force" in refused.err

    assert export("pig", "--force").status == 0 and contents(site) == before
    assert export("whist", "--force").status == 0
    assert not first.exists() and "Whist" in (site / "index.html").read_text()
    assert (site / "CNAME").exists() and (site / "tabletop-0123456789ab").exists()


def test_a_full_disk_leaves_the_old_site_whole(export, site, monkeypatch):
    export("pig")
    before, write = contents(site), Path.write_bytes

    def write_until_full(path, content):
        if path.name == "site.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    assert "No space left" in export("whist", "--force").err
    assert contents(site) == before


def test_bad_input_is_refused_before_any_work(export, site, duel_file, tmp_path, monkeypatch):
    monkeypatch.setattr(policies, "train", lambda *_: pytest.fail("it began to train"))
    namesake = tmp_path / "pig.rules"
    namesake.write_text(duel_file.read_text())
    assert "called `pig`" in export("pig", namesake).err
    assert "did you mean `hearts`" in export("pig", "harts").err
    assert "is not a folder" in export("pig", "--out", duel_file / "site").err
    assert "has no pyodide.mjs" in export("pig", "--pyodide", Path(__file__).parent).err
    assert "there is no folder" in export("pig", "--pyodide", tmp_path / "gone").err
    duel_file.write_text(duel_file.read_text() + "nonsense\n")
    assert "duel.rules:" in export(duel_file).err
    assert not site.exists()


def test_another_build_of_pyodide_is_taken_with_a_warning(export, site, small_pyodide):
    assert "try the site" not in export("pig", "--pyodide", small_pyodide.parent).err
    (small_pyodide / "pyodide.mjs").write_text("another")
    assert "try the site" in export("pig", "--force").err
    assert unpacked(*site.glob("pyodide-*/*"))["pyodide.mjs"] == b"another"


def test_a_site_brings_the_training_that_the_levels_ask_for():
    from tabletop_bots.search import _LEVELS

    assert {effort.training for effort in _LEVELS.values()} == set(policies.AMOUNTS)


def test_rounded_weights_rate_moves_as_before(monkeypatch):
    game = tabletop.load("hearts", {"hands": 1})
    playouts, taught = tabletop.Playouts(game, 4, 0.006), trainer.trainer_for(game, 4, 0.006)
    while playouts.train():
        pass
    views = [state.view(state.to_move) for state in choices(game, 4, most=40)]
    before = [rating for view in views for rating in playouts.ratings(view)]
    monkeypatch.setattr(taught, "policy", policies.rounded(taught.policy))
    after = [rating for view in views for rating in playouts.ratings(view)]
    assert after != before and after == pytest.approx(before, abs=0.05)


def test_a_workbook_and_an_installed_game_need_nothing_more_there(export, site, cli, duel_file):
    from openpyxl import Workbook

    book = Workbook()
    for cells in (["name", "copies", "pips"], ["one", 20, 1], ["two", 20, 2]):
        book.active.append(cells)
    duel_file.with_name("decks").mkdir()
    book.save(duel_file.with_name("decks") / "mine.xlsx")
    duel_file.write_text(duel_file.read_text().replace('"french"', '"mine"'))
    assert cli("install", duel_file).status == 0
    duel_file.unlink()
    (variant := duel_file.with_stem("short")).write_text("extend duel\noption rounds = 1\n")

    assert export(variant).status == 0
    texts = json.loads(unpacked(parts_of(site) / "game-0.bin")["rules/short.json"])["texts"]
    assert texts["installed/duel/decks/mine.xlsx"].startswith("name,copies,pips")
    assert {"short.rules", "installed/duel/duel.rules"} < texts.keys()

"""The Python behind a static site, run here with no browser."""

import asyncio
import json

import pytest
from paths import ROOT

import tabletop
from tabletop.exporting import python_files
from tabletop_web.static_site.browser_table import BrowserTable
from tabletop_web.static_site.warm_up import compiled

KEPT = ROOT / "tests/fixtures/sites"


def news_after(folder, *requests):
    news = []

    async def run():
        table = BrowserTable(lambda text: news.append(json.loads(text)), str(folder))
        for request in requests:
            await table.obey(json.dumps(request))
            await asyncio.sleep(0)

    asyncio.run(run())
    return news


def deal(folder, name, players=2, **options):
    [content] = python_files.rules(tabletop.load(name)).values()
    (rules := folder / "rules.json").write_bytes(content)
    return {"kind": "deal", "rules": str(rules), "seats": ["human"] * players, "options": options}


def test_a_table_that_a_release_stored_opens_whole(tmp_path):
    """Ann has chosen her cards ahead of Bo, and they are in the notes and not in the save."""
    kept = json.loads((KEPT / "hearts_with_a_held_pass.json").read_text())
    news = news_after(tmp_path, {"kind": "resume", "table": kept})
    [now] = [one["table"] for one in news if one["kind"] == "keep"]
    del kept["used"]
    assert kept.items() <= now.items() and kept["notes"]["held"]


def test_a_move_is_kept_before_it_is_shown(tmp_path):
    rolls = [json.dumps({"type": "move", "moves": ["roll"], "turn": [0, 0]})] * 2
    moves = [{"kind": "message", "seat": seat, "text": text} for seat, text in enumerate(rolls)]
    news = news_after(tmp_path, deal(tmp_path, "pig"), *moves)
    first = next(one for one in news if '"move": "roll"' in one.get("table", {}).get("save", ""))
    shown = next(one for one in news if '"turn":[0,1]' in one.get("text", ""))
    assert news.index(first) < news.index(shown)


@pytest.mark.parametrize("save", ["", '{"format": 99}\n'])
def test_a_save_that_does_not_open_is_refused_in_a_line(tmp_path, save):
    kept = json.loads((KEPT / "hearts_with_a_held_pass.json").read_text()) | {"save": save}
    [refusal] = news_after(tmp_path, {"kind": "resume", "table": kept})
    assert refusal["text"].startswith("The game cannot be opened") and "\n" not in refusal["text"]


def test_a_resumed_game_is_not_compiled_again(tmp_path):
    game = tabletop.load("hearts", {"hands": 1})
    rules = deal(tmp_path, "hearts")["rules"]
    ready = compiled(rules, dict(game.options), 4)
    tabletop.Table(ready, ["human"] * 4, save=tmp_path / "save.jsonl").close()
    with tabletop.Table.resume(tmp_path / "save.jsonl") as table:
        assert table.game is ready and ready == game


def test_options_that_the_rules_cannot_take_are_refused_with_the_reason(tmp_path, duel_file):
    [refusal] = news_after(tmp_path, deal(tmp_path, duel_file, rounds=0))
    assert "cannot be played like that" in refusal["text"] and "/" not in refusal["text"]

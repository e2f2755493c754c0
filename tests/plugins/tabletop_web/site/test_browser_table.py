"""The Python behind a static site, run here with no browser."""

import asyncio
import json

import pytest
from paths import ROOT

from tabletop_web.static_site.browser_table import BrowserTable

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


def test_a_table_that_a_release_stored_opens_whole(tmp_path):
    """Ann has chosen her cards ahead of Bo, and they are in the notes and not in the save."""
    kept = json.loads((KEPT / "hearts_with_a_held_pass.json").read_text())
    news = news_after(tmp_path, {"kind": "resume", "table": kept})
    [now] = [one["table"] for one in news if one["kind"] == "keep"]
    del kept["used"]
    assert kept.items() <= now.items() and kept["notes"]["held"]


def test_a_move_is_kept_before_it_is_shown(tmp_path):
    rules = str(ROOT / "rulesets/pig.rules")
    deal = {"kind": "deal", "rules": rules, "seats": ["human"] * 2, "options": {}}
    rolls = [json.dumps({"type": "move", "moves": ["roll"], "turn": [0, 0]})] * 2
    moves = [{"kind": "message", "seat": seat, "text": text} for seat, text in enumerate(rolls)]
    news = news_after(tmp_path, deal, *moves)
    first = next(one for one in news if '"move": "roll"' in one.get("table", {}).get("save", ""))
    shown = next(one for one in news if '"turn":[0,1]' in one.get("text", ""))
    assert news.index(first) < news.index(shown)


@pytest.mark.parametrize("save", ["", '{"format": 99}\n'])
def test_a_save_that_does_not_open_is_refused_in_a_line(tmp_path, save):
    kept = json.loads((KEPT / "hearts_with_a_held_pass.json").read_text()) | {"save": save}
    [refusal] = news_after(tmp_path, {"kind": "resume", "table": kept})
    assert refusal["text"].startswith("The game cannot be opened") and "\n" not in refusal["text"]

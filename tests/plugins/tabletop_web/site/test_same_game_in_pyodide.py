"""A seed and its moves give the same game in a browser, and the same bot thinks alike there."""

import json
from pathlib import Path

import pytest
from exported_site import FileHost, described, export, parts_of
from paths import SHIPPED_RULESETS
from transcript import transcript

import tabletop

pytestmark = pytest.mark.slow

TRAINING = 0.0005
START = """async ([runtime, program]) => {
    const {startPython, writeFiles} = await import("./page/site/python.js");
    const {unpack} = await import("./page/site/packs.js");
    const fetched = window.fetch.bind(window);
    const blob = async (name) => (await fetched(name)).blob();
    window.python = await startPython(await blob(runtime), await blob(program));
    window.addGame = async (pack) => writeFiles(python, await unpack(await blob(pack)));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser):
    return export(tmp_path_factory.mktemp("site"), *SHIPPED_RULESETS, training=[TRAINING])


@pytest.fixture(scope="module")
def page(site, browser):
    host, page = FileHost(site), browser.new_page()
    page.goto(f"{host.origin}/{parts_of(site).name}/")
    page.evaluate(START, described(site)["python"])
    in_pyodide(page, Path(__file__).with_name("transcript.py").read_text())
    in_pyodide(page, "from tabletop_web.static_site.warm_up import compiled")
    yield page
    page.close()
    host.stop()


def in_pyodide(page, code):
    return page.evaluate("code => python.runPython(code)", code)


@pytest.mark.parametrize("path", SHIPPED_RULESETS, ids=lambda path: path.stem)
def test_a_shipped_game(site, page, path):
    [game] = [game for game in described(site)["games"] if game["name"] == path.stem]
    page.evaluate("pack => addGame(pack)", game["pack"])
    in_pyodide(page, f"game = compiled({game['rules']!r}, {{}}, {game['default_players']})")
    there = json.loads(in_pyodide(page, "json.dumps(transcript(game, 7))"))
    assert there == transcript(tabletop.load(path), 7) and len(there) > 4
    assert in_pyodide(page, f"tabletop.Playouts(game, training={TRAINING}).trained") == 1

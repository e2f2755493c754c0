"""Installing and removing games, and what an installer of plugins is told."""

import json
import subprocess

import pytest
from paths import ROOT

import tabletop
from tabletop import TabletopError
from tabletop.environment.uv_receipt import Receipt
from tabletop.installing.packages import identify


def test_a_lone_ruleset_installs_with_what_it_needs(tmp_path, duel_file, cli, data_folder):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/worth.rules").write_text("define worth(card) = card.pips\n")
    (tmp_path / "decks").mkdir()
    deck = (ROOT / "rulesets/decks/italian.yaml").read_text(encoding="utf-8")
    (tmp_path / "decks/mine.yaml").write_text(deck, encoding="utf-8")
    text = duel_file.read_text().replace('deck "french"', 'deck "mine"\nuse worth')
    duel_file.write_text(text.replace("card.pips", "worth(card)"))
    variant = tmp_path / "short_duel.rules"
    variant.write_text('extend duel\ngame "Short Duel"\noption rounds = 1\n')

    assert cli("install", variant).status == 0
    variant.write_text("extend nothing\n")
    assert cli("install", variant).status == 1
    for path in (duel_file, variant, tmp_path / "lib/worth.rules", tmp_path / "decks/mine.yaml"):
        path.unlink()
    assert len(tabletop.load("short_duel").deck.cards) == 40
    names = [game["name"] for game in json.loads(cli("games", "--json").out)]
    assert "short_duel" in names and "duel" not in names

    assert cli("uninstall", "short_duel").status == 0
    assert not list((data_folder / "games").iterdir())


def test_a_shipped_game_is_neither_replaced_nor_removed(duel_file, cli):
    assert "already a game" in cli("install", duel_file.rename(duel_file.with_stem("old_maid"))).err
    for name in ("old_maid", "tabletop_bots", "tabletop-framework"):
        assert "part of Tabletop" in cli("uninstall", name).err
    assert cli("uninstall", "..").status == 1


@pytest.mark.parametrize("answer", ["", "\n", "n\n", "yesterday\n"])
def test_nothing_is_installed_without_a_yes(cli, monkeypatch, answer):
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: pytest.fail("an installer ran"))
    result = cli("install", ROOT / "examples/ferry_plugin", typed=answer)
    assert result.status == 1 and "runs code" in result.out


@pytest.mark.parametrize(
    "spec, requirement",
    [
        ("Some_Plugin>=2", "Some_Plugin>=2"),
        ("https://example.invalid/a/b", "git+https://example.invalid/a/b"),
        ("git+https://example.invalid/b.git@v1", "git+https://example.invalid/b.git@v1"),
        ("git@example.invalid:a/b.git", "git+ssh://git@example.invalid/a/b.git"),
        ("https://example.invalid/b-1.whl", "https://example.invalid/b-1.whl"),
    ],
)
def test_a_package_is_named_as_installers_want(spec, requirement):
    assert identify(spec).requirement == requirement


@pytest.mark.parametrize("spec", ["tabletop", "Tabletop==1", "-rlist", "./gone", "gone.whl", ""])
def test_what_is_no_plugin_never_reaches_an_installer(spec):
    with pytest.raises(TabletopError):
        identify(spec)


def test_a_uv_receipt_is_repeated_less_one_package(tmp_path):
    receipt = Receipt("""\
[tool]
requirements = [
    { name = "tabletop-framework", extras = ["web"], editable = "/src/table top" },
    { name = "old", directory = "/src/old" },
    { name = "six", marker = "os_name == 'nt'", specifier = ">=1" },
    { name = "far", git = "https://example.invalid/far?subdirectory=py&rev=v1" },
]
constraints = [{ name = "lark", specifier = "<2" }]

[tool.options]
prerelease = "allow"
""")
    assert receipt.arguments(["old"], tmp_path) == [
        *("--editable", "tabletop-framework[web] @ file:///src/table%20top"),
        *("--with", "six>=1 ; os_name == 'nt'"),
        *("--with", "far @ git+https://example.invalid/far@v1#subdirectory=py"),
        *("--constraints", str(tmp_path / "constraints.txt")),
        *("--config-file", str(tmp_path / "uv.toml")),
    ]
    assert (tmp_path / "constraints.txt").read_text() == "lark<2"
    assert (tmp_path / "uv.toml").read_text().strip() == 'prerelease = "allow"'


def test_a_variant_extends_an_installed_game_which_keeps_its_own_deck(cli, duel_file, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/french.yaml").write_text(
        "ranks: [2, 3, 4, 5, 6]\nsuits: [cups, oars, bells, keys]\n"
    )
    duel_file.write_text(duel_file.read_text().replace("card.pips", "1"))
    assert cli("install", duel_file).status == 0
    variant = tmp_path / "elsewhere" / "short.rules"
    variant.parent.mkdir()
    variant.write_text("extend duel\noption rounds = 1\n")
    game = tabletop.load(variant)
    assert (game.options["rounds"], len(game.deck.cards)) == (1, 20)
    assert [cli(command, variant).status for command in ("test", "install")] == [0, 0]
    save = tmp_path / "short.jsonl"
    assert cli("play", "short", "--seats", "random", "--save", save).status == 0

    usurper = variant.rename(variant.with_name("duel.rules"))
    assert "which it extends" in cli("install", usurper).err
    assert cli("uninstall", "duel").status == 0
    assert "no game called `duel`" in cli("play", "short").err
    assert cli("replay", save).status == 0

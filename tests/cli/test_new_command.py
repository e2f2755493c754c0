"""`tabletop new` writes what works at once, and overwrites nothing."""

from small_games import rules_file

from tabletop import registry


def test_a_new_game_checks_passes_and_plays(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("new", "game", "games/snap_dragon").status == 0
    path = "games/snap_dragon.rules"
    assert "no faults found" in cli("check", path).out
    assert "1 test passed" in cli("test", path).out
    played = cli("play", path, "--seats", "random", "--seed", 1)
    assert (played.status, "Snap Dragon" in played.out) == (0, True)


def test_a_new_game_never_overwrites(tmp_path, cli):
    mine = rules_file(tmp_path, "mine")
    for name in (mine, mine.with_suffix("")):
        ran = cli("new", "game", name)
        assert (ran.status, "already exists" in ran.err) == (1, True)
    assert mine.read_text() == "mine"
    assert cli("new", "game", tmp_path / 'a"b').status == 2


def test_a_new_plugin_loads_and_overwrites_nothing(tmp_path, cli, monkeypatch, add_plugin):
    assert cli("new", "plugin", tmp_path / "my-bot").status == 0
    assert "already exists" in cli("new", "plugin", tmp_path / "my-bot").err
    assert "taken" in cli("new", "plugin", tmp_path / "random").err
    assert cli("new", "plugin", tmp_path / "9 lives").status == 2
    monkeypatch.syspath_prepend(tmp_path / "my-bot/src")
    registry.current().add(registry.Plugin("my-bot", "", ""), lambda: __import__("tabletop_my_bot"))
    assert cli("play", "old_maid", "--seats", "my_bot:whim=0.9").err == ""

"""How games that a stranger has installed appear in a lobby."""

from tabletop import folders
from tabletop.presentation import Setting, listings

BARE = """game "Bare"
players 2 to 3, usually 3
option high_stakes = false
option goal = 5 in 1 to 9 "The points that win."
rules:
    ask seat(0) to go
highest score wins
"""


def test_a_game_with_no_family_deck_or_help_is_listed_and_a_broken_one_is_not(
    data_folder, monkeypatch
):
    pig = {"pig": folders.shipped_games()["pig"]}
    monkeypatch.setattr(folders, "shipped_games", lambda: dict(pig))
    for name, text in [("bare", BARE), ("broken", "game")]:
        (folder := data_folder / "games" / name).mkdir(parents=True)
        (folder / f"{name}.rules").write_text(text)
    dice, bare = listings()
    assert (dice.name, len(dice.dice), dice.cards) == ("pig", 3, ())
    assert (bare.family, bare.summary, bare.cards, bare.dice) == ("Other games", "", (), ())
    assert (bare.player_counts, bare.default_players) == ((2, 3), 3)
    assert bare.settings == (
        Setting("high_stakes", "High stakes", False, (True, False)),
        Setting("goal", "The points that win", 5, range(1, 10)),
    )

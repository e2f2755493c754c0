"""What happens at a table where the bot has every seat."""

from collections.abc import Iterator
from pathlib import Path

from matches import one_hand, played_out, shown, trained
from results_page import head, row

import tabletop

NOUGHTS = Path(__file__).with_name("noughts.rules")


def ends(game: tabletop.Game, bot: str, seeds: range) -> list[tabletop.State]:
    trained(game, bot)
    return [played_out(game, [bot] * game.default_players, seed) for seed in seeds]


def table(bot: str, seeds: range) -> Iterator[str]:
    yield head("Game", "Games", "Measure", f"`{bot}`")
    drawn = [len(state.winners) == 2 for state in ends(tabletop.load(NOUGHTS), bot, seeds)]
    yield row("Noughts and Crosses", len(drawn), "Drawn", f"{sum(drawn) / len(drawn):.0%}")
    scores = [state.scores[0] for state in ends(tabletop.load("soundings"), bot, seeds[::2])]
    yield row("Soundings", len(scores), "Score, of 21", shown(scores, ".1f"))
    for name in ("bridge", "skat"):
        hands = ends(game := one_hand(name), bot, seeds)
        bid = [state for state in hands if state.value("declarer") is not None]
        made = [state.scores[state.value("declarer")] > 0 for state in bid]
        yield row(game.title, len(hands), "Passed out", f"{1 - len(bid) / len(hands):.0%}")
        yield row(game.title, len(bid), "Contracts made", f"{sum(made) / max(1, len(made)):.0%}")

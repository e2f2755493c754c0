"""How the rule-of-thumb bots fare: `python benchmarks/rule_of_thumb_bots.py`."""

from collections.abc import Iterator
from statistics import mean, stdev

from results_page import argument_parser, head, publish, row

import tabletop

FIRST_SEED = 1_000_000
TABLES = [
    ("black_maria", ["ducker", "random", "random", "random"]),
    ("black_maria", ["ducker", *["random"] * 7]),
    ("old_maid", ["wily", "ordinary"]),
    ("old_maid", ["wily", "ordinary", "wily", "ordinary"]),
    ("old_maid", ["wily", "ordinary", "ordinary", "ordinary"]),
]


def scores(game: tabletop.Game, seats: list[str], seed: int) -> list[int]:
    table = tabletop.Table(game, seats, seed)
    while not table.is_over:
        table.play_bot()
    return list(table.view(None).scores)


def table(games: int) -> Iterator[str]:
    yield head("Game", "Seats", "Mean score a seat, with its standard error")
    for name, seats in TABLES:
        game = tabletop.load(name, {"hands": 1} if name == "black_maria" else None)
        results = [scores(game, seats, FIRST_SEED + n) for n in range(games)]
        counts, figures = [], []
        for bot in dict.fromkeys(seats):
            own = [mean(s for s, who in zip(r, seats, strict=True) if who == bot) for r in results]
            counts.append(f"{seats.count(bot)} `{bot}`")
            figures.append(f"`{bot}` {mean(own):.3g} ± {stdev(own) / games**0.5:.2g}")
        yield row(game.title, ", ".join(counts), ", ".join(figures))


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("games", nargs="?", type=int, default=500, help="of each row")
    given = parser.parse_args()
    publish("rule-of-thumb", table(given.games), given.write)

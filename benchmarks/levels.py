"""Each level of the bot against the one below it."""

from collections.abc import Iterator

from matches import between_bots, in_errors, leads, one_hand, shown, trained
from results_page import head, row

# Games of several families, each with its share of the deals: short or lucky hands need more.
GAMES = {
    "hearts": 1,
    "euchre": 3,
    "oh_hell": 1,
    "gin_rummy": 2,
    "cribbage": 3,
    "scopa": 1.5,
    "president": 1,
    "dominoes": 3,
    "golf": 1,
    "texas_holdem": 4,
}
EASY, NORMAL = "search:level=easy", "search:level=normal"


def table(hard: str, seeds: range) -> Iterator[str]:
    """The lower levels are further apart, so they play fewer deals."""
    steps = ("`easy` over `random`", "`normal` over `easy`", "`hard` over `normal`")
    yield head("Game", "Deals", *steps, "Training")
    for name, share in GAMES.items():
        game, deals, cells = one_hand(name), round(len(seeds) * share), []
        seconds = [trained(game, bot) for bot in (EASY, NORMAL, hard)]
        counts = max(2, deals // 3), max(2, deals // 3), deals
        for *bots, count in zip(
            (EASY, NORMAL, hard), ("random", EASY, NORMAL), counts, strict=True
        ):
            played = range(seeds.start, seeds.start + count)
            lead = leads(game, [between_bots(game, bots[0], bots[1], seed) for seed in played])
            cells.append(f"{shown(lead)} ({in_errors(lead)})")
        training = ", ".join(f"{each:.1f}" for each in seconds)
        yield row(game.title, ", ".join(map(str, counts)), *cells, f"{training} s")

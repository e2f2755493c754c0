"""The bot at poker: against a perfect opponent in the small games, and scripted ones at Hold'em."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from math import perm
from typing import Any

import pyspiel  # type: ignore[import-not-found, unused-ignore]
from matches import between_bots, in_errors, leads, one_hand, played_out, shown, trained
from results_page import head, row

import tabletop

# Each game's cards and moves, in OpenSpiel's order.
SMALL_GAMES = {
    "leduc_poker": ("JH JS QH QS KH KS", {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}),
    "kuhn_poker": ("JS QS KS", {"fold": 0, "check": 0, "bet": 1, "call": 1}),
}


def positions(name: str, first_seed: int) -> dict[str, tabletop.View]:
    """A view for each of OpenSpiel's information states, in the first hand of a whole game."""
    game, their_game, found = tabletop.load(name), pyspiel.load_game(name), {}
    cards, actions = SMALL_GAMES[name][0].split(), SMALL_GAMES[name][1]

    def visit(state: tabletop.State, twin: Any, board: int) -> None:
        twin = twin.child(board) if twin.is_chance_node() else twin
        if not twin.is_terminal():
            found.setdefault(twin.information_state_string(), state.view(state.to_move))
            for move in state.legal_moves():
                (after := state.clone()).apply(move)
                visit(after, twin.child(actions[move]), board)

    deals = set()
    for seed in count(first_seed):
        state = game.start(seed=seed)
        dealt = *state.cards("hand", 0), *state.cards("hand", 1), state.cards("stock")[-1]
        if (deal := tuple(cards.index(card.code) for card in dealt)) not in deals:
            deals.add(deal)
            visit(state, their_game.new_initial_state().child(deal[0]).child(deal[1]), deal[2])
        if len(deals) == perm(len(cards), 3):
            break
    return found


def exploitability_table(bot: str, seeds: range) -> Iterator[str]:
    """The bot samples its move from chances that a search gives, so those are averaged."""
    settings = dict(part.split("=") for part in bot.split(":")[1:])
    budget: dict[str, Any] = (
        {"playouts": int(settings["playouts"])}
        if "playouts" in settings
        else {"ms": float(settings.get("ms", 50))}
    )
    yield head("Game", "Information states", f"`{bot}`", "`policy`", "`random`")
    for name, (_, actions) in SMALL_GAMES.items():
        views, playouts = positions(name, seeds.start), tabletop.Playouts(tabletop.load(name))
        while playouts.train():
            pass

        def chances(view: tabletop.View, budget: dict[str, Any] | None) -> list[tuple[int, float]]:
            odds = Counter(dict.fromkeys(view.legal_moves(), float(budget is None)))
            for seed in seeds if budget else ():
                odds.update({m: chance for m, _, chance in playouts.search(view, seed, **budget)})  # noqa: B023
            return sorted((actions[move], odds[move] / odds.total()) for move in odds)  # noqa: B023

        cells = []
        for each in (budget, {"playouts": 0}, None):
            policy = pyspiel.TabularPolicy(
                {key: chances(view, each) for key, view in views.items()}
            )
            cells.append(f"{pyspiel.exploitability(pyspiel.load_game(name), policy):.3f}")
        yield row(tabletop.load(name).title, len(views), *cells)


class Scripted:
    """Makes the first legal move of those that its script wants."""

    def __init__(self, script: Callable[[tabletop.View], list[str]]) -> None:
        self._script = script

    def choose(self, view: tabletop.View) -> tabletop.Move:
        legal = view.legal_moves()
        return next(move for verb in self._script(view) for move in legal if move.verb == verb)


def tight(view: tabletop.View) -> list[str]:
    """Plays pairs and two high cards. After the flop it needs a pair, and bets with two."""
    own, board = (
        [card.rank.code for card in view.cards(zone) if card] for zone in ("hand", "board")
    )
    matches = max((own + board).count(rank) for rank in own)
    pairs = sum((own + board).count(rank) > 1 for rank in set(own))
    if not board and set(own) <= {"10", "J", "Q", "K", "A"}:
        matches = 2
    is_strong = matches > 2 or pairs > 1 or (not board and set(own) <= {"Q", "K", "A"})
    if is_strong and view.value("current_bet") < 20:
        return ["bet", "raise", "call", "check"]
    return ["check", "call" if matches > 1 else "fold"]


SCRIPTS: dict[str, Callable[[tabletop.View], list[str]]] = {
    "Callers": lambda _: ["check", "call"],
    "Shovers": lambda _: ["all_in", "call", "check"],
    "Tight players": tight,
}


def has_half_in_early(game: tabletop.Game, bot: str, seed: int) -> bool:
    largest = 0

    def is_past_the_first_round(state: tabletop.State) -> bool:
        nonlocal largest
        largest = max(largest, *(state.value("bet", seat) for seat in range(state.players)))
        return bool(state.cards("board")) or state.value("hand_number") > 1

    played_out(game, [bot] * game.default_players, seed, is_past_the_first_round)
    return 2 * largest >= game.options["chips"]


def holdem_table(bot: str, seeds: range) -> Iterator[str]:
    game = tabletop.load("texas_holdem")
    trained(game, bot)
    early = [has_half_in_early(game, bot, seed) for seed in seeds[: len(seeds) // 2 + 1]]
    yield f"At a table of six `{bot}`, {sum(early) / len(early):.1%} of {len(early)} first"
    yield "hands had half a stack in before the flop.\n"
    game = one_hand("texas_holdem")
    trained(game, bot)
    yield head("Three of them against three", "Deals", "Lead in chips", "In errors")
    for name, script in SCRIPTS.items():
        if script is tight:  # Its hands are short, and few chips change sides in them.
            seeds = range(seeds.start, seeds.start + 5 * len(seeds))
        deals = [between_bots(game, bot, lambda _: Scripted(script), seed) for seed in seeds]  # noqa: B023
        yield row(name, len(deals), shown(leads(game, deals)), in_errors(leads(game, deals)))

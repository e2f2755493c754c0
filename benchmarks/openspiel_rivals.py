"""Matches against OpenSpiel's bots. Both engines play each deal in step."""

import time
from collections.abc import Callable, Iterator
from statistics import mean
from typing import Any

import pyspiel  # type: ignore[import-not-found, unused-ignore]
from matches import (
    Played,
    bot_seed,
    in_errors,
    leads,
    ratio_cells,
    shown,
    sides,
    summed,
    trained,
)
from results_page import head, row

import tabletop

GIN = pyspiel.gin_rummy
GIN_CARDS = GIN.GinRummyUtils(13, 4, 10)
GIN_VERBS = {"take": GIN.DRAW_UPCARD_ACTION, "draw": GIN.DRAW_STOCK_ACTION, "pass": GIN.PASS_ACTION}


class Timed:
    """A bot whose processor time is counted, with that of making its view."""

    def __init__(self) -> None:
        self.seconds, self.moves = 0.0, 0

    def move(self, think: Callable[[], Any]) -> Any:
        start = time.process_time()
        move = think()
        self.seconds += time.process_time() - start
        self.moves += 1
        return move

    def __str__(self) -> str:
        return f"{1000 * self.seconds / self.moves:.1f} ms"


def against_ismcts(game: tabletop.Game, ours: str, seed: int, clocks: list[Timed]) -> Played:
    def name(text: str) -> str:
        return text.replace("T", "10")

    ends = []
    for side in sides(4):
        state = game.start(seed=seed)
        twin = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
        twin.apply_action(0)
        actions = {name(twin.action_to_string(action)): action for action in twin.legal_actions()}
        cards = {action: card for card, action in actions.items()}
        for round_of_cards in zip(*(state.cards("hand", seat) for seat in range(4)), strict=True):
            for card in round_of_cards:
                twin.apply_action(actions[str(card)])
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        rival = pyspiel.ISMCTSBot(seed, rollouts, 10.0, 500, -1, most_visited, False, False)
        bots = {seat: tabletop.bot(ours, bot_seed(seed, seat)) for seat in side}
        while (seat := state.to_move) is not None:
            if seat in side:
                move = clocks[0].move(lambda: bots[seat].choose(state.view(seat)))  # noqa: B023
            else:
                move = f"play {cards[clocks[1].move(lambda: rival.step(twin))]}"  # noqa: B023
            state.apply(move)
            twin.apply_action(actions[move.split()[1]])
        assert state.scores == [26 - points for points in twin.returns()]
        ends.append((state, side))
    return summed(ends)


def hearts_table(bot: str, seeds: range) -> Iterator[str]:
    game, clocks = tabletop.load("hearts", {"hands": 1, "passing": False}), [Timed(), Timed()]
    trained(game, bot)
    deals = [against_ismcts(game, bot, seed, clocks) for seed in seeds]
    yield "| Hearts | Deals | Its points | ISMCTS's | Ratio | Its time a move | ISMCTS's |"
    yield "|---|---|---|---|---|---|---|"
    yield f"| `{bot}` | {ratio_cells(deals)} | {clocks[0]} | {clocks[1]} |"


def gin_number(card: tabletop.Card) -> int:
    assert card.suit is not None
    return int(GIN_CARDS.card_int(card.rank.code.replace("10", "T") + card.suit.code.lower()))


def simple_gin_move(rival: Any, twin: Any, state: tabletop.State) -> str:
    action = rival.step(twin)
    if verbs := [verb for verb, number in GIN_VERBS.items() if number == action]:
        return verbs[0]
    verb = "discard"
    if action == GIN.KNOCK_ACTION:
        verb, action = "knock", rival.step(twin.child(action))
    moves = {gin_number(move.args[0]): move for move in state.legal_moves() if move.verb == verb}
    if action in moves:
        return moves[action]
    # OpenSpiel lets it throw back the upcard that it took. Here it sheds most deadwood instead.
    rival.restart()
    hand = [gin_number(card) for card in state.cards("hand", state.to_move)]
    moves = moves or {gin_number(move.args[0]): move for move in state.legal_moves()}
    return moves[min(moves, key=lambda out: GIN_CARDS.min_deadwood([c for c in hand if c != out]))]


def against_simple_gin(game: tabletop.Game, ours: str, seed: int) -> Played:
    """Tabletop scores the hand, so both sides are melded in the best way."""
    ends, their_game = [], pyspiel.load_game("gin_rummy")
    for own in (0, 1):
        state, twin = game.start(seed=seed), their_game.new_initial_state()
        first = state.to_move
        assert first is not None
        for card in [
            *state.cards("hand", first),
            *state.cards("hand", 1 - first),
            *state.cards("discard"),
        ]:
            twin.apply_action(gin_number(card))
        bot = tabletop.bot(ours, bot_seed(seed, own))
        rival = pyspiel.make_simple_gin_rummy_bot(their_game.get_parameters(), int(own == first))
        while (seat := state.to_move) is not None:
            stock = state.cards("stock")
            move = (
                bot.choose(state.view(seat)) if seat == own else simple_gin_move(rival, twin, state)
            )
            state.apply(move)
            if not state.is_over:
                twin.apply_action(GIN_VERBS.get(move) or gin_number(move.args[0]))
                if len(state.cards("stock")) < len(stock):
                    if move == "pass":
                        twin.apply_action(GIN.DRAW_STOCK_ACTION)
                    twin.apply_action(gin_number(stock[-1]))
        ends.append((state, {own}))
    return summed(ends)


def gin_table(bot: str, seeds: range) -> Iterator[str]:
    game = tabletop.load("gin_rummy", {"hands": 1, "target": 1000})
    trained(game, bot)
    deals = [against_simple_gin(game, bot, seed) for seed in seeds]
    yield head("Gin Rummy", "Deals", "Its points", "The simple bot's", "Lead", "In errors")
    points = (f"{mean(column):.2f}" for column in list(zip(*deals, strict=True))[:2])
    yield row(
        f"`{bot}`", len(deals), *points, shown(leads(game, deals)), in_errors(leads(game, deals))
    )

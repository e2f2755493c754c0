"""Random hands beside OpenSpiel's: the tables `openspiel` and `stepping` of speed.py."""

import json
import random
import resource
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pyspiel  # type: ignore[import-not-found, unused-ignore]
from checkouts import Checkout
from results_page import ROOT, head, rewrite, row
from rounds import Timer, games_in, median_rates, medians

import tabletop


class Match(NamedTuple):
    """One hand of a game, as each side names it."""

    ours: str
    players: int
    options: dict[str, object]
    theirs: str
    share: float = 1  # of the usual number of hands, so that every run takes a few seconds
    note: str = ""


HEARTS = Match("hearts", 4, {"hands": 1, "passing": False}, "hearts(pass_cards=false)")
MATCHES = (
    HEARTS,
    Match("oh_hell", 4, {"hands": 1}, "oh_hell(players=4,num_tricks_fixed=10)"),
    Match("euchre", 4, {"hands": 1}, "euchre"),
    Match("spades", 4, {"hands": 1}, "spades"),
    Match("crazy_eights", 4, {"hands": 1}, "crazy_eights(players=4)"),
    Match("gin_rummy", 2, {"hands": 1}, "gin_rummy", 0.5),
    Match("bridge", 4, {"hands": 1}, "bridge(use_double_dummy_result=false)", 2),
    Match("skat", 3, {"hands": 1}, "skat", 2),
    Match("dou_dizhu", 3, {"hands": 1}, "dou_dizhu", 0.25),
    Match("kuhn_poker", 2, {"hands": 1}, "kuhn_poker", 60),
    Match("leduc_poker", 2, {"hands": 1}, "leduc_poker", 30),
    Match("liars_dice", 2, {"hands": 1, "wild": 6, "dice": 1}, "liars_dice", 30, ", one die"),
    Match("liars_dice", 2, {"hands": 1, "wild": 6}, "liars_dice(numdice=5)", 15, ", five dice"),
    Match("yacht", 2, {"count_fifth_die": True, "yacht_is_full_house": True}, "yacht", 0.2),
)


def simulate(checkout: Checkout, match: Match, hands: int) -> tuple[float, Any]:
    """The processor time of the whole command, and the results that it prints."""
    options = [f"--option={name}={json.dumps(value)}" for name, value in match.options.items()]
    words = ["simulate", match.ours, "--players", match.players, *options, "--games", hands]
    start = _time_of_children()
    results = json.loads(checkout.python("-m", "tabletop", *words, "--seed", 1, "--json"))
    assert results["finished"] == hands
    return _time_of_children() - start, results


def _time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def dealt(game: pyspiel.Game) -> pyspiel.State:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))  # these chances are all even
    return state


def rollouts(match: Match) -> Timer:
    """These can start only at a choice, so after the deal. Tabletop's hands include theirs."""
    game, deals = pyspiel.load_game(match.theirs), 16

    def timer(hands: int) -> float:
        each, taken = -(-hands // deals), 0.0
        for seed in range(deals):
            evaluator = pyspiel.RandomRolloutEvaluator(each, seed)
            bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, seed, False)
            state, start = dealt(game), time.process_time()
            bot.mcts_search(state)  # one simulation, which is `each` rollouts from this state
            taken += time.process_time() - start
        return taken * hands / (each * deals)

    return timer


def their_length(match: Match) -> float:
    game, moves, hands = pyspiel.load_game(match.theirs), 0, round(300 * max(match.share, 1))
    for _ in range(hands):
        state = dealt(game)
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
    return moves / hands


def our_length(match: Match, steps: float, hands: int = 100) -> float:
    """The simulator counts each pick of a selection, which is one move to OpenSpiel."""
    game, verbs = tabletop.load(match.ours, match.options), []
    for seed in range(hands):
        state = game.start(match.players, seed)
        while not state.is_over:
            move = random.choice(state.legal_moves())
            verbs.append(move.verb)
            state.apply(move)
    return steps * sum(verb not in ("and", "done") for verb in verbs) / len(verbs)


def stepped(match: Match) -> Timer:
    game = tabletop.load(match.ours, match.options)

    def timer(hands: int) -> float:
        start = time.process_time()
        for seed in range(hands):
            state = game.start(players=match.players, seed=seed)
            while not state.is_over:
                state.apply(random.choice(state.legal_moves()))
        return time.process_time() - start

    timer(1)
    return timer


def their_stepped(match: Match) -> Timer:
    game = pyspiel.load_game(match.theirs)

    def timer(hands: int) -> float:
        start = time.process_time()
        for _ in range(hands):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
        return time.process_time() - start

    return timer


def simulate_table(
    checkout: Checkout, names: Sequence[str], usual: int, seconds: float, rounds: int, write: bool
) -> Iterator[str]:
    yield head(
        "Game",
        "Hands",
        "Hands a second",
        "OpenSpiel's",
        "Ratio",
        "Once started",
        "Ratio once started",
        "Moves a hand",
        "OpenSpiel's",
        "Ratio of moves a second",
        "The same, once started",
    )
    for match in (match for match in MATCHES if match.ours in names):
        simulate(checkout, match, 1)  # writes the bytecode
        timer, rates, hands = rollouts(match), [], max(1, round(usual * match.share))
        their_hands = games_in(seconds, timer)
        for _ in range(rounds):
            taken, results = simulate(checkout, match, hands)
            their_rate = their_hands / timer(their_hands)
            rates.append((hands / taken, hands / results["seconds"], their_rate))
        whole, started, theirs = medians(rates)
        length, other = our_length(match, results["length"]["mean"]), their_length(match)
        yield row(
            *(tabletop.load(match.ours).title + match.note, f"{hands:,}"),
            *(f"{whole:,.0f}", f"{theirs:,.0f}", f"{whole / theirs:.1f}x"),
            *(f"{started:,.0f}", f"{started / theirs:.1f}x"),
            *(f"{length:.1f}", f"{other:.1f}"),
            *(f"{rate * length / theirs / other:.1f}x" for rate in (whole, started)),
        )
        if write and match is HEARTS:
            headline = (
                f"`tabletop simulate` plays {hands:,} random hands of Hearts at {whole:,.0f} a"
                f" second, counting start-up\nand compiling. That is {whole / theirs:.1f} times"
                " the rate of OpenSpiel's C++ in the same run."
            )
            rewrite(ROOT / "README.md", "speed", headline)


def stepping_table(seconds: float, rounds: int) -> Iterator[str]:
    ours, theirs = median_rates([stepped(HEARTS), their_stepped(HEARTS)], seconds, rounds)
    yield head("Game", "Hands a second", "OpenSpiel's binding", "Ratio")
    yield row("Hearts", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}x")


def bots_table(seconds: float, rounds: int) -> Iterator[str]:
    """With one playout a move, nearly all of the time of `search` is spent outside its playouts."""
    game, bots = tabletop.load(HEARTS.ours, HEARTS.options), ("policy", "search:playouts=1")

    def seated(bot: str) -> Timer:
        tabletop.simulate(game, 1, seats=bot)  # trains it
        return lambda hands: tabletop.simulate(game, hands, seats=bot).seconds

    *rates, theirs = median_rates([*map(seated, bots), rollouts(HEARTS)], seconds, rounds)
    yield head("Every seat at Hearts", "Hands a second", "Time a move", "OpenSpiel's", "Ratio")
    for bot, rate in zip(bots, rates, strict=True):
        each = f"{1e6 / rate / 52:,.2f} µs"
        yield row(f"`{bot}`", f"{rate:,.0f}", each, f"{theirs:,.0f}", f"{rate / theirs:.2g}x")

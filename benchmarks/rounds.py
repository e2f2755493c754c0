"""Times contenders in turns, so that a busy moment on the machine favours none of them."""

from collections.abc import Callable, Sequence
from statistics import median

Timer = Callable[[int], float]  # plays so many games, and gives the seconds that they took


def games_in(seconds: float, timer: Timer) -> int:
    """About how many games take so long."""
    games = 16
    while (taken := timer(games)) < seconds / 4:
        games = round(games * seconds / 2 / taken)
    return max(1, round(games * seconds / taken))


def median_rates(timers: Sequence[Timer], seconds: float, rounds: int) -> list[float]:
    sized = [(timer, games_in(seconds, timer)) for timer in timers]
    return medians([[games / timer(games) for timer, games in sized] for _ in range(rounds)])


def medians(rounds: Sequence[Sequence[float]]) -> list[float]:
    """Of each figure that the rounds give."""
    return [median(column) for column in zip(*rounds, strict=True)]

"""The page that `simulate --report` writes."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.simulation import charts, pages, wording
from tabletop.simulation.batch import Batch
from tabletop.simulation.results import Results

_OF_POINTS = "Bars are 95% intervals. The dashed line is the average."


def page(batch: Batch) -> str:
    results = batch.results()
    facts = [("Options", wording.options(results.options) or "none"), *wording.facts(results)]
    parts = [
        pages.remark(wording.setting(results, batch.game.lowest_wins)),
        *map(pages.lead, wording.edges(results, batch.has_dealer)),
        *(_advantages(results, batch.has_dealer) if results.finished else ()),
        pages.facts(facts),
        *(pages.heading(name) + pages.table(grid) for name, grid in wording.grids(results).items()),
        *(_spreads(batch) if results.finished else [pages.remark("No game finished.")]),
    ]
    return pages.page(batch.game.title, "simulation", parts)


def sweep_page(option: str, batches: Sequence[Batch]) -> str:
    game, every = batches[0].game, [batch.results() for batch in batches]
    grids = wording.sweep_grids(option, every)
    parts = [
        pages.remark(wording.sweep_setting(option, every, game.lowest_wins)),
        *(pages.heading(name) + pages.table(grid) for name, grid in grids.items()),
    ]
    if finished := [results for results in every if results.finished]:
        rows = [results.from_first[0] for results in finished]
        labels = [wording.value_of(option, results) for results in finished]
        drawn = charts.advantage(rows, labels, option)
        parts.append(_chart("The first player, by value", _OF_POINTS, drawn))
    return pages.page(game.title, "simulation", parts)


def _advantages(results: Results, has_dealer: bool) -> list[str]:
    kinds = [("first player", "First", results.from_first)]
    kinds += [("first dealer", "Dealer", results.from_dealer)] * has_dealer
    return [
        _chart(
            f"Advantage by seat from the {whom}",
            _OF_POINTS,
            charts.advantage(
                rows, [label, *map(str, range(1, len(rows)))], f"Seats to the {whom}'s left"
            ),
        )
        for whom, label, rows in kinds
    ]


def _spreads(batch: Batch) -> list[str]:
    scores = charts.histogram(batch.tally.scores, "Final score", "scores")
    lengths = charts.histogram(batch.tally.lengths, "Moves", "games")
    return [
        _chart("Spread of scores", "Every seat's score at the end of each game.", scores),
        _chart("Game length", "Forced moves count too.", lengths),
    ]


def _chart(heading: str, note: str, svg: str) -> str:
    return pages.heading(heading) + pages.remark(note) + pages.figure(heading, svg)

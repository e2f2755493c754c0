"""The page that `balance --report` writes."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.balance import findings, wording
from tabletop.balance.study import Study
from tabletop.simulation import charts, pages
from tabletop.simulation.results import Row

_TONES = {
    findings.TOO_STRONG: charts.ALARM,
    findings.NEVER_WORTH_IT: charts.ALARM,
    findings.SHOWS_NOTHING: charts.FAINT,
}


def page(study: Study, found: Row) -> str:
    parts = [pages.remark(" ".join(wording.setting(found)))]
    for topic, question, sentences, method in wording.answers(found):
        parts += pages.heading(question), pages.lead(" ".join(sentences))
        parts += (pages.figure(question, svg) for svg in _charts(study, found, topic))
        if method and found[topic]:
            parts += pages.remark(method), pages.table(wording.grid(found, topic))
    return pages.page(study.game.title, "balance", parts)


def _charts(study: Study, found: Row, topic: str) -> Iterator[str]:
    is_rate = found["measure"] == "win_rate"
    if topic == "length":
        yield charts.histogram(study.survey.lengths, "Moves", "games")
    elif topic == "skill" and is_rate and found["sides"] > 1:
        rows = {
            "Going first": found["first_player"],
            "Leading at half time": found["half_time_leader"],
            "Against random players": found["skill"]["skilled"],
        }
        spans = [
            charts.Span(label, wording.estimate_in(row, "win_rate"))
            for label, row in rows.items()
            if row["low"] is not None
        ]
        yield charts.spans(spans, found["first_player"]["even_share"], "Win rate", is_rate=True)
    elif topic in ("cards", "moves") and found[topic]:
        spans = [
            charts.Span(
                row["name"],
                wording.estimate_in(row, "effect"),
                _TONES.get(row["verdict"], charts.INK),
            )
            for row in found[topic]
        ]
        axis = "Effect on the chance to win" if is_rate else "Effect on the score"
        yield charts.spans(spans, 0, axis, is_rate=is_rate)

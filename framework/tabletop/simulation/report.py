"""One self-contained page of results."""

from __future__ import annotations

from html import escape
from importlib.util import find_spec

from tabletop.backends.outcome import dealer_variable
from tabletop.diagnostics import TabletopError, printable
from tabletop.simulation import wording
from tabletop.simulation.batch import Batch

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2421; background: white;
       max-width: 50rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; }
h2 { margin: 2rem 0 .25rem; font-size: 1.2rem; }
p { margin: .25rem 0; color: #4c5551; }
figure { margin: .5rem 0; overflow-x: auto; }
svg { width: 100%; min-width: 32rem; height: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .75rem; border-bottom: 1px solid #dde2df; text-align: right;
         white-space: nowrap; }
.label { text-align: left; }
dl { display: grid; grid-template-columns: max-content auto; gap: 0 1.5rem; }
dt { font-weight: 600; }
dd { margin: 0; }
"""


def require_charts() -> None:
    if find_spec("matplotlib") is None:
        raise TabletopError(
            "a report needs matplotlib\nhelp: install the extra `tabletop-framework[report]`"
        )


def page(batch: Batch) -> str:
    results, title = batch.results(), _text(batch.game.title)
    facts = [("Options", wording.options(results) or "none"), *wording.facts(results)]
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}: simulation</title><style>{_STYLE}</style><h1>{title}</h1>",
        f"<p>{_text(wording.setting(results, batch.game.lowest_wins))}</p><dl>",
        *(f"<dt>{name}</dt><dd>{_text(fact)}</dd>" for name, fact in facts),
        "</dl>",
        *(f"<h2>{name}</h2>{_table(grid)}" for name, grid in wording.grids(results).items()),
        *(_charts(batch) if results.finished else ["<p>No game finished, so none is drawn.</p>"]),
        "</html>\n",
    ]
    return "\n".join(parts)


def _charts(batch: Batch) -> list[str]:
    from tabletop.simulation import charts

    rows, tally = batch.results().from_dealer, batch.tally
    labels = [str(row["place"]) for row in rows]
    if dealer_variable(batch.game.program(batch.job.players)):
        heading, axis = "Advantage by seat from the dealer", "Seats to the first dealer's left"
        labels[0] = "Dealer"
    else:
        heading, axis = "Advantage by seat", "Seat"
    return [
        _chart(
            heading,
            "Bars are 95% intervals. The dashed line is the table's average.",
            charts.advantage(rows, labels, axis),
        ),
        _chart(
            "Spread of scores",
            "Every seat's score at the end of each game.",
            charts.histogram(tally.scores, "Final score", "scores"),
        ),
        _chart(
            "Game length",
            "Forced moves count too.",
            charts.histogram(tally.lengths, "Moves", "games"),
        ),
    ]


def _chart(heading: str, note: str, svg: str) -> str:
    return (
        f'<h2>{heading}</h2><p>{note}</p><figure role="img" aria-label="{heading}">{svg}</figure>'
    )


def _table(grid: wording.Grid) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        kinds = [' class="label"'] * grid.labels + [""] * (len(cells) - grid.labels)
        pairs = zip(kinds, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{_text(cell)}</{tag}>' for kind, cell in pairs)}</tr>"

    rows = [row("th", grid.head), *(row("td", cells) for cells in grid.rows)]
    return f"<figure><table>{''.join(rows)}</table></figure>"


def _text(text: str) -> str:
    return escape(printable(text))

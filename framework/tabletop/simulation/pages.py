"""The parts of a self-contained HTML page of results."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from importlib.util import find_spec

from tabletop.diagnostics import TabletopError, printable
from tabletop.environment.extras import needs_extra
from tabletop.simulation.wording import Grid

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
.lead { font-size: 1.15rem; color: inherit; margin: .5rem 0; }
dl { display: grid; grid-template-columns: max-content auto; gap: 0 1.5rem; }
dt { font-weight: 600; }
dd { margin: 0; }
"""


def require_charts(extra: str) -> None:
    if find_spec("matplotlib") is None:
        raise TabletopError(f"a report needs matplotlib\nhelp: {needs_extra(extra)}")


def page(title: str, kind: str, parts: Iterable[str]) -> str:
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}: {kind}</title><style>{_STYLE}</style><h1>{_text(title)}</h1>",
    )
    return "\n".join([*head, *parts, "</html>\n"])


def heading(text: str) -> str:
    return f"<h2>{_text(text)}</h2>"


def lead(text: str) -> str:
    return f'<p class="lead">{_text(text)}</p>'


def remark(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def facts(pairs: Iterable[tuple[str, str]]) -> str:
    return f"<dl>{''.join(f'<dt>{name}</dt><dd>{_text(fact)}</dd>' for name, fact in pairs)}</dl>"


def figure(label: str, svg: str) -> str:
    return f'<figure role="img" aria-label="{_text(label)}">{svg}</figure>'


def table(grid: Grid) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        kinds = [' class="label"'] * grid.labels + [""] * (len(cells) - grid.labels)
        pairs = zip(kinds, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{_text(cell)}</{tag}>' for kind, cell in pairs)}</tr>"

    rows = [row("th", grid.head), *(row("td", cells) for cells in grid.rows)]
    return f"<figure><table>{''.join(rows)}</table></figure>"


def _text(text: str) -> str:
    return escape(printable(text))

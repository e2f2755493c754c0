"""Plays into a game on a pseudo-terminal, and saves the screen as terminal.svg."""

import os
import re
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

import pexpect
import pyte

COMMAND = "play black_maria --seed 11 --seats human,ducker,ducker,ducker"
LEAST_MOVES = 20
COLUMNS, ROWS, CELL, LINE, MARGIN = 80, 24, 9, 18, 16
INKS = {
    "8a8a8a": "#8089a0",
    "brightred": "#ff6b7a",
    "cyan": "#6fd3e8",
    "green": "#7fd98a",
    "magenta": "#d79bf0",
}
# Boxes are drawn as lines, which join up whatever the reader's font.
STROKES = {
    "─": "m-4.5 0h9",
    "│": "m0-9v18",
    "╭": "m0 9v-5q0-4 4.5-4",
    "╮": "m0 9v-5q0-4-4.5-4",
    "╰": "m0-9v5q0 4 4.5 4",
    "╯": "m0-9v5q0 4-4.5 4",
    "┬": "m-4.5 0h9m-4.5 0v9",
    "┴": "m-4.5 0h9m-4.5 0v-9",
}


def capture(data_folder: str) -> pyte.Screen:
    """The screen when the person is last to play to a trick, in the second hand."""
    settings = {"TERM": "xterm", "TABLETOP_PACE": "0", "TABLETOP_DATA_DIR": data_folder}
    env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | settings
    arguments = ["-m", "tabletop", *COMMAND.split()]
    child = pexpect.spawn(sys.executable, arguments, env=env, dimensions=(ROWS, COLUMNS))
    screen = pyte.Screen(COLUMNS, ROWS)
    stream, moves = pyte.ByteStream(screen), 0
    while True:
        try:
            stream.feed(child.read_nonblocking(65536, timeout=0.4))
        except pexpect.TIMEOUT:
            shown = "\n".join(screen.display)
            if "Enter goes on" in shown:
                child.send("\r")
            elif offer := re.search(r"(?:Your move|Choose \d): \w+ (.*)", shown):
                cards = offer[1].split()
                last = re.search(r"^Trick +(│...│ *){3}[^│]*$", shown, re.MULTILINE)
                if moves >= LEAST_MOVES and last and 2 < len(cards) < 6:
                    child.close(force=True)
                    return screen
                child.send(cards[0] + "\r")
                moves += 1


def to_svg(screen: pyte.Screen) -> str:
    width, height = COLUMNS * CELL + 2 * MARGIN, ROWS * LINE + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="15" text-anchor="middle" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        f"<title>tabletop {COMMAND}</title>",
        '<rect width="100%" height="100%" rx="8" fill="#1b1e28"/>',
    ]
    for row in range(ROWS):
        y = MARGIN + (row + 0.5) * LINE
        cells = [(MARGIN + (n + 0.5) * CELL, screen.buffer[row][n]) for n in range(COLUMNS)]
        inked = [(x, cell) for x, cell in cells if cell.data.strip()]
        for (fg, bold, stroke), run in groupby(
            inked, lambda pair: (pair[1].fg, pair[1].bold, pair[1].data in STROKES)
        ):
            ink, glyphs = INKS.get(fg, "#e8eaf0"), [(x, cell.data) for x, cell in run]
            if stroke:
                path = "".join(f"M{x:g} {y:g}{STROKES[glyph]}" for x, glyph in glyphs)
                parts.append(f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="1.2"/>')
            else:
                xs = " ".join(f"{x:g}" for x, _ in glyphs)
                words = escape("".join(glyph for _, glyph in glyphs))
                weight = ' font-weight="bold"' * bold
                parts.append(f'<text x="{xs}" y="{y + 5:g}" fill="{ink}"{weight}>{words}</text>')
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(__file__).with_name("terminal.svg").write_text(to_svg(capture(folder)), "utf-8")

"""How loading grows with a ruleset, as a Markdown table: `python benchmarks/scaling.py`.

The largest shipped game is made larger by copying its `rules` block, and the functions that it
calls, so many times over. Each size runs in a process of its own.
"""

import re
from collections.abc import Iterator, Sequence

from checkouts import Checkout
from results_page import ROOT, argument_parser, head, publish, row

GAME = "gin_rummy"
MEASURE = """
import sys, time, tracemalloc, tabletop
tabletop.simulate("pig", 1)  # so that the imports are not counted
if sys.argv[2] == "memory":
    tracemalloc.start()
start = time.process_time()
game = tabletop.load(sys.argv[1], {"hands": 1})
game.start(seed=1).view(0)
played = time.process_time()
tabletop.simulate(game, 1, seed=1)
print(played - start, time.process_time() - played, tracemalloc.get_traced_memory()[1] / 1e6)
"""


def enlarged(copies: int) -> str:
    text = (ROOT / f"rulesets/{GAME}.rules").read_text(encoding="utf-8").split("\ntest ")[0]
    functions = "".join(re.findall(r"(?m)^define .*\n(?: .*\n)*", text))
    [rules] = re.findall(r"(?m)^rules:\n((?: .*\n)+)", text)
    names = re.compile(r"\b(" + "|".join(re.findall(r"define (\w+)", functions)) + r")\(")
    renamed = [
        (names.sub(rf"\1_{n}(", functions), names.sub(rf"\1_{n}(", rules)) for n in range(1, copies)
    ]
    text = text.replace(rules, rules + "".join(body for _, body in renamed))
    return text + "\n" + "".join(defines for defines, _ in renamed)


def table(sizes: Sequence[int]) -> Iterator[str]:
    checkout = Checkout()
    yield head("Size", "Load and play in Python", "Compile to WebAssembly", "Peak of Python's heap")
    for copies in sizes:
        path = checkout.scratch / "large.rules"
        path.write_text(enlarged(copies), encoding="utf-8")
        python, wasm, _ = min(checkout.figures(MEASURE, path, "time") for _ in range(3))
        memory = checkout.figures(MEASURE, path, "memory")[2]
        yield row(f"{copies}x", f"{python:.2f} s", f"{wasm:.2f} s", f"{memory:.0f} MB")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("copies", nargs="*", type=int, default=[1, 2, 5, 10])
    given = parser.parse_args()
    publish("scaling", table(given.copies), given.write)

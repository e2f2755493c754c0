"""How compiling grows with a game's card effects: `python benchmarks/compile_time.py`."""

from collections.abc import Iterator, Sequence

from checkouts import Checkout
from many_effects import many_effects
from results_page import argument_parser, head, publish, row
from rounds import medians

# The WebAssembly is measured on its way to wasmtime.
MEASURE = """
import sys, time, wasmtime
modules, make_module = [], wasmtime.Module.__init__

def note_module(self, engine, code):
    modules.append(code)
    make_module(self, engine, code)

wasmtime.Module.__init__ = note_module

start = time.process_time()
import tabletop
game = tabletop.load(sys.argv[1])
loaded = time.process_time()
state = game.start(seed=1)
started, python_size = time.process_time(), len(state._machine.build.source)
tabletop.bot("search:playouts=1:training=0").choose(state.view(state.to_move))
moved = time.process_time()
wasm_size = sum(len(wasmtime.wat2wasm(m) if isinstance(m, str) else m) for m in modules)
assert python_size and wasm_size, "the generated code was not seen"
print(loaded - start, started - loaded, moved - started, python_size / 1000, wasm_size / 1000)
"""


def table(sizes: Sequence[int], rounds: int) -> Iterator[str]:
    checkout = Checkout()
    yield head("Effects", "Lines", "Load", "Start", "Compile for the bot", "Python", "WebAssembly")
    for effects in sizes:
        text, path = many_effects(effects), checkout.scratch / "many_effects.rules"
        path.write_text(text, encoding="utf-8")
        *seconds, python, wasm = medians([checkout.figures(MEASURE, path) for _ in range(rounds)])
        times = (f"{taken:.2f} s" for taken in seconds)
        lines = len(text.splitlines())
        yield row(effects, f"{lines:,}", *times, f"{python:,.0f} kB", f"{wasm:,.0f} kB")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("effects", nargs="*", type=int, default=[50, 100, 200, 400])
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    if min(given.rounds, *given.effects) < 1:
        parser.error("the numbers of effects and of rounds must be above 0")
    publish("compile-time", table(given.effects, given.rounds), given.write)


if __name__ == "__main__":
    main()

"""Fuzzes the reading and checking of rules. Anything but a safe `RulesError` is a fault.

pip install atheris
python tests/fuzz/fuzz_rules.py -max_total_time=120
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tabletop.compiler.syntax"]):
    from tabletop.compiler.syntax import grammar, read_ruleset
    from tabletop.diagnostics import RulesError
    from tabletop.engine.game import Game

PREAMBLE = 'game "G"\nplayers 2\ndeck "tiny"\nrules:\n    p = seat(0)\n'


def run(path, data):
    path.write_bytes(data)
    try:
        Game(read_ruleset(path))
    except RulesError as fault:
        assert fault.diagnostics and str(fault).replace("\n", "").isprintable()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        corpus, words = Path(scratch, "corpus"), Path(scratch, "words")
        corpus.mkdir()
        every_form = Path(__file__).parents[1] / "compiler" / "syntax" / "every_form.rules"
        # Short samples run a hundred times as often as whole games.
        text = every_form.read_text(encoding="utf-8")
        pieces = re.findall(r"(?m)^( *)(\S.*(?:\n\1 .*)*)", text.replace("rules:\n", ""))
        lines = [("    ", line.strip()) for line in text.split("\n") if line.startswith(" " * 8)]
        for n, (indent, piece) in enumerate(pieces + lines):
            sample = PREAMBLE + indent + piece + "\n"
            (corpus / str(n)).write_text(sample, encoding="utf-8")
        spellings = sorted(grammar.terminals())
        words.write_text("".join(f'" {word} "\n' for word in spellings))
        Path(scratch, "decks").mkdir()
        Path(scratch, "decks", "tiny.yaml").write_text("suits: [hearts]\nranks: [2, 3]")
        path = Path(scratch, "game.rules")
        arguments = [*sys.argv, "-timeout=20", "-max_len=400", f"-dict={words}", str(corpus)]
        atheris.Setup(arguments, lambda data: run(path, data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()

"""Makes random slips in the shipped rulesets, and sees where each is blamed.

python tests/compiler/syntax/slips.py [SLIPS [SEED]]
"""

import random
import re
import string
import sys
from collections import Counter
from dataclasses import dataclass

from tabletop.compiler.syntax import read_ruleset, ruleset_from_texts
from tabletop.diagnostics import Diagnostic, RulesError
from tabletop.engine.game import Game
from tabletop.folders import SHIPPED

KEYS = string.ascii_lowercase + string.digits + "ASQ" + ' ()[]{}:,."=+-<#_' * 2
PARSER_WORDS = re.compile(r"\b(NAME|NUMBER|TEXT|INDENT|DEDENT|[Tt]oken|[Ll]ark)\b|\$END|<\w+>")


@dataclass
class Slip:
    kind: str
    game: str
    line: int
    text: str
    faults: tuple[Diagnostic, ...]

    @property
    def is_blamed(self):
        """Whether the first message, which is what an author reads, is at the slip."""
        place = self.faults[0].place
        return place.line == self.line and place.source.name == f"shipped/{self.game}.rules"

    @property
    def shows_parser_words(self):
        said = " ".join(f"{fault.message} {fault.help}" for fault in self.faults)
        return any(found[0] not in self.text for found in PARSER_WORDS.finditer(said))


def slip_a_character(line, _words, rng):
    at = rng.randrange(len(line))
    key = rng.choice(KEYS)
    change = rng.choice(["", key, key + line[at], line[at] * 2])
    return line[:at] + change + line[at + 1 :]


def slip_a_word(line, words, rng):
    word = rng.choice(list(re.finditer(r"\w+|\S", line)))
    start, end = word.span()
    change = rng.choice([None, rng.choice(words), f"{word[0]} {word[0]}"])
    if change is None:
        return line[:start] + line[end:].removeprefix(" ")
    return line[:start] + change + line[end:]


def slips(count, seed):
    """Anything but a `RulesError` passes through."""
    rng = random.Random(seed)
    rulesets = [read_ruleset(path) for path in sorted(SHIPPED.glob("*.rules"))]
    for n in range(count):
        ruleset = rulesets[n % len(rulesets)]
        key, text = next(iter(ruleset.texts.items()))
        lines = text.split("\n")
        code = [n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
        words = [word for at in code for word in re.findall(r"\w+", lines[at])]
        at = rng.choice(code)
        kind, slip = rng.choice([("character", slip_a_character), ("word", slip_a_word)])
        lines[at] = slip(lines[at], words, rng)
        faults = ()
        try:
            Game(ruleset_from_texts(ruleset.name, {**ruleset.texts, key: "\n".join(lines)}), {})
        except RulesError as fault:
            faults = fault.diagnostics
        except Exception as crash:
            crash.add_note(f"{key}:{at + 1} was changed to {lines[at]!r}")
            raise
        yield Slip(kind, ruleset.name, at + 1, lines[at], faults)


def main(count=3000, seed=1):
    tally = Counter()
    for slip in slips(count, seed):
        for kind in (slip.kind, "all"):
            tally[kind, "made"] += 1
            tally[kind, "rejected"] += bool(slip.faults)
            tally[kind, "blamed"] += bool(slip.faults) and slip.is_blamed
            tally[kind, "jargon"] += slip.shows_parser_words
    print("| Slip | Made | Rejected | First error on the slip's line | With a parser's words |")
    print("|---|---|---|---|---|")
    for kind in ("character", "word", "all"):
        made, rejected = tally[kind, "made"], tally[kind, "rejected"]
        share = tally[kind, "blamed"] / rejected
        print(f"| {kind} | {made:,} | {rejected:,} | {share:.1%} | {tally[kind, 'jargon']} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

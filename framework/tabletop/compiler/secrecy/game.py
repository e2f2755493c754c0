"""Follows the secrets of a whole game."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.locals import Locals
from tabletop.compiler.ir.program import Program
from tabletop.compiler.problems import Problems
from tabletop.compiler.secrecy.control import Surroundings
from tabletop.compiler.secrecy.flow import Analysis
from tabletop.compiler.secrecy.statements import BodyFlow


def follow_secrets(program: Program, locals: Locals, problems: Problems) -> Program:
    """The program without its marks, and with all that the history needs to keep secrets."""

    def followed(used_cards: set[ir.Local], trusted: set[ir.Local]) -> tuple[Analysis, ir.Body]:
        analysis = Analysis(program, locals, problems)
        analysis.used_cards, analysis.trusted = used_cards, trusted
        locals.secret.clear()
        return analysis, BodyFlow(analysis, Surroundings()).body(program.body)

    analysis, body = followed(set(), set())
    # Each of these needs a note at an earlier point, which had been written by then.
    if analysis.used_cards or analysis.starters:
        analysis, body = followed(analysis.used_cards, analysis.starters)
    if analysis.trusted and analysis.asks_secret_player:  # so who moves next proves nothing
        analysis, body = followed(analysis.used_cards, set())
    analysis.leaks.warn_of_chance()
    locals.secret.update(one.number for one in analysis.kept_in_secret & analysis.set_in_secret)
    for own, callers in analysis.results:
        if own.number in locals.secret:  # inlining makes one local of the two
            locals.secret.add(callers.number)
    return replace(program, body=body)

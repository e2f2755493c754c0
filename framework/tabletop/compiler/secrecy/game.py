"""Follows the secrets of a whole game."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir.locals import Locals
from tabletop.compiler.ir.program import Program
from tabletop.compiler.problems import Problems
from tabletop.compiler.secrecy.control import Surroundings
from tabletop.compiler.secrecy.flow import Analysis
from tabletop.compiler.secrecy.statements import BodyFlow


def follow_secrets(program: Program, locals: Locals, problems: Problems) -> Program:
    """The program without its marks, and with all that the history needs to keep secrets."""
    analysis = Analysis(program, locals, problems)
    body = BodyFlow(analysis, Surroundings()).body(program.body)
    if used := analysis.used_cards:
        # A use of a chosen card needs a note at its choice, which had been written by then.
        analysis = Analysis(program, locals, problems)
        analysis.used_cards = used
        body = BodyFlow(analysis, Surroundings()).body(program.body)
    analysis.leaks.warn_of_chance()
    locals.secret.update(one.number for one in analysis.kept_in_secret & analysis.set_in_secret)
    for own, callers in analysis.results:
        if own.number in locals.secret:  # inlining makes one local of the two
            locals.secret.add(callers.number)
    return replace(program, body=body)

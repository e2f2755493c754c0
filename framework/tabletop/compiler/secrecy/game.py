"""Follows the secrets of a whole game."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir.locals import Locals
from tabletop.compiler.ir.program import Program
from tabletop.compiler.problems import Problems
from tabletop.compiler.secrecy.flow import Analysis
from tabletop.compiler.secrecy.leaks import Surroundings
from tabletop.compiler.secrecy.statements import BodyFlow


def follow_secrets(program: Program, locals: Locals, problems: Problems) -> Program:
    """The program without its marks, and with all that the history needs to keep secrets."""
    flow = BodyFlow(Analysis(program, locals, problems), Surroundings())
    return replace(program, body=flow.body(program.body))

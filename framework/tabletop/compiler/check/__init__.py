"""Checks names, types and visibility, and lowers a ruleset to the IR."""

from tabletop.compiler.check.lowering import Lowered, lower
from tabletop.compiler.check.outline import Outline, outline

__all__ = ["Lowered", "Outline", "lower", "outline"]

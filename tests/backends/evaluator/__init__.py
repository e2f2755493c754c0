"""Plays a game by walking its syntax tree, as a second opinion on what rules mean.

It shares nothing with the compiler but the parser, and is written to be plainly right, not fast.
It trusts that the rules have passed the checker, and knows nothing of `test` blocks, of who sees
what, of the wording of texts, or of the limit on steps between choices.
"""

from evaluator.setup import set_table
from evaluator.statements import play
from evaluator.values import Fault

__all__ = ["Fault", "play", "set_table"]

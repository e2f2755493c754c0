"""Reading rules and decks. This is the only home of lark, openpyxl and yaml."""

from tabletop.compiler.syntax.rulesets import read_ruleset, ruleset_from_texts

__all__ = ["read_ruleset", "ruleset_from_texts"]

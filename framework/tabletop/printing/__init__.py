"""A prototype to print: a game's cards with their backs, and then its rules.

It needs the extra `design`. Lengths are in points, and pages count up from their bottom edge.
"""

"""Runs a game as generated Python. `build` generates it, and `machine` runs it."""

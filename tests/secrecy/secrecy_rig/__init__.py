"""Tests the secrecy of small generated rulesets against a list of all their games.

`forms` and `rulesets` write a ruleset, and `every_game` plays all its games. `groups` sorts their
positions by what a seat saw. `look_alikes` and `samples` check a group, and `trial` runs it all.
To see one seed: `python benchmarks/generated_secrets.py --first 7 --count 1 --verbose`.
The tests check more of each ruleset, and `--thorough` does the same.
"""

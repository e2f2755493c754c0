"""Moves as text: how they are written, and how typed ones are read."""

from tabletop.engine.moves.move import Move as Move  # where the pickles of release 1 look for it

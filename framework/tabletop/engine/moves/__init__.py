"""Moves as text: how they are written, and how typed ones are read."""

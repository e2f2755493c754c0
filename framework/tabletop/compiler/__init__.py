"""Turns the text of a game into a program. `pipeline.py` shows every stage."""

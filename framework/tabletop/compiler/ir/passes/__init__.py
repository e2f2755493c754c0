"""Rewrites of a whole program, each of which leaves it playing as before."""

"""Gives every expression of the resolved tree its type."""

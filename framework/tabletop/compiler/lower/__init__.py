"""Turns the typed tree into the IR, for one table size, folding all that is known by then."""

"""Draws worlds that fit a view, inside WebAssembly."""

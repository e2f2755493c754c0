"""Saved games: `format` reads and writes their lines, and `files` keeps them safe on a disk."""

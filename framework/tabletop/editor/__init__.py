"""The language server. Only `requests`, `server` and `positions` know the protocol.

An `Analysis` is the compiler's view of one open file, and `Names` says what each name in it means.
"""

"""Studies how a game is balanced, by playing it with one thing changed at a time.

`study` trains a policy, surveys free play, and then runs an experiment on each of the `subjects`.
All games are played by a `Lab`, in a WebAssembly module that can bar a side from a move.
"""

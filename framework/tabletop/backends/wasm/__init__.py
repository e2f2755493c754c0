"""Compiles the IR to WebAssembly, and runs it on wasmtime.

`emitter.Emitter` writes a whole game as one function, and leaves open how a choice is answered.
`random_games` answers at random, and `search.emitter` by the bot's policy.
"""

"""The sections of docs/strategy.md, one module for each game.

Each has the section's `TEXT`, the `figures` that it quotes, the `USUAL` choices that bear it out,
its `PICTURES`, and the `PLAYERS` that show what its advice is worth.
"""

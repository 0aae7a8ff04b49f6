"""The rules of Golf in plain Python: cards, rules, positions and the game itself."""

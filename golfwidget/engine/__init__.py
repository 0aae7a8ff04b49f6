"""The rules of Golf in plain Python. Nothing here imports any other part of the package.

Read `rules` and `scoring` for what a variant is, `position` for what a player knows, `hole` for
what each move does, and `game` for a match. `saving` and `notes` turn a match into text and back.
A new rule starts as a line in `rule_fields`.
"""

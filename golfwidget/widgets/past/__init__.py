"""Past games: the matches that are kept beside a table's autosave."""

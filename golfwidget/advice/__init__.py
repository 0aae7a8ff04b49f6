"""The Oracle. `oracle` is its public face, and a position passes through the others in order.

`question` checks the arguments and picks the bots, `evaluation` runs the playouts, and `estimates`
turns their sums into figures. `explanation` and `breakdown` put those into words, and `presenter`
lays the words and `charts` out for every display.
"""

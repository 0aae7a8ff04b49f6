"""The Oracle. A position passes through these modules in order.

`question` checks the arguments and picks the bots, `evaluation` runs the playouts, `estimates`
turns their sums into figures, and `breakdown` and `explanation` into words. `presenter` puts those
and the `charts` together for every display. `oracle` is the public face.
"""

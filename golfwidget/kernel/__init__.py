"""The rules and bots again, playing many holes at once: one in each lane of a vector.

The rest of the package calls `playouts` and adds the results up with `tally`. `setup` writes the
kernel's input and runs it. `compiled` is Golf written in the lanes of `simd`, which run as machine
code or, until that has been compiled, on numpy.
"""

"""Computing on vectors of whole numbers, with numpy or as machine code. Nothing here knows Golf.

Kernel code imports `lanes`, `structs` and `jit`, which need only numpy. `compiler` and `llvm` teach
numba the same operations, and are imported when machine code is first compiled or loaded.
"""

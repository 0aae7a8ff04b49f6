"""What the CPU that numba compiles for can do."""

from contextlib import suppress
from typing import Final

from llvmlite import binding
from numba import config


def _cpu_features() -> str:
    if config.CPU_FEATURES is not None:
        return str(config.CPU_FEATURES)
    if config.CPU_NAME is None and config.ENABLE_AVX:
        with suppress(RuntimeError):  # LLVM cannot tell on every platform
            return str(binding.get_host_cpu_features().flatten())
    return ""


HAS_AVX512: Final = "+avx512bw" in _cpu_features()
HAS_AVX2: Final = "+avx2" in _cpu_features()
REGISTER_LANES: Final = 32 if HAS_AVX512 else 16

WIDTH: Final = 2 * REGISTER_LANES
"""Lanes in a vector: two registers' worth, so that one can work while the other waits for a result.

No result depends on it.
"""

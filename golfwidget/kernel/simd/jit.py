"""How functions are compiled, and how the machine code is kept for next time."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core import compiler
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.extending import lower_builtin

from golfwidget.kernel.simd.emit import NARROW_BITS, Builder, Value
from golfwidget.kernel.simd.lanes import NumbaType, add_typing
from golfwidget.kernel.simd.structs import Context, Signature

Function = TypeVar("Function", bound=Callable[..., Any])
CompileResult = Any


def compiled(function: Function) -> Function:
    """Make a function callable from compiled code."""
    return _callable(function, lambda operands: _translate(function, operands, inline=False))


def inlined(function: Function) -> Function:
    """Make a function callable from compiled code, and have it inlined there."""
    return _callable(function, lambda operands: _translate(function, operands, inline=True))


def by_size(narrow: Function, wide: Function) -> Function:
    """Choose between two functions by the elastic size of their first argument, a struct.

    Only the one that is chosen gets compiled.
    """

    def either(*arguments: object) -> None:
        raise TypeError("This function exists only inside compiled ones.")

    def translate(operands: tuple[NumbaType, ...]) -> CompileResult:
        is_narrow = operands[0].elastic_bits == NARROW_BITS
        return _translate(narrow if is_narrow else wide, operands, inline=is_narrow)

    return _callable(cast("Function", either), translate)


def entry_point(function: Function) -> Function:
    """Make a function callable from Python, without the GIL, and cached on disk where possible."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # there is no folder to write to
        dispatcher._cache = _PackageCache(function)  # noqa: SLF001
    return cast("Function", dispatcher)


def _callable(
    function: Function, translate: Callable[[tuple[NumbaType, ...]], CompileResult]
) -> Function:
    def generic(self: object, arguments: tuple[NumbaType, ...], keywords: object) -> Signature:
        return translate(tuple(map(types.unliteral, arguments))).signature

    def lower(context: Context, builder: Builder, signature: Signature, values: Value) -> Value:
        result = translate(tuple(signature.args))
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    add_typing(function, generic)
    lower_builtin(function, types.VarArg(types.Any))(lower)
    return function


@cache
def _translate(function: object, operands: tuple[NumbaType, ...], inline: bool) -> CompileResult:
    """Turn a function into LLVM IR, but not yet into machine code."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt, flags.error_model = False, "numpy"  # nothing here allocates or raises
    flags.forceinline = inline
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _LinkOnlyLibrary(target.codegen(), "lanes")
    return compiler.compile_extra(typing, target, function, operands, None, flags, {}, library)


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Leaves all optimising to the entry point.

    numba would optimise each function and make its machine code again in every caller above it,
    which took most of the time to compile.
    """

    def _optimize_functions(self, module: Context) -> None:
        module.data_layout = str(self.codegen.target_data)

    def _optimize_final_module(self) -> None:
        """Leave the IR as it is."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _PackageCache(FunctionCache):  # type: ignore[misc]
    """A cache that goes stale when any kernel source changes, and never stops a run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba would only watch the file that defines the function, not those that it calls.
        self._cache_file._source_stamp = _source_digest()  # noqa: SLF001
        self._beside_source = Path(function.__code__.co_filename).parent / "__pycache__"

    def load_overload(self, signature: object, context: Context) -> object:
        with suppress(Exception):  # a damaged file is compiled again
            own = super().load_overload(signature, context)
            return own or self._load_installed(signature, context)
        with suppress(OSError):
            self.flush()
        return None

    def _load_installed(self, signature: object, context: Context) -> object:
        """Read what an administrator compiled; numba passes over a folder it cannot write to."""
        if numba.config.CACHE_DIR:
            return None
        index = IndexDataCacheFile(self._beside_source, self._impl.filename_base, _source_digest())
        saved = index.load(self._index_key(signature, context.codegen()))
        return saved and self._impl.rebuild(context, saved)

    def save_overload(self, signature: object, result: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)


@cache
def _source_digest() -> str:
    package = Path(__file__).parents[2]
    # The bots' constants are compiled into their twins.
    sources = sorted([*package.glob("kernel/**/*.py"), *package.glob("bots/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()

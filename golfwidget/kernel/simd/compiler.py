"""Teaching numba about lanes and structs, and compiling an entry point with it.

This uses numba's internals, so pyproject.toml allows only the releases that have been tried.
"""

from __future__ import annotations

import inspect
import operator
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, Final

import numba
from llvmlite import ir
from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import infer_getattr, lower_builtin, lower_cast, models, register_model

from golfwidget.kernel.simd import lanes, llvm
from golfwidget.kernel.simd.lanes import MASK_BITS, SMALL_BITS
from golfwidget.kernel.simd.llvm import Builder, Emitter, Value
from golfwidget.kernel.simd.structs import VIEWERS, Layout, Member, dtype_of

NumbaType = Any
Context = Any
Signature = Any
CompileResult = Any
Marks = dict[object, str | Callable[[Layout], object]]

_BYTES: Final = ir.IntType(8).as_pointer()
_registered: set[object] = set()


def machine_code(
    function: Callable[..., Any],
    arguments: Sequence[object],
    marks: Marks,
    read: Callable[[str], bytes],
    write: Callable[[str, bytes], None],
) -> Callable[..., Any]:
    """Read a function's code for arguments like these, or else compile and write it.

    The function may call the marked ones. Its code is kept under a key that names types and CPU.
    """
    with global_compiler_lock:
        for marked in marks.copy().keys() - _registered:
            _register_marked(marked, marks)
        for view in VIEWERS.copy().keys() - _registered:
            _register_viewer(view)
        dispatcher, context = _dispatcher(function), cpu_target.target_context
        signature = tuple(map(numba.typeof, arguments))
        key = f"{signature} {context.codegen().magic_tuple()}"
        if signature not in dispatcher.overloads:
            context.refresh()
            with suppress(Exception):  # What is missing or cannot be loaded is compiled.
                saved = pickle.loads(read(key))
                dispatcher.add_overload(compiler.CompileResult._rebuild(context, *saved))  # noqa: SLF001
        if signature not in dispatcher.overloads:
            dispatcher.compile(signature)
            result = dispatcher.overloads[signature]
            if not result.library.has_dynamic_globals:  # addresses that only this process has
                write(key, dumps(result._reduce()))  # noqa: SLF001
    return dispatcher  # type: ignore[no-any-return]


_dispatcher: Final = cache(numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True))


def add_typing(function: object, generic: Callable[..., NumbaType]) -> None:
    """Have numba ask `generic` for the signature of each call to `function`."""
    template = type("Template", (AbstractTemplate,), {"key": function, "generic": generic})
    infer_global(function, types.Function(template))


def _register_marked(function: object, marks: Marks) -> None:
    def translated(operands: tuple[NumbaType, ...]) -> CompileResult:
        chosen = function
        while not isinstance(mark := marks[chosen], str):
            chosen = mark(operands[0].layout)
        return _translate(chosen, operands, inlining=mark)

    def generic(self: object, arguments: tuple[NumbaType, ...], keywords: object) -> Signature:
        return translated(tuple(map(types.unliteral, arguments))).signature

    def lower(context: Context, builder: Builder, signature: Signature, values: Value) -> Value:
        result = translated(tuple(signature.args))
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    add_typing(function, generic)
    lower_builtin(function, types.VarArg(types.Any))(lower)
    _registered.add(function)


@cache
def _translate(function: object, operands: tuple[NumbaType, ...], inlining: str) -> CompileResult:
    """Turn a function into LLVM IR, not yet machine code."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt, flags.error_model = False, "numpy"  # nothing here allocates or raises
    flags.forceinline = inlining == "always"
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _LinkOnlyLibrary(target.codegen(), "lanes")
    library.never_inlined = inlining == "never"
    return compiler.compile_extra(typing, target, function, operands, None, flags, {}, library)


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Leaves all optimising to the entry point.

    numba would optimise each function and make its machine code again in every caller above it,
    which took most of the time to compile.
    """

    never_inlined = False

    def add_ir_module(self, module: ir.Module) -> None:
        """Keep LLVM from unrolling loops of unknown length: here they go round only a few times."""
        rule = module.add_metadata(["llvm.loop.unroll.runtime.disable"])
        loop = module.add_metadata([rule])
        loop.operands = (loop, rule)
        for block in (block for function in module.functions for block in function.blocks):
            if block.terminator.opname == "br":
                block.terminator.set_metadata("llvm.loop", loop)
        for function in module.functions if self.never_inlined else ():
            if function.blocks:
                function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Context) -> None:
        module.data_layout = str(self.codegen.target_data)

    def _optimize_final_module(self) -> None:
        """Leave the IR as it is."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LanesType(types.Type):  # type: ignore[misc]
    """The numba type of lanes of some number of bits."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(name=f"Lanes{bits}")

    def unify(self, context: object, other: NumbaType) -> NumbaType:
        """Let a variable that is given both sizes hold the wider."""
        return LanesType(max(self.bits, other.bits)) if isinstance(other, LanesType) else None


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: object, lanes: LanesType) -> None:
        super().__init__(manager, lanes, llvm.vector_type(lanes.bits))
        # As a vector, a mask would be passed to a function one lane at a time.
        self._passed_as = (
            ir.IntType(self.be_type.count) if lanes.bits == MASK_BITS else self.be_type
        )

    def get_argument_type(self) -> ir.Type:
        return self._passed_as

    def as_argument(self, builder: Builder, value: Value) -> Value:
        return builder.bitcast(value, self._passed_as)

    def from_argument(self, builder: Builder, value: Value) -> Value:
        return builder.bitcast(value, self.be_type)


@lower_cast(LanesType, LanesType)  # type: ignore[untyped-decorator]
def _cast(context: object, builder: Builder, source: object, to: LanesType, value: Value) -> Value:
    return llvm.resize(builder, value, to.bits)


@cache
def _result_type(emitter: Emitter, operands: tuple[NumbaType, ...]) -> NumbaType:
    """Find an operation's type by emitting it into a scrap function, so it is stated only once."""
    llvm_types = [
        llvm.vector_type(operand.bits)
        if isinstance(operand, LanesType)
        else ir.IntType(getattr(operand, "bitwidth", 1))
        for operand in operands
    ]
    scrap = ir.Function(ir.Module(), ir.FunctionType(ir.VoidType(), llvm_types), "scrap")
    result = emitter(ir.IRBuilder(scrap.append_basic_block()), *scrap.args)
    if llvm.bits_of(result):
        return LanesType(llvm.bits_of(result))
    return types.boolean if result.type.width == 1 else types.int64


def _register_operation(function: Emitter, emitter: Emitter, *, is_operator: bool) -> None:
    """An operator is ours only where some operand is lanes."""
    accepted = (LanesType, types.Integer, types.Boolean)

    def generic(self: object, arguments: tuple[NumbaType, ...], keywords: object) -> NumbaType:
        operands = tuple(map(types.unliteral, arguments))
        is_ours = not is_operator or any(isinstance(each, LanesType) for each in operands)
        if is_ours and all(isinstance(each, accepted) for each in operands):
            return _result_type(emitter, operands)(*operands)
        return None

    def lower(context: object, builder: Builder, signature: object, values: list[Value]) -> Value:
        return emitter(builder, *values)

    add_typing(function, generic)
    for pattern in product(accepted, repeat=len(inspect.signature(function).parameters)):
        if not is_operator or LanesType in pattern:
            lower_builtin(function, *pattern)(lower)


def _register_operations() -> None:
    for name, form in product(llvm.OPERATORS, ("__{}__", "__i{}__")):  # as in + and +=
        if function := getattr(operator, form.format(name), None):
            _register_operation(function, llvm.OPERATORS[name], is_operator=True)
    for function, emitter in llvm.FUNCTIONS.items():
        _register_operation(function, emitter, is_operator=False)


class Pointer(types.Type):  # type: ignore[misc]
    """The numba type of a struct or an array in memory."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.fields = {name: _numba_type(member) for name, member in layout.fields.items()}
        self.item: NumbaType = None if layout.item is None else _numba_type(layout.item)
        super().__init__(f"{layout.name}_{self.item}_{layout.dtype.itemsize}")


@register_model(Pointer)
class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: object, pointer: Pointer) -> None:
        super().__init__(manager, pointer, _BYTES)


@cache
def _numba_type(member: Member) -> NumbaType:
    if isinstance(member, Layout):
        return Pointer(member)
    return LanesType(member) if isinstance(member, int) else numba.from_dtype(member)


def _register_viewer(view: object) -> None:
    def lower(context: Context, builder: Builder, signature: Signature, values: Value) -> Value:
        return context.make_array(signature.args[0])(context, builder, values[0]).data

    add_typing(view, lambda self, arguments, keywords: _numba_type(VIEWERS[view])(*arguments))
    lower_builtin(view, types.Array)(lower)
    _registered.add(view)


def _load(builder: Builder, member: NumbaType, address: Value) -> Value:
    if isinstance(member, Pointer):
        return address
    if member == LanesType(MASK_BITS):
        stored = _load(builder, LanesType(SMALL_BITS), address)
        return builder.icmp_signed("<", stored, ir.Constant(stored.type, None))
    held = cpu_target.target_context.get_value_type(member)
    return builder.load(builder.bitcast(address, held.as_pointer()), align=1)


def _store(builder: Builder, member: NumbaType, address: Value, value: Value) -> None:
    if isinstance(member, Pointer):
        size = ir.IntType(64)(member.layout.dtype.itemsize)
        copy = builder.module.declare_intrinsic("llvm.memcpy", [_BYTES, _BYTES, size.type])
        builder.call(copy, [address, value, size, ir.IntType(1)(0)])
        return
    if member == LanesType(MASK_BITS):
        value = builder.sext(value, llvm.vector_type(SMALL_BITS))
    elif isinstance(member, LanesType):
        value = llvm.resize(builder, value, member.bits)
    target = builder.bitcast(address, value.type.as_pointer())
    store = _WholeStore if isinstance(member, LanesType) else ir.StoreInstr
    instruction = store(builder.block, value, target)
    instruction.align = 1
    builder._insert(instruction)  # noqa: SLF001


class _WholeStore(ir.StoreInstr):  # type: ignore[misc]
    """Volatile, or LLVM would store only the changed lanes, which holds up the next load."""

    def descr(self, text: list[str]) -> None:
        super().descr(text)
        text[-1] = text[-1].replace("store", "store volatile", 1)


def _stored_as(member: NumbaType, value: NumbaType) -> NumbaType:
    return types.unliteral(value) if isinstance(member, LanesType) else member


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Pointer

    def generic_resolve(self, pointer: Pointer, name: str) -> NumbaType:
        return pointer.fields.get(name)


def _field(builder: Builder, pointer: Pointer, base: Value, name: str) -> Value:
    fields: Any = pointer.layout.dtype.fields
    return builder.gep(base, [ir.IntType(64)(fields[name][1] if fields else 0)], inbounds=True)


@lower_getattr_generic(Pointer)  # type: ignore[untyped-decorator]
def _get_field(_: Context, builder: Builder, pointer: Pointer, base: Value, name: str) -> Value:
    return _load(builder, pointer.fields[name], _field(builder, pointer, base, name))


@lower_setattr_generic(Pointer)  # type: ignore[untyped-decorator]
def _set_field(context: Context, builder: Builder, call: Signature, args: Value, name: str) -> None:
    (pointer, given), (base, value) = call.args, args
    member = pointer.fields[name]
    value = context.cast(builder, value, given, _stored_as(member, given))
    _store(builder, member, _field(builder, pointer, base, name), value)


def _register_indexing(read: object, write: object, container: type) -> None:
    """Define `read(source, index)` and `write(source, index, value)`, for one type of source.

    A `Pointer` holds items. A numpy array holds a vector of lanes at every flat index.
    """

    def item_of(source: NumbaType) -> NumbaType:
        return source.item if container is Pointer else LanesType(source.dtype.bitwidth)

    def generic(self: object, arguments: tuple[NumbaType, ...], keywords: object) -> Signature:
        source, _, *value = arguments
        if not isinstance(source, container):
            return None
        if value:
            return types.none(source, types.int64, _stored_as(item_of(source), *value))
        return item_of(source)(source, types.int64)

    def lower(context: Context, builder: Builder, signature: Signature, values: Value) -> Value:
        source, (base, index, *value) = signature.args[0], values
        if container is Pointer:
            size = dtype_of(source.layout.item).itemsize
            index = builder.mul(index, index.type(size), flags=["nsw"])
        else:
            base = context.make_array(source)(context, builder, base).data
        address = builder.gep(base, [index], inbounds=True)
        if not value:
            return _load(builder, item_of(source), address)
        _store(builder, item_of(source), address, *value)
        return context.get_dummy_value()

    for function in (read, write):
        add_typing(function, generic)
    lower_builtin(read, container, types.Integer)(lower)
    lower_builtin(write, container, types.Integer, types.Any)(lower)


_register_operations()
_register_indexing(operator.getitem, operator.setitem, Pointer)
_register_indexing(lanes.read_lanes, lanes.write_lanes, types.Array)

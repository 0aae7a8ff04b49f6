"""ARM's table look-up, compiled on any CPU into a tiny program that runs under qemu."""

import shutil
import struct
import subprocess

import numpy as np
import pytest
from llvmlite import binding, ir

from golfwidget.kernel.simd.llvm import byte_pickers, look_up

ARM = "aarch64-unknown-linux-gnu"
LANES = 32
TABLES = [(8, 16), (16, 16), (8, LANES)]  # bits and entries: all that the kernel asks for there

READ, WRITE, EXIT = 63, 64, 93
SUPERVISOR_CALL = 0xD4000001


def compiled_for_arm(bits, entries):
    """Return a machine and a function that turns a table and its indexes into what is found."""
    vector, module = ir.VectorType(ir.IntType(bits), LANES), ir.Module()
    module.triple = ARM
    kind = ir.FunctionType(ir.VoidType(), [ir.IntType(64), vector.as_pointer()])
    function = ir.Function(module, kind, "look_up")
    builder, (_, memory) = ir.IRBuilder(function.append_basic_block()), function.args
    table = builder.load(memory, align=1)
    index = builder.load(builder.gep(memory, [ir.IntType(64)(1)]), align=1)
    found = look_up(builder, table, index, entries, byte_pickers(ARM, frozenset()))
    builder.store(found, memory, align=1)
    builder.ret_void()
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(ARM).create_target_machine(codemodel="small")
    return machine, binding.parse_assembly(str(module))


def system_call(number, file, size):
    """Instructions that call Linux with a file, the top of the stack and a size."""
    moves = [0xD2800000 | value << 5 | to for to, value in ((0, file), (2, size), (8, number))]
    return [*moves, 0x910003E1, SUPERVISOR_CALL]  # mov x1, sp


def program(machine, module, size):
    """Wrap the function in an executable that reads its operands and writes its result."""
    sections = binding.ObjectFileRef.from_data(machine.emit_object(module)).sections()
    (function,) = (each.data() for each in sections if each.is_text())
    before = [0xD10403FF, *system_call(READ, 0, 2 * size)]  # sub sp, sp, #256
    after = [*system_call(WRITE, 1, size), *system_call(EXIT, 0, 0)]
    words = [*before, 0x94000001 + len(after), *after]  # bl, to the function after all of these
    code = struct.pack(f"<{len(words)}I", *words) + function
    base, start = 0x400000, 120
    elf = struct.pack(
        "<16sHHIQQQI6H", b"\x7fELF\2\1\1", 2, 183, 1, base + start, 64, 0, 0, 64, 56, 1, 0, 0, 0
    )
    segment = struct.pack("<II6Q", 1, 5, 0, base, base, *[start + len(code)] * 2, 0x10000)
    return elf + segment + code


@pytest.mark.parametrize(("bits", "entries"), TABLES)
def test_arm_looks_up_with_one_instruction_for_each_register(bits, entries):
    machine, module = compiled_for_arm(bits, entries)
    assert machine.emit_assembly(module).count("\ttbl") == LANES * bits // 128


@pytest.mark.skipif(not shutil.which("qemu-aarch64"), reason="needs Debian's qemu-user")
@pytest.mark.parametrize(("bits", "entries"), TABLES)
def test_arm_finds_every_entry(bits, entries, tmp_path):
    random, dtype = np.random.default_rng(0), np.dtype(f"<i{bits // 8}")
    table = np.frombuffer(random.bytes(LANES * dtype.itemsize), dtype)
    index = random.permutation(np.arange(LANES) % entries).astype(dtype)
    path = tmp_path / "look_up"
    path.write_bytes(program(*compiled_for_arm(bits, entries), table.nbytes))
    path.chmod(0o700)
    found = subprocess.check_output(["qemu-aarch64", path], input=table.tobytes() + index.tobytes())
    assert found == table[index].tobytes()

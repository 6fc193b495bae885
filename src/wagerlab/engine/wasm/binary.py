"""WebAssembly's binary format, as far as a module of one function and one memory needs it."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from wagerlab.engine.wasm.subset import wrapped
from wagerlab.engine.wasm.survey import Known


class Kind(Enum):
    """A type of number, by its code."""

    INT, FLOAT, BOOL = b"\x7e", b"\x7c", b"\x7f"
    __hash__ = object.__hash__  # which is far quicker than an Enum's own


INT, FLOAT, BOOL = Kind
END, DROP, SELECT, NOT = b"\x0b", b"\x1a", b"\x1b", b"\x45"
OPERATIONS = {
    kind: {name: bytes.fromhex(code) for name, code in (entry.split(":") for entry in listed.split())}
    for kind, listed in {
        INT: "Eq:51 NotEq:52 Lt:53 Gt:55 LtE:57 GtE:59 Add:7c Sub:7d Mult:7e BitAnd:83 BitOr:84 BitXor:85 "
        "LShift:86 RShift:87 lowest_bit:7a bit_count:7b quotient:7f unsigned_shift:88",
        FLOAT: "Eq:61 NotEq:62 Lt:63 Gt:64 LtE:65 GtE:66 Add:a0 Sub:a1 Mult:a2 Div:a3 abs:99 floor:9c",
        BOOL: "BitAnd:71 BitOr:72 BitXor:73",
    }.items()
}
CONVERSIONS = {
    (BOOL, INT): b"\xad",
    (BOOL, FLOAT): b"\xb8",
    (INT, FLOAT): b"\xb9",
    (FLOAT, INT): b"\xfc\x06",
    (INT, BOOL): b"\x42\x00\x52",
    (FLOAT, BOOL): b"\x44" + bytes(8) + b"\x62",
}
# For each NumPy type: the kind of its items, how one is loaded and stored, and its bytes as a power of 2.
_ITEMS = {
    "float64": (FLOAT, b"\x2b", b"\x39", 3),
    "int64": (INT, b"\x29", b"\x37", 3),
    "int32": (INT, b"\x34", b"\x3e", 2),
    "uint8": (INT, b"\x31", b"\x3c", 0),
}
PAGE = 1 << 16


@lru_cache(maxsize=4096)
def number(value: int) -> bytes:
    """Return a whole number in LEB128, which reads the same signed and unsigned unless it is negative."""
    if -64 <= value < 64:
        return bytes([value & 127])
    return bytes([value & 127 | 128]) + number(value >> 7)


def constant(value: float, kind: Kind) -> bytes:
    """Return the instruction that pushes a number."""
    if kind is FLOAT:
        return b"\x44" + struct.pack("<d", value)
    return b"\x42" + number(wrapped(int(value))) if kind is INT else b"\x41" + number(bool(value))


def load(address: int, kind: Kind) -> bytes:
    """Return the instructions that push the number at an address."""
    return constant(0, BOOL) + {INT: b"\x29", FLOAT: b"\x2b", BOOL: b"\x28"}[kind] + b"\0" + number(address)


class Number(NamedTuple):
    """A number to push, which may differ from one kernel to another."""

    known: Known
    kind: Kind


class Item(NamedTuple):
    """An item of an array, with the instructions that load and store it once its address is on the stack."""

    kind: Kind
    load: bytes
    store: bytes


def item(dtype: str, start: int, skipped: int) -> tuple[bytes, Item]:
    """Return the instructions that turn an index into an address, and the item so many further on."""
    kind, load, store, power = _ITEMS[dtype]
    offset = b"\0" + number(start + (skipped << power))
    return b"\xa7\x41" + number(power) + b"\x74", Item(kind, load + offset, store + offset)


@dataclass(eq=False)
class Variable:
    """A local. One with an `address` starts from the number there, and is read there if it never changes."""

    kind: Kind
    index: int
    address: int | None = None
    changes: bool = False

    def set(self) -> bytes:
        """Return the instruction that pops a number into it."""
        self.changes = True
        return b"\x21" + number(self.index)

    def get(self, first: bool = False) -> bytes:
        """Return the instructions that push its value, or its `first` one."""
        if self.address is None or (self.changes and not first):
            return b"\x20" + number(self.index)
        return load(self.address, self.kind)


@dataclass(eq=False)
class Block:
    """The start of a block. A jump to a `loop` goes to its start, and a jump to any other to its END."""

    loop: bool = False
    reached: bool = False  # by a jump


@dataclass
class Jump:
    """A jump to a block that is open. A `conditional` one pops whether to jump."""

    to: Block
    conditional: bool = False


Instruction = bytes | Number | Variable | Block | Jump


def assemble(
    code: list[Instruction], variables: list[Variable], numbers: Mapping[Number, bytes], size: int
) -> bytes:
    """Return a module with a `memory` of at least `size` bytes and a function `run(count)`.

    The count arrives in local 0, as a 32-bit number, and the variables are numbered from 1. `numbers` has
    the instructions for each Number.
    """
    body = [
        each.get(first=True) + each.set() for each in variables if each.changes and each.address is not None
    ]
    blocks: list[Block] = []
    for step in code:
        if isinstance(step, bytes):
            body.append(step)
            if step is END:
                blocks.pop()
        elif isinstance(step, Number):
            body.append(numbers[step])
        elif isinstance(step, Variable):
            body.append(step.get())
        elif isinstance(step, Block):
            blocks.append(step)
            body.append(b"\x03\x40" if step.loop else b"\x02\x40")
        else:
            body.append((b"\x0d" if step.conditional else b"\x0c") + number(blocks[::-1].index(step.to)))
    function = _listed([b"\x01" + each.kind.value for each in variables]) + b"".join(body) + END
    sections = {
        1: [b"\x60\x01" + BOOL.value + b"\x00"],  # the function's type
        3: [b"\x00"],
        5: [b"\x00" + number(size // PAGE + 1)],
        7: [_sized(b"run") + b"\x00\x00", _sized(b"memory") + b"\x02\x00"],
        10: [_sized(function)],
    }
    return b"\0asm\x01\0\0\0" + b"".join(bytes([n]) + _sized(_listed(items)) for n, items in sections.items())


def _sized(data: bytes) -> bytes:
    return number(len(data)) + data


def _listed(items: list[bytes]) -> bytes:
    return number(len(items)) + b"".join(items)

"""Remembering one piece of state outside a player, to tell when it changes and to put it back."""

import copy
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random
from types import CellType
from typing import Any, NamedTuple

from wagerlab.engine.obstacles import HIDDEN_STATE, OUTSIDE_CHANCE, Unexplorable
from wagerlab.engine.table.snapshot import slot_values

ABSENT = object()
_CACHES = ("__slotnames__", "__annotations__")  # which Python itself adds to a class when first asked
CONTAINERS = (list, set, dict, deque, bytearray)


class Watch(NamedTuple):
    """How to read and write one thing, and what it held at first."""

    name: str
    read: Callable[[], Any]
    write: Callable[[Any], object]
    first: Any
    code: str = HIDDEN_STATE

    def changed(self) -> bool:
        """Tell whether it differs from what it was."""
        try:
            now = self.read()
            return now is not self.first and bool(now != self.first)
        except Exception:  # such as an array that was replaced by another
            return True

    def obstacle(self) -> Unexplorable:
        """Return what a change means."""
        if self.code == OUTSIDE_CHANCE:
            return Unexplorable(self.code, f"the player draws from {self.name} rather than self.rng")
        return Unexplorable(self.code, f"the player keeps state outside itself, in {self.name}")


def of_name(name: str, space: dict[str, Any], key: str) -> Watch:
    """Watch a global variable."""

    def write(value: object) -> None:
        if value is ABSENT:
            space.pop(key, None)
        else:
            space[key] = value

    return Watch(name, lambda: space.get(key, ABSENT), write, space.get(key, ABSENT))


def of_cell(name: str, cell: CellType) -> Watch:
    """Watch a variable of a closure."""

    def read() -> object:
        with suppress(ValueError):
            return cell.cell_contents
        return ABSENT

    return Watch(name, read, lambda value: setattr(cell, "cell_contents", value), read())


def of_class(cls: type) -> Watch:
    """Watch a class's attributes."""
    space = vars(cls)

    def write(first: dict[str, Any]) -> None:
        for key in [key for key in space if key not in first and key not in _CACHES]:
            delattr(cls, key)
        for key, value in first.items():
            if space.get(key, ABSENT) is not value:
                setattr(cls, key, value)

    def read() -> Any:
        cached = "__slotnames__" in space or "__annotations__" in space
        return {key: value for key, value in space.items() if key not in _CACHES} if cached else space

    return Watch(f"an attribute of the class {cls.__name__}", read, write, dict(read()))


def of_slots(name: str, owner: object) -> Watch:
    """Watch an object's slots."""

    def write(first: dict[Any, Any]) -> None:
        for slot, value in first.items():
            slot.__set__(owner, value)

    return Watch(name, lambda: slot_values(owner), write, slot_values(owner))


def of_container(name: str, items: Any) -> Watch:
    """Watch the items of one of CONTAINERS."""

    def write(first: Any) -> None:
        items.clear()
        (items.update if isinstance(items, set | dict) else items.extend)(first)

    return Watch(name, lambda: items, write, copy.copy(items))


def of_buffer(name: str, array: Any) -> Watch:
    """Watch the numbers of an array."""
    first = copy.copy(array)
    return Watch(name, array.tobytes, lambda _: array.__setitem__(slice(None), first), array.tobytes())


def of_generator(name: str, generator: Any) -> Watch:
    """Watch one of Python's or NumPy's random generators."""
    if isinstance(generator, Random):
        return Watch(name, generator.getstate, generator.setstate, generator.getstate(), OUTSIDE_CHANCE)
    if hasattr(generator, "get_state"):
        get, put = generator.get_state, generator.set_state
    else:
        bits = getattr(generator, "bit_generator", generator)
        get, put = lambda: bits.state, lambda state: setattr(bits, "state", state)
    first = get()
    return Watch(name, lambda: repr(get()), lambda _: put(first), repr(first), OUTSIDE_CHANCE)

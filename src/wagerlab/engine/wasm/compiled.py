"""A kernel that is ready to run, on any number of threads at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wagerlab.engine.wasm import binary
from wagerlab.engine.wasm.runners import Runner, instantiate
from wagerlab.engine.wasm.subset import wrapped
from wagerlab.engine.wasm.survey import MEMORY, Survey, Values
from wagerlab.engine.wasm.translator import Translator

Array = NDArray[Any]
_translating = threading.Lock()  # Python 3.11 cannot parse on two threads at once
_MOST_KEPT = 32
_AS_KIND: dict[binary.Kind, Callable[[Any], float]] = {
    binary.INT: lambda value: wrapped(int(value)),
    binary.FLOAT: float,
    binary.BOOL: bool,
}


class _Translation(NamedTuple):
    module: bytes
    arrays: dict[object, tuple[int, Array]]  # what the memory starts with


class _Code:
    """The code of a kernel and of all that are built like it.

    A number is written into the module until a kernel comes in which it differs. From then on it is read
    from the memory, so a sweep is compiled once for each number that it varies, and not for each setting.
    """

    def __init__(self, survey: Survey) -> None:
        translator = Translator(survey)
        self.survey, self._code, self._variables = survey, translator.code, translator.variables
        self._written = {n: survey.values[n.known] for n in self._code if isinstance(n, binary.Number)}
        self._read: list[binary.Number] = []
        self._module = b""
        self._layout: object = None

    def translation(self, values: Values) -> _Translation:
        """Return the module and the memory for a kernel with these values."""
        for number in [n for n, first in self._written.items() if repr(first) != repr(values[n.known])]:
            del self._written[number]
            self._read.append(number)
        memory = values[MEMORY]
        addresses = {n: memory.place([_AS_KIND[n.kind](values[n.known])])[0] for n in self._read}
        if (layout := (addresses, memory.size)) != self._layout:
            numbers = {n: binary.constant(value, n.kind) for n, value in self._written.items()}
            numbers |= {n: binary.load(address, n.kind) for n, address in addresses.items()}
            self._module = binary.assemble(self._code, self._variables, numbers, memory.size)
            self._layout = layout
        return _Translation(self._module, memory.arrays())


_kept: list[_Code] = []  # the latest first


def _translate(kernel: Callable[[int], None]) -> _Translation:
    for code in _kept:
        if values := code.survey.of(kernel):
            break
    else:
        code = _Code(survey := Survey(kernel))
        values, survey.values = survey.values, {}  # so that the kernel's arrays are not kept
    _kept[:] = [code, *(other for other in _kept if other is not code)][:_MOST_KEPT]
    return code.translation(values)


class Machine:
    """A compiled kernel with its own copy of every array. Its methods name those by the kernel's own."""

    def __init__(self, translation: _Translation, runner: Runner) -> None:
        self._arrays, self._instance = translation.arrays, runner(translation.module)
        self.run = self._instance.run
        self.changes_seen = 0
        for address, array in self._arrays.values():
            if array.any():
                self._instance.write(address, array.view(np.uint8))

    def write(self, array: Array, values: Array, start: int = 0) -> None:
        """Put values into an array, unless the kernel never reads it."""
        if id(array) in self._arrays:
            self._instance.write(self._arrays[id(array)][0] + start * array.itemsize, values.view(np.uint8))

    def read(self, array: Array, length: int) -> Array:
        """Return the first so many items of an array."""
        values = np.empty(length, array.dtype)
        self._instance.read(self._arrays[id(array)][0], values.view(np.uint8))
        return values


class Compiled:
    """Takes a kernel, which is a function of one count, and what is to run it. Raises TooLarge."""

    def __init__(self, kernel: Callable[[int], None], runner: Runner = instantiate) -> None:
        with _translating:
            self._kernel, self._translation, self._runner = kernel, _translate(kernel), runner
        self._idle: list[Machine] = []
        self._changes: list[tuple[Array, int, int]] = []
        self._lock = threading.Lock()

    def changed(self, array: Array, start: int, end: int) -> None:
        """Have every machine copy a stretch of an array again before it next runs."""
        self._changes.append((array, start, end))

    def forget(self) -> None:
        """Drop the machines, so that the next ones start from the kernel's arrays as they are then."""
        self._idle, self._changes = [], []

    @contextmanager
    def machine(self) -> Iterator[Machine]:
        """Lend a machine that no other thread is using."""
        with self._lock:
            if not self._idle:
                self._idle.append(Machine(self._translation, self._runner))
                self._idle[0].changes_seen = len(self._changes)
            machine = self._idle.pop()
        for array, start, end in self._changes[machine.changes_seen :]:
            machine.write(array, array[start:end], start)
        machine.changes_seen = len(self._changes)
        yield machine
        with self._lock:
            self._idle.append(machine)

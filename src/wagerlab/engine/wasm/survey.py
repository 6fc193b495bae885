"""All that a translation has read from a kernel's objects, so that it can serve other kernels too.

The translator never holds a value from those objects, only a `Known` that stands for it. To decide anything
by one it must `rely` on it. Another kernel has the same code if the same steps give it the same values
wherever they were relied on. Its other numbers may differ, as those of the settings in a sweep do.
"""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray


class Known:
    """Stands for a value that is found before the kernel runs."""

    def __bool__(self) -> NoReturn:
        raise TypeError("A decision must rely on its value.")


KERNEL, MEMORY = Known(), Known()
Values = dict[Known, Any]


class Memory:
    """Where a kernel's arrays and variable attributes lie. Each is given its place when it is first met."""

    def __init__(self) -> None:
        self.size = 0
        self._placed: dict[object, tuple[int, str, Any]] = {}

    def place(self, items: Any, key: object = None) -> tuple[int, str]:
        """Return the address and the NumPy type of an array, or of a list or a tuple of numbers."""
        if (key := key or id(items)) not in self._placed:
            listed = isinstance(items, list | tuple)
            kind = (
                ("float64" if items and isinstance(items[0], float) else "int64") if listed else items.dtype
            )
            self._placed[key] = self.size, str(kind), items
            self.size += 8 * (len(items) if listed else -(-items.nbytes // 8))
        return self._placed[key][:2]

    def arrays(self) -> dict[object, tuple[int, NDArray[Any]]]:
        """Return the address and the contents of each, by its key or else its identity."""
        return {key: (at, np.asarray(items, kind)) for key, (at, kind, items) in self._placed.items()}


class Survey:
    """Takes a kernel. `values` has what each Known stands for in that one."""

    def __init__(self, kernel: object) -> None:
        self.values: Values = {KERNEL: kernel, MEMORY: Memory()}
        self._steps: dict[tuple[int, ...], tuple[Known, Callable[..., Any], tuple[Any, ...]]] = {}
        self._objects: dict[int, Known] = {}
        self._relied: Values = {}

    def find(self, function: Callable[..., Any], *given: Any) -> Any:
        """Return a Known for what a function makes of some values, or just that if none of them is Known."""
        if step := self._steps.get(key := (id(function), *map(id, given))):
            return step[0]
        value = function(*[self.values[each] if type(each) is Known else each for each in given])
        if Known not in map(type, given):
            return value
        known = self._objects.setdefault(id(value), Known()) if hasattr(value, "__dict__") else Known()
        self.values[known], self._steps[key] = value, (known, function, given)
        return known

    def rely(self, function: Callable[..., Any], *given: Any) -> Any:
        """Return what a function makes of some values, which any kernel with this code must agree on."""
        if type(known := self.find(function, *given)) is not Known:
            return known
        return self._relied.setdefault(known, self.values[known])

    def of(self, kernel: object) -> Values | None:
        """Return the values of another kernel, or None if it needs other code."""
        values: Values = {KERNEL: kernel, MEMORY: Memory()}
        for known, function, given in self._steps.values():
            try:
                value = function(*[values[each] if type(each) is Known else each for each in given])
            except Exception:  # it is built otherwise
                return None
            if values.setdefault(known, value) is not value:
                return None
            if known in self._relied and self._relied[known] != value:
                return None
        return values

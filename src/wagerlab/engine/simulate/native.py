"""What both kernels share: SplitMix64's draws, and the endings that only a kernel has."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

from wagerlab.core.chance import ALIAS_BITS

GOAL, BUST, STOP_LOSS, TIME, QUIT = range(5)
# In place of an ending: the table lacks what the session met, or it must be played on the plain loop.
MISSING, PLAIN = -1, -2

F = TypeVar("F", bound=Callable[..., Any])

# Numba mixes a signed and an unsigned number into a float, so kernels convert between them explicitly.
u64: Callable[[Any], Any] = np.uint64
i64: Callable[[Any], int] = np.int64  # type: ignore[assignment]
GAMMA = u64(0x9E3779B97F4A7C15)

# A helper allocates nothing, so counting references to its arrays would be waste. Python never calls it.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """Compile a function that a kernel calls now and then. It is cached as part of the kernel."""
    return numba.njit(**_OPTIONS)(function)  # type: ignore[no-any-return]


def inlined(function: F) -> F:
    """Compile a function into each place where a kernel calls it."""
    return numba.njit(forceinline=True, **_OPTIONS)(function)  # type: ignore[no-any-return]


@inlined
def _output(state: Any) -> Any:
    z = (state ^ (state >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> u64(27))) * u64(0x94D049BB133111EB)
    return z ^ (z >> u64(31))


@inlined
def draw(state: Any, count: Any, spare_bits: Any) -> Any:
    """Return a number below `count`, which must fit in `spare_bits`, for a stream's state."""
    return ((_output(state) >> spare_bits) * count) >> (u64(64) - spare_bits)


@inlined
def weighted_draw(state: Any, rows: Any, shift: Any) -> Any:
    """Return the draw for a stream's state, by an alias table whose rows are laid end to end."""
    number = _output(state) >> u64(64 - ALIAS_BITS)
    row = (number >> shift) * u64(3)
    return rows[row + u64(1) + u64(number >= rows[row])]

"""Each session's own random stream.

The generator is SplitMix64 (Steele, Lea and Flood, 2014). Its n-th output is a function of n alone, so
any session can be played anywhere, in any order. The run's seed gives a base; output number `session` of
the base seeds that session, and each of its outputs picks a draw. Among a few equally likely draws the top 56
bits do, with a bias under 1e-15. Weighted draws go through an alias table.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.chance import ALIAS_BITS, Chance

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
_AT_ONCE = 256

Words = NDArray[np.uint64]


def outputs(seeds: Words, positions: Words) -> Words:
    """Return SplitMix64's outputs at these positions, counted from 0, for these seeds."""
    z = seeds + (positions + np.uint64(1)) * np.uint64(GAMMA)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


def session_seeds(seed: int, sessions: Sequence[int] | NDArray[np.int64]) -> Words:
    """Return the seed of each numbered session of a run."""
    base = outputs(np.array([seed & MASK], np.uint64), np.zeros(1, np.uint64))
    return outputs(base, np.asarray(sessions).astype(np.uint64))


def streams(seed: int, sessions: Sequence[int], chance: Chance) -> Iterator[tuple[Iterator[int], int]]:
    """Yield each session's endless draws, and a seed for its player's own chance."""
    for at in range(0, len(sessions), _AT_ONCE):
        seeds = session_seeds(seed, sessions[at : at + _AT_ONCE])
        for own, first in zip(seeds.tolist(), _draws(seeds[:, None], 0, _AT_ONCE, chance), strict=True):
            yield chain(first.data, _later(own, chance)), own


@lru_cache(maxsize=16)
def alias_rows(chance: Chance) -> NDArray[np.uint64]:
    """Return the rows of the alias table as an array, which is empty for a few equally likely draws."""
    return np.array(chance.alias_table.rows if chance.alias_table else (), np.uint64).reshape(-1, 3)


def _later(seed: int, chance: Chance) -> Iterator[int]:
    start = _AT_ONCE
    while True:
        stop = start + min(start, 1 << 16)
        yield from _draws(np.array([seed], np.uint64), start, stop, chance).data
        start = stop


def _draws(seeds: Words, start: int, stop: int, chance: Chance) -> NDArray[np.uint16]:
    words = outputs(seeds, np.arange(start, stop, dtype=np.uint64))
    if chance.alias_table is None:
        return (((words >> np.uint64(8)) * np.uint64(len(chance))) >> np.uint64(56)).astype(np.uint16)
    numbers = words >> np.uint64(64 - ALIAS_BITS)
    rows = alias_rows(chance)[numbers >> np.uint64(chance.alias_table.shift)]
    return np.where(numbers < rows[..., 0], rows[..., 1], rows[..., 2]).astype(np.uint16)

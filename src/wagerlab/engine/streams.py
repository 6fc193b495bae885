"""Each session's own random stream.

The generator is SplitMix64 (Steele, Lea and Flood, 2014). Its n-th output is a function of n alone, so
any session can be played anywhere, in any order. The run's seed gives a base; output number `session` of
the base seeds that session; the top 56 bits of each of its outputs pick a draw, with a bias under 1e-15.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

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


def streams(seed: int, sessions: Sequence[int], draws: int) -> Iterator[tuple[Iterator[int], int]]:
    """Yield each session's endless draws, from 0 to `draws` - 1, and a seed for its player's own chance."""
    for at in range(0, len(sessions), _AT_ONCE):
        seeds = session_seeds(seed, sessions[at : at + _AT_ONCE])
        for own, first in zip(seeds.tolist(), _draws(seeds[:, None], 0, _AT_ONCE, draws), strict=True):
            yield chain(first.tobytes(), _later(own, draws)), own


def _later(seed: int, draws: int) -> Iterator[int]:
    start = _AT_ONCE
    while True:
        stop = start + min(start, 1 << 16)
        yield from _draws(np.array([seed], np.uint64), start, stop, draws).tobytes()
        start = stop


def _draws(seeds: Words, start: int, stop: int, draws: int) -> NDArray[np.uint8]:
    words = outputs(seeds, np.arange(start, stop, dtype=np.uint64))
    return (((words >> np.uint64(8)) * np.uint64(draws)) >> np.uint64(56)).astype(np.uint8)

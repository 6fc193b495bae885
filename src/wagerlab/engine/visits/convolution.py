"""Adding up `n` independent results by the Fourier transform, on a grid no larger than the total needs.

`values` are the results in ticks, rising. `chances` has a row for each distribution over them.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_WHOLE = 2.0**50  # ticks up to this come through a float unchanged
_MOST_PASSES = 16


class Undecided(NamedTuple):
    """What is left once the results that settle the total alone are set apart.

    For each row, the chance of a total above 0 is `sure`, plus `kept` times that chance for what is left.
    """

    sure: Floats
    kept: Floats
    values: Floats
    chances: Floats


def undecided(values: Floats, chances: Floats, n: int) -> Undecided:
    """Set apart the wins that no losses can undo, and the losses that no wins can. No value may be left."""
    sure, kept = np.zeros(len(chances)), np.ones(len(chances))
    passes = 0
    while len(values) and (passes < _MOST_PASSES or not values[0] < 0 < values[-1]):
        wins = values + (n - 1) * values[0] > 0
        gone = wins if wins.any() else values + (n - 1) * values[-1] <= 0
        if not gone.any():
            break
        share, rest = chances[:, gone].sum(axis=1), chances[:, ~gone].sum(axis=1)
        with np.errstate(divide="ignore"):
            log_none = n * np.where(share < 0.5, np.log1p(-np.minimum(share, 0.5)), np.log(rest))
        if wins.any():
            sure -= kept * np.expm1(log_none)
        kept *= np.exp(log_none)
        values, chances, passes = values[~gone], chances[:, ~gone] / rest[:, None], passes + 1
    return Undecided(sure, kept, values, chances)


def reach(values: Floats, chances: Floats, n: int, missed: float) -> tuple[float, float]:
    """Return how far below and above its mean the total can go, but for a chance of `missed` on each side.

    `chances` is one row. This is Chernoff's bound, at the best of a few rates.
    """
    deviations = (values - values @ chances)[chances > 0]
    chances = chances[chances > 0]
    if not (variance := float(deviations**2 @ chances)):
        return 0.0, 0.0
    rarity, logs = -math.log(missed), np.log(chances)
    normal = math.sqrt(2 * rarity / (n * variance))  # the best rate if the total were normal
    rates = np.geomspace(min(normal, 1 / np.ptp(deviations)) / 2, 2 * normal, 16).tolist()

    def furthest(way: Floats) -> float:
        bounds = ((n * log_sum(logs + rate * way) + rarity) / rate for rate in rates)
        return min(n * max(0.0, float(way.max())), *bounds)

    return furthest(-deviations), furthest(deviations)


def log_sum(logs: Floats) -> float:
    """Return the logarithm of the sum of some numbers, given their logarithms."""
    largest = float(logs.max())
    return largest + math.log(np.exp(logs - largest).sum())


def common_step(values: Floats) -> int | None:
    """Return the largest step that leads from the first value to all others, or None for huge values."""
    if np.abs(values).max() > _WHOLE:
        return None
    return int(np.gcd.reduce((values - values[0]).astype(np.int64)))


def on_grid(values: Floats, chances: Floats, step: float) -> tuple[Floats, Floats]:
    """Return each value as a number of steps from 0 to the point below it, and then to the point above.

    The chances are shared between the two points so that the mean is kept.
    """
    places = values / step
    below = np.floor(places)
    up = places - below
    if not up.any():
        return below, chances
    return np.concatenate([below, below + 1]), np.hstack([chances * (1 - up), chances * up])


def totals(points: Floats, chances: Floats, n: int, width: int) -> Floats:
    """Return each row's chances of the total of `n` points, where totals `width` apart share a place."""
    places = np.mod(points, width).astype(np.int64)
    spectrum = np.fft.rfft([np.bincount(places, row, width) for row in chances])
    matters = np.abs(spectrum) > 1e-30 ** (1 / n)
    spectrum[matters] **= n
    spectrum[~matters] = 0
    return np.fft.irfft(spectrum, width)


def fast_width(least: float) -> int:
    """Return a size of at least this at which the transform is quick: a power of 2, or three times one."""
    power = 1 << max(2, math.ceil(math.log2(least + 1)))
    return 3 * power // 4 if 3 * power // 4 > least else power

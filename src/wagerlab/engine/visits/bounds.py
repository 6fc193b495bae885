"""The chance that `n` sessions come to more than 0, exactly where the grid fits and else between true bounds.

A total far above its mean has a chance too small for the transform's rounding. So the chances are first
tilted, each multiplied by exp(rate * value), until the mean is 0; the tilt is undone in the final sum.
"""

import math

import numpy as np

from wagerlab.engine.visits.convolution import (
    Floats,
    common_step,
    fast_width,
    log_sum,
    on_grid,
    reach,
    totals,
    undecided,
)

_MISSED = 1e-18  # the chance of a total outside the grid, which is less than a float's rounding
_DRIFTED = 1e-10  # the chance that rounding to a coarse grid moves the total further than is allowed for
_NOISE = (
    1e-14  # what the transform's rounding can add to a tilted chance; it matters only to a far smaller one
)
_TINIEST = 1e-300


def chance_above_zero(values: Floats, chances: Floats, n: int, most_points: int) -> tuple[float, float]:
    """Return the least and the most that the chance can be. They meet if `most_points` are enough.

    `values` are whole ticks, rising, and their `chances` are above 0 and add up to 1.
    """
    sure, kept, values, rows = undecided(values, chances[None], n)
    low, high = _bounds(values, rows[0], n, most_points) if len(values) else (0.0, 0.0)
    possible = _TINIEST if len(values) else 0.0
    return min(1.0, float(sure[0] + kept[0] * low)), min(1.0, max(possible, float(sure[0] + kept[0] * high)))


def _bounds(values: Floats, chances: Floats, n: int, most_points: int) -> tuple[float, float]:
    logs = np.log(chances)
    rate = _centring_rate(values, logs)
    if (log_most := n * log_sum(logs + rate * values)) < math.log(_TINIEST):
        return 0.0, 0.0
    span = sum(reach(values, _tilted(values, logs, rate), n, _MISSED))
    step = common_step(values)
    if step and span / step <= most_points:
        needed = (-n * int(values[0])) // step + 1
        return _at_least((values - values[0]) / step, logs, rate * step, n, needed, needed)
    # Rounding moves each result by under a step and by 0 on average, so Hoeffding's bound limits the sum.
    coarse = max(4 * span / most_points, float(np.abs(values).max()) / 2**40)
    drift = math.ceil(min(n, math.sqrt(-n * math.log(_DRIFTED) / 2))) + 1
    points, shared = on_grid(values, chances, coarse)
    low, high = _at_least(points[shared > 0], np.log(shared[shared > 0]), rate * coarse, n, drift, -drift)
    return max(0.0, low - _DRIFTED), min(high / (1 - _DRIFTED), math.exp(log_most))


def _at_least(points: Floats, logs: Floats, rate: float, n: int, more: int, less: int) -> tuple[float, float]:
    """Return a lower bound on the chance that `n` of the points add up to `more`, and an upper for `less`."""
    tilted = _tilted(points, logs, rate)
    mean, (below, above) = n * float(points @ tilted), reach(points, tilted, n, _MISSED)
    first = math.floor(mean - below) - 1
    first = min(first, less) if rate else first
    width = fast_width(mean + above + 2 - first)
    chances = np.roll(totals(points, tilted[None], n, width)[0], -(first % width))

    def reaching(needed: int, noise: float) -> float:
        tail = chances[max(0, needed - first) :]
        scaled = float(tail @ np.exp(-rate * np.arange(len(tail))))
        scaled += noise if scaled < 1e6 * _NOISE else 0
        log_scale = n * log_sum(logs + rate * (points - needed / n))
        return math.exp(min(0.0, log_scale + math.log(scaled))) if scaled > 0 else 0.0

    return reaching(more, -_NOISE), reaching(less, _NOISE)


def _tilted(values: Floats, logs: Floats, rate: float) -> Floats:
    weights = logs + rate * values
    return np.exp(weights - log_sum(weights))


def _centring_rate(values: Floats, logs: Floats) -> float:
    """Return the tilt that lifts the mean to 0, or no tilt if it is not below."""

    def is_below(rate: float) -> bool:
        return bool(values @ _tilted(values, logs, rate) < 0)

    if not is_below(0):
        return 0.0
    low, high = math.log(1e-12 / np.ptp(values)), math.log(2000 / values[-1])
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if is_below(math.exp(middle)) else (low, middle)
    return math.exp(low)

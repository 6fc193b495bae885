"""A 95% interval for the chance that `n` sessions come to more than 0, given only a sample of sessions.

The sample is given random weights many times (the Bayesian bootstrap), and each version is convolved. A
bootstrap knows nothing of what the sample missed, so the lower limit also allows for one more session that
went as badly as any could, and the upper limit for one that went very well. The Clopper-Pearson
interval of a plain chance comes about in the same way.
"""

import math

import numpy as np

from wagerlab.engine.visits.convolution import (
    Floats,
    common_step,
    fast_width,
    on_grid,
    reach,
    totals,
    undecided,
)

_VERSIONS, _OUTSIDE = 200, 4  # a limit is the fourth most extreme version: 2%, to allow for so few of them
_MISSED = 1e-6  # the chance of a total outside the grid
_BATCH = 1 << 20  # numbers transformed at once


class Bootstrap:
    """Takes the sample's values, rising, how often each came, the two sessions to allow for, and a seed."""

    def __init__(self, values: Floats, counts: Floats, worst: float, best: float, seed: int) -> None:
        rng = np.random.default_rng(seed % 2**64)
        # The first row is the sample itself, which shows how far the coarse grid is out.
        weights = np.vstack([counts, rng.gamma(counts, size=(_VERSIONS, len(counts)))])
        unseen = np.append(1e-12, rng.exponential(size=_VERSIONS))[:, None]
        total = weights.sum(axis=1, keepdims=True) + unseen
        self._gloomy = np.append(worst, values), np.hstack([unseen, weights]) / total
        self._rosy = np.append(values, best), np.hstack([weights, unseen]) / total

    def margins(self, n: int) -> tuple[float, float]:
        """Return how far the interval goes below and above the sample's own chance."""
        gloomy, rosy = _chances_above_zero(*self._gloomy, n), _chances_above_zero(*self._rosy, n)
        below = gloomy[0] - np.sort(gloomy[1:])[_OUTSIDE - 1]
        above = np.sort(rosy[1:])[-_OUTSIDE] - rosy[0]
        return max(0.0, float(below)) + _MISSED, max(0.0, float(above)) + _MISSED


def _chances_above_zero(values: Floats, chances: Floats, n: int) -> Floats:
    """Return each row's chance, on a grid whose rounding adds next to nothing to the spread of the total."""
    sure, kept, values, chances = undecided(values, chances, n)
    if not len(values):
        return sure
    below, above = reach(values, chances.mean(axis=0), n, _MISSED)
    step = max(common_step(values) or 0, (below + above) / max(2000, 64 * math.sqrt(n)))
    points, chances = on_grid(values - values[0], chances, step)
    needed = math.floor(-n * values[0] / step) + 1
    spare = 3 * math.sqrt(n)  # for the rounding
    width = fast_width((below + above) / step + 2 * spare)
    firsts = np.floor(n * (chances @ points) - below / step - spare).tolist()
    found, batch = [], max(1, _BATCH // width)
    for at in range(0, len(chances), batch):
        for first, row in zip(firsts[at:], totals(points, chances[at : at + batch], n, width), strict=False):
            found.append(np.roll(row, -(int(first) % width))[min(width, max(0, needed - int(first))) :].sum())
    return np.asarray(sure + kept * np.array(found))

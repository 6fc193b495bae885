"""What was observed in a record, and whether chance explains its distance from what was predicted."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import special

from wagerlab.core.figures import Figure

LEVEL = 0.05
_ENOUGH = 30  # sessions, for their own spread to be trusted
_DRAWS = 4000


def average(values: Sequence[float]) -> Figure:
    """Return the mean of amounts, never negative, with its 95% interval if there are two or more."""
    mean = float(np.mean(values))
    if len(values) < 2:
        return Figure(mean, None, None)
    margin = float(special.stdtrit(len(values) - 1, 1 - LEVEL / 2)) * _error(values)
    return Figure(mean, max(0.0, mean - margin), mean + margin)


def p_of_count(hits: int, total: int, predicted: Figure) -> float | None:
    """Return the two-sided p-value of so many hits, for the nearest chance that the prediction allows."""
    if (chance := _nearest(hits / total, predicted)) is None:
        return None
    chance = min(max(chance, 0), 1)
    at_least = special.bdtrc(hits - 1, total, chance) if hits else 1
    return min(1.0, 2 * float(min(special.bdtr(hits, total, chance), at_least)))


def p_of_mean(values: Sequence[float], predicted: Figure, shape: Mapping[str, Any] | None) -> float | None:
    """Return the two-sided p-value of a mean, or None where it cannot be told.

    A system's results are lopsided, with many small wins and a rare ruin, so that a few sessions say little
    about their own spread. Means are therefore drawn from the predicted `shape` (values and chances) if any.
    """
    mean = float(np.mean(values))
    if (centre := _nearest(mean, predicted)) is None:
        return None
    if math.isclose(mean, centre, rel_tol=1e-9, abs_tol=1e-9):
        return 1.0
    if shape and shape["values"]:
        points, chances = np.array(shape["values"], np.float64), np.array(shape["chances"], np.float64)
        chances /= chances.sum()
        generator = np.random.default_rng(0)  # fixed, so that a file always gets the same answer
        if len(values) < len(points):
            means = generator.choice(points, (_DRAWS, len(values)), p=chances).mean(axis=1)
        else:
            means = generator.multinomial(len(values), chances, _DRAWS) @ points / len(values)
        gaps = means + (centre - points @ chances) - mean
        slack = 1e-6 * max(1, abs(mean))
        return min(1.0, 2 * (int(min((gaps >= -slack).sum(), (gaps <= slack).sum())) + 1) / (_DRAWS + 1))
    if len(values) < _ENOUGH or not (error := _error(values)):
        return None
    return 2 * float(special.stdtr(len(values) - 1, -abs(mean - centre) / error))


def _error(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1)) / math.sqrt(len(values))


def _nearest(observed: float, predicted: Figure) -> float | None:
    """Return the point of the prediction's interval that is nearest to what was observed."""
    if predicted.low is None or predicted.high is None:
        return None
    return min(max(observed, predicted.low), predicted.high)

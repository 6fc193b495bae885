"""From a tally of sessions to estimates with 95% intervals."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from wagerlab.core.figures import Figure, Z
from wagerlab.core.messages import Note
from wagerlab.engine.simulate.intervals import beta_quantile, t_quantile
from wagerlab.engine.simulate.tally import Counted, Sample, Tally
from wagerlab.engine.summary import LEVELS, Summary

FEW = 30  # an average that hangs on fewer sessions than this has an interval that misses too often
_TAIL = 0.025
_LARGEST = 10**300


def estimate(tally: Tally) -> Summary:
    """Return what the sessions say."""
    summary, n = Summary("simulation"), tally.sessions
    summary.figures = {name: share(count, n) for name, count in tally.events.items()}
    for name, sample in tally.samples.items():
        summary.spreads[name] = spread = _spread(sample, n)
        summary.figures[name] = _mean(sample, spread, n)
        values, times = sample.counted()
        if len(values):
            summary.distributions[name] = values.tolist(), (times / n).tolist()
            summary.quantiles[name] = _quantiles((values, times), LEVELS)
    for name, sample in tally.left.items():
        if tally.events[name]:
            (summary.left[name],) = _quantiles(sample.counted(), [0.5])
            summary.left_ahead[name] = share(tally.left_ahead[name], n)
    if digits := min((sample.digits for sample in tally.samples.values() if sample.digits), default=None):
        text = "Quantiles and distributions are rounded down, to {digits} significant digits at the least."
        summary.notes.append(Note("rounded-values", text, digits=digits))
    return summary


@lru_cache(maxsize=4096)  # the cells of a comparison meet the same counts again and again
def share(count: int, n: int) -> Figure:
    """Return a chance with its Clopper-Pearson interval, which holds for a count of 0 too."""
    low = beta_quantile(count, n - count + 1, _TAIL) if count else 0.0
    high = beta_quantile(count + 1, n - count, 1 - _TAIL) if count < n else 1.0
    return Figure(count / n, low, high)


def carried_by_few(tally: Tally) -> bool:
    """Tell whether the best session alone makes up much of the spread of peaks, as rare huge wins do."""
    peaks, n = tally.samples["peak"], tally.sessions
    scatter = n * peaks.squares - peaks.total**2
    highest, (median,) = int(peaks.counted()[0][-1]), _quantiles(peaks.counted(), [0.5])
    best = (n * highest - peaks.total) ** 2
    huge = highest - tally.start > 8 * ((median.value or 0) - tally.start)
    return huge and scatter > 0 and Fraction(best, n * scatter) > min(0.2, 0.02 + 40 / n)


def too_skewed(tally: Tally) -> bool:
    """Tell whether the average result or length is too lopsided for Student's t, by Cochran's rule.

    A measure that stands out in just k of n sessions has a squared skewness of about n / k.
    """
    return any(_skewness(tally.samples[name]) ** 2 * FEW > tally.sessions for name in ("final", "rounds"))


def _skewness(sample: Sample) -> float:
    values, times = sample.counted()
    values, shares = (values / (values[-1] or 1)).astype(float), times / times.sum()
    deviations = values - values @ shares
    variance = float(deviations**2 @ shares)
    return float(deviations**3 @ shares) / variance**1.5 if len(values) > 1 and variance else 0.0


def _spread(sample: Sample, n: int) -> float | None:
    if n < 2:
        return None
    scaled = math.isqrt(((n * sample.squares - sample.total**2) << 128) // (n * (n - 1)))
    return min(scaled, _LARGEST << 64) / (1 << 64)


def _mean(sample: Sample, spread: float | None, n: int) -> Figure:
    mean = min(sample.total, _LARGEST * n) / n
    if spread is None:
        return Figure(mean, None, None)
    margin = t_quantile(n - 1, 1 - _TAIL) * spread / math.sqrt(n)
    return Figure(mean, max(0.0, mean - margin), mean + margin)


def _quantiles(counted: Counted, levels: Sequence[float]) -> list[Figure]:
    """Return quantiles, each between two order statistics; a bound that needs more sessions is None."""
    values, below = counted[0], counted[1].cumsum()
    n, ranks = int(below[-1]), list[int]()
    for level in levels:
        rank, margin = n * level, Z * math.sqrt(n * level * (1 - level))
        ranks += [math.ceil(rank - 1e-9), math.floor(rank - margin), math.ceil(rank + margin) + 1]
    ranked = values.take(below.searchsorted(ranks), mode="clip").tolist()
    found = [value if 1 <= rank <= n else None for rank, value in zip(ranks, ranked, strict=True)]
    return [Figure(*found[at : at + 3]) for at in range(0, len(found), 3)]

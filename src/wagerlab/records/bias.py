"""Testing a wheel for bias, with p-values that allow for having looked everywhere.

Three things are looked at: Pearson's chi-square, the hottest pocket and the hottest sector. Each is ranked
among fair wheels spun as often, and so is the most striking of the three, which gives the verdict.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from wagerlab.core.figures import Figure
from wagerlab.engine.simulate.estimates import share
from wagerlab.records.chance import LEVEL
from wagerlab.roulette.outcome import STRAIGHT_ODDS

FAIR_WHEELS = 20_000
SECTOR_WIDTHS = (3, 5, 7, 9)
POWER = 0.8
_ONE_IN = (STRAIGHT_ODDS + 1, 33, 30, 25)  # biases of one pocket, from that which just breaks even
_FEWEST_EXPECTED = 5  # hits a pocket, below which the chi-square distribution is a poor fit

Floats = NDArray[np.float64]


def examine(hits: Sequence[int], pockets: Sequence[str]) -> dict[str, Any]:
    """Return the tests of hits per pocket, both in the wheel's order, as JSON values."""
    total, size = sum(hits), len(hits)
    counts = np.array([hits], np.float64)
    fair, fair_least = _fair_wheels(total, size)
    scores = _scores(counts)[:, 0]
    matched = [int(_as_high(sample, score)) for sample, score in zip(fair, scores, strict=True)]
    overall = _p(int(np.searchsorted(fair_least, min(matched) + 1, "right")))
    hottest = int(np.argmax(hits))
    sectors = [_sector_scores(counts, width)[0] for width in SECTOR_WIDTHS]
    which, start = np.unravel_index(np.argmax(sectors), (len(SECTOR_WIDTHS), size))
    sector = [(int(start) + step) % size for step in range(SECTOR_WIDTHS[which])]
    return {
        "alarm": overall["value"] <= LEVEL,
        "p": overall,
        "fair_wheels": FAIR_WHEELS,
        "chi_square": {
            "statistic": float(scores[0]),
            "degrees": size - 1,
            "p": float(special.chdtrc(size - 1, scores[0])),
            "reliable": total >= _FEWEST_EXPECTED * size,
        },
        "hottest_number": {
            "pocket": pockets[hottest],
            "hits": hits[hottest],
            "expected": total / size,
            "p": _p(matched[1]),
        },
        "hottest_sector": {
            "pockets": [pockets[at] for at in sector],
            "hits": sum(hits[at] for at in sector),
            "expected": total * len(sector) / size,
            "p": _p(matched[2]),
        },
        "detection": [
            {"one_in": one_in, "edge": _ONE_IN[0] / one_in - 1, "spins": spins_to_detect(1 / one_in, size)}
            for one_in in _ONE_IN
            if one_in < size
        ],
    }


def spins_to_detect(chance: float, pockets: int) -> int:
    """Return the spins after which a pocket with that chance stands out in 80% of records.

    It has to do so at the 5% level, shared among all the pockets, since nobody knows which one to watch.
    """
    fair, z = 1 / pockets, NormalDist().inv_cdf
    margin = z(1 - LEVEL / pockets) * math.sqrt(fair * (1 - fair)) + z(POWER) * math.sqrt(
        chance * (1 - chance)
    )
    return math.ceil((margin / (chance - fair)) ** 2)


def _sector_scores(counts: Floats, width: int) -> Floats:
    """Return, for the sector that starts at each pocket, its surplus of hits in standard deviations."""
    total, part = counts[0].sum(), width / counts.shape[1]
    running = np.cumsum(np.hstack([counts[:, -1:], counts, counts[:, : width - 1]]), axis=1)
    sums = running[:, width:] - running[:, :-width]
    scores: Floats = (sums - total * part) / math.sqrt(total * part * (1 - part))
    return scores


def _scores(counts: Floats) -> Floats:
    """Return the three statistics, a row each, for wheels that are a row each."""
    expected = counts[0].mean()
    sector = np.max([_sector_scores(counts, width).max(axis=1) for width in SECTOR_WIDTHS], axis=0)
    return np.array([((counts - expected) ** 2).sum(axis=1) / expected, counts.max(axis=1), sector])


@lru_cache(maxsize=4)
def _fair_wheels(total: int, size: int) -> tuple[Floats, NDArray[np.intp]]:
    """Return the fair wheels' sorted statistics, and the sorted rank of each wheel's most striking one."""
    generator = np.random.default_rng(0)  # fixed, so that a file always gets the same answer
    batches = (generator.multinomial(total, [1 / size] * size, FAIR_WHEELS // 10) for _ in range(10))
    scores = np.hstack([_scores(batch.astype(np.float64)) for batch in batches])
    ordered = np.sort(scores)
    ranks = [_as_high(sample, own) for sample, own in zip(ordered, scores, strict=True)]
    return ordered, np.sort(np.min(ranks, axis=0))


def _as_high(ordered: Floats, score: Any) -> Any:
    """Return how many of the sorted statistics reach `score`, allowing for rounding."""
    return len(ordered) - np.searchsorted(ordered, score - 1e-7)


def _p(matched: int) -> dict[str, Any]:
    """Return a p-value from the number of fair wheels that matched the record, which counts as one more."""
    interval = share(matched, FAIR_WHEELS)
    return Figure((matched + 1) / (FAIR_WHEELS + 1), interval.low, interval.high).to_dict()

"""Adding up sessions in whole numbers and bounded memory, to the same result in any order."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.session import Ending, Record

MEASURES = Record._fields[1:]
MOST_VALUES = 20_000
_FULL_DIGITS = 7


class Sample:
    """The sum and the sum of squares of one measure, and how often each value came.

    Past MOST_VALUES different ones, values are rounded down to `digits` significant digits of money.
    """

    def __init__(self) -> None:
        self.total = 0
        self.squares = 0
        self.counts: Counter[int] = Counter()
        self.digits: int | None = None

    def add(self, values: NDArray[Any], keep: bool) -> None:
        """Take in at most four million values, and count them if `keep`."""
        if values.dtype == object or values.max() >= 1 << 40:
            listed = values.tolist()
            self.total += sum(listed)
            self.squares += sum(value * value for value in listed)
        else:
            high, low = values >> 20, values & ((1 << 20) - 1)
            self.total += int(values.sum())
            self.squares += (int(high @ high) << 40) + (int(high @ low) << 21) + int(low @ low)
        if keep:
            distinct, counts = np.unique(values, return_counts=True)
            self._count(dict(zip(distinct.tolist(), counts.tolist(), strict=True)), None)

    def merge(self, other: "Sample") -> None:
        """Take in another sample."""
        self.total += other.total
        self.squares += other.squares
        self._count(other.counts, other.digits)

    def _count(self, counts: dict[int, int], digits: int | None) -> None:
        if digits and digits < (self.digits or _FULL_DIGITS):
            self.digits, self.counts = digits, _rounded(self.counts, digits)
        self.counts.update(_rounded(counts, self.digits) if self.digits else counts)
        while len(self.counts) > MOST_VALUES and self.digits != 1:
            self.digits = (self.digits or _FULL_DIGITS) - 1
            self.counts = _rounded(self.counts, self.digits)


def _rounded(counts: dict[int, int], digits: int) -> Counter[int]:
    rounded: Counter[int] = Counter()
    for ticks, count in counts.items():
        mills = 5 * ticks
        rounded[(mills - mills % 10 ** max(0, len(str(mills)) - digits)) // 5] += count
    return rounded


class Tally:
    """Everything kept of a run of sessions. Takes the starting bankroll, in ticks."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.sessions = 0
        self.events = dict.fromkeys([*(ending.label for ending in Ending), "ahead", "behind"], 0)
        self.samples = {name: Sample() for name in MEASURES}

    def add(self, columns: NDArray[Any]) -> None:
        """Take in sessions given as an array with a row for each field of Record."""
        if not columns.shape[1]:
            return
        self.sessions += columns.shape[1]
        counts = np.bincount(columns[0].astype(np.int64, copy=False), minlength=len(Ending))
        for ending in Ending:
            self.events[ending.label] += int(counts[ending])
        measures = dict(zip(MEASURES, columns[1:], strict=True))
        self.events["ahead"] += int(np.count_nonzero(measures["final"] > self.start))
        self.events["behind"] += int(np.count_nonzero(measures["final"] < self.start))
        for name, values in measures.items():
            self.samples[name].add(values, keep=name != "wagered")

    def add_records(self, records: Sequence[Record]) -> None:
        """Take in sessions given as records."""
        if records:
            fits = max(map(max, records)) < 1 << 62
            self.add(np.array(records, np.int64 if fits else object).T)

    def merge(self, other: "Tally") -> None:
        """Take in another tally."""
        self.sessions += other.sessions
        for name, count in other.events.items():
            self.events[name] = self.events.get(name, 0) + count
        for name, sample in other.samples.items():
            self.samples[name].merge(sample)

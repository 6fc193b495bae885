"""Adding up sessions in whole numbers and bounded memory, to the same result in any order."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.session import Ending, Limits, Record
from wagerlab.engine.summary import WITH_MONEY_LEFT

MEASURES = Record._fields[1:]
MOST_VALUES = 20_000
_FULL_DIGITS, _MOST_PARTS = 7, 100

Counted = tuple[NDArray[Any], NDArray[np.int64]]  # values in order, and how often each came


class Sample:
    """The sum and the sum of squares of one measure, and how often each value came.

    Past MOST_VALUES different ones, values are rounded down to `digits` significant digits of money.
    """

    def __init__(self) -> None:
        self.total = self.squares = self._held = 0
        self._digits: int | None = None
        self._parts: list[Counted] = []  # which are put together only when they are many, or are read

    @property
    def digits(self) -> int | None:
        """The significant digits that the values were rounded to, if they were."""
        self.counted()
        return self._digits

    def add(self, values: NDArray[Any], keep: bool) -> None:
        """Take in at most four million values, and count them if `keep`."""
        values, times = _counted(values) if keep else (values, np.ones(1, np.int64))
        if keep:
            self._take([(values, times)], None)
        if values.dtype != object and values.max() >= 1 << 40:
            values = values.astype(object)
        high, low = values >> 20, values & ((1 << 20) - 1)  # so that no sum of squares passes 64 bits
        highs, lows = high * times, low * times
        self.total += (int(highs.sum()) << 20) + int(lows.sum())
        self.squares += (int(highs @ high) << 40) + (int(highs @ low) << 21) + int(lows @ low)

    def merge(self, other: "Sample") -> None:
        """Take in another sample."""
        self.total += other.total
        self.squares += other.squares
        self._take(other._parts, other._digits)

    def _take(self, parts: list[Counted], digits: int | None) -> None:
        self._digits = min(filter(None, (self._digits, digits)), default=None)
        self._parts += parts
        self._held += sum(len(values) for values, _ in parts)
        if self._held > 4 * MOST_VALUES or len(self._parts) > _MOST_PARTS:
            self.counted()

    def counted(self) -> Counted:
        """Return the values in order, and how often each came."""
        if not self._parts:
            return np.zeros(0), np.zeros(0, np.int64)
        if len(self._parts) == 1 and self._held <= MOST_VALUES and not self._digits:
            return self._parts[0]
        values, times = map(np.concatenate, zip(*self._parts, strict=True))
        order = np.argsort(values, kind="stable")  # which only has to merge runs
        values, times = values[order], times[order]
        while True:
            values = _rounded(values, self._digits) if self._digits else values
            firsts = np.flatnonzero(np.append(True, values[1:] != values[:-1]))
            values, times = values[firsts], np.add.reduceat(times, firsts)
            if len(values) <= MOST_VALUES or self._digits == 1:
                self._parts, self._held = [(values, times)], len(values)
                return values, times
            self._digits = (self._digits or _FULL_DIGITS) - 1


def _counted(values: NDArray[Any]) -> Counted:
    """Return the values in order, and how often each came. Where few bins will do, they beat sorting."""
    if values.dtype != object:
        step = math.gcd(*values[:32].tolist()) or 1  # money mostly moves in whole chips
        steps = values // step if step > 1 else values
        if steps.max() < 4 * len(values) and (step == 1 or (steps * step == values).all()):
            bins = np.bincount(steps.astype(np.intp, copy=False))
            found = np.flatnonzero(bins)
            return found.astype(np.int64) * step, bins[found]
    return np.unique(values, return_counts=True)


def as_columns(records: Sequence[Record]) -> NDArray[Any]:
    """Return records as an array with a row for each field, of Python's integers if 64 bits are too few."""
    fits = max(map(max, records), default=0) < 1 << 62
    return np.array(records, np.int64 if fits else object).reshape(-1, len(Record._fields)).T


def _rounded(ticks: NDArray[Any], digits: int) -> NDArray[Any]:
    """Return ticks that are in order, rounded down to so many significant digits of money."""
    mills = 5 * (ticks.astype(object) if ticks[-1] >= 1 << 56 else ticks)
    steps = [10**power for power in range(max(1, len(str(mills[-1])) - digits + 1))]
    powers = np.searchsorted(
        np.array([step * 10**digits for step in steps], mills.dtype), mills, side="right"
    )
    return (mills - mills % np.array(steps, mills.dtype)[powers]) // 5  # type: ignore[no-any-return]


class Tally:
    """Everything kept of a run of sessions. Takes their limits.

    With `keep` it also holds each session's own record, and so grows with their number.
    """

    def __init__(self, limits: Limits, keep: bool = False) -> None:
        self.limits = limits
        self.start = limits.start
        self.kept: list[tuple[NDArray[np.int64], NDArray[Any]]] | None = [] if keep else None
        self.sessions = 0
        parts = ("broke", *WITH_MONEY_LEFT)
        self.events = dict.fromkeys([*(ending.label for ending in Ending), *parts, "ahead", "behind"], 0)
        self.samples = {name: Sample() for name in MEASURES}
        self.left = {name: Sample() for name in WITH_MONEY_LEFT}  # the final bankrolls of those sessions
        self.left_ahead = dict.fromkeys(WITH_MONEY_LEFT, 0)

    def add(self, columns: NDArray[Any], numbers: Sequence[int] | NDArray[np.int64] = ()) -> None:
        """Take in sessions as an array with a row for each field of Record. Keeping needs their `numbers`."""
        if not columns.shape[1]:
            return
        if self.kept is not None:
            self.kept.append((np.asarray(numbers, np.int64), columns))
        self.sessions += columns.shape[1]
        counts = np.bincount(columns[0].astype(np.intp, copy=False), minlength=len(Ending))
        for ending in Ending:
            self.events[ending.label] += int(counts[ending])
        measures = dict(zip(MEASURES, columns[1:], strict=True))
        self.events["ahead"] += int(np.count_nonzero(measures["final"] > self.start))
        self.events["behind"] += int(np.count_nonzero(measures["final"] < self.start))
        for name, values in measures.items():
            self.samples[name].add(values, keep=name != "wagered")
        if counts[Ending.BUST]:
            finals = measures["final"][columns[0] == Ending.BUST]
            short = finals[finals >= self.limits.broke]
            self.events["broke"] += len(finals) - len(short)
            self._add_left("short", short)
        if counts[Ending.STOP_LOSS] and self.limits.hard:
            fall = self.limits.fall(measures["peak"])  # no earlier peak allowed a greater one
            clear = (measures["lowest"] > self.limits.stop) & (measures["drawdown"] < fall)
            self._add_left("before_stop", measures["final"][(columns[0] == Ending.STOP_LOSS) & clear])

    def _add_left(self, name: str, finals: NDArray[Any]) -> None:
        if len(finals):
            self.events[name] += len(finals)
            self.left[name].add(finals, keep=True)
            self.left_ahead[name] += int(np.count_nonzero(finals > self.start))

    def in_order(self) -> NDArray[Any]:
        """Return the columns that were kept, by the sessions' numbers."""
        numbers, columns = zip(*self.kept or (), strict=True)
        return np.concatenate(columns, axis=1)[:, np.argsort(np.concatenate(numbers))]

    def merge(self, other: "Tally") -> None:
        """Take in another tally."""
        self.sessions += other.sessions
        if self.kept is not None:
            self.kept += other.kept or ()
        for name, count in other.events.items():
            self.events[name] = self.events.get(name, 0) + count
        for name, sample in other.samples.items():
            self.samples[name].merge(sample)
        for name, sample in other.left.items():
            self.left[name].merge(sample)
            self.left_ahead[name] += other.left_ahead[name]

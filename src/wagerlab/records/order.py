"""Which way a file runs, by the times beside its spins."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from wagerlab.records.vocabulary import MONTHS, words_of

_DAY = 86_400
_CLOCK = re.compile(
    r"(\d\d?)[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?(?:\s*[+-]\d\d:?\d\d)?", re.IGNORECASE
)


class Steps(NamedTuple):
    """How often the time goes forward from one spin to the next, and how often back."""

    forward: int
    back: int

    @property
    def direction(self) -> int:
        """1 for oldest first, -1 for newest first, and 0 where the times do not tell."""
        return 1 if self.forward > 3 * self.back else -1 if self.back > 3 * self.forward else 0


def steps_of(stamps: Sequence[str]) -> Steps:
    """Return the steps between times as a file writes them.

    04/03 is tried as both day first and month first. The reading that makes more dates valid wins, and then
    the one that keeps them closer together.
    """
    readings = []
    for day_first in (True, False):
        times = [time for stamp in stamps if (time := _seconds(stamp.strip(), day_first)) is not None]
        gaps = [b - a for a, b in pairwise(times)]
        if times and max(times) < _DAY:  # without dates, midnight is a small step
            gaps = [(gap + _DAY / 2) % _DAY - _DAY / 2 for gap in gaps]
        steps = Steps(sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps))
        readings.append((-len(times), sum(map(abs, gaps)), steps))
    return min(readings)[2]


def _seconds(stamp: str, day_first: bool) -> float | None:
    if re.fullmatch(r"\d{10,19}(\.\d+)?", stamp):
        return float(stamp)
    try:
        moment = datetime.fromisoformat(stamp)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        pass
    seconds = 0
    if clock := _CLOCK.search(stamp):
        hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "pm") if clock[4] else int(clock[1])
        seconds = 3600 * hour + 60 * int(clock[2]) + int(clock[3] or 0)
        stamp = stamp.replace(clock[0], " ")
    parts = [int(part) for part in re.findall(r"\d{1,4}", stamp)]
    if not parts:
        return seconds if clock else None
    months = [MONTHS[word] for word in words_of(stamp) if word in MONTHS]
    try:
        if months:
            month, (day, year, *_) = months[-1], [*parts, 2000]
        elif parts[0] > 31:
            year, month, day = parts[:3]
        else:
            day, month, year = parts[:3] if day_first else (parts[1], parts[0], parts[2])
        return datetime(year + 2000 * (year < 100), month, day, tzinfo=UTC).timestamp() + seconds
    except (ValueError, IndexError):
        return None

"""Whether a file starts with its oldest spin or its newest, by its times or its title."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from wagerlab.records.cells import AGO
from wagerlab.records.collector import Gatherer
from wagerlab.records.vocabulary import MONTHS, NUMBERS, SPINS, fold, words_of

IF_NEWEST_FIRST = "If the newest comes first, add {option.newest_first:true}."
_DAY = 86_400
_CLOCK = re.compile(
    r"(\d\d?)[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?(?:\s*[+-]\d\d:?\d\d)?", re.IGNORECASE
)

_DOTTED = re.compile(r"(?:^|(?<=\d )|(?<=, ))([01]?\d|2[0-3])\.([0-5]\d)(?:\.([0-5]\d))?$")
_SPANS = (("st|h|or|u|god", 3600), ("d|t|j|g", _DAY), ("m", 60))  # by how their names begin

_NEW = (
    r"(?:newest|latest|(?:most )?recent|newer|last(?= (?:spin|number|result))|neu(?:e)?ste\w?|"
    r"(?:plus|piu|mas|mais) (?:recente?s?|recenti|recientes?)|nieuwste)"
)
_OLD = r"(?:oldest|earliest|older|alteste\w?|plus anciens?|piu vecchi\w?|(?:mas|mais) antigu?[oa]s?|oudste)"
_FILLER = "|".join(
    sorted(SPINS | NUMBERS | {"one", "ones", "entry", "entries", "is", "are", "comes", "come"})
)
_LINK = rf"(?:[ _-](?:{_FILLER}|listed|shown|at|on|the|en|per))*[ _-]"
_TOP = r"(?:first|top|left|zuerst|oben|premier|haut|d.abord|prim[aoi]|primei?ros?|arriba|eerst|bovenaan)"
_BOTTOM = r"(?:last|bottom|right|zuletzt|unten|dernier|bas)"
_REVERSED = r"reversed?[ -](?:chronological|order)"


def _says_first(one: str, other: str) -> str:
    """Return a pattern for `one` first, `other` last, and from `one` to `other`."""
    return rf"{one}{_LINK}{_TOP}|{other}{_LINK}{_BOTTOM}|{one}[ _-]?(?:to|->|>|→)[ _-]?(?:the )?{other}"


_STATEMENT = re.compile(
    rf"(?P<denied>\b(?:not|\w+n.t|nicht|pas|non|never)\b[\w ]{{0,15}}\W*)?"
    rf"\b(?:(?P<newest>{_says_first(_NEW, _OLD)}|{_REVERSED})|{_says_first(_OLD, _NEW)})\b"
)


def find_order(collector: Gatherer, newest_first: bool | None) -> tuple[bool, str]:
    """Return whether the newest spin comes first, and the source of that: option, times, title or assumed."""
    steps = steps_of(collector.times)
    if newest_first is not None:
        if steps.direction == (1 if newest_first else -1):
            collector.note(
                "against-times", "The order was taken as told, though the times run the other way."
            )
        return bool(newest_first), "option"

    def doubt(text: str, cure: str = "") -> None:
        collector.note("unclear-order", text, cure=cure)

    stated = _stated_directions(collector.margins)
    if steps.direction < 0 and collector.rows and stated != {-1}:
        doubt(
            "The lines run from newest to oldest, but the order within a line is unknown, so they "
            "were read as written.",
            IF_NEWEST_FIRST,
        )
        return False, "assumed"
    if steps.forward and steps.back:
        doubt(
            "The times go both forward and back, and nothing was sorted. Sort the file by time "
            "if the order matters, as it does to streaks and backtests."
        )
    if steps.direction:
        if stated == {-steps.direction}:
            doubt(
                "A title gives one order and the times give the other. The times were followed.",
                "To overrule them, add {option.newest_first:true} or {option.newest_first:false}.",
            )
        return steps.direction < 0, "times"
    if stated in ({1}, {-1}):
        return stated == {-1}, "title"
    if stated:
        doubt("What the file says of its order is unclear.", IF_NEWEST_FIRST)
    return False, "assumed"


def _stated_directions(text: str) -> set[int]:
    """Return what the text says of its order: 1 for oldest first, -1 for newest first, 0 for "not ..."."""
    lines = (fold(line) for line in text.splitlines() if re.search(r"[^\W\d]{3}", line))
    found = (match for line in lines for match in _STATEMENT.finditer(line))
    return {0 if match["denied"] else -1 if match["newest"] else 1 for match in found}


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
    the one that keeps them closer together. 21.04.05 is a time of day if that makes more of them valid.
    """
    readings = []
    dated = any(" " in stamp.strip() for stamp in stamps)  # as in 04.03.2026 21.04
    for day_first, dotted in ((True, False), (False, False), (True, True), (False, True)):
        texts = [_DOTTED.sub(_with_colons, s.strip()) if dotted else s.strip() for s in stamps]
        times = [time for text in texts if (time := _seconds(text, day_first)) is not None]
        gaps = [b - a for a, b in pairwise(times)]
        if times and 0 <= min(times) <= max(times) < _DAY:  # without dates, midnight is a small step
            gaps = [(gap + _DAY / 2) % _DAY - _DAY / 2 for gap in gaps]
        steps = Steps(sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps))
        readings.append((-len(times), dotted != dated, sum(map(abs, gaps)), steps))
    return min(readings)[3]


def _with_colons(match: re.Match[str]) -> str:
    return match[0].replace(".", ":")


def _seconds(stamp: str, day_first: bool) -> float | None:
    if re.fullmatch(r"\d{3,19}([.,]\d+)?", stamp):  # since 1970, a spreadsheet's days, or 20260304235000
        return _DAY + float(stamp.replace(",", "."))
    if re.fullmatch(AGO, stamp, re.IGNORECASE):
        amount, unit = re.findall(r"(\d+) ?(\w+)", stamp.lower())[0]
        return -int(amount) * next((span for start, span in _SPANS if re.match(start, unit)), 1)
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
            day, month, year, *_ = *(parts[:2] if day_first else parts[1::-1]), *parts[2:], 2000
        return datetime(year + 2000 * (year < 100), month, day, tzinfo=UTC).timestamp() + seconds
    except (ValueError, IndexError):
        return None

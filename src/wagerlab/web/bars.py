"""The final bankroll's distribution as the bars of a chart."""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from wagerlab.core.money import TICKS, to_number
from wagerlab.report import words

_MOST_BARS = 40
_TAIL = 0.001


def bars(distribution: Mapping[str, list[Any]], start: float) -> dict[str, Any]:
    """Return the bars' common `width`, and in `list` each one's place, chance, words and side of the start.

    No bar mixes wins with losses. The thinnest tails join the end bars, whose words tell all they hold.
    """
    origin = round(start * TICKS)
    pairs = zip(distribution["values"], distribution["chances"], strict=True)
    gains = [(round(value * TICKS) - origin, chance) for value, chance in pairs if value is not None]
    if not gains:
        return {"width": 1, "list": []}
    below = list(accumulate(chance for _, chance in gains))
    low, high = (
        next(gain for (gain, _), total in zip(gains, below, strict=True) if total >= share * below[-1])
        for share in (_TAIL, 1 - _TAIL)
    )
    # A width that is no multiple of the step between amounts would give the bars a false ripple.
    step = math.gcd(*(gain - low for gain, _ in gains if low <= gain <= high)) or TICKS
    width = step * max(1, -((min(low, 0) - max(high, 0)) // (step * _MOST_BARS)))
    groups: dict[int, list[tuple[int, float]]] = {}
    for gain, chance in gains:
        place = (
            -(-min(gain, max(high, 1)) // width) if gain > 0 else gain and max(gain, min(low, -1)) // width
        )
        groups.setdefault(place, []).append((gain, chance))
    listed = []
    for place, group in groups.items():
        chance = math.fsum(part for _, part in group)
        ends = dict.fromkeys(words.money(to_number(origin + group[end][0])) for end in (0, -1))
        listed.append(
            {
                "at": to_number(origin + place * width),
                "chance": chance,
                "side": "ahead" if place > 0 else "behind" if place else "level",
                "text": f"{' to '.join(ends)}: {words.chance(chance)}",
            }
        )
    return {"width": to_number(width), "list": listed}

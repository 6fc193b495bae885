"""The result of analysing or simulating a system."""

import math
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.errors import InputError
from wagerlab.core.money import TICKS
from wagerlab.engine.simulate import plain
from wagerlab.engine.summary import LEVELS
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.lab.answer import Answer
from wagerlab.lab.repeat import Recipe, chosen
from wagerlab.report.blocks import Block
from wagerlab.report.text.result import result_blocks
from wagerlab.runs.run import Run

if TYPE_CHECKING:
    from wagerlab.report.page.render import Page

_PATHS, _FAN_SESSIONS, _POINTS, _FEWEST_POINTS = 5, 1000, 300, 25
_MOST_ROUNDS, _MOST_TOTAL = 10_000, 400_000
_NEARLY_ALL = 0.999


class Result(Answer):
    """What a system does to the money. Mirrors the JSON document: `result.goal.value`, `result.method`."""

    def __init__(self, document: dict[str, Any], run: Run) -> None:
        setup = document["setup"]
        exact = setup.get("exact") or None
        super().__init__(
            document, Recipe(document["command"], [run.system], {**chosen(setup), "exact": exact})
        )
        self._run = run

    def distribution(self, name: str = "final") -> NDArray[np.void]:
        """Return a measure's distribution as an array with the fields `value`, rising, and `chance`."""
        known = self._document["distributions"]
        if name not in known:
            raise InputError(f"This result has no distribution of '{name}', only of {', '.join(known)}.")
        values = (math.inf if value is None else value for value in known[name]["values"])
        pairs = list(zip(values, known[name]["chances"], strict=True))
        return np.array(pairs, [("value", float), ("chance", float)])

    def _blocks(self) -> list[Block]:
        return result_blocks(self._document)

    def _page(self) -> "Page":
        from wagerlab.report.page.contents import result_page

        return result_page(self._document, self._course)

    @cached_property
    def _course(self) -> dict[str, Any]:
        """What a chart of the bankroll over time needs: a `fan`, sample `paths`, and whether it is `cut`.

        A fan that is estimated, from the run's first sessions, has their number and its 95% intervals.
        """
        lengths = self._document["distributions"]["rounds"]
        place = bisect_left(list(accumulate(lengths["chances"])), _NEARLY_ALL)
        over = max(1, lengths["values"][place]) if place < len(lengths["values"]) else math.inf
        fan = _up_to(self._document["fan"], over) if "fan" in self._document else None
        rounds = (
            int(min(_MOST_ROUNDS, over)) if fan is None else min(_MOST_TOTAL // _PATHS, fan["rounds"][-1])
        )
        sessions = _PATHS if fan else min(_FAN_SESSIONS, self.setup.get("sessions", _FAN_SESSIONS))
        model = self._run.model
        outside_state = OutsideState(model.users_code())
        try:  # one round more than is shown tells which sessions end there
            courses = plain.courses(model, self.setup["seed"] or 0, sessions, rounds + 1, _MOST_TOTAL)
        finally:
            outside_state.restore()
        fan = fan or _estimated_fan(courses, _marks(rounds))
        paths = [_path(course, rounds) for course in courses[:_PATHS]]
        return {"fan": fan, "paths": paths, "cut": fan["rounds"][-1] < over}


def _up_to(fan: dict[str, Any], last: float) -> dict[str, Any] | None:
    """Return a computed fan as far as round `last`, or None if it has too few rounds there to draw."""
    end = bisect_left(fan["rounds"], last) + 1
    rounds = fan["rounds"][:end]
    if len(rounds) < 2 or len(rounds) <= min(_FEWEST_POINTS, rounds[-1]):
        return None
    return {"rounds": rounds, "quantiles": {level: row[:end] for level, row in fan["quantiles"].items()}}


def _estimated_fan(courses: list[list[int]], marks: list[int]) -> dict[str, Any]:
    from scipy.special import bdtr

    size = len(courses)
    columns = [sorted(course[min(at, len(course) - 1)] for course in courses) for at in marks]
    fan: dict[str, Any] = {"rounds": marks, "sessions": size, "quantiles": {}, "low": {}, "high": {}}
    for level in LEVELS:
        low, high = np.searchsorted(bdtr(np.arange(size + 1), size, level), (0.025, 0.975)).tolist()
        for part, rank in (("quantiles", math.ceil(level * size - 1e-9)), ("low", low), ("high", high + 1)):
            fan[part][str(level)] = [_money(row[rank - 1]) if 1 <= rank <= size else None for row in columns]
    return fan


def _path(course: list[int], rounds: int) -> dict[str, Any]:
    """Return a session's course, thinned so that each stretch of it keeps its lowest and highest point."""
    last = min(rounds, len(course) - 1)
    marks = _marks(last)
    stretches = [range(start, end + 1) for start, end in pairwise(marks)]
    kept = sorted(
        {0, last, *(pick(part, key=course.__getitem__) for part in stretches for pick in (min, max))}
    )
    if last <= _POINTS:
        kept = marks
    return {
        "rounds": kept,
        "bankroll": [_money(course[at]) for at in kept],
        "ended": len(course) <= rounds + 1,
    }


def _marks(last: int) -> list[int]:
    return sorted({*range(0, last, max(1, -(-last // _POINTS))), last})


def _money(ticks: int) -> float:
    return min(ticks, 10**302) / TICKS

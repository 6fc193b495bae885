"""The result of analysing or simulating a system."""

from typing import Any

import numpy as np

from wagerlab.core.money import to_number
from wagerlab.engine import plain
from wagerlab.engine.summary import LEVELS
from wagerlab.engine.surroundings import Surroundings
from wagerlab.lab.answer import Answer
from wagerlab.lab.runs import Run, fan_in_money
from wagerlab.report.blocks import Block
from wagerlab.report.result import result_blocks

_PATHS, _FAN_SESSIONS, _POINTS = 6, 1000, 500
_MOST_ROUNDS, _MOST_TOTAL = 20_000, 300_000


class Result(Answer):
    """What a system does to the money. Mirrors the JSON document: `result.goal.value`, `result.method`."""

    def __init__(self, document: dict[str, Any], run: Run) -> None:
        super().__init__(document)
        self._run = run

    def _blocks(self) -> list[Block]:
        return result_blocks(self._document)

    def _course(self) -> dict[str, Any]:
        """Return what a chart of the bankroll over time needs: a `fan` and a few sample `paths`.

        A simulation's fan is estimated from its first sessions, whose number the fan gives as `sessions`.
        """
        model, fan = self._run.model, self._document.get("fan")
        rounds = min(_MOST_ROUNDS, max(1, fan["rounds"][-1]) if fan else _MOST_ROUNDS)
        sessions = _PATHS if fan else min(_FAN_SESSIONS, self.setup["sessions"])
        surroundings = Surroundings(model.users_code())
        try:
            courses = plain.courses(model, self.setup["seed"] or 0, sessions, rounds, _MOST_TOTAL)
        finally:
            surroundings.restore()
        if not fan:
            marks = _marks(max(map(len, courses)))
            columns = {at: sorted(course[min(at, len(course) - 1)] for course in courses) for at in marks}
            ranks = [int(np.ceil(level * len(courses))) - 1 for level in LEVELS]
            fan = fan_in_money({at: [column[rank] for rank in ranks] for at, column in columns.items()})
            fan["sessions"] = len(courses)
        paths = [
            {"rounds": (marks := _marks(len(course))), "bankroll": [to_number(course[at]) for at in marks]}
            for course in courses[:_PATHS]
        ]
        return {"fan": fan, "paths": paths}


def _marks(length: int) -> list[int]:
    return sorted({*range(0, length, -(-length // _POINTS)), length - 1})

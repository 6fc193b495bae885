"""What `analyze` and `simulate` return."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wagerlab.answers.answer import Answer, Json
from wagerlab.answers.recipe import Recipe, chosen
from wagerlab.core.errors import InputError
from wagerlab.report.blocks import Block
from wagerlab.report.text.result import result_blocks
from wagerlab.results.analysis import Analysis, Course
from wagerlab.runs.course import course_of
from wagerlab.runs.run import Run

if TYPE_CHECKING:
    from wagerlab.report.page.render import Page


class Result(Answer[Analysis]):
    """What a system does to the money. Mirrors the JSON document: `result.goal.value`, `result.method`."""

    def __init__(self, analysis: Analysis, run: Run) -> None:
        setup = analysis.setup
        how = {"sessions": setup.sessions, "seed": setup.seed, "exact": setup.exact or None}
        super().__init__(
            analysis, Recipe(analysis.command, [run.system], chosen(setup.shown, setup.game) | how)
        )
        self._run = run

    def distribution(self, name: str = "final") -> NDArray[np.void]:
        """Return a measure's distribution as an array with the fields `value`, rising, and `chance`."""
        known = self._record.distributions
        if name not in known:
            raise InputError(f"This result has no distribution of '{name}', only of {', '.join(known)}.")
        values = (math.inf if value is None else value for value in known[name].values)
        pairs = list(zip(values, known[name].chances, strict=True))
        return np.array(pairs, [("value", float), ("chance", float)])

    def rows(self) -> list[Json]:
        """Return a dict for each figure, with those of any visits last, ready for `pandas.DataFrame`."""
        totals = self._record.visits.figures if self._record.visits else {}
        return [*super().rows(), *({"figure": f"visits_{name}", **totals[name].to_dict()} for name in totals)]

    def _blocks(self) -> list[Block]:
        return result_blocks(self._record)

    def _page(self) -> "Page":
        from wagerlab.report.page.contents import result_page

        return result_page(self._record, self._course)

    @cached_property
    def _course(self) -> Course:
        return course_of(self._record, self._run.model)

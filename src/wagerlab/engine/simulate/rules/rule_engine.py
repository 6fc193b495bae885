"""Sessions on the rule kernel, with the few that outgrow 64 bits played on the plain loop."""

import threading

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.session import Limits, Record
from wagerlab.engine.model import Model
from wagerlab.engine.simulate.kernel_engine import Ints, KernelEngine
from wagerlab.engine.simulate.native import PLAIN
from wagerlab.engine.simulate.rules import kernel
from wagerlab.engine.simulate.rules.arrays import machine_of
from wagerlab.engine.simulate.rules.program import LARGEST, Program
from wagerlab.engine.streams import session_seeds

_STEP_COST = 0.002  # in nominal microseconds
_COURSES_AT_ONCE = 64


class RuleEngine(KernelEngine):
    """Takes a model, the run's seed and the model's program."""

    plain_round = 30.0  # a system file's player is slower than most

    def __init__(self, model: Model, seed: int, program: Program) -> None:
        super().__init__(model, seed)
        self.program = program
        self._limits = Limits(*(min(limit, LARGEST) for limit in model.limits))
        self._own = threading.local()

    def run_kernel(self, seeds: NDArray[np.uint64]) -> tuple[Ints, float]:
        """Return a column for each seed's session, and the work that they took."""
        return self._run(seeds, self._limits, np.empty((0, 0), np.int64))

    def courses(self, sessions: int, most_rounds: int, most_total: int) -> list[list[int]] | None:
        """Return what `plain.courses` does, or None if one of those sessions needs the plain loop."""
        limits = self._limits.at_most(most_rounds)
        played: list[list[int]] = []
        for first in range(0, sessions, _COURSES_AT_ONCE):
            seeds = session_seeds(self.seed, range(first, min(sessions, first + _COURSES_AT_ONCE)))
            courses = np.full((len(seeds), limits.rounds + 1), limits.start)
            out, _ = self._run(seeds, limits, courses)
            for ending, rounds, course in zip(out[0], out[1], courses, strict=True):
                if ending == PLAIN:
                    return None
                played.append(course[: rounds + 1].tolist())
                if (most_total := most_total - rounds - 1) < 0:
                    return played
        return played

    def _run(self, seeds: NDArray[np.uint64], limits: Limits, courses: Ints) -> tuple[Ints, float]:
        if not hasattr(self._own, "machine"):
            self._own.machine = machine_of(self.program)
        out = np.empty((len(Record._fields), len(seeds)), np.int64)
        return out, _STEP_COST * kernel.run(
            self._own.machine, self.program.house, limits, seeds, out, courses
        )

"""Sessions on the rule kernel, with the few that outgrow 64 bits played on the plain loop."""

import threading

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.session import Limits, Record
from wagerlab.engine.model import Model
from wagerlab.engine.simulate.kernel_engine import KernelEngine
from wagerlab.engine.simulate.rules import kernel
from wagerlab.engine.simulate.rules.arrays import machine_of
from wagerlab.engine.simulate.rules.program import LARGEST, Program

_STEP_COST = 0.002  # in nominal microseconds


class RuleEngine(KernelEngine):
    """Takes a model, the run's seed and the model's program."""

    plain_round = 30.0  # a system file's player is slower than most

    def __init__(self, model: Model, seed: int, program: Program) -> None:
        super().__init__(model, seed)
        self.program = program
        self._limits = Limits(*(min(limit, LARGEST) for limit in model.limits))
        self._own = threading.local()

    def run_kernel(self, seeds: NDArray[np.uint64]) -> tuple[NDArray[np.int64], float]:
        """Return a column for each seed's session, and the work that they took."""
        if not hasattr(self._own, "machine"):
            self._own.machine = machine_of(self.program)
        out = np.empty((len(Record._fields), len(seeds)), np.int64)
        steps = kernel.run(self._own.machine, self.program.house, self._limits, seeds, out)
        return out, steps * _STEP_COST

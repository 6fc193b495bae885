"""Estimating the lowest bankroll, largest bet and longest losing streak, which exact analysis lacks."""

from wagerlab.core.errors import InputError
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.engine.simulate.simulation import SimulationPlan
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.results.analysis import Analysis
from wagerlab.runs.run import Run
from wagerlab.runs.simulation import simulated

_MOST_SESSIONS = 20_000
_BUDGETS = Budgets(compiled=Budget(3e5), plain=Budget(5e5))


def quick_sample(run: Run, seed: int) -> Analysis | None:
    """Return a simulation of a fraction of a second, or None where sessions are too long to play."""
    try:
        with OutsideState(run.model.users_code()):
            return simulated(run, SimulationPlan(_MOST_SESSIONS, seed, budgets=_BUDGETS), "simulate")
    except InputError as error:
        if error.field != "rounds":
            raise
        return None

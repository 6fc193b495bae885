"""Solving a run exactly, or else simulating it."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.messages import Note
from wagerlab.engine.exact.forward import ExactTooCostly, analyse
from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.engine.simulate.simulation import SimulationPlan
from wagerlab.engine.summary import Summary
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.questions.analyze.figures import analysis_of
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.analyze.simulation import simulated
from wagerlab.questions.run import Run, read_executor, read_seed, read_sessions, read_workers

# Budgets count work, in units of about a microsecond, so a question gets the same answer on any machine.
USUAL_BUDGET, EXACT_BUDGET = 8e6, 80e6
# 250,000 sessions give any chance to within 0.2 points.
_BUDGETS = Budgets(compiled=Budget(2.5e5, wanted=250_000, stretch=24), plain=Budget(5e6, wanted=1_000))
_SETTING_UP = 5e3
_MOST_SESSIONS, _MOST_SECONDS = 1_000_000, 12.0


@dataclass(frozen=True)
class AnalysisPlan:
    """How to analyse: whether to insist on an `exact` answer, and the `simulation` to run otherwise."""

    simulation: SimulationPlan
    exact: bool | None = None  # None in a command that has no --exact
    sessions: int | None = None  # as the user asked
    seed_given: bool = False  # an exact result shows a seed only then

    @classmethod
    def of(
        cls,
        exact: bool | None = False,
        sessions: object = None,
        seed: object = None,
        workers: object = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> "AnalysisPlan":
        """Return the plan for the arguments of `analyze`, as users give them."""
        count = read_sessions(sessions, _MOST_SESSIONS)
        plan = SimulationPlan(
            count, read_seed(seed), "auto", read_workers(workers), read_executor(executor), progress
        )
        if sessions is None:
            plan = replace(plan, budgets=_BUDGETS)
        if sessions is None and seed is None:  # a seed promises the same figures on any machine
            plan = replace(plan, most_seconds=_MOST_SECONDS)
        return cls(plan, exact, None if sessions is None else count, seed is not None)

    def simulating(self, **changes: Any) -> "AnalysisPlan":
        """Return this plan with some fields of its simulation changed."""
        return replace(self, simulation=replace(self.simulation, **changes))


def analyse_or_simulate(
    run: Run, plan: AnalysisPlan, attempt: Summary | Unexplorable | None = None
) -> Analysis:
    """Return a run's exact figures where they can be found, and else estimates from a simulation.

    A caller that has already tried for the exact figures passes what `try_exact` gave it.
    """
    budget = EXACT_BUDGET if plan.exact else USUAL_BUDGET
    attempt = attempt or try_exact(lambda: solve_exactly(run, budget, plan.simulation.progress))
    if isinstance(attempt, Summary):
        seed = plan.simulation.seed if plan.seed_given else None
        return analysis_of(run, "analyze", attempt, run.described(exact=plan.exact, seed=seed))
    obstacle, too_many = attempt, attempt.code == TOO_MANY_STATES
    if plan.exact:
        cure = ["Try fewer rounds, a goal or a larger unit, or leave out {option}."] if too_many else []
        cause = obstacle.note("there is no exact answer")
        text = "{cause}"
        raise InputError(text, "exact", code="not-exact", cure=cure or "Leave out {option}.", cause=cause)
    cause = obstacle.note("these figures are estimates from a simulation")
    cure = ["With {option.exact}, analysis works longer before it gives up."] * (
        too_many and plan.exact is not None
    )
    why = Note("simulated", "{cause}", cure=cure, cause=cause)
    return simulated(run, plan.simulation, "analyze", None if too_many else obstacle, why)


def try_exact(solve: Callable[[], Summary]) -> Summary | Unexplorable:
    """Return the summary that `solve` finds, or the reason why there is no exact answer."""
    try:
        return solve()
    except ExactTooCostly:
        return Unexplorable(TOO_MANY_STATES, "the session can go too many different ways to follow them all")
    except Unexplorable as obstacle:
        return obstacle.with_traceback(None)  # the traceback would keep the whole table in memory


def solve_exactly(run: Run, budget: float, progress: Progress | None = None) -> Summary:
    """Return a run's exact or bounded summary, or raise ExactTooCostly or Unexplorable."""

    def job(table: StateTable) -> Summary:
        try:
            if budget < EXACT_BUDGET and run.model.limits.rounds > 12:
                require_repeats(table)
            # A file is quick to simulate, so mere bounds are not worth a long wait.
            return analyse(table, budget, progress, budget >= EXACT_BUDGET or run.system.kind != "file")
        finally:
            run.work += _SETTING_UP + table.cost * (1 if run.system.ours else 2)  # a user's table is checked

    return with_table(run.model, OutsideState(run.model.users_code()), job)

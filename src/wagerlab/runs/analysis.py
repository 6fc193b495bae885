"""Solving a run exactly, or else simulating it."""

from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from wagerlab.core.errors import InputError
from wagerlab.core.figures import Note, Progress
from wagerlab.engine.exact.forward import TooWide, analyse
from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.engine.simulate.simulation import SimulationPlan
from wagerlab.engine.summary import Summary
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.runs.run import Run, read_executor, read_seed, read_sessions, read_workers
from wagerlab.runs.simulation import simulated

# In nominal microseconds, so that the same question gets the same answer on any machine.
USUAL_BUDGET, EXACT_BUDGET = 8e6, 80e6
_MOST_SESSIONS, _MOST_ROUNDS, _MOST_SECONDS = 1_000_000, (2e8, 1e6), 4.0


def analysed(
    run: Run,
    exact: bool,
    sessions: object,
    seed: object,
    workers: object,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Return a run's own figures, as `analyze` finds them."""
    count = read_sessions(sessions, _MOST_SESSIONS)
    plan = SimulationPlan(
        count, read_seed(seed), "auto", read_workers(workers), read_executor(executor), progress
    )
    if sessions is None:
        plan = replace(plan, most_rounds=_MOST_ROUNDS)
    if sessions is None and seed is None:  # a seed promises the same figures on any machine
        plan = replace(plan, most_seconds=_MOST_SECONDS)
    try:
        summary = solved(run, EXACT_BUDGET if exact else USUAL_BUDGET, progress)
    except TooWide:
        obstacle = Unexplorable(
            TOO_MANY_STATES, "the session can go too many different ways to follow them all"
        )
    except Unexplorable as found:
        obstacle = found.with_traceback(None)  # which lets go of the table
    else:
        document = run.document("analyze", summary, exact=exact, seed=None if seed is None else plan.seed)
        return document
    too_many = obstacle.code == TOO_MANY_STATES
    if exact:
        cure = "Try fewer rounds, a goal or a larger unit, or leave" if too_many else "Leave"
        raise InputError(f"{obstacle.note('there is no exact answer').text} {cure} out --exact.", "exact")
    hint = " With --exact, analysis works longer before it gives up." * too_many
    why = Note("simulated", obstacle.note("these figures are estimates from a simulation").text + hint)
    return simulated(run, plan, "analyze", None if too_many else obstacle, why)


def solved(run: Run, budget: float, progress: Progress | None = None) -> Summary:
    """Return a run's exact or bounded summary, or raise TooWide or Unexplorable."""

    def job(table: StateTable) -> Summary:
        if budget < EXACT_BUDGET and run.model.limits.rounds > 12:
            require_repeats(table)
        return analyse(table, budget, progress)

    return with_table(run.model, OutsideState(run.model.users_code()), job)

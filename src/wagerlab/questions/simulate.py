"""`wagerlab.simulate`."""

import os
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace
from typing import Literal, Unpack

from wagerlab.betting.best.cards.match import quick_best
from wagerlab.betting.parameters import Settings
from wagerlab.core.figures import Progress
from wagerlab.core.outputs import SESSIONS
from wagerlab.core.setup import choice
from wagerlab.engine.simulate.simulation import ENGINES, SimulationPlan
from wagerlab.questions.analyze.all_in import with_all_in_note
from wagerlab.questions.analyze.analyze import completed
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.analyze.sessions import SessionWriter
from wagerlab.questions.analyze.simulation import simulated
from wagerlab.questions.analyze.usage import with_usage
from wagerlab.questions.options import Options, SystemName
from wagerlab.questions.recipe import Recipe
from wagerlab.questions.run import Run, read_executor, read_seed, read_sessions, read_workers

USUAL_SESSIONS = 100_000


def simulate(
    system: SystemName,
    *,
    set: Settings = None,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    engine: Literal["auto", "compiled", "python"] = "auto",
    executor: Executor | None = None,
    progress: Progress | None = None,
    csv: str | os.PathLike[str] | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> Analysis:
    """Play many sessions of a system and return estimates with 95% intervals.

    `system` is a Player class, a built-in's name or a path, and `set` has its parameters. `options` are
    the command's, such as `bankroll=1000` or `goal="+200"`. A seed gives the same figures on any engine,
    with any number of workers and through any executor. `progress(done, total)` is called now and then.
    `csv` names a file that gets a row for each session, in constant memory. With `force` it may replace
    a file that is not an earlier one of these.
    """
    run = Run.of(system, set, options)
    plan = SimulationPlan(
        read_sessions(sessions, USUAL_SESSIONS),
        read_seed(seed),
        choice("engine", engine, ENGINES),
        read_workers(workers),
        read_executor(executor),
        progress,
    )
    inputs = Recipe("simulate", [run.system], {}).inputs()
    with nullcontext() if csv is None else SESSIONS.replacing(csv, force, inputs) as file:
        plan = replace(plan, on_records=SessionWriter(file) if file else None)
        analysis = with_usage(completed(simulated(run, plan, "simulate")), run, seed)
    analysis = with_all_in_note(analysis, run, plan.workers)
    return replace(analysis, best=quick_best(run.setup)).of_run(run, plan.workers)

"""`wagerlab.analyze`."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import replace
from typing import TypeVar, Unpack, cast

from wagerlab.betting.best.cards.match import quick_best
from wagerlab.betting.best.roulette.solver import best_chance
from wagerlab.betting.parameters import Settings
from wagerlab.core.figures import Progress
from wagerlab.questions.analyze.all_in import with_all_in_note
from wagerlab.questions.analyze.match.figures import match_attempt, with_match
from wagerlab.questions.analyze.method import AnalysisPlan, analyse_or_simulate
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.analyze.usage import with_usage
from wagerlab.questions.analyze.visits import with_visits
from wagerlab.questions.options import Options, SystemName
from wagerlab.questions.run import Run


def analyze(
    system: SystemName,
    *,
    set: Settings = None,
    exact: bool = False,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Analysis:
    """Return what a system does to the money: exactly where that is possible, and else by simulation.

    Takes the system and options that `simulate` does. `sessions`, `workers` and `executor` matter only
    if it simulates.
    `result.method` says which it did. With `exact=True` it works longer, and raises InputError instead.
    """
    run = Run.of(system, set, options)
    plan = AnalysisPlan.of(bool(exact), sessions, seed, workers, executor, progress)
    analysis = with_usage(analysed_in_full(run, plan), run, seed)
    analysis = with_all_in_note(analysis, run, plan.simulation.workers)
    return replace(analysis, best=best_possible(run)).of_run(run)


Found = TypeVar("Found", bound=Analysis)


def best_possible(run: Run) -> Mapping[str, float] | None:
    """Return the best chance that any play has of a run's goal or match, where that is quick to find."""
    has_goal = run.setup.goal and run.game.has_wheel
    return quick_best(run.setup) or (best_chance(run.setup) if has_goal else None) or None


def analysed_in_full(run: Run, plan: AnalysisPlan, curve: bool = True) -> Analysis:
    """Return a run's analysis, with what `--beat` and `--visits` add. `curve` is as for `with_visits`."""
    return completed(analyse_or_simulate(run, plan, match_attempt(run, plan)), curve)


def completed(analysis: Found, curve: bool = True) -> Found:
    """Return the analysis of one session with what `--beat` and `--visits` add to it."""
    return cast(Found, with_visits(with_match(analysis), curve))

"""`wagerlab.analyze`."""

from concurrent.futures import Executor

from wagerlab.best.roulette.solver import best_chance
from wagerlab.core.figures import Progress
from wagerlab.lab.result import Result
from wagerlab.runs.analysis import analysed
from wagerlab.runs.parameters import Settings
from wagerlab.runs.run import Run


def analyze(
    system: object,
    *,
    set: Settings = None,
    exact: bool = False,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> Result:
    """Return what a system does to the money: exactly where that is possible, and else by simulation.

    Takes what `simulate` takes; `sessions`, `seed`, `workers` and `executor` matter only if it simulates.
    `result.method` says which it did. With `exact=True` it works longer, and raises InputError instead.
    """
    run = Run.of(system, set, options)
    return _with_best(Result(analysed(run, exact, sessions, seed, workers, executor, progress), run), run)


def _with_best(result: Result, run: Run) -> Result:
    """Add `best`, the best possible chance of the goal by kind of bet, where that is quick to find."""
    if run.setup.goal and (best := best_chance(run.setup)):
        result._document["best"] = best
    return result

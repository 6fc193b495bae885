"""Analysing each run of a comparison: here, in local processes or through an executor."""

import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from wagerlab.core.errors import WagerlabError
from wagerlab.core.figures import Progress
from wagerlab.core.messages import Message, Note
from wagerlab.engine.obstacles import too_many_situations
from wagerlab.engine.parallel.pickling import Unsendable, pack, unpack
from wagerlab.engine.parallel.processes import Crew
from wagerlab.engine.parallel.workers import in_order, places, stop_if_abandoned
from wagerlab.engine.summary import Summary
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.questions.analyze.analyze import analysed_in_full, completed
from wagerlab.questions.analyze.match.figures import match_attempt
from wagerlab.questions.analyze.method import AnalysisPlan, analyse_or_simulate, solve_exactly, try_exact
from wagerlab.questions.analyze.result import AIMS, Analysis, Distribution, Fan
from wagerlab.questions.analyze.simulation import simulated
from wagerlab.questions.compare.aims import score
from wagerlab.questions.compare.ranking import Successes, Worked
from wagerlab.questions.run import Run

_MOST_NUMBERS = 3_000_000  # in the distributions and fans of all cells together
_MOST_CURVES = 12  # a comparison with more cells leaves out their curves by the number of visits
_MOST_PAIRED, _MOST_BITS = 10**7, 10**9  # sessions whose successes are kept: of one cell, and of all
_TRIAL_SECONDS = 0.4  # cells are worked out in this process for so long, to learn how slow they are
_WORTH_PROCESSES = 1.2  # the seconds of work that must be left for starting processes to save time
_MOST_PROCESSES = 8  # as an exact analysis may hold some hundred megabytes
_PARCEL = 20  # the most cells that go to a worker together
_PARCELS_AHEAD = 64  # so that one slow cell leaves no worker idle
_MANY_SESSIONS = 20_000
_TIGHT = 1e-3  # bounds on a chance that are narrower than a race could make them


Outcome = Worked | Message  # which says why there is no analysis


@dataclass(frozen=True)
class Task:
    """What is wanted of each run, among so many `cells` that share the memory.

    A search names the figures that it `scores`. It either solves a run, within an amount of work, or
    simulates it, where that amount is 0. With None a run is analysed as `analyze` would.
    """

    cells: int
    scores: tuple[str, ...] = ()
    solve_within: float | None = None
    at_once: int | None = None  # how many of the cells are worked on, if not all

    def analysis(self, run: Run, plan: AnalysisPlan) -> Analysis | None:
        """Return a run's analysis, or None if it was to be solved and could not be."""
        curve, budget = self.cells <= _MOST_CURVES, self.solve_within
        if budget is None:
            return analysed_in_full(run, plan, curve)
        if not budget:  # a file runs on a kernel of its own, and a table of its states would not pay
            known = too_many_situations() if run.system.kind == "file" else None
            return completed(simulated(run, plan.simulation, "analyze", known), curve)
        progress = plan.simulation.progress
        found = match_attempt(run, plan) or try_exact(lambda: solve_exactly(run, budget, progress))
        if not isinstance(found, Summary):
            return None
        analysis = completed(analyse_or_simulate(run, plan, found), curve)
        usable = all(score(analysis, name) for name in self.scores)
        return analysis if usable and (plan.exact or analysis.method == "exact" or _tight(analysis)) else None


def _tight(analysis: Analysis) -> bool:
    return (analysis.ahead.high or 0) - (analysis.ahead.low or 0) < _TIGHT


@dataclass(frozen=True)
class _Job:
    """One cell to analyse."""

    run: Run
    plan: AnalysisPlan
    task: Task

    def work(self, workers: int, executor: Executor | None, progress: Progress) -> Outcome | None:
        """Return what becomes of the cell."""
        task, successes = self.task, Successes(self.run.setup)
        most = min(_MOST_PAIRED, _MOST_BITS // (task.at_once or task.cells))
        paired = task.cells > 1 and (self.plan.sessions or 0) <= most
        plan = self.plan.simulating(
            workers=workers, executor=executor, progress=progress, on_records=successes if paired else None
        )
        try:
            with OutsideState(self.run.model.users_code()):  # so that no cell depends on those before it
                analysis = task.analysis(self.run, plan)
        except WagerlabError as error:
            return error.message
        if not analysis:
            return None
        scores = {}
        for name in task.scores:
            if not (figure := score(analysis, name)):
                return Message("no-figure", "Its result has no figure {name}.", name=name)
            scores[name] = figure
        kept = {name: bits for name, bits in successes.bits.items() if name in (task.scores[:1] or AIMS)}
        return Worked(_slimmed(analysis, _MOST_NUMBERS // task.cells), kept, scores)


def work_out(
    runs: Sequence[Run], plan: AnalysisPlan, task: Task, crew: Crew | None = None
) -> list[Outcome | None]:
    """Return what becomes of each run. With a `crew`, local processes are kept for further calls."""
    workers, executor, progress = plan.simulation.workers, plan.simulation.executor, plan.simulation.progress
    portable = plan.simulating(executor=None, progress=None)  # neither can be sent to another process
    cells = [_Job(run, portable, task) for run in runs]
    done: dict[int, Outcome | None] = {}

    def report(part: float = 0, whole: float = 1) -> None:
        if progress:
            progress(len(done) + part / whole, len(cells))

    # A few long simulations use the workers better by sharing out their sessions, one cell after another.
    few = len(cells) < (places(executor, workers) if (plan.sessions or 0) > _MANY_SESSIONS else 2)
    may_spread, began = not few and bool(executor or workers > 1), time.monotonic()
    for at, cell in enumerate(cells):
        left, spent = len(cells) - at, time.monotonic() - began
        if may_spread and (executor or (crew and crew.pool) or _worth_processes(spent, at, left)):
            may_spread, count = False, min(workers, left, _MOST_PROCESSES)
            with closing(_elsewhere(cells, at, executor, count, crew)) as outcomes:
                for place, outcome in outcomes:
                    done[place] = outcome
                    report()
        if at not in done:
            done[at] = cell.work(workers=workers, executor=executor, progress=report)
            report()
    return [done[at] for at in range(len(cells))]


def _worth_processes(spent: float, finished: int, left: int) -> bool:
    return finished > 0 and left > 1 and spent > _TRIAL_SECONDS and spent / finished * left > _WORTH_PROCESSES


def _elsewhere(
    cells: Sequence[_Job], start: int, executor: Executor | None, workers: int, crew: Crew | None
) -> Generator[tuple[int, Outcome | None], None, None]:
    """Yield the place and outcome of each cell from `start` on, leaving out those that cannot be sent."""

    # Packing is slow, so many cells go in parcels. A user's class goes alone, as it may fail to travel.
    ours = all(cell.run.system.ours for cell in cells)
    size = max(1, min(_PARCEL, (len(cells) - start) // (8 * places(executor, workers)))) if ours else 1

    def jobs() -> Iterator[tuple[range, bytes]]:
        for at in range(start, len(cells), size):
            with suppress(Unsendable):
                parcel = cells[at : at + size]
                packed = pack(parcel, OutsideState(cells[at].run.model.users_code()).modules)
                yield range(at, at + len(parcel)), packed

    pool = executor or (crew.started(workers) if crew else None)
    with closing(in_order(_work_on, jobs(), pool, workers, _PARCELS_AHEAD)) as answers:
        for span, outcomes in answers:
            if not isinstance(outcomes, Unsendable):
                yield from zip(span, outcomes, strict=True)
            elif executor:
                yield from ((at, outcomes.message) for at in span)


def _work_on(span: range, packed: bytes) -> tuple[range, list[Outcome | None] | Unsendable]:
    """Work out some cells on a worker, which starts no processes of its own."""
    stop_if_abandoned()
    try:
        return span, [cell.work(1, None, stop_if_abandoned) for cell in unpack(packed)]
    except Unsendable as error:
        return span, error


def _slimmed(analysis: Analysis, room: int) -> Analysis:
    """Return an analysis that fits in `room` numbers, by thinning its fan and dropping long distributions."""
    if fan := analysis.fan:
        length = len(fan.rounds)
        stride = -(-2 * length * (1 + len(fan.quantiles)) // room)
        kept = sorted({*range(0, length, stride), length - 1})
        quantiles = {level: [row[at] for at in kept] for level, row in fan.quantiles.items()}
        analysis = replace(analysis, fan=Fan(rounds=[fan.rounds[at] for at in kept], quantiles=quantiles))
    if long := [name for name, found in analysis.distributions.items() if 4 * len(found.values) > room]:
        text = "A comparison this large leaves out the distribution of {measures}."
        note = Note("no-distribution", text, cure="{command.analyze} has it.", measures=" and ".join(long))
        analysis = replace(
            analysis,
            distributions={**analysis.distributions, **dict.fromkeys(long, Distribution([], []))},
            notes=[*analysis.notes, note],
        )
    return analysis

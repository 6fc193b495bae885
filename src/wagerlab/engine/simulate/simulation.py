"""Playing a run of sessions on the fastest engine that gives the right answer."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from numpy.typing import NDArray

from wagerlab.core.errors import InputError, PlayerError
from wagerlab.core.figures import Progress
from wagerlab.core.messages import Note
from wagerlab.core.session import Ending
from wagerlab.engine.model import Model, may_never_end
from wagerlab.engine.obstacles import Unexplorable, too_many_situations
from wagerlab.engine.parallel import workers
from wagerlab.engine.parallel.pickling import Unsendable, pack
from wagerlab.engine.simulate import plain
from wagerlab.engine.simulate.budget import PLAIN_ROUND, TABLE_ROUND, Allowance, Budget, Budgets, rule_round
from wagerlab.engine.simulate.effort import lines_a_round
from wagerlab.engine.simulate.engines import KernelEngine, ProgramEngine
from wagerlab.engine.simulate.kernel import Program
from wagerlab.engine.simulate.table_engine import TableEngine
from wagerlab.engine.simulate.tally import Tally
from wagerlab.engine.simulate.worker import play_share
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.wasm.translator import TooLarge

ENGINES = ("auto", "compiled", "python")
_BATCH_SECONDS = 0.25  # short enough for progress and Ctrl-C
_WORTH_PROCESSES = 1.5  # seconds of work left
_MOST_COMPILED, _MOST_PLAIN = 1 << 20, 1 << 13  # sessions in a batch
_MOST_KEPT = 1 << 15  # in one whose records are kept
_LEAST_ALLOWANCE = 40_000.0  # for filling a table, in nominal microseconds
_LARGE_ALLOWANCE = 1.5e6  # enough for a few thousand states
_RISKED = 0.1  # the share of the slower engine's time that may go into a table which then does not pay
_FIRST_LOOK = 16  # sessions, before which the budget is not looked at
_ENDLESS_AFTER = 4  # sessions, all cut off
_LINE_COST, _PLAIN_SESSION_COST = 0.04, 30.0
_FIRST_COMPILED_SHARE, _FIRST_PLAIN_SHARE = 1 << 14, 16  # sessions


@dataclass(frozen=True)
class SimulationPlan:
    """How to run. `budgets` or `most_seconds` may cut `sessions` short.

    `most_seconds` makes the figures depend on the machine, so it is for runs that were given no seed.
    `on_records` is given every session's record, batch by batch in order: the number of the batch's first
    session, from 0, and its columns. It hears 0 again if the run has to start over on another engine.
    """

    sessions: int
    seed: int
    engine: str = "auto"
    workers: int = 1
    executor: Executor | None = None
    progress: Progress | None = None
    budgets: Budgets | None = None
    most_seconds: float = math.inf
    on_records: Callable[[int, NDArray[Any]], None] | None = None


class Simulation:
    """Takes a model, a plan, any obstacle to a state table, and the system's program if it has one.

    This is where the engine is chosen. The table kernel is the quickest where states repeat, so it is tried
    first. Failing that, a system file or a built-in progression runs on a kernel of its own, and any other
    player on the plain loop. A kernel also hands single sessions to the plain loop (`KernelEngine.finish`).

    After `run`, `tally` has the sessions, `cost` the work counted under a budget, and `obstacle` the reason
    for the plain loop.

    Batches are sized by the clock, which is safe because no figure depends on how sessions are grouped.
    """

    def __init__(
        self,
        model: Model,
        plan: SimulationPlan,
        obstacle: Unexplorable | None = None,
        program: Program | None = None,
    ) -> None:
        self.model = model
        self.plan = plan
        self.obstacle = obstacle
        self.compiled = False
        self.notes: list[Note] = []
        self.tally = Tally(model.limits)
        self.cost = 0.0
        self._program = program
        self._keep = plan.on_records is not None
        self._outside_state = OutsideState(model.users_code())
        self._target = plan.sessions
        self._started = math.inf

    def run(self) -> None:
        """Play the sessions."""
        if self.plan.engine != "python" and self._try_compiled():
            self.compiled, self.obstacle = True, None
            return
        self.obstacle = self.obstacle or self._outside_state.obstacle
        if not (self.obstacle and self.obstacle.in_order):
            try:
                self._run_plain()
                self._outside_state.check_all()
                return
            except Unexplorable as obstacle:
                self.obstacle = obstacle
                self._outside_state.restore()
        self._begin_plain(afresh=True)
        self._here(
            lambda sessions: plain.play(self.model, self.plan.seed, sessions, keep=self._keep), _MOST_PLAIN
        )

    def _try_compiled(self) -> bool:
        program = self._program
        if not self.obstacle:
            try:
                with_table(self.model, self._outside_state, lambda table: self._run_table(table, program))
                return True
            except Unexplorable as obstacle:
                if self.plan.engine == "compiled" and not program:
                    cause, cure = obstacle.note("the compiled engine cannot run it"), "Use {option:auto}."
                    text = "{cause}"
                    raise InputError(text, "engine", code="not-compiled", cure=cure, cause=cause) from None
                self.obstacle = obstacle
        if not program:
            return False
        try:
            engine = ProgramEngine(self.model, self.plan.seed, program)
        except TooLarge:
            return False
        self._run_kernel(engine, program, afresh=False)
        return True

    def _run_table(self, table: StateTable, program: Program | None) -> None:
        plan, allowance = self.plan, Allowance()
        if table.cursor:  # a Labouchère, whose program keeps its line
            raise too_many_situations()
        if program or plan.engine == "auto":
            rounds = min(self.model.limits.rounds, 250)
            saved = (rule_round(self.model) - TABLE_ROUND) / 2 if program else PLAIN_ROUND  # in each round
            risked = _RISKED / 2 if self._outside_state.active else _RISKED  # a user's probes are watched too
            least = _LEAST_ALLOWANCE / (3 if program else 1)  # a program is nearly as quick as a table
            if plan.budgets:
                sessions = plan.budgets.compiled.wanted * self.model.bets_stay  # else a table saves little
                ahead = saved * rounds * sessions if program else plan.budgets.plain.work / 2
                allowance = Allowance(least + risked * ahead, saved / 2)
            else:
                allowance = Allowance(least, risked * saved / plan.workers, plan.sessions)
            # The quick test for repeats would wrongly reject a few thousand states, so skip it if they pay.
            if (most := allowance.after(1, rounds)) < _LARGE_ALLOWANCE:
                require_repeats(table, most)
        self._run_kernel(TableEngine(table, plan.seed, allowance), allowance, afresh=True)

    def _run_kernel(self, engine: KernelEngine, how: Allowance | Program, afresh: bool) -> None:
        plan, engine.keep = self.plan, self._keep
        self._begin(plan.budgets and plan.budgets.compiled, lambda: engine.cost, afresh)
        if plan.executor and not plan.budgets:
            self._elsewhere(engine.play, _FIRST_COMPILED_SHARE, how)
        with ThreadPoolExecutor(plan.workers) as threads:
            mapper = threads.map if plan.workers > 1 else map
            # What a table costs depends on its batches, and decides the sample under a budget: so fix them.
            while plan.budgets and isinstance(how, Allowance) and self._left():
                self._add(engine.play(self._next(self.tally.sessions, _MOST_COMPILED), mapper, plan.workers))
            play = partial(engine.play, mapper=mapper, threads=plan.workers)
            self._here(play, _MOST_COMPILED, size=engine.first_batch)

    def _run_plain(self) -> None:
        plan = self.plan
        # Sessions from a user's state table that was given up are discarded, as it was never audited.
        self._begin_plain(afresh=self._outside_state.active or bool(plan.budgets))

        def play(sessions: range) -> Tally:
            return plain.play(self.model, plan.seed, sessions, self._outside_state.check, self._keep)

        if plan.executor:
            self._elsewhere(play, _FIRST_PLAIN_SHARE, None)
        elif plan.workers > 1:
            size = self._here(play, _MOST_PLAIN, lambda seconds_left: seconds_left > _WORTH_PROCESSES)
            self._elsewhere(play, size, None)
        self._here(play, _MOST_PLAIN)

    def _begin_plain(self, afresh: bool) -> None:
        budgets, each_round = self.plan.budgets, 0.0
        if budgets:
            each_round = max(PLAIN_ROUND, _LINE_COST * lines_a_round(self.model))
            self._outside_state.restore()

        def cost() -> float:
            return self.tally.samples["rounds"].total * each_round + self.tally.sessions * _PLAIN_SESSION_COST

        self._begin(budgets and budgets.plain, cost, afresh)

    def _begin(self, budget: Budget | None, cost: Callable[[], float], afresh: bool) -> None:
        """Start on an engine. `cost` tells the work that it has done."""
        if afresh:
            self.tally = Tally(self.model.limits)
        self._target, self._budget, self._cost = self.plan.sessions, budget, cost
        self._last_look = self.tally.sessions, 0.0  # the sessions played and their cost
        self._started = math.inf  # until the first batch is in, as that may have to compile the kernel

    def _left(self) -> range:
        out_of_time = self.tally.sessions > 1 and time.monotonic() - self._started > self.plan.most_seconds
        if out_of_time and self.tally.sessions < self._target:
            self._target = self.tally.sessions
            text, cure = (
                "Time ran out after {done:,} sessions.",
                "To repeat this run, give {option.sessions} too.",
            )
            self.notes.append(Note("out-of-time", text, cure=cure, done=self._target))
        return range(self.tally.sessions, self._target)

    def _next(self, start: int, size: int) -> range:
        """Return the next batch, which ends at the target and, under a budget, at each power of two.

        The target is set anew at those and may rise, so workers that run ahead are given batches past it.
        """
        ends = [start + size, self.plan.sessions, *([self._target] if start < self._target else [])]
        if self._keep and not self._budget:  # under a budget the batches decide the sample
            ends.append(start + _MOST_KEPT)
        if self._budget or (start < 1024 and (size < 1024 or self.model.unlimited)):
            ends.append(1 << start.bit_length())
        return range(start, min(ends))

    def _here(
        self,
        play: Callable[[range], Tally],
        most: int,
        enough: Callable[[float], bool] | None = None,
        size: int = 1,
    ) -> int:
        """Play in this process until done, or until `enough(seconds left)`. Returns a good batch size."""
        while self._left():
            batch, began = self._next(self.tally.sessions, size), time.monotonic()
            self._add(play(batch))
            each = max(time.monotonic() - began, 1e-6) / len(batch)
            size = max(1, min(most, 4 * max(size, len(batch)), int(_BATCH_SECONDS / each)))
            if enough and each * len(batch) > _BATCH_SECONDS / 10 and enough(each * len(self._left())):
                return max(1, min(most, int(_BATCH_SECONDS / each)))
        return size

    def _elsewhere(self, play: Callable[[range], Tally], size: int, how: Allowance | Program | None) -> None:
        """Play the rest on the plan's executor or in local processes, unless the player cannot go there.

        Shares start at `size` sessions. `play` plays one again here, to show an error with its source.
        """
        plan, packed = self.plan, b""

        def jobs(start: int) -> Iterator[tuple[bytes, range]]:
            while batch := self._next(start, size):
                yield packed, batch
                start = batch.stop

        shares = workers.in_order(play_share, jobs(self.tally.sessions), plan.executor, plan.workers)
        try:
            if self._left():
                packed = pack((self.model, plan.seed, how, self._keep), self._outside_state.modules)
            with closing(shares):
                while self._left():
                    batch, part, seconds = next(shares)
                    if isinstance(part, PlayerError):
                        play(batch)
                        text = "{cause}\nIt happened on a worker, and does not happen here."
                        raise PlayerError(text, code=part.code, cause=part.message)
                    if isinstance(part, Unexplorable):
                        raise part
                    if batch.stop > self._target:  # a budget has lowered it since
                        return
                    self._add(part)
                    fitting = int(len(batch) * _BATCH_SECONDS / max(seconds, 1e-6))
                    size = max(1, size * 3 // 4, min(fitting, max(size, 4 * len(batch))))
        except Unsendable as error:
            if packed and plan.executor:
                raise
            text = "{cause} It was played in this process alone."
            self.notes.append(Note("one-process", text, cause=error.message))

    def _add(self, part: Tally) -> None:
        tally, self._started = self.tally, min(self._started, time.monotonic())
        if self.plan.on_records:
            self.plan.on_records(tally.sessions, part.in_order())
        tally.merge(part)
        done = tally.sessions
        if may_never_end(self.model) and done == _ENDLESS_AFTER == tally.events[Ending.TIME.label]:
            raise InputError(
                "These sessions are too long to play, and may never end: the first {done} were all still "
                "going after {rounds:,} rounds.",
                "rounds",
                code="too-long",
                cure="Give a number of {option}.",
                done=done,
                rounds=self.model.limits.rounds,
            )
        if self._budget and done >= _FIRST_LOOK and done.bit_count() == 1:
            (earlier, spent), self._last_look = self._last_look, (done, self._cost())
            each = max(self._cost() - spent, 1e-3) / (done - earlier)
            self._target = min(self.plan.sessions, self._budget.sessions(done, self._cost(), each))
        self.cost = self._cost()
        if self.plan.progress:
            self.plan.progress(done, self._target)

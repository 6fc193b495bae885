"""Playing a run of sessions on the fastest engine that gives the right answer."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from wagerlab.core.errors import InputError, PlayerError
from wagerlab.core.figures import Note, Progress
from wagerlab.core.session import Ending
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.engine.simulate import plain
from wagerlab.engine.simulate.effort import lines_a_round
from wagerlab.engine.simulate.tally import Tally
from wagerlab.engine.simulate.worker import play_share
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.parallel import workers
from wagerlab.parallel.pickling import Unsendable, pack

ENGINES = ("auto", "compiled", "python")
_BATCH_SECONDS = 0.25  # short enough for progress and Ctrl-C
_WORTH_PROCESSES = 1.5  # seconds of work left
_MOST_COMPILED, _MOST_PLAIN = 1 << 20, 1 << 13  # sessions in a batch
_LEAST_ALLOWANCE, _ALLOWANCE_A_ROUND = 1_500_000, 0.4
_MOST_EXPLORING = 2_000_000  # in a run that is limited in rounds
_ENDLESS_AFTER = 4  # sessions, all cut off
_USUAL_LINES = 100  # in a round; a player that takes more is allowed fewer rounds
_FIRST_COMPILED_SHARE, _FIRST_PLAIN_SHARE = 1 << 14, 16  # sessions


@dataclass(frozen=True)
class SimulationPlan:
    """How to run. `most_rounds`, as (compiled, plain), or `most_seconds` may cut `sessions` short.

    `most_seconds` makes the figures depend on the machine, so it is for runs that were given no seed.
    """

    sessions: int
    seed: int
    engine: str = "auto"
    workers: int = 1
    executor: Executor | None = None
    progress: Progress | None = None
    most_rounds: tuple[float, float] = (math.inf, math.inf)
    most_seconds: float = math.inf


class Simulation:
    """Takes a model and a plan. After `run`, `tally` has the sessions, and `obstacle` any that the table met.

    Batches are sized by the clock, which is safe because no figure depends on how sessions are grouped.
    """

    def __init__(self, model: Model, plan: SimulationPlan, obstacle: Unexplorable | None = None) -> None:
        self.model = model
        self.plan = plan
        self.obstacle = obstacle
        self.compiled = False
        self.notes: list[Note] = []
        self.tally = Tally(model.limits.start)
        self._outside_state = OutsideState(model.users_code())
        self._target = plan.sessions
        self._started = time.monotonic()

    def run(self) -> None:
        """Play the sessions."""
        if self.plan.engine != "python" and not self.obstacle:
            try:
                with_table(self.model, self._outside_state, self._run_compiled)
                self.compiled = True
                return
            except Unexplorable as obstacle:
                if self.plan.engine == "compiled":
                    cure = "the compiled engine cannot run it. Use --engine auto"
                    raise InputError(obstacle.note(cure).text, "engine") from None
                self.obstacle = obstacle
        self.obstacle = self.obstacle or self._outside_state.obstacle
        if not (self.obstacle and self.obstacle.in_order):
            try:
                self._run_plain()
                self._outside_state.check_all()
                return
            except Unexplorable as obstacle:
                self.obstacle = obstacle
                self._outside_state.restore()
        self._begin(compiled=False, afresh=True)
        self._here(lambda sessions: plain.play(self.model, self.plan.seed, sessions), _MOST_PLAIN)

    def _run_compiled(self, table: StateTable) -> None:
        plan, allowance = self.plan, math.inf
        self._begin(compiled=True, afresh=True)
        if plan.engine == "auto":
            allowance = self._allowance(table)

        from wagerlab.engine.simulate.table_engine import TableEngine

        engine = TableEngine(table, plan.seed, allowance)
        if plan.executor and self._most_rounds == math.inf:
            self._elsewhere(engine.play, _FIRST_COMPILED_SHARE, allowance)
        with ThreadPoolExecutor(plan.workers) as threads:
            mapper = threads.map if plan.workers > 1 else map
            # Batches decide whether the table pays, and so how long a run limited in rounds is: fix them.
            while self._most_rounds < math.inf and self._left():
                self._add(engine.play(self._next(self.tally.sessions, _MOST_COMPILED), mapper, plan.workers))
                if table.cost > _MOST_EXPLORING:
                    self._target = self.tally.sessions
            self._here(lambda sessions: engine.play(sessions, mapper, plan.workers), _MOST_COMPILED)

    def _allowance(self, table: StateTable) -> float:
        """Return what exploring may cost before it has paid: a small share of the plain loop's time."""
        plan = self.plan
        rounds = min(plan.sessions * min(self.model.limits.rounds, 250), 4 * plan.most_rounds[1])
        try:
            require_repeats(table)
        except Unexplorable as obstacle:
            # A few thousand states look the same at a glance, so a long run still tries, for less.
            if obstacle.code != TOO_MANY_STATES or _ALLOWANCE_A_ROUND * rounds < 2 * _LEAST_ALLOWANCE:
                raise
            return _ALLOWANCE_A_ROUND * rounds / 3
        return max(_LEAST_ALLOWANCE, _ALLOWANCE_A_ROUND * rounds)

    def _run_plain(self) -> None:
        plan = self.plan
        # What a user's table played before it was given up was never checked by a replay.
        self._begin(compiled=False, afresh=self._outside_state.active or plan.most_rounds[1] < math.inf)

        def play(sessions: range) -> Tally:
            return plain.play(self.model, plan.seed, sessions, self._outside_state.check)

        if plan.executor:
            self._elsewhere(play, _FIRST_PLAIN_SHARE, None)
        elif plan.workers > 1:
            size = self._here(play, _MOST_PLAIN, lambda seconds_left: seconds_left > _WORTH_PROCESSES)
            self._elsewhere(play, size, None)
        self._here(play, _MOST_PLAIN)

    def _begin(self, compiled: bool, afresh: bool) -> None:
        if afresh:
            self.tally = Tally(self.model.limits.start)
        self._target = self.plan.sessions
        self._most_rounds = self.plan.most_rounds[not compiled]
        if not compiled and self._most_rounds < math.inf:
            self._most_rounds /= max(1, lines_a_round(self.model) / _USUAL_LINES)
            self._outside_state.restore()
        self._started = time.monotonic()

    def _left(self) -> range:
        out_of_time = self.tally.sessions > 1 and time.monotonic() - self._started > self.plan.most_seconds
        if out_of_time and self.tally.sessions < self._target:
            self._target = self.tally.sessions
            text = f"Time ran out after {self._target:,} sessions. To repeat this run, give --sessions too."
            self.notes.append(Note("out-of-time", text))
        return range(self.tally.sessions, self._target)

    def _next(self, start: int, size: int) -> range:
        """Return the next batch. A run limited in rounds pauses at each power of two to see if it goes on."""
        pause = 1 << start.bit_length() if self._most_rounds < math.inf or start < 1024 else self._target
        return range(start, min(start + size, pause, self._target))

    def _here(
        self, play: Callable[[range], Tally], most: int, enough: Callable[[float], bool] | None = None
    ) -> int:
        """Play in this process until done, or until `enough(seconds left)`. Returns a good batch size."""
        size = 1
        while self._left():
            batch, began = self._next(self.tally.sessions, size), time.monotonic()
            self._add(play(batch))
            each = max(time.monotonic() - began, 1e-6) / len(batch)
            size = max(1, min(most, 4 * max(size, len(batch)), int(_BATCH_SECONDS / each)))
            if enough and each * len(batch) > _BATCH_SECONDS / 10 and enough(each * self._expected_left()):
                return max(1, min(most, int(_BATCH_SECONDS / each)))
        return size

    def _elsewhere(self, play: Callable[[range], Tally], size: int, allowance: float | None) -> None:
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
                packed = pack((self.model, plan.seed, allowance), self._outside_state.modules)
            with closing(shares):
                while self._left():
                    batch, part, seconds = next(shares)
                    if isinstance(part, PlayerError):
                        play(batch)
                        raise PlayerError(f"{part}\nIt happened on a worker, and does not happen here.")
                    if isinstance(part, Unexplorable):
                        raise part
                    self._add(part)
                    fitting = int(len(batch) * _BATCH_SECONDS / max(seconds, 1e-6))
                    size = max(1, size * 3 // 4, min(fitting, max(size, 4 * len(batch))))
        except Unsendable as error:
            if packed and plan.executor:
                raise
            self.notes.append(Note("one-process", f"{error} It was played in this process alone."))

    def _expected_left(self) -> float:
        each = max(1, self.tally.samples["rounds"].total / self.tally.sessions)
        return max(1, min(self._target, self._most_rounds / each) - self.tally.sessions)

    def _add(self, part: Tally) -> None:
        tally = self.tally
        tally.merge(part)
        done = tally.sessions
        if self.model.unlimited and done == _ENDLESS_AFTER == tally.events[Ending.TIME.label]:
            raise InputError(
                f"These sessions are too long to play, and may never end: the first {done} were all still "
                f"going after {self.model.limits.rounds:,} rounds. Give a number of --rounds.",
                "rounds",
            )
        if done > 8 and done.bit_count() == 1 and 2 * tally.samples["rounds"].total > self._most_rounds:
            self._target = done
        if self.plan.progress:
            self.plan.progress(done, done + self._expected_left() if done < self._target else done)

"""Playing a system over recorded spins, one session after another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

import numpy as np

from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.seat import Seat
from wagerlab.core.session import NO_LIMIT, Ending, Limits, Playable, Record, play_out
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.kernel import FIELDS, PLAIN, Account, Program, Recorded, Sessions
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.table.walker import StateTableSession, Stuck
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.wasm.compiled import Compiled
from wagerlab.engine.wasm.translator import TooLarge
from wagerlab.questions.backtest.draws import Draws, Starter
from wagerlab.questions.run import Run
from wagerlab.questions.trace.result import SpinRound
from wagerlab.questions.trace.rolls import watch_roll_out
from wagerlab.questions.trace.trace import MOST_ROUNDS, last_spin

COURSE_POINTS = 1000
_WORTH_COMPILING, _WORTH_A_TABLE = 5_000, 100_000  # spins
_AT_ONCE = 1024  # sessions
_MOST_IDLE = 1000  # sessions in a row that end before their first spin


def replayed(run: Run, draws: Draws, seed: int, trace: bool, progress: Progress | None) -> "Replay":
    """Return a run's sessions over a log. `seed` is for the player's own draws."""
    start, length = draws.start or run.model.session, len(draws.places)
    may_hurry = not (trace or draws.start or draws.check)
    if (
        may_hurry
        and length >= _WORTH_COMPILING
        and draws.places.itemsize == 1
        and (program := program_of(run.model))
    ):
        with suppress(TooLarge):
            return Replay(run.model, draws).play_compiled(program, start, seed, progress)
    if may_hurry and length >= _WORTH_A_TABLE and (quick := _through_table(run, draws, progress)):
        return quick
    return Replay(run.model, draws, trace).play(start, seed, progress)


def _through_table(run: Run, draws: Draws, progress: Progress | None) -> "Replay | None":
    """Replay through the player's state table, which is quicker, or return None if that cannot be used."""

    def job(table: StateTable) -> Replay:
        require_repeats(table)
        start = partial(StateTableSession, table, most_cost=len(draws.places))
        return Replay(run.model, draws).play(start, 0, progress)

    outside_state = OutsideState(run.model.users_code())
    try:
        return with_table(run.model, outside_state, job)
    except (Unexplorable, Stuck):
        outside_state.restore()
        return None


class Replay:
    """Sessions played back to back. Takes the model, the draws, and whether to trace the first rounds."""

    def __init__(self, model: Model, draws: Draws, trace: bool = False) -> None:
        self.model, self.draws, self.length = model, draws, len(draws.places)
        setup = model.setup
        self.limits = Limits.of(setup)._replace(rounds=setup.rounds or NO_LIMIT)
        self.finished: list[Record] = []
        self.rolls_after: list[int] = []  # the draws that each of them took after its last round
        self.unfinished: Seat | None = None  # of the session that the spins ran out on
        self.net = 0  # ticks won in all
        self.course: dict[int, int] = {}  # ticks won in all, by the number of spins played, at even steps
        self.trace: list[SpinRound] | None = [] if trace else None
        self._step = -(-self.length // COURSE_POINTS)
        self._played = self._idle = 0

    def play(self, start: Starter, seed: int, progress: Progress | None) -> "Replay":
        """Play the sessions that `start` gives until the spins are used up."""
        seeds = Random(seed)
        while self._played < self.length:
            self._play_one(start, seeds.getrandbits(64), progress)
        self.course[self.length] = self.net
        return self

    def play_compiled(
        self, program: Program, start: Starter, seed: int, progress: Progress | None
    ) -> "Replay":
        """Do the same on the system's kernel. `start` plays any session that the kernel cannot finish."""
        account, seeds, waiting = Account(), Random(seed), list[int]()
        draws = Recorded(self.draws.places.tobytes(), account, self.limits.start, self._step)
        kernel = Sessions(program(self.model, account), account, self.limits, draws)
        at_once = (
            1 if self.model.bets_stay else _AT_ONCE
        )  # the kernel tells only where its last session ended
        with Compiled(kernel.play).machine() as machine:
            while self._played < self.length:
                waiting += [seeds.getrandbits(64) for _ in range(at_once - len(waiting))]
                machine.write(kernel.seeds, np.array(waiting, np.uint64))
                machine.write(draws.first, np.array([self._played], np.int64))
                machine.run(at_once)
                gains = machine.read(draws.gains, len(draws.gains)).tolist()
                for column in machine.read(kernel.out, FIELDS * at_once).reshape(FIELDS, -1).T.tolist():
                    own_seed, record = waiting.pop(0), Record(*column)
                    if self._played == self.length:
                        break
                    if record.ending == PLAIN:
                        self._play_one(start, own_seed, progress)
                        break
                    used = (
                        int(machine.read(draws.first, 1)[0]) - self._played if at_once == 1 else record.rounds
                    )
                    for mark in self._marks(self._played, self._played + used):
                        self.course[mark] = self.net + gains[mark // self._step]
                    self._add(record, used - record.rounds)
                if progress:
                    progress(self._played, self.length)
        self.course[self.length] = self.net
        return self

    def _marks(self, start: int, end: int) -> range:
        return range(start + -start % self._step, end, self._step)

    def _play_one(self, start: Starter, seed: int, progress: Progress | None) -> None:
        seat = Seat(self.model.setup, seed)
        session = start(chain.from_iterable(self._stretches(seat, progress)), seat)
        first, rolls_after = self._played, watch_roll_out(session, len(self.finished) + 1)
        try:
            watched = self.trace is not None or self.draws.check
            note = partial(self._note_round, session) if watched else None
            self._add(play_out(session, self.limits, note), len(rolls_after))
        except StopIteration:  # no draws are left; a player's own StopIteration arrives as a PlayerError
            self.unfinished, self._played = seat, self.length
            self.net += seat.ticks + seat.refund() - self.limits.start
        if self.trace is not None:
            self.trace += [
                self._as_logged(row, first) for row in rolls_after[: MOST_ROUNDS - len(self.trace)]
            ]

    def _add(self, record: Record, rolls_after: int) -> None:
        self.rolls_after.append(rolls_after)
        self.finished.append(record)
        self.net += record.final - self.limits.start
        self._played += record.rounds + rolls_after
        self._idle = 0 if record.rounds else self._idle + 1
        if self._idle == _MOST_IDLE:
            raise _never_starts(Ending(record.ending))

    def _note_round(self, session: Playable) -> None:
        if self.draws.check:
            self.draws.check(session)
        if self.trace is not None and len(self.trace) < MOST_ROUNDS:
            self.trace.append(self._as_logged(last_spin(session, len(self.finished) + 1), self._played))

    def _as_logged(self, row: SpinRound, first: int) -> SpinRound:
        """Return a round with its result as the log has it. Its session began at the draw `first`."""
        if not self.draws.shown:
            return row
        result = self.draws.shown[first + row.round - 1]
        return replace(row, pocket=result, dice=row.dice and list(map(int, result.split("-"))))

    def _stretches(self, seat: Seat, progress: Progress | None) -> Iterator[memoryview]:
        """Yield the draws that are left, and note the running total at each mark."""
        places, marks = self.draws.places.data, self._marks(self._played, self.length)
        yield places[self._played : marks.start]
        for mark in marks:
            self.course[mark] = self.net + seat.ticks - self.limits.start
            if progress:
                progress(mark, self.length)
            yield places[mark : mark + self._step]


def _never_starts(ending: Ending) -> InputError:
    if ending is Ending.BUST:
        text, cure = (
            "The bankroll does not cover the first bet.",
            "Raise {option.bankroll} or lower {option.unit}.",
        )
    elif ending is Ending.STOP_LOSS:
        text = "With {option.hard_stop} even the first bet could pass the stop."
        cure = "Widen the stop or lower {option.unit}."
    else:
        text = "The system leaves before its first round, so there is nothing to test."
        cure = "Check when it leaves, and whether its first bet is over the table's maximum."
    return InputError(text, code="never-starts", cure=cure)

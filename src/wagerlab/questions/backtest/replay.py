"""Playing a system over recorded spins, one session after another."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from random import Random

import numpy as np

from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.seat import Seat
from wagerlab.core.session import NO_LIMIT, Ending, Limits, Playable, Record, play_out
from wagerlab.core.setup import Setup
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.kernel import FIELDS, PLAIN, Account, Program, Recorded, Sessions
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.table.walker import StateTableSession, Stuck
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.wasm.compiled import Compiled
from wagerlab.engine.wasm.translator import TooLarge
from wagerlab.questions.run import Run
from wagerlab.questions.trace.result import SpinRound
from wagerlab.questions.trace.trace import MOST_ROUNDS, last_spin
from wagerlab.records.cells import POCKETS
from wagerlab.roulette.layout import layout_for

COURSE_POINTS = 1000
_WORTH_COMPILING, _WORTH_A_TABLE = 5_000, 100_000  # spins
_AT_ONCE = 1024  # sessions
_MOST_IDLE = 1000  # sessions in a row that end before their first spin

# Given the places on the wheel of the spins to come and a fresh seat, returns a session.
Starter = Callable[[Iterator[int], Seat], Playable]


def replayed(run: Run, spins: bytes, seed: int, trace: bool, progress: Progress | None) -> "Replay":
    """Return a run's sessions over the spins. `seed` is for the player's own draws."""
    start = run.model.session
    if not trace and len(spins) >= _WORTH_COMPILING and (program := program_of(run.model)):
        with suppress(TooLarge):
            return Replay(run.setup, spins).play_compiled(run.model, program, start, seed, progress)
    if not trace and len(spins) >= _WORTH_A_TABLE and (quick := _through_table(run, spins, progress)):
        return quick
    return Replay(run.setup, spins, trace).play(start, seed, progress)


def _through_table(run: Run, spins: bytes, progress: Progress | None) -> "Replay | None":
    """Replay through the player's state table, which is quicker, or return None if that cannot be used."""

    def job(table: StateTable) -> Replay:
        require_repeats(table)
        start = partial(StateTableSession, table, most_cost=len(spins))
        return Replay(run.setup, spins).play(start, 0, progress)

    outside_state = OutsideState(run.model.users_code())
    try:
        return with_table(run.model, outside_state, job)
    except (Unexplorable, Stuck):
        outside_state.restore()
        return None


class Replay:
    """Sessions played back to back. Takes the set-up, the spins, and whether to trace the first rounds."""

    def __init__(self, setup: Setup, spins: bytes, trace: bool = False) -> None:
        self.setup, self.spins = setup, spins
        self.limits = Limits.of(setup)._replace(rounds=setup.rounds or NO_LIMIT)
        self.finished: list[Record] = []
        self.unfinished: Seat | None = None  # of the session that the spins ran out on
        self.net = 0  # ticks won in all
        self.course: dict[int, int] = {}  # ticks won in all, by the number of spins played, at even steps
        self.trace: list[SpinRound] | None = [] if trace else None
        wheel = [winning.pocket for winning in layout_for(setup).bins]
        self._places = spins.translate(
            bytes(wheel.index(p) if p in wheel else 255 for p in POCKETS).ljust(256)
        )
        self._step = -(-len(spins) // COURSE_POINTS)
        self._played = self._idle = 0

    def play(self, start: Starter, seed: int, progress: Progress | None) -> "Replay":
        """Play the sessions that `start` gives until the spins are used up."""
        seeds = Random(seed)
        while self._played < len(self.spins):
            self._play_one(start, seeds.getrandbits(64), progress)
        self.course[len(self.spins)] = self.net
        return self

    def play_compiled(
        self, model: Model, program: Program, start: Starter, seed: int, progress: Progress | None
    ) -> "Replay":
        """Do the same on the system's kernel. `start` plays any session that the kernel cannot finish."""
        account, seeds, waiting = Account(), Random(seed), list[int]()
        draws = Recorded(self._places, account, self.limits.start, self._step)
        kernel = Sessions(program(model, account), account, self.limits, draws)
        with Compiled(kernel.play).machine() as machine:
            while self._played < len(self.spins):
                waiting += [seeds.getrandbits(64) for _ in range(_AT_ONCE - len(waiting))]
                machine.write(kernel.seeds, np.array(waiting, np.uint64))
                machine.write(draws.first, np.array([self._played], np.int64))
                machine.run(_AT_ONCE)
                gains = machine.read(draws.gains, len(draws.gains)).tolist()
                for column in machine.read(kernel.out, FIELDS * _AT_ONCE).reshape(FIELDS, -1).T.tolist():
                    own_seed, record = waiting.pop(0), Record(*column)
                    if self._played == len(self.spins):
                        break
                    if record.ending == PLAIN:
                        self._play_one(start, own_seed, progress)
                        break
                    for mark in self._marks(self._played, self._played + record.rounds):
                        self.course[mark] = self.net + gains[mark // self._step]
                    self._add(record)
                if progress:
                    progress(self._played, len(self.spins))
        self.course[len(self.spins)] = self.net
        return self

    def _marks(self, start: int, end: int) -> range:
        return range(start + -start % self._step, end, self._step)

    def _play_one(self, start: Starter, seed: int, progress: Progress | None) -> None:
        seat = Seat(self.setup, seed)
        session = start(chain.from_iterable(self._stretches(seat, progress)), seat)
        try:
            note = None if self.trace is None else partial(self._note_round, session)
            self._add(play_out(session, self.limits, note))
        except StopIteration:  # no spins are left; a player's own StopIteration arrives as a PlayerError
            self.unfinished, self._played = seat, len(self.spins)
            self.net += seat.ticks + seat.refund() - self.limits.start

    def _add(self, record: Record) -> None:
        self.finished.append(record)
        self.net += record.final - self.limits.start
        self._played += record.rounds
        self._idle = 0 if record.rounds else self._idle + 1
        if self._idle == _MOST_IDLE:
            raise _never_starts(Ending(record.ending))

    def _note_round(self, session: Playable) -> None:
        if self.trace is not None and len(self.trace) < MOST_ROUNDS:
            self.trace.append(last_spin(session, len(self.finished) + 1))

    def _stretches(self, seat: Seat, progress: Progress | None) -> Iterator[memoryview]:
        """Yield the spins that are left as places on the wheel, and note the running total at each mark."""
        places, marks = memoryview(self._places), self._marks(self._played, len(self.spins))
        yield places[self._played : marks.start]
        for mark in marks:
            self.course[mark] = self.net + seat.ticks - self.limits.start
            if progress:
                progress(mark, len(self.spins))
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
        text = "The system leaves before its first spin, so there is nothing to test."
        cure = "Check when it leaves, and whether its first bet is over the table's maximum."
    return InputError(text, code="never-starts", cure=cure)

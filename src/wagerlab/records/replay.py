"""Playing a system over recorded spins, one session after another."""

from collections.abc import Callable, Iterator
from itertools import chain
from random import Random

from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.seat import Seat
from wagerlab.core.session import NO_LIMIT, Ending, Limits, Playable, Record, play_out
from wagerlab.core.setup import Setup
from wagerlab.records.read.cells import POCKETS
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.session import Session, System
from wagerlab.roulette.wheel import ScriptedWheel

COURSE_POINTS = 1000
_MOST_IDLE = 1000  # sessions in a row that end before their first spin

# Given each session as it starts, returns what to call after each of its rounds.
Watcher = Callable[[Playable], Callable[[], object] | None]
# Given the places on the wheel of the spins to come and a fresh seat, returns a session.
Starter = Callable[[Iterator[int], Seat], Playable]


class Replay:
    """A system's sessions over spins. Takes the system, its set-up, the spins' codes and the players' seed.

    After `run`, `finished` has the records, and `unfinished` the seat of a session that the spins ran out on.
    `course` has pairs of spins played and ticks won in all, at even steps.
    """

    def __init__(self, system: System, setup: Setup, codes: bytes, seed: int) -> None:
        self.system, self.setup, self.codes, self.seed = system, setup, codes, seed
        self.limits = Limits.of(setup)._replace(rounds=setup.rounds or NO_LIMIT)
        self.finished: list[Record] = []
        self.unfinished: Seat | None = None
        self.course: list[tuple[int, int]] = []
        self.net = 0
        self._seat = Seat(setup)

    def run(self, progress: Progress | None = None, watch: Watcher | None = None) -> "Replay":
        """Play the real game until the spins are used up."""
        bins = layout_of(self.setup.wheel).bins

        def start(places: Iterator[int], seat: Seat) -> Session:
            return Session(self.system, ScriptedWheel(map(bins.__getitem__, places)), seat)

        return self.run_with(start, progress, watch)

    def run_with(self, start: Starter, progress: Progress | None, watch: Watcher | None = None) -> "Replay":
        """Play the sessions that `start` gives until the spins are used up."""
        places = chain.from_iterable(self._stretches(progress))
        seeds, left, idle = Random(self.seed), len(self.codes), 0
        while left:
            seat = self._seat = Seat(self.setup, seeds.getrandbits(64))
            session = start(places, seat)
            try:
                record = play_out(session, self.limits, watch(session) if watch else None)
            except StopIteration:  # the wheel's: one from a player's code arrives as a PlayerError
                self.unfinished = seat
                self.net += seat.ticks + seat.refund() - self.limits.start
                break
            self.finished.append(record)
            self.net += record.final - self.limits.start
            left -= record.rounds
            idle = 0 if record.rounds else idle + 1
            if idle == _MOST_IDLE:
                raise InputError(_never_starts(Ending(record.ending)))
        self.course.append((len(self.codes), self.net))
        return self

    def _stretches(self, progress: Progress | None) -> Iterator[bytes]:
        """Yield the spins a stretch at a time, so that following the course costs nothing in each round."""
        wheel = layout_of(self.setup.wheel).pockets
        places = bytes(wheel.index(pocket) if pocket in wheel else 255 for pocket in POCKETS).ljust(256)
        step = -(-len(self.codes) // COURSE_POINTS)
        for start in range(0, len(self.codes), step):
            self.course.append((start, self.net + self._seat.ticks - self.limits.start))
            if progress:
                progress(start, len(self.codes))
            yield self.codes[start : start + step].translate(places)


def _never_starts(ending: Ending) -> str:
    if ending is Ending.BUST:
        return "The bankroll does not cover the first bet. Raise --bankroll or lower --unit."
    return (
        "The system leaves before its first spin, so there is nothing to test. "
        "Check when it leaves, and whether its first bet is over the table's maximum."
    )

"""Sessions on a kernel: spreading them over threads, adding them up, and finishing those that it cannot."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wagerlab.engine.model import Model
from wagerlab.engine.simulate import plain
from wagerlab.engine.simulate.budget import PLAIN_ROUND
from wagerlab.engine.simulate.kernel import FIELDS, MOST_SESSIONS, PLAIN, Account, Program, Sessions, Stream
from wagerlab.engine.simulate.tally import Tally
from wagerlab.engine.streams import session_seeds
from wagerlab.engine.wasm.compiled import Compiled

_PLAIN_AT_ONCE, _COURSES_AT_ONCE = 1024, 64
_FIRST_BATCH_COST, _LEAST_PART = 1e4, 2048
_SESSION_COST = 0.15  # of seeding and tallying one

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
Ints = NDArray[np.int64]


class _Part(NamedTuple):
    ended: Tally
    stopped: Ints  # the numbers of the sessions that the kernel could not finish
    out: Ints  # and their columns
    cost: int  # in nominal picoseconds: whole numbers add up the same in any order


class KernelEngine(ABC):
    """Takes a model and the run's seed. `cost` counts the work done so far, in nominal microseconds."""

    plain_round = PLAIN_ROUND
    keep = False  # whether its tallies hold each session's record
    first_batch = 1  # sessions that are sure to be quick
    shared_part = MOST_SESSIONS  # the most that a thread takes on at once, as another may be the quicker

    def __init__(self, model: Model, seed: int) -> None:
        self.model = model
        self.seed = seed
        self.cost = 0.0

    @abstractmethod
    def run_kernel(self, seeds: NDArray[np.uint64]) -> tuple[Ints, float]:
        """Return a column for each of up to MOST_SESSIONS seeds, and the work done. Threads call it at once.

        A column is a Record, or else starts with a number below 0 that says why the session was not finished.
        """

    def play(self, sessions: range, mapper: Mapper = map, threads: int = 1) -> Tally:
        """Return the tally of the numbered sessions. `mapper` may play parts of them on so many threads."""
        tally = Tally(self.model.limits, self.keep)
        most = self.shared_part if threads > 1 else MOST_SESSIONS
        each = -(-len(sessions) // (most * threads))  # parts for every thread, so that none waits
        size, parts = -(-len(sessions) // (each * threads)), []
        for part in mapper(
            self._play_part, (sessions[at : at + size] for at in range(0, len(sessions), size))
        ):
            tally.merge(part.ended)  # while the threads play on
            parts.append(part)
        self.cost += sum(part.cost for part in parts) / 1e6 + _SESSION_COST * len(sessions)
        if len(stopped := np.concatenate([part.stopped for part in parts])):
            self.finish(tally, stopped, np.concatenate([part.out for part in parts], axis=1))
        return tally

    def finish(self, tally: Tally, numbers: Ints, out: Ints) -> None:
        """Add the sessions that the kernel could not finish, by playing them on the plain loop."""
        listed = sorted(numbers.tolist())
        for at in range(0, len(listed), _PLAIN_AT_ONCE):
            played = plain.play(
                self.model, self.seed, listed[at : at + _PLAIN_AT_ONCE], self.after_plain, self.keep
            )
            self.cost += played.samples["rounds"].total * self.plain_round
            tally.merge(played)

    def after_plain(self) -> None:  # noqa: B027 (most engines have nothing to check)
        """Check whatever a session on the plain loop may have changed."""

    def _play_part(self, sessions: range) -> _Part:
        numbers = np.arange(sessions.start, sessions.stop, dtype=np.int64)
        out, cost = self.run_kernel(session_seeds(self.seed, numbers))
        stopped, ended = out[0] < 0, Tally(self.model.limits, self.keep)
        ended.add(*((out[:, ~stopped], numbers[~stopped]) if stopped.any() else (out, numbers)))
        return _Part(ended, numbers[stopped], out[:, stopped], round(cost * 1e6))


class ProgramEngine(KernelEngine):
    """Takes a model, the run's seed and the model's program. Raises TooLarge for one that is too long."""

    plain_round = 15.0  # a system file's player is slower than most

    def __init__(self, model: Model, seed: int, program: Program) -> None:
        super().__init__(model, seed)
        self.kernel = Sessions(
            program(model, account := Account()), account, model.limits, Stream(model.chance)
        )
        self._compiled = Compiled(self.kernel.play)
        self.first_batch = 1 + int(_FIRST_BATCH_COST / self.kernel.game.round_cost / model.limits.rounds)
        self.shared_part = min(max(2 * self.first_batch, _LEAST_PART), MOST_SESSIONS)

    def run_kernel(self, seeds: NDArray[np.uint64]) -> tuple[Ints, float]:
        """Return a column for each seed's session, and the work that they took."""
        with self._compiled.machine() as machine:
            machine.write(self.kernel.seeds, seeds)
            machine.run(len(seeds))
            out = machine.read(self.kernel.out, (FIELDS + 1) * len(seeds)).reshape(FIELDS + 1, -1)
        rounds, work = int(out[1].sum()), int(out[FIELDS].sum())
        return out[:FIELDS], rounds * self.kernel.game.round_cost + work / 1000


def courses(
    model: Model, program: Program, seed: int, sessions: int, most_rounds: int, most_total: int
) -> list[list[int]] | None:
    """Return what `plain.courses` does, or None if one of those sessions needs the plain loop."""
    limits, account = model.limits.at_most(most_rounds), Account()
    kernel = Sessions(program(model, account), account, limits, Stream(model.chance), _COURSES_AT_ONCE)
    played: list[list[int]] = []
    with Compiled(kernel.play).machine() as machine:
        for first in range(0, sessions, _COURSES_AT_ONCE):
            seeds = session_seeds(seed, range(first, min(sessions, first + _COURSES_AT_ONCE)))
            machine.write(kernel.seeds, seeds)
            machine.run(len(seeds))
            worths = machine.read(kernel.courses, len(kernel.courses)).reshape(_COURSES_AT_ONCE, -1)
            endings, lengths = machine.read(kernel.out, 2 * len(seeds)).reshape(2, -1).tolist()
            for ending, rounds, worth in zip(endings, lengths, worths, strict=False):
                if ending == PLAIN:
                    return None
                played.append([limits.start, *worth[1 : rounds + 1].tolist()])
                if (most_total := most_total - rounds - 1) < 0:
                    return played
    return played

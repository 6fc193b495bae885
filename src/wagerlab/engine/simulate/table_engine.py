"""Sessions on the compiled engine: the kernel walks, and what it finds missing is explored in between."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.engine.simulate import plain, table_kernel
from wagerlab.engine.simulate.packed_table import PackedTable
from wagerlab.engine.simulate.tally import Tally
from wagerlab.engine.streams import session_seeds
from wagerlab.engine.table.state_table import StateTable

_PART = 1 << 15  # sessions that one thread walks and tallies at a time, which stay in its cache
_PLAIN_AT_ONCE = 1024
PLAIN_ROUND_COST = 3.0

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


class TableEngine:
    """Takes a table, the run's seed and what exploring may cost before it must have paid for itself."""

    def __init__(self, table: StateTable, seed: int, allowance: float) -> None:
        self.table = table
        self.seed = seed
        self.allowance = allowance
        self._packed = PackedTable(table)

    def play(self, sessions: range, mapper: Mapper = map, parts: int = 1) -> Tally:
        """Return the tally of the numbered sessions. `mapper` may walk `parts` of them at once."""
        tally = Tally(self.table.model.limits.start)
        size = min(_PART, -(-len(sessions) // parts))
        pieces = (sessions[at : at + size] for at in range(0, len(sessions), size))
        walked = list(mapper(lambda piece: self._walk(np.arange(piece.start, piece.stop)), pieces))
        for part, _, _ in walked:
            tally.merge(part)
        numbers = np.concatenate([numbers for _, numbers, _ in walked])
        if len(numbers):
            self._finish(tally, numbers, np.concatenate([stops for _, _, stops in walked], axis=1))
        self.allowance += tally.samples["rounds"].total * PLAIN_ROUND_COST / 2
        return tally

    def _walk(self, numbers: NDArray[np.int64]) -> tuple[Tally, NDArray[np.int64], NDArray[np.int64]]:
        """Return the tally of the sessions that ended, and the numbers and kernel output of the others."""
        out = self._packed.walk(session_seeds(self.seed, numbers))
        stopped = out[0] < 0
        tally = Tally(self.table.model.limits.start)
        tally.add(out[:, ~stopped] if stopped.any() else out)
        return tally, numbers[stopped], out[:, stopped]

    def _finish(self, tally: Tally, numbers: NDArray[np.int64], out: NDArray[np.int64]) -> None:
        """Explore what the stopped sessions lack and walk them again from the start, until all have ended."""
        table, seeds, ended, by_hand = self.table, session_seeds(self.seed, numbers), [], []
        while True:
            missing = out[0] == table_kernel.MISSING
            ended.append(out[:, out[0] >= 0])
            by_hand += numbers[out[0] == table_kernel.PLAIN].tolist()
            numbers, seeds = numbers[missing], seeds[missing]
            if not len(numbers):
                break
            for played, ticks, state, symbol in out[1:5, missing].T.tolist():
                table.resolve(state // self._packed.stride, ticks, played, symbol)
                if table.cost > self.allowance:
                    raise Unexplorable(
                        TOO_MANY_STATES, "the player's states repeat too little for a table to pay"
                    )
            self._packed.update()
            out = self._packed.walk(seeds)
        tally.add(np.concatenate(ended, axis=1))
        by_hand.sort()
        for at in range(0, len(by_hand), _PLAIN_AT_ONCE):
            batch = by_hand[at : at + _PLAIN_AT_ONCE]
            tally.merge(plain.play(table.model, self.seed, batch, table.outside_state.check))

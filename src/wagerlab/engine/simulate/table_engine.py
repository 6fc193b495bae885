"""Sessions on the table kernel: it walks the table, and what it finds missing is explored in between."""

import numpy as np
from numpy.typing import NDArray

from wagerlab.engine.obstacles import too_many_situations
from wagerlab.engine.simulate.budget import TABLE_ROUND, Allowance
from wagerlab.engine.simulate.kernel_engine import Ints, KernelEngine, Mapper
from wagerlab.engine.simulate.native import MISSING, PLAIN
from wagerlab.engine.simulate.packed_table import PackedTable
from wagerlab.engine.simulate.tally import Tally
from wagerlab.engine.streams import session_seeds
from wagerlab.engine.table.state_table import StateTable

_PASS_COST = 150.0  # of copying what was explored and calling the kernel again


class TableEngine(KernelEngine):
    """Takes a table, the run's seed and what filling the table may cost. Past that it raises Unexplorable."""

    def __init__(self, table: StateTable, seed: int, allowance: Allowance) -> None:
        super().__init__(table.model, seed)
        self.table = table
        self.allowance = allowance
        self._packed = PackedTable(table)
        self._sessions = self._rounds = 0
        self._filling = 0.0

    def run_kernel(self, seeds: NDArray[np.uint64]) -> tuple[Ints, float]:
        """Return a column for each seed's session, and the work that they took."""
        out = self._packed.walk(seeds)
        return out, int(out[1].sum()) * TABLE_ROUND * (4 if self.table.cursor or self.table.reads else 1)

    def play(self, sessions: range, mapper: Mapper = map, threads: int = 1) -> Tally:
        """Return the tally of the numbered sessions."""
        tally = super().play(sessions, mapper, threads)
        self._sessions += tally.sessions
        self._rounds += tally.samples["rounds"].total
        return tally

    def finish(self, tally: Tally, numbers: Ints, out: Ints) -> None:
        """Explore what the stopped sessions lack and walk them again from the start, until all have ended."""
        table, seeds, ended, too_large = self.table, session_seeds(self.seed, numbers), [], []
        expected = 250 if self.model.unlimited else self.model.limits.rounds
        most = self.allowance.after(self._sessions or 1, self._rounds or expected)
        while True:
            missing = out[0] == MISSING
            ended.append((out[:, out[0] >= 0], numbers[out[0] >= 0]))
            too_large.append(numbers[out[0] == PLAIN])
            numbers, seeds, before = numbers[missing], seeds[missing], table.cost
            if not len(numbers):
                break
            for played, ticks, state, symbol in out[1:5, missing].T.tolist():
                table.resolve(state // self._packed.stride, ticks, played, symbol)
                if self._filling + table.cost - before > most:
                    raise too_many_situations()
            self._packed.update()
            out, cost = self.run_kernel(seeds)
            cost += table.cost - before + _PASS_COST
            self._filling += cost
            self.cost += 2 * cost  # other threads wait meanwhile
        tally.add(*(np.concatenate(parts, axis=-1) for parts in zip(*ended, strict=True)))
        super().finish(tally, np.concatenate(too_large), out)

    def after_plain(self) -> None:
        """Check that the player has changed nothing outside itself."""
        self.table.outside_state.check()

"""Sessions on the table kernel: it walks the table, and what it finds missing is explored in between."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable, too_many_situations
from wagerlab.engine.simulate.budget import TABLE_ROUND, Allowance
from wagerlab.engine.simulate.engines import Ints, KernelEngine, Mapper
from wagerlab.engine.simulate.kernel import FIELDS, LARGEST, MOST_SESSIONS, PLAIN
from wagerlab.engine.simulate.table_kernel import HEAD, KIND, MARKS, MISSING, Walk
from wagerlab.engine.simulate.tally import Tally
from wagerlab.engine.streams import session_seeds
from wagerlab.engine.table.columns import Columns
from wagerlab.engine.table.state_table import FAILS, PLAYS, StateTable
from wagerlab.engine.wasm.compiled import Compiled

_LEAST_ROOM, _MOST_CELLS = 1 << 16, 20_000_000
_MOST_COPIED = 2_000_000  # cells of a table that each thread may have a copy of
_PASS_COST = 150.0  # of copying what was explored and calling the kernel again


class TableEngine(KernelEngine):
    """Takes a table, the run's seed and what filling the table may cost. Past that it raises Unexplorable."""

    def __init__(self, table: StateTable, seed: int, allowance: Allowance) -> None:
        super().__init__(table.model, seed)
        self.table = table
        self.allowance = allowance
        self._packed = _PackedTable(table)
        self._sessions = self._rounds = 0
        self._filling = 0.0

    def run_kernel(self, seeds: NDArray[np.uint64]) -> tuple[Ints, float]:
        """Return a column for each seed's session, and the work that they took."""
        out = self._packed.walk(seeds)
        return out, int(out[1].sum()) * TABLE_ROUND * (3 if self.table.reads else 1)

    def play(self, sessions: range, mapper: Mapper = map, threads: int = 1) -> Tally:
        """Return the tally of the numbered sessions."""
        small = len(self.table.kinds) * self._packed.stride <= _MOST_COPIED
        tally = super().play(sessions, mapper, threads) if small else super().play(sessions)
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
            for played, ticks, state in out[1:4, missing].T.tolist():
                table.resolve(state // self._packed.stride, ticks, played)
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


class _PackedTable:
    """A copy of a table in a kernel's arrays. Between calls of `update`, many threads may `walk`."""

    def __init__(self, table: StateTable) -> None:
        self.table, self._columns = table, Columns(table.model.chance)
        self.stride = self._splits_seen = 0
        self._compile(_LEAST_ROOM, 1 << 10)
        self.update()

    def _compile(self, cells: int, splits: int) -> None:
        self._kernel = Walk(self.table.model, cells, splits)
        self._compiled = Compiled(self._kernel.play)
        self.stride = 0

    def walk(self, seeds: NDArray[np.uint64]) -> Ints:
        """Return the kernel's column for each session."""
        parts = []
        with self._compiled.machine() as machine:
            for start in range(0, len(seeds), MOST_SESSIONS):
                machine.write(self._kernel.seeds, part := seeds[start : start + MOST_SESSIONS])
                machine.run(len(part))
                parts.append(machine.read(self._kernel.out, FIELDS * len(part)).reshape(FIELDS, -1))
        return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)

    def update(self) -> None:
        """Copy what the table has learned."""
        table, columns = self.table, self._columns
        columns.split(table.rows[entry].branch_of for entry in table.changed if entry in table.rows)
        cells, splits = len(table.kinds) * (stride := HEAD + len(columns.draws)), len(table.splits)
        if cells > _MOST_CELLS:
            raise Unexplorable(TOO_MANY_STATES, "the player has more states than fit in memory")
        if cells > len(self._kernel.cells) or 9 * splits > len(self._kernel.splits):
            self._compile(
                min(_MOST_CELLS, max(_LEAST_ROOM, 2 * cells)), 1 << max(10, (6 * splits).bit_length())
            )
        if stride != self.stride:
            self._begin(stride)
        entries = list(dict.fromkeys(table.changed))
        table.changed.clear()
        self._copy_entries(entries)
        for (entry, key), child in islice(reversed(table.splits.items()), splits - self._splits_seen):
            if abs(key) < LARGEST:
                at = self._kernel.place(entry * stride, key)
                self._kernel.splits[at : at + 3] = entry * stride, key, child * stride
                self._compiled.changed(self._kernel.splits, at, at + 3)
        self._splits_seen = splits

    def _begin(self, stride: int) -> None:
        """Start on empty arrays, with entries as wide as the columns are now."""
        kernel, self.stride, self._splits_seen = self._kernel, stride, 0
        kernel.opening[0], kernel.splits[:], kernel.cells[:] = self.table.start * stride, 0, 0
        if self._columns.aliases is not None:
            kernel.draws.rows[:] = self._columns.aliases
        self._compiled.forget()
        self.table.changed[:] = range(len(self.table.kinds))

    def _head(self, entry: int) -> tuple[int, ...]:
        table, limits = self.table, self.table.model.limits
        kind, need, stake = table.kinds[entry], min(table.needs[entry], 2 * LARGEST), 0
        if kind == PLAYS:
            row = table.rows[entry]
            fits = max(row.stake, *[abs(step[1]) for step in row.steps]) <= LARGEST
            kind, stake = (PLAYS, row.stake) if fits else (FAILS, 0)
        # From the gate up, nothing but the goal and the clock can prevent this round.
        risk = min(table.risks[entry], 2 * LARGEST)
        gate = max(need, limits.low + 1, limits.stop + risk if limits.hard else 0)
        usual = kind == PLAYS and not limits.trailing
        refund, leaving = min(table.refunds[entry], LARGEST), table.leaving.get(entry)
        stays = (min(leaving.ticks, LARGEST), leaving.entry * self.stride) if leaving else (0, 0)
        return gate if usual else 2 * LARGEST, stake, need, kind, refund, risk, *stays

    def _copy_entries(self, entries: list[int]) -> None:
        kernel, stride = self._kernel, self.stride
        arrays = [kernel.cells, kernel.links, kernel.marks, *[kernel.decided] * kernel.bets_stay]
        cells, links, marks, *decided = (a[: len(a) // stride * stride].reshape(-1, stride) for a in arrays)
        cells[entries, :HEAD] = np.array([self._head(entry) for entry in entries], float).reshape(-1, HEAD)
        if playing := [entry for entry in entries if cells[entry, KIND] == PLAYS]:
            rows = [self.table.rows[entry] for entry in playing]
            steps = np.array([step for row in rows for step in row.steps], np.int64)
            firsts = np.cumsum([0] + [len(row.steps) for row in rows[:-1]])
            released = np.array(
                [ticks for row in rows for ticks in row.released or [0] * len(row.steps)], np.int64
            )
            places = firsts[:, None] + self._columns.branches([row.branch_of for row in rows])
            marks[playing, HEAD:] = np.array(MARKS)[np.sign(steps[:, 1] - released) + 1][places]
            links[playing, HEAD:], cells[playing, HEAD:] = steps[places, 0] * stride, steps[places, 1]
            if decided:
                wagered = [row.stake - u for row in rows for u in row.undecided or [0] * len(row.steps)]
                decided[0][playing, HEAD:] = np.array(wagered, float)[places]
        for entry in entries:
            for array in arrays:
                self._compiled.changed(array, entry * stride, (entry + 1) * stride)

"""The Markov chain of a session, grown from the table as probability reaches new parts of it.

A *cell* is a state and a bankroll in one Python integer, which cannot overflow and is quick to look up. Where
the player has a line or the stop trails, it is a tuple of that number, the line and the stop.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.errors import blame
from wagerlab.core.session import Ending, Limits
from wagerlab.engine.exact.flow import Flow
from wagerlab.engine.model import ROUND
from wagerlab.engine.table.leaving import Leaving
from wagerlab.engine.table.line_cursor import symbol_of
from wagerlab.engine.table.state_table import ENDS, FAILS, StateTable

Cell = Any
Worth = int | tuple[int, Leaving, int]  # a bankroll, or one with bets in it that stay and its hard stop
Chances = NDArray[np.float64]
Ids = NDArray[np.int32]

_CELL_COST, _EDGE_COST, _LINE_COST = 3.0, 0.8, 2.0
_CELL_BYTES, _EDGE_BYTES = 280, 30
LARGEST_TICKS = 10**280  # beyond this a float could not hold what a session leaves with
_MOST_LOOKED_AHEAD, _LEAST_IN_BULK = 300, 150  # new cells in a round
# A cell's number is its ticks times this, plus its state. No table has room for so many states, and a prime
# spreads the numbers over a dictionary.
_STATES = 4_194_319
_PACKED = 1 << 38  # ticks, under which a cell fits in 64 bits
_MOST_AHEAD = 60_000  # nominal microseconds for looking ahead in one round
# A kernel moves probability along so many edges much faster than NumPy. Compiling pays after so many moves.
_KERNEL_EDGES, _KERNEL_MOVES = 30_000, 4_000_000
BEFORE_STOP = len(Ending)  # among `endings`: a `stop_loss` that a hard stop calls before the stop is reached


def has_scipy() -> bool:
    """Tell whether sparse systems can be solved. A browser has no SciPy."""
    try:
        import scipy  # noqa: F401
    except ImportError:
        return False
    return True


def _numbered(numbers: dict[Any, int], keys: list[Any]) -> NDArray[np.intp]:
    """Return the number of each key. A new one gets the next."""
    return np.fromiter(map(numbers.setdefault, keys, map(len, repeat(numbers))), np.intp, len(keys))


def _newest(numbers: dict[Any, int], known: int) -> list[Any]:
    """Return the keys that came after the first so many."""
    return list(islice(reversed(numbers), len(numbers) - known))[::-1]


class Column:
    """An array that grows at its end. Takes the type of its items."""

    def __init__(self, dtype: type) -> None:
        self._room: NDArray[Any] = np.empty(0, dtype)
        self.items = self._room

    def extend(self, items: Any) -> None:
        """Append items."""
        used, size = len(self.items), len(self.items) + len(items)
        if size > used:
            if size > len(self._room):
                self._room = np.empty(size * 3 // 2 + 64, self._room.dtype)
                self._room[:used] = self.items
            self._room[used:size] = items
            self.items = self._room[:size]


class Worths:
    """The distinct amounts that a session can leave with, each with a number, kept across chains."""

    def __init__(self) -> None:
        self.numbers: dict[Worth, int] = {}
        self._floats = Column(np.float64)
        self._order = np.empty(0, np.intp)

    def floats(self) -> Chances:
        """Return the amounts by number."""
        newest = _newest(self.numbers, len(self._floats.items))
        self._floats.extend([float(w[0] if isinstance(w, tuple) else w) for w in newest])
        return self._floats.items

    def order(self) -> NDArray[np.intp]:
        """Return the numbers by rising amount."""
        if len(self._order) < len(self.numbers):
            order = np.append(self._order, np.arange(len(self._order), len(self.numbers)))
            self._order = order[np.argsort(self.floats()[order], kind="stable")]  # most of which is one run
        return self._order


class _Steps:
    """A table's rows in arrays: the least bankroll that plays each, its stake, and where its steps are.

    A step's *move* is its next state and its gain in one number. A row whose amounts are too large for that
    `needs` an infinite bankroll, so that it is never played in bulk.
    """

    def __init__(self, table: StateTable) -> None:
        self.table, self._seen = table, 0
        self.needs, self.stakes = np.zeros(0), np.zeros(0)
        self.counts, self.ends = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self.moves, self.chances = Column(np.int64), Column(np.float64)

    def updated(self) -> "_Steps":
        table, moves, chances = self.table, list[int](), list[float]()
        if more := len(table.kinds) - len(self.needs):
            self.needs = np.append(self.needs, np.full(more, np.inf))
            self.stakes = np.pad(self.stakes, (0, more))
            self.counts, self.ends = np.pad(self.counts, (0, more)), np.pad(self.ends, (0, more))
        for entry, row in islice(reversed(table.rows.items()), len(table.rows) - self._seen):
            largest = max(table.needs[entry], row.stake, *[abs(gain) for _, gain, _ in row.steps])
            if largest < _PACKED and not table.refunds[entry]:
                moves += [gain * _STATES + following for following, gain, _ in row.steps]
                chances += row.chances
                self.needs[entry], self.stakes[entry] = table.needs[entry], row.wagered
                self.counts[entry], self.ends[entry] = len(row.steps), len(self.moves.items) + len(moves)
        self._seen = len(table.rows)
        self.moves.extend(moves)
        self.chances.extend(chances)
        return self


class Chain:
    """Takes the table, the worths and the limits. Each cell is in one of three groups.

    `owners` are the cells whose next cells are known. `closed` cells end the session as `endings` says, and
    `at_limit` marks the endings that apply even when no round is left. `waiting` cells are not explored yet,
    or must be asked anew in every round.
    """

    def __init__(self, table: StateTable, worths: Worths, limits: Limits) -> None:
        self.table = table
        self.limits = limits
        self.worths = worths
        self.cells: list[Cell] = []
        self.worth, self.states = Column(np.intp), Column(np.intp)  # NumPy is quickest to index by intp
        self.waiting: Ids = np.empty(0, np.int32)
        self.owners, self.stakes = Column(np.intp), Column(np.float64)
        self.starts, self.targets, self.chances = Column(np.int32), Column(np.int32), Column(np.float64)
        self.closed, self.endings, self.at_limit = Column(np.int32), Column(np.int32), Column(np.bool_)
        self.starts.extend([0])
        self.cost = 0.0
        self._ids: dict[Cell, int] = {}
        self._entries = 0  # in all lines
        self._flow: Flow | None = None
        self._moves = 0
        self._steps = _Steps(table)
        self._in_tuples = bool(table.cursor or limits.trailing)

    @property
    def size(self) -> float:
        """About how many bytes the chain takes."""
        return len(self.cells) * _CELL_BYTES + len(self.targets.items) * _EDGE_BYTES + 8 * self._entries

    def first_cell(self) -> Cell:
        """Return the cell that every session starts in."""
        table, number = self.table, self.limits.start * _STATES + self.table.start
        line = table.cursor.apply((), table.start_edit) if table.cursor else ()
        return (number, line, self.limits.stop) if self._in_tuples else number

    def add(self, cells: list[Cell]) -> None:
        """Add cells that are all new, numbered in their order."""
        _numbered(self._ids, cells)
        self.cells += cells
        self._sort_new()

    def parts(self, cell: int) -> tuple[int, int, Any, int]:
        """Return the state, the bankroll, the line and the stop of the cell with this number."""
        number, line, stop = self.cells[cell] if self._in_tuples else (self.cells[cell], (), self.limits.stop)
        return number % _STATES, number // _STATES, line, stop

    def expand(self, ids: Ids, played: int, masses: Chances, most_cost: float, ahead: int = 0) -> "Passing":
        """Explore waiting cells in order, while the cost allows. Returns what holds for this round only.

        While the new cells are few, those of `ahead` more rounds are explored too, which saves calls.
        """
        table, cells, known, cursor = self.table, self.cells, self._ids, self.table.cursor
        passing, rows, needs = Passing(), table.rows, table.needs
        owners, stakes, starts, targets, chances, closed, endings = (list[Any]() for _ in range(7))
        first, done = len(cells), len(self.owners.items)
        in_tuples, parts = self._in_tuples, self.parts
        if len(ids) >= _LEAST_IN_BULK and not (in_tuples or self.limits.hard) and len(rows) < len(cells) / 4:
            left = ~self._expand_usual(ids, most_cost - table.cost)
            ids, masses = ids[left], masses[left]
        edges, count, cost = len(self.targets.items), len(cells), self.cost
        edge_cost = _EDGE_COST + _LINE_COST * bool(cursor)
        trailing, stop_at, hard = self.limits.trailing, self.limits.stop_at, self.limits.hard
        now = zip(ids.tolist(), masses.tolist(), repeat(played), strict=False)
        for cell, mass, at in chain(now, self._coming(first, range(played + 1, played + 1 + ahead))):
            if cost + table.cost > most_cost:
                passing.skipped.append(cell)
                continue
            state, ticks, line, stop = parts(cell)
            row, timed = rows.get(state), 0
            cost += _CELL_COST
            if row is None or ticks < needs[state] or hard:
                entry, reads = table.resolve(state, ticks, at, symbol_of(line) if cursor else 0)
                kind, row, timed = table.kinds[entry], rows.get(entry), reads & ROUND
                if hard and ticks - table.risks[entry] < stop:
                    kind, row = ENDS + BEFORE_STOP, None
                if at > played and (timed or kind == FAILS):
                    continue
                if kind == FAILS:
                    table.outside_state.check_all()
                    raise blame(table.errors[entry], f"round {played + 1}")
                if row is None:
                    if timed:
                        passing.ended.append((cell, kind - ENDS))
                    else:
                        closed.append(cell)
                        endings.append(kind - ENDS)
                    continue
            into = passing.targets if timed else targets
            cost += edge_cost * len(row.steps)
            for following, gain, edit in row.steps:
                target: Cell = (ticks + gain) * _STATES + following
                if in_tuples:
                    risen = max(stop, stop_at(ticks + gain)) if trailing and gain > 0 else stop
                    target = target, cursor.apply(line, edit) if cursor else line, risen
                into.append(number := known.setdefault(target, count))
                if number == count:
                    cells.append(target)
                    count += 1
            if timed:
                passing.masses += [mass * chance for chance in row.chances]
                passing.wagered += mass * row.wagered
            else:
                chances += row.chances
                owners.append(cell)
                stakes.append(row.wagered)
                starts.append(edges + len(targets))
        self.cost = cost
        self._sort_new()
        self.owners.extend(owners)
        still = np.ones(len(cells), np.bool_)
        still[self.owners.items[done:]] = still[closed] = False
        self.waiting = self.waiting[still[self.waiting]]
        self.stakes.extend(stakes)
        self.starts.extend(starts)
        self.targets.extend(targets)
        self.chances.extend(chances)
        self._close(closed, endings, at_limit=False)
        return passing

    def _expand_usual(self, ids: Ids, most_cost: float) -> NDArray[np.bool_]:
        """Explore at one go the cells whose state alone says what they play, and tell which those were."""
        steps = self._steps.updated()
        states, ticks = self.states.items[ids], self.worths.floats()[self.worth.items[ids]]
        usual: NDArray[np.bool_] = (ticks >= steps.needs[states]) & (ticks < _PACKED)
        states = states[usual]
        counts = steps.counts[states]
        if (cost := self.cost + _CELL_COST * len(states) + _EDGE_COST * int(counts.sum())) > most_cost:
            return np.zeros(len(ids), np.bool_)
        ends = counts.cumsum()
        step = (steps.ends[states] - ends).repeat(counts) + np.arange(counts.sum())  # that each edge takes
        moved = (ticks[usual].astype(np.int64) * _STATES).repeat(counts) + steps.moves.items[step]
        reached, target = np.unique(moved, return_inverse=True)
        numbers = _numbered(self._ids, reached.tolist())
        self.cells += _newest(self._ids, len(self.cells))
        self.cost = cost
        self.owners.extend(ids[usual])
        self.stakes.extend(steps.stakes[states])
        self.starts.extend(len(self.targets.items) + ends)
        self.targets.extend(numbers[target])
        self.chances.extend(steps.chances.items[step])
        return usual

    def _coming(self, first: int, rounds: range) -> Iterator[tuple[int, float, int]]:
        """Yield, round by round, the cells that exploring has just added and that no limit ends."""
        limits, cells, most_cost = self.limits, self.cells, self.table.cost + _MOST_AHEAD
        low, high = limits.low, min(limits.goal, LARGEST_TICKS)
        for played in rounds:
            new, first = range(first, len(cells)), len(cells)
            if not 0 < len(new) < _MOST_LOOKED_AHEAD or self.table.cost > most_cost:
                return
            for cell in new:
                _, ticks, _, stop = self.parts(cell)
                if low < ticks < high and ticks > stop:
                    yield cell, 0.0, played

    def step(self, masses: Chances) -> Chances:
        """Return where the masses on `owners` are after one round."""
        starts, targets, chances = edges = self.starts.items, self.targets.items, self.chances.items
        self._moves += len(targets)
        if len(targets) < _KERNEL_EDGES or self._moves < _KERNEL_MOVES:
            moved = masses.repeat(starts[1:] - starts[:-1]) * chances
            return np.bincount(targets, moved, len(self.cells)).astype(np.float64, copy=False)
        needed = max(len(targets), len(self.cells))
        if not self._flow or self._flow.room < needed:
            self._flow = Flow(2 << needed.bit_length())
        return self._flow.step(edges, masses, len(self.cells))

    def _sort_new(self) -> None:
        """Put each new cell among the closed or the waiting."""
        limits, table, first = self.limits, self.table, len(self.worth.items)
        new: Sequence[Cell] = self.cells[first:]
        stops = np.array(limits.stop, object)
        if self._in_tuples and new:
            new, lines, stopping = zip(*new, strict=True)
            stops, self._entries = np.array(stopping, object), self._entries + sum(map(len, lines))
        numbers = np.array(new, np.int64 if max(new, default=0) < _PACKED * _STATES else object)
        states, ticks = (numbers % _STATES).astype(np.intp), numbers // _STATES
        worths = ticks.tolist()
        if table.keeps_bets():
            worths = [
                (t, table.leaving[s], stop * limits.hard) if s in table.leaving else t + table.refunds[s]
                for s, t, _, stop in map(self.parts, range(first, len(self.cells)))
            ]
        self.worth.extend(_numbered(self.worths.numbers, worths))
        self.states.extend(states)
        near = (ticks <= limits.low) | (ticks >= limits.goal) | (limits.trailing and ticks <= stops)
        ended = {}
        for cell in (first + np.flatnonzero(near)).tolist():
            state, left, _, stop = self.parts(cell)
            if (ending := table.ending(limits, state, left, -1, stop)) is not None:
                ended[cell] = ending
        self._close(list(ended), list(ended.values()), at_limit=True)
        waiting = np.ones(len(new), np.bool_)
        waiting[[number - first for number in ended]] = False
        self.waiting = np.concatenate([self.waiting, first + np.flatnonzero(waiting).astype(np.int32)])

    def _close(self, cells: list[int], endings: Sequence[int], at_limit: bool) -> None:
        self.closed.extend(cells)
        self.endings.extend(endings)
        self.at_limit.extend([at_limit] * len(cells))


class Passing:
    """The moves of cells that read the round number, and the cells that there was no time for."""

    def __init__(self) -> None:
        self.targets: list[int] = []
        self.masses: list[float] = []
        self.wagered = 0.0
        self.ended: list[tuple[int, int]] = []
        self.skipped: list[int] = []

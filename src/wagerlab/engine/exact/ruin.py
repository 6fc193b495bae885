"""The risk of ruin where the odds favour the player, and only a lack of money or a stop ends a session.

Such a session has no finite chain, but it has a *martingale*. There is a rate r above 0, and a weight h for
each state, such that the mean of f = h exp(-r bankroll) is the same after a round as before it. A session
that never ends takes f to 0. So f at the start is the chance of ruin times the mean of f at ruin, and the
least and the most that f can be there give true bounds at any bankroll (Lundberg's inequality). Where those
are apart, the lowest bankrolls are solved as a chain, which shows how sessions that come down from afar end.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.money import to_ticks
from wagerlab.core.session import NO_LIMIT, Ending
from wagerlab.engine.exact.chain import Chances, has_scipy
from wagerlab.engine.table.state_table import PLAYS, Row, StateTable

UNSAFE = 1e-13  # the most chance that a session with the safe bankroll ever ends
_RICH = 10**18  # ticks, which cover any bet that is not on its way to infinity
_UNLIKELY, _NEVER = 1e-27, 1e-24  # a state that is not worth a probe; all such, between two fresh starts
_FEW_STATES, _MOST_STATES, _MOST_PUSHES = 200, 8000, 200_000
_MOST_ENDS, _MOST_CELLS, _MOST_EDGES = 1_000_000, 100_000, 300_000
_FEW_LOOPS, _MOST_LEVELS = 5, 1500  # with more kinds of loop solving fills the matrix, so it is kept small
_MOST_AMOUNTS = 64  # final bankrolls whose chances are bounded one by one
_CELL_COST = 0.5  # nominal microseconds

Whole = NDArray[np.int64]
Steps = tuple[tuple[int, int, float], ...]  # of a round: the next state, the gain and the chance


class Ruined(NamedTuple):
    """Endings and final ticks, the least chance of each, and the bounds on the chance of any set of them."""

    endings: NDArray[np.int32]
    ticks: Whole
    chances: Chances
    between: Callable[[NDArray[np.bool_]], tuple[float, float]]


class Favourable:
    """Takes a table, and explores what a player who never lacks money does.

    `safe` is a bankroll from which a session all but surely plays on for ever, if one is known.
    """

    def __init__(self, table: StateTable) -> None:
        self._table, limits = table, table.model.limits
        self._rows: dict[int, Row] = {}
        self._closed = False  # whether the rows are all that a session will meet in practice
        self.safe: int | None = None
        if limits.goal != NO_LIMIT or limits.trailing or not table.model.setup.own_layout or table.cursor:
            return
        rows = self._explored()
        whole = all(state in rows for row in rows.values() for state, _, _ in row.steps)
        if not rows or not (whole or self._reaches_a_maximum(rows)):
            return
        self._rows, self._closed = rows, whole or _straying(rows, table.start) < _NEVER
        bets = {tuple((0, *step[1:]) for step in _steps(row)) for row in rows.values() if row.stake}
        rates = [_martingale((steps,)) for steps in bets]
        if rates and None not in rates:
            lowest = max(max(table.needs[state], limits.low + 1 + table.risks[state]) for state in rows)
            self.safe = lowest + math.ceil(-math.log(UNSAFE) / min(found[0] for found in rates if found))
            self._closed &= whole or self.safe * _NEVER < UNSAFE
        else:
            self._closed &= whole

    def knows(self, state: int) -> bool:
        """Tell whether a state is likely enough to have been explored."""
        return state in self._rows

    def ruin(self, cells: Sequence[tuple[int, int, object, int]], masses: Chances) -> Ruined | None:
        """Return how sessions end, given the `parts` of their cells, or None if no martingale is found."""
        table, limits = self._table, self._table.model.limits
        if not self._closed or table.model.short_ending is None or limits.start < table.needs[table.start]:
            return None
        kind_of, rounds = _merged(self._rows, table.needs)
        step = math.gcd(*(gain for steps in rounds for _, gain, _ in steps))
        if not step or len(rounds) > _FEW_STATES:
            return None
        # A level is a bankroll counted in steps, from the lowest that no limit ends.
        base = limits.low + 1 + (limits.start - limits.low - 1) % step
        needs = {kind: max(0, -((base - table.needs[state]) // step)) for state, kind in kind_of.items()}
        walk = _walk(
            tuple(tuple((kind, gain // step, chance) for kind, gain, chance in steps) for steps in rounds),
            tuple(needs[kind] for kind in range(len(rounds))),
            has_scipy(),
        )
        if walk is None or walk.top * step > _RICH:
            return None
        table.cost += _CELL_COST * walk.solved
        kinds = np.array([kind_of[cell[0]] for cell in cells], np.int64)
        levels = np.array([(cell[1] - base) // step for cell in cells], np.int64)
        known, rest = walk.followed(kinds, levels, masses)
        ticks = base + walk.end_levels * step
        stopped = (ticks <= limits.stop) & (ticks >= limits.floor)
        endings = np.where(stopped, Ending.STOP_LOSS, Ending.BUST).astype(np.int32)

        def between(chosen: NDArray[np.bool_]) -> tuple[float, float]:
            low, high = walk.ratios(chosen)
            return float(known[chosen].sum()) + rest * low, float(known[chosen].sum()) + rest * high

        amounts, first, places = np.unique(ticks, return_index=True, return_inverse=True)
        if len(amounts) > _MOST_AMOUNTS:
            return Ruined(endings, ticks, known, between)
        least = np.zeros(len(ticks))
        least[first] = [between(places == place)[0] for place in range(len(amounts))]
        return Ruined(endings, ticks, least, between)

    def _explored(self) -> dict[int, Row]:
        """Return the rounds of all but very unlikely states, or nothing if any rests on more than that."""
        table, rows = self._table, dict[int, Row]()
        found, likeliest, cost = [table.start], {table.start: 1.0}, table.cost
        most = _MOST_STATES if self._keeps_to_one_bet() else 2 * _FEW_STATES
        for state in found:
            if len(rows) >= most or table.cost > cost + 200 * most:
                break
            if len(rows) < _FEW_STATES or likeliest[state] > _UNLIKELY:
                entry, reads = table.resolve(state, _RICH, 0)
                if reads or entry != state or table.kinds[state] != PLAYS or table.keeps_bets():
                    return {}
                rows[state] = table.rows[state]
                for following, _, chance in _steps(rows[state]):
                    found += [] if following in likeliest else [following]
                    likeliest[following] = max(likeliest.get(following, 0), likeliest[state] * chance)
        return rows

    def _keeps_to_one_bet(self) -> bool:
        """Tell whether the system is wagerlab's own, never leaves, and has just one thing to bet on."""
        table = self._table
        return not table.explorer.may_quit and bool(self._maximums()) and table.model.has_one_bet()

    def _reaches_a_maximum(self, rows: dict[int, Row]) -> bool:
        """Tell whether the states that were left out can only repeat a known bet, for no more money."""
        return self._keeps_to_one_bet() and max(row.stake for row in rows.values()) in self._maximums()

    def _maximums(self) -> list[int]:
        setup = self._table.model.setup
        limits = setup.table_max, setup.table_limit, setup.inside_max, setup.outside_max
        return [to_ticks(limit) for limit in limits if limit]


def _steps(row: Row) -> Steps:
    return tuple(
        (state, gain, chance) for (state, gain, _), chance in zip(row.steps, row.chances, strict=True)
    )


def _straying(rows: dict[int, Row], start: int) -> float:
    """Return at least the chance of meeting a state without a row before coming back to the start."""
    masses, steps = defaultdict(float, {start: 1.0}), [(state, _steps(row)) for state, row in rows.items()]
    for _ in range(1 + _MOST_PUSHES // len(rows) // 2):
        for state, ways in steps:
            mass = masses.pop(state, 0.0)
            for following, _, chance in ways:
                masses[following] += mass * chance * (following != start)
        if sum(masses.values()) < _NEVER:
            break
    return sum(masses.values())


def _merged(rows: dict[int, Row], needs: list[int]) -> tuple[dict[int, int], list[Steps]]:
    """Number the states so that those which play alike for ever share a number, and return each one's round.

    That makes one state of all the stakes that a maximum cuts down. A state with no row counts as the last.
    """
    kind_of, count = dict.fromkeys(rows, 0), 0
    while True:
        rounds: dict[tuple[int, Steps], int] = {}
        before, kind_of = kind_of, {}
        for state, row in rows.items():
            steps = tuple((before.get(to, before[state]), gain, chance) for to, gain, chance in _steps(row))
            kind_of[state] = rounds.setdefault((needs[state], steps), len(rounds))
        if len(rounds) == count or len(rounds) > _FEW_STATES:
            return kind_of, [steps for _, steps in rounds]
        count = len(rounds)


@lru_cache(maxsize=512)
def _martingale(rounds: tuple[Steps, ...]) -> tuple[float, Chances] | None:
    """Return the rate and the states' weights, or None unless the walk gains on average and can lose."""
    size = len(rounds)
    origins = np.repeat(np.arange(size), [len(steps) for steps in rounds])
    targets, gains, chances = np.array([step for steps in rounds for step in steps], np.float64).T
    if gains.min() >= 0:
        return None

    def matrix(entries: Chances) -> Any:
        return np.bincount(origins * size + targets.astype(np.intp), entries, size**2).reshape(size, size)

    shares = np.linalg.matrix_power((matrix(chances) + np.eye(size)) / 2, 1 << 20)[0]
    if shares[origins] @ (gains * chances) <= 1e-9 * (shares[origins] @ (np.abs(gains) * chances)):
        return None
    home = int(shares.argmax())

    def excess(rate: float) -> tuple[float, Chances]:
        """Return by how much f grows on a tour from `home` and back, and the weights. It is 0 at the rate."""
        growth = chances * np.expm1(np.minimum(-rate * gains, 300))
        tilted = matrix(chances + growth)
        tilted[:, home] = 0
        try:
            above_one = np.linalg.solve(np.eye(size) - tilted, np.bincount(origins, growth, size))
        except np.linalg.LinAlgError:
            return math.inf, np.zeros(size)
        tour, above_one[home] = above_one[home], 0
        return tour if above_one.min() > -1 else math.inf, 1 + above_one

    low, high = 1e-12 / np.abs(gains).max(), 100 / -gains[gains < 0].max()
    for _ in range(60):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if excess(middle)[0] < 0 else (low, middle)
    tour, weights = excess(low)
    return (low, weights) if -1e-11 < tour < 0 and weights.min() > 1e-6 else None


class _Walk:
    """Takes each state's round, the least level at which it is played, the rate, the weights and `solve`.

    An *end* is a state with a lower level that a session can fall to. The levels under `top` are solved.
    """

    def __init__(
        self, rounds: tuple[Steps, ...], needs: Whole, rate: float, weights: Chances, solve: bool
    ) -> None:
        self._needs, self._rate, self._weights = needs, rate, weights
        self._edges = [(origin, *step) for origin, steps in enumerate(rounds) for step in steps]
        self._lowest = needs.copy()
        for origin, target, gain, _ in self._edges:
            self._lowest[target] = min(self._lowest[target], needs[origin] + gain)
        self._end_kinds, self.end_levels, self._first_end = _ranges(self._lowest, needs)
        self._end_f = self._f(self._end_kinds, self.end_levels)
        gains = [gain for _, _, gain, _ in self._edges]
        fall, narrow = -min(gains), _loops(self._edges) <= _FEW_LOOPS
        most = min(
            _MOST_CELLS // len(rounds), _MOST_EDGES // len(gains), _MOST_CELLS if narrow else _MOST_LEVELS
        )
        self.top = int(needs.max()) + min(max(most, 2 * fall * narrow), 60 * (fall + max(gains)))
        self.solved = self.top * len(rounds) - int(needs.sum())
        fits = needs.max() + fall <= self.top and self.solved <= 2 * _MOST_CELLS
        if len(self.end_levels) > 1 and fits and solve:
            self._factorise(fall)
        else:
            self.solved = 0

    def followed(self, kinds: Whole, levels: Whole, masses: Chances) -> tuple[Chances, float]:
        """Return the chance of each end before `top` is reached, and the mean f of the other sessions."""
        over = levels < self._needs[kinds]
        known = np.zeros(len(self.end_levels))
        np.add.at(known, self._first_end[kinds[over]] + levels[over], masses[over])
        if self.solved:
            inside = ~over & (levels < self.top)
            start = np.zeros(self.solved)
            np.add.at(start, self._first_cell[kinds[inside]] + levels[inside], masses[inside])
            known += np.maximum(self._exits.T @ self._factors.solve(start, "T"), 0)
        return known, max(0.0, float(masses @ self._f(kinds, levels) - known @ self._end_f))

    def ratios(self, chosen: NDArray[np.bool_]) -> tuple[float, float]:
        """Return the least and the most that the chance of some ends can be, for each unit of f."""
        ratios = chosen / self._end_f
        if self.solved and self._gate_f.min() > 1e-280:
            ratios = self._factors.solve(self._exits @ chosen.astype(np.float64))[self._gate] / self._gate_f
        return max(0.0, float(ratios.min())), float(ratios.max())

    def _f(self, kinds: Whole, levels: Whole) -> Chances:
        return np.asarray(self._weights[kinds] * np.exp(-self._rate * levels))

    def _factorise(self, fall: int) -> None:
        """Solve the levels under `top`. Any session from above must come down through the gate."""
        from scipy import sparse
        from scipy.sparse.linalg import splu

        needs, size, parts = self._needs, self.solved, []
        _, levels, self._first_cell = _ranges(needs, np.full(len(needs), self.top, np.int64))
        for origin, target, gain, chance in self._edges:
            before = np.arange(needs[origin], min(self.top, self.top - gain), dtype=np.int64)
            ends = before + gain < needs[target]
            first = np.where(ends, size + self._first_end[target], self._first_cell[target])
            parts.append(
                (np.full(len(before), chance), self._first_cell[origin] + before, first + before + gain)
            )
        chances, rows, columns = map(np.concatenate, zip(*parts, strict=True))
        moves = sparse.csc_array((chances, (rows, columns)), shape=(size, size + len(self.end_levels)))
        system = (sparse.eye_array(size) - moves[:, :size]).tocsc()
        self._factors: Any = splu(
            system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
        )
        gate = (7 * (self.top - fall) + int(needs.max())) // 8  # far from the ends, and clear of the top
        self._exits, self._gate = moves[:, size:], (gate <= levels) & (levels < gate + fall)
        self._gate_f = self._factors.solve(self._exits @ self._end_f)[self._gate]


@lru_cache(maxsize=1)  # the search for a bankroll asks about one walk many times
def _walk(rounds: tuple[Steps, ...], needs: tuple[int, ...], solve: bool) -> _Walk | None:
    reach = max(needs) + max(-gain for steps in rounds for _, gain, _ in steps)
    if reach * len(rounds) > _MOST_ENDS or (found := _martingale(rounds)) is None or found[0] * reach > 500:
        return None
    return _Walk(rounds, np.array(needs, np.int64), *found, solve)


def _loops(edges: list[tuple[int, int, int, float]]) -> int:
    """Return how many different gains the basic loops through the states have."""
    heights = {0: 0}
    for origin, target, gain, _ in edges:
        heights.setdefault(target, heights.setdefault(origin, 0) + gain)
    return len({heights[origin] + gain - heights[target] for origin, target, gain, _ in edges} - {0})


def _ranges(lows: Whole, highs: Whole) -> tuple[Whole, Whole, Whole]:
    """Return every state with each level in its range, and for each state the place that its level 0 has."""
    kinds = np.repeat(np.arange(len(lows), dtype=np.int64), (highs - lows).astype(np.intp))
    zeros = np.cumsum(highs - lows) - highs
    return kinds, np.arange(len(kinds), dtype=np.int64) - zeros[kinds], zeros

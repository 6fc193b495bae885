"""Exact analysis: pushing probability through the table, round by round.

Nothing is dropped while the work is small, so tiny chances keep their digits. As the budget is used up,
ever larger chances of reaching a new cell are dropped instead of explored, and booked into the bounds.
"""

import math

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.figures import Progress
from wagerlab.core.session import Ending, Limits
from wagerlab.engine.exact.chain import LARGEST_TICKS, Chain, Chances, Ids, has_scipy
from wagerlab.engine.exact.ledger import Ledger
from wagerlab.engine.exact.ruin import Favourable
from wagerlab.engine.summary import Summary
from wagerlab.engine.table.state_table import StateTable

WIDEST = 0.002  # about the width of a 95% interval from a million sessions
_NEGLIGIBLE = 1e-250  # smaller chances would soon underflow
_LOOK_AHEAD = 64  # rounds
_COARSEST = 1e-7
_TRIAL = 0.1  # the share of the budget that is spent before any forecast
_FIRST_LOOK = 0.03  # and before a look for growth so steep that it is plain even then
_EARLY_ROUNDS, _FURTHEST_FORECAST, _FAR_BEYOND = 64, 20, 300  # rounds; times those played; budgets
_SECOND_LOOK, _WELL_BEYOND = 400_000, 3  # nominal microseconds, or a twentieth of the budget; budgets
_WIDE, _NARROW = WIDEST / 2, 1e-5  # the chances left out in measuring how far probability has spread
_OPENING_ROUNDS, _OPENING_COST = 250, 20_000  # followed for the charts, where the end is found another way
_MOSTLY_PROBES, _BEYOND = 0.8, 2.5  # the share of the work; budgets
_STILL_EXACT = 0.6  # the share of the budget past which too much is dropped for an exact answer
_MOST_BYTES = 350_000_000
_ROUND_COST, _FLOW_COST = 80.0, 0.004  # nominal microseconds, for a round and for each edge in it
_SIFTING_COST = 0.1  # for a waiting cell
_FLOW_BUDGETS = 3  # moving probability may take this many times the budget for exploring
_SOLVE_AFTER = 400_000  # of flow cost
_FEW, _ALL_BUT = 1e-4, 1e-10  # of the sessions still playing
_RARE_STATE = 1e-16  # as a share of the sessions still playing
_SECOND_TRY = 0.2  # of the budget
_MOST_SOLVED = 400_000  # cells


class ExactTooCostly(Exception):
    """Exact analysis cannot give useful bounds within its budget."""


def analyse(
    table: StateTable, budget: float, progress: Progress | None = None, patient: bool = True
) -> Summary:
    """Return exact or bounded figures within a budget of nominal microseconds, or raise ExactTooCostly.

    Either way the work is added to the table's `cost`. Only if `patient` does it probe long for bounds.
    """
    forward = _Pass(table, budget, progress, patient)
    try:
        return forward.run()
    finally:
        table.cost += forward.chain.cost + forward.flow_cost


def _fewest_cells(masses: Chances, spared: list[float]) -> list[int]:
    """Return about how many of the likeliest cells hold all but each of these chances."""
    masses = masses[masses > 0]
    bins = masses.view(np.int64) >> 49  # eight to each power of two, which is much quicker than sorting
    bins -= bins.min(initial=1 << 14) - 1
    below, cells = (np.bincount(bins, weights, 1).cumsum() for weights in (masses, None))
    return [max(1, len(masses) - int(fewer)) for fewer in np.interp(spared, below, cells)]


class _Pass:
    def __init__(self, table: StateTable, budget: float, progress: Progress | None, patient: bool) -> None:
        self.table, self.model, self.budget, self.progress = table, table.model, budget, progress
        self.ledger = Ledger(self.model, table.explorer.may_quit)
        self.chain = Chain(table, self.ledger.worths, self.model.limits)
        self.chain.add([self.chain.first_cell()])
        self.masses: Chances = np.ones(1)
        self.played = self.model.first_round
        self.flow_cost = 0.0
        self.alive = 1.0
        self.spent_before: list[float] = []  # each round
        # After each early round: the fewest cells that hold all but _WIDE and all but _NARROW, and `alive`.
        self.spread: list[tuple[int, int, float]] = []
        self.forecasting, self.patient = True, patient
        self.rebuilt_at = (0.0, 0.0)  # the costs of exploring and of flow at that time

    def run(self) -> Summary:
        if not self.model.unlimited:
            while self.alive and self.played < self.model.limits.rounds:
                self._round()
            self._time_is_up()
        elif not self._settled_by_martingale(favourable := Favourable(self.table)):
            if favourable.safe:  # stopping there makes the chain finite
                self.ledger.goal_is_safety = True
                self._rebuild(self.model.limits._replace(goal=favourable.safe))
            while self.alive > _ALL_BUT and self.flow_cost < _SOLVE_AFTER * (5 if self.alive > _FEW else 1):
                self._round()
                if favourable.safe and self.played == 16:
                    break
            if self.alive and not self._solve(self.budget) and not self._solve_likely_states():
                while self.alive > _ALL_BUT**1.5 and self.flow_cost < _FLOW_BUDGETS * self.budget:
                    self._round()
                self._drop(np.flatnonzero(self.masses).astype(np.int32))
        self.ledger.tighten(self.table)
        return self.ledger.summary()

    def _spent(self) -> float:
        return self.chain.cost + self.table.cost

    def _mostly_probes(self) -> bool:
        return self.chain.cost < (1 - _MOSTLY_PROBES) * self._spent()

    def _rounds_left(self) -> int:
        return 250 if self.model.unlimited else self.model.limits.rounds - self.played

    def _threshold(self) -> float:
        """Return the least chance that is still worth a new cell."""
        used = max(self._spent() / self.budget, self.chain.size / _MOST_BYTES)
        if used > 0.2:
            return float(10 ** np.interp(used, (0.2, 0.6, 1), (-18, -13, math.log10(_COARSEST))))
        return 1e-20 if self._whole_flow() > 0.3 * self.budget else _NEGLIGIBLE

    def _round_cost(self) -> float:
        return _ROUND_COST + _FLOW_COST * len(self.chain.targets.items)

    def _whole_flow(self) -> float:
        """Return what moving the probability will have cost at the end, at the present rate."""
        return self.flow_cost + self._round_cost() * self._rounds_left()

    def _round(self) -> None:
        chain, ledger = self.chain, self.ledger
        self.spent_before.append(self._spent())
        if self.alive > _FEW or not self.model.unlimited:
            ledger.sample_fan(self.played, chain.worth.items, self.masses)
        passing = chain.expand(*self._worth_exploring()) if self.masses[chain.waiting].any() else None
        if passing:
            self.masses = np.concatenate([self.masses, np.zeros(len(chain.cells) - len(self.masses))])
            self._drop(np.array(passing.skipped, np.int32))
            if passing.ended:
                self._end(*np.array(passing.ended, np.int32).T)
        self._end(chain.closed.items, chain.endings.items)
        moving = self.masses[chain.owners.items]
        self.masses = chain.step(moving)
        ledger.wagered += float(np.einsum("i,i", moving, chain.stakes.items))
        if passing and passing.targets:
            np.add.at(self.masses, passing.targets, passing.masses)
            ledger.wagered += passing.wagered
        self.played += 1
        self.alive = float(self.masses.sum())
        ledger.rounds += self.alive if self.played > 0 else 0
        self.flow_cost += self._round_cost()
        if self.played <= _EARLY_ROUNDS and self.forecasting:
            self._give_up_if_exploding()
        if self.played % 16 == 0 or chain.size > _MOST_BYTES:
            self._tidy()

    def _worth_exploring(self) -> tuple[Ids, int, Chances, float, int]:
        """Drop the waiting cells that are too unlikely, and return the others, likeliest first."""
        chain = self.chain
        ids = chain.waiting[self.masses[chain.waiting] > 0]
        masses = self.masses[ids]
        amounts = self.ledger.worths.floats()[chain.worth.items[ids]]
        threshold = self._threshold()
        kept = (masses >= threshold) & (amounts < float(LARGEST_TICKS))
        if not self.forecasting:
            return ids, self.played, masses, math.inf, 0
        self._give_up_if_hopeless(masses)
        self._drop(ids[~kept])
        order = np.argsort(-masses[kept], kind="stable")
        room = self._spent() + max(0, 1.2 * _MOST_BYTES - chain.size) / 400  # a microsecond adds fewer bytes
        free = threshold == _NEGLIGIBLE and self._spent() < _TRIAL * self.budget / 2
        ahead = min(_LOOK_AHEAD, self._rounds_left() - 1) if free else 0
        return ids[kept][order], self.played, masses[kept][order], min(self.budget, room), ahead

    def _give_up_if_exploding(self) -> None:
        """Raise ExactTooCostly if the ways that a session can go multiply so fast that no budget would do.

        Their number grows about as a power of the rounds played. Limits often bend that curve later, so the
        forecast must be hundreds of times the budget before it is believed, and far more at the very start.
        Less will do once a fair share is spent and nearly every cell takes a probe, as then the budget buys
        few cells, or once the curve has had time to bend and the latest rounds show that it has not.
        """
        spread, spent = self.spread, self._spent()
        wide, narrow = _fewest_cells(self.masses, [_WIDE, _NARROW])
        spread.append((wide, narrow, self.alive))
        if (played := len(spread)) < 6 or spent < _FIRST_LOOK * self.budget / 4 or not self.alive:
            return

        def power(measure: int, since: int) -> float:
            return math.log(spread[-1][measure] / spread[since - 1][measure]) / math.log(played / since)

        half, lately, whole = played // 2, played - 2 * max(1, played // 12), 1 + self._rounds_left() / played
        longer = min(whole, 1 / max(1 - self.alive, 1 / _FURTHEST_FORECAST))
        probing = self._mostly_probes() and spent > _TRIAL * self.budget
        far = _FAR_BEYOND * (100 if spent < _FIRST_LOOK * self.budget else 1)
        if spent * longer ** power(0, half) > (_BEYOND if probing else far) * self.budget:
            raise ExactTooCostly
        # It is taken to spread on until, at the latest rate, all but one session in a hundred are over.
        ending = math.log(spread[lately - 1][2] / self.alive) / (played - lately)
        longer = min(
            whole, _FURTHEST_FORECAST / 2, 1 + math.log(100 * self.alive) / max(ending * played, 1e-9)
        )
        forecast = spent * max(1, longer) ** min(power(1, half), power(1, lately))
        if spent > max(_SECOND_LOOK, self.budget / 20) and forecast > _WELL_BEYOND * self.budget:
            raise ExactTooCostly

    def _give_up_if_hopeless(self, masses: Chances) -> None:
        """Raise ExactTooCostly before the budget is spent, if new cells keep coming ever faster.

        That is so if the cells that the bounds cannot spare would soon use up the budget, or if well into
        a long session all new cells would, with much of the probability still in play.
        """
        left, spent, stretch = self._rounds_left(), self._spent(), max(2, self.played // 10)
        if spent < _TRIAL * self.budget or len(self.spent_before) <= 2 * stretch:
            return
        earlier, lately = self.spent_before[-1 - 2 * stretch], self.spent_before[-1 - stretch]
        if spent - lately <= lately - earlier:
            return
        rate = (spent - lately) / stretch
        spared = np.searchsorted(np.cumsum(np.sort(masses)), (WIDEST - self.ledger.dropped) / min(left, 20))
        soon = rate * (1 - spared / len(masses)) * min(left, 2 * self.played)
        long_way = 30 <= self.played < left and self.alive > 10 * WIDEST and not self.model.unlimited
        most = _STILL_EXACT if self._mostly_probes() and not self.patient else 1.5
        if spent + soon > self.budget or (long_way and spent + rate * left > most * self.budget):
            raise ExactTooCostly

    def _end(self, ids: Ids, endings: Ids) -> None:
        self.ledger.end(self.chain.worth.items[ids], endings, self.masses[ids], max(0, self.played))

    def _drop(self, ids: Ids) -> None:
        if len(ids):
            self.ledger.drop(self.chain.worth.items[ids], self.masses[ids], self.played)
            self.masses[ids] = 0
            if self.ledger.dropped > WIDEST:
                raise ExactTooCostly

    def _tidy(self) -> None:
        """Report progress, keep within the budget, and forget cells that probability has left behind."""
        chain, masses = self.chain, self.masses
        if self.progress:
            rounds = 0 if self.model.unlimited else self.played / self.model.limits.rounds
            self.progress(min(1, max(rounds, self._spent() / self.budget)), 1)
        if not self.forecasting:
            return
        used = self.flow_cost / (_FLOW_BUDGETS * self.budget)
        # A game file may favour the player, and then the sessions that survive their start never end.
        endless = self.model.unlimited and self.model.setup.own_layout is not None
        too_long = endless or self._whole_flow() * used > self.flow_cost
        if used > _TRIAL and too_long and self.alive ** (1 / used) > WIDEST:
            raise ExactTooCostly  # the rounds cannot all be played, and sessions are not ending fast enough
        least = math.inf if used > 1 else min(self._threshold(), 1e-24)
        self._drop(np.flatnonzero((masses > 0) & (masses < least)).astype(np.int32))
        active = np.flatnonzero(masses)
        self.alive = self.alive if len(active) else 0.0
        # Rebuilding may cost all the exploring since the last time again, so flow must have cost more.
        explored, flowed = chain.cost - self.rebuilt_at[0], self.flow_cost - self.rebuilt_at[1]
        worth_it = len(chain.cells) > 20_000 and flowed > explored and 5 * len(active) < len(chain.cells)
        if len(active) and (worth_it or (chain.size > _MOST_BYTES and 2 * len(active) < len(chain.cells))):
            self._rebuild(chain.limits)

    def _rebuild(self, limits: Limits) -> None:
        """Start a new chain from the cells that have probability."""
        active, cost = np.flatnonzero(self.masses), self.chain.cost
        cells = [self.chain.cells[cell] for cell in active.tolist()]
        self.chain = Chain(self.table, self.ledger.worths, limits)
        self.chain.add(cells)
        self.chain.cost, self.masses, self.rebuilt_at = cost, self.masses[active], (cost, self.flow_cost)

    def _settled_by_martingale(self, favourable: Favourable) -> bool:
        """Follow the opening rounds of a favourable game, and bound the rest. Returns False if it cannot."""
        chain, self.forecasting = self.chain, favourable.ruin([self.chain.parts(0)], self.masses) is None
        if self.forecasting:
            return False
        widest = max(len(row.steps) for row in self.table.rows.values())
        self.ledger.sample_fan(0, chain.worth.items, self.masses)
        while self.played < _OPENING_ROUNDS and chain.cost + widest * len(chain.waiting) < _OPENING_COST:
            self._round()
        unknown = [not favourable.knows(state) for state in chain.states.items.tolist()]
        self._drop(np.flatnonzero(unknown).astype(np.int32))
        active = np.flatnonzero(self.masses)
        if ruined := favourable.ruin([chain.parts(cell) for cell in active.tolist()], self.masses[active]):
            self.ledger.ruin(ruined, float(self.masses.sum()))
        return ruined is not None

    def _time_is_up(self) -> None:
        chain = self.chain
        self.ledger.sample_fan(self.model.limits.rounds, chain.worth.items, self.masses)
        endings = np.full(len(chain.cells), Ending.TIME, np.int32)
        endings[chain.closed.items[chain.at_limit.items]] = chain.endings.items[chain.at_limit.items]
        self._end(np.arange(len(chain.cells), dtype=np.int32), endings)

    def _solve_likely_states(self) -> bool:
        """Solve again without very rare states, such as a stake in prison after a dozen zeros in a row."""
        states = self.chain.states.items
        likely = np.bincount(states, self.masses) > _RARE_STATE * self.alive
        if likely[states].mean() > 0.5:
            return False  # it would be much the same chain
        self._drop(np.flatnonzero(~likely[states] & (self.masses > 0)).astype(np.int32))
        before = self.chain, self.masses, self.rebuilt_at
        self._rebuild(self.chain.limits)
        if self._solve(self._spent() + _SECOND_TRY * self.budget, np.flatnonzero(likely)):
            return True
        self.chain, self.masses, self.rebuilt_at = before
        return False

    def _solve(self, budget: float, states: NDArray[np.intp] | None = None) -> bool:
        """Settle all that is still playing by solving the chain. Returns False if it is too large.

        With `states`, the cells of any other state are left unexplored.
        """
        if not has_scipy():
            return False
        from wagerlab.engine.exact.absorbing import absorb

        chain, ledger, solved = self.chain, self.ledger, None
        wanted, ahead = len(chain.cells), _LOOK_AHEAD if states is None else 0
        while True:
            wanted = min(3 * wanted + 2000, _MOST_SOLVED)
            while len(chain.waiting) and len(chain.cells) < wanted and self._spent() < budget:
                tame = ledger.worths.floats()[chain.worth.items[chain.waiting]] < float(LARGEST_TICKS)
                if states is not None:
                    tame &= np.isin(chain.states.items[chain.waiting], states)
                    chain.cost += _SIFTING_COST * len(tame)
                chain.expand(chain.waiting[tame], self.played, np.zeros(int(tame.sum())), budget, ahead)
                chain.cost += 2 * _ROUND_COST
            if (larger := absorb(chain, self.masses)) is None:
                break
            solved, unexplored = larger, chain.waiting
            lost = float(solved.resting[unexplored].sum())
            # With a goal the chain may be finite, and the goal's chance tiny: so go on until nothing is lost.
            enough = not len(unexplored) or (lost < _ALL_BUT**2 and self.model.setup.goal is None)
            enough = enough or (states is not None and lost < _ALL_BUT)
            if enough or len(chain.cells) >= _MOST_SOLVED or self._spent() >= budget:
                break
        if solved is None or ((larger is None or states is not None) and lost > _ALL_BUT):
            self.masses = np.pad(self.masses, (0, len(chain.cells) - len(self.masses)))
            return False
        self.masses = np.pad(solved.resting, (0, len(chain.cells) - len(solved.resting)))
        self._drop(unexplored)
        ledger.endless += float(self.masses[solved.trapped].sum())
        endings = np.full(len(chain.cells), Ending.TIME, np.int32)
        endings[chain.closed.items] = chain.endings.items
        ledger.end(chain.worth.items, endings, self.masses, None)
        ledger.rounds += math.inf if ledger.endless else solved.rounds
        betting = ledger.endless and chain.stakes.items[np.isin(chain.owners.items, solved.trapped)].any()
        ledger.wagered += math.inf if betting else solved.wagered
        return True

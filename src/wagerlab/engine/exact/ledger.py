"""Where the probability of an exact analysis has gone, and the true bounds that follow from it."""

import math

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.figures import Figure
from wagerlab.core.messages import Note
from wagerlab.core.session import NO_LIMIT, Ending
from wagerlab.engine.exact.chain import BEFORE_STOP, Chances, Ids, Worths
from wagerlab.engine.exact.ruin import UNSAFE, Ruined
from wagerlab.engine.model import Model, may_never_end
from wagerlab.engine.summary import LEVELS, Summary
from wagerlab.engine.table.state_table import PLAYS, UNKNOWN, Row, StateTable

EXACT_WITHIN = 1e-9
_ROUNDING = 1e-200  # a chance this small is a float's underflow, and no reason to lose a bound
_INFINITE = 10**306  # ticks, which results show as no finite amount
_MOST_FAN_POINTS = _MOST_RUNS = 1000
_LEVELS = np.array(LEVELS) - 1e-12  # a chance that is a level itself must not miss it by rounding


class Ledger:
    """Takes the model and whether `quit` can happen. Sums what has ended, and what was dropped unresolved."""

    def __init__(self, model: Model, may_quit: bool) -> None:
        self.model = model
        self.may_quit = may_quit
        self.worths = Worths()
        self.endings = np.zeros(BEFORE_STOP + 1)
        self.finals = np.zeros(0)
        self._finals_by: dict[int, Chances] = {Ending.BUST: np.zeros(0), BEFORE_STOP: np.zeros(0)}
        self.lengths: dict[int, float] = {}
        self.rounds = self.wagered = 0.0
        self.dropped = self.endless = 0.0
        self.goal_is_safety = False  # whether the chain's goal stands for the bankroll that is safe for ever
        self._safe = 0.0  # the chance of reaching that
        self._unplaced = 0.0  # the part of `dropped` whose endings are bounded although its money is unknown
        self._shares: dict[str, tuple[float, float]] = {}  # the least and the most of that, for each figure
        self.fan: dict[int, list[int]] = {}
        self._slack = {"final": 0.0, "wagered": 0.0, "rounds": 0.0}  # the most that the dropped could add
        self._dropped_ticks = 0.0  # weighted by their chance
        self._fan_step = 1 if model.unlimited else -(-model.limits.rounds // _MOST_FAN_POINTS)

    def end(self, worth: Ids, endings: NDArray[np.int32], masses: Chances, played: int | None) -> None:
        """Record the chance of ending with each of these bankrolls, after `played` rounds if known."""
        if self.goal_is_safety:
            self._safe += float(masses[endings == Ending.GOAL].sum())
            masses = np.where(endings == Ending.GOAL, 0, masses)
        if mass := float(masses.sum()):
            self.endings += (by_ending := np.bincount(endings, masses, len(self.endings)))
            np.add.at(self._finals(), worth, masses)
            for ending, finals in self._finals_by.items():
                if by_ending[ending]:
                    self._finals_by[ending] = _added(finals, worth, masses * (endings == ending))
            if played is not None:
                self.lengths[played] = self.lengths.get(played, 0.0) + mass

    def drop(self, worth: Ids, masses: Chances, played: int) -> None:
        """Book sessions that will not be followed further."""
        if mass := float(masses.sum()):
            left: float = self.model.limits.rounds - played
            if self.model.unlimited:
                left = self.model.mean_rounds if mass > _ROUNDING else 0
            ticks = float(masses @ self.worths.floats()[worth])
            final, wagered = self.model.most_expected(mass, ticks, left)
            self._dropped_ticks += ticks
            self.dropped += mass
            for name, most in (("final", final), ("wagered", wagered), ("rounds", mass * left)):
                self._slack[name] += most

    def ruin(self, ruined: Ruined, alive: float) -> None:
        """Book all the sessions that are still playing, of which some are ruined and the rest never end."""
        limits, numbers, ticks, booked = self.model.limits, self.worths.numbers, ruined.ticks, ruined.chances
        worth = [numbers.setdefault(amount, len(numbers)) for amount in ticks[booked > 0].tolist()]
        self.end(np.array(worth, np.int32), ruined.endings[booked > 0], booked[booked > 0], None)
        least, most = (min(alive, bound) for bound in ruined.between(ticks >= 0))
        self._safe, self._unplaced = max(alive - most, _ROUNDING), max(0.0, most - float(booked.sum()))
        self.dropped += self._unplaced
        bust = ruined.endings == Ending.BUST
        for name, chosen in {
            "bust": bust,
            "stop_loss": ~bust,
            "broke": bust & (ticks < limits.broke),
            "short": bust & (ticks >= limits.broke),
            "behind": ticks < limits.start,
            "ahead": ticks > limits.start,
        }.items():
            low, high = (max(0.0, bound - float(booked[chosen].sum())) for bound in ruined.between(chosen))
            self._shares[name] = low, min(self._unplaced, high + (most - least) * (name == "ahead"))
        self._shares |= {"time": (0, most - least), "quit": (0, 0)}

    def tighten(self, table: StateTable) -> None:
        """Lower the bounds of a game in which dropped sessions may gain, if the table knows all their bets.

        A bound that is still far above all that was found says nothing, and is given up.
        """
        slack = self._slack
        rows = table.every_row()
        if slack["rounds"] == math.inf and (trailing := _under_a_trailing_stop(table)):
            rows, slack["rounds"] = trailing[0], self.dropped * trailing[1]
        elif slack["final"] <= self._dropped_ticks:
            return
        if rows:
            gain = max(
                sum(c * step[1] for c, step in zip(row.chances, row.steps, strict=True)) for row in rows
            )
            gained = slack["rounds"] * gain if gain > 0 else 0
            slack["final"] = min(slack["final"], self._dropped_ticks + gained)
            if stake := max(row.stake for row in rows):
                slack["wagered"] = min(slack["wagered"], slack["rounds"] * stake)
        found = float(self._finals()[: len(self.worths.numbers)] @ self.worths.floats())
        if self.model.setup.own_layout and slack["final"] > found + self.model.limits.start:
            slack["final"] = slack["wagered"] = math.inf

    def sample_fan(self, played: int, worth: Ids, masses: Chances) -> None:
        """Note the bankroll's quantiles if this round is due. `masses` are the sessions not yet booked."""
        if played < 0 or (self.goal_is_safety and (played or self._safe)):
            return
        if played % self._fan_step and played != self.model.limits.rounds:
            return
        order = self.worths.order()
        below = (np.bincount(worth, masses, len(order)) + self._finals()[: len(order)])[order].cumsum()
        found = order[below.searchsorted(_LEVELS * below[-1])]
        self.fan[played] = list(map(int, self.worths.floats()[found].tolist()))
        if len(self.fan) > _MOST_FAN_POINTS + 1:
            self._fan_step *= 2
            self.fan = {at: row for at, row in self.fan.items() if at % self._fan_step == 0}

    def summary(self) -> Summary:
        """Return the figures, with the dropped probability carried into their bounds."""
        if self._safe:
            self._book_the_safe()
        limits, dropped = self.model.limits, self.dropped
        summary = Summary("exact" if self._exact() else "bounded", fan=self.fan, dropped=dropped)
        finals = self._by_amount(self._finals())
        lengths = sorted(self.lengths.items())
        ruled_out = {
            "goal": limits.goal == NO_LIMIT,
            "stop_loss": limits.stop < 0 and not (limits.trailing or limits.hard),
            "quit": not self.may_quit,
        }
        chances = {ending.label: float(self.endings[ending]) for ending in Ending}
        ruled_out["before_stop"] = not limits.hard
        bust = self._by_amount(self._finals_by[Ending.BUST])
        early = self._by_amount(self._finals_by[BEFORE_STOP], above_stop=True)
        left = {"short": [pair for pair in bust if pair[0] >= limits.broke], "before_stop": early}
        chances["stop_loss"] += float(self.endings[BEFORE_STOP])
        chances["broke"] = math.fsum(mass for ticks, mass in bust if ticks < limits.broke)
        for name, pairs in left.items():
            chances[name] = math.fsum(mass for _, mass in pairs)
            if pairs:
                ahead = math.fsum(mass for ticks, mass in pairs if ticks > limits.start)
                summary.left[name] = _median(pairs, 0 if self._exact() else dropped)
                summary.left_ahead[name] = self._between(ahead, min(1.0, ahead + dropped))
        chances["ahead"] = math.fsum(mass for ticks, mass in finals if ticks > limits.start)
        chances["behind"] = math.fsum(mass for ticks, mass in finals if ticks < limits.start)
        for name, low in chances.items():
            least, most = self._shares.get(name, (0, self._unplaced))
            high = low if ruled_out.get(name) else low + max(least, most) + (dropped - self._unplaced)
            low += least
            summary.figures[name] = self._between(min(low, 1.0), min(high, 1.0))
        final = math.inf if self._safe else math.fsum(ticks * mass for ticks, mass in finals)
        worths = zip(self.worths.numbers, self._finals().tolist(), strict=False)
        wagered = self.wagered + sum(mass * each[1].ticks for each, mass in worths if isinstance(each, tuple))
        for name, low in (("final", final), ("rounds", self.rounds), ("wagered", wagered)):
            endless = low == math.inf
            summary.figures[name] = (
                Figure(None, None, None) if endless else self._between(low, low + self._slack[name])
            )
        for name, pairs in (("final", finals), ("rounds", lengths)):
            values, masses = [value for value, _ in pairs], [mass for _, mass in pairs]
            summary.distributions[name] = values, masses
            summary.quantiles[name] = _quantiles(values, masses, dropped)
            summary.spreads[name] = _spread(values, masses, summary.figures[name])
        summary.notes = self._notes(summary)
        return summary

    def _by_amount(self, finals: Chances, above_stop: bool = False) -> list[tuple[int, float]]:
        """Return each final bankroll that has a chance, rising, with that chance.

        With `above_stop`, sessions that reach their hard stop as the bets that stay are decided are left out.
        """
        found: dict[int, float] = {}
        for worth, mass in zip(self.worths.numbers, finals.tolist(), strict=False):
            if mass and isinstance(worth, tuple):
                ticks, leaving, stop = worth
                for gain, chance in leaving.gains.items():
                    if ticks + gain > stop or not above_stop:
                        found[ticks + gain] = found.get(ticks + gain, 0) + mass * chance
            elif mass and isinstance(worth, int):
                found[worth] = found.get(worth, 0) + mass
        return sorted(found.items())

    def _book_the_safe(self) -> None:
        """Count the sessions that reached safety as never ending, with no limit to their money."""
        self.dropped += self._safe * UNSAFE
        sure = self._safe * (1 - UNSAFE)
        self.endless += sure
        self.endings[Ending.TIME] += sure
        number = self.worths.numbers.setdefault(_INFINITE, len(self.worths.numbers))
        self._finals()[number] += sure
        self.rounds = self.wagered = math.inf
        self._slack["final"] = 0

    def _exact(self) -> bool:
        """Tell whether too little was dropped to matter, in chance and in the money that it may hold."""
        return self.dropped <= EXACT_WITHIN and self._slack["final"] <= 1e-6 * self.model.limits.start

    def _finals(self) -> Chances:
        if len(self.finals) < len(self.worths.numbers):
            self.finals = np.concatenate([self.finals, np.zeros(len(self.worths.numbers))])
        return self.finals

    def _between(self, low: float, high: float) -> Figure:
        if high == math.inf:
            return Figure(low, low, None)
        return Figure(low if self._exact() else (low + high) / 2, low, high)

    def _notes(self, summary: Summary) -> list[Note]:
        notes = []
        if summary.method == "bounded":
            text = (
                "Sessions with a total chance of {chance:.2g} were not followed to their end. "
                "The true figures lie within the ranges shown."
            )
            notes.append(Note("bounded", text, chance=self.dropped))
        if self.endless:
            text = (
                "A session may never end: the chance of that is {least}{chance:.4g}. "
                "It counts as playing all the rounds."
            )
            cure, least = "Give a number of {option.rounds} to end it.", "" if self._exact() else "at least "
            notes.append(Note("may-never-end", text, cure=cure, least=least, chance=self.endless))
        elif may_never_end(self.model) and self.dropped > EXACT_WITHIN:
            text = (
                "Some sessions go on longer than could be followed, and may never end. "
                "The average length is only a lower bound."
            )
            notes.append(Note("may-never-end", text))
        elif (later := 1 - self.dropped - sum(self.lengths.values())) > 1e-3:
            text = (
                "{share:.1%} of sessions last longer than the lengths that are listed. "
                "The chances and averages include them."
            )
            notes.append(Note("long-sessions", text, share=later))
        return notes


def _under_a_trailing_stop(table: StateTable) -> tuple[list[Row], float] | None:
    """Return every round that a trailing stop leaves room for, and a bound on the mean rounds still to come.

    From any state, a run of its likeliest losses ends the session. None if the table cannot vouch for that.
    """
    limits, rows = table.model.limits, table.rows
    fixed = limits.trailing and not limits.share
    if not fixed or table.reads or table.model.setup.when_short != "stop" or table.keeps_bets():
        return None
    falls, found = {table.start: 0}, [table.start]  # the least that each state can be below the peak
    for state in found:
        for following, gain, _ in rows[state].steps if state in rows else ():
            if (fall := max(0, falls[state] - gain)) < falls.get(following, limits.trail):
                falls[following] = fall
                found.append(following)
    unknown = [state for state in falls if table.kinds[state] == UNKNOWN]
    if unknown or len(falls) > _MOST_RUNS:
        return None
    longest, rarest = 1, 1.0
    for state in falls:
        fall, length, chance = falls[state], 0, 1.0
        while fall < limits.trail and table.kinds[state] == PLAYS:
            losses = [(c, *step) for c, step in zip(rows[state].chances, rows[state].steps, strict=True)]
            each, state, gain, _ = max((loss for loss in losses if loss[2] < 0), default=(0, 0, 0, 0))
            fall, length, chance = fall - gain, length + 1, chance * each
            if chance < _ROUNDING or length > _MOST_RUNS:
                return None
        longest, rarest = max(longest, length), min(rarest, chance)
    return [rows[state] for state in falls if state in rows], longest / rarest


def _added(finals: Chances, worth: Ids, masses: Chances) -> Chances:
    more = np.bincount(worth, masses, len(finals)).astype(np.float64, copy=False)
    more[: len(finals)] += finals
    return more


def _median(pairs: list[tuple[int, float]], dropped: float) -> Figure:
    """Return the median of some of the final bankrolls, to which the dropped sessions may all belong."""
    whole = math.fsum(mass for _, mass in pairs) + dropped
    values, masses = [value for value, _ in pairs], [mass / whole for _, mass in pairs]
    return _quantiles(values, masses, dropped / whole)[LEVELS.index(0.5)]


def _quantiles(values: list[int], masses: list[float], dropped: float) -> list[Figure]:
    """Return quantiles, bounded by putting the dropped probability below and above all values."""
    below = np.cumsum(masses)

    def at(level: float) -> int | None:
        place = int(np.searchsorted(below, level))
        return values[place] if place < len(values) and level > 0 else None

    return [Figure(at(level - dropped / 2), at(level - dropped), at(level)) for level in _LEVELS.tolist()]


def _spread(values: list[int], masses: list[float], mean: Figure) -> float | None:
    """Return the standard deviation, where the distribution is known well enough to give the mean."""
    pairs = list(zip(values, masses, strict=True))
    centre = math.fsum(value * mass for value, mass in pairs)
    if mean.high is None or not math.isclose(centre, mean.high, rel_tol=1e-6):
        return None
    return math.hypot(*(math.sqrt(mass) * (value - centre) for value, mass in pairs))

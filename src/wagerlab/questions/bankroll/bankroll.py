"""`wagerlab.bankroll`: the search for the least bankroll that is safe enough."""

import math
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import pairwise
from typing import Unpack

from wagerlab.betting.links import unlinked
from wagerlab.betting.parameters import Settings
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.setup import SHARES
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.questions.analyze.analyze import completed
from wagerlab.questions.analyze.method import AnalysisPlan
from wagerlab.questions.analyze.usage import with_usage
from wagerlab.questions.bankroll.result import LeastBankroll, SearchAccount, Tried
from wagerlab.questions.bankroll.text import search_notes
from wagerlab.questions.bankroll.trials import ROUNDING, Trials
from wagerlab.questions.options import Options, SystemName
from wagerlab.questions.run import Run


def bankroll(
    system: SystemName,
    *,
    risk: float | str | None = None,
    set: Settings = None,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> LeastBankroll:
    """Return the least bankroll, in whole units, whose risk is at most `risk`: "1%" or 0.01.

    The risk is the chance of going bust or running short of the next bet, which is the figure `bust`.
    Takes what `analyze` takes, except `bankroll`. `result.search["certain"]` tells whether it is proved.
    """
    system, options = unlinked(system, options, without=("bankroll",))
    plan = AnalysisPlan.of(None, sessions, seed, workers, executor)
    result, run = least_bankroll(system, set, options, read_risk(risk), plan, progress)
    result = with_usage(result, run, seed)
    analysis = completed(replace(result, notes=[*search_notes(result), *result.notes]))
    typed = {name: options.get(name) for name in SHARES}  # as they may follow the bankroll
    return analysis.of_run(run, typed=typed | {"bankroll": None, "risk": risk, "sessions": sessions})


_GROWTH = 4
USUAL_RISK = 0.01
CLIMB_SECONDS, BISECT_SECONDS, FILL_SECONDS = 30.0, 90.0, 20.0
_BUDGETS = Budgets(compiled=Budget(1.0e6), plain=Budget(2.4e6))  # for one bankroll
_NUMBER = r"(\d{1,20}\.?\d{0,40}|\.\d{1,40})(e-?\d{1,3})?"


class Search:
    """Tries bankrolls, counted in units, from `least` to `most`.

    Takes those two, the risk, a function that gives a bankroll's chance of bust, one that gives the
    seconds spent so far, and one for progress.

    `busts` has what it has tried, and `stopped` any refusal that kept it from trying larger ones.
    `levelled` tells that it stopped climbing because more money no longer helped.
    """

    def __init__(
        self,
        least: int,
        most: int,
        risk: float,
        bust: Callable[[int], float],
        clock: Callable[[], float],
        progress: Progress | None = None,
    ) -> None:
        self.least, self.most, self.risk = least, most, risk
        self.busts: dict[int, float] = {}
        self.stopped: InputError | None = None
        self.levelled = False
        self.clock = clock
        self._bust, self._progress = bust, progress

    @property
    def found(self) -> int | None:
        """The least bankroll so far that is enough."""
        return min((units for units, bust in self.busts.items() if bust <= self.risk), default=None)

    @property
    def failed(self) -> list[int]:
        """The bankrolls tried below that one, in order."""
        found = self.found
        return sorted(units for units in self.busts if found is None or units < found)

    @property
    def unbroken(self) -> int:
        """The bankroll up to which every one has been tried and is not enough."""
        failed = self.failed
        return self.least - 1 + next((i for i, u in enumerate(failed) if u != self.least + i), len(failed))

    def enough(self, units: int) -> bool:
        """Try a bankroll."""
        self.busts[units] = self._bust(units)
        return self.busts[units] <= self.risk

    def climb(self, seconds: float, may_level_off: bool) -> None:
        """Try ever larger bankrolls until one is enough or the time is up.

        With `may_level_off`, also stop once more money no longer lowers the chance of bust.
        """
        deadline, units = self.clock() + seconds, self.least
        try:
            while not self.enough(units) and units < self.most and self.clock() < deadline:
                if may_level_off and units > 1000 * self.least and self._level():
                    self.levelled = True
                    return
                self._report(len(self.busts), 2 * len(self.busts) + 10)
                units = min(self.most, units * _GROWTH)
        except InputError as error:
            if not self.busts or error.code == "risk-too-small":
                raise
            self.stopped = error

    def fill(self, seconds: float) -> None:
        """Try the skipped bankrolls, taking in turn the smallest and the middle of the likeliest gap."""
        began = self.clock()
        while (spent := self.clock() - began) < seconds:
            ends = [*self.failed, *([self.found] if self.found else [])]
            if not (gaps := [(low, high) for low, high in pairwise(ends) if high - low > 1]):
                return
            self._report(spent, seconds)
            smallest_first = len(self.busts) % 2
            self.enough(gaps[0][0] + 1 if smallest_first else sum(min(gaps, key=self._fall_needed)) // 2)

    def _fall_needed(self, gap: tuple[int, int]) -> float:
        """Return how steeply bust would have to fall for a bankroll in a gap to be enough."""
        low, high = gap
        return (self.busts[low] + self.busts[high] - 2 * self.risk) / (high - low)

    def _level(self) -> bool:
        last = list(self.busts.values())[-3:]
        return max(last) - min(last) < (min(last) - self.risk) / 1000

    def _report(self, done: float, total: float) -> None:
        if self._progress:
            self._progress(done, total)


def least_bankroll(
    system: object,
    settings: Settings,
    options: Mapping[str, object],
    risk: float,
    plan: AnalysisPlan,
    progress: Progress | None,
) -> tuple[LeastBankroll, Run]:
    """Return the least bankroll whose chance of bust is at most `risk`, and the run that its result is of."""
    if plan.sessions is None:
        plan = plan.simulating(budgets=_BUDGETS, most_seconds=math.inf)
    trials = Trials(system, settings, options, replace(plan, seed_given=False), risk)
    began = time.monotonic()

    def clock() -> float:
        """Return the seconds spent: by counted work or, without a seed, by the clock if that is more."""
        return max(trials.work / 1e6, 0 if plan.seed_given else time.monotonic() - began)

    search = Search(trials.least, trials.most, risk * ROUNDING, trials.bust, clock, progress)
    sure_bust = trials.never_leaves() and not search.enough(trials.least)
    not_monotone, too_close = None, False
    if not sure_bust:
        too_close = _find(search, trials, progress)
        if search.failed and (not_monotone := trials.why_not_monotone(search.failed[-1])):
            _fill(search, trials)
    run, analysis = trials.kept
    result = LeastBankroll(
        **vars(replace(analysis, command="bankroll")),
        bankroll=trials.money(search.found) if search.found else None,
        search=_account(search, trials, not_monotone, sure_bust, too_close),
    )
    return result, run


def read_risk(risk: object) -> float:
    """Return a chance below 1, given as 1%, 0.01, 1/100 or "1 in 100". None is the usual risk."""
    if risk is None:
        return USUAL_RISK
    text = str(risk).strip().lower()
    if odds := re.fullmatch(r"(\d{1,20}) ?(?:in|/) ?([1-9]\d{0,20}|[1-9]\d{0,2}(?:,\d{3}){1,6})", text):
        value = Decimal(odds[1]) / Decimal(odds[2].replace(",", ""))
    elif re.fullmatch(_NUMBER, digits := re.sub(r" ?(%|per ?cent)$", "", text).replace(",", ".")):
        percent = len(digits) < len(text)
        value = Decimal(digits) / (100 if percent else 1)
        if not percent and 1 <= value < 100:
            template = "{option.risk:{text}} is ambiguous. Write {text}% or {share}."
            raise InputError(template, "risk", code="risk-ambiguous", text=text, share=value / 100)
    else:
        template = "{option} takes a chance such as 1%, 0.01 or 1/100, not '{text}'."
        raise InputError(template, "risk", code="not-a-risk", text=text[:40])
    if value >= 1:
        template = "{option} must be below 100%, not {text}."
        raise InputError(template, "risk", code="risk-too-high", cure="Try {option.risk:1%}.", text=text)
    return float(value)


def _find(search: Search, trials: Trials, progress: Progress | None) -> bool:
    """Find a bankroll that is enough while one unit less is not.

    Returns True if it stopped earlier, at two bankrolls that simulation cannot tell apart. A small sample
    (`glance`) rules out clearly risky bankrolls, but the answer and the one below it are analysed in full.
    """
    trials.shortcut = trials.glance
    # Where a bet gains, the risk can stay near 100% for a long way and still fall to nothing.
    search.climb(CLIMB_SECONDS, may_level_off=not trials.setup.has_length and trials.never_gains())
    trials.shortcut = None
    deadline = search.clock() + BISECT_SECONDS
    while not (too_close := _close_in(search, trials, deadline, progress)):
        if not search.failed or search.failed[-1] in trials.figures:
            break
        search.enough(search.failed[-1])
    search.busts = {units: search.busts[units] for units in trials.figures}
    return too_close


def _close_in(search: Search, trials: Trials, deadline: float, progress: Progress | None) -> bool:
    """Narrow the gap between the largest bankroll that failed and the smallest that is enough.

    Each next bankroll is predicted from the last two, or is the middle where that has stopped helping.
    """
    gaps: list[int] = []
    while (high := search.found) and (low := max(search.failed, default=high)) < high - 1:
        if trials.alike(low, high):
            return True
        if search.clock() > deadline:
            break
        gaps.append(high - low)
        if progress:
            progress(len(search.busts), len(search.busts) + gaps[-1].bit_length() // 2 + 1)
        aim = None if len(gaps) > 3 and 2 * gaps[-1] > gaps[-4] else _aim(search)
        if aim is None or not low <= aim <= high:
            aim = (low + high + 1) // 2
        step = max(1, min(gaps[-1] // 2, high // 20)) if high in trials.sampled else 1
        search.enough(min(high - step, max(low + step, aim)))
    return False


def _aim(search: Search) -> int | None:
    """Predict the bankroll whose chance of bust equals the risk, by a power law through the last two."""
    (one, first), (other, second) = list(search.busts.items())[-2:]
    if not (first and second and search.risk) or not (fall := math.log(first) - math.log(second)):
        return None
    growth = math.log(other / one) * (math.log(second) - math.log(search.risk)) / fall
    return math.ceil(other * math.exp(min(growth, 10)))


def _fill(search: Search, trials: Trials) -> None:
    """Try the smaller bankrolls, any of which may be safer."""
    trials.shortcut = partial(trials.bust_lower_bound, safe_units=search.found) if search.found else None
    if search.least not in search.busts:
        search.enough(search.least)
    search.fill(FILL_SECONDS)


def _account(
    search: Search, trials: Trials, not_monotone: str | None, sure_bust: bool, too_close: bool
) -> SearchAccount:
    """Return what the search showed.

    `sure_bust` tells that only bust can end a session, and `too_close` that the search stopped at two
    bankrolls which simulation cannot tell apart.
    """
    failed, found = search.failed, search.found
    ruled_out = search.unbroken if not_monotone or not failed else failed[-1]
    deciding = failed if not_monotone else failed[-1:]
    close = [units for units in deciding if (trials.figures[units].low or 0) <= search.risk]
    complete = (
        sure_bust or (too_close and not not_monotone) or ruled_out == (found - 1 if found else search.most)
    )
    estimated = any(units in trials.sampled for units in [*deciding, found])
    return SearchAccount(
        risk=trials.risk,
        certain=sure_bust or (complete and not estimated and not close),
        complete=complete,
        estimated=estimated and not sure_bust,
        never_leaves=sure_bust,
        not_monotone=not_monotone,
        ruled_out=trials.money(ruled_out),
        stopped=None if search.stopped is None else str(search.stopped),
        levelled=search.levelled,
        tried=[
            Tried(trials.money(units), trials.figures[units], at_least=units in trials.floored)
            for units in sorted(search.busts)
        ],
    )

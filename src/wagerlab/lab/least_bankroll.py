"""`wagerlab.bankroll`."""

import math
import re
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import replace
from decimal import Decimal
from typing import Any

from wagerlab.best.least import Search
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.figures import Figure, Note, Progress
from wagerlab.core.money import to_number, to_ticks
from wagerlab.core.setup import MOST_MONEY, ROULETTE, amount
from wagerlab.engine.exact import TooWide
from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.engine.simulation import Plan
from wagerlab.engine.summary import Summary
from wagerlab.lab.analysis import USUAL_BUDGET, solved
from wagerlab.lab.catalog import prepare
from wagerlab.lab.money_blind import why_not_monotone
from wagerlab.lab.parameters import Settings
from wagerlab.lab.result import Result
from wagerlab.lab.runs import Run, read_executor, read_seed, read_sessions, read_workers
from wagerlab.lab.simulation import simulated
from wagerlab.report.bankroll import bankroll_blocks, search_notes
from wagerlab.report.blocks import Block
from wagerlab.roulette import Player

USUAL_RISK = 0.01
CLIMB_SECONDS, BISECT_SECONDS, FILL_SECONDS = 30.0, 90.0, 20.0
_MOST_SESSIONS, _MOST_ROUNDS = 1_000_000, (4e7, 6e5)  # of a simulated bankroll: compiled, and plain
_ROUNDING = 1 + 1e-12  # so that a chance of just the risk is enough
_NUMBER = r"(\d{1,20}\.?\d{0,40}|\.\d{1,40})(e-?\d{1,3})?"


class LeastBankroll(Result):
    """The least `bankroll` that is enough, how the `search` went, and the analysis at that bankroll.

    Where none was found, `bankroll` is None and the analysis is at the safest that was tried.
    """

    def _blocks(self) -> list[Block]:
        return bankroll_blocks(self._document)


def bankroll(
    system: object,
    *,
    risk: float | str | None = None,
    set: Settings = None,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> LeastBankroll:
    """Return the least bankroll, in whole units, whose chance of bust is at most `risk`: "1%" or 0.01.

    Takes what `analyze` takes, except `bankroll`. `result.search["certain"]` tells whether it is proved.
    """
    level = read_risk(USUAL_RISK if risk is None else risk)
    count = read_sessions(sessions, _MOST_SESSIONS)
    plan = Plan(count, read_seed(seed), "auto", read_workers(workers), read_executor(executor))
    trials = _Trials(
        system, set, options, plan if sessions else replace(plan, most_rounds=_MOST_ROUNDS), level
    )
    search = Search(trials.least, trials.most, level * _ROUNDING, trials.bust, progress)
    doomed = trials.never_leaves() and not search.enough(trials.least)
    doubt = None
    if not doomed:
        search.climb(CLIMB_SECONDS, may_level_off=trials.setup.rounds is None)
        search.bisect(BISECT_SECONDS)
        if search.failed and (doubt := trials.doubt(search.failed[-1])):
            search.fill(FILL_SECONDS)
    run, document = trials.kept
    document |= {
        "command": "bankroll",
        "bankroll": trials.money(search.found) if search.found else None,
        "search": _account(search, trials, doubt, doomed),
    }
    document["notes"] = [*(note.to_dict() for note in search_notes(document)), *document["notes"]]
    return LeastBankroll(document, run)


def read_risk(risk: object) -> float:
    """Return a chance below 1, given as 1%, 0.01, 1/100 or "1 in 100"."""
    text = str(risk).strip().lower()
    if odds := re.fullmatch(r"(\d{1,20}) ?(?:in|/) ?([1-9]\d{0,20}|[1-9]\d{0,2}(?:,\d{3}){1,6})", text):
        value = Decimal(odds[1]) / Decimal(odds[2].replace(",", ""))
    elif re.fullmatch(_NUMBER, digits := re.sub(r" ?(%|per ?cent)$", "", text).replace(",", ".")):
        percent = len(digits) < len(text)
        value = Decimal(digits) / (100 if percent else 1)
        if not percent and 1 <= value < 100:
            raise InputError(f"--risk {text} is ambiguous. Write {text}% or {value / 100}.", "risk")
    else:
        raise InputError(f"--risk takes a chance such as 1%, 0.01 or 1/100, not '{text[:40]}'.", "risk")
    if value >= 1:
        raise InputError(f"--risk must be below 100%, not {text}. Try --risk 1%.", "risk")
    return float(value)


class _Trials:
    """Analyses one system at bankrolls counted in units, and keeps the analysis of the best so far."""

    kept: tuple[Run, dict[str, Any]]

    def __init__(
        self, system: object, settings: Settings, options: Mapping[str, object], plan: Plan, risk: float
    ) -> None:
        if options.get("bankroll") is not None:
            raise InputError("The bankroll is what this finds. Leave out --bankroll.", "bankroll")
        goal = options.get("goal")
        self.system, self.setup = prepare(system, settings, {**options, "goal": None})
        self.goal = None if str(goal).strip().lower() == "none" else amount("goal", goal)
        self.goal_moves = isinstance(goal, str) and goal.strip().startswith("+")
        self.unit, self.plan, self.risk = self.setup.unit, plan, risk
        self.least = math.ceil((self.setup.table_min or self.unit) / self.unit)
        self.most = max(self.least, int(MOST_MONEY // self.unit))
        if self.goal and not self.goal_moves:
            self.most = math.ceil(self.goal / self.unit) - 1
            if self.most < self.least:
                raise InputError(
                    f"No bankroll that can bet is below the goal of {self.goal}. "
                    f"To leave when {self.goal} ahead, write --goal +{self.goal}.",
                    "goal",
                )
        self.figures: dict[int, Figure] = {}
        self.sampled: list[int] = []
        self._obstacle: Unexplorable | None = None
        self._rank = (math.inf, math.inf)

    def money(self, units: int) -> float:
        """Return so many units as a JSON number."""
        return to_number(units * to_ticks(self.unit))

    def run(self, units: int) -> Run:
        """Return the run at a bankroll."""
        start = units * self.unit
        goal = start + self.goal if self.goal and self.goal_moves else self.goal
        return Run(self.system, replace(self.setup, bankroll=start, goal=goal))

    def bust(self, units: int) -> float:
        """Return the most that the chance of bust can be at a bankroll."""
        document = self._analyse(run := self.run(units), units)
        figure = self.figures[units] = Figure(**document["figures"]["bust"])
        high = 1.0 if figure.high is None else figure.high
        if document["method"] == "simulation" and not figure.value and high > self.risk:
            cure = f"Use --sessions {math.ceil(20 / self.risk)}, or a" if self.risk > 1e-9 else "Use a"
            raise WagerlabError(
                f"This system has to be simulated, and {document['setup']['sessions']:,} sessions cannot "
                f"confirm so small a risk. {cure} larger --risk."
            )
        rank = (0 if high <= self.risk * _ROUNDING else float(f"{high:.6g}"), units)
        if rank < self._rank:
            self._rank, self.kept = rank, (run, document)
        return high

    def doubt(self, units: int) -> str | None:
        """Return why a bankroll that is not enough does not rule out the smaller ones, if it does not."""
        return why_not_monotone(self.run(units), self.goal_moves, explore=units not in self.sampled)

    def never_leaves(self) -> bool:
        """Tell whether only bust can end a session. No bet favours the player, so it is then sure."""
        setup = self.setup
        stops = setup.rounds or self.goal or setup.stop_loss or setup.over_max == "stop"
        stays = getattr(self.system.make, "playing", None) is Player.playing
        return setup.game == ROULETTE and stays and not stops and self.system.ours

    def _solved(self, run: Run) -> Summary:
        """Return the figures, with no more work than it takes to tell which side of the risk bust is on."""
        try:
            summary = solved(run, USUAL_BUDGET / 20)
        except TooWide:
            summary = solved(run, USUAL_BUDGET / 4)
        bust = summary.figures["bust"]
        undecided = (bust.low or 0) <= self.risk * _ROUNDING < (bust.high or 0)
        return solved(run, USUAL_BUDGET) if undecided else summary

    def _analyse(self, run: Run, units: int) -> dict[str, Any]:
        obstacle = self._obstacle
        if obstacle is None or units < min(self.sampled):  # more money only makes more ways to go
            try:
                return run.document("analyze", self._solved(run), seed=None)
            except TooWide:
                obstacle = Unexplorable(
                    TOO_MANY_STATES, "the session can go too many ways to follow them all"
                )
            except Unexplorable as found:
                obstacle = found.with_traceback(None)
        self._obstacle = obstacle
        self.sampled.append(units)
        why = Note("simulated", obstacle.note("these figures are estimates from a simulation").text)
        known = None if obstacle.code == TOO_MANY_STATES else obstacle
        return simulated(run, self.plan, "analyze", known, why)._document


def _account(search: Search, trials: _Trials, doubt: str | None, doomed: bool) -> dict[str, Any]:
    """Return what the search showed. Every bankroll up to `ruled_out` is not enough."""
    failed, found = search.failed, search.found
    ruled_out = search.unbroken if doubt or not failed else failed[-1]
    deciding = failed if doubt else failed[-1:]
    close = [units for units in deciding if (trials.figures[units].low or 0) <= search.risk]
    complete = doomed or ruled_out == (found - 1 if found else search.most)
    estimated = any(units in trials.sampled for units in [*deciding, found])
    return {
        "risk": trials.risk,
        "certain": doomed or (complete and not estimated and not close),
        "complete": complete,
        "estimated": estimated and not doomed,
        "never_leaves": doomed,
        "not_monotone": doubt,
        "ruled_out": trials.money(ruled_out),
        "stopped": None if search.stopped is None else str(search.stopped),
        "tried": [
            {"bankroll": trials.money(units), "bust": trials.figures[units].to_dict()}
            for units in sorted(search.busts)
        ],
    }

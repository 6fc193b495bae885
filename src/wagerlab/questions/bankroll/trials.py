"""Finding the chance of bust at one bankroll after another, each with no more work than it takes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from wagerlab.betting.catalog import prepare
from wagerlab.betting.parameters import Settings
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Figure
from wagerlab.core.messages import Option, said
from wagerlab.core.money import CENT, to_number, to_ticks
from wagerlab.core.session import least_bet
from wagerlab.core.setup import MOST_MONEY, SHARES, amount_or_share, is_relative, is_share, share_of
from wagerlab.engine.exact.forward import ExactTooCostly
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.engine.simulate.simulation import Simulation, SimulationPlan
from wagerlab.engine.summary import Summary
from wagerlab.questions.analyze.method import (
    USUAL_BUDGET,
    AnalysisPlan,
    analyse_or_simulate,
    solve_exactly,
    try_exact,
)
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.bankroll.monotonicity import bust_before, why_not_monotone
from wagerlab.questions.run import Run
from wagerlab.roulette import Player

ROUNDING = 1 + 1e-12  # a chance that equals the risk but for rounding counts as within it
_GLANCE = SimulationPlan(128, 0, "python", budgets=Budgets(Budget(0), Budget(2.5e5)))
_MOST_GLANCED_ROUNDS, _MOST_GLANCED_UNITS = 2_000, 2_000_000
_HEADROOM = 3  # a session that reaches this multiple of a safe bankroll will hardly go bust


class Trials:
    """Analyses one system at bankrolls counted in units, and keeps the analysis of the best so far.

    `shortcut` is `glance`, `bust_lower_bound` or None: a quick test before each analysis. It returns a
    chance of bust where that is above the risk, and None where the bankroll needs a full analysis.
    """

    kept: tuple[Run, Analysis]

    def __init__(
        self,
        system: object,
        settings: Settings,
        options: Mapping[str, object],
        plan: AnalysisPlan,
        risk: float,
    ) -> None:
        if options.get("bankroll") is not None:
            text = "The bankroll is what this finds."
            raise InputError(text, "bankroll", code="bankroll-given", cure="Leave out {option.bankroll}.")
        goal = options.get("goal")
        # The set-up is checked at a bankroll that no percentage is too small a share of.
        roomy = MOST_MONEY // 10**6
        self.system, self.setup = prepare(system, settings, {**options, "goal": None, "bankroll": roomy})
        in_force = [name for name in SHARES if name == "goal" or getattr(self.setup, name)]
        self.shares = {name: options[name] for name in in_force if is_share(options.get(name))}
        if self.setup.trailing_share:
            self.shares["trailing_stop"] = self.setup.trailing_percent
        stops = [share_of(name, value) for name, value in self.shares.items() if name != "goal"]
        if self.setup.hard_stop and min(stops, default=1) < 1:
            raise InputError(
                "With {option} and a stop that is a percentage, you leave before you can go bust, "
                "unless the stop leaves less than one bet.",
                "hard_stop",
                code="hard-stop-share",
                cure="Leave out {option}, or use {command.analyze} to see how often you would stop.",
            )
        self.goal_moves = is_relative(goal)
        fixed = goal is not None and "goal" not in self.shares
        self.goal = amount_or_share("goal", goal, Decimal(0)) if fixed else None
        self.unit, self.plan, self.risk = self.setup.unit, plan, risk
        shares = [share_of(name, value) for name, value in self.shares.items()]
        least = max([Fraction(least_bet(self.setup)), *(CENT / share for share in shares)])
        self.least = math.ceil(least / to_ticks(self.unit))
        self.most = max(
            self.least, math.floor(MOST_MONEY / Fraction(self.unit) / max([Fraction(1), *shares]))
        )
        if self.goal and not self.goal_moves:
            self.most = math.ceil(self.goal / self.unit) - 1
            if self.most < self.least:
                text = "No bankroll that can bet is below the goal of {goal}."
                cure = "To leave when {goal} ahead, write {option.goal:+{goal}}."
                raise InputError(text, "goal", code="goal-too-low", cure=cure, goal=self.goal)
        self.work = 0.0  # in nominal microseconds
        self.figures: dict[int, Figure] = {}
        self.sampled: list[int] = []
        self.floored: set[int] = set()
        self.shortcut: Callable[[int], float | None] | None = None
        self._obstacle: Unexplorable | None = None
        self._rank = (math.inf, math.inf)

    def money(self, units: int) -> float:
        """Return so many units as a JSON number."""
        return to_number(units * to_ticks(self.unit))

    def run(self, units: int) -> Run:
        """Return the run at a bankroll."""
        start = units * self.unit
        goal = start + self.goal if self.goal and self.goal_moves else self.goal
        amounts: dict[str, Any] = {n: amount_or_share(n, value, start) for n, value in self.shares.items()}
        return Run(self.system, replace(self.setup, **{"bankroll": start, "goal": goal, **amounts}))

    def bust(self, units: int) -> float:
        """Return the most that the chance of bust can be at a bankroll, unless the shortcut rules it out."""
        if self.shortcut and (chance := self.shortcut(units)):
            return chance
        analysis = self._analyse(run := self.run(units), units)
        self.work += run.work
        figure = self.figures[units] = analysis.figures["bust"]
        high = 1.0 if figure.high is None else figure.high
        if analysis.sampled and not figure.value and high > self.risk:
            enough = math.ceil(20 / self.risk) if self.risk > 1e-9 else None
            raise InputError(
                "This system has to be simulated, and {sessions:,} sessions cannot confirm so small a risk.",
                "risk",
                code="risk-too-small",
                cure=["Use a larger {option.risk}.", "Or use {option.sessions:{enough}}." if enough else ""],
                sessions=analysis.setup.sessions,
                enough=enough,
            )
        rank = (0 if high <= self.risk * ROUNDING else float(f"{high:.6g}"), units)
        if rank < self._rank:
            self._rank, self.kept = rank, (run, analysis)
        return high

    def glance(self, units: int) -> float | None:
        """Return the share of a few sessions that go bust, if it is far above the risk. It proves nothing."""
        if units > _MOST_GLANCED_UNITS or (self.setup.rounds or math.inf) > _MOST_GLANCED_ROUNDS:
            return None
        simulation = Simulation(self.run(units).model, _GLANCE)
        simulation.run()
        self.work += simulation.cost
        busts, sessions = simulation.tally.events["bust"], simulation.tally.sessions
        return busts / sessions if busts > 2 + 1.5 * self.risk * sessions else None

    def bust_lower_bound(self, units: int, safe_units: int) -> float | None:
        """Return a proved lower bound on bust, if it is above the risk. `safe_units` is enough money."""
        if self.goal or "goal" in self.shares or self.sampled:
            return None
        bust = bust_before(run := self.run(units), _HEADROOM * safe_units * self.unit)
        self.work += run.work
        if bust is None or (bust.low or 0) <= self.risk * ROUNDING:
            return None
        self.figures[units] = Figure(bust.low, bust.low, 1.0)
        self.floored.add(units)
        return bust.low

    def alike(self, low: int, high: int) -> bool:
        """Tell whether two bankrolls are near, and simulated with intervals that overlap."""
        if low not in self.sampled or high not in self.sampled or 10 * (high - low) > high:
            return False
        poorer, richer = self.figures[low], self.figures[high]
        return (poorer.low or 0) <= (richer.high or 0)

    def why_not_monotone(self, units: int) -> str | None:
        """Return why a smaller bankroll might be enough although this one is not, or None if none can be."""
        for name in self.shares:
            return said("{stop} is a percentage that grows with the bankroll", stop=Option(name))
        return why_not_monotone(self.run(units), self.goal_moves, explore=units not in self.sampled)

    def never_gains(self) -> bool:
        """Tell whether no bet of the system favours the player."""
        edge = self.run(self.least).edge
        return edge is not None and edge >= 0

    def never_leaves(self) -> bool:
        """Tell whether bust is certain: nothing else can end a session, and no bet of the system gains."""
        setup = self.setup
        stops = setup.has_length or self.goal or self.shares or setup.nearest_stop or setup.over_max == "stop"
        stays = getattr(self.system.make, "playing", None) is Player.playing
        return self.never_gains() and stays and not stops and self.system.ours

    def _solved(self, run: Run) -> Summary:
        """Return the figures, with no more work than it takes to tell which side of the risk bust is on."""
        try:
            summary = solve_exactly(run, USUAL_BUDGET / 20)
        except ExactTooCostly:
            summary = solve_exactly(run, USUAL_BUDGET / 4)
        bust = summary.figures["bust"]
        undecided = (bust.low or 0) <= self.risk * ROUNDING < (bust.high or 0)
        return solve_exactly(run, USUAL_BUDGET) if undecided else summary

    def _analyse(self, run: Run, units: int) -> Analysis:
        # More money only adds ways for a session to go, so above a simulated bankroll none is exact.
        known = self._obstacle if self.sampled and units >= min(self.sampled) else None
        attempt = known or try_exact(lambda: self._solved(run))
        if isinstance(attempt, Unexplorable):
            self._obstacle = attempt
            self.sampled.append(units)
        analysis = analyse_or_simulate(run, self.plan, attempt)
        if analysis.engine == "python":  # building a table did not help here, so skip it from now on
            self.plan = self.plan.simulating(engine="python")
        return analysis

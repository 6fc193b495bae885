"""Finding the best cell of a comparison, without working out every one in full.

Cells are solved exactly where that is quick. The others race: all play the same few sessions, those that are
surely no better than the leader drop out, and the rest play four times as many. A cell that wins a race has
been lucky as well as good, so the winner is then measured on sessions that had no part in choosing it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from wagerlab.core.errors import InputError
from wagerlab.core.figures import Figure, Z
from wagerlab.core.messages import Message
from wagerlab.display import words
from wagerlab.engine.parallel.processes import Crew
from wagerlab.engine.simulate.budget import PLAIN_ROUND, rule_round
from wagerlab.questions.analyze.analyze import best_possible
from wagerlab.questions.analyze.method import EXACT_BUDGET, USUAL_BUDGET, AnalysisPlan
from wagerlab.questions.compare.aims import MEASURES, Aim, Limit
from wagerlab.questions.compare.jobs import Outcome, Task, work_out
from wagerlab.questions.compare.ranking import Worked, lead
from wagerlab.questions.run import Run

# Work is counted in nominal microseconds, and never timed, so a seed finds the same winner anywhere.
_SOLVING, _LEAST_SOLVING = 60e6, 1e5  # for all exact attempts, and at the least for one
_RACE, _LEAST_HEAT = 13e6, 2e6  # each heat after the first may take half of what is left, or else this
_EACH_CELL, _EACH_SESSION = 1e4, 0.3  # to start a cell, and to tally a session
_PROBES = 3  # a system's cells that show whether it can be solved
_MOST_SESSIONS, _FIRST_SESSIONS, _FIRST_FOR_A_CLASS = 512_000, 2_000, 125
_FINALISTS = 5
_SURELY = 3.9  # standard errors: wide enough for the luckiest of a thousand cells
# Cells share their sessions' luck, so it may put them all too near a limit or too far from it. These are such
# errors, in standard errors, each with the spacing of the places in a heat that go to the best in that case.
_SHIFTS = {0.0: 1, 1.0: 1.5, -1.0: 1.5, 2.0: 3, -2.0: 3, 3.0: 6}
_AS_GOOD = 0.003  # a cell whose chance cannot be better by more than this need not race on
_OTHER_SESSIONS = 1_000_000_007  # added to the seed
_NEEDS = {"goal": "goal", "cost_per_hour": "hours", "visits_ahead": "visits", "win": "beat"}
_NEEDS |= {"draw": "beat", "lose": "beat"}


class Raced(NamedTuple):
    """Each run's outcome when it left the race, and any winner's place among them and its fresh figures."""

    outcomes: list[Outcome]
    winner: int | None = None
    fresh: Worked | None = None


def search(runs: Sequence[Run], systems: Sequence[object], aim: Aim, plan: AnalysisPlan) -> Raced:
    """Return what becomes of each run. `systems` tells which of them are settings of one system."""
    with Crew() as crew:
        race = _Race(runs, aim, plan, crew)
        race.solve(systems)
        winner = race.run()
    outcomes = [race.outcomes[at] for at in range(len(runs))]
    if winner is None:
        return Raced(outcomes)
    run, seed = runs[winner], (plan.simulation.seed + _OTHER_SESSIONS) % 2**63
    task = Task(1, aim.names, solve_within=EXACT_BUDGET if plan.exact else USUAL_BUDGET)
    afresh = race.reporting(1)
    afresh = afresh.simulating(seed=seed) if race.worked(winner).analysis.sampled else afresh
    (fresh,) = work_out([run], afresh, task)
    if fresh is None:
        (fresh,) = work_out([run], afresh, replace(task, solve_within=0))
    if not isinstance(fresh, Worked):
        text = "The best cell failed on further sessions. {cause}"
        raise InputError(text, code="winner-failed", cause=fresh)
    return Raced(outcomes, winner, fresh._replace(analysis=replace(fresh.analysis, best=best_possible(run))))


def within_limits(worked: Worked, aim: Aim) -> str:
    """Return whether a cell keeps to the limits, by the whole of its intervals: yes, no or unsure."""
    ends = [
        (limit.allows(figure.low), limit.allows(figure.high), None in (figure.low, figure.high))
        for limit in aim.limits
        for figure in [worked.scores[limit.figure]]
    ]
    if any(not any(limit) for limit in ends):
        return "no"
    return "yes" if all(low and high for low, high, _ in ends) else "unsure"


def merit(worked: Worked, aim: Aim) -> tuple[float, float]:
    """Return a key that sorts the best cell first. Of two that tie, the cheaper is the better."""
    value, cost = worked.scores[aim.figure].value, worked.analysis.cost.value
    return math.inf if value is None else float(f"{-value if aim.highest else value:.11g}"), cost or 0


def behind(best: Worked, other: Worked, aim: Aim) -> Figure:
    """Return how much worse a cell's figure is than the best one's."""
    return lead(best, other, aim.figure).times(1 if aim.highest else -1)


class _Race:
    """Takes the runs, the aim, the plan and its crew. `outcomes` has the latest of each run, by place."""

    def __init__(self, runs: Sequence[Run], aim: Aim, plan: AnalysisPlan, crew: Crew) -> None:
        self.runs, self.aim, self.plan, self._crew = runs, aim, plan, crew
        self.outcomes: dict[int, Outcome] = {
            at: lack for at, run in enumerate(runs) if (lack := _lacking(run, aim))
        }
        self._done = self._shown = 0.0  # as shares of the work
        self._budget = _RACE

    def worked(self, at: int) -> Worked:
        """Return the outcome of a run that has not failed."""
        return cast(Worked, self.outcomes[at])

    def reporting(self, share: float) -> AnalysisPlan:
        """Return the plan for a step that is this share of the work that is left."""
        start, progress = self._done, self.plan.simulation.progress
        end = self._done = start + share * (1 - start)

        def report(done: float, total: float) -> None:
            self._shown = max(self._shown, start + (end - start) * done / total)
            if progress:
                progress(self._shown, 1)

        return self.plan.simulating(progress=report)

    def solve(self, systems: Sequence[object]) -> None:
        """Solve what can be solved. A system is left to the race if a few of its cells cannot."""
        budget = min(USUAL_BUDGET, max(_LEAST_SOLVING, _SOLVING / max(1, len(self.runs))))
        groups: dict[object, list[int]] = {}
        for at in self._open():
            groups.setdefault(systems[at], []).append(at)
        if self.plan.exact:
            return self._work(self._open(), self.reporting(0.9), None)
        probes = {
            system: sorted({cells[(2 * k + 1) * len(cells) // (2 * _PROBES)] for k in range(_PROBES)})
            for system, cells in groups.items()
        }
        self._work([at for cells in probes.values() for at in cells], self.reporting(0.05), budget)
        rest = [
            at
            for system, cells in groups.items()
            if 2 * sum(at in self.outcomes for at in probes[system]) > len(probes[system])
            for at in cells
            if at not in probes[system]
        ]
        self._work(rest, self.reporting(0.8 * len(rest) / max(1, len(self.runs))), budget)

    def run(self) -> int | None:
        """Race the runs that were not solved, and return the place of the best of all, if any will do."""
        racing, alive = self._open(), list(range(len(self.runs)))
        first = _FIRST_SESSIONS if all(self.runs[at].system.ours for at in racing) else _FIRST_FOR_A_CLASS
        heats = [self.plan.sessions or _MOST_SESSIONS]
        while heats[0] >= 4 * first:
            heats.insert(0, heats[0] // 4)
        for sessions, following in zip(heats, [*heats[1:], 0], strict=True):
            plan = self.reporting(0.5 * len(racing) / max(1, len(alive)))
            plan = replace(plan, sessions=sessions).simulating(sessions=sessions, budgets=None)
            self._work(racing, plan, 0)
            alive = self._contenders([at for at in alive if isinstance(self.outcomes[at], Worked)])
            settled = len(alive) == 1 and within_limits(self.worked(alive[0]), self.aim) == "yes"
            racing = self._affordable([at for at in alive if self.worked(at).analysis.sampled], following)
            if settled or not racing:
                break
            alive = [at for at in alive if at in racing or not self.worked(at).analysis.sampled]
        return self._best(alive)

    def _open(self) -> list[int]:
        return [at for at in range(len(self.runs)) if at not in self.outcomes]

    def _work(self, places: Sequence[int], plan: AnalysisPlan, solve_within: float | None) -> None:
        task = Task(len(self.runs), self.aim.names, solve_within, len(places))
        found = work_out([self.runs[at] for at in places], plan, task, self._crew)
        self.outcomes |= {at: outcome for at, outcome in zip(places, found, strict=True) if outcome}

    def _contenders(self, alive: Sequence[int]) -> list[int]:
        """Return the cells that may yet be the best: the leader, and then the likeliest first."""
        aim = self.aim
        past = {
            at: max((_past(self.worked(at), limit) for limit in aim.limits), default=-math.inf)
            for at in alive
        }
        leader, doubts = self._doubts(past, _SURELY)  # only one surely within the limits rules out another
        kept = {at: past[at] for at in alive if doubts[at] < _SURELY}
        merits = {at: merit(self.worked(at), aim) for at in kept}
        places = {at: -1.0 if at == leader else math.inf for at in kept}
        for shift, spacing in _SHIFTS.items():
            if aim.limits or not shift:
                _, doubts = self._doubts({at: errors + shift for at, errors in kept.items()}, 0)
                for place, at in enumerate(sorted(kept, key=lambda at: (doubts[at], merits[at]))):
                    places[at] = min(places[at], (place + 0.5) * spacing)
        return sorted(kept, key=lambda at: (places[at], merits[at]))

    def _doubts(self, past: dict[int, float], margin: float) -> tuple[int | None, dict[int, float]]:
        """Return the best cell that is so far within the limits, and each cell's doubt.

        That is how many standard errors it lies behind that leader or `past` a limit, whichever is more.
        """
        aim, within = self.aim, [at for at in past if past[at] < -margin]
        if not within:
            return None, past
        leader = min(within, key=lambda at: merit(self.worked(at), aim))
        best = self.worked(leader).scores[aim.figure].value or 0
        # Among small chances, that much may be all that there is.
        slack = min(_AS_GOOD, 0.02 * best, 0.02 * (1 - best)) * (MEASURES[aim.figure].say is words.chance)
        gaps = {at: behind(self.worked(leader), self.worked(at), aim) for at in past}
        doubts = {at: max(past[at], _errors(gaps[at], -slack, above=True)) for at in past}
        return leader, doubts | {leader: -math.inf}

    def _affordable(self, sampled: Sequence[int], sessions: int) -> list[int]:
        """Return as many of the first cells as can play so many sessions in one heat."""
        spent, most, kept = 0.0, max(_LEAST_HEAT, self._budget / 2), list[int]()
        for at in sampled if sessions else ():
            analysis = self.worked(at).analysis
            each = PLAIN_ROUND if analysis.engine == "python" else rule_round(self.runs[at].model)
            spent += (cost := _EACH_CELL + sessions * (_EACH_SESSION + each * (analysis.rounds.value or 0)))
            if spent <= most or (len(kept) < _FINALISTS and (self.plan.sessions or spent <= _RACE)):
                kept.append(at)
                self._budget -= cost
        return kept if len(kept) >= min(2, len(sampled)) else []

    def _best(self, alive: Sequence[int]) -> int | None:
        """Return the best cell that seems to keep to the limits, or one as good that surely does."""
        aim = self.aim
        cells = sorted((merit(self.worked(at), aim), at, self.worked(at)) for at in alive)
        seeming = {
            at: cell
            for _, at, cell in cells
            if all(limit.allows(cell.scores[limit.figure].value) for limit in aim.limits)
        }
        best = next(iter(seeming), None)
        for at, cell in seeming.items():
            if within_limits(cell, aim) == "yes":
                return at if (behind(self.worked(best or 0), cell, aim).low or 0) <= 0 else best
        return best


def _lacking(run: Run, aim: Aim) -> Message | None:
    for name in aim.names:
        if (option := _NEEDS.get(name)) and getattr(run.setup, option.replace("hours", "pace")) is None:
            return Message("no-figure", "The figure {name} needs {option}.", option=option, name=name)
    return None


def _past(worked: Worked, limit: Limit) -> float:
    """Return by how many standard errors a cell breaks a limit. It is below 0 for one that keeps to it."""
    figure = worked.scores[limit.figure]
    if figure.low == figure.high:
        return -math.inf if limit.allows(figure.value) else math.inf
    return _errors(figure, limit.bound, above="<" in limit.sign)


def _errors(figure: Figure, mark: float, above: bool) -> float:
    """Return how many standard errors a figure lies above a mark, or else below it."""
    if figure.value is None or figure.low is None or figure.high is None:
        return 0.0
    distance = figure.value - mark
    margin = figure.value - figure.low if distance > 0 else figure.high - figure.value
    distance *= 1 if above else -1
    return Z * distance / margin if margin > 0 else math.inf if distance >= 0 else -math.inf

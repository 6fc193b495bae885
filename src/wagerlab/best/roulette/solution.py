"""Best play at roulette as a result: the solver's policy in money, beside bold play."""

from collections.abc import Iterator

from wagerlab.best.roulette.policy import Policy
from wagerlab.best.roulette.problem import Problem
from wagerlab.best.roulette.solver import best_bold, solve
from wagerlab.core.figures import Figure, Note, Progress
from wagerlab.core.money import to_number, to_ticks
from wagerlab.core.session import NO_LIMIT
from wagerlab.core.setup import Setup
from wagerlab.results.solution import BestRoulette, BoldPlay, PolicyRow, Searched


def best_roulette(setup: Setup, progress: Progress | None) -> BestRoulette:
    """Return the best chance of a set-up's goal, and the bets that attain it."""
    policy = solve(setup, progress)
    problem, bold = policy.problem, best_bold(policy.problem)
    most = None if problem.most == NO_LIMIT else to_number(problem.most * problem.unit)
    return BestRoulette(
        setup=setup,
        figures={"goal": Figure.exactly(policy.chance)},
        searched=Searched(
            [kind.name for kind in problem.kinds], to_number(problem.least * problem.unit), most
        ),
        policy=list(_rows(policy)),
        bold=BoldPlay(bold[0].name, bold[0].outcome.name.lower(), bold[1]) if bold else None,
        notes=_notes(setup, problem),
    )


def _rows(policy: Policy) -> Iterator[PolicyRow]:
    for ticks, advised in sorted(policy.advice.items()):
        for advice, after in zip(advised, [*advised[1:], None], strict=True):
            kind, stake = advice.move
            yield PolicyRow(
                bankroll=to_number(ticks),
                rounds_least=None if after is None else (after.rounds or 0) + 1,
                rounds_most=advice.rounds,
                stake=to_number(stake),
                on=kind.outcome.name.lower(),
                win=to_number(ticks + stake * kind.odds),
                loss=to_number(ticks - stake),
                uses=advice.uses,
            )


def _notes(setup: Setup, problem: Problem) -> list[Note]:
    notes = []
    if setup.stop_loss:
        text = "The stop-loss ends a session but caps no stake, so the last bet can lose more than it."
        notes.append(Note("past-the-stop-loss", text))
    parts = to_ticks(setup.bankroll) % problem.unit or problem.stride > 1
    if parts or (setup.over_max, setup.when_short) != (Setup().over_max, Setup().when_short):
        text = (
            "Only whole units that the table and the bankroll allow are staked, so --over-max and "
            "--when-short never adjust a bet. Part of a unit counts toward the goal but is never bet."
        )
        notes.append(Note("whole-units", text))
    return notes

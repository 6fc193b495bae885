"""Best play: how well anyone could do."""

from typing import Any

from wagerlab.answers.answer import DictAnswer
from wagerlab.best.roulette.policy import Policy
from wagerlab.best.roulette.problem import Problem
from wagerlab.core.errors import InputError
from wagerlab.core.figures import FORMAT, Figure, Note, Progress
from wagerlab.core.money import to_number, to_ticks
from wagerlab.core.session import NO_LIMIT
from wagerlab.core.setup import HIGHER_LOWER, Setup, choice, flag
from wagerlab.report.blocks import Block
from wagerlab.report.text.solve_roulette import solution_blocks


class RouletteSolution(DictAnswer):
    """The best chance of the `goal`, what was `searched`, the `policy` that attains it, and `bold` play's.

    Takes the document, and whether to show people every row of a long policy.
    """

    def __init__(self, document: dict[str, Any], full: bool = False) -> None:
        super().__init__(document)
        self._full = full

    def _blocks(self) -> list[Block]:
        return solution_blocks(self._document, self._full)


def solve(game: str, *, progress: Progress | None = None, **options: Any) -> DictAnswer:
    """Return the best play of a game.

    "roulette" takes the options of a session, with a `goal`; `on` may be a kind of bet or "any", and `full`
    shows every row of a long policy. "higher-lower" takes `cards` and `beat`.
    """
    options = {name: value for name, value in options.items() if value is not None}
    if choice("game", game) == HIGHER_LOWER:
        from wagerlab.lab.solve_cards import solve_higher_lower

        for name in sorted(options.keys() - {"cards", "beat"}):
            raise InputError(f"Solving Higher or Lower takes --cards and --beat, not {flag(name)}.", name)
        return solve_higher_lower(progress=progress, **options)
    for name in sorted(options.keys() & {"set", "cards", "beat"}):
        raise InputError(f"Solving roulette does not take {flag(name)}. Leave it out.", name)
    full = bool(options.pop("full", False))
    return RouletteSolution(_solve_roulette(Setup.of(**options), progress), full)


def _solve_roulette(setup: Setup, progress: Progress | None) -> dict[str, Any]:
    from wagerlab.best.roulette import solver as roulette

    policy = roulette.solve(setup, progress)
    problem, bold = policy.problem, roulette.best_bold(policy.problem)
    return {
        "format": FORMAT,
        "command": "solve",
        "method": "exact",
        "setup": setup.to_dict(),
        "figures": {"goal": Figure.exactly(policy.chance).to_dict()},
        "searched": {
            "bets": [kind.name for kind in problem.kinds],
            "least": to_number(problem.least * problem.unit),
            "most": None if problem.most == NO_LIMIT else to_number(problem.most * problem.unit),
        },
        "policy": _policy(policy),
        "bold": bold and {"bet": bold[0].name, "on": bold[0].outcome.name.lower(), "goal": bold[1]},
        "notes": [note.to_dict() for note in _notes(setup, problem)],
    }


def _policy(policy: Policy) -> list[dict[str, Any]]:
    rows = []
    for ticks, advised in sorted(policy.advice.items()):
        for advice, after in zip(advised, [*advised[1:], None], strict=True):
            kind, stake = advice.move
            rows.append(
                {
                    "bankroll": to_number(ticks),
                    "rounds_least": None if after is None else (after.rounds or 0) + 1,
                    "rounds_most": advice.rounds,
                    "stake": to_number(stake),
                    "on": kind.outcome.name.lower(),
                    "win": to_number(ticks + stake * kind.outcome.odds),
                    "loss": to_number(ticks - stake),
                    "uses": advice.uses,
                }
            )
    return rows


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

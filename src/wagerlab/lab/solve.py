"""`wagerlab.solve`: how well anyone could do."""

from typing import Any

from wagerlab.answers.answer import Answer
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.setup import Setup, flag
from wagerlab.games.registry import find_game
from wagerlab.report.blocks import Block
from wagerlab.report.text import solve_cards, solve_roulette
from wagerlab.results.solution import BestCards, BestRoulette


class RouletteSolution(Answer[BestRoulette]):
    """The best chance of the `goal`, what was `searched`, the `policy` that attains it, and `bold` play's.

    Takes the result, and whether to show people every row of a long policy.
    """

    def __init__(self, best: BestRoulette, full: bool = False) -> None:
        super().__init__(best)
        self._full = full

    def _blocks(self) -> list[Block]:
        return solve_roulette.solution_blocks(self._record, self._full)


class CardSolution(Answer[BestCards]):
    """The second player's best chance, `win`, and the `first_moves` against the score `first_moves_beat`.

    Against the computer that score is its median, and `scores` has the answer for each that it can set.
    """

    def _blocks(self) -> list[Block]:
        return solve_cards.solution_blocks(self._record)


def solve(game: object, *, progress: Progress | None = None, **options: Any) -> Answer[Any]:
    """Return the best play of a game.

    "roulette" takes the options of a session, with a `goal`; `on` may be a kind of bet or "any", and `full`
    shows every row of a long policy. "higher-lower" takes `cards` and `beat`.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if (entry := find_game(game)).layout:
        from wagerlab.best.roulette.problem import not_modelled

        raise not_modelled(entry.name)
    return (_roulette if entry.has_wheel else _higher_lower)(given, progress)


def _roulette(options: dict[str, object], progress: Progress | None) -> Answer[Any]:
    from wagerlab.best.roulette.solution import best_roulette

    for name in sorted(options.keys() & {"set", "cards", "beat", "visits"}):
        raise InputError(f"Solving roulette does not take {flag(name)}. Leave it out.", name)
    full = bool(options.pop("full", False))
    return RouletteSolution(best_roulette(Setup.of(**options), progress), full)


def _higher_lower(options: dict[str, object], progress: Progress | None) -> Answer[Any]:
    from wagerlab.best.cards.solution import best_cards

    for name in sorted(options.keys() - {"cards", "beat"}):
        raise InputError(f"Solving Higher or Lower takes --cards and --beat, not {flag(name)}.", name)
    return CardSolution(best_cards(options.get("cards"), options.get("beat"), progress))

"""The craps table for the engine: a draw is a roll, and a state has the point and the contracts."""

from fractions import Fraction
from functools import cached_property

from wagerlab.craps.dice import ROLLS
from wagerlab.games.craps.entry import house_of, least_edge
from wagerlab.games.craps.session import CrapsSession
from wagerlab.games.roulette_model import RouletteModel


class CrapsModel(RouletteModel):
    """Takes the system, its set-up and the user's code in it."""

    session_type = CrapsSession
    bets_stay = True
    marks = tuple(roll.total for roll in ROLLS)

    def has_one_bet(self) -> bool:
        """Return False, since what one name puts down depends on the point."""
        return False

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return the same bounds, for contracts that may all win, with one more round to decide them."""
        return super().most_expected(chance, 2 * ticks, rounds + 1)

    @cached_property
    def _least_edge(self) -> Fraction:
        return least_edge((), house_of(self.setup))

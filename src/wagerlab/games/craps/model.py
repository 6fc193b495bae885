"""The craps table for the engine: a draw is a roll, and a state has the point and the contracts."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from wagerlab.core.setup import Setup
from wagerlab.craps.dice import ROLLS, rolls_a_shooter
from wagerlab.games.craps.entry import house_of, least_edge
from wagerlab.games.craps.session import CrapsSession
from wagerlab.games.roulette_model import RouletteModel
from wagerlab.roulette.session import System


class CrapsModel(RouletteModel):
    """Takes the system, its set-up and the user's code in it."""

    session_type = CrapsSession
    bets_stay = True
    marks = tuple(roll.total for roll in ROLLS)

    def __init__(self, system: System, setup: Setup, users_code: Sequence[object] = ()) -> None:
        super().__init__(system, setup, users_code)
        if setup.shooters:
            self.mean_rounds = float(setup.shooters * rolls_a_shooter())

    def has_one_bet(self) -> bool:
        """Return False, since what one name puts down depends on the point."""
        return False

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return the same bounds, for contracts that may all win, with one more round to decide them."""
        return super().most_expected(chance, 2 * ticks, rounds + 1)

    @cached_property
    def _least_edge(self) -> Fraction:
        return least_edge((), house_of(self.setup))

from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in
from wagerlab.roulette.table import Table


@built_in("hollandish")
class Hollandish(Progression):
    """Three bets at each stake; up 2 after losing two or three of them, and else back to 1."""

    advances_on = "loss"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.bets = self.losses = 0  # in this block of three

    def won(self) -> None:
        """Count the bet."""
        self._count()

    def lost(self) -> None:
        """Count the bet and the loss."""
        self.losses += 1
        self._count()

    def _count(self) -> None:
        self.bets += 1
        if self.bets == 3:
            self.stake = self.stake + 2 if self.losses >= 2 else 1
            self.bets = self.losses = 0

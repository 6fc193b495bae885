from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("1-3-2-6")
class OneThreeTwoSix(Progression):
    """1, 3, 2, 6 on wins; start again after a loss or the fourth win."""

    advances_on = "win"

    def won(self) -> None:
        """Take the next stake."""
        self.stake = {1: 3, 3: 2, 2: 6, 6: 1}[self.stake]

    def lost(self) -> None:
        """Go back to 1."""
        self.stake = 1

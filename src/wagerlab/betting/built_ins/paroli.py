from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("paroli")
class Paroli(Progression):
    """1, 2, 4 on wins; start again after a loss or the third win."""

    advances_on = "win"

    def won(self) -> None:
        """Take the next stake."""
        self.stake = {1: 2, 2: 4, 4: 1}[self.stake]

    def lost(self) -> None:
        """Go back to 1."""
        self.stake = 1

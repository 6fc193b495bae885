from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("goodman")
class Goodman(Progression):
    """1, 2, 3, 5 on wins, staying at 5; 1 after a loss."""

    advances_on = "win"

    def won(self) -> None:
        """Take the next stake."""
        self.stake = {1: 2, 2: 3, 3: 5, 5: 5}[self.stake]

    def lost(self) -> None:
        """Go back to 1."""
        self.stake = 1

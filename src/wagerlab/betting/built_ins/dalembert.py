from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("dalembert")
class Dalembert(Progression):
    """Up 1 after a loss, down 1 after a win, never below 1."""

    advances_on = "loss"

    def won(self) -> None:
        """Go down 1."""
        self.stake = max(self.stake - 1, 1)

    def lost(self) -> None:
        """Go up 1."""
        self.stake += 1

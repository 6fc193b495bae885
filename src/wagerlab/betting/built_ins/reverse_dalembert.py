from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("reverse-dalembert")
class ReverseDalembert(Progression):
    """Up 1 after a win, down 1 after a loss, never below 1."""

    advances_on = "win"

    def won(self) -> None:
        """Go up 1."""
        self.stake += 1

    def lost(self) -> None:
        """Go down 1."""
        self.stake = max(self.stake - 1, 1)

from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("reverse-martingale")
class ReverseMartingale(Progression):
    """Double after a win; 1 after a loss."""

    advances_on = "win"

    def won(self) -> None:
        """Double."""
        self.stake *= 2

    def lost(self) -> None:
        """Go back to 1."""
        self.stake = 1

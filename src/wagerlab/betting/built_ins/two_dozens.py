from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("two-dozens")
class TwoDozens(Progression):
    """1, 3, 9 on each of dozens 1 and 2 on losses; start again after a win or the third loss."""

    advances_on = "loss"

    def layout(self) -> dict[str, int]:
        """Cover 1 to 24."""
        return {"dozen 1": 1, "dozen 2": 1}

    def won(self) -> None:
        """Go back to 1."""
        self.stake = 1

    def lost(self) -> None:
        """Take the next stake."""
        self.stake = {1: 3, 3: 9, 9: 1}[self.stake]

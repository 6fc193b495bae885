from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in
from wagerlab.roulette.table import Table


@built_in("oscars-grind")
class OscarsGrind(Progression):
    """The same stake after a loss, up 1 after a win, but never more than ends the cycle 1 ahead; then
    start again.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.to_win = 1  # the units that would end this cycle 1 ahead, counted at even money

    def won(self) -> None:
        """Go up 1 if the cycle needs that much, or start the next cycle."""
        self.to_win = self.to_win - self.stake or 1
        self.stake = min(self.stake + 1, self.to_win)

    def lost(self) -> None:
        """Keep the stake."""
        self.to_win += self.stake

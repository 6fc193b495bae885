from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in
from wagerlab.roulette.table import Table

_LEVELS = ((2,), (3, 4, 6), (8, 12, 16), (20, 30, 40))
_STAKES = [stake for level in _LEVELS for stake in level]


@built_in("guetting")
class Guetting(Progression):
    """Four levels: 2; 3, 4, 6; 8, 12, 16; 20, 30, 40. Two wins in a row take the next stake, or start
    again after 40. A first loss at a stake goes to the start of the level below; one after a win keeps the
    stake.
    """

    advances_on = "win"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.stake = _STAKES[0]
        self.won_once = False

    def won(self) -> None:
        """Take the next stake on the second win."""
        if self.won_once:
            self.stake = _STAKES[(_STAKES.index(self.stake) + 1) % len(_STAKES)]
        self.won_once = not self.won_once

    def lost(self) -> None:
        """Drop a level, unless this stake has just won."""
        if not self.won_once:
            level = next(at for at, stakes in enumerate(_LEVELS) if self.stake in stakes)
            self.stake = _LEVELS[max(0, level - 1)][0]
        self.won_once = False

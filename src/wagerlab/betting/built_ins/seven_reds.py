from wagerlab.betting.built_ins.martingale import Martingale
from wagerlab.core.registry import built_in
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table

_WAIT = 7


@built_in("seven-reds")
class SevenReds(Martingale):
    """The Martingale on black, betting only when the last seven spins were all red; the stake carries
    over the waits.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.red = table.outcome("red")
        self.reds = 0

    def layout(self) -> dict[str, int]:
        """Bet against the streak."""
        return {"black": 1}

    def place_bets(self) -> None:
        """Bet only after the wait."""
        if self.reds == _WAIT:
            super().place_bets()

    def _ticks_needed(self) -> int:
        return super()._ticks_needed() if self.reds == _WAIT else 0

    def observe(self, spin: Spin) -> None:
        """Count the reds in a row."""
        super().observe(spin)
        self.reds = min(self.reds + 1, _WAIT) if self.red in spin.bin else 0

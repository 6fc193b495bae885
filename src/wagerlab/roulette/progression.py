"""The base of systems that vary one stake."""

from dataclasses import dataclass
from functools import lru_cache

from wagerlab.core.constant import Constant
from wagerlab.core.money import to_ticks
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.names import chips_of
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table


@dataclass(frozen=True, slots=True, eq=False)
class Spread(Constant):
    """The ticks on each position at a stake of 1. There is one object for each such spread."""

    ticks: tuple[tuple[Outcome, int], ...]


@lru_cache(maxsize=1024)
def _spread(layout: Layout, units: tuple[tuple[str, int], ...], unit: int) -> Spread:
    return Spread(tuple((o, n * count * unit) for name, n in units for o, count in chips_of(layout, name)))


class Progression(Player):
    """Stakes so many units on each chip of the set-up's bet, and sees only the sign of the net result.

    A subclass changes `stake` in `won` and `lost`, or works it out in `next_stake`. It moves on from its
    own stake even where the table changed that, and a push or a spin without a bet changes nothing.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.stake = 1
        self.chips = _spread(table.layout, tuple(self.layout().items()), to_ticks(self.setup.unit))

    def layout(self) -> dict[str, int]:
        """Return the bets, by name, and the units on each at a stake of 1."""
        return {self.setup.on: 1}

    def next_stake(self) -> int:
        """Return the next stake, in units."""
        return self.stake

    def won(self) -> None:
        """Move on after a winning spin."""

    def lost(self) -> None:
        """Move on after a losing spin."""

    def place_bets(self) -> None:
        """Bet the stake."""
        stake = self.next_stake()
        for outcome, ticks in self.chips.ticks:
            self.table.place_bet(Bet.of_ticks(ticks * stake, outcome))

    def observe(self, spin: Spin) -> None:
        """Call `won` or `lost` by the spin's net result."""
        if spin.net_ticks > 0:
            self.won()
        elif spin.net_ticks < 0:
            self.lost()

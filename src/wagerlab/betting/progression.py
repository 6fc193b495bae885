"""The base of systems that vary one stake."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from numbers import Real

from wagerlab.betting.parameters import Factor
from wagerlab.betting.rules.arithmetic import MOST, floor, times
from wagerlab.core.constant import Constant
from wagerlab.core.errors import InputError
from wagerlab.core.money import CENT, to_ticks
from wagerlab.roulette.bet import Bet, total
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.names import chips_of
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table

MOST_UNITS = 10**9


@dataclass(frozen=True, slots=True, eq=False)
class Spread(Constant):
    """The ticks on each position at a stake of 1. There is one object for each such spread."""

    ticks: tuple[tuple[Outcome, int], ...]

    @property
    def total(self) -> int:
        """The ticks on all positions together."""
        return sum([ticks for _, ticks in self.ticks])

    def times(self, stake: float) -> list[Bet]:
        """Return the bets at a stake, rounded down to the cent."""
        if not isinstance(stake, int):
            return [Bet.of_ticks(int(floor(min(t // CENT * stake, MOST))) * CENT, on) for on, t in self.ticks]
        bets = []
        for outcome, ticks in self.ticks:  # before Python 3.12 a comprehension costs a call
            bets.append(Bet.of_ticks(ticks * stake, outcome))
        return bets


@lru_cache(maxsize=1024)
def _spread(layout: Layout, units: tuple[tuple[str, int], ...], unit: int) -> Spread:
    return Spread(tuple((o, n * count * unit) for name, n in units for o, count in chips_of(layout, name)))


class Progression(Player):
    """Stakes so many units on each chip of the set-up's bet, and sees only the sign of the net result.

    A subclass changes `stake` in `won` and `lost`, or works it out in `next_stake`. It moves on from its
    own stake even where the table changed that, and a push or a spin without a bet changes nothing.
    `advances_on` tells which result, win or loss, takes it further from its start, if just one does.
    """

    advances_on: str | None = None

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
        """Bet the stake on the system's own chips."""
        for bet in self.bets_on(self.chips):
            self.table.place_bet(bet)

    def bets_on(self, chips: Spread) -> list[Bet]:
        """Return the bets that the next stake comes to on these chips."""
        return chips.times(self.next_stake())

    def _ticks_needed(self) -> int:
        return total(self.bets_on(self.chips))

    def observe(self, spin: Spin) -> None:
        """Call `won` or `lost` by the spin's net result."""
        if spin.net_ticks > 0:
            self.won()
        elif spin.net_ticks < 0:
            self.lost()

    def _outcomes(self) -> list[Outcome]:
        return [outcome for outcome, _ in self.chips.ticks]


class Multiplying(Progression):
    """The base of progressions that multiply their stake, which need not stay whole.

    factor: what the stake is multiplied by, or a rise such as +50%
    """

    factor: float = 2
    implied = ("factor",)  # by the system's name, so that a result shows it only if it was set

    def __init__(self, table: Table, factor: Factor = 2) -> None:
        super().__init__(table)
        if isinstance(factor, str) and (share := re.fullmatch(r"(\+?)(\d{1,6}(?:\.\d{1,6})?) ?%", factor)):
            factor = 1 + Decimal(share[2]) / 100
            if not share[1]:
                text = "A factor of {share}% could mean two things."
                cure = "Write +{share}% to raise the stake by that much, or {times} to multiply it by that."
                raise InputError(
                    text, "set", code="unclear-factor", cure=cure, share=share[2], times=factor - 1
                )
        if factor != 2:
            if (
                isinstance(factor, bool)
                or not isinstance(factor, Real | Decimal)
                or not 1 <= float(factor) <= 1000
            ):
                text = "factor takes a number from 1 to 1,000, not '{written}'."
                raise InputError(text, "set", code="bad-parameter", written=str(factor))
            self.factor = as_count(factor) or float(factor)

    def multiply(self) -> None:
        """Multiply the stake by the factor."""
        self.stake = times(self.stake, self.factor) if self.factor % 1 else self.stake * self.factor  # type: ignore[assignment]


def goes_on_any_bet(player: type) -> bool:
    """Tell whether a system is a progression with no bets of its own, which `--on` or a file can aim."""
    return issubclass(player, Progression) and player.layout is Progression.layout


def as_count(value: object) -> int | None:
    """Return a parameter's value as a whole number from 1 to MOST_UNITS, or None if it is not one."""
    if type(value) is int:
        return value if 1 <= value <= MOST_UNITS else None
    if isinstance(value, Real | Decimal) and not isinstance(value, bool) and float(value).is_integer():
        return as_count(int(float(value)))
    return None

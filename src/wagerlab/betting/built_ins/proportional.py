from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from wagerlab.betting.progression import Progression, Spread
from wagerlab.core.errors import InputError
from wagerlab.core.money import from_money
from wagerlab.core.registry import built_in
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.table import Table


@built_in("proportional")
class Proportional(Progression):
    """A fraction of the bankroll, rounded down to units, at least 1.

    fraction: the share of the bankroll on the table, over all the chips of a call bet
    """

    def __init__(self, table: Table, fraction: Decimal | float = Decimal("0.05")) -> None:
        super().__init__(table)
        self.top, self.bottom = read_fraction(str(fraction), 1)

    def bets_on(self, chips: Spread) -> list[Bet]:
        """Return as many units on each chip as the fraction pays for."""
        return chips.times(max(from_money(self.bankroll) * self.top // (self.bottom * chips.total), 1))


@lru_cache(maxsize=64)
def read_fraction(written: str, most: int) -> tuple[int, int]:
    """Read the fraction as it is written, so that the float 0.29 of 100 is 29 and not just under."""
    try:
        share = Fraction(written) if "/" in written or 0 < float(written) <= most else Fraction(0)
    except (ValueError, ZeroDivisionError):
        share = Fraction(0)
    if not 0 < share <= most:
        text = "fraction must be above 0 and at most {most}, such as 0.05, not '{written}'."
        raise InputError(text, "set", code="bad-parameter", most=most, written=written)
    return share.as_integer_ratio()

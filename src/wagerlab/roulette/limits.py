"""A table's limits in ticks: on one position, which may differ inside and outside, and on the whole table."""

from functools import lru_cache
from typing import NamedTuple

from wagerlab.core.money import CENT, to_ticks
from wagerlab.core.session import NO_LIMIT
from wagerlab.core.setup import SIDES, Setup
from wagerlab.roulette.outcome import Outcome


def side_of(outcome: Outcome) -> str:
    """Return "outside" for a dozen, a column or an even-money position, and else "inside"."""
    return "outside" if outcome.usual_odds in (1, 2) else "inside"


class Stakes(NamedTuple):
    """The least and the most that one position takes."""

    least: int
    most: int


class TableLimits(NamedTuple):
    """The stakes on an `inside` and on an `outside` position, and the most on the `whole` table."""

    inside: Stakes
    outside: Stakes
    whole: int

    def on(self, outcome: Outcome) -> Stakes:
        """Return the stakes that a position takes."""
        return self.outside if side_of(outcome) == "outside" else self.inside


@lru_cache(maxsize=64)
def table_limits(setup: Setup) -> TableLimits:
    """Return the limits of a set-up."""
    whole = to_ticks(setup.table_limit) if setup.table_limit else NO_LIMIT

    def stakes(side: str) -> Stakes:
        least, most = setup.limit(side, "min").amount, setup.limit(side, "max").amount
        return Stakes(to_ticks(least) if least else CENT, min(to_ticks(most), whole) if most else whole)

    inside, outside = map(stakes, SIDES)
    return TableLimits(inside, outside, whole)

"""What can be bet on, and what wins in one pocket."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from typing import Self

from wagerlab.core.constant import Constant
from wagerlab.core.money import Amount, to_money, to_ticks

ZEROS = ("0", "00", "000")
STRAIGHT_ODDS = 35


@dataclass(frozen=True, slots=True, eq=False)
class Outcome(Constant):
    """A position on the layout. Takes its name and its odds to 1; the case of the name does not count."""

    name: str
    odds: int
    key: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", f"{' '.join(str(self.name).lower().split())} at {self.odds}")

    def win_amount(self, amount: Amount) -> Decimal:
        """Return the winnings on `amount`, without the stake."""
        return to_money(to_ticks(amount) * self.odds)

    def __eq__(self, other: object) -> bool:
        return self.key == other.key if isinstance(other, Outcome) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return f"{self.name} ({self.odds}:1)"


class Bin(frozenset[Outcome], Constant):
    """The outcomes that win in one pocket. Takes them; `pocket` is the straight number among them."""

    __slots__ = ("keys", "pocket")
    pocket: str
    keys: frozenset[str]  # of the outcomes, which are much quicker to look up than the outcomes themselves

    def __new__(cls, *outcomes: Outcome | Iterable[Outcome]) -> Self:
        """Gather the outcomes, given one by one or as a collection."""
        groups = ([given] if isinstance(given, Outcome) else given for given in outcomes)
        return super().__new__(cls, chain.from_iterable(groups))

    def __init__(self, *outcomes: Outcome | Iterable[Outcome]) -> None:
        self.pocket = next((outcome.name for outcome in self if outcome.odds == STRAIGHT_ODDS), "")
        self.keys = frozenset(outcome.key for outcome in self)

    def __repr__(self) -> str:
        return f"<Bin {self.pocket}: {len(self)} outcomes>"

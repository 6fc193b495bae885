"""What can be bet on, and what wins in one pocket."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, Self

from wagerlab.core.constant import Constant
from wagerlab.core.money import CENT, Amount, to_money, to_ticks

ZEROS = ("0", "00", "000")
STRAIGHT_ODDS = 35

# What a bet pays to 1. Roulette's odds are whole numbers. In other games 0.95 is a win less a commission,
# 0 is a push, and -0.5 is the loss of half the stake.
Odds = int | Decimal | Fraction
ExactOdds = int | Fraction
LOST = -1


def exact(odds: Odds | float) -> ExactOdds:
    """Return odds in the form that payouts are worked out in."""
    return Fraction(str(odds)) if isinstance(odds, Decimal | float) else odds


def winnings(ticks: int, odds: ExactOdds) -> int:
    """Return what a stake nets at some odds, in ticks, rounded down to the cent."""
    return ticks * odds if type(odds) is int else ticks * odds.numerator // (odds.denominator * CENT) * CENT


class Raised(NamedTuple):
    """A result on which the stake has grown to so many `times` its size, and all of it `pays` these odds."""

    pays: ExactOdds
    times: int

    def net(self, times: ExactOdds) -> ExactOdds:
        """Return the odds on the opening stake, for a player whose stake can grow to at most `times`."""
        odds = self.pays * min(self.times, times)
        return odds.numerator if odds.denominator == 1 else odds


@dataclass(frozen=True, slots=True, eq=False)
class Outcome(Constant):
    """A position on the layout. Takes its name and its odds to 1; the case of the name does not count.

    On a wheel with other payouts, `usual_odds` are those of a standard wheel. They say which position it is,
    so that `Outcome("17", 35)` stands for the 17 of any wheel.
    """

    name: str
    odds: Odds
    usual_odds: Odds | None = field(default=None, repr=False, kw_only=True)
    key: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if self.usual_odds is None:
            object.__setattr__(self, "usual_odds", self.odds)
        object.__setattr__(self, "key", f"{' '.join(str(self.name).lower().split())} at {self.usual_odds}")

    @property
    def is_even_money(self) -> bool:
        """Whether it is one of the positions that zero rules apply to, such as red."""
        return self.usual_odds == 1

    def win_amount(self, amount: Amount) -> Decimal:
        """Return the winnings on `amount`, without the stake."""
        return to_money(winnings(to_ticks(amount), exact(self.odds)))

    def __eq__(self, other: object) -> bool:
        return self.key == other.key if isinstance(other, Outcome) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return f"{self.name} ({self.odds}:1)"


class Bin(frozenset[Outcome], Constant):
    """The outcomes that win in one pocket. Takes them; `pocket` is the straight number among them.

    `pays` has the odds of every bet that does not simply lose, by its outcome's key. Where a stake is
    `raised`, those are the odds on the opening stake.
    """

    __slots__ = ("keys", "odds_may_differ", "pays", "pocket", "raised")
    pocket: str
    pays: Mapping[str, ExactOdds]
    raised: Mapping[str, Raised]
    odds_may_differ: bool  # from the outcomes' own, as they do in a game with multipliers or pushes
    keys: frozenset[str]  # of the outcomes

    def __new__(cls, *outcomes: Outcome | Iterable[Outcome]) -> Self:
        """Gather the outcomes, given one by one or as a collection."""
        groups = ([given] if isinstance(given, Outcome) else given for given in outcomes)
        return super().__new__(cls, chain.from_iterable(groups))

    def __init__(self, *outcomes: Outcome | Iterable[Outcome]) -> None:
        self.pocket = next((outcome.name for outcome in self if outcome.usual_odds == STRAIGHT_ODDS), "")
        self.keys = frozenset(outcome.key for outcome in self)
        self.pays = {outcome.key: exact(outcome.odds) for outcome in self}
        self.raised, self.odds_may_differ = {}, False

    def odds_on(self, outcome: Outcome) -> ExactOdds:
        """Return what a bet on `outcome` pays to 1 here, which is -1 if it loses its stake."""
        return self.pays.get(outcome.key, LOST)

    def __repr__(self) -> str:
        return f"<Bin {self.pocket}: {len(self)} outcomes>"

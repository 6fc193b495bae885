from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from wagerlab.betting.built_ins.proportional import read_fraction
from wagerlab.betting.progression import Progression, Spread
from wagerlab.core.money import from_money
from wagerlab.core.registry import built_in
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import LOST, ZEROS, Bin, ExactOdds, Outcome
from wagerlab.roulette.table import Table

_MOST_FRACTION = 10
_FINEST = 10**6  # the largest denominator of a share that has no formula


@built_in("kelly")
class Kelly(Progression):
    """The share of the bankroll that makes it grow fastest, in whole units, or nothing without an edge.

    fraction: how much of that share to stake, as in 0.5 for half Kelly
    """

    def __init__(self, table: Table, fraction: Decimal | float = 1) -> None:
        super().__init__(table)
        self.fraction = read_fraction(str(fraction), _MOST_FRACTION)

    def share(self, chips: Spread) -> tuple[int, int]:
        """Return the share of the bankroll to put on some chips, as its top and bottom."""
        return _share(self.table.layout, chips.ticks, self.setup.zero_rule != "none", self.fraction)

    def bets_on(self, chips: Spread) -> list[Bet]:
        """Return as many units on each chip as the share pays for, and at least 1 if there is an edge."""
        top, bottom = self.share(chips)
        return chips.times(max(from_money(self.bankroll) * top // (bottom * chips.total), 1)) if top else []


@lru_cache(maxsize=256)
def _share(
    layout: Layout, chips: tuple[tuple[Outcome, int], ...], halves: bool, fraction: tuple[int, int]
) -> tuple[int, int]:
    stake, weights = sum(ticks for _, ticks in chips), Counter[Fraction]()
    for winning, weight in zip(layout.bins, layout.chance.weights, strict=True):
        weights[Fraction(sum(ticks * _odds(winning, on, halves) for on, ticks in chips), stake)] += weight
    return min(_best_share(weights) * Fraction(*fraction), Fraction(1)).as_integer_ratio()


def _odds(winning: Bin, outcome: Outcome, halves: bool) -> ExactOdds:
    """Return what a bet pays. Under a zero rule a zero `halves` the loss of an even-money one."""
    saved = halves and winning.pocket in ZEROS and outcome.is_even_money
    return Fraction(LOST, 2) if saved else winning.odds_on(outcome)


def _best_share(weights: Counter[Fraction]) -> Fraction:
    """Return the share with the highest mean logarithm of the bankroll, given the weight of each net odds."""
    nets = sorted(net for net in weights if net)
    if (gain := sum(net * weights[net] for net in nets)) <= 0:
        return Fraction(0)
    if nets[0] > 0:
        return Fraction(_FINEST)
    if len(nets) == 2:
        return Fraction(gain, -nets[0] * nets[1] * (weights[nets[0]] + weights[nets[1]]))
    chances = [(float(net), weights[net] / weights.total()) for net in nets]
    low, high = 0.0, -1 / float(nets[0])
    for _ in range(50):
        share = (low + high) / 2
        still_grows = sum(chance * net / (1 + share * net) for net, chance in chances) > 0
        low, high = (share, high) if still_grows else (low, share)
    return Fraction(low).limit_denominator(_FINEST)

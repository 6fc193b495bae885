"""The chance and the house edge of a bet."""

from fractions import Fraction

from wagerlab.core.money import CENT
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.names import Chips
from wagerlab.roulette.outcome import ZEROS
from wagerlab.roulette.payout import settle


def chance(layout: Layout, chips: Chips) -> Fraction:
    """Return the chance that at least one of the chips wins."""
    return Fraction(len({p for outcome, _ in chips for p in layout.covers[outcome]}), len(layout.pockets))


def house_edge(layout: Layout, chips: Chips, zero_rule: str = "none") -> Fraction:
    """Return the share of the stake that the chips lose on average."""
    bets = [Bet.of_ticks(count * CENT, outcome) for outcome, count in chips]

    def mean_net(rule: str) -> Fraction:
        return Fraction(sum(settle(bets, winning, rule) for winning in layout.bins), len(layout.bins))

    # A stake in prison comes back half the time, which is worth as much as la partage. Under
    # en-prison-lost that is so only if the next spin is no zero.
    no_zero = Fraction(sum(pocket not in ZEROS for pocket in layout.pockets), len(layout.pockets))
    worth = {"none": Fraction(0), "en-prison-lost": no_zero}.get(zero_rule, Fraction(1))
    net = mean_net("none") + worth * (mean_net("la-partage") - mean_net("none"))
    return -net / sum(bet.ticks for bet in bets)

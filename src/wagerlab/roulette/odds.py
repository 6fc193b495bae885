"""The chance and the house edge of a bet."""

from fractions import Fraction

from wagerlab.roulette.layout import Layout
from wagerlab.roulette.names import Chips
from wagerlab.roulette.outcome import ZEROS


def chance(layout: Layout, chips: Chips) -> Fraction:
    """Return the chance that at least one of the chips wins."""
    return Fraction(len({p for outcome, _ in chips for p in layout.covers[outcome]}), len(layout.pockets))


def house_edge(layout: Layout, chips: Chips, zero_rule: str = "none") -> Fraction:
    """Return the share of the stake that the chips lose on average."""
    pockets = len(layout.pockets)
    zero = Fraction(sum(pocket in ZEROS for pocket in layout.pockets), pockets)
    # The part of an even-money stake that comes back in the end after a zero.
    saved = {"none": Fraction(0), "en-prison-lost": (1 - zero) / 2}.get(zero_rule, Fraction(1, 2))
    returned = sum(
        count * Fraction((outcome.odds + 1) * len(layout.covers[outcome]), pockets)
        + (count * zero * saved if outcome.odds == 1 else 0)
        for outcome, count in chips
    )
    return 1 - Fraction(returned) / sum(count for _, count in chips)

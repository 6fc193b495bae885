"""The chance and the house edge of a bet. An edge leaves aside that winnings are rounded down to the cent."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from wagerlab.roulette.layout import Layout
from wagerlab.roulette.names import Chips
from wagerlab.roulette.outcome import LOST, STRAIGHT_ODDS, ZEROS, ExactOdds, Outcome, winnings
from wagerlab.roulette.payout import PRISON_RULES

_HALF = Fraction(1, 2)


def payouts(layout: Layout, outcome: Outcome) -> dict[ExactOdds, Fraction]:
    """Return all that a bet can pay to 1, highest first, with the chance of each. -1 is a lost stake."""
    weights, total = _weights_by_odds(layout)[outcome.key], layout.chance.total
    found = {**weights, LOST: weights[LOST] + total - weights.total()}
    return {odds: Fraction(found[odds], total) for odds in sorted(found, reverse=True) if found[odds]}


def chance(layout: Layout, chips: Chips) -> Fraction:
    """Return the chance that at least one of the chips wins."""
    if len(chips) == 1:
        return sum((share for odds, share in payouts(layout, chips[0][0]).items() if odds > 0), Fraction(0))
    return layout.chance.of(
        draw for draw, winning in enumerate(layout.bins) if any(winning.odds_on(o) > 0 for o, _ in chips)
    )


def house_edge(layout: Layout, chips: Chips, zero_rule: str = "none") -> Fraction:
    """Return the share of the stake that the chips lose on average. It is below 0 if they gain."""
    lost = Fraction(0)
    for outcome, count in chips:
        net = sum(odds * share for odds, share in payouts(layout, outcome).items())
        lost -= count * (net + _saved(layout, outcome, zero_rule))
    return lost / sum(count for _, count in chips)


def lost_to_rounding(layout: Layout, chips: Chips, ticks: int) -> Fraction:
    """Return the share of the stake that rounding winnings down costs on average, with `ticks` a chip."""
    lost = Fraction(0)
    for outcome, count in chips:
        for odds, share in payouts(layout, outcome).items():
            lost += share * (ticks * count * odds - winnings(ticks * count, odds))
    return lost / (ticks * sum(count for _, count in chips))


def rare_return(layout: Layout, outcome: Outcome, rarer_than: float) -> Fraction:
    """Return the share of the stake that a bet wins on average from its highest odds, as far down as those
    together have a chance under `rarer_than`. Odds of a usual size do not count.
    """
    won = so_far = Fraction(0)
    for odds, share in payouts(layout, outcome).items():
        if (so_far := so_far + share) >= rarer_than or odds <= STRAIGHT_ODDS:
            break
        won += odds * share
    return won


@lru_cache(maxsize=256)
def best_edge(layout: Layout, zero_rule: str, among: frozenset[Outcome] | None = None) -> Fraction:
    """Return the lowest house edge of any bet, or of any among some."""
    return min(house_edge(layout, ((outcome, 1),), zero_rule) for outcome in among or layout.covers)


def edge_bound(layout: Layout, zero_rule: str, among: frozenset[Outcome] | None = None) -> Fraction:
    """Return an edge that no play on these bets can get under.

    It allows for leaving the table with a stake in prison, which returns half of it as la partage does,
    and for a player who cannot cover a raise.
    """
    on_leaving = "la-partage" if zero_rule in PRISON_RULES else zero_rule
    short = [_least_edge_when_short(layout, bet) for bet in layout.growth if not among or bet in among]
    return min(best_edge(layout, zero_rule, among), best_edge(layout, on_leaving, among), *short)


def _least_edge_when_short(layout: Layout, outcome: Outcome) -> Fraction:
    """Return the lowest edge of a bet whose raises are cut short, which is where some raise is just met."""
    pairs = zip(layout.bins, layout.chance.weights, strict=True)
    raises = [
        (winning.raised[outcome.key], weight) for winning, weight in pairs if outcome.key in winning.raised
    ]
    missed = [
        sum(weight * (raised.net(raised.times) - raised.net(times)) for raised, weight in raises)
        for times in {1, *(raised.times for raised, _ in raises)}
    ]
    return house_edge(layout, ((outcome, 1),)) + Fraction(min(missed), layout.chance.total)


@lru_cache(maxsize=64)
def is_fair(layout: Layout, zero_rule: str) -> bool:
    """Tell whether every bet returns just its stake on average, with nothing lost to rounding."""
    return all(
        house_edge(layout, ((outcome, 1),), zero_rule) == 0
        and all(odds.denominator == 1 for odds in payouts(layout, outcome))
        for outcome in layout.covers
    ) and not (edge_bound(layout, zero_rule) or layout.growth)


def _saved(layout: Layout, outcome: Outcome, zero_rule: str) -> Fraction:
    """Return the share of a stake that a zero rule gives back on average."""
    if zero_rule == "none" or not outcome.is_even_money:
        return Fraction(0)
    zero = layout.chance.of(draw for draw, winning in enumerate(layout.bins) if winning.pocket in ZEROS)
    if zero_rule == "la-partage" or zero == 1:
        return zero * _HALF
    # A stake in prison comes back if its bet comes next. Under en-prison, further zeros only put that off.
    comes = layout.chance.of(draw for draw, winning in enumerate(layout.bins) if outcome in winning)
    return zero * (comes / (1 - zero) if zero_rule == "en-prison" else comes)


@lru_cache(maxsize=16)
def _weights_by_odds(layout: Layout) -> dict[str, Counter[ExactOdds]]:
    found = {key: Counter[ExactOdds]() for key in layout.keys}
    for winning, weight in zip(layout.bins, layout.chance.weights, strict=True):
        for key, odds in winning.pays.items():
            found[key][odds] += weight
    return found

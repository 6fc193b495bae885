"""What a session costs on average.

A sample's own average is noisy, since a few large wins or losses decide it. Where all bets have one house
edge, the true cost is that edge times the average amount wagered, which a sample knows far better.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from wagerlab.betting.catalog import System
from wagerlab.core.figures import Figure
from wagerlab.core.money import CENT, TICKS, to_ticks
from wagerlab.core.seat import Seat
from wagerlab.core.setup import SIDE_LIMITS, Setup
from wagerlab.questions.analyze.result import Analysis
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.odds import house_edge, lost_to_rounding, payouts
from wagerlab.roulette.payout import PRISON_RULES
from wagerlab.roulette.session import Session
from wagerlab.roulette.wheel import ScriptedWheel

_WAGERED_PER_MISSED = 4  # generous for a doubling system, which stakes about twice what it ends up losing


class _OneEdge(NamedTuple):
    """The edge of all of a system's bets, and the most that rounding its winnings down can add in a round."""

    edge: Fraction
    rounding: float = 0.0


def cost_figures(analysis: Analysis, system: System) -> tuple[Figure, Figure | None]:
    """Return the average loss, which is below 0 for a gain, and its share of the amount wagered, if any."""
    cost, wagered, rounds = analysis.average_loss(), analysis.wagered, analysis.rounds
    if analysis.sampled and wagered.high is not None and (one := _one_edge(system, analysis.setup.options)):
        edge, rounding = float(one.edge), one.rounding * (rounds.high or 0)
        # What the sample's own interval cannot explain is money moved by sessions too rare to be in it, and
        # those sessions wager too.
        expected = edge * (wagered.value or 0)
        missed = max(0, expected - (cost.high or 0), (cost.low or 0) - expected - rounding)
        low, high = sorted((edge * (wagered.low or 0), edge * (wagered.high + _WAGERED_PER_MISSED * missed)))
        by_edge = Figure(expected + rounding / 2, low, high + rounding)
        if not rounding:
            return by_edge, Figure.exactly(edge) if wagered.value else None
        if high + rounding - low < (cost.high or 0) - (cost.low or 0):
            cost = by_edge
    return cost, cost.over(wagered)


def _one_edge(system: System, setup: Setup) -> _OneEdge | None:
    """Return the edge that every bet of a system has, or None if they may differ."""
    if (layout := layout_for(setup)).results is not layout.bins:  # a bet's edge then depends on the round
        return None
    player = Session(system, ScriptedWheel(()), Seat(setup)).player if system.ours else None
    bets = list(player._outcomes() if player else layout.covers)
    # A stake that is still in prison at the end comes back at half, as it would under la partage.
    zero_rules = {setup.zero_rule, "la-partage" if setup.zero_rule in PRISON_RULES else setup.zero_rule}
    edges = {house_edge(layout, ((bet, 1),), rule) for bet in set(bets) for rule in zero_rules}
    if len(edges) != 1 or layout.growth:  # a raise that cannot be covered changes the edge
        return None
    step = _stake_step(system, setup)
    rounded = [bet for bet in bets if lost_to_rounding(layout, ((bet, 1),), step)]
    if rounded and not player:  # a user's class may split a stake into any number of bets
        return None
    chances = [chance for bet in rounded for odds, chance in payouts(layout, bet).items() if odds % 1]
    return _OneEdge(edges.pop(), float(sum(chances)) * CENT / TICKS)


def _stake_step(system: System, setup: Setup) -> int:
    """Return an amount, in ticks, of which every bet is a multiple."""
    if not system.stakes_whole_units() or setup.when_short == "all-in":
        return CENT
    amounts = (
        getattr(setup, name) for name in ("unit", "table_min", "table_max", "table_limit", *SIDE_LIMITS)
    )
    return math.gcd(*(to_ticks(amount) for amount in amounts if amount))

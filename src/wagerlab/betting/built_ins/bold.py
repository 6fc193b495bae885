from functools import lru_cache
from math import gcd

from wagerlab.betting.progression import Progression, Spread
from wagerlab.core.money import CENT, from_money, to_ticks
from wagerlab.core.registry import built_in
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.payout import settle


@built_in("bold")
class Bold(Progression):
    """All it has, or only the units with which a win would reach the goal."""

    def bets_on(self, chips: Spread) -> list[Bet]:
        """Return what the goal needs, or else everything that can be shared out over the chips in cents."""
        bankroll = from_money(self.bankroll)
        chip, least_win = _measure(self.table.layout, chips)
        each = max(bankroll // (chips.total // chip * CENT), 1) * CENT
        if (goal := self.setup.goal) and least_win:
            units = max(-((bankroll - to_ticks(goal)) // least_win), 1)
            each = min(each, units * chip)
        return [Bet.of_ticks(ticks // chip * each, outcome) for outcome, ticks in chips.ticks]


@lru_cache(maxsize=256)
def _measure(layout: Layout, chips: Spread) -> tuple[int, int]:
    """Return the size of one chip and the least that a winning spin nets (0 if none can), at a stake of 1."""
    nets = [settle(chips.times(1), winning) for winning in layout.results]
    return gcd(*(ticks for _, ticks in chips.ticks)), min((net for net in nets if net > 0), default=0)

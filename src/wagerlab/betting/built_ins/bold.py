from functools import lru_cache
from math import gcd

from wagerlab.betting.progression import Progression, Spread
from wagerlab.core.money import CENT, TICKS, to_ticks
from wagerlab.core.registry import built_in
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout


@built_in("bold")
class Bold(Progression):
    """All it has, or only the units with which a win would reach the goal."""

    def bet_on(self, chips: Spread) -> None:
        """Bet what the goal needs, or else everything that can be shared out over the chips in cents."""
        top, bottom = self.bankroll.as_integer_ratio()
        bankroll = top * TICKS // bottom
        chip, least_win = _measure(self.table.layout, chips)
        each = max(bankroll // (chips.total // chip * CENT), 1) * CENT
        if (goal := self.setup.goal) and least_win:
            units = max(-((bankroll - to_ticks(goal)) // least_win), 1)
            each = min(each, units * chip)
        for outcome, ticks in chips.ticks:
            self.table.place_bet(Bet.of_ticks(ticks // chip * each, outcome))


@lru_cache(maxsize=256)
def _measure(layout: Layout, chips: Spread) -> tuple[int, int]:
    """Return the size of one chip and the least that a winning spin nets (0 if none can), at a stake of 1."""
    nets = [sum(t * o.odds if o in winning else -t for o, t in chips.ticks) for winning in layout.bins]
    return gcd(*(ticks for _, ticks in chips.ticks)), min((net for net in nets if net > 0), default=0)

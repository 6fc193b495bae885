from functools import cache

from wagerlab.core.registry import built_in
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.player import Player


@built_in("random")
class RandomOutcome(Player):
    """1 on a position drawn afresh each spin from the whole layout."""

    def place_bets(self) -> None:
        """Draw a position and bet a unit on it."""
        self.table.place_bet(Bet(self.setup.unit, self.rng.choice(_outcomes(self.table.layout))))


@cache
def _outcomes(layout: Layout) -> tuple[Outcome, ...]:
    return tuple(outcome for outcome in layout.covers if outcome.key in layout.keys)

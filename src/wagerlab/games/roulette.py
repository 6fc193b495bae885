"""Roulette's entry in the registry."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from wagerlab.core.setup import OPTIONS, ROULETTE, Setup
from wagerlab.games.game import Game, Words
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.names import chips_of
from wagerlab.roulette.odds import house_edge
from wagerlab.roulette.player import Player

if TYPE_CHECKING:
    from wagerlab.engine.model import Model


class Roulette(Game):
    """Roulette on one of the standard wheels."""

    def model(self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> "Model":
        """Return the engine's model, and refuse a first bet that is under the table minimum."""
        from wagerlab.engine.trust.outside_state import OutsideState
        from wagerlab.games.roulette_model import RouletteModel, check_first_bet

        if setup.table_min:
            outside_state = OutsideState(users_code)
            try:
                check_first_bet(system, setup)
            finally:
                outside_state.restore()
        return RouletteModel(system, setup, users_code)

    def best_edge(self, setup: Setup) -> Fraction:
        """Return the edge on even money, which is the only kind of bet that a zero rule improves."""
        return _even_money_edge(setup.wheel, setup.zero_rule)


@cache
def _even_money_edge(wheel: str, zero_rule: str) -> Fraction:
    layout = layout_of(wheel)
    return house_edge(layout, chips_of(layout, "red"), zero_rule)


GAME = Roulette(
    name=ROULETTE,
    words=Words(title="roulette", money="bankroll", round="round", draw="spin", fair="A wheel with no zero"),
    options=tuple(name for name in OPTIONS if name != "beat"),
    player=Player,
    player_methods=("place_bets",),
    player_takes_table=True,
    for_money=True,
)

"""Roulette's entry in the registry."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from wagerlab.core.errors import InvalidBet
from wagerlab.core.setup import OF_SOME_GAMES, OPTIONS, ROULETTE, ROULETTE_PACE, Setup
from wagerlab.games.files import needs_game
from wagerlab.games.game import GameEntry, Words
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.names import is_bet
from wagerlab.roulette.odds import best_edge, is_fair
from wagerlab.roulette.player import Player

if TYPE_CHECKING:
    from wagerlab.engine.model import Model
    from wagerlab.games.roulette_model import RouletteModel


class Roulette(GameEntry):
    """Roulette on one of the standard wheels."""

    def setup(self, given: Mapping[str, object]) -> Setup:
        """Return the set-up, and name the game to give where `--on` is a bet of a built-in pay table."""
        setup = super().setup(given)
        unknown = "on" in given and self.has_wheel and not is_bet(layout_for(setup), setup.on)
        if unknown and (cure := needs_game(setup.on)):
            raise InvalidBet(cure, "on")
        return setup

    def model(self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> "Model":
        """Return the engine's model, and refuse a first bet that is under the table minimum."""
        from wagerlab.engine.trust.outside_state import OutsideState
        from wagerlab.games.roulette_model import check_first_bet

        model = self.model_type()(system, setup, users_code)
        if setup.table_min or setup.inside_min or setup.outside_min:
            with OutsideState(users_code):
                check_first_bet(model)
        return model

    def model_type(self) -> "type[RouletteModel]":
        """Return the class of its models."""
        from wagerlab.games.roulette_model import RouletteModel

        return RouletteModel

    def best_edge(self, setup: Setup) -> Fraction:
        """Return the lowest edge of any bet."""
        return best_edge(layout_for(setup), setup.zero_rule)

    def is_fair(self, setup: Setup) -> bool:
        """Tell whether every bet has no edge, and has whole odds, so that nothing is lost to rounding."""
        return is_fair(layout_for(setup), setup.zero_rule)

    def system_edge(self, system: Callable[..., Any], setup: Setup, ours: bool) -> Fraction:
        """Return the lowest edge that the system can play at. It matters where bets differ, as in a file."""
        from wagerlab.games.roulette_model import least_edge

        return least_edge(system, setup, ours) if setup.own_layout else self.best_edge(setup)

    def equipment(self, setup: Setup) -> list[str]:
        """Return the wheel and its zero rule."""
        return [f"{setup.wheel} wheel", "no zero rule" if setup.zero_rule == "none" else setup.zero_rule]


GAME = Roulette(
    name=ROULETTE,
    words=Words(title="roulette", money="bankroll", round="round", draw="spin", fair="A wheel with no zero"),
    options=tuple(name for name in OPTIONS if name not in ("beat", *OF_SOME_GAMES)),
    player=Player,
    player_methods=("place_bets",),
    player_takes_table=True,
    for_money=True,
    pace=ROULETTE_PACE,
)

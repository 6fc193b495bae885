"""The entries of games that are stated as data: changed wheels and pay tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from wagerlab.core.errors import InputError, InvalidBet
from wagerlab.core.setup import SIDE_LIMITS, Setup, choice
from wagerlab.game_files import Stated
from wagerlab.game_files.layouts import ChangedWheel, PayTable
from wagerlab.games.game import Words
from wagerlab.games.roulette import GAME as ROULETTE
from wagerlab.games.roulette import Roulette
from wagerlab.roulette.names import chips_of
from wagerlab.roulette.odds import house_edge

_WHEEL_OPTIONS = ("wheel", "zero_rule", *SIDE_LIMITS)


@dataclass(frozen=True, kw_only=True)
class StatedGame(Roulette):
    """Roulette's table, session and players on the `layout` of a game file."""

    layout: ChangedWheel | PayTable

    def setup(self, given: Mapping[str, object]) -> Setup:
        """Return the set-up, with the layout in it. A changed wheel is played on its base only."""
        layout = self.layout
        if "wheel" in given and (wheel := choice("wheel", given["wheel"])) != layout.wheel:
            raise InputError(
                f"--wheel {wheel} differs from the base of {self.name}, which is {layout.wheel}. "
                "Leave out --wheel, or change `base` in the file.",
                "wheel",
            )
        setup = replace(super().setup(given), own_layout=layout)
        if isinstance(layout, PayTable):
            try:
                return replace(setup, on=layout.own_bet(setup.on).name.lower())
            except InvalidBet as error:
                raise InvalidBet(str(error), "on") from None
        return setup

    def edge_of(self, setup: Setup, bet: str) -> Fraction | None:
        """Return the house edge of a named bet, or None if there is no such bet."""
        try:
            return house_edge(self.layout, chips_of(self.layout, bet), setup.zero_rule)
        except InvalidBet:
            return None

    def equipment(self, setup: Setup) -> list[str]:
        """Return what is played on, in a few words each: nothing for a pay table."""
        if isinstance(layout := self.layout, PayTable):
            return []
        wheel, *rules = super().equipment(setup)
        changes = ["uneven pockets"] * layout.weighted + ["other payouts"] * layout.repriced
        return [f"{wheel} with {' and '.join(changes)}" if changes else wheel, *rules]


def entry_for(stated: Stated, source: str | None) -> StatedGame:
    """Return the entry of a checked game. `source` is what names it on the command line, if anything does."""
    layout = stated.layout
    if isinstance(layout, PayTable):
        step = stated.round or "round"
        words = Words(title=stated.name, money="bankroll", round=step, draw=step)
        options = tuple(name for name in ROULETTE.options if name not in _WHEEL_OPTIONS)
        defaults = {"on": next(iter(layout.covers)).name}
    else:
        words = replace(ROULETTE.words, title=stated.name, fair="This wheel")
        options, defaults = ROULETTE.options, {"wheel": layout.wheel}
    inherited = vars(replace(ROULETTE, words=words, options=options, defaults=defaults, layout=layout))
    return replace(StatedGame(**inherited), name=source or stated.name, can_be_typed=source is not None)

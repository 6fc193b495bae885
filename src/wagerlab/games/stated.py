"""The entries of games that are stated as data: changed wheels and pay tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from wagerlab.core.errors import InputError, InvalidBet
from wagerlab.core.messages import Note
from wagerlab.core.money import to_ticks
from wagerlab.core.setup import SIDE_LIMITS, Setup, choice
from wagerlab.games.files import Stated
from wagerlab.games.files.layouts import ChangedWheel, PayTable
from wagerlab.games.game import Words
from wagerlab.games.house import HouseRule, read_house
from wagerlab.games.roulette import GAME as ROULETTE
from wagerlab.games.roulette import Roulette
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.names import Chips, chips_of
from wagerlab.roulette.odds import house_edge, lost_to_rounding, rare_return

_WHEEL_OPTIONS = ("wheel", "zero_rule", *SIDE_LIMITS)
_TABLE_OPTIONS = tuple(name for name in ROULETTE.options if name not in _WHEEL_OPTIONS)
_NOTABLE_ROUNDING = Fraction(1, 2000)  # both as shares of the stake
_NOTABLE_RETURN = Fraction(1, 100)


@dataclass(frozen=True, kw_only=True)
class StatedGame(Roulette):
    """Roulette's table, session and players on the `layout` of a game file."""

    layout: ChangedWheel | PayTable
    notes: tuple[Note, ...] = ()  # on its file
    text: str | Mapping[str, object] = field(default="", compare=False, repr=False)  # or a mapping's data

    def setup(self, given: Mapping[str, object]) -> Setup:
        """Return the set-up, with the layout in it. A changed wheel is played on its base only."""
        layout = self.layout
        if "wheel" in given and (wheel := choice("wheel", given["wheel"])) != layout.wheel:
            text = "{option:{wheel}} differs from the base of {game}, which is {base}."
            cure = "Leave out {option}, or change `base` in the file."
            raise InputError(
                text, "wheel", code="other-base", cure=cure, wheel=wheel, game=self.name, base=layout.wheel
            )
        setup = replace(super().setup(given), own_layout=layout)
        if isinstance(layout, PayTable):
            try:
                return replace(setup, on=self.bet_name(layout, setup.on))
            except InvalidBet as error:
                raise InvalidBet(error.message, "on") from None
        return setup

    def bet_name(self, layout: PayTable, name: str) -> str:
        """Return what answers call the bet that `--on` names, or raise InvalidBet."""
        return layout.own_bet(name).name.lower()

    def edge_of(self, setup: Setup, bet: str) -> Fraction | None:
        """Return the house edge of a named bet, or None if there is no such bet."""
        try:
            return house_edge(layout_for(setup), chips_of(layout_for(setup), bet), setup.zero_rule)
        except InvalidBet:
            return None

    def cautions(self, setup: Setup, uses_on: bool) -> list[Note]:
        """Return the file's notes, and one where rounding to the cent adds to the bet's house edge."""
        if not uses_on or (extra := self.rounding(setup)) < _NOTABLE_ROUNDING:
            return list(self.notes)
        text = (
            "Winnings are rounded down to the cent. On a bet of {unit} that costs {share:.2%} "
            "of the stake on top of the house edge, and the figures include it. Larger bets lose less to it."
        )
        return [*self.notes, Note("rounded-winnings", text, unit=setup.unit, share=float(extra))]

    def rounding(self, setup: Setup) -> Fraction:
        """Return the share of a unit on `--on` that is lost by rounding its winnings down to the cent."""
        chips = self._chips(setup)
        return lost_to_rounding(layout_for(setup), chips, to_ticks(setup.unit)) if chips else Fraction(0)

    def has_rare_wins(self, setup: Setup, uses_on: bool, rarer_than: float) -> bool:
        """Tell whether wins with a chance under `rarer_than` make up much of what a bet returns."""
        outcomes = [outcome for outcome, _ in self._chips(setup)] if uses_on else layout_for(setup).covers
        return any(
            rare_return(layout_for(setup), outcome, rarer_than) >= _NOTABLE_RETURN for outcome in outcomes
        )

    def _chips(self, setup: Setup) -> Chips:
        try:
            return chips_of(layout_for(setup), setup.on)
        except InvalidBet:  # a kind of bet, which `optimal` takes
            return ()

    def equipment(self, setup: Setup) -> list[str]:
        """Return what is played on, in a few words each: nothing for a pay table."""
        if isinstance(layout := self.layout, PayTable):
            return []
        wheel, *rules = super().equipment(setup)
        changes = ["uneven pockets"] * layout.weighted + ["other payouts"] * layout.repriced
        return [f"{wheel} with {' and '.join(changes)}" if changes else wheel, *rules]


@dataclass(frozen=True, kw_only=True)
class RuledGame(StatedGame):
    """A pay table that `lay_out` makes from the house rules, by name. It must return one object for each."""

    lay_out: Callable[[Mapping[str, Any]], PayTable]

    @classmethod
    def of(
        cls,
        name: str,
        words: Words,
        house_rules: tuple[HouseRule, ...],
        lay_out: Callable[[Mapping[str, Any]], PayTable],
        house: object = None,
        *,
        more_options: tuple[str, ...] = (),
        **more: Any,
    ) -> Self:
        """Return the entry under `house`, as users give it. `more` has any other fields, such as `pace`."""
        values = read_house(house_rules, words.title, house)
        layout, options = lay_out(dict(values)), (*_TABLE_OPTIONS, "house", *more_options)
        own: dict[str, Any] = {
            "name": name,
            "words": words,
            "options": options,
            "layout": layout,
            "pace": None,
        }
        own |= {"defaults": {"on": next(iter(layout.covers)).name}, "house_rules": house_rules}
        return replace(cls(**vars(ROULETTE) | own | more, lay_out=lay_out), house=values)

    def under(self, house: object) -> Self:
        """Return the game under house rules as users give them, or raise InputError."""
        values = read_house(self.house_rules, self.words.title, house, self.house)
        return (
            self if values == self.house else replace(self, house=values, layout=self.lay_out(dict(values)))
        )

    def setup(self, given: Mapping[str, object]) -> Setup:
        """Return the set-up, with every house rule in it, and the layout that they give."""
        game = self.under(given.get("house"))
        for rule in self.house_rules:
            if rule.name not in dict(game.house):
                text = "The house rule {rule} has no default. Give {option:{rule}=...} with {wanted}."
                raise InputError(text, "house", code="no-house-value", rule=rule.name, wanted=rule.wanted)
        return StatedGame.setup(game, {**given, "house": game.house})


def entry_for(stated: Stated, source: str | None) -> StatedGame:
    """Return the entry of a checked game. `source` is what names it on the command line, if anything does."""
    layout, named = stated.layout, source or stated.name
    if isinstance(base := stated.base, RuledGame):
        rules = tuple(replace(rule, default=dict(base.house).get(rule.name)) for rule in base.house_rules)
        base = replace(
            base, words=replace(base.words, title=stated.name), house_rules=rules, text=stated.text
        )
        return replace(base, name=named, can_be_typed=source is not None, pace=stated.pace or base.pace)
    if isinstance(layout, PayTable):
        step = stated.round or "round"
        words = Words(title=stated.name, money="bankroll", round=step, draw=step)
        options, defaults, pace = _TABLE_OPTIONS, {"on": next(iter(layout.covers)).name}, stated.pace
    else:
        words = replace(ROULETTE.words, title=stated.name, fair="This wheel")
        options, defaults, pace = ROULETTE.options, {"wheel": layout.wheel}, stated.pace or ROULETTE.pace
    inherited = vars(replace(ROULETTE, words=words, options=options, defaults=defaults, layout=layout))
    entry = StatedGame(**inherited, notes=stated.notes, text=stated.text)
    return replace(entry, name=named, can_be_typed=source is not None, pace=pace)

"""The craps table's entry in the registry."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from wagerlab.core.errors import InputError
from wagerlab.core.messages import Note
from wagerlab.core.money import to_ticks
from wagerlab.core.seat import Seat
from wagerlab.core.setup import Setup
from wagerlab.craps.bets import NAMED, Position, on_each, positions_of, spelling
from wagerlab.craps.dice import ROLLS
from wagerlab.craps.payout import ANY_POINT, House, edge_with_odds, pays, prospect
from wagerlab.games.craps.layout import CrapsLayout, craps_layout
from wagerlab.games.craps.session import CrapsSession
from wagerlab.games.files.layouts import PayTable
from wagerlab.games.game import Words
from wagerlab.games.house import HouseRule
from wagerlab.games.stated import RuledGame
from wagerlab.roulette.outcome import winnings
from wagerlab.roulette.wheel import ScriptedWheel

if TYPE_CHECKING:
    from wagerlab.engine.model import Model
    from wagerlab.games.craps.model import CrapsModel

_MOST_ODDS = 1000
_PLAY = (
    "odds over the limit are lowered to it; when a session ends, line and come bets that have a point are "
    "rolled out, and all others come down"
)


def _odds(text: str) -> str | int | None:
    word = re.sub(r"\s*(x|×|times)(\s*odds)?", "", text).strip()
    if re.sub(r"[-/, ]", "", word) == "345":
        return "3-4-5"
    word = {"none": "0", "single": "1", "double": "2", "triple": "3"}.get(word, word)
    return int(word) if re.fullmatch(r"[0-9]{1,4}", word) and int(word) <= _MOST_ODDS else None


_WORKING = "place and buy bets and come odds {} on a come-out roll"
RULES = (
    HouseRule(
        "odds",
        "Odds allowed",
        "3-4-5",
        {"3-4-5": "3-4-5 times odds", 0: "no odds", 1: "single odds", 2: "double odds"},
        read=_odds,
        wanted=f"3-4-5, or a whole multiple of the line bet from 0 to {_MOST_ODDS:,}",
        phrase="{} times odds",
    ),
    HouseRule("field-12", "The field on 12", 2, {n: f"the field pays {n} to 1 on 12" for n in (2, 3)}),
    HouseRule(
        "working",
        "Bets work on a come-out roll",
        False,
        {False: _WORKING.format("are off"), True: _WORKING.format("work")},
    ),
)


def _lay_out(rules: Mapping[str, Any]) -> CrapsLayout:
    odds = None if rules["odds"] == "3-4-5" else Fraction(rules["odds"])
    return craps_layout(House(rules["field-12"], rules["working"], odds))


def house_of(setup: Setup) -> House:
    """Return the house rules of a set-up at the craps table."""
    assert isinstance(setup.own_layout, CrapsLayout)
    return setup.own_layout.house


def least_edge(positions: Iterable[Position], house: House) -> Fraction:
    """Return an edge that no play on these positions gets under. Odds need a line bet, which has one."""
    named = set(positions) or set(NAMED)
    edges = [prospect(position, house).edge for position in named if not position.is_odds]
    edges += [edge_with_odds(p.line, house) for p in named if p.is_odds and p.line]
    return min(edges)


@dataclass(frozen=True, kw_only=True)
class CrapsGame(RuledGame):
    """Craps, where a round is one roll."""

    def bet_name(self, layout: PayTable, name: str) -> str:
        """Return a bet's one spelling. `--on` may be several place bets, such as `inside`."""
        layout.own_bet(name)
        return spelling(name)

    def model(self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> "Model":
        """Return the engine's model, and refuse odds that could never be put down."""
        named = [] if users_code else positions_in(system, setup)
        for odds in (p for p in named if p.is_odds and Position(str(p.line)) not in named):
            text = "The bet {odds} goes behind a bet on {line}, and this system makes none."
            cure = "Bet on both, in one system."
            raise InputError(text, code="odds-alone", cure=cure, odds=odds.kind, line=odds.line)
        return super().model(system, setup, users_code)

    def model_type(self) -> "type[CrapsModel]":
        """Return the class of its models."""
        from wagerlab.games.craps.model import CrapsModel

        return CrapsModel

    def best_edge(self, setup: Setup) -> Fraction:
        """Return the edge of the best line bet with the most odds behind it."""
        return least_edge(NAMED, house_of(setup))

    def is_fair(self, setup: Setup) -> bool:
        """Return False, as the odds cannot be had without a bet that has an edge."""
        return False

    def system_edge(self, system: Callable[..., Any], setup: Setup, ours: bool) -> Fraction:
        """Return the lowest edge that the system can play at."""
        return least_edge(positions_in(system, setup) if ours else NAMED, house_of(setup))

    def edge_of(self, setup: Setup, bet: str) -> Fraction | None:
        """Return the house edge of a named bet, on the stakes that win or lose."""
        prospects = [prospect(position, house_of(setup)) for position in positions_of(bet)]
        return prospects[0].edge if len(prospects) == 1 else None

    def cautions(self, setup: Setup, uses_on: bool) -> list[Note]:
        """Return the notes on `--on`: what rounding costs it, and what `inside` and `across` come to."""
        return [*super().cautions(setup, uses_on), *on_each(setup.on) * uses_on]

    def rounding(self, setup: Setup) -> Fraction:
        """Return the share of a unit on `--on` that is lost by rounding its winnings down to the cent."""
        lost = [
            _rounding(position, house_of(setup), to_ticks(setup.unit)) for position in positions_of(setup.on)
        ]
        return sum(lost, Fraction(0)) / max(1, len(lost))

    def has_rare_wins(self, setup: Setup, uses_on: bool, rarer_than: float) -> bool:
        """Return False, as no bet pays more than 30 to 1."""
        return False


def _rounding(position: Position, house: House, ticks: int) -> Fraction:
    paid = [odds for roll in ROLLS if (odds := pays(position, roll, ANY_POINT, house))]
    return Fraction(sum(odds * ticks - winnings(ticks, odds) for odds in paid), max(1, len(paid)) * ticks)


def positions_in(system: Callable[..., Any], setup: Setup) -> list[Position]:
    """Return all that one of wagerlab's own systems can ask for."""
    session = CrapsSession(system, ScriptedWheel(()), Seat(setup))
    layout = session.table.layout
    return [layout.position_of[on] for on in session.player._outcomes() if on.key in layout.keys]


def entry(house: object = None) -> CrapsGame:
    """Return the entry under house rules as users give them."""
    words = Words.by_the("roll", "the craps table")
    return CrapsGame.of(
        "craps-table", words, RULES, _lay_out, house, more_options=("shooters",), pace=160, play=_PLAY
    )

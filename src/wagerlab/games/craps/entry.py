"""The craps table's entry in the registry."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from wagerlab.core.messages import Note
from wagerlab.core.seat import Seat
from wagerlab.core.setup import Setup
from wagerlab.craps.bets import NAMED, Position, positions_of, spelling
from wagerlab.craps.payout import House, edge_with_odds, prospect
from wagerlab.games.craps.layout import CrapsLayout, craps_layout
from wagerlab.games.craps.session import CrapsSession
from wagerlab.games.game import Words
from wagerlab.games.house import HouseRule
from wagerlab.games.stated import RuledGame
from wagerlab.roulette.wheel import ScriptedWheel

if TYPE_CHECKING:
    from wagerlab.engine.model import Model

_MOST_ODDS = 1000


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

    def setup(self, given: Mapping[str, object]) -> Setup:
        """Return the set-up. `--on` may be several place bets, such as `inside`."""
        setup = super().setup(given)
        return replace(setup, on=spelling(str(given["on"]))) if isinstance(given.get("on"), str) else setup

    def model(self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> "Model":
        """Return the engine's model."""
        from wagerlab.games.craps.model import CrapsModel

        return CrapsModel(system, setup, users_code)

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
        """Return nothing."""
        return []

    def has_rare_wins(self, setup: Setup, uses_on: bool, rarer_than: float) -> bool:
        """Return False, as no bet pays more than 30 to 1."""
        return False


def positions_in(system: Callable[..., Any], setup: Setup) -> list[Position]:
    """Return all that one of wagerlab's own systems can ask for."""
    session = CrapsSession(system, ScriptedWheel(()), Seat(setup))
    layout = session.table.layout
    return [layout.position_of[on] for on in session.player._outcomes() if on.key in layout.keys]


def entry(house: object = None) -> CrapsGame:
    """Return the entry under house rules as users give them."""
    words = Words.by_the("roll", "the craps table")
    return CrapsGame.of("craps-table", words, RULES, _lay_out, house, more_options=("shooters",), pace=160)

"""A single wager: one bet at a bookmaker's odds, with a chance that the user gives."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from wagerlab.core.messages import Note
from wagerlab.core.setup import Setup
from wagerlab.games.files.layouts import PayTable, pay_table
from wagerlab.games.files.numbers import MOST_ODDS, simplest
from wagerlab.games.game import Words
from wagerlab.games.house import NUMBER, HouseRule, percent, share_in
from wagerlab.games.stated import RuledGame

_AMERICAN = 100  # American odds are what this much wins (+150), or what it takes to win this much (-110)


def _odds_to_1(text: str) -> Fraction | None:
    """Read decimal, fractional or American odds. A bare 150 could be two of those, and is refused."""
    odds = Fraction(text in ("evens", "even", "evs"))
    if match := re.fullmatch(rf"({NUMBER}) ?(?:/|:|-|to) ?({NUMBER})", text):
        odds = Fraction(match[1]) / Fraction(match[2]) if Fraction(match[2]) else odds
    elif re.fullmatch(rf"[-+−]{NUMBER}", text) and (size := Fraction(text[1:])) >= _AMERICAN:
        odds = size / _AMERICAN if text[0] == "+" else _AMERICAN / size
    elif re.fullmatch(NUMBER, text) and not (text.isdecimal() and int(text) >= _AMERICAN):
        odds = Fraction(text) - 1
    return odds if 0 < odds <= MOST_ODDS else None


def _odds(text: str) -> str | None:
    return text if _odds_to_1(text) else None


def _chance(text: str) -> str | None:
    if not (share := share_in(text)) or share >= 1:
        return None
    return text if "/" in text else percent(share)


_RULES = (
    HouseRule(
        "odds",
        "Odds",
        None,
        read=_odds,
        wanted="decimal odds (2.10), fractional ones (11/10) or American ones with their sign (+110)",
        phrase="odds of {}",
    ),
    HouseRule(
        "chance",
        "Your chance to win",
        None,
        read=_chance,
        wanted="your chance to win, above 0 and under 100%, such as 50%",
        phrase="your own estimate of a {} chance",
    ),
)


class Wager(RuledGame):
    """A bet whose edge is only as true as the chance that was given for it."""

    def cautions(self, setup: Setup, uses_on: bool) -> list[Note]:
        """Return a note too where the chance that was given makes the bet gain."""
        notes, house = super().cautions(setup, uses_on), dict(setup.house)
        if self.best_edge(setup) >= 0:
            return notes
        text = (
            "The edge here is your own claim that this bet wins {chance} of the time. At odds of {odds} it "
            "breaks even at {even:.2%}, and with a true chance under that it loses on average."
        )
        even = float(1 / (1 + (_odds_to_1(str(house["odds"])) or 0)))
        return [Note("claimed-edge", text, chance=house["chance"], odds=house["odds"], even=even), *notes]


def wager(house: object = None) -> Wager:
    """Return the game under its odds and chance as users give them."""
    premise = "If the chance that you gave is right"
    words = replace(Words.by_the("bet", "a wager"), draw="result", fair="This wager", premise=premise)
    return Wager.of("wager", words, _RULES, _lay_out, house)


def _lay_out(house: Mapping[str, Any]) -> PayTable:
    """Return the table. Until the odds and the chance are given, it is that of a fair coin."""
    odds, chance = _odds_to_1(house.get("odds", "evens")), share_in(house.get("chance", "50%"))
    assert odds and chance
    return pay_table(
        "a wager", (("win", chance), ("lose", 1 - chance)), (("wager", (("win", simplest(odds)),)),)
    )

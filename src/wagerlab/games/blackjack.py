"""Blackjack's entry in the registry: a pay table that its rules give."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from wagerlab.blackjack import Result, Rules, chances
from wagerlab.games.files.layouts import PayTable, pay_table
from wagerlab.games.game import Words
from wagerlab.games.house import HouseRule
from wagerlab.games.stated import RuledGame
from wagerlab.roulette.outcome import Raised

_chances = cache(chances)
_PACE = 70  # hands an hour
_WEIGHT = 10**15  # of all results together, which keeps as many digits of a chance as are right
_PAYS = {"3:2": Fraction(3, 2), "6:5": Fraction(6, 5)}
_SPELLINGS = {"hits": "hit", "h17": "hit", "stands": "stand", "s17": "stand"}
_ORDER = "blackjack, win, push, lose, bust, dealer blackjack, surrender, double win, double push, double lose"

_RULES = (
    HouseRule("decks", "Decks", 6, {decks: f"{decks} decks" for decks in range(4, 9)}),
    HouseRule(
        "soft-17",
        "Dealer on soft 17",
        "hit",
        {"hit": "dealer hits soft 17", "stand": "dealer stands on soft 17"},
        _SPELLINGS.get,
    ),
    HouseRule(
        "blackjack",
        "Blackjack pays",
        "3:2",
        {odds: f"blackjack pays {odds}" for odds in _PAYS},
        {odds.replace(":", to): odds for odds in _PAYS for to in ("/", "-", " to ")}.get,
    ),
    HouseRule(
        "double-after-split",
        "Double after a split",
        True,
        {True: "double after split", False: "no double after split"},
    ),
    HouseRule(
        "surrender",
        "Late surrender",
        False,
        {True: "late surrender", False: "no surrender"},
        {"late": True}.get,
    ),
)
_PLAY = (
    "basic strategy from a full shoe, with no counting or insurance; the dealer peeks; pairs split to four "
    "hands, and aces once for one card each; each split hand is dealt from the shoe as it was at the split"
)


def blackjack(house: object = None) -> RuledGame:
    """Return the game under house rules as users give them."""
    words = Words.by_the("hand", "blackjack")
    return RuledGame.of("blackjack", words, _RULES, _lay_out, house, pace=_PACE, play=_PLAY, simplified=True)


def _lay_out(house: Mapping[str, Any]) -> PayTable:
    hits, pays = house["soft-17"] == "hit", _PAYS[house["blackjack"]]
    found = _chances(Rules(house["decks"], hits, pays, house["double-after-split"], house["surrender"]))
    results = sorted(found, key=_place)
    weights = tuple((result.name, Fraction(round(found[result] * _WEIGHT))) for result in results)
    odds = tuple((name, Raised(paid, times)) for name, paid, times in results)
    return pay_table("blackjack", weights, (("hand", odds),))


def _place(result: Result) -> tuple[int, Fraction | int]:
    """Order the results as people list them, and then the splits from the best down."""
    order = _ORDER.split(", ")
    return order.index(result.name) if result.name in order else len(order), -result.pays * result.times

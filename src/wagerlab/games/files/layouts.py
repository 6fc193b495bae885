"""The layouts that game files state: a wheel with other weights or payouts, and a pay table.

Each is made from plain tuples by a cached function, so that one game is one object in every process.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from math import prod

from wagerlab.core.chance import Chance
from wagerlab.core.errors import InvalidBet, did_you_mean
from wagerlab.core.messages import Message
from wagerlab.roulette.layout import Growth, Layout, layout_of
from wagerlab.roulette.outcome import LOST, Bin, ExactOdds, Odds, Outcome, Raised

Weights = tuple[tuple[str, Fraction], ...]  # by pocket or result
RandomOdds = tuple[tuple[ExactOdds, Fraction], ...]  # each with its weight
Pays = tuple[tuple[str, RandomOdds], ...]  # by kind of bet
Bets = tuple[tuple[str, tuple[tuple[str, ExactOdds | Raised], ...]], ...]  # each bet's odds by result

_MOST_LISTED = 12


class ChangedWheel(Layout):
    """A standard wheel with other weights or payouts. Get it from `changed_wheel`.

    There is a bin for each pocket that can come, with each combination of the kinds' random odds. An
    outcome's own `odds`, and those in `bin_of`, are its kind's likeliest.
    """

    def __init__(self, wheel: str, weights: Weights, pays: Pays) -> None:
        self._stated = wheel, weights, pays
        base, weight_of = layout_of(wheel), dict(weights)
        likeliest = {kind: readable(max(odds, key=lambda pair: pair[1])[0]) for kind, odds in pays}
        own = {
            outcome: Outcome(outcome.name, likeliest.get(kind, outcome.odds), usual_odds=outcome.odds)
            for outcome, kind in base.kinds.items()
        }
        self.wheel, self.title, self.pockets, self.keys = wheel, base.title, base.pockets, base.keys
        self.covers = {own[outcome]: cover for outcome, cover in base.covers.items()}
        self.kinds = {own[outcome]: kind for outcome, kind in base.kinds.items()}
        self.bin_of = {pocket: Bin(map(own.__getitem__, base.bin_of[pocket])) for pocket in self.pockets}
        self.weighted = any(weight_of.get(p, 1) != weight_of.get(self.pockets[0], 1) for p in self.pockets)
        self.repriced = bool(pays)
        self.has_random_odds = any(len(odds) > 1 for _, odds in pays)
        draws = [
            (self._paying(usual, odds), weight * share)
            for pocket, usual in self.bin_of.items()
            if (weight := weight_of.get(pocket, Fraction(1)))
            for odds, share in _combinations(pays)
        ]
        self.bins = tuple(winning for winning, _ in draws)
        self.chance = Chance(weight for _, weight in draws)

    def _paying(self, usual: Bin, odds: dict[str, ExactOdds]) -> Bin:
        winning = Bin(usual)
        winning.pays = {o.key: odds.get(self.kinds[o], usual.pays[o.key]) for o in usual}
        winning.odds_may_differ = bool(odds)
        return winning

    def __reduce__(self) -> tuple[object, ...]:
        return changed_wheel, self._stated


class Result(Bin):
    """The bets that win on one result of a pay table. Two results differ even if the same bets win."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.pocket == other.pocket

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.pocket)


class PayTable(Layout):
    """Results with their weights, and bets with what each result pays. Get it from `pay_table`.

    The results are its `pockets`, and a bet covers those on which it wins. Its own `odds` are those of its
    likeliest win.
    """

    growth: dict[Outcome, Growth]

    def __init__(self, name: str, results: Weights, bets: Bets) -> None:
        self._stated = name, results, bets
        self.wheel, self.name, self.title = "", name, f"the pay table of {name}"
        weight_of = dict(results)
        self.pockets = tuple(weight_of)
        self.covers, self.growth = {}, {}
        paid: dict[str, dict[Outcome, ExactOdds]] = {result: {} for result in self.pockets}
        raised: dict[str, dict[str, Raised]] = {result: {} for result in self.pockets}
        for bet, stated in bets:
            nets = {r: odds.net(odds.times) if isinstance(odds, Raised) else odds for r, odds in stated}
            wins = [(result, odds) for result, odds in nets.items() if odds > 0]
            outcome = Outcome(bet, readable(_likeliest(wins, weight_of)))
            self.covers[outcome] = frozenset(result for result, _ in wins)
            for result, odds in stated:
                if nets[result] != LOST:
                    paid[result][outcome] = nets[result]
                if isinstance(odds, Raised) and odds.times > 1 and weight_of[result]:
                    raised[result][outcome.key] = odds
                    times, worst = self.growth.get(outcome, (1, LOST))
                    self.growth[outcome] = Growth(max(times, odds.times), min(worst, nets[result]))
        self.kinds = dict.fromkeys(self.covers, "bet")
        self.keys = frozenset(outcome.key for outcome in self.covers)
        self.bin_of = {result: _result(result, pays, raised[result]) for result, pays in paid.items()}
        self.bins = tuple(self.bin_of[result] for result, weight in results if weight)
        self.chance = Chance(weight for _, weight in results if weight)
        self._bets = {bet_key(outcome.name): outcome for outcome in self.covers}

    def has_bet(self, name: str) -> bool:
        """Tell whether there is a bet with that name."""
        return bet_key(name) in self._bets

    def own_bet(self, name: str) -> Outcome:
        """Return the bet with that name, or raise InvalidBet."""
        if not self.has_bet(name):
            raise InvalidBet(self.no_such_bet(name))
        return self._bets[bet_key(name)]

    @cached_property
    def _watched(self) -> dict[str, str]:
        return {bet_key(result): result for result in self.pockets if not self.has_bet(result)}

    def can_watch(self, name: str) -> bool:
        """Tell whether a name is that of a result, and of no bet."""
        return bet_key(name) in self._watched

    def own_chips(self, name: str) -> tuple[tuple[Outcome, int], ...]:
        """Return the chip of a named bet, or of a result that is watched, or raise InvalidBet."""
        return (
            (Outcome(self._watched[bet_key(name)], 0) if self.can_watch(name) else self.own_bet(name), 1),
        )

    def cover_of(self, outcome: Outcome) -> frozenset[str]:
        """Return the results on which a bet wins, or the one that is watched."""
        watched = self._watched.get(bet_key(outcome.name))
        return frozenset([watched]) if watched else self.covers[outcome]

    def no_such_bet(self, name: str) -> Message:
        """Return the message for a bet that this game lacks."""
        names = [outcome.name.lower() for outcome in self.covers]
        more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
        text = "There is no bet '{bet}' in {game}.{hint} Its bets are: {bets}."
        hint, bets = did_you_mean(name, names[:500]), ", ".join(names[:_MOST_LISTED]) + more
        cure = "For odds, come, place and other bets, use {option.game:craps-table}." * (self.name == "craps")
        return Message("unknown-bet", text, cure=cure, bet=name[:60], game=self.name, hint=hint, bets=bets)

    def __reduce__(self) -> tuple[object, ...]:
        return pay_table, self._stated


@lru_cache(maxsize=16)
def changed_wheel(wheel: str, weights: Weights, pays: Pays) -> ChangedWheel:
    """Return the wheel whose pockets weigh 1 unless told, and whose bets pay as usual unless told."""
    return ChangedWheel(wheel, weights, pays)


@lru_cache(maxsize=16)
def pay_table(name: str, results: Weights, bets: Bets) -> PayTable:
    """Return the pay table of the game with that name."""
    return PayTable(name, results, bets)


def bet_key(name: str) -> str:
    """Return a bet's name in one spelling, so that `Don't Pass`, `dont_pass` and `dont-pass` are the same."""
    return " ".join(re.sub(r"(?<=\w)-|_", " ", re.sub("['’]", "", name.lower())).split())


def _combinations(pays: Pays) -> Iterator[tuple[dict[str, ExactOdds], Fraction | int]]:
    """Yield each way that the kinds' odds can be drawn, with its weight."""
    for drawn in product(*(odds for _, odds in pays)):
        by_kind = {kind: odds for (kind, _), (odds, _) in zip(pays, drawn, strict=True)}
        yield by_kind, prod(weight for _, weight in drawn)


def _likeliest(wins: list[tuple[str, ExactOdds]], weight_of: dict[str, Fraction]) -> ExactOdds:
    weights: dict[ExactOdds, Fraction] = {}
    for result, odds in wins:
        weights[odds] = weights.get(odds, 0) + weight_of[result]
    return max(weights, key=weights.__getitem__, default=0)


def readable(odds: ExactOdds) -> Odds:
    """Return odds as a Decimal where they are one, since players' money is a Decimal too."""
    if isinstance(odds, int):
        return odds
    decimal = Decimal(odds.numerator) / odds.denominator
    return decimal if decimal == odds else odds


def _result(name: str, pays: dict[Outcome, ExactOdds], raised: dict[str, Raised]) -> Result:
    result = Result(outcome for outcome, odds in pays.items() if odds > 0)
    result.pocket, result.pays = name, {outcome.key: odds for outcome, odds in pays.items()}
    result.raised, result.odds_may_differ = raised, True
    return result

"""Dice, crash and limbo: one roll reaches some multiple, and every bet up to that multiple wins.

A bet may be on any multiple, so a layout is made for each system. Its results are the ranges between the
multiples that the system names, which makes every chance exact. A Python player can still come up with
another. It then has no state table, and on the plain loop each roll is drawn in full.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, islice, pairwise, repeat
from math import inf
from random import Random
from typing import Any, cast

from wagerlab.core.errors import InputError, InvalidBet, WagerlabError
from wagerlab.core.messages import Message
from wagerlab.core.seat import Seat
from wagerlab.core.session import play_out
from wagerlab.core.setup import Setup
from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.engine.streams import streams
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.trust.rehearsal import Rehearsal, signal
from wagerlab.games.files.layouts import PayTable, Result, bet_key, readable
from wagerlab.games.files.numbers import MOST_ODDS, simplest
from wagerlab.games.game import Words
from wagerlab.games.house import NUMBER, HouseRule, percent, share_in
from wagerlab.games.roulette_model import RouletteModel
from wagerlab.games.stated import RuledGame
from wagerlab.roulette.outcome import ExactOdds, Outcome
from wagerlab.roulette.session import Session
from wagerlab.roulette.wheel import ScriptedWheel

_NAME = re.compile(rf"({NUMBER}) ?([x×%])|[x×] ?({NUMBER})")
_USUAL = tuple(map(Fraction, ("1.1", "1.5", "2", "3", "5", "10", "100")))  # which every layout has
_MOST_MULTIPLES = 300
_TRIALS, _TRIAL_ROUNDS, _TRIAL_RICHES = 8, 250, 1000


class Dice(PayTable):
    """Takes the game's name, its edge, and the `multiples` in order. An `open` one takes other bets too."""

    def __init__(self, name: str, edge: Fraction, multiples: tuple[Fraction, ...], open: bool) -> None:
        self.edge, self.multiples, self.open = edge, multiples, open
        self._reach = [Fraction(1), *((1 - edge) / multiple for multiple in multiples), Fraction(0)]
        digits = 6 if len({f"{float(multiple):.6g}" for multiple in multiples}) == len(multiples) else 17
        ends = [f"{Decimal(f'{float(multiple):.{digits}g}'):f}x" for multiple in multiples]
        names = [
            f"under {ends[0]}",
            *(f"{low} to {high}" for low, high in pairwise(ends)),
            f"{ends[-1]} or more",
        ]
        weights = tuple(zip(names, (more - less for more, less in pairwise(self._reach)), strict=True))
        bets = tuple(
            (self._outcome(multiple).name, tuple(zip(names[at:], repeat(simplest(multiple - 1)))))
            for at, multiple in enumerate(multiples, 1)
        )
        super().__init__(name, weights, bets)
        if open:
            self.keys, self.covers = _AnyKey(self.keys), _AnyCover(self.covers)
            ranges = pairwise([0, *map(float, multiples), inf])
            self.bins = tuple(self._roll(draw, *ends) for draw, ends in enumerate(ranges))

    def multiple(self, name: str) -> Fraction | None:
        """Return what a bet returns for each 1 staked, given its name: `2x`, or its chance as in `49.5%`."""
        if not (match := _NAME.fullmatch(bet_key(name))) or not (number := Fraction(match[1] or match[3])):
            return None
        multiple = 100 * (1 - self.edge) / number if match[2] == "%" else number
        return multiple if 1 < multiple <= MOST_ODDS else None

    def has_bet(self, name: str) -> bool:
        """Tell whether there is a bet with that name."""
        return bool(multiple := self.multiple(name)) and (self.open or multiple in self.multiples)

    def can_watch(self, name: str) -> bool:
        """Return False, as the ranges depend on the system. `hit 2x` and `miss 2x` ask about any."""
        return False

    def own_bet(self, name: str) -> Outcome:
        """Return the bet with that name, or raise InvalidBet."""
        if not self.has_bet(name):
            raise InvalidBet(self.no_such_bet(name))
        return self._outcome(cast(Fraction, self.multiple(name)))

    def no_such_bet(self, name: str) -> Message:
        """Return the message for a name that is no multiple or chance."""
        text = (
            "There is no bet '{bet}' in {game}. Name one by what it returns, above 1x, as in 2x, "
            "or by its chance, under {most}, as in 49.5%."
        )
        return Message("unknown-bet", text, bet=name[:60], game=self.name, most=percent(1 - self.edge))

    def draw_of(self, multiplier: Fraction | Decimal | str) -> int:
        """Return the place in `bins` of a recorded multiplier. A crash at just 2.00 pays a bet on 2x."""
        return bisect_right(self.multiples, Fraction(multiplier))

    def roll_of(self, multiplier: Fraction | Decimal | str) -> Result:
        """Return the result for a recorded multiplier. It also settles bets that are not laid out."""
        return self._roll(self.draw_of(multiplier), float(multiplier), float(multiplier))

    def rolls(self, draws: Iterable[int], rng: Random) -> Iterator[Result]:
        """Yield such a result for each draw, at a random place in its range."""
        back, reach = float(1 - self.edge), list(map(float, self._reach))
        for draw in draws:
            multiplier = back / (reach[draw] - rng.random() * (reach[draw] - reach[draw + 1]))
            yield self._roll(draw, multiplier, multiplier)

    def _roll(self, draw: int, least: float, under: float) -> Result:
        listed = self.bin_of[self.pockets[draw]]
        roll = _Roll.__new__(_Roll, listed)
        roll.pocket, roll.keys, roll.raised, roll.odds_may_differ = listed.pocket, listed.keys, {}, False
        roll.pays = _Wins(listed.pays, least, under)
        return roll

    def _outcome(self, multiple: Fraction) -> Outcome:
        exact = readable(multiple)
        name = f"{exact:f}x" if isinstance(exact, Decimal) else percent((1 - self.edge) / multiple)
        return Outcome(name, readable(simplest(multiple - 1)))

    def __reduce__(self) -> tuple[object, ...]:
        return _dice, (self.name, self.edge, self.multiples, self.open)


@lru_cache(maxsize=32)
def _dice(name: str, edge: Fraction, multiples: tuple[Fraction, ...], open: bool) -> Dice:
    return Dice(name, edge, multiples, open)


@lru_cache(maxsize=4096)
def _odds_in(key: str) -> tuple[ExactOdds, float]:
    """Return the odds and the multiple in an outcome's key."""
    odds = Fraction(key.rpartition(" at ")[2])
    return simplest(odds), float(odds + 1)


class _AnyKey(frozenset[str]):
    """The keys of an open layout's outcomes."""

    def __contains__(self, key: Any) -> bool:
        return super().__contains__(key) or bool(_NAME.fullmatch(key.rpartition(" at ")[0]))


class _AnyCover(dict[Outcome, frozenset[str]]):
    """An open layout's covers, against which a file is checked before its multiples are laid out."""

    def __missing__(self, outcome: Outcome) -> frozenset[str]:
        return frozenset()


class _Wins(Mapping[str, ExactOdds]):
    """The odds of the bets that win on a roll from `least` up to `under`. Only the `listed` are counted."""

    def __init__(self, listed: Mapping[str, ExactOdds], least: float, under: float) -> None:
        self.listed, self.least, self.under = listed, least, under

    def __getitem__(self, key: str) -> ExactOdds:
        odds, multiple = _odds_in(key)
        if multiple <= self.least:
            return odds
        if multiple < self.under:
            signal(Unexplorable(TOO_MANY_STATES, "the player keeps coming up with new multiples"))
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed)

    def __len__(self) -> int:
        return len(self.listed)


class _Roll(Result):
    __slots__ = ()

    def __contains__(self, outcome: object) -> bool:
        return isinstance(outcome, Outcome) and outcome.key in self.pays


class _OpenModel(RouletteModel):
    def session(self, draws: Iterator[int], seed: int | Seat) -> Session:
        if isinstance(seed, Seat):  # an explorer's, which goes through the ranges
            return super().session(draws, seed)
        rolls = cast(Dice, self.layout).rolls(draws, Random(~seed << 64))  # apart from the player's own
        return Session(self.system, ScriptedWheel(rolls), Seat(self.setup, seed))


class DiceGame(RuledGame):
    """A game whose layout has the multiples of the system that plays it."""

    def fitted(
        self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object], text: str
    ) -> Setup:
        """Return the set-up with the multiples that a system names, or bets on in a few trial sessions."""
        dice = cast(Dice, setup.own_layout)
        if dice.multiples != _USUAL or not dice.open:  # it has been fitted
            return setup
        names = chain([setup.on], (match[0] for match in _NAME.finditer(text.lower().replace("_", " "))))
        names = chain(names, _tried(system, setup, users_code) if users_code else ())
        multiples = dict.fromkeys(chain(_USUAL, filter(None, map(dice.multiple, dict.fromkeys(names)))))
        if len(multiples) > _MOST_MULTIPLES and not users_code:
            template = "A system file can name up to {most} different multiples, and this one has more."
            raise InputError(
                template, "system", code="too-many-multiples", most=_MOST_MULTIPLES - len(_USUAL)
            )
        listed = tuple(sorted(islice(multiples, _MOST_MULTIPLES)))
        return replace(setup, own_layout=_dice(dice.name, dice.edge, listed, bool(users_code)))

    def bet_name(self, layout: PayTable, name: str) -> str:
        """Keep a bet that is named by its chance so, as its multiple changes with the edge."""
        own = super().bet_name(layout, name)
        return name.replace(" ", "") if name.endswith("%") else own

    def model(self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> RouletteModel:
        """Return the engine's model, which for a Python player draws each roll in full."""
        model = cast(RouletteModel, super().model(system, setup, users_code))
        return _OpenModel(system, setup, users_code) if users_code else model


def _tried(system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> list[str]:
    """Return the bets that a player makes in some sessions, and with more money on long runs of luck."""
    usual = _OpenModel(system, setup)
    rich = _OpenModel(
        system,
        replace(
            setup, bankroll=setup.bankroll * _TRIAL_RICHES, goal=setup.goal and setup.goal * _TRIAL_RICHES
        ),
    )
    trials: list[tuple[RouletteModel, Iterator[int]]]
    trials = [(usual, draws) for draws, _ in streams(0, range(_TRIALS), usual.chance)]
    names: list[str] = []
    for model, draws in [*trials, (rich, repeat(0)), (rich, repeat(len(_USUAL)))]:
        with OutsideState(users_code), suppress(Unexplorable, WagerlabError), Rehearsal():
            session = model.session(draws, 0)
            play_out(session, model.limits.at_most(_TRIAL_ROUNDS), partial(_note_bets, session, names))
    return names


def _note_bets(session: Session, names: list[str]) -> None:
    names += [bet.outcome.name for bet in session.asked]


def _edge(text: str) -> str | None:
    """Read a percentage. A bare 0.5 may mean 0.5% or 50%, so only a small share may go without the sign."""
    share = share_in(text)
    return percent(share) if share is not None and share < (1 if "%" in text else Fraction(1, 10)) else None


_RULES = (
    HouseRule(
        "edge", "House edge", "1%", read=_edge, wanted="a percentage such as 1%", phrase="an edge of {}"
    ),
)


def _game(name: str, step: str, house: object = None) -> DiceGame:
    words = Words.by_the(step, name)
    play = f"a bet is any multiple or chance, such as 2x or 49.5%, and one {step} decides all bets"
    return DiceGame.of(name, words, _RULES, partial(_lay_out, name), house, defaults={"on": "2x"}, play=play)


def _lay_out(name: str, house: Mapping[str, Any]) -> Dice:
    return _dice(name, share_in(house["edge"]) or Fraction(0), _USUAL, True)


dice, crash, limbo = (
    partial(_game, "dice", "roll"),
    partial(_game, "crash", "round"),
    partial(_game, "limbo", "round"),
)

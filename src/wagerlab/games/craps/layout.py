"""The craps table as a pay table, whose results are a roll together with the point before it."""

import re
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache

from wagerlab.core.chance import Chance
from wagerlab.core.errors import InvalidBet, did_you_mean
from wagerlab.core.messages import Message
from wagerlab.craps.bets import NAMED, ON_A_POINT, Position, positions_of, spelling
from wagerlab.craps.dice import OFF, POINTS, ROLLS, Roll
from wagerlab.craps.payout import House, pays
from wagerlab.games.files.layouts import PayTable, Result
from wagerlab.roulette.names import Chips
from wagerlab.roulette.outcome import Bin, Outcome

STATES = (OFF, *POINTS)  # of the point
# What a system file can read of the table. The last two speak of the roll that has just been made.
FACTS = ("point", "come points", "dont-come points", "seven out", "point made")
_TOTALS = tuple(map(str, POINTS))  # which can be watched, as in `hit 6`, but are no bets
_SLIP = 0.8  # how alike a misspelt name is
_BETS = (
    "pass, dont-pass, come and dont-come, each also with odds, as in pass odds; place, buy, lay and hard "
    "with a number, as in place 6; inside, across, field, any 7, any craps, 2, 3, 11 and 12"
)


class Thrown(Result):
    """One roll, as `spin.bin`: its `dice`, their `total`, and the `point` before it, which is 0 when off."""

    __slots__ = ("dice", "point")
    dice: Roll
    point: int

    @classmethod
    def of(cls, result: Bin, dice: Roll, point: int) -> "Thrown":
        """Return a pay table's result, with the roll behind it."""
        thrown = cls(result)
        thrown.pocket, thrown.pays, thrown.dice, thrown.point = result.pocket, result.pays, dice, point
        return thrown

    @property
    def total(self) -> int:
        """Both dice together."""
        return self.dice.total

    @property
    def seven_out(self) -> bool:
        """Whether it was a 7 while the point was on, which ends the shooter's turn."""
        return self.point != OFF and self.total == 7

    @property
    def point_made(self) -> bool:
        """Whether it was the point."""
        return self.total == self.point


class CrapsLayout(PayTable):
    """Takes the house rules. Get it from `craps_layout`.

    A draw is one of the 36 rolls, and `bins` has them as come-out rolls. `results` has them for each of the
    STATES in turn. `outcome_of` and `position_of` go between the rules' positions and the players' outcomes.
    """

    def __init__(self, house: House) -> None:
        self.house = house
        thrown = {f"{r}{f', point {p}' * bool(p)}": (r, p) for p in STATES for r in ROLLS}

        def paid(position: Position) -> tuple[tuple[str, int | Fraction], ...]:
            # On paper a pass bet is there whenever there is a point. A real one is a contract by then.
            follows = "pass" in position.kind and not position.number
            return tuple(
                (name, _pays(Position(position.kind, point) if follows else position, roll, point, house))
                for name, (roll, point) in thrown.items()
            )

        positions = (*NAMED, *ON_A_POINT)
        bets = [(str(position), paid(position)) for position in positions]
        bets += [(t, tuple((name, 1) for name in thrown if thrown[name][0].total == int(t))) for t in _TOTALS]
        super().__init__("the craps table", tuple((name, Fraction(1)) for name in thrown), tuple(bets))
        self.title, outcomes = self.name, list(self.covers)
        self.bin_of = {name: Thrown.of(self.bin_of[name], *thrown[name]) for name in thrown}
        self._results = tuple(self.bin_of.values())
        self.bins, self.chance = self._results[: len(ROLLS)], Chance.even(len(ROLLS))
        self.outcome_of = dict(zip(positions, outcomes, strict=False))
        self.position_of = {outcome: position for position, outcome in self.outcome_of.items()}
        self._totals = dict(zip(_TOTALS, outcomes[len(positions) :], strict=True))
        self.keys = frozenset(self.outcome_of[position].key for position in NAMED)
        self.real_only = frozenset(o for p, o in self.outcome_of.items() if "come" in p.kind)

    @property
    def results(self) -> tuple[Bin, ...]:
        """Each roll under each state of the point."""
        return self._results

    def has_bet(self, name: str) -> bool:
        """Tell whether there is a bet with that name."""
        return bool(positions_of(name))

    def can_watch(self, name: str) -> bool:
        """Tell whether a name is that of a total."""
        return spelling(name) in _TOTALS

    def own_chips(self, name: str) -> Chips:
        """Return the chips of a named bet, or of a total that is watched, or raise InvalidBet."""
        if total := self._totals.get(spelling(name)):
            return ((total, 1),)
        if not (positions := positions_of(name)):
            raise InvalidBet(self.no_such_bet(name))
        return tuple((self.outcome_of[position], 1) for position in positions)

    def own_bet(self, name: str) -> Outcome:
        """Return the bet with that name, which is the first of several for `inside` and `across`."""
        if not self.has_bet(name):
            raise InvalidBet(self.no_such_bet(name))
        return self.own_chips(name)[0][0]

    def no_such_bet(self, name: str) -> Message:
        """Return the message for a bet that the table lacks."""
        if (word := spelling(name)) in _TOTALS:
            text = "Say which bet on the {number} is meant, such as place {number} or lay {number}."
            return Message("unknown-bet", text, number=word)
        text = "There is no bet '{bet}' at the craps table.{hint} Its bets are {bets}."
        # Only a slip of the pen is guessed at, since a bet with a similar name may be quite another.
        alike = [str(bet) for bet in NAMED if SequenceMatcher(None, word, str(bet)).ratio() >= _SLIP]
        hint = did_you_mean(word, [bet for bet in alike if _digits(bet) == _digits(word)])
        return Message("unknown-bet", text, bet=name[:60], hint=hint, bets=_BETS)

    def __reduce__(self) -> tuple[object, ...]:
        return craps_layout, (self.house,)


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _pays(position: Position, roll: Roll, point: int, house: House) -> int | Fraction:
    odds = pays(position, roll, point, house)
    return odds.numerator if odds.denominator == 1 else odds


@lru_cache(maxsize=16)
def craps_layout(house: House) -> CrapsLayout:
    """Return the one layout for some house rules."""
    return CrapsLayout(house)

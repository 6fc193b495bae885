"""What a roll pays to 1, and what each bet costs. -1 is a lost stake, and 0 a bet that is not decided."""

from fractions import Fraction
from typing import NamedTuple

from wagerlab.craps.bets import Position
from wagerlab.craps.dice import CRAPS, NATURALS, OFF, POINTS, ROLLS, Roll, ways

LOST = -1
COMMISSION = Fraction(5, 100)  # on a buy or a lay bet, when it wins
_PLACE = {3: Fraction(9, 5), 4: Fraction(7, 5), 5: Fraction(7, 6)}  # by the ways to roll the number
_THREE_FOUR_FIVE = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}  # times the line bet, by the point
ANY_POINT = POINTS[0]  # under which every bet works
_ONE_ROLL = {"any 7": {7: 4}, "any craps": dict.fromkeys(CRAPS, 7)}
_ONE_ROLL |= {"2": {2: 30}, "3": {3: 15}, "11": {11: 15}, "12": {12: 30}}

Odds = int | Fraction


class House(NamedTuple):
    """The house rules. `odds` is the multiple of a line bet that may go behind it, or None for 3-4-5 times.

    With `working`, place bets, buy bets and come odds are on during a come-out roll too.
    """

    field_12: int = 2
    working: bool = False
    odds: Fraction | None = None

    def most_odds(self, line: str, point: int) -> Fraction:
        """Return the most odds on a bet of 1 with this point. The don't side may lay enough to win that."""
        multiple = Fraction(_THREE_FOUR_FIVE[point]) if self.odds is None else self.odds
        return multiple * true_odds(point) if line.startswith("dont") else multiple


def true_odds(number: int) -> Fraction:
    """Return the fair odds on a number coming before a 7, such as 6 to 5 on the 8."""
    return Fraction(ways(7), ways(number))


def is_off(position: Position, point: int, house: House) -> bool:
    """Tell whether a bet sits a roll out, so that it can neither win nor lose."""
    return point == OFF and not house.working and position.kind in ("place", "buy", "come odds")


def pays(position: Position, roll: Roll, point: int, house: House) -> Odds:
    """Return what a roll pays on a position, given the point before it."""
    kind, number, total = position.kind, position.number, roll.total
    if is_off(position, point, house):
        return 0
    if kind == "field":
        return {2: 2, 12: house.field_12}.get(total, LOST if 5 <= total <= 8 else 1)
    if kind in _ONE_ROLL:
        return _ONE_ROLL[kind].get(total, LOST)
    if not number:
        return 0 if position.is_odds else _first_roll(kind, total)
    if total not in (number, 7):
        return 0
    against = kind == "lay" or kind.startswith("dont")
    wins_on = 7 if against else number
    if total != wins_on or (kind == "hard" and not roll.is_hard):
        return LOST
    return _on_a_win(position, against)


def takes_several_rolls(position: Position) -> bool:
    """Tell whether a roll can leave a bet undecided."""
    return position.kind != "field" and position.kind not in _ONE_ROLL


def _first_roll(line: str, total: int) -> int:
    result = 1 if total in NATURALS else LOST if total in CRAPS else 0
    if line.startswith("dont"):
        return 0 if total == 12 else -result  # the 12 is barred, which gives the house its edge
    return result


def _on_a_win(position: Position, against: bool) -> Odds:
    kind, number = position
    fair = 1 / true_odds(number) if against else true_odds(number)
    if position.line:
        return fair if position.is_odds else 1
    if kind == "hard":
        return 9 if number in (6, 8) else 7
    return {"place": _PLACE[ways(number)], "buy": fair - COMMISSION, "lay": fair * (1 - COMMISSION)}[kind]


class Prospect(NamedTuple):
    """The chances that a bet ends by winning and by losing, and what a stake of 1 nets on average."""

    wins: Fraction
    loses: Fraction
    net: Fraction

    @property
    def edge(self) -> Fraction:
        """The house edge, as a share of the stakes that win or lose."""
        return -self.net / (self.wins + self.loses)


def prospect(position: Position, house: House) -> Prospect:
    """Return what becomes of a bet that works until it ends. Odds are those of a bet that gets a point."""
    paid = [pays(position, roll, ANY_POINT, house) for roll in ROLLS]
    ended = [Prospect(Fraction(odds > 0), Fraction(odds < 0), Fraction(odds)) for odds in paid if odds]
    if position.line and not position.number:
        ended += [prospect(Position(position.kind, r.total), house) for r in ROLLS if r.total in POINTS]
    ways_to_end = len(ROLLS) if position.line and not position.number and not position.is_odds else len(ended)
    return Prospect(*(sum(column, Fraction(0)) / ways_to_end for column in zip(*ended, strict=True)))


def edge_with_odds(line: str, house: House) -> Fraction:
    """Return the house edge on all that is staked on a line or come bet with the most odds behind it."""
    flat = prospect(Position(line), house)
    odds = sum(Fraction(ways(point), len(ROLLS)) * house.most_odds(line, point) for point in POINTS)
    return -flat.net / (flat.wins + flat.loses + odds)

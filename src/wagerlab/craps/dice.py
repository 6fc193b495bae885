"""Two dice, and the point that they set."""

from fractions import Fraction
from typing import NamedTuple

POINTS = (4, 5, 6, 8, 9, 10)
CRAPS, NATURALS = (2, 3, 12), (7, 11)
OFF = 0  # in place of a point, on a come-out roll


class Roll(NamedTuple):
    """What the two dice show."""

    first: int
    second: int

    @property
    def total(self) -> int:
        """Both dice together."""
        return self.first + self.second

    @property
    def is_hard(self) -> bool:
        """Whether it is a pair."""
        return self.first == self.second

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


ROLLS = tuple(Roll(first, second) for first in range(1, 7) for second in range(1, 7))  # equally likely


def ways(total: int) -> int:
    """Return how many of the 36 rolls make a total."""
    return 6 - abs(total - 7)


def rolls_a_shooter() -> Fraction:
    """Return how many rolls a new shooter has on average, up to the seven-out. It is about 8.5."""
    rolls = 1 + sum(Fraction(ways(point), ways(point) + ways(7)) for point in POINTS)  # to decide the line
    sevens_out = sum(Fraction(ways(point) * ways(7), ways(point) + ways(7)) for point in POINTS) / len(ROLLS)
    return Fraction(rolls) / Fraction(sevens_out)


def point_after(point: int, roll: Roll) -> int:
    """Return the point after a roll. A come-out roll may set it, and it goes off when made or on a 7."""
    if point == OFF:
        return roll.total if roll.total in POINTS else OFF
    return OFF if roll.total in (point, 7) else point

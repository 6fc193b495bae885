"""Chance as weighted draws: what can happen in a round, numbered from 0, and how likely each is."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from typing import NamedTuple

from wagerlab.core.constant import Constant

MOST_DRAWS = 1 << 16  # the engine keeps a draw in 16 bits
ALIAS_BITS = 62  # of a random word that choose a weighted draw
_MOST_EVEN = 256  # equally likely draws that one multiplication of a random word can choose among


class AliasTable(NamedTuple):
    """Turns a random number of ALIAS_BITS bits into a draw in constant time (Walker's alias method).

    Shifting the number right by `shift` chooses one of the `rows`, which is (cut, below, other). The draw is
    `below` if the number is under the cut, and else `other`.
    """

    shift: int
    rows: tuple[tuple[int, int, int], ...]


class Chance(Constant):
    """Takes each draw's weight, which is above 0. `weights` holds them as the smallest whole numbers."""

    def __init__(self, weights: Iterable[int | Fraction]) -> None:
        given = list(weights)
        scale = lcm(*[weight.denominator for weight in given])
        whole = [weight.numerator * (scale // weight.denominator) for weight in given]
        common = gcd(*whole)
        self.weights = tuple([weight // common for weight in whole])
        self.total = sum(self.weights)
        if len(given) > MOST_DRAWS:
            raise ValueError(f"A round has at most {MOST_DRAWS:,} draws, not {len(given):,}.")

    @classmethod
    def even(cls, draws: int) -> "Chance":
        """Return so many equally likely draws."""
        return cls([1] * draws)

    def __len__(self) -> int:
        return len(self.weights)

    def of(self, draws: Iterable[int]) -> Fraction:
        """Return the chance that one of these draws comes."""
        return Fraction(sum([self.weights[draw] for draw in draws]), self.total)

    def of_groups(self, group_of: Sequence[int], groups: int) -> list[float]:
        """Return the chance of each group of draws, given the number of each draw's group."""
        sums = [0] * groups
        for group, weight in zip(group_of, self.weights, strict=True):
            sums[group] += weight
        return [weight / self.total for weight in sums]

    @cached_property
    def alias_table(self) -> AliasTable | None:
        """How to sample these draws, each within 1e-14 of its chance. None for a few equally likely ones."""
        if self.total == len(self) <= _MOST_EVEN:
            return None
        bits = (len(self) - 1).bit_length()
        room = 1 << (ALIAS_BITS - bits)  # of one row
        left = [(weight << ALIAS_BITS) // self.total for weight in self.weights]
        left[left.index(max(left))] += (1 << ALIAS_BITS) - sum(left)
        left += [0] * ((1 << bits) - len(left))
        # Each draw with less than a row's worth fills the rest of its row from one that has more.
        rows = [((row + 1) * room, row, row) for row in range(len(left))]
        small = [row for row, share in enumerate(left) if share < room]
        large = [row for row, share in enumerate(left) if share > room]
        while small:
            row, other = small.pop(), large[-1]
            rows[row] = row * room + left[row], row if left[row] else other, other
            left[other] -= room - left[row]
            if left[other] <= room:
                large.pop()
                small += [other] * (left[other] < room)
        return AliasTable(ALIAS_BITS - bits, tuple(rows))

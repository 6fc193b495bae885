"""Weighted draws come as often as their weights say."""

from fractions import Fraction
from random import Random

import pytest

from wagerlab.core.chance import ALIAS_BITS, Chance


def sampled_chances(chance):
    """Return the share of all random numbers that give each draw, counted from the alias table."""
    shift, rows = chance.alias_table
    numbers = [0] * len(chance)
    for row, (cut, below, other) in enumerate(rows):
        assert row << shift <= cut <= (row + 1) << shift
        numbers[below] += cut - (row << shift)
        numbers[other] += ((row + 1) << shift) - cut
    return [Fraction(count, 1 << ALIAS_BITS) for count in numbers]


@pytest.mark.parametrize("draws", [2, 3, 37, 64, 257, 10_000])
@pytest.mark.parametrize("spread", [3, 1000, 10**25])
def test_sampling_is_within_a_trillionth_of_the_weights(draws, spread):
    rng = Random(draws)
    weights = [spread + 1, *(rng.randint(1, rng.choice([3, spread])) for _ in range(draws - 1))]
    total = sum(weights)
    for weight, sampled in zip(weights, sampled_chances(Chance(weights)), strict=True):
        assert abs(sampled - Fraction(weight, total)) < 1e-14


def test_equal_weights_need_no_alias_table_while_they_fit_a_byte():
    assert Chance([Fraction(1, 3)] * 256).alias_table is None
    assert sampled_chances(Chance.even(512)) == [Fraction(1, 512)] * 512

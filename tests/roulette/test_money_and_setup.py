from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wagerlab import InputError
from wagerlab.core.money import show, to_money, to_ticks
from wagerlab.core.setup import Setup


@given(st.integers(0, 10**40))
def test_cents_survive_being_shown_and_read(cents):
    assert Fraction(to_money(2 * cents)) == Fraction(cents, 100)
    assert to_ticks(show(2 * cents)) == to_ticks(to_money(2 * cents)) == 2 * cents


@pytest.mark.parametrize(
    ("amount", "money"),
    [
        (0.1 + 0.2, "0.3"),
        ("$1,200.50", "1200.5"),
        ("2,50 €", "2.5"),
        ("1e3", "1000"),
        (Fraction(1, 4), "0.25"),
    ],
)
def test_amounts_as_people_give_them(amount, money):
    assert to_money(to_ticks(amount)) == Decimal(money)


@pytest.mark.parametrize(
    "amount", ["1.000", "0.001", "", "ten", "1,2,3", True, None, float("inf"), Fraction(1, 3)]
)
def test_what_is_not_plainly_money_is_refused(amount):
    with pytest.raises(InputError):
        to_ticks(amount)


def test_defaults():
    setup = Setup.of(goal=None)
    assert (setup.wheel, setup.zero_rule, setup.on, setup.unit) == ("european", "none", "black", 1)
    assert (setup.bankroll, setup.rounds, setup.over_max, setup.when_short) == (100, 250, "cap", "stop")


def test_options_as_typed_and_back():
    setup = Setup.of(bankroll="1,000", goal="+200", rounds="Unlimited", zero_rule="Surrender", unit="0.5")
    assert (setup.goal, setup.rounds, setup.zero_rule) == (1200, None, "la-partage")
    assert Setup.of(**setup.to_dict()) == setup


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"goal": 100}, "goal"),
        ({"bankroll": 0}, "bankroll"),
        ({"rounds": 2.5}, "rounds"),
        ({"wheel": "french toast"}, "wheel"),
        ({"table_min": 10, "table_max": 5}, "table_max"),
        ({"bankrol": 5}, "bankrol"),
    ],
)
def test_a_bad_option_is_named(options, field):
    with pytest.raises(InputError) as caught:
        Setup.of(**options)
    assert caught.value.field == field

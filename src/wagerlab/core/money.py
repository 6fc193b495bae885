"""Exact money. Users see `Decimal`; everything else counts whole ticks.

A tick is half a cent, so that the half that la partage returns is kept whole.
"""

import re
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from numbers import Rational, Real

from wagerlab.core.errors import InputError

TICKS = 200
CENT = 2

Amount = int | float | str | Decimal | Fraction

_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)
_SATOSHIS = 10**8  # in a bitcoin
_MOST_DIGITS = 100_000


def to_ticks(amount: object) -> int:
    """Return an amount of at most two decimals, given as a number or as typed, in ticks."""
    if type(amount) is int:
        return amount * TICKS
    value = _read(amount) if isinstance(amount, str) else amount
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < _MOST_DIGITS:
        top, bottom = value.as_integer_ratio()
    elif isinstance(value, Rational) and not isinstance(value, bool):
        top, bottom = int(value.numerator), int(value.denominator)
    elif isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < float("inf"):
        # Fifteen digits are all that a float holds, so 0.1 + 0.2 reads as 0.3.
        plain = float(value)
        top, bottom = (plain if plain.is_integer() else Decimal(f"{plain:.15g}")).as_integer_ratio()
    else:
        raise InputError("{amount!r} is not an amount of money.", code="not-money", amount=amount)
    if 100 % bottom:
        text = "{amount} has more than two decimals. Round it to cents."
        raise InputError(text, code="past-cents", amount=amount)
    return top * (TICKS // bottom)


def _read(text: str) -> Decimal:
    typed = text.strip()
    sign = typed[0] if typed.startswith(("+", "-")) else ""
    typed = typed.removeprefix(sign).strip().strip("$€£").strip().replace("_", "")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", typed):
        template = "'{text}' is ambiguous: write {sign}{digits} or at most two decimals."
        raise InputError(
            template, code="ambiguous-amount", text=text, sign=sign, digits=typed.replace(".", "")
        )
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", typed):
        typed = typed.replace(",", "")
    elif re.fullmatch(r"\d+,\d{1,2}", typed):
        typed = typed.replace(",", ".")
    if not re.fullmatch(r"(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE]\+?\d{1,2})?", typed):
        template = "'{text}' is not an amount of money. Write one such as 100 or 2.50."
        raise InputError(template, code="not-money", text=text[:40])
    return Decimal(sign + typed)


def in_satoshis(amount: object) -> str | None:
    """Return an amount of bitcoin in whole satoshis, with any + that it has, or None if it is not one."""
    if not re.fullmatch(
        r"\+?(\d{1,9}\.?\d{0,20}|\.\d{1,20})(e-\d{1,2})?", typed := str(amount).strip().lower()
    ):
        return None
    satoshis = Fraction(typed) * _SATOSHIS
    return f"{'+' * typed.startswith('+')}{satoshis}" if satoshis and satoshis.denominator == 1 else None


def is_coins(amount: object) -> bool:
    """Tell whether an amount is too fine as only coins are: under a cent, or to five decimals or more."""
    satoshis, cent = int(in_satoshis(amount) or 0), _SATOSHIS // 100
    return bool(satoshis % cent) and (satoshis < cent or Decimal(str(amount)).as_tuple()[2] in range(-20, -4))


def to_money(ticks: int) -> Decimal:
    """Return ticks as an exact Decimal, with only the decimals that it needs."""
    if not ticks % TICKS:
        return Decimal(ticks // TICKS)
    if ticks % CENT:
        return Decimal(ticks * 5).scaleb(-3, _EXACT)
    return Decimal(ticks // CENT).scaleb(-2, _EXACT)


def from_money(money: Decimal) -> int:
    """Return the ticks in an amount that `to_money` gave, which may hold half a cent."""
    top, bottom = money.as_integer_ratio()
    return top * TICKS // bottom


def to_number(ticks: int) -> int | float:
    """Return ticks as the number that JSON shows for that amount."""
    return ticks / TICKS if ticks % TICKS else ticks // TICKS


def show(ticks: int) -> str:
    """Return ticks as people write money: 1,200 or 2.50."""
    return f"{to_money(ticks):,}"

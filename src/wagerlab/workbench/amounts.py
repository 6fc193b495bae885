"""Numbers as they are typed into a page. Every field's text comes here, so each is read in the same way."""

import re
from contextlib import suppress
from decimal import Decimal

from wagerlab.core.errors import InputError
from wagerlab.core.money import to_money, to_ticks

# The keys of a draft whose text may be a name, even where it looks like a number.
_WORDS = frozenset({"name", "description", "go", "format", "rules"})
_TYPED_IN = ("bets", "progression", "back", "wait", "stages")
_BETWEEN = re.compile(r"[\s;]+|(?<=\d)[-–]")


def read_amount(typed: str) -> Decimal:
    """Return an amount as every command reads it: `2,500` is 2500 and `10,5` is 10.50."""
    return to_money(to_ticks(typed))


def read_number(typed: str) -> float:
    """Return an amount as a file holds it, or raise InputError."""
    if not typed.strip():
        raise InputError("A number is missing here.", code="no-number")
    amount = read_amount(typed)
    return int(amount) if amount == int(amount) else float(amount)


def readings(typed: str, kind: str) -> list[str]:
    """Return the digits of an `amount`, or of each in a list of `stakes` or a `line`. A mistake has none."""
    items = [typed] if kind == "amount" else list_items(typed, whole=kind == "line")
    with suppress(InputError):
        return [f"{read_amount(item):f}" for item in items]
    return []


def list_items(typed: str, *, whole: bool = False) -> list[str]:
    """Return the items of a list such as `1, 2, 4`, `1-2-4` or `1,2,4`.

    A comma that could be part of one amount is: `1, 2,500` has two items. In a list of `whole` numbers it
    cannot be a decimal comma.
    """
    items: list[str] = []
    for word in (word.strip(",") for word in _BETWEEN.split(typed) if word.strip(",-–")):
        number = number_in(word)
        is_one = isinstance(number, int) or (isinstance(number, float) and not whole)
        items += [word] if is_one else filter(None, word.split(","))
    return items


def with_numbers(system: object) -> object:
    """Return a draft with the text of its number fields read. Other text is left for its checks to judge."""
    if not isinstance(system, dict):
        return system
    return {key: _read(value, key) if key in _TYPED_IN else value for key, value in system.items()}


def _read(value: object, key: str) -> object:
    if isinstance(value, dict):
        return {name: part if name in _WORDS else _read(part, name) for name, part in value.items()}
    if not isinstance(value, list):
        return number_in(value) if key == "back" or key not in _TYPED_IN else value
    if key in ("bets", "on"):
        return [[bet[0], *map(number_in, bet[1:])] if isinstance(bet, list) and bet else bet for bet in value]
    if key in ("progression", "line") and len(value) == 1 and isinstance(value[0], str):
        return list(map(number_in, list_items(value[0], whole=key == "line")))
    return [_read(item, key) if isinstance(item, dict) else item for item in value]


def number_in(value: object) -> object:
    """Return the number in a typed text, or else the value as it is."""
    if isinstance(value, str):
        with suppress(InputError):
            return read_number(value)
    return value

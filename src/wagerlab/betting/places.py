"""The numbers of a system file, each named by its place, such as `wait.misses` or `progression.3`.

A place is the keys that lead to a number, with a list's items counted from 1. A number within a formula is
named by what it is compared with, as in `rules.1.if.profit`, or else by its position among the numbers there.
"""

import copy
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from wagerlab.core.errors import InputError
from wagerlab.core.toml.plain import Data
from wagerlab.core.toml.problems import KeyPath
from wagerlab.core.toml.syntax import parse

_CHANGES = {"set", "add", "multiply", "max", "min"}
_OF_AMOUNTS = {"bets", "counters", *_CHANGES}  # tables whose values may be formulas
_FORMULAS = {"if", *_CHANGES, "over", "take", "at_least", "ago", "units", "start"}
_POCKETS = {"format", "on", "from", "within", "outside", "touching", "each"}  # whose numbers are names
_WORD = r"(?!(?:and|or|not)\b)"
_TOKEN = re.compile(
    rf"""\b(?:hit|miss)\s*\([^)]*\) | \b(?:hit|miss)\b(?:\s+{_WORD}[^\s()]+)*  # bets, which have digits too
    | \b(?:gap|run|count|size)\s*\([^,)]*
    | {_WORD}\b[^\W\d]\w*(?:\s+{_WORD}\w+)*?\s+of(?:\s*\([^)]*\)|(?:\s+{_WORD}\w+)+(?:[-/]\d+)*)
    | {_WORD}\b[^\W\d]\w*(?:\s+{_WORD}\w+)*
    | (?:(?<=[<>=≤≥≠(,*/])|^)\s*(?P<negative>[-−–]\s*(?:\d+\.?\d*|\.\d+))
    | (?P<number>\d+\.?\d*|\.\d+)""",
    re.IGNORECASE | re.VERBOSE,
)
_COMPARED = re.compile(r"(?:^|\b(?:and|or|not)\b|\()\s*((?:(?!\b(?:and|or|not)\b)[\w ])+?)\s*[<>=!≤≥≠]+\s*$")


class Number(NamedTuple):
    """A number in a file, or a whole list or formula: its `place`, its `value`, and where it stands."""

    place: str
    value: Any
    path: KeyPath
    span: tuple[int, int] | None = None  # within a formula
    other_places: tuple[str, ...] = ()


def numbers_of(system: str | Mapping[str, Any]) -> dict[str, float]:
    """Return each number of a system file's text or data by its place, in the order of the file."""
    found = places_of(system).values()
    return {number.place: number.value for number in found if isinstance(number.value, int | float)}


def places_of(system: str | Mapping[str, Any]) -> dict[str, Number]:
    """Return all that can be set in a file's text or data, by every name that it has."""
    numbers = list(_walk(data_of(system), ()))
    return {name: number for number in numbers for name in (number.place, *number.other_places)}


def place_key(typed: object) -> str:
    """Return a place in its one spelling, which has no spaces: `bets.dozen_1` for `bets."Dozen 1"`."""
    text = re.sub(r"\[(\d+)\]", r".\1", str(typed).strip().lower()).replace('"', "")
    return re.sub(r"[\s_-]+", "_", text)


def with_numbers(system: str | Mapping[str, Any], values: Mapping[str, object]) -> Data:
    """Return a file's data with other values at some of its places. The result has yet to be checked."""
    data, places = copy.deepcopy(data_of(system)), places_of(system)
    changes = [(places[place_key(place)], value) for place, value in values.items()]
    # A whole list goes before its items, and a formula is rewritten from its end.
    changes.sort(key=lambda change: (len(change[0].path), -(change[0].span or (math.inf,))[0]))
    done: set[tuple[KeyPath, object]] = set()
    for number, value in changes:
        if {(number.path, number.span), (number.path, None)} & done:
            text = "{option} gives {key} twice. Keep one value."
            raise InputError(text, "set", code="set-twice", key=number.place)
        done.add((number.path, number.span))
        holder: Any = data
        for key in number.path[:-1]:
            if key == "bets":
                holder[key] = _chips(holder[key])
            holder = holder[key]
        key = number.path[-1]
        if isinstance(key, int) and not (isinstance(holder, list) and key < len(holder)):
            raise InputError("The list is too short for {key}.", "set", code="no-place", key=number.place)
        holder[key] = _within(holder[key], number, value) if number.span else value
    return data


def _within(formula: str, number: Number, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        text = "{key} in {option} takes a number, not '{text}'."
        raise InputError(text, "set", code="not-a-number", key=number.place, text=value)
    start, end = number.span or (0, 0)
    return f"{formula[:start]}{Decimal(str(value)):f}{formula[end:]}"


def data_of(system: str | Mapping[str, Any]) -> Data:
    """Return the data of a file, given as that or as its text."""
    return _parsed(system) if isinstance(system, str) else dict(system)


@lru_cache(maxsize=16)
def _parsed(text: str) -> Data:
    from wagerlab.betting.files.problems import SYSTEM_FILE

    return parse(text, SYSTEM_FILE).data


def _chips(bets: Any) -> Any:
    """Return bets as a table. One that is only named has a chip of 1."""
    if isinstance(bets, Mapping):
        return bets
    return dict(Counter(map(str, bets if isinstance(bets, list) else [bets])))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _walk(value: Any, path: KeyPath) -> Iterator[Number]:
    place = ".".join(str(key + 1) if isinstance(key, int) else place_key(key) for key in path)
    holder, last = (None, None, *path)[-2:]
    named_by_user = holder in (*_OF_AMOUNTS, "stages", "picks")
    if last in _POCKETS and not named_by_user:
        return
    if last == "bets" and (len(path) == 1 or (len(path) == 3 and path[0] == "stages")):
        value = _chips(value)
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _walk(item, (*path, key))
    elif isinstance(value, list):
        if value and all(map(_is_number, value)):
            yield Number(place, value, path)
        for at, item in enumerate(value):
            yield from _walk(item, (*path, at))
    elif _is_number(value) or path == ("back",):
        yield Number(place, value, path)
    elif isinstance(value, str) and (last in _FORMULAS or holder in _OF_AMOUNTS):
        yield Number(place, value, path)
        yield from _in_formula(value, place, path)


def _in_formula(formula: str, place: str, path: KeyPath) -> Iterator[Number]:
    spans = [token.span(token.lastgroup) for token in _TOKEN.finditer(formula) if token.lastgroup]
    compared = [_COMPARED.search(formula[max(0, start - 100) : start].lower()) for start, _ in spans]
    names = [place_key(match[1]) if match and match[1].strip()[:1].isalpha() else "" for match in compared]
    for at, ((start, end), name) in enumerate(zip(spans, names, strict=True), 1):
        value = float(re.sub(r"[-−–]\s*", "-", formula[start:end]))
        called = [f"{place}.{name}"] * bool(name and names.count(name) == 1)
        first, *others = *called, f"{place}.{at}"
        others += [place] * (len(spans) == 1 and path[-1] == "if")  # a condition is never a mere number
        yield Number(first, value if value % 1 else int(value), path, (start, end), tuple(others))

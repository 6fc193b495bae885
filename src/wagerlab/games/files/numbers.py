"""The numbers in a game file, weights and odds, read exactly as they were meant."""

import math
import re
from fractions import Fraction

from wagerlab.core.errors import InputError
from wagerlab.core.toml.problems import shown
from wagerlab.roulette.outcome import LOST, ExactOdds

MOST_ODDS = 10**9
FINEST_ODDS = 10**18  # the largest denominator
QUOTE_THE_ODDS = 'Odds with a decimal point go in quotes when they stand before =, as in "{odds}" = 3.'

_DECIMAL = r"(?:[0-9]{1,20}(?:\.[0-9]{1,30})?|\.[0-9]{1,30})"
_RATIO = re.compile(rf"([-+]?{_DECIMAL}(?:e-[0-9]{{1,2}})?)(?: ?(/|:|to) ?({_DECIMAL}))?")


def read_weight(value: object) -> Fraction:
    """Return a weight, or raise InputError."""
    weight = _number(value, ratios=("/",))
    if weight is None or weight < 0:
        raise _refusal("bad-weight", "A weight is a number from 0 up, such as 1.3, not {value}.", value)
    return weight


def read_odds(value: object) -> ExactOdds:
    """Return what a bet pays to 1, or raise InputError."""
    odds = _number(value, ratios=("/", ":", "to"))
    if odds is None:
        raise _refusal("bad-odds", 'Odds are a number such as 8, 0.95 or "7/6", not {value}.', value)
    if odds < LOST:
        text = "A bet loses at most its stake, so odds are -1 or more, not {value}."
        cure = "In a pay table, a result that loses a raised stake is {{ pays = {pays}, times = {times} }}."
        pays, times = simplest(odds / math.ceil(-odds)), math.ceil(-odds)
        written = pays if pays == LOST else f'"{pays}"'
        raise InputError(text, code="bad-odds", cure=cure, value=shown(value), pays=written, times=times)
    if odds > MOST_ODDS:
        raise _refusal("bad-odds", "Odds are at most 1,000,000,000 to 1, not {value}.", value)
    if odds.denominator > FINEST_ODDS:
        raise _refusal("bad-odds", "Odds have at most 18 decimals, and {value} has more.", value)
    return simplest(odds)


def simplest(odds: Fraction) -> ExactOdds:
    """Return odds as a whole number where they are one, which pays out quicker."""
    return int(odds) if odds.denominator == 1 else odds


def _number(value: object, ratios: tuple[str, ...]) -> Fraction | None:
    if type(value) is int:
        return Fraction(value)
    if isinstance(value, float):
        return _as_meant(value) if math.isfinite(value) else None
    match = _RATIO.fullmatch(value.strip().lower().replace("−", "-")) if isinstance(value, str) else None
    if not match or not match[2]:
        return match and _as_meant_text(match[1])
    return Fraction(match[1]) / Fraction(match[3]) if match[2] in ratios and Fraction(match[3]) else None


def _as_meant_text(text: str) -> Fraction:
    """Read a decimal's text. That of a float, as a mapping's key may be, is read as the float is."""
    return _as_meant(float(text)) if repr(float(text)) == text else Fraction(text)


def _as_meant(value: float) -> Fraction:
    """Return 0.95 as 19/20, and what Python makes of 1 / 3 as a third rather than as a little less."""
    written = Fraction(repr(value))
    if written.denominator < 10**13:
        return written
    simple = written.limit_denominator(10_000)
    return simple if math.isclose(simple, value, rel_tol=1e-15) else written


def _refusal(code: str, template: str, value: object) -> InputError:
    text, cure = str(value).strip().lower(), ""
    if isinstance(value, str) and re.fullmatch(r"[\d.]+(,[\d.]+)+", text):
        cure = "Decimals take a point, and a number has no commas in it."
    elif text.endswith("%"):
        cure = "Leave out the % sign."
    elif text in ("push", "tie", "draw", "lose", "loss"):
        cure = "A push is 0, and a result that loses is left out."
    return InputError(template, code=code, cure=cure, value=shown(value))

"""The arithmetic of quantities. It is in the kernels' subset of Python, and so the same on every engine.

A quantity is a float. Floats alone would make 0.1 + 0.2 differ from 0.3, and so give exact analysis many
states where there is one. So every result is *tidied*: one that is a simple fraction but for rounding errors
becomes that fraction, and any other loses its last few bits, where such errors gather.
"""

from collections.abc import Callable

from wagerlab.betting.rules.definition import Formula
from wagerlab.core.errors import RuleError
from wagerlab.core.messages import Message

MOST = 1e300  # where a quantity stops growing
_SIMPLE = 10_000.0 * 9 * 7 * 11 * 17  # a multiple of the denominator of every simple fraction
_NOISE = 2.0**-43  # the most that rounding is taken to have changed one result by, as a share of its size


class Undefined(Exception):
    """A formula has no value. Takes a code, what is wrong and what to do."""

    def at(self, place: str) -> RuleError:
        """Return the error to show, given the formula's place in the file."""
        code, text, cure = self.args
        return RuleError(place, Message(code, "{text}", cure=cure, text=text))


def bounded(value: float) -> float:
    """Return a value within MOST of 0, and never -0."""
    return min(max(value, -MOST), MOST) + 0.0


def _tidied(value: float, size: float) -> float:
    """Tidy a result whose rounding errors are those of numbers of this size."""
    if value == value // 1:
        return value
    parts = _SIMPLE if size < 2.0**24 else 400.0
    simple = (value * parts + 0.5) // 1 / parts
    if abs(simple - value) <= size * _NOISE or (simple == 0 and abs(value) < size * 1e-9):
        return simple
    return value * 33 - (value * 33 - value)  # rounded to 48 bits (Veltkamp)


def plus(left: float, right: float) -> float:
    """Return a sum."""
    return _tidied(bounded(left + right), max(abs(left), abs(right)))


def minus(left: float, right: float) -> float:
    """Return a difference."""
    return plus(left, -right)


def product(left: float, right: float) -> float:
    """Return a product, without tidying it."""
    if abs(right) > 1e15 and abs(left) > 1e15 and abs(left * right) > MOST:
        cure = "Cap it with max, or start again sooner."
        raise Undefined("too-large", "A value has grown past 300 digits.", cure)
    return bounded(left * right)


def times(left: float, right: float) -> float:
    """Return a product."""
    value = product(left, right)
    return _tidied(value, abs(value))


def over(left: float, right: float) -> float:
    """Return a quotient."""
    if not right:
        cure = "Test the divisor first, or write it as max(1, ...)."
        raise Undefined("divides-by-zero", "This divides by zero.", cure)
    value = bounded(left / right)
    return _tidied(value, abs(value))


def _slack(value: float) -> float:
    return min(abs(value) * 1e-12, 0.25)


def above(left: float, right: float) -> bool:
    """Tell whether one value is higher than another by more than rounding errors."""
    return left > right + _slack(right)


def below(left: float, right: float) -> bool:
    """Tell whether one value is lower than another by more than rounding errors."""
    return left < right - _slack(right)


def equal(left: float, right: float) -> bool:
    """Tell whether two values differ by rounding errors at most."""
    return abs(left - right) <= _slack(right)


def floor(value: float) -> float:
    """Round down. A value within a billionth of a whole number is that number."""
    return (value + max(1e-9, _slack(value))) // 1


def ceil(value: float) -> float:
    """Round up, likewise."""
    return 0.0 - floor(-value)


def within_reach(value: float) -> float:
    """Return a value that is no further from 0 than a number of spins or positions can be."""
    return min(max(value, -1e11), 1e11)


def whole(value: float) -> int:
    """Return a number of spins or positions, rounded down."""
    return int(floor(within_reach(value)))


def _nth(place: float, *values: float) -> float:
    return values[min(max(whole(place), 1), len(values)) - 1]


COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": below,
    "<=": lambda left, right: not above(left, right),
    "=": equal,
    "!=": lambda left, right: not equal(left, right),
    ">=": lambda left, right: not below(left, right),
    ">": above,
}
OPERATORS: dict[str, Callable[..., float]] = {"+": plus, "-": minus, "*": times, "/": over}
OPERATORS |= {"min": min, "max": max, "floor": floor, "ceil": ceil, "at": _nth}


def evaluate(formula: Formula, look_up: Callable[[Formula], float]) -> float:
    """Return a quantity's value. `look_up` gives the value of each name."""
    if formula.op in OPERATORS:
        return OPERATORS[formula.op](*[evaluate(arg, look_up) for arg in formula.args])
    return float(formula.value) if formula.op == "number" else look_up(formula)

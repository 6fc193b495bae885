"""Working out a quantity or a condition. Every value has two decimals and is counted in hundredths."""

import operator
from collections.abc import Callable

from wagerlab.betting.rules.definition import ONE, Formula

_MOST_BITS = 3_400  # about a thousand digits


class Undefined(Exception):
    """A formula has no value. The message says why, and what to do."""


def multiply(left: int, right: int) -> int:
    """Return a product, rounded down to two decimals."""
    if min(abs(left), abs(right)) > 1_000 * ONE and left.bit_length() + right.bit_length() > _MOST_BITS:
        raise Undefined("A value has grown past a thousand digits. Cap it with max, or start again sooner.")
    return left * right // ONE


def _divide(left: int, right: int) -> int:
    if not right:
        raise Undefined("This divides by zero. Test the divisor first, or write it as max(1, ...).")
    return left * ONE // right


COMPARISONS: dict[str, Callable[..., int]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
OPERATORS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": multiply,
    "/": _divide,
    "min": min,
    "max": max,
    "floor": lambda value: value // ONE * ONE,
    "ceil": lambda value: -(-value // ONE) * ONE,
    "not": operator.not_,
    **COMPARISONS,
}


def evaluate(formula: Formula, look_up: Callable[[Formula], int]) -> int:
    """Return a quantity's value, or whether a condition holds. `look_up` gives the value of each name."""
    op = formula.op
    if op == "number":
        return formula.value
    if not formula.args:
        return look_up(formula)
    if op in OPERATORS:
        return OPERATORS[op](*[evaluate(arg, look_up) for arg in formula.args])
    if op == "and":
        return all(evaluate(arg, look_up) for arg in formula.args)
    if op == "or":
        return any(evaluate(arg, look_up) for arg in formula.args)
    return look_up(formula)

"""A file's quantities and conditions as the editor holds them, and back as text.

A tree is a number, text as it was typed, or a list of an operator and its parts:

    gap(red) > 2 * size     [">", ["gap", "red"], ["*", 2, ["counter", "size"]]]
    hit 1 or miss           ["or", ["came", "1"], ["miss"]]
    count(red, 10)          ["count", 10, "red"]
    rung of red + sum(rung) ["+", ["of", "rung", "red"], ["sum", "rung"]]
    miss 0, and not hit 0   ["not", ["came", "0"]], and ["unhit", "0"], which holds before the first spin too
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from wagerlab.betting.rules.arithmetic import COMPARISONS
from wagerlab.betting.rules.definition import OF_OWN_BETS, Formula
from wagerlab.core.errors import InputError
from wagerlab.workbench.amounts import read_number

Tree = float | str | list["Tree"]

ABOUT_BETS = ("came", *OF_OWN_BETS, "gap", "run", "count", "size")
_FUNCTIONS = ("min", "max", "floor", "ceil", "at")
_TIGHTNESS = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
_DEEPEST = 150  # more than a file can hold


def tree_of(formula: Formula, counters: Sequence[str]) -> Tree:
    """Return a formula's tree, given the names of the file's counters."""
    if formula.op == "number":
        return formula.value if formula.value % 1 else int(formula.value)
    if formula.op in ("counter", "own", "of", "sum"):
        op = "counter" if formula.op == "own" else formula.op
        return [op, counters[formula.value], *formula.bets]
    if formula.op == "not" and formula.args[0].op == "came" and not formula.bets:
        return ["unhit", *formula.args[0].bets]
    bets = formula.bets if formula.op in ABOUT_BETS else ()
    return [formula.op, *(tree_of(part, counters) for part in formula.args), *bets]


def written(tree: object) -> object:
    """Return a tree as a file states it: a plain number, or text. Raises InputError for a mistyped number."""
    if isinstance(tree, list):
        return _text(tree, 0, 0)
    return read_number(tree) if isinstance(tree, str) and _is_meant_as_number(tree) else tree


def needs_brackets(op: str, within: str, first: bool) -> bool:
    """Tell whether a formula must be in parentheses, as the `first` part of another or as a later one."""
    return _TIGHTNESS.get(op, 9) < _least_tightness(within, first)


def _least_tightness(op: str, first: bool) -> int:
    return _TIGHTNESS[op] + (not first or _TIGHTNESS[op] < _TIGHTNESS["+"])


def _is_meant_as_number(typed: str) -> bool:
    return bool(re.fullmatch(r"\s*[-+]?[\d\s.,]*", typed))


def _digits(value: object) -> str:
    return f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value)  # no formula reads 1e-05


def _text(tree: object, tightness: int, depth: int) -> str:
    if depth > _DEEPEST:
        raise InputError(
            "This has too many parts inside one another. Keep some of it in a counter.", code="too-deep"
        )
    if not isinstance(tree, list):
        value = written(tree)
        return f"({value})" if isinstance(value, str) else _digits(value)
    match tree:
        case ["counter", str(name)] | [str(name)]:
            return name
        case ["came", *bets]:
            return _came("hit", bets)
        case [str(op), *bets] if op in OF_OWN_BETS:
            return _came(op, bets)
        case ["not", ["came", *bets]]:
            return _came("miss", bets)
        case ["unhit", *bets]:
            text = _came("not hit", bets)
            return f"({text})" if _TIGHTNESS["not"] < tightness else text
        case ["of", str(name), *bets]:
            is_plain = len(bets) == 1 and re.fullmatch(r"[\w ]+", str(bets[0]))
            return f"{name} of {bets[0]}" if is_plain else f"{name} of ({_either(bets)})"
        case ["/", str(typed), ["unit"]]:  # an amount of money, whose box takes no formula
            return _text(["/", read_number(typed), ["unit"]], tightness, depth)
        case ["gap" | "run" | "size" | "sum" as op, *bets]:
            return f"{op}({_either(bets)})"
        case ["count", spins, *bets]:
            return f"count({_either(bets)}, {_text(spins, 0, depth + 1)})"
        case [str(op), *parts] if op in _FUNCTIONS:
            return f"{op}({', '.join(_text(part, 0, depth + 1) for part in parts)})"
        case [str(op), *parts] if op in _TIGHTNESS:
            texts = [_text(part, _least_tightness(op, not at), depth + 1) for at, part in enumerate(parts)]
            text = f"not {texts[0]}" if op == "not" else f" {op} ".join(texts)
            return f"({text})" if _TIGHTNESS[op] < tightness else text
    raise InputError("This is neither a quantity nor a condition.", code="not-a-formula")


def _either(bets: Sequence[object]) -> str:
    return " or ".join(map(str, bets))


def _came(word: str, bets: Sequence[object]) -> str:
    return f"{word} {bets[0]}" if len(bets) == 1 else f"{word} ({_either(bets)})"

"""A system as plain data: the limits on its size, and writing it as TOML."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any

from wagerlab.betting.files.problems import KeyPath, Problem, SystemFileError, key_text, quoted

# A system as it was written: the tables, lists, text and numbers of TOML.
Data = dict[str, Any]

MOST_BYTES = 200_000
MOST_VALUES = 30_000
DEEPEST = 8
TOO_DEEP = f"Brackets and keys are nested more than {DEEPEST} deep."


def plain(data: Mapping[str, object]) -> Data:
    """Return a copy made of what TOML holds, without the keys set to None. Refuses one past the limits."""
    if not isinstance(data, Mapping):
        raise _refusal((), "A system is a mapping of keys to values.")
    copied: Data = _copy(data, (), count())
    return copied


def _copy(value: object, path: KeyPath, values: Iterator[int]) -> Any:
    if len(path) > DEEPEST:
        raise _refusal(path, TOO_DEEP)
    if next(values) > MOST_VALUES:
        raise _refusal((), f"It holds more than {MOST_VALUES:,} values.")
    if isinstance(value, Mapping):
        pairs = ((_copy(str(key), path, values), item) for key, item in value.items() if item is not None)
        return {key: _copy(item, (*path, key), values) for key, item in pairs}
    if isinstance(value, list | tuple | range):
        return [_copy(item, (*path, at), values) for at, item in enumerate(value)]
    if isinstance(value, str):
        if len(value) > MOST_BYTES:
            raise _refusal(path, f"This text is longer than {MOST_BYTES:,} characters.")
        return value.encode(errors="replace").decode()
    if isinstance(value, bool):
        return value
    if isinstance(value, Integral):
        if abs(int(value)) >= 2**63:
            raise _refusal(path, "This number is too large.")
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    raise _refusal(path, f"A system holds text, numbers, lists and tables, not a {type(value).__name__}.")


def _refusal(path: KeyPath, message: str) -> SystemFileError:
    return SystemFileError("The system", [Problem.at(path, message, {})])


def to_toml(data: Mapping[str, object]) -> str:
    """Return a system's data as the text of a file, from which `from_toml` gives the same data back."""
    top = plain(data)
    sections = []
    if (picks := top.get("picks")) and isinstance(picks, dict):
        sections.append(f"[picks]\n{_lines(top.pop('picks'))}")
    stages = top.get("stages")
    if stages and isinstance(stages, dict) and all(isinstance(stage, dict) for stage in stages.values()):
        sections += [
            f"[stages.{key_text(name)}]\n{_lines(stage)}" for name, stage in top.pop("stages").items()
        ]
    return "\n".join([_lines(top), *sections]).lstrip("\n")


def _lines(table: Data) -> str:
    return "".join(f"{key_text(key)} = {_written(key, value)}\n" for key, value in table.items())


def _written(key: str, value: object) -> str:
    if key == "rules" and value and isinstance(value, list):
        return "".join(["[\n", *(f"  {_inline(rule)},\n" for rule in value), "]"])
    return _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return quoted(value) if isinstance(value, str) else str(value).lower()

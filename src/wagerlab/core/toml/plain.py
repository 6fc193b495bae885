"""A file's content as plain data, within the limits on its size."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any

from wagerlab.core.toml.kind import FileKind
from wagerlab.core.toml.problems import FileError, KeyPath, Problem

# A file as it was written: the tables, lists, text and numbers of TOML.
Data = dict[str, Any]

DEEPEST = 8
TOO_DEEP = f"Brackets and keys are nested more than {DEEPEST} deep."


def plain(data: Mapping[str, object], kind: FileKind) -> Data:
    """Return a copy made of what TOML holds, without the keys set to None. Refuses one past the limits."""
    values = count()

    def refusal(path: KeyPath, message: str) -> FileError:
        return kind.error(f"The {kind.noun}", [Problem.at(path, message, {})])

    def copy(value: object, path: KeyPath) -> Any:
        if len(path) > DEEPEST:
            raise refusal(path, TOO_DEEP)
        if next(values) > kind.most_values:
            raise refusal((), f"It holds more than {kind.most_values:,} values.")
        if isinstance(value, str):
            if len(value) > kind.most_bytes:
                raise refusal(path, f"This text is longer than {kind.most_bytes:,} characters.")
            return value.encode(errors="replace").decode()
        if isinstance(value, bool):
            return value
        if isinstance(value, int | Integral):
            if abs(int(value)) >= 2**63:
                raise refusal(path, "This number is too large.")
            return int(value)
        if isinstance(value, float | Real | Decimal):
            return float(value)
        if isinstance(value, Mapping):
            pairs = ((copy(str(key), path), item) for key, item in value.items() if item is not None)
            return {key: copy(item, (*path, key)) for key, item in pairs}
        if isinstance(value, list | tuple | range):
            return [copy(item, (*path, at)) for at, item in enumerate(value)]
        cause = f"A {kind.noun} holds text, numbers, lists and tables, not a {type(value).__name__}."
        raise refusal(path, cause)

    if not isinstance(data, Mapping):
        raise refusal((), f"A {kind.noun} is a mapping of keys to values.")
    copied: Data = copy(data, ())
    return copied

"""The mistakes in a file, each with its place."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wagerlab.core.errors import InputError

# The keys, and the places in lists, that lead to a value.
KeyPath = tuple[str | int, ...]
Mistake = tuple[KeyPath, str]

AT_THE_TOP = "This key belongs at the top of the file, above the first line in [brackets]."
_MOST_SHOWN = 50


class Problem(NamedTuple):
    """One mistake. `place` is a key path such as `stages.open.loss`; it and `line` are there where known."""

    place: str
    message: str
    line: int | None = None

    @classmethod
    def at(cls, path: KeyPath, message: str, lines: Mapping[KeyPath, int]) -> "Problem":
        """Return the problem at a path, on the line of the nearest key that has one."""
        line = next((lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in lines), None)
        return cls(place_of(path), message, line)

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.line and f"line {self.line}", self.place) if part)
        return f"{where}: {self.message}" if where else self.message


class Mistakes(ValueError):
    """Several mistakes in one value. Takes their `messages`."""

    def __init__(self, messages: list[str]) -> None:
        super().__init__(" ".join(messages))
        self.messages = messages


class FileError(InputError):
    """A file with mistakes. Takes what to call the file and its `problems`."""

    option: str  # that names such a file

    def __init__(self, label: str, problems: Iterable[Problem]) -> None:
        self.label = label
        self.problems = list(problems)
        count = len(self.problems)
        lines = [f"{label} has {count:,} mistake{'' if count == 1 else 's'}:"]
        lines += [f"  {problem}" for problem in self.problems[:_MOST_SHOWN]]
        if count > _MOST_SHOWN:
            lines.append(f"  and {count - _MOST_SHOWN:,} more.")
        super().__init__("\n".join(lines), self.option)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.label, self.problems)

    @classmethod
    def refuse(cls, label: str, problems: Iterable[Problem]) -> None:
        """Raise the problems, if there are any, in the order of their lines."""
        if ordered := sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0):
            raise cls(label, ordered)


def place_of(path: KeyPath) -> str:
    """Return a path as messages show it, such as `stages.open.rules[2]`. Lists are counted from 1."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{key_text(step[:60])}" for step in path)
    return "".join(steps).removeprefix(".")


def quoted(text: str) -> str:
    """Return text as a TOML string."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def key_text(key: str) -> str:
    """Return a key as TOML writes it."""
    return key if re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", key) else quoted(key)


def shown(value: object) -> str:
    """Return a wrong value briefly, for a message."""
    if isinstance(value, dict | list):
        return "something in braces" if isinstance(value, dict) else "a list"
    text = quoted(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else f"{text[:37]}..."

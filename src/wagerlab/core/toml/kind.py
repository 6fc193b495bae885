"""What sets one kind of file apart: its name, its limits and the examples in its messages."""

from collections.abc import Callable
from typing import NamedTuple

from wagerlab.core.toml.problems import FileError, KeyPath


class Cures(NamedTuple):
    """How to mend the slips whose best example depends on the kind of file."""

    header: str  # a line in square brackets that cannot be read
    header_with_space: str
    list_header: str  # a line in double square brackets
    key_with_space: str
    inner_key_with_space: str  # inside braces
    several_numbers: str  # 1, 2 or 0,5 as a value
    money_sign: str
    bare_text: str


class FileKind(NamedTuple):
    """A kind of file. `noun` is what one states, such as "system", and `error` reports its mistakes.

    `slips` has patterns for mistakes of its own, each with its cure. `list_headers` is a pattern for the
    [[headers]] that it allows, and `cure_for_repeat` returns what to say of a key that is given twice.
    """

    noun: str
    error: type[FileError]
    most_bytes: int
    most_values: int
    cures: Cures
    slips: tuple[tuple[str, str], ...]
    list_headers: str
    cure_for_repeat: Callable[[KeyPath], str]

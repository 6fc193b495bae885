"""System files: a betting system stated as data, in TOML or as a plain mapping.

Where a function takes `wheel`, bets are checked against that wheel; with None, any wheel will do.
"""

import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wagerlab.betting.files.plain import MOST_BYTES, plain, to_toml
from wagerlab.betting.files.plan import RESULTS
from wagerlab.betting.files.player import new_player
from wagerlab.betting.files.problems import Problem, SystemFileError, refuse
from wagerlab.betting.files.syntax import Parsed, parse
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Note
from wagerlab.core.files import decode, read_bytes
from wagerlab.roulette.player import Player
from wagerlab.roulette.table import Table

__all__ = ["Problem", "SystemFileError", "from_data", "from_file", "from_toml", "to_toml"]

_UNNAMED = "Your system"


class Stated(NamedTuple):
    """A checked system: its name, and a function that makes a player from a table and can be pickled."""

    name: str
    make: Callable[[Table], Player]
    uses_on: bool  # whether it leaves its bet to the set-up
    notes: tuple[Note, ...]


def from_file(path: str | os.PathLike[str], wheel: str | None = None) -> Stated:
    """Return the system in a TOML file, or raise SystemFileError with every mistake in it."""
    if not os.path.exists(path) and os.path.isfile(hidden := f"{path}.txt"):
        raise InputError(f"There is no {path}, but there is {hidden}. Give that name, or rename the file.")
    parsed = parse(decode(read_bytes(path, MOST_BYTES)))
    return _stated(_checked(parsed, str(path), wheel), Path(path).stem)


def from_data(data: Mapping[str, Any], wheel: str | None = None) -> Stated:
    """Return the system in a mapping with a file's keys, or raise SystemFileError."""
    return _stated(_checked(Parsed(plain(data), {}, []), _UNNAMED, wheel), _UNNAMED)


def from_toml(text: str, wheel: str | None = None) -> dict[str, Any]:
    """Return a file's text as checked plain data, as it was written, or raise SystemFileError."""
    parsed = parse(text)
    _checked(parsed, _UNNAMED, wheel)
    return parsed.data


def _checked(parsed: Parsed, label: str, wheel: str | None) -> dict[str, Any]:
    """Return the data with every default and shorthand written out."""
    from wagerlab.betting.files.checks import check  # worker processes need no pydantic

    complete, mistakes = check(parsed.data, wheel, whole=not parsed.problems)
    refuse(label, [*parsed.problems, *(Problem.at(path, text, parsed.lines) for path, text in mistakes)])
    return complete


def _stated(complete: dict[str, Any], fallback_name: str) -> Stated:
    name = " ".join(complete["name"].split()) or fallback_name
    uses_on = not complete["bets"] and not complete["stages"]
    notes = tuple(
        Note("unreached-stage", f"No move leads to the stage '{stage}', so it is never played.")
        for stage in _unreached(complete["stages"] or {})
    )
    return Stated(name, partial(new_player, json.dumps(complete)), uses_on, notes)


def _unreached(stages: dict[str, Any]) -> list[str]:
    reached = list(stages)[:1]
    for name in reached:
        onward = {move["go"] for result in RESULTS for move in stages[name][result] if not move["leave"]}
        reached += onward.intersection(stages).difference(reached)
    return [name for name in stages if name not in reached]

"""Reading system files: a betting system stated as data, in TOML or as a plain mapping.

Where a function takes `wheel`, bets are checked against the wheel of that name, or against a game file's
layout. With None, any wheel will do.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wagerlab.betting.files.cautions import cautions
from wagerlab.betting.files.formulas import read_amount
from wagerlab.betting.files.problems import SYSTEM_FILE, Problem, SystemFileError
from wagerlab.betting.files.vocabulary import Vocabulary, name_key
from wagerlab.betting.files.writing import to_toml
from wagerlab.betting.rules.definition import Definition, StakeList
from wagerlab.betting.rules.player import FilePlayer
from wagerlab.betting.rules.reach import outside_each
from wagerlab.core.errors import InputError
from wagerlab.core.messages import Message, Note
from wagerlab.core.toml.plain import Data, plain
from wagerlab.core.toml.problems import as_message
from wagerlab.core.toml.syntax import Parsed, parse, read_text
from wagerlab.craps.bets import on_each
from wagerlab.games.files import states_game
from wagerlab.roulette.layout import Layout, layout_of
from wagerlab.roulette.table import Table

__all__ = ["Problem", "SystemFileError", "from_data", "from_file", "from_toml", "to_toml"]

_UNNAMED = "Your system"


@dataclass(frozen=True)
class PlayerMaker:
    """Makes the players of a file, as a class would: from the table, and any counters' starts by keyword."""

    system: Definition

    def __call__(self, table: Table, /, **starts: object) -> FilePlayer:
        """Return a fresh player."""
        return FilePlayer(table, with_starts(self.system, starts))

    def counter_starts(self) -> dict[str, float | str]:
        """Return the start of each counter as the file gives it, by the name that `--set` takes."""
        return {counter.name.replace(" ", "_"): counter.written for counter in self.system.counters}


class Stated(NamedTuple):
    """A checked system: its name, what makes its players, and what its author should know."""

    name: str
    make: PlayerMaker
    uses_on: bool  # whether it leaves its bet to the set-up
    notes: tuple[Note, ...]
    text: str | Data  # as it was written: the file's text, or a mapping's data


def from_file(path: str | os.PathLike[str], wheel: str | Layout | None = None) -> Stated:
    """Return the system in a TOML file, or raise SystemFileError with every mistake in it."""
    text = read_text(path, SYSTEM_FILE)
    return _stated(parse(text, SYSTEM_FILE), text, str(path), Path(path).stem, wheel)


def from_data(data: Mapping[str, object], wheel: str | Layout | None = None) -> Stated:
    """Return the system in a mapping with a file's keys, or raise SystemFileError."""
    parsed = Parsed(plain(data, SYSTEM_FILE), SYSTEM_FILE)
    return _stated(parsed, parsed.data, _UNNAMED, _UNNAMED, wheel)


def from_toml(text: str, wheel: str | Layout | None = None) -> Data:
    """Return a file's text as checked plain data, as it was written, or raise SystemFileError."""
    parsed = parse(text, SYSTEM_FILE)
    _stated(parsed, text, _UNNAMED, _UNNAMED, wheel)
    return parsed.data


def with_starts(system: Definition, starts: Mapping[str, object]) -> Definition:
    """Return a system whose counters start at other numbers or quantities, as `--set` gives them."""
    return _with_starts(system, tuple([(k, str(v)) for k, v in starts.items()])) if starts else system


@lru_cache(maxsize=64)
def _with_starts(system: Definition, starts: tuple[tuple[str, str], ...]) -> Definition:
    counters, names = list(system.counters), tuple(counter.name for counter in system.counters)
    each, has_list = tuple(c.name for c in counters if c.each), isinstance(system.progression, StakeList)
    words = Vocabulary(None, names, has_list=has_list, each=each)
    for name, text in starts:
        at = names.index(name_key(name))
        try:
            counters[at] = counters[at]._replace(start=read_amount(text, words.for_start(at)))
        except ValueError as error:
            template = "{option:{name}} takes a number or a quantity. {cause}"
            raise InputError(template, "set", code="bad-start", name=name, cause=as_message(error)) from None
    return replace(system, counters=tuple(counters))


def _stated(
    parsed: Parsed, text: str | Data, label: str, fallback_name: str, wheel: str | Layout | None
) -> Stated:
    from wagerlab.betting.files.build import build  # worker processes need no pydantic
    from wagerlab.betting.files.checks import check

    if states_game(parsed.data):
        cure = "Name a system, and give this file as {option.game:{file}}."
        cause = Message("not-a-system", "It states a game, not a betting system.", cure=cure, file=label)
        raise SystemFileError(label, [Problem((), cause)])
    checked = check(parsed.data, wheel, whole=not parsed.problems)
    if isinstance(checked, list) or parsed.problems:
        raise parsed.error(label, checked if isinstance(checked, list) else ())
    (system, paths), name = build(checked), " ".join(checked.keys.name.split()) or fallback_name
    if wheel and checked.words.each:  # only a layout shows whether a counter has the positions asked for
        layout = layout_of(wheel) if isinstance(wheel, str) else wheel
        if strays := [(paths.get(place, ()), cause) for place, cause in outside_each(system, layout)]:
            raise parsed.error(label, strays)
    bets = dict.fromkeys(chip.bet for chip in system.chips())
    notes = (*cautions(system), *(note for bet in bets if checked.words.has_point for note in on_each(bet)))
    return Stated(name, PlayerMaker(system), "" in bets, notes, text)

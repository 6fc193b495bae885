"""The command that gives a result again, or the Python call where no command can."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from wagerlab.betting.catalog import System, built_ins
from wagerlab.betting.parameters import bind
from wagerlab.core.errors import InputError
from wagerlab.core.messages import COMMAND_LINE
from wagerlab.core.setup import OPTIONS
from wagerlab.display.blocks import printable
from wagerlab.display.words import value_text
from wagerlab.games.game import GameEntry
from wagerlab.games.house import as_rules
from wagerlab.games.registry import find_game

_FEW = 5
_UNSAVED = "system.toml"  # stands for a system that was given as data
_FILE = re.compile(r".+\.(toml(\.txt)?|py(:\w+)?)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Recipe:
    """What a result was made from. A system that could not be found is a string.

    `source` names the spins: it is empty for a list, and None where there are none.
    """

    command: str
    systems: Sequence[System | str]
    options: Mapping[str, object]
    source: str | None = None
    vary: Mapping[str, Sequence[object]] = field(default_factory=dict)
    games: Sequence[GameEntry] = ()  # where they are not the systems' own
    own: Sequence[Mapping[str, object]] = ()  # in a comparison, the settings that each system brings

    @property
    def _source_name(self) -> str:
        return "spins" if all(system.game.has_wheel for system in self._found()) else "results"

    def written(self) -> tuple[str, str]:
        """Return the command or the call, and a sentence on where to type it."""
        names = [_named(system) for system in self.systems]
        if names.count(_UNSAVED) > 1:
            names = [f"system-{at}.toml" if name == _UNSAVED else name for at, name in enumerate(names, 1)]
        games = [*self.games, *(system.game for system in self._found())]
        typed = all(map(_can_be_typed, self._found())) and all(game.can_be_typed for game in games)
        if None in names or self.source == "" or not typed:
            given = (
                f"the same {self._source_name} as `{self._source_name}`"
                if self.source == ""
                else "the same classes and values"
            )
            return self._call(names), f"In Python, with {given}:"
        inputs = [str(name) for name in names]
        how = "In a terminal (in a checkout of wagerlab, write ./run for the first word)"
        if self.source is not None:
            inputs.append("-" if self.source == "standard input" else self.source)
        if any(system.source != _named(system) for system in self._found()):
            how += ", with the system saved as the file named here"
        elif any(map(_FILE.fullmatch, [*inputs, *(game.name for game in games)])) or self.source:
            how += ", with the same input"
        words = ["wagerlab", self.command]
        for at, name in enumerate(inputs):
            words += [re.sub(r"^-(?=.)", "./-", name), *self._own(at)]
        words += [
            word for key, value in self._settings().items() for word in ("--set", f"{key}={_typed(value)}")
        ]
        words += [word for key, values in self.vary.items() for word in ("--vary", _varied(key, values))]
        for name, value in self.options.items():
            words += _option(name, value)
        return " ".join(map(_quoted, words)), f"{how}:"

    def inputs(self) -> list[str]:
        """Return the files that the result was made from."""
        games = [*self.games, *(system.game for system in self._found())]
        names = [*(system.source for system in self._found()), *(game.name for game in games)]
        return [*filter(_FILE.fullmatch, names), *filter(None, [self.source])]

    def _found(self) -> list[System]:
        return [system for system in self.systems if isinstance(system, System)]

    def _own(self, at: int) -> list[str]:
        return [f"{key}={value}" for key, value in self.own[at].items()] if self.own else []

    def _settings(self) -> dict[str, object]:
        return {key: value for system in self._found() for key, value in system.given().items()}

    def _call(self, names: Sequence[str | None]) -> str:
        parts = [
            repr(name) if name else getattr(system, "name", "")
            for name, system in zip(names, self.systems, strict=True)
        ]
        if self.command == "compare":
            parts = [word for at, part in enumerate(parts) for word in (part, *map(repr, self._own(at)))]
            parts = [f"[{', '.join(parts)}]"]
        if self.source is not None:
            parts.append(repr(self.source) if self.source else self._source_name)
        keywords = {"set": self._settings() or None, "vary": dict(self.vary) or None, **self.options}
        if isinstance(keywords.get("game"), GameEntry):
            parts.append("game=game")
            del keywords["game"]
        parts += [f"{name}={value!r}" for name, value in keywords.items() if value is not None]
        return f"wagerlab.{self.command}({', '.join(parts)})"


def chosen(options: Mapping[str, object], game: GameEntry | None = None) -> dict[str, object]:
    """Return those of some options, given as JSON values, that a command must name: all but the defaults."""
    game = game or find_game(options.get("game"), options.get("house"))
    usual = game.shown(game.setup({})) | {"house": None}
    if options.get("shooters"):
        usual["rounds"] = "unlimited"
    defaults = {rule.name: rule.default for rule in game.house_rules}
    house = {
        key: value
        for key, value in as_rules(options.get("house")).items()
        if value != defaults.get(key, value)
    }
    options = {**options, "house": house or None}
    names = [name for name in OPTIONS if name in options and options[name] != usual.get(name)]
    implied = ["rounds", *["pace"] * (options.get("pace") == game.pace)] if options.get("hours") else []
    names = [name for name in names if name not in implied]
    own = {"game": game.name if game.can_be_typed else game} if game.layout and "game" in options else {}
    return own | {name: options.get(name) for name in (*names, "sessions", "seed")}


def _named(system: System | str) -> str | None:
    """Return what names a system on the command line, or None for a class that was passed as such."""
    if isinstance(system, str):
        return system
    if _FILE.fullmatch(system.source) and (system.ours or system.source != system.name):
        return system.source
    if not system.ours:
        return None
    entry = built_ins().get(system.source)
    return system.source if entry and entry.player is system.make else _UNSAVED


def _can_be_typed(system: System) -> bool:
    """Tell whether `--set` would read each argument back as it is."""
    known = system.parameters()
    for key, value in system.arguments.items():
        try:
            read = bind(system.name, {key: known[key]} if key in known else known, {key: _typed(value)})
        except InputError:
            return False
        if not isinstance(value, str) and _plain(read[key]) != _plain(value):
            return False
    return True


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int) else str(value)


def _typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_typed, value)) + "," * (len(value) == 1)
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _varied(key: str, values: Sequence[object]) -> str:
    numbers = [Decimal(str(value)) for value in values if type(value) in (int, float)]
    steps = {high - low for low, high in pairwise(numbers)}
    if len(numbers) == len(values) > _FEW and len(steps) == 1 and min(steps) > 0:
        return f"{key}={numbers[0]:f}..{numbers[-1]:f}:{min(steps):f}"
    texts = list(map(value_text, values))
    if any("," in value for value in values if isinstance(value, str)):
        return f"{key}={';'.join(texts)}" + ";" * (len(texts) == 1)
    return f"{key}={','.join(texts)}"


def _option(name: str, value: object) -> list[str]:
    if value is None or (value is False and name != "newest_first"):
        return []
    if name == "house":
        return [
            word for key, rule in as_rules(value).items() for word in ("--house", f"{key}={_typed(rule)}")
        ]
    typed = COMMAND_LINE.option(name, _typed(value))
    return [typed] if str(value).startswith("-") else typed.split(" ", 1)


def _quoted(word: str) -> str:
    """Return a word as a POSIX shell reads it back, with what a page cannot show spelled as bytes."""
    if printable(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in word.encode(errors="surrogateescape")) + "'"

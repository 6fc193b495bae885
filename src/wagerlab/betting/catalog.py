"""Turning what a user calls a system (a name, a file or a class) into something that can play."""

import copy
import inspect
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from typing import Any

from wagerlab.betting.built_ins import roulette_systems
from wagerlab.betting.hooks import misspellings
from wagerlab.betting.parameters import (
    Settings,
    as_declared,
    as_mapping,
    as_number,
    bind,
    parameter_like,
    parameters_of,
    shown_setting,
)
from wagerlab.betting.places import Number, data_of, place_key, places_of, with_numbers
from wagerlab.betting.python_file import load_class
from wagerlab.core.document import plain
from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.messages import Note
from wagerlab.core.registry import REGISTERED, BuiltIn
from wagerlab.core.setup import ROULETTE, Setup, choice
from wagerlab.core.toml.problems import FileError
from wagerlab.core.toml.syntax import is_toml_name
from wagerlab.games.game import GameEntry
from wagerlab.games.registry import ALL_OPTIONS, GAME_NAMES, GAMES, find_game, read_setup
from wagerlab.roulette.layout import Layout, layout_of

_MOST_LISTED = 40


@dataclass(frozen=True)
class System:
    """A system ready to play: call it, with the table in a game that has one, for a fresh player.

    `source` is what names it on the command line, and `ours` tells that it runs none of the user's code.
    """

    name: str
    source: str
    game: GameEntry
    make: Callable[..., Any]
    ours: bool
    uses_on: bool
    notes: tuple[Note, ...] = ()
    arguments: Mapping[str, object] = field(default_factory=dict)
    written: str | Mapping[str, object] | None = None  # a file's text or data, or a class's source
    changes: Mapping[str, object] = field(default_factory=dict)  # to a file's numbers, by their places

    def __call__(self, *table: object) -> Any:
        """Return a fresh player, with its own copy of any list or dict among the arguments."""
        if not self.arguments:
            return self.make(*table)
        own = {k: copy.deepcopy(v) if type(v) in (list, dict) else v for k, v in self.arguments.items()}
        return self.make(*table, **own)

    def parameters(self) -> dict[str, inspect.Parameter]:
        """Return what `--set` can change, by name: a constructor's parameters, or a file's counters."""
        if counters := getattr(self.make, "counter_starts", None):
            return {name: parameter_like(start) for name, start in counters().items()}
        if not isinstance(self.make, type):
            return {}
        return parameters_of(self.make, 1 + self.game.player_takes_table)

    def places(self) -> dict[str, Number]:
        """Return a file's numbers, which `--set` can change too. A counter outranks a place of its name."""
        if not (self.ours and self.written):
            return {}
        counters = self.parameters()
        return {place: number for place, number in places_of(self.written).items() if place not in counters}

    def given(self) -> dict[str, object]:
        """Return all that was set."""
        return {**self.arguments, **self.changes}

    @property
    def kind(self) -> str:
        """How it was stated: built-in, file or python."""
        return "python" if not self.ours else "built-in" if self.written is None else "file"

    def text(self) -> str | Mapping[str, object] | None:
        """Return its rules as stated: a built-in's sentence, a file, or a class's source if known."""
        return REGISTERED[self.source].rule if self.kind == "built-in" else plain(self.written)

    def wording(self) -> str:
        """Return all the text in which it may name a bet."""
        stated = data_of(self.written or {}) if self.ours else self.written
        return f"{stated} {self.given()}"

    def stakes_whole_units(self) -> bool:
        """Tell whether it is sure to: it is a built-in, and every number in its parameters is whole."""
        numbers = [
            n for value in self.settings().values() for n in (value if isinstance(value, list) else [value])
        ]
        return self.kind == "built-in" and not any(
            isinstance(number, float) and number % 1 for number in numbers
        )

    def settings(self) -> dict[str, object]:
        """Return the parameters in force, defaults included, as JSON values."""
        defaults = {name: p.default for name, p in self.parameters().items() if p.default is not p.empty}
        return {key: shown_setting(value) for key, value in {**defaults, **self.given()}.items()}


def built_ins() -> dict[str, BuiltIn]:
    """Return every built-in system of both games, by name."""
    roulette_systems()
    import_module("wagerlab.betting.best")  # best play is a system too
    return dict(sorted(REGISTERED.items()))


def prepare(system: object, settings: Settings, options: Mapping[str, object]) -> tuple[System, Setup]:
    """Return the system with its parameters set, and its set-up.

    A keyword that is no option's name may be one of the system's parameters.
    """
    game = None if options.get("game") is None else find_game(options["game"], options.get("house"))
    found = find(system, layout := bets_of(game, options.get("wheel")))
    known, options = found.parameters(), dict(options)
    given = {key: options.pop(key) for key in known if key in options and key not in ALL_OPTIONS}
    given |= as_mapping(settings)
    if found.kind == "file" and (others := [key for key in given if as_declared(key, known) not in known]):
        found = _changed(found, {key: given.pop(key) for key in others}, layout)
    arguments = bind(found.name, known, given)
    game = game or found.game
    if game.player is not found.game.player:
        text = "{system} plays {own}, not {game}."
        raise InputError(
            text, "game", code="other-game", system=found.name, own=found.game.name, game=game.name
        )
    return replace(found, game=game, arguments=arguments), read_setup(game, options)


def _changed(system: System, given: Mapping[str, object], layout: Layout) -> System:
    """Return a file's system with other numbers at some of its places."""
    places, changes = system.places(), dict(system.changes)
    for key, value in given.items():
        if not (number := places.get(place_key(key))):
            text = "{name} has no parameter '{key}', and no number at that place.{hint} {known}"
            hint, known = hint_for(key, [system]), what_can_be_set([system])
            raise InputError(
                text, "set", code="unknown-parameter", name=system.name, key=key, hint=hint, known=known
            )
        changes[place_key(key)] = as_number(key, value, number.value)
    data = with_numbers(system.written or {}, changes)
    try:
        changed = _of_changed(json.dumps(data), layout)
    except FileError as error:
        text, typed = "{name} cannot take {typed}. {cause}", ", ".join(f"{k}={v}" for k, v in given.items())
        cause = error.problems[0].cause
        raise InputError(text, "set", code="bad-value", name=system.name, typed=typed, cause=cause) from None
    return replace(system, make=changed.make, notes=changed.notes, changes=changes)


@lru_cache(maxsize=256)  # as a grid comes back to the same numbers with other options
def _of_changed(data: str, layout: Layout) -> System:
    return _of_file(json.loads(data), layout)


def hint_for(key: str, systems: Sequence[System], others: Iterable[str] = ()) -> str:
    """Return a question that names the parameter, the place or the other word that `key` may stand for."""
    names = [*others, *(name for system in systems for name in (*system.parameters(), *system.places()))]
    ending = [name for name in names if name.endswith(f".{place_key(key)}")]
    return f" Did you mean '{ending[0]}'?" if ending else did_you_mean(key, names)


def what_can_be_set(systems: Sequence[System]) -> str:
    """Return a sentence that lists the parameters of some systems, and the numbers in their files."""
    names = {name: name for system in systems for name in system.parameters()}
    for number in (number for system in systems for number in system.places().values()):
        if number.span or not (number.path[0] == "counters" or number.path[-1] == "if"):
            names[number.place] = f"{number.place} (now {number.value})"
    listed = [*names.values()][:_MOST_LISTED] + ["and more"] * (len(names) > _MOST_LISTED)
    return f"You can set {', '.join(listed)}." if names else "There are no parameters."


def bets_of(game: GameEntry | None, wheel: object) -> Layout:
    """Return the layout whose bets a system file may name: a game file's, or else that of `--wheel`."""
    return game.layout if game and game.layout else layout_of(str(wheel or Setup().wheel))


def find(system: object, wheel: object = None) -> System:
    """Return the system for a built-in's name, a path, a system file's data, a player class or a System.

    With `wheel`, a wheel's name or a Layout, a system file's bets are checked against it along with
    everything else in the file.
    """
    if isinstance(system, System):
        return system
    if isinstance(system, type):
        return _of_class(system, system.__name__)
    if isinstance(system, Mapping):
        return _of_file(system, wheel)
    if not isinstance(system, str | os.PathLike):
        hint = " Pass the class itself, not a player made from it." if hasattr(system, "_seat") else ""
        template = "A system is a name, a file or a Player class, not {system!r}.{hint}"
        raise InputError(template, "system", code="not-a-system", system=system, hint=hint)
    text = str(os.fspath(system))
    if match := re.fullmatch(r"(.+\.py)(?::(\w+))?", text, re.IGNORECASE):
        return _of_class(load_class(match[1], match[2]), text)
    if is_toml_name(text):
        return _of_file(text, wheel)
    names = {_key(name): entry for entry in built_ins().values() for name in (entry.name, *entry.aliases)}
    if entry := names.get(_key(text)):
        return System(
            entry.name, entry.name, GAMES[entry.game], entry.player, ours=True, uses_on=_uses_on(entry.player)
        )
    if (game := text.lower()) in GAME_NAMES and game not in GAMES:
        text = "{game} is a game, not a system. Name a system too, with {option.game:{game}}."
        raise InputError(text, "system", code="game-as-system", game=game)
    template = "There is no system '{name}'.{hint}"
    cure = "{command.systems} lists the built-ins; a file's name ends in .toml or .py."
    raise InputError(
        template, "system", code="unknown-system", cure=cure, name=text, hint=did_you_mean(text, built_ins())
    )


def _key(name: str) -> str:
    return re.sub(r"[\s_'’-]", "", name.lower()).replace("è", "e")


def _of_file(source: str | Mapping[str, Any], wheel: object) -> System:
    from wagerlab.betting import files

    kind = wheel if wheel is None or isinstance(wheel, Layout) else choice("wheel", wheel)
    stated = files.from_file(source, kind) if isinstance(source, str) else files.from_data(source, kind)
    typed = source if isinstance(source, str) else stated.name
    game = GAMES[ROULETTE]
    return System(
        stated.name, typed, game, stated.make, True, stated.uses_on, stated.notes, written=stated.text
    )


def from_text(text: str | Mapping[str, Any], layout: Layout) -> System:
    """Return the system in a file's text or data."""
    from wagerlab.betting import files

    return _of_file(files.from_toml(text, layout) if isinstance(text, str) else text, layout)


def _of_class(player: type, source: str) -> System:
    game = next((game for game in GAMES.values() if issubclass(player, game.player)), None)
    if game is None:
        text = "{player} must be a subclass of wagerlab.roulette.Player or higher_lower.Player."
        raise InputError(text, "system", code="not-a-player", player=player.__name__)
    for method in game.player_methods:
        if getattr(player, method) is getattr(game.player, method):
            hints = [
                f" {found.hint()}" for found in misspellings(player, game.player) if found.hook == method
            ]
            raise InputError(
                "{player} needs a {method} method.{hints}",
                "system",
                code="missing-method",
                player=player.__name__,
                method=method,
                hints="".join(hints),
            )
    written = None
    with suppress(OSError, TypeError):
        written = inspect.getsource(player)
    return System(player.__name__, source, game, player, False, _uses_on(player), written=written)


def _uses_on(player: type) -> bool:
    """Tell whether a class says, or its methods show, that it bets where `--on` tells it to."""
    methods = (inspect.getattr_static(player, name, None) for name in dir(player))
    named = any("on" in method.__code__.co_names for method in methods if inspect.isfunction(method))
    return getattr(player, "_uses_on", named)

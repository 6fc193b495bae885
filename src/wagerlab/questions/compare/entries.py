"""The systems of a comparison as the user gave them, each with any settings of its own."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from wagerlab.betting.catalog import System, bets_of, find
from wagerlab.betting.links import is_link, read_link
from wagerlab.betting.parameters import as_declared, as_mapping
from wagerlab.betting.places import place_key
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.messages import Message, Note
from wagerlab.games.game import GameEntry
from wagerlab.games.house import as_rules, rule_key
from wagerlab.games.registry import ALL_OPTIONS, find_game
from wagerlab.questions.compare.sweep import MOST_CELLS, Vary, shown, too_many, varied_games
from wagerlab.questions.run import Run
from wagerlab.roulette.layout import Layout

Values = dict[str, object]  # of options or parameters, by name
Stated = tuple[object, list[str]]  # a system as it was given, and its own key=value words

_KEY = r"[^\W\d][\w.\[\]-]*="
_LENGTHS = {"hours": "rounds", "rounds": "hours"}  # either takes the place of the other


class Entry:
    """Takes one system, its `own` options and parameters, and the `games` of the comparison.

    If the system cannot be found, or no game has its bets, `system` is None and `error` says why.
    """

    def __init__(self, given: object, own: Values, games: Sequence[object]) -> None:
        self.given, self.own = given, own
        self.games: list[GameEntry] = []
        for game in [own["game"]] if "game" in own else games:
            with suppress(WagerlabError):  # a game that is not found fails in its own cells
                self.games.append(find_game(game))
        self.system: System | None = None
        self.error: Message | None = None
        self._runs: dict[str, Run | Message] = {}
        self._checked: dict[Layout, System] = {}
        for layout in [None if game.has_wheel else game.layout for game in self.games] or [None]:
            try:
                self.system, self.error = find(given, layout), None
                break
            except WagerlabError as error:
                self.error = self.error or error.message
        self.source = self.system.source if self.system else str(getattr(given, "__name__", given))[:200]
        self.label = self.system.name if self.system else self.source
        self.parameters = self.system.parameters() if self.system else {}
        self.places = self.system.places() if self.system else {}

    def lists(self) -> list[str]:
        """Return the parameters and the places whose values are lists."""
        usual = {key: p.default for key, p in self.parameters.items()}
        usual |= {place: number.value for place, number in self.places.items()}
        return [key for key, value in usual.items() if isinstance(value, list | tuple)]

    def takes(self, key: str) -> bool:
        """Tell whether the system has this parameter, or a number at this place."""
        named = as_declared(key, self.parameters) in self.parameters or place_key(key) in self.places
        return named or any(p.kind is p.VAR_KEYWORD for p in self.parameters.values())

    def is_rule(self, key: str) -> bool:
        """Tell whether a key is a house rule of one of its games. A parameter of that name outranks it."""
        rules = {rule.name for game in self.games for rule in game.house_rules}
        return rule_key(key) in rules and not self.takes(key)

    def own_house(self) -> Values:
        """Return the house rules among its own settings."""
        return as_rules(self.own.get("house")) | as_rules(
            {k: v for k, v in self.own.items() if self.is_rule(k)}
        )

    def as_given(self, settings: Values) -> System | str:
        """Return the system with the settings that it takes, or what was typed for one that is not found."""
        own = {key: value for key, value in settings.items() if self.takes(key)}
        return replace(self.system, arguments=own) if self.system else self.source

    def with_own(self, settings: Values, options: Values) -> tuple[Values, Values]:
        """Return the settings that it takes and the options, with its own in place of the shared ones."""
        replaced = {*map(place_key, self.own), *map(_LENGTHS.get, self.own)}
        settings = {k: v for k, v in settings.items() if self.takes(k) and place_key(k) not in replaced}
        options = {key: value for key, value in options.items() if key not in replaced}
        for key, value in self.own.items():
            if key != "house" and not self.is_rule(key):
                (options if key in ALL_OPTIONS else settings)[key] = value
        return settings, options

    def run(self, settings: Values, options: Values) -> Run | Message:
        """Return the run at a point of the grid, or why there is none.

        Points that differ only in what this system or its game lacks share one run.
        """
        if not self.system:
            return cast(Message, self.error)
        pairs = (*settings.items(), *options.items())
        point = repr([(key, value if key == "house" else id(value)) for key, value in pairs])
        if point not in self._runs:
            try:
                self._runs[point] = Run.of(self._for(self.system, options), settings, options)
            except WagerlabError as error:
                self._runs[point] = error.message
        return self._runs[point]

    def _for(self, system: System, options: Values) -> System:
        """Return the system, with a file's bets checked against the wheel or the game in the options."""
        if system.kind != "file":
            return system
        layout = bets_of(find_game(options.get("game")), options.get("wheel"))
        if layout not in self._checked:
            self._checked[layout] = find(self.given, layout)
        return self._checked[layout]

    def asked(self, settings: Values, options: Values) -> Values:
        """Return what was asked for, where there is no set-up to describe."""
        own, given = ({key: shown(value) for key, value in part.items()} for part in (settings, options))
        return {"system": self.source, "name": self.label, "set": own, **given}


def read_entries(systems: Sequence[Stated], game: object, vary: Vary) -> list[Entry]:
    """Return an entry for each system, with labels that tell them apart. Takes `game` and `vary` as given."""
    games = varied_games(vary) or [game]
    entries = [Entry(system, as_mapping(own), games) for system, own in systems]
    sources: dict[str, set[str]] = {}
    for entry in entries:
        sources.setdefault(entry.label, set()).add(entry.source)
    seen: Counter[str] = Counter()
    for entry in entries:
        name = entry.source if len(sources[entry.label]) > 1 else entry.label
        entry.label = " ".join([name, *(f"{key}={value}" for key, value in entry.own.items())])
        seen[entry.label] += 1
        entry.label += f" ({seen[entry.label]})" if seen[entry.label] > 1 else ""
    return entries


def unlinked_together(systems: list[Stated], options: Any) -> tuple[list[Stated], Any, list[Note]]:
    """Return the systems with links opened, the options with the first link's, and a note if links differ."""
    links = {at: read_link(str(system)) for at, (system, _) in enumerate(systems) if is_link(system)}
    if not links:
        return systems, options, []
    first, *others = (link.under(options) for link in links.values())
    differing = {name for other in others for name in first | other if first.get(name) != other.get(name)}
    text = "The links differ in {options}. Every system here plays under the first link's game and set-up."
    cure = "To give one its own, write that after its link, as in unit=5."
    names = ", ".join(name.replace("_", " ") for name in sorted(differing))
    notes = [Note("links-differ", text, cure=cure, options=names)] if differing else []
    return (
        [(links[at].system if at in links else it, own) for at, (it, own) in enumerate(systems)],
        first,
        notes,
    )


def with_settings(systems: Sequence[object]) -> list[Stated]:
    """Return each system with the key=value words that follow it, in its own text or as further items."""
    if len(systems) == 1 and isinstance(systems[0], Iterable) and not isinstance(systems[0], str | Mapping):
        systems = list(systems[0])
    if not systems:
        text = "Name the systems to compare, such as martingale and flat."
        raise InputError(text, "system", code="no-system")
    if len(systems) > MOST_CELLS:
        raise too_many()
    found: list[Stated] = []
    for item in systems:
        if not isinstance(item, str) or os.path.isfile(re.sub(r"(?<=\.py):\w+$", "", item)):
            found.append((item, []))
            continue
        for word in re.split(rf"(?<=\S)\s+(?={_KEY})", item):
            if not re.match(_KEY, word):
                found.append((word, []))
            elif found:
                found[-1][1].append(word)
            else:
                text = "There is no file {word}. If it is a setting, write it after its system."
                raise InputError(text, "system", code="setting-first", word=word[:200])
    return found

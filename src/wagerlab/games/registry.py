"""The games that can be named, and reading the options of one."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.setup import OF_SOME_GAMES, Setup
from wagerlab.core.toml.syntax import is_toml_name
from wagerlab.games import cards, roulette
from wagerlab.games import files as game_files
from wagerlab.games.game import GameEntry
from wagerlab.games.house import as_rules
from wagerlab.games.stated import entry_for
from wagerlab.roulette.layout import layout_of

# The games whose rules are code. Every other game is played by roulette's players.
GAMES: dict[str, GameEntry] = {game.name: game for game in (roulette.GAME, cards.GAME)}
# The games with house rules, each as the function in games/ that returns its entry under some.
RULED = {
    "craps-table": "craps.entry:entry",
    "blackjack": "blackjack:blackjack",
    "dice": "dice:dice",
    "crash": "dice:crash",
    "limbo": "dice:limbo",
    "wager": "wager:wager",
}
GAME_NAMES = (*GAMES, *game_files.BUILT_IN, *RULED)

# Every option that some game takes.
_OWNERS = {name: g for g in reversed(GAMES.values()) for name in (*g.options, g.rounds_option)}
ALL_OPTIONS = (*roulette.GAME.options, "beat", "cards", *OF_SOME_GAMES)


def find_game(name: object = None, house: object = None) -> GameEntry:
    """Return the game for a built-in's name, a game file's path or its data, under any house rules it has.

    None is roulette.
    """
    if isinstance(name, str) and (word := game_key(name)) in RULED:
        module, function = RULED[word].split(":")
        entry: GameEntry = getattr(import_module(f"wagerlab.games.{module}"), function)(house)
        return entry
    return _find(name).under(house)


def game_key(name: str) -> str:
    """Return a built-in game's name in its one spelling."""
    return "-".join(name.lower().replace("_", " ").split()).replace("-or-", "-")


def _find(name: object) -> GameEntry:
    if name is None or isinstance(name, GameEntry):
        return name or roulette.GAME
    if isinstance(name, Mapping):
        return entry_for(game_files.from_data(name), None)
    text = str(os.fspath(name) if isinstance(name, os.PathLike) else name)
    if is_toml_name(text):
        return entry_for(game_files.from_file(text), text)
    if (word := game_key(text)) not in GAME_NAMES:
        raise InputError(
            "{option.game} is one of {choices}, or a .toml file, not '{text}'.{hint}",
            "game",
            code="unknown-game",
            choices=", ".join(GAME_NAMES),
            text=text[:200],
            hint=did_you_mean(word, GAME_NAMES),
        )
    return GAMES.get(word) or _built_in(word)


@cache
def _built_in(name: str) -> GameEntry:
    return entry_for(game_files.from_file(game_files.BUILT_IN[name]), name)


def saved_game(options: Mapping[str, Any], text: str | Mapping[str, object] | None) -> GameEntry:
    """Return the game of a saved result, from its options and any file's text that it holds."""
    name = str(options["game"])
    if not text:
        return find_game(name, options.get("house")) if name in GAME_NAMES else _Absent.named(name, options)
    return _from_text(name, text if isinstance(text, str) else json.dumps(text), isinstance(text, str)).under(
        options.get("house")
    )


@lru_cache(maxsize=16)  # as every cell of a comparison asks
def _from_text(name: str, text: str, is_toml: bool) -> GameEntry:
    if is_toml:
        return entry_for(game_files.from_toml(text, name, Path(name).stem), name)
    return entry_for(game_files.from_data(json.loads(text)), None)


class _Absent(roulette.Roulette):
    """Stands in for a game file that a saved result names but does not hold. It knows no odds."""

    @classmethod
    def named(cls, name: str, options: Iterable[str]) -> GameEntry:
        words = replace(roulette.GAME.words, title=Path(name).stem)
        entry = cls(**vars(roulette.GAME))
        return replace(entry, name=name, words=words, options=tuple(options), layout=layout_of("european"))

    def model(self, *_: Any) -> NoReturn:
        raise InputError("The result does not hold the file of {game}.", code="absent-game", game=self.name)

    def best_edge(self, setup: Setup) -> Any:
        return None

    def is_fair(self, setup: Setup) -> bool:
        return False

    def equipment(self, setup: Setup) -> list[str]:
        return [f"changed {setup.wheel} wheel", *super().equipment(setup)[1:]] if self.has_wheel else []


def read_setup(game: GameEntry, options: Mapping[str, object]) -> Setup:
    """Return a game's set-up for options as users give them, and refuse those of another game by name."""
    given = {name: value for name, value in options.items() if value is not None and name != "game"}
    if not as_rules(given.get("house")):
        given.pop("house", None)
    for name in given:
        if name in ALL_OPTIONS and name not in (*game.options, game.rounds_option):
            raise _of_another_game(name, game)
    return game.setup(given)


def _of_another_game(option: str, game: GameEntry) -> InputError:
    if option == "house":
        text = "There are no house rules for {option} to set in {game}. The games that have some are {owner}."
        cure = "Roulette's are {option.wheel} and {option.zero_rule}." if game.has_wheel else "Leave it out."
        owner = ", ".join(RULED)
    else:
        text = "{option} belongs to {owner}, not to {game}."
        cure = "In {game}, give {option.rounds}." if option in ("cards", "shooters") else "Leave it out."
        owner = "craps-table" if option == "shooters" else _OWNERS[option].words.title
    return InputError(text, option, code="other-games-option", cure=cure, owner=owner, game=game.words.title)

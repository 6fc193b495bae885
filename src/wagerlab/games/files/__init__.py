"""Reading game files: a changed wheel or a pay table stated as data, in TOML or as a plain mapping."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wagerlab.core.messages import Message, Note
from wagerlab.core.toml.plain import Data, plain
from wagerlab.core.toml.problems import Problem
from wagerlab.core.toml.syntax import Parsed, parse, read_text
from wagerlab.games.files.layouts import ChangedWheel, PayTable
from wagerlab.games.files.problems import GAME_FILE, MOST_RESULTS, GameFileError
from wagerlab.games.game import GameEntry

__all__ = [
    "BUILT_IN",
    "GameFileError",
    "Stated",
    "from_data",
    "from_file",
    "from_toml",
    "needs_game",
    "states_game",
]

# A file in this folder is a built-in game, named as the file is.
BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("built_in").glob("*.toml"))}

_UNNAMED = "Your game"
_OF_A_SYSTEM = {"progression", "stages", "rules", "wait", "picks", "counters"}


class Stated(NamedTuple):
    """A checked game: its name, what it calls a round if it says, its layout and any likely slips."""

    name: str
    round: str | None
    layout: ChangedWheel | PayTable
    notes: tuple[Note, ...]
    text: str | Data  # as it was written: the file's text, or a mapping's data
    pace: float | None  # rounds an hour
    base: GameEntry | None = None  # the game whose house rules it sets


def from_file(path: str | os.PathLike[str]) -> Stated:
    """Return the game in a TOML file, or raise GameFileError with every mistake in it."""
    text = Path(path).read_text("utf-8") if path in BUILT_IN.values() else read_text(path, GAME_FILE)
    return from_toml(text, str(path), Path(path).stem)


def from_data(data: Mapping[str, object]) -> Stated:
    """Return the game in a mapping with a file's keys, or raise GameFileError."""
    parsed = Parsed(plain(data, GAME_FILE), GAME_FILE)
    return _stated(parsed, parsed.data, _UNNAMED, _UNNAMED.lower())


@lru_cache(maxsize=16)
def from_toml(text: str, label: str = _UNNAMED, fallback_name: str = _UNNAMED.lower()) -> Stated:
    """Return the game in a file's text, or raise GameFileError. `label` is what messages call the file."""
    return _stated(parse(text, GAME_FILE), text, label, fallback_name)


def states_game(data: Data) -> bool:
    """Tell whether a file's data is a game's, and not that of a system with a stray key."""
    if data.keys() & _OF_A_SYSTEM:
        return False
    return isinstance(data.get("results"), dict) or ("base" in data and "bets" not in data)


def needs_game(bet: str) -> Message | None:
    """Return what to say of a name that is no roulette bet, if it is a bet of a built-in game."""
    from wagerlab.games.registry import RULED, find_game

    for game in ("craps-table", *BUILT_IN, *RULED):  # blackjack's table takes a moment to work out
        layout = None if game == "blackjack" and bet not in ("hand", game) else find_game(game).layout
        if isinstance(layout, PayTable) and (layout.has_bet(bet) or bet == game == "blackjack"):
            text = "'{bet}' is not a roulette bet. It needs {option.game:{game}}."
            return Message("needs-game", text, bet=bet, game=game)
    return None


def _stated(parsed: Parsed, text: str | Data, label: str, fallback_name: str) -> Stated:
    from wagerlab.games.files.schema import HouseKeys, check  # worker processes need no pydantic

    data = parsed.data
    for key in ("results", "bets", "weights"):
        if isinstance(table := data.get(key), dict) and len(table) > MOST_RESULTS:
            template = "There are {count:,} {key}, and the limit is {most:,}."
            cure = "Merge the results that pay alike, adding up their weights." * (key == "results")
            cause = Message("too-many", template, cure=cure, count=len(table), key=key, most=MOST_RESULTS)
            raise GameFileError(label, [Problem((key,), cause)])
    if data.keys() & _OF_A_SYSTEM and not data.keys() & {"results", "weights", "pays", "house"}:
        template, cure = (
            "This states a betting system, not a game.",
            "Give it as the system, not as {option.game}.",
        )
        raise GameFileError(label, [Problem((), Message("not-a-game", template, cure=cure))])
    keys = check(data, whole=not parsed.problems)
    if isinstance(keys, list) or parsed.problems:
        raise parsed.error(label, keys if isinstance(keys, list) else ())
    if isinstance(keys, HouseKeys):
        game = keys.game()
        return Stated(keys.name or game.words.title, None, game.layout, (), text, keys.pace, game)
    name = keys.name or fallback_name
    return Stated(name, getattr(keys, "round", "") or None, keys.layout(name), keys.notes(), text, keys.pace)

"""Links that hold a system, its game and its set-up. docs/sharing.md states the format, which is released.

A link comes from a stranger. It holds only data and the names of built-ins, so it runs and opens nothing.
"""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from wagerlab.betting.catalog import built_ins
from wagerlab.core.errors import InputError
from wagerlab.core.setup import OPTIONS
from wagerlab.core.toml.plain import Data
from wagerlab.games.house import as_rules
from wagerlab.games.registry import GAME_NAMES, GAMES, find_game

_MARK, _VERSION = "#system=", "1"
_MOST_CHARACTERS, _MOST_UNPACKED, _LONGEST_OPTION = 50_000, 500_000, 300
_OPTIONS = frozenset(OPTIONS) - {"game", "beat"}
_GAMES = [name for name in GAME_NAMES if name not in GAMES]
_LENGTHS = {"rounds", "hours"}  # either takes the place of the other


class Link(NamedTuple):
    """A built-in's name or a system file's data, the options as typed, and a game's name or data."""

    system: str | Data
    options: Mapping[str, str]
    game: str | Data | None = None

    def fragment(self) -> str:
        """Return what follows a workbench's address to make this link."""
        content = json.dumps({k: v for k, v in self._asdict().items() if v}, separators=(",", ":")).encode()
        letters = base64.b32encode(zlib.compress(content, 9)).decode().rstrip("=").lower()
        if len(content) > _MOST_UNPACKED or len(letters) > _MOST_CHARACTERS:
            text = "This system is too large for a link. Download its file, and share that."
            raise InputError(text, code="link-too-large")
        return f"{_MARK}{_VERSION}.{letters}"

    def under(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Return the link's game and set-up as keywords, with any that are `given` in their place."""
        given = {name: value for name, value in given.items() if value is not None}
        own: dict[str, object] = dict(self.options)
        if given.keys() & _LENGTHS:
            own = {name: value for name, value in own.items() if name not in _LENGTHS}
        house = as_rules(own.pop("house", None))
        if "game" in given:  # which may have no wheel, and other house rules
            game = find_game(given["game"])
            own = {name: value for name, value in own.items() if name in game.options}
            house = {rule.name: house[rule.name] for rule in game.house_rules if rule.name in house}
        if house := house | as_rules(given.get("house")):
            given["house"] = house
        return own | ({"game": self.game} if self.game else {}) | given


def is_link(system: object) -> bool:
    """Tell whether a system is given as a link, whole or not."""
    return isinstance(system, str) and (_MARK in system or bool(re.match(r"\s*https?://", system)))


def unlinked(system: Any, options: Any, without: tuple[str, ...] = ()) -> tuple[Any, Any]:
    """Return a system and its options as they are, or else a link's, `without` some of its options."""
    if not is_link(system):
        return system, options
    link = read_link(system)
    own = {name: value for name, value in link.options.items() if name not in without}
    return link.system, link._replace(options=own).under(options)


def read_link(text: str) -> Link:
    """Return what a link holds. Line breaks in it, and the punctuation after it, do no harm."""
    found = re.match(r"(\d{1,9})\.([a-z2-7]*)", "".join(text.partition(_MARK)[2].lower().split()))
    if found and found[1] != _VERSION:
        text = "This link was made by a newer version of wagerlab. Update this one, or reload the page."
        raise InputError(text, code="link-too-new")
    letters, unpacker, packed, content = found[2] if found else "", zlib.decompressobj(), b"", None
    with suppress(ValueError, zlib.error):
        packed = base64.b32decode(letters[:_MOST_CHARACTERS] + "=" * (-len(letters) % 8), casefold=True)
        packed = unpacker.decompress(packed, _MOST_UNPACKED + 1)
    if len(letters) > _MOST_CHARACTERS or len(packed) > _MOST_UNPACKED:
        text = "This link holds more than a link may. Ask its sender for the system's file."
        raise InputError(text, code="link-too-large")
    with suppress(ValueError, RecursionError):  # encoding it again refuses half a character
        content = json.loads(json.dumps(json.loads(packed), ensure_ascii=False).encode())
    if not (unpacker.eof and isinstance(content, dict) and content.keys() <= {*Link._fields}):
        text = "This link is cut short or damaged. Copy the whole of it, or ask its sender for it again."
        raise InputError(text, code="link-damaged")
    return _checked(content.get("system"), content.get("options", {}), content.get("game"))


def _checked(system: Any, options: Any, game: Any) -> Link:
    if (
        (isinstance(system, dict) or system in [*built_ins()])
        and (isinstance(game, dict) or game in [None, *_GAMES])
        and isinstance(options, dict)
        and options.keys() <= _OPTIONS
        and all(isinstance(value, str) and len(value) <= _LONGEST_OPTION for value in options.values())
    ):
        return Link(system, options, game)
    text = "This link names a system, a game or an option that this version of wagerlab does not have."
    raise InputError(text, code="link-unknown")

"""The list of built-in systems, to which each one adds itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from wagerlab.core.setup import ROULETTE

Class = TypeVar("Class", bound=type)


@dataclass(frozen=True)
class BuiltIn:
    """A built-in system. The first paragraph of its class's docstring is its rule."""

    name: str
    player: type
    game: str
    aliases: tuple[str, ...]

    @property
    def rule(self) -> str:
        """What the system does, in a sentence or two."""
        return " ".join((self.player.__doc__ or "").split("\n\n")[0].split())


REGISTERED: dict[str, BuiltIn] = {}


def built_in(name: str, *aliases: str, game: str = ROULETTE) -> Callable[[Class], Class]:
    """Return a decorator that registers a player class under a name."""

    def register(player: Class) -> Class:
        REGISTERED[name] = BuiltIn(name, player, game, aliases)
        return player

    return register

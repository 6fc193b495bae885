"""The games under way, each under a key that only its page knows."""

import secrets
from typing import Generic, TypeVar

from starlette.exceptions import HTTPException

T = TypeVar("T")

MOST_GAMES = 100


class Rooms(Generic[T]):
    """Keeps the games that were used last."""

    def __init__(self) -> None:
        self._games: dict[str, T] = {}

    def add(self, game: T) -> str:
        """Keep a game, and return its key."""
        key = secrets.token_urlsafe(12)
        self._games[key] = game
        if len(self._games) > MOST_GAMES:
            del self._games[next(iter(self._games))]
        return key

    def __getitem__(self, key: str) -> T:
        if key not in self._games:
            raise HTTPException(404, "This game is over, since wagerlab was restarted. Start a new one.")
        game = self._games[key] = self._games.pop(key)
        return game

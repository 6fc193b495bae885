"""Betting systems for roulette: the built-in progressions, and systems stated in files.

Each built-in is here under its class name, such as `Martingale`, with their base class `Progression`.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wagerlab.betting.progression import Progression as Progression


def _classes() -> dict[str, type]:
    from wagerlab.betting.built_ins import roulette_systems
    from wagerlab.betting.progression import Progression

    players = [Progression, *(entry.player for entry in roulette_systems().values())]
    return {player.__name__: player for player in players}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return sorted(_classes())
    if name[:1].isupper() and name in (classes := _classes()):
        return classes[name]
    raise AttributeError(f"module 'wagerlab.betting' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(_classes())

"""The built-in roulette systems. Each file here registers its own, and nothing else lists them."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from wagerlab.betting.progression import Progression, goes_on_any_bet
from wagerlab.core.registry import REGISTERED, BuiltIn


@cache
def roulette_systems() -> dict[str, BuiltIn]:
    """Return the systems of this folder, by name."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {name: entry for name, entry in REGISTERED.items() if entry.player.__module__.startswith(__name__)}


def progressions() -> dict[str, type[Progression]]:
    """Return the built-ins that a file can name as its progression."""
    return {name: entry.player for name, entry in roulette_systems().items() if goes_on_any_bet(entry.player)}

"""The built-in roulette systems. Each file here registers its own, and nothing else lists them."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from wagerlab.core.registry import REGISTERED, BuiltIn


@cache
def roulette_systems() -> dict[str, BuiltIn]:
    """Return the systems of this folder, by name."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {name: entry for name, entry in REGISTERED.items() if entry.player.__module__.startswith(__name__)}

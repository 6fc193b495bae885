"""What a betting system does to your money: exact where possible, simulated where not."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wagerlab.core.errors import InputError, PlayerError, WagerlabError

if TYPE_CHECKING:
    from wagerlab.lab.analyze import analyze as analyze
    from wagerlab.lab.backtest import backtest as backtest
    from wagerlab.lab.bankroll import bankroll as bankroll
    from wagerlab.lab.bets import bets as bets
    from wagerlab.lab.coaching import hint as hint
    from wagerlab.lab.coaching import review as review
    from wagerlab.lab.compare import compare as compare
    from wagerlab.lab.simulate import simulate as simulate
    from wagerlab.lab.solve import solve as solve
    from wagerlab.lab.spins import spins as spins
    from wagerlab.lab.systems import systems as systems
    from wagerlab.lab.trace import trace as trace

# Loaded on first use, so that playing a game never waits for NumPy.
_HOMES = {
    "hint": "coaching",
    "review": "coaching",
    "analyze": "analyze",
    "compare": "compare",
    "simulate": "simulate",
    "solve": "solve",
    "bankroll": "bankroll",
    "trace": "trace",
    "systems": "systems",
    "bets": "bets",
    "backtest": "backtest",
    "spins": "spins",
}

__all__ = ["InputError", "PlayerError", "WagerlabError"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wagerlab' has no attribute {name!r}")
    return getattr(import_module(f"wagerlab.lab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)

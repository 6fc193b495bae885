"""What a betting system does to your money: exact where possible, simulated where not."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wagerlab.core.errors import InputError, PlayerError, WagerlabError

if TYPE_CHECKING:
    from wagerlab.lab.analysis import analyze as analyze
    from wagerlab.lab.backtesting import backtest as backtest
    from wagerlab.lab.coaching import hint as hint
    from wagerlab.lab.coaching import review as review
    from wagerlab.lab.comparison import compare as compare
    from wagerlab.lab.least_bankroll import bankroll as bankroll
    from wagerlab.lab.listing import bets as bets
    from wagerlab.lab.listing import systems as systems
    from wagerlab.lab.simulation import simulate as simulate
    from wagerlab.lab.solving import solve as solve
    from wagerlab.lab.spins import spins as spins
    from wagerlab.lab.tracing import trace as trace

# Loaded on first use, so that playing a game never waits for NumPy.
_HOMES = {
    "hint": "coaching",
    "review": "coaching",
    "analyze": "analysis",
    "compare": "comparison",
    "simulate": "simulation",
    "solve": "solving",
    "bankroll": "least_bankroll",
    "trace": "tracing",
    "systems": "listing",
    "bets": "listing",
    "backtest": "backtesting",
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

"""The names that a system file may use: bets, quantities, conditions, and its own counters and picks."""

import re
from typing import NamedTuple

from wagerlab.betting.rules.following import TARGETS, chips_after, follows
from wagerlab.core.errors import InvalidBet, did_you_mean
from wagerlab.core.setup import CHOICES
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.names import tidy

QUANTITIES = (
    *("stake", "step", "net", "bankroll", "start", "profit", "cycle profit", "drawdown", "wagered", "spins"),
    *("win streak", "loss streak"),
)
CONDITIONS = ("win", "loss", "push", "hit", "miss", "new high", "at high")
FUNCTIONS = ("min", "max", "floor", "ceil", "gap", "run", "count")

_OTHER_WORDS = {
    **dict.fromkeys(("lose", "lost"), "loss"),
    **dict.fromkeys(("losses", "losses in a row", "losing streak", "miss streak", "misses"), "loss streak"),
    **dict.fromkeys(("wins", "wins in a row", "winning streak", "hit streak"), "win streak"),
    **dict.fromkeys(("balance", "money", "bank"), "bankroll"),
    **dict.fromkeys(("round", "rounds", "spin"), "spins"),
    **dict.fromkeys(("multiplier", "bet"), "stake"),
    **dict.fromkeys(("tie", "draw"), "push"),
    "won": "win",
    "level": "step",
    "peak": "bankroll + drawdown",
    "session profit": "profit",
}


def name_key(name: str) -> str:
    """Return a counter's or a pick's name in its one spelling: lower case, with spaces for underscores."""
    return " ".join(name.lower().replace("_", " ").split())


def refusal_of_name(name: str) -> str | None:
    """Return why a counter or a pick cannot have this name, if it cannot."""
    key = name_key(name)
    if not re.fullmatch(r"[^\W\d_][\w ]{0,59}", name.strip()):
        return "A name starts with a letter and has up to 60 letters, digits, spaces or _."
    if key.partition(" ")[0] == "not" or {"and", "or"} & set(key.split()):
        return "The words and, or and not join conditions, so they cannot be part of a name."
    cure = f"Choose another name, such as my_{key.replace(' ', '_')}."
    if key in QUANTITIES or key in CONDITIONS:
        return f"'{key}' already has a meaning in rules. {cure}"
    if key in TARGETS or (
        tidy(key) == key and any(_refusal(key, w) is None for w in CHOICES["wheel"]) and _fixed(key)
    ):
        return f"'{key}' is the name of a bet. {cure}"
    return None


class Vocabulary(NamedTuple):
    """What one place in a file may name. With no `wheel`, the bets of any wheel will do.

    `later` has the counters or picks that are declared further down, and so cannot be used here. A file with
    a line that could not be read is not `complete`: that line may have declared any name.
    """

    wheel: str | None = None
    counters: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    has_list: bool = False
    complete: bool = True

    def bet(self, name: str) -> str:
        """Return a pick's key, or a bet's name as it is. Raises ValueError for anything else."""
        key = name_key(name)
        if key in self.picks:
            return key
        if not key or key in self.later or key in self.counters:
            raise ValueError(self.unknown(name) if key else "The name of a bet is missing.")
        if (refusal := _refusal(name, self.wheel or "european")) is None:
            return name
        if f"{self.wheel or 'european'} " in refusal:  # another wheel may have this bet
            for other in (other for other in CHOICES["wheel"] if _refusal(name, other) is None):
                if self.wheel is None:
                    return name
                raise ValueError(f"{refusal} It needs --wheel {other}.")
        if not self.complete and re.fullmatch(r"[^\W\d]\w*", name):
            return name
        if hint := did_you_mean(key, self.picks):
            raise ValueError(f"'{name[:60]}' is not a bet or a pick.{hint}")
        raise ValueError(refusal)

    def unknown(self, name: str, called: bool = False) -> str:
        """Return the message for a name that means nothing where it stands, with what was likely meant."""
        key, name = name_key(name), name[:60]
        if key in self.later:
            return f"'{name}' can be used only below the line that declares it."
        if key in self.counters:
            return f"'{name}' is a counter, and a bet or a pick is needed here."
        if called:
            hint = did_you_mean(key, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
            return f"There is no function '{name}'.{hint}"
        if key in FUNCTIONS:
            return f"{key} takes its values in parentheses, as in gap(red), count(red, 10) or max(1, stake)."
        if key in self.picks or (_refusal(name, self.wheel or "european") is None and _fixed(name)):
            return f"'{name}' is a place to bet. Write hit {name}, gap({name}) or count({name}, 10)."
        known = (*self.counters, *QUANTITIES, *CONDITIONS)
        hint = did_you_mean(key, self.counters) or did_you_mean(key, known)
        hint = f" Did you mean '{_OTHER_WORDS[key]}'?" if key in _OTHER_WORDS else hint
        declare = " A number of your own needs a start, as in counters = { size = 1 }."
        return f"There is no quantity, condition or counter '{name}'.{hint or declare}"


def _fixed(name: str) -> bool:
    return not follows(name)


def _refusal(name: str, wheel: str) -> str | None:
    try:
        chips_after(layout_of(wheel), name, "17")
    except InvalidBet as error:
        return str(error)
    return None

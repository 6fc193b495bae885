"""The options that several commands share. Values stay text: the public functions check them."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any

from cyclopts import Group, Parameter

from wagerlab.core.option_names import from_flag

_MONEY = Group("Money and stops", sort_key=1)
_TABLE = Group("Table rules", sort_key=2)


def _option(text: str, group: Group | None = None) -> Parameter:
    return Parameter(help=text, group=group) if group else Parameter(help=text)


SystemName = Annotated[str, _option("A built-in's name, file.toml, file.py or file.py:Class.")]
GameName = Annotated[
    str | None, _option("roulette, higher-lower, baccarat, craps, coin or a game file, such as dice.toml.")
]
Json = Annotated[bool, _option("Print one JSON document.")]
Sessions = Annotated[str | None, _option("How many sessions to simulate.")]
Seed = Annotated[str | None, _option("A whole number that repeats the run.")]
Workers = Annotated[str | None, _option("How many cores to use. Default: all.")]
InsideMin = Annotated[
    str | None, _option("The least on one inside position: a number, split, corner and so on.", _TABLE)
]
InsideMax = Annotated[str | None, _option("The most on one inside position.", _TABLE)]
OutsideMin = Annotated[str | None, _option("The least on one dozen, column or even-money position.", _TABLE)]
OutsideMax = Annotated[str | None, _option("The most on one outside position.", _TABLE)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class SessionOptions:
    """The set-up of a session."""

    game: GameName = None
    set: Annotated[list[str] | None, _option("A parameter of the system, as key=value. Repeatable.")] = None
    on: Annotated[str | None, _option("The bet. Default: black, or a game's first.", _MONEY)] = None
    unit: Annotated[str | None, _option("The size of one unit. Default: 1.", _MONEY)] = None
    bankroll: Annotated[str | None, _option("The money you bring. Default: 100.", _MONEY)] = None
    rounds: Annotated[str | None, _option("The most rounds, or unlimited. Default: 250.", _MONEY)] = None
    cards: Annotated[str | None, _option("The cards of a Higher or Lower turn. Default: 10.", _MONEY)] = None
    goal: Annotated[
        str | None, _option("Leave at this bankroll; +200 or +20% is above the start.", _MONEY)
    ] = None
    stop_loss: Annotated[str | None, _option("Leave once down this much, such as 200 or 20%.", _MONEY)] = None
    trailing_stop: Annotated[str | None, _option("Leave once this far below your peak.", _MONEY)] = None
    hard_stop: Annotated[
        bool | None, _option("Leave rather than make a bet that could pass a stop.", _MONEY)
    ] = None
    visits: Annotated[str | None, _option("Also add up this many sessions, such as 52.", _MONEY)] = None
    beat: Annotated[str | None, _option("Higher or Lower: computer, or a score to beat.", _MONEY)] = None
    wheel: Annotated[str | None, _option("european (default), american, triple-zero, no-zero.", _TABLE)] = (
        None
    )
    zero_rule: Annotated[
        str | None, _option("none (default), la-partage, en-prison, en-prison-lost.", _TABLE)
    ] = None
    table_min: Annotated[str | None, _option("The least on one position.", _TABLE)] = None
    table_max: Annotated[str | None, _option("The most on one position.", _TABLE)] = None
    inside_min: InsideMin = None
    inside_max: InsideMax = None
    outside_min: OutsideMin = None
    outside_max: OutsideMax = None
    table_limit: Annotated[str | None, _option("The most on the whole table.", _TABLE)] = None
    over_max: Annotated[str | None, _option("Over the maximum: cap (default), reset, stop.", _TABLE)] = None
    when_short: Annotated[
        str | None, _option("Over the bankroll: stop (default), all-in, reset.", _TABLE)
    ] = None

    def keywords(self) -> dict[str, Any]:
        """Return the options that were given, as keywords for a public function."""
        return {name: from_flag(name, value) for name, value in asdict(self).items() if value is not None}


NO_OPTIONS = SessionOptions()

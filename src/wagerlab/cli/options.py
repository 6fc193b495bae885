"""The options that several commands share. Values stay text: the public functions check them."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any

from cyclopts import Group, Parameter

from wagerlab.core.errors import InputError

_MONEY = Group("Money and stops", sort_key=1)
_TABLE = Group("Table rules", sort_key=2)
_READING = Group("Reading the file", sort_key=0)
_HIDDEN = Parameter(show=False)


def _option(text: str, group: Group | None = None) -> Parameter:
    return Parameter(help=text, group=group) if group else Parameter(help=text)


SystemName = Annotated[str, _option("A built-in's name, file.toml, file.py, file.py:Class or a shared link.")]
GameName = Annotated[
    str | None,
    _option(
        "roulette, blackjack, craps-table, craps (line bets only), baccarat, dice, crash, limbo, wager, "
        "coin, higher-lower or a game file, such as keno.toml."
    ),
]
HouseRules = Annotated[
    list[str] | None,
    _option("A house rule, as in decks=8, odds=2 or edge=1%. Repeatable; `bets` shows them.", _TABLE),
]
Json = Annotated[bool, _option("Print one JSON document.")]
Report = Annotated[
    str | None, _option("Also write a page with charts (.html), or the charts (.png, .svg, .pdf).")
]
Force = Annotated[bool, _option("Let an output replace a file that is not an earlier one of its kind.")]
Cluster = Annotated[str | None, _option("A Dask scheduler to do the work, as tcp://HOST:PORT.")]
SpinsFile = Annotated[
    str, Parameter(help="Text, CSV, JSON or a spreadsheet; - for standard input.", allow_leading_hyphen=True)
]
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
    set: Annotated[
        list[str] | None, _option("A parameter, or a number in a file, as in wait.misses=4. Repeatable.")
    ] = None
    on: Annotated[str | None, _option("The bet. Default: black, a game's first, or 2x at dice.", _MONEY)] = (
        None
    )
    unit: Annotated[str | None, _option("The size of one unit. Default: 1.", _MONEY)] = None
    bankroll: Annotated[str | None, _option("The money you bring. Default: 100.", _MONEY)] = None
    rounds: Annotated[str | None, _option("The most rounds, or unlimited. Default: 250.", _MONEY)] = None
    hours: Annotated[str | None, _option("The most hours of play, in place of --rounds.", _MONEY)] = None
    pace: Annotated[
        str | None,
        _option(
            "Rounds an hour. Default: roulette 38, blackjack 70, baccarat 72, craps-table 160, craps 48.",
            _MONEY,
        ),
    ] = None
    shooters: Annotated[str | None, _option("At craps-table: leave after this many seven-outs.", _MONEY)] = (
        None
    )
    cards: Annotated[str | None, _option("The cards of a Higher or Lower turn. Default: 10.", _MONEY)] = None
    goal: Annotated[
        str | None, _option("Leave at this bankroll; +200 or +20% is above the start.", _MONEY)
    ] = None
    stop_loss: Annotated[str | None, _option("Leave once down this much, such as 200 or 20%.", _MONEY)] = None
    trailing_stop: Annotated[
        str | None,
        _option('Leave once this far below your peak: 20, 20% (of the start) or "20% of peak".', _MONEY),
    ] = None
    hard_stop: Annotated[
        bool | None, _option("Leave rather than make a bet that could pass a stop.", _MONEY)
    ] = None
    visits: Annotated[str | None, _option("Also add up this many sessions, such as 52.", _MONEY)] = None
    beat: Annotated[str | None, _option("Higher or Lower: computer, or a score to beat.", _MONEY)] = None
    house: HouseRules = None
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
        str | None, _option("Short of the next bet: stop (default), all-in, reset.", _TABLE)
    ] = None

    def keywords(self) -> dict[str, Any]:
        """Return the options that were given, as keywords for a public function."""
        return {name: value for name, value in asdict(self).items() if value is not None}


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class BankrollOptions(SessionOptions):
    """The set-up of a session, without the bankroll."""

    bankroll: Annotated[str | None, _HIDDEN] = None


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class SolveOptions(SessionOptions):
    """The set-up of a session, without what only a system has a use for."""

    on: Annotated[
        str | None, Parameter(help="A bet, a kind of bet such as dozen, or any. Default: black.")
    ] = None
    game: Annotated[str | None, _HIDDEN] = None
    set: Annotated[list[str] | None, _HIDDEN] = None
    house: Annotated[list[str] | None, _HIDDEN] = None
    shooters: Annotated[str | None, _HIDDEN] = None
    cards: Annotated[str | None, _HIDDEN] = None
    trailing_stop: Annotated[str | None, _HIDDEN] = None
    hard_stop: Annotated[bool | None, _HIDDEN] = None
    visits: Annotated[str | None, _HIDDEN] = None
    beat: Annotated[str | None, _HIDDEN] = None
    over_max: Annotated[str | None, _HIDDEN] = None
    when_short: Annotated[str | None, _HIDDEN] = None


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    """What to say about a file where it does not speak for itself."""

    column: Annotated[
        str | None, _option("The results' column: a name, a place from 1, or all.", _READING)
    ] = None
    sheet: Annotated[str | None, _option("The results' sheet: a name or a place from 1.", _READING)] = None
    newest_first: Annotated[bool, _option("The file starts with the latest result.", _READING)] = False
    oldest_first: Annotated[
        bool, _option("The file starts with the earliest, whatever its times.", _READING)
    ] = False
    double_zero: Annotated[str | None, _option("A number that stands for 00, such as 37.", _READING)] = None

    def keywords(self) -> dict[str, Any]:
        """Return the options as keywords for a public function."""
        if self.newest_first and self.oldest_first:
            text = "Give {option:true} or {option:false}, not both."
            raise InputError(text, "newest_first", code="both-orders")
        return {
            "column": self.column,
            "sheet": self.sheet,
            "newest_first": self.newest_first if self.newest_first or self.oldest_first else None,
            "double_zero": self.double_zero,
        }


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Effort:
    """Where the work is done, and on which random numbers."""

    seed: Seed = None
    workers: Workers = None
    cluster: Cluster = None

"""The keywords of the public functions, declared so that an editor completes them and mypy checks them."""

import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal, TypedDict

from wagerlab.betting.catalog import System
from wagerlab.games.game import GameEntry

Amount = float | Decimal | str  # text is read as on the command line, so it may be "+200" or "20%"
SystemName = str | os.PathLike[str] | Mapping[str, Any] | type | System  # a name, a path, data or a class
GameName = str | os.PathLike[str] | Mapping[str, Any] | GameEntry
HouseRules = Mapping[str, object] | Iterable[str] | str  # text is key=value
Wheel = Literal["european", "american", "triple-zero", "no-zero"]
ZeroRule = Literal["none", "la-partage", "surrender", "en-prison", "en-prison-lost"]


class TableOptions(TypedDict, total=False):
    """The money, the stops and the table's rules. None leaves an option at its default."""

    on: object  # a bet's name, a number or an Outcome
    unit: Amount | None
    bankroll: Amount | None
    rounds: int | Literal["unlimited"] | None
    hours: float | str | None
    pace: float | str | None  # rounds an hour
    goal: Amount | None
    stop_loss: Amount | None
    trailing_stop: Amount | None
    hard_stop: bool | None
    wheel: Wheel | None
    zero_rule: ZeroRule | None
    table_min: Amount | None
    table_max: Amount | None
    inside_min: Amount | None
    inside_max: Amount | None
    outside_min: Amount | None
    outside_max: Amount | None
    table_limit: Amount | None
    over_max: Literal["cap", "reset", "stop"] | None
    when_short: Literal["stop", "all-in", "reset"] | None


class Options(TableOptions, total=False):
    """The whole set-up of a session."""

    game: GameName | None
    house: HouseRules | None
    shooters: int | None
    cards: int | None
    visits: int | None
    beat: int | Literal["computer"] | None

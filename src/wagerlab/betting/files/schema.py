"""The keys of a system file and the values that each takes, with every shorthand written out."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Annotated, Any, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    ValidationInfo,
)

from wagerlab.betting.files.problems import shown
from wagerlab.betting.files.targets import chips_after
from wagerlab.betting.progression import MOST_UNITS
from wagerlab.core.errors import InvalidBet, did_you_mean
from wagerlab.core.setup import CHOICES
from wagerlab.roulette.layout import layout_of

LEAVE = "leave"
MOST_IN_A_ROW = 1_000
MOST_STAGES = 200
_SYNONYMS = {
    "losses": "loss",
    "lose": "loss",
    "wins": "win",
    "start again": "restart",
    "reset": "restart",
    "quit": LEAVE,
    "new peak": "new high",
    "profit": "cycle profit",
    "cycle in profit": "cycle profit",
}


class Context(NamedTuple):
    """What values are checked against: the wheel and the stages' names, each None if unknown."""

    wheel: str | None
    stages: Collection[str] | None


def _word(*choices: str) -> PlainValidator:
    def read(value: object) -> str:
        word = " ".join(re.split(r"[\s_-]+", str(value).strip().lower()))
        word = _SYNONYMS.get(word, word)
        if word not in choices:
            listed = ", ".join(map(shown, choices[:-1])) + f" or {shown(choices[-1])}"
            raise ValueError(f"This takes {listed}, not {shown(value)}.{did_you_mean(word, choices)}")
        return word

    return PlainValidator(read)


def _number(least: float, most: int, *, whole: bool = False, word: str | None = None) -> PlainValidator:
    def read(value: Any) -> Any:
        if isinstance(value, str) and value.lower() == word:
            return None
        numeric = isinstance(value, int | float) and not isinstance(value, bool)
        if numeric and least <= value <= most and round(value, 0 if whole else 2) == value:
            return int(value) if whole else value
        span = f"from {least:,} to {most:,}"
        kind = f"a whole number {span}" if whole else f"a number {span} with at most two decimals"
        cure = " Leave out the quotes." if isinstance(value, str) and re.fullmatch(r"[\d.]+", value) else ""
        if isinstance(value, str) and re.fullmatch(r"[\d.]+(,[\d.]+)+", value):
            cure = " Decimals take a point, and a number has no commas in it."
        other = f', or "{word}"' if word else ""
        raise ValueError(f"This takes {kind}{other}, not {shown(value)}.{cure}")

    return PlainValidator(read)


def _format(value: object) -> int:
    if value != 1 or value is True:
        raise ValueError(f"This version of wagerlab reads format = 1, not {shown(value)}.")
    return 1


def _bet_name(name: str, info: ValidationInfo) -> str:
    wheel = info.context.wheel if isinstance(info.context, Context) else None
    if (refusal := _refusal(name, wheel or "european")) is None:
        return name
    if f"{wheel or 'european'} " in refusal:  # another wheel may have this bet
        for other in (other for other in CHOICES["wheel"] if _refusal(name, other) is None):
            if wheel is None:
                return name
            raise ValueError(f"{refusal} It needs --wheel {other}.")
    raise ValueError(refusal)


def _refusal(name: str, wheel: str) -> str | None:
    try:
        chips_after(layout_of(wheel), name, "17")
    except InvalidBet as error:
        return str(error)
    return None


def _one_unit_each(value: object) -> object:
    names = [value] if isinstance(value, str | int) and not isinstance(value, bool) else value
    if isinstance(names, list) and all(type(name) in (str, int) for name in names):
        return dict(Counter(map(str, names)))
    if not isinstance(value, dict):
        raise ValueError(f'This takes bets and their units, as in {{ "dozen 1" = 2 }}, not {shown(value)}.')
    return value


def _stage_name(name: str, info: ValidationInfo) -> str:
    stages = info.context.stages if isinstance(info.context, Context) else None
    if stages is None or name in stages:
        return name
    if len(alike := [stage for stage in stages if stage.lower() == name.lower()]) == 1:
        return alike[0]
    if name.lower() == LEAVE:
        return LEAVE
    spelt = {stage.lower(): stage for stage in (LEAVE, *stages)}
    hint = re.sub("'(.*)'", lambda near: f"'{spelt.get(near[1], near[1])}'", did_you_mean(name, spelt))
    listed = f" The stages are: {', '.join(list(stages)[:12])}. To go home, write {shown(LEAVE)}."
    raise ValueError(f"There is no stage {shown(name)}.{hint or listed}")


def _move(value: object) -> object:
    if not isinstance(value, str | dict):
        raise ValueError(f"A move is a stage's name in quotes, or is in braces; not {shown(value)}.")
    return {"go": value, "reset": True} if isinstance(value, str) else value


def _one_for_each_run(moves: list["Move"]) -> list["Move"]:
    if len({move.after for move in moves}) < len(moves):
        raise ValueError("Two of these moves act at the same time. Give each its own `after`.")
    return moves


Units = Annotated[Any, _number(0.01, MOST_UNITS)]
InARow = Annotated[Any, _number(1, MOST_IN_A_ROW, whole=True)]
Bets = Annotated[dict[Annotated[str, AfterValidator(_bet_name)], Units], BeforeValidator(_one_unit_each)]


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Move(_Keys):
    """What follows a result in a stage."""

    go: Annotated[str, AfterValidator(_stage_name)] | None = None
    reset: bool = False
    multiply: Annotated[Any, _number(0.01, 1_000)] = 1
    add: Annotated[Any, _number(-MOST_UNITS, MOST_UNITS)] = 0
    max: Annotated[Any, _number(1, MOST_UNITS)] = None
    after: InARow = 1
    leave: bool = False


Moves = Annotated[
    list[Annotated[Move, BeforeValidator(_move)]],
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
    AfterValidator(_one_for_each_run),
]


class Stage(_Keys):
    """A layout of chips and its moves."""

    bets: Bets
    paper: bool = False
    win: Moves = Field(default_factory=list)
    loss: Moves = Field(default_factory=list)
    push: Moves = Field(default_factory=list)


class Wait(_Keys):
    """The run on paper that comes before betting."""

    misses: InARow = None
    hits: InARow = None
    on: Bets | None = None
    again: Annotated[Any, _word("win", "loss", "bet", "never")] = None


class SystemFile(_Keys):
    """A whole file, in either form. A `progression` that is no list is left for `checks` to judge."""

    format: Annotated[Any, PlainValidator(_format)] = 1
    name: Annotated[str, Field(max_length=200)] = ""
    description: Annotated[str, Field(max_length=10_000)] = ""
    bets: Bets | None = None
    progression: Annotated[
        Annotated[list[Units], Field(min_length=1), Tag("<list>")] | Annotated[Any, Tag("<built-in>")],
        Discriminator(lambda value: "<list>" if isinstance(value, list) else "<built-in>"),
    ] = Field(default_factory=lambda: [1])
    advance: Annotated[Any, _word("loss", "win")] = None
    back: Annotated[Any, _number(0, MOST_IN_A_ROW, whole=True, word="all")] = None
    at_end: Annotated[Any, _word("restart", "stay", LEAVE)] = "restart"
    wait: Wait | None = None
    reset_on: Annotated[Any, _word("new high", "cycle profit")] = None
    stages: Annotated[dict[str, Stage], Field(min_length=1, max_length=MOST_STAGES)] | None = None

"""What `systems` and `bets` list."""

from collections.abc import Sequence
from dataclasses import dataclass

from wagerlab.results.document import CommandResult, inline


@dataclass(frozen=True)
class ListedParameter:
    """A parameter of a system, for `--set`. One that must be given has no `default`."""

    name: str
    default: object
    meaning: str


@dataclass(frozen=True, kw_only=True)
class ListedSystem:
    """A built-in system. It is a `progression` if it can be put on any bet."""

    name: str
    aliases: Sequence[str]
    game: str
    rule: str
    progression: bool
    parameters: Sequence[ListedParameter]


@dataclass(frozen=True, kw_only=True)
class SystemList(CommandResult):
    """Every built-in system."""

    command: str = "systems"
    systems: Sequence[ListedSystem]


@dataclass(frozen=True)
class Odds:
    """The pockets that a bet `covers`, its `chance` of winning and its house `edge`."""

    covers: Sequence[str]
    chance: float
    edge: float


@dataclass(frozen=True)
class Position:
    """A place on the layout, which `pays` so many to 1."""

    name: str
    kind: str
    pays: int
    odds: Odds = inline()


@dataclass(frozen=True)
class PlacedChips:
    """So many chips on one position."""

    bet: str
    count: int


@dataclass(frozen=True)
class CallBet:
    """Chips on several positions that go by one name, such as voisins."""

    name: str
    kind: str
    chips: Sequence[PlacedChips]
    odds: Odds = inline()


@dataclass(frozen=True)
class WheelSetup:
    """The two options that decide the odds."""

    wheel: str
    zero_rule: str


@dataclass(frozen=True)
class Pocket:
    """A pocket and its colour."""

    pocket: str
    colour: str


@dataclass(frozen=True, kw_only=True)
class BetList(CommandResult):
    """A wheel's pockets in clockwise order, its positions and its call bets."""

    command: str = "bets"
    setup: WheelSetup
    pockets: Sequence[Pocket]
    bets: Sequence[Position]
    call_bets: Sequence[CallBet]

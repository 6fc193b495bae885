"""A checked file made ready for one wheel and unit, so that a round only looks things up."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from wagerlab.betting.built_ins import roulette_systems
from wagerlab.betting.files.targets import chips_after, follows
from wagerlab.betting.progression import Progression, Spread, goes_on_any_bet
from wagerlab.core.constant import Constant
from wagerlab.core.money import CENT, to_ticks
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import Outcome

ONE = 100  # units and multipliers are counted in hundredths
WIN, PUSH, LOSS = 1, 0, -1
RESULTS = {"win": WIN, "push": PUSH, "loss": LOSS}


class Aim(NamedTuple):
    """Where chips go: `first` with no spin before, and `after` each pocket if they follow the last spin."""

    first: Spread
    after: Mapping[str, Spread]


class Move(NamedTuple):
    """What a result does. `go` is a stage's place in the file, and the amounts are in hundredths."""

    go: int | None
    reset: bool
    multiply: int
    add: int
    most: int | None
    leave: bool


class Stage(NamedTuple):
    """Chips, whether they are only on paper, and the moves by result and by the length of its run."""

    aim: Aim
    paper: bool
    moves: Mapping[int, Mapping[int, Move]]


class Wait(NamedTuple):
    """So many of one result in a row on paper, and the results of a bet after which to wait again.

    With `on_restart`, starting again means waiting again too.
    """

    length: int = 0
    result: int = LOSS
    aim: Aim | None = None
    again: tuple[int, ...] = ()
    on_restart: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Plan(Constant):
    """All that the players of one file share. The short form has one stage, without moves."""

    stages: tuple[Stage, ...]
    staged: bool
    wait: Wait
    reset_on: str | None
    advance: int
    stakes: tuple[int, ...]
    back: int | None
    at_end: str
    built_in: type[Progression] | None
    arguments: Mapping[str, Any]
    turned_round: bool


def progressions() -> dict[str, type[Progression]]:
    """Return the built-ins that a file can name as its progression."""
    return {name: entry.player for name, entry in roulette_systems().items() if goes_on_any_bet(entry.player)}


def in_cents(ticks: int, hundredths: int) -> int:
    """Return so many hundredths of an amount, rounded down to the cent but never to nothing."""
    return ticks * hundredths // (ONE * CENT) * CENT or CENT


@lru_cache(maxsize=32)
def plan_of(checked: str, layout: Layout, unit: Decimal, on: str) -> Plan:
    """Return the plan for a file's complete data, given as JSON."""
    data = json.loads(checked)
    aims = _Aims(layout, to_ticks(unit))
    if written := data["stages"]:
        stages = tuple(_stage(stage, list(written), aims) for stage in written.values())
    else:
        stages = (Stage(aims.of(data["bets"] or {on: 1}), False, {}),)
    listed = isinstance(data["progression"], list)
    arguments: dict[str, Any] = {} if listed else data["progression"]
    built_in = None if listed else progressions()[arguments.pop("name")]
    own_way = built_in.advances_on if built_in and built_in.advances_on else "loss"
    advance = RESULTS[data["advance"] or own_way]
    return Plan(
        stages=stages,
        staged=bool(written),
        wait=_wait(data["wait"], (-advance,) if built_in else (), aims) if data["wait"] else Wait(),
        reset_on=data["reset_on"],
        advance=advance,
        stakes=tuple(map(_hundredths, data["progression"])) if listed else (),
        back=data["back"],
        at_end=data["at_end"],
        built_in=built_in,
        arguments=arguments,
        turned_round=advance != RESULTS[own_way],
    )


class _Aims:
    """Makes aims, with one object for equal spreads so that the engine sees one state in them."""

    def __init__(self, layout: Layout, unit: int) -> None:
        self.layout = layout
        self.unit = unit
        self.spreads: dict[tuple[tuple[Outcome, int], ...], Spread] = {}

    def of(self, bets: Mapping[str, float]) -> Aim:
        pockets = self.layout.pockets if any(map(follows, bets)) else ()
        return Aim(self._spread(bets, None), {pocket: self._spread(bets, pocket) for pocket in pockets})

    def _spread(self, bets: Mapping[str, float], pocket: str | None) -> Spread:
        ticks = tuple(
            (outcome, count * in_cents(self.unit, _hundredths(units)))
            for name, units in bets.items()
            for outcome, count in chips_after(self.layout, name, pocket)
        )
        return self.spreads.setdefault(ticks, Spread(ticks))


def _hundredths(number: float) -> int:
    return round(number * ONE)


def _stage(stage: Mapping[str, Any], names: list[str], aims: _Aims) -> Stage:
    moves = {
        sign: {move["after"]: _move(move, names) for move in stage[key]} for key, sign in RESULTS.items()
    }
    return Stage(aims.of(stage["bets"]), stage["paper"], moves)


def _move(move: Mapping[str, Any], names: list[str]) -> Move:
    go = names.index(move["go"]) if move["go"] in names else None
    leave = move["leave"] or (go is None and move["go"] is not None)
    most = move["max"] and _hundredths(move["max"])
    return Move(go, move["reset"], _hundredths(move["multiply"]), _hundredths(move["add"]), most, leave)


def _wait(wait: Mapping[str, Any], usually_again: tuple[int, ...], aims: _Aims) -> Wait:
    again = {None: usually_again, "win": (WIN,), "loss": (LOSS,), "bet": (WIN, LOSS), "never": ()}
    return Wait(
        length=wait["misses"] or wait["hits"],
        result=LOSS if wait["misses"] else WIN,
        aim=aims.of(wait["on"]) if wait["on"] else None,
        again=again[wait["again"]],
        on_restart=wait["again"] != "never",
    )

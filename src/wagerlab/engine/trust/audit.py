"""Getting a table that can be trusted, and using it."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from wagerlab.core.seat import Seat
from wagerlab.core.session import play_out
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import HIDDEN_STATE, TOO_MANY_STATES, Unexplorable, Unsuited
from wagerlab.engine.streams import streams
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.table.walker import Stuck, TableSession
from wagerlab.engine.trust.outside_state import OutsideState

T = TypeVar("T")

_SAMPLE_SEED = 57
_GLANCE_SESSIONS, _GLANCE_ROUNDS, _MOSTLY_NEW = 8, 12, 0.88
_REPLAY_SESSIONS, _REPLAY_ROUNDS, _REPLAY_TOTAL, _REPLAY_COST = 40, 1000, 1500, 200_000


def with_table(model: Model, outside_state: OutsideState, job: Callable[[StateTable], T]) -> T:
    """Return `job(table)`. If no table can be trusted, restore the outside state and raise Unexplorable."""
    if outside_state.obstacle:
        raise outside_state.obstacle
    try:
        for explorer in model.explorers(outside_state.shared):
            try:
                table = StateTable(model, explorer, outside_state)
                result = job(table)
                if outside_state.active:
                    _replay(table)
            except Unsuited:
                continue
            outside_state.check_all()
            return result
    except Unexplorable:
        try:
            outside_state.check_all()  # this cause is the graver one, and has a name
        finally:
            outside_state.restore()
        raise
    raise AssertionError("a model's last explorer suits every player")


def require_repeats(table: StateTable) -> None:
    """Raise Unexplorable if the first rounds of a few sessions hardly ever meet the same state."""
    model, met = table.model, list[int]()
    limits = model.limits._replace(rounds=min(model.limits.rounds, _GLANCE_ROUNDS))
    for draws, _ in streams(_SAMPLE_SEED, range(_GLANCE_SESSIONS), model.draws):
        session = TableSession(table, draws, Seat(model.setup), math.inf)
        with suppress(Stuck):
            play_out(session, limits, lambda: met.append(session.entry))  # noqa: B023
    if 2 * len(met) >= _GLANCE_SESSIONS * _GLANCE_ROUNDS and len(set(met)) > _MOSTLY_NEW * len(met):
        raise Unexplorable(TOO_MANY_STATES, "the player's states hardly ever repeat")


def _replay(table: StateTable) -> None:
    """Play sample sessions both through the table and on the plain loop, and require the same course."""
    model, played, most_cost = table.model, 0, table.cost + _REPLAY_COST
    twins = zip(*(streams(_SAMPLE_SEED, range(_REPLAY_SESSIONS), model.draws) for _ in range(2)), strict=True)
    for (draws, _), (same_draws, seed) in twins:
        limits = model.limits._replace(rounds=min(model.limits.rounds, _REPLAY_ROUNDS))
        session = TableSession(table, draws, Seat(model.setup), most_cost)
        try:
            record = play_out(session, limits)
        except Stuck:  # compare the session as far as it got
            limits = limits._replace(rounds=session.seat.played)
            record = play_out(session, limits)
        if record.rounds > 0 and record[:4] != play_out(model.session(same_draws, seed), limits)[:4]:
            table.outside_state.check()
            raise Unexplorable(HIDDEN_STATE, "the player acts on something that is not in its attributes")
        table.outside_state.check()
        played += record.rounds
        if played > _REPLAY_TOTAL or table.cost > most_cost:
            return

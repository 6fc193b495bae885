"""Getting a table that can be trusted, and using it.

A user's table is audited after it has been used and before the result counts. Some probes are played again
and must come out the same. Then witnesses play it for real: first through every stretch of the
player's code that ran, then, within a budget, to every probed round, and then along every branch.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TypeVar

from wagerlab.core.seat import Seat
from wagerlab.core.session import play_out
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import Unexplorable, Unsuited, too_many_situations
from wagerlab.engine.streams import streams
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.table.walker import StateTableSession, Stuck
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.trust.witness import Witness

T = TypeVar("T")

_SAMPLE_SEED = 57
_GLANCE_SESSIONS, _GLANCE_ROUNDS, _MOSTLY_NEW = 8, 12, 0.88
_REPEATS = 200  # probes
_WITNESS_ROUNDS, _WITNESS_ROUNDS_A_PROBE = 10_000, 1


def with_table(model: Model, outside_state: OutsideState, job: Callable[[StateTable], T]) -> T:
    """Return `job(table)`, or raise Unexplorable if no table can be trusted. Restores the outside state."""
    if outside_state.reach.obstacle:
        raise outside_state.reach.obstacle
    try:
        for explorer in model.explorers(outside_state.shared):
            with suppress(Unsuited):
                return audited(StateTable(model, explorer, outside_state), job)
    except Unexplorable:
        outside_state.restore()  # making an explorer can make a player
        raise
    raise AssertionError("a model's last explorer suits every player")


def audited(table: StateTable, job: Callable[[StateTable], T]) -> T:
    """Return `job(table)` once all that it has added to the table is audited. Restores the outside state."""
    outside_state, is_new = table.outside_state, not table.is_open
    with outside_state.allowing_memos(afresh=is_new):
        first, learned = len(table.probed), outside_state.learned
        try:
            if is_new:
                table.open()
            result = _run(table, job)
            outside_state.check_all()
            if outside_state.active and (is_new or len(table.probed) > first):
                _audit(table, first if outside_state.learned == learned else 0)
        except Unexplorable as found:
            if found.in_order:
                raise
            outside_state.check_all()  # a change outside is the graver cause, and so is using files
            raise (outside_state.obstacle or found) from None
    return result


def require_repeats(table: StateTable, most_cost: float = math.inf) -> None:
    """Raise Unexplorable if a few sessions' first rounds hardly meet a state twice, or cost too much."""
    model, met = table.model, list[int]()
    limits = model.limits.at_most(_GLANCE_ROUNDS)
    for draws, _ in streams(_SAMPLE_SEED, range(_GLANCE_SESSIONS), model.chance):
        session = StateTableSession(table, draws, Seat(model.setup), most_cost)
        with suppress(Stuck):
            play_out(session, limits, lambda: met.append(session.entry))  # noqa: B023
    mostly_new = 2 * len(met) >= _GLANCE_SESSIONS * _GLANCE_ROUNDS and len(set(met)) > _MOSTLY_NEW * len(met)
    if mostly_new or table.cost > most_cost:
        raise too_many_situations()


def _run(table: StateTable, job: Callable[[StateTable], T]) -> T:
    """Return `job(table)`. An error that a copy raised is passed on only if a real player raises one too."""
    try:
        return job(table)
    except (Exception, SystemExit) as error:
        for probe in table.probed:
            if (met := table.errors.get(probe.entry)) and (met is error or met is error.__cause__):
                Witness(table).follow_to_error(probe)
        raise


def _audit(table: StateTable, first: int) -> None:
    """Audit the probes from number `first` on."""
    witness, outside_state = Witness(table), table.outside_state
    samples = witness.samples() if not first else []
    probes, learned = table.probed[first:], outside_state.learned
    Random(_SAMPLE_SEED).shuffle(probes)
    table.repeat_start()
    for probe in probes if learned else probes[:_REPEATS]:
        table.repeat(probe)
        if learned:
            with outside_state.forgetting():
                table.repeat(probe)
    for probe in probes:
        for branch in witness.branches(probe) if probe.novel else ():
            witness.follow(probe, branch)
    for path in samples:
        witness.play(path)
    budget = witness.rounds + _WITNESS_ROUNDS + _WITNESS_ROUNDS_A_PROBE * len(probes)
    for probe, branch in witness.unseen(probes):
        if witness.rounds > budget:
            break
        witness.follow(probe, branch)
    outside_state.check_all()
    if outside_state.learned != learned:
        raise outside_state.blamed("the player changes something that its copies do not")

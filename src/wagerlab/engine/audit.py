"""Getting a table that can be trusted, and using it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from wagerlab.core.session import Limits, play_out
from wagerlab.engine.cursor import symbol_of
from wagerlab.engine.explore import ENDS, FAILS, StateTable
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import HIDDEN_STATE, TOO_MANY_STATES, Unexplorable, Unsuited
from wagerlab.engine.streams import streams
from wagerlab.engine.surroundings import Surroundings

T = TypeVar("T")

_SAMPLE_SEED = 57
_GLANCE_SESSIONS, _GLANCE_ROUNDS, _MOSTLY_NEW = 12, 12, 0.88
_REPLAY_SESSIONS, _REPLAY_ROUNDS, _REPLAY_TOTAL, _REPLAY_COST = 40, 1000, 2500, 100_000


def with_table(model: Model, surroundings: Surroundings, job: Callable[[StateTable], T]) -> T:
    """Return `job(table)`, or raise Unexplorable, with the surroundings as they were, if it cannot be trusted."""
    if surroundings.obstacle:
        raise surroundings.obstacle
    try:
        for explorer in model.explorers(surroundings.shared):
            try:
                table = StateTable(model, explorer, surroundings)
                if surroundings.active:
                    _replay(table)
                result = job(table)
            except Unsuited:
                continue
            surroundings.check_all()
            return result
    except Unexplorable:
        try:
            surroundings.check_all()  # this cause is the graver one, and has a name
        finally:
            surroundings.restore()
        raise
    raise AssertionError("a model's last explorer suits every player")


def require_repeats(table: StateTable) -> None:
    """Raise Unexplorable if the first rounds of a few sessions hardly ever meet the same state."""
    limits = table.model.limits._replace(rounds=min(table.model.limits.rounds, _GLANCE_ROUNDS))
    met: list[int] = []
    for draws, _ in streams(_SAMPLE_SEED, range(_GLANCE_SESSIONS), table.model.draws):
        _walk(table, draws, limits, met)
    if len(met) >= _GLANCE_SESSIONS * _GLANCE_ROUNDS and len(set(met)) > _MOSTLY_NEW * len(met):
        raise Unexplorable(TOO_MANY_STATES, "the player's states hardly ever repeat")


def _replay(table: StateTable) -> None:
    """Play sample sessions both through the table and on the plain loop, and require the same course."""
    model, played = table.model, 0
    sessions = range(_REPLAY_SESSIONS)
    twins = zip(*(streams(_SAMPLE_SEED, sessions, model.draws) for _ in range(2)), strict=True)
    for (draws, _), (same_draws, seed) in twins:
        course = _walk(
            table, draws, model.limits._replace(rounds=min(model.limits.rounds, _REPLAY_ROUNDS)), []
        )
        if course is not None:
            ending, *totals = course
            rounds = totals[0] if ending is None else model.limits.rounds
            record = play_out(model.session(same_draws, seed), model.limits._replace(rounds=rounds))
            table.surroundings.check()
            if totals != list(record[1:4]) or ending not in (None, record.ending):
                raise Unexplorable(HIDDEN_STATE, "the player acts on something that is not in its attributes")
            played += record.rounds
        if played > _REPLAY_TOTAL or table.cost > _REPLAY_COST:
            return


def _walk(
    table: StateTable, draws: Iterator[int], limits: Limits, met: list[int]
) -> tuple[int | None, int, int, int] | None:
    """Return a session's ending (None if it was cut short), rounds, final and wagered; None if it fails."""
    cursor, spent = table.cursor, table.cost
    state, ticks, played, wagered = table.start, limits.start, table.model.first_round, 0
    line = cursor.apply((), table.start_edit) if cursor else ()
    ending: int | None
    while (ending := table.model.limits.ending(ticks, table.refunds[state] > 0, played)) is None:
        if played >= limits.rounds or (played > 0 and table.cost - spent > _REPLAY_COST):
            break
        entry, _ = table.resolve(state, ticks, played, symbol_of(line) if cursor else 0)
        if table.kinds[entry] == FAILS:
            return None
        if table.kinds[entry] >= ENDS:
            ending = table.kinds[entry] - ENDS
            break
        met.append(entry)
        row = table.rows[entry]
        state, gain, edit, _ = row.steps[row.picks[next(draws)]]
        line = cursor.apply(line, edit) if cursor else ()
        ticks, played, wagered = ticks + gain, played + 1, wagered + row.stake
    return ending, played, ticks + table.refunds[state], wagered

"""`wagerlab.trace`: one session, round by round."""

from wagerlab.answers.answer import Answer, Json
from wagerlab.core.errors import InputError
from wagerlab.core.setup import whole
from wagerlab.report.blocks import Block
from wagerlab.report.text.trace import trace_blocks
from wagerlab.results.document import to_json
from wagerlab.results.trace import TraceResult
from wagerlab.runs.catalog import prepare_with
from wagerlab.runs.parameters import Settings
from wagerlab.runs.run import MOST_SESSIONS, Run, read_seed
from wagerlab.runs.trace import traced


class Trace(Answer[TraceResult]):
    """One session. `trace` lists its rounds, and `session` has its ending, rounds and final bankroll."""

    def rows(self) -> list[Json]:
        """Return a dict for each round, ready for `pandas.DataFrame`."""
        return list(to_json(self._record.trace))

    def _blocks(self) -> list[Block]:
        return trace_blocks(self._record)


def trace(
    system: object,
    *,
    set: Settings = None,
    seed: int | str | None = None,
    session: int | str | None = None,
    **options: object,
) -> Trace:
    """Play one session and return every round of it.

    It is the one of that number, counted from 1, that `simulate` plays with this seed, or else the first.
    """
    found, setup, session = prepare_with("session", session, system, set, options)
    run = Run(found, setup)
    number = None if session is None else whole("session", session, 1, MOST_SESSIONS)
    if number and seed is None:
        raise InputError("--session replays a session of an earlier run. Give that run's --seed too.", "seed")
    if run.setup.visits:
        raise InputError("A trace is of one session. Leave out --visits or --trace.", "visits")
    return Trace(traced(run, read_seed(seed), number))

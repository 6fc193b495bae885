"""`wagerlab.trace`: one session, round by round."""

from wagerlab.answers.answer import Answer, Json
from wagerlab.core.errors import InputError
from wagerlab.report.blocks import Block
from wagerlab.report.text.trace import trace_blocks
from wagerlab.results.document import to_json
from wagerlab.results.trace import TraceResult
from wagerlab.runs.parameters import Settings
from wagerlab.runs.run import Run, read_seed
from wagerlab.runs.trace import traced


class Trace(Answer[TraceResult]):
    """One session. `trace` lists its rounds, and `session` has its ending, rounds and final bankroll."""

    def rows(self) -> list[Json]:
        """Return a dict for each round, ready for `pandas.DataFrame`."""
        return list(to_json(self._record.trace))

    def _blocks(self) -> list[Block]:
        return trace_blocks(self._record)


def trace(system: object, *, set: Settings = None, seed: int | str | None = None, **options: object) -> Trace:
    """Play one session, the first that `simulate` plays with this seed, and return every round of it."""
    run = Run.of(system, set, options)
    if run.setup.visits:
        raise InputError("A trace is of one session. Leave out --visits or --trace.", "visits")
    return Trace(traced(run, read_seed(seed)))

"""`wagerlab analyze`."""

from typing import Annotated

from cyclopts import Parameter

from wagerlab.cli.options import NO_OPTIONS, Json, Seed, SessionOptions, Sessions, SystemName, Workers
from wagerlab.cli.output import emit, working


def analyze(
    system: SystemName,
    /,
    *,
    options: SessionOptions = NO_OPTIONS,
    exact: Annotated[bool, Parameter(help="Work longer, and refuse rather than simulate.")] = False,
    sessions: Sessions = None,
    seed: Seed = None,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """What a system does to your money: exactly where that is possible, else by simulation."""
    from wagerlab.lab import analysis

    with working("Analysing") as progress:
        answer = analysis.analyze(
            system,
            exact=exact,
            sessions=sessions,
            seed=seed,
            workers=workers,
            progress=progress,
            **options.keywords(),
        )
    emit(answer, json)

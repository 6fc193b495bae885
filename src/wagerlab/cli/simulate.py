"""`wagerlab simulate`."""

from typing import Annotated

from cyclopts import Parameter

from wagerlab.cli.options import NO_OPTIONS, Json, Seed, SessionOptions, Sessions, SystemName, Workers
from wagerlab.cli.output import emit, working
from wagerlab.lab.answer import Answer


def simulate(
    system: SystemName,
    /,
    *,
    options: SessionOptions = NO_OPTIONS,
    sessions: Sessions = None,
    seed: Seed = None,
    workers: Workers = None,
    engine: Annotated[str, Parameter(help="auto, compiled or python.")] = "auto",
    trace: Annotated[bool, Parameter(help="Print one session round by round instead.")] = False,
    json: Json = False,
) -> None:
    """Play many sessions of a system and estimate how they end."""
    from wagerlab.lab import simulation, tracing

    answer: Answer
    with working("Simulating") as progress:
        if trace:
            answer = tracing.trace(system, seed=seed, **options.keywords())
        else:
            answer = simulation.simulate(
                system,
                sessions=sessions,
                seed=seed,
                workers=workers,
                engine=engine,
                progress=progress,
                **options.keywords(),
            )
    emit(answer, json)

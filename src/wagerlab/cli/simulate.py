"""`wagerlab simulate`."""

from typing import Annotated, Any

from cyclopts import Parameter

import wagerlab
from wagerlab.answers.answer import Answer
from wagerlab.cli.cluster import Cluster, connected
from wagerlab.cli.options import NO_OPTIONS, Json, Seed, SessionOptions, Sessions, SystemName, Workers
from wagerlab.cli.output import emit, working
from wagerlab.cli.reporting import Report, check_report, write_report
from wagerlab.core.errors import InputError


def simulate(
    system: SystemName,
    /,
    *,
    options: SessionOptions = NO_OPTIONS,
    sessions: Sessions = None,
    seed: Seed = None,
    workers: Workers = None,
    cluster: Cluster = None,
    engine: Annotated[str, Parameter(help="auto, compiled or python.")] = "auto",
    trace: Annotated[bool, Parameter(help="Print one session round by round instead.")] = False,
    report: Report = None,
    json: Json = False,
) -> None:
    """Play many sessions of a system and estimate how they end."""
    if trace and report is not None:
        raise InputError("A report is of many sessions. Leave out --trace or --report.", "report")
    check_report(report, system)
    answer: Answer[Any]
    with connected(cluster) as executor, working("Simulating") as progress:
        if trace:
            answer = wagerlab.trace(system, seed=seed, **options.keywords())
        else:
            answer = wagerlab.simulate(
                system,
                sessions=sessions,
                seed=seed,
                workers=workers,
                executor=executor,
                engine=engine,
                progress=progress,
                **options.keywords(),
            )
    write_report(answer, report)
    emit(answer, json)

"""`wagerlab analyze`."""

from typing import Annotated

from cyclopts import Parameter

import wagerlab
from wagerlab.cli.cluster import Cluster, connected
from wagerlab.cli.options import NO_OPTIONS, Json, Seed, SessionOptions, Sessions, SystemName, Workers
from wagerlab.cli.output import emit, working
from wagerlab.cli.reporting import Report, check_report, write_report
from wagerlab.core.errors import InputError


def analyze(
    system: SystemName,
    /,
    *,
    options: SessionOptions = NO_OPTIONS,
    exact: Annotated[bool, Parameter(help="Work longer, and refuse rather than simulate.")] = False,
    sessions: Sessions = None,
    seed: Seed = None,
    workers: Workers = None,
    cluster: Cluster = None,
    csv: Annotated[str | None, Parameter(show=False)] = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """What a system does to your money: exactly where that is possible, else by simulation."""
    if csv is not None:
        raise InputError("An exact analysis has no sessions to list. Use `wagerlab simulate --csv`.", "csv")
    check_report(report, system, options.game)
    with connected(cluster) as executor, working("Analysing") as progress:
        answer = wagerlab.analyze(
            system,
            exact=exact,
            sessions=sessions,
            seed=seed,
            workers=workers,
            executor=executor,
            progress=progress,
            **options.keywords(),
        )
    write_report(answer, report)
    emit(answer, json)

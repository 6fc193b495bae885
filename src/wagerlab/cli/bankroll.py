"""`wagerlab bankroll`."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

import wagerlab
from wagerlab.cli.cluster import Cluster, connected
from wagerlab.cli.options import Json, Seed, SessionOptions, Sessions, SystemName, Workers
from wagerlab.cli.output import emit, working


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class _Options(SessionOptions):
    """The set-up of a session, without the bankroll."""

    bankroll: Annotated[str | None, Parameter(show=False)] = None


_NO_OPTIONS = _Options()


def bankroll(
    system: SystemName,
    /,
    *,
    risk: Annotated[str | None, Parameter(help="The chance of bust that you accept. Default: 1%.")] = None,
    options: _Options = _NO_OPTIONS,
    sessions: Sessions = None,
    seed: Seed = None,
    workers: Workers = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """The least bankroll, in whole units, that keeps the chance of bust as low as you ask."""
    with connected(cluster) as executor, working("Searching") as progress:
        answer = wagerlab.bankroll(
            system,
            risk=risk,
            sessions=sessions,
            seed=seed,
            workers=workers,
            executor=executor,
            progress=progress,
            **options.keywords(),
        )
    emit(answer, json)

"""`wagerlab systems` and `wagerlab bets`."""

from typing import Annotated

from cyclopts import Parameter

import wagerlab
from wagerlab.cli.options import Json
from wagerlab.cli.output import emit


def systems(*, json: Json = False) -> None:
    """List the built-in systems, with the rule and the parameters of each."""
    emit(wagerlab.systems(), json)


def bets(
    *,
    wheel: Annotated[str, Parameter(help="european, american, triple-zero or no-zero.")] = "european",
    zero_rule: Annotated[str, Parameter(help="none, la-partage, en-prison or en-prison-lost.")] = "none",
    json: Json = False,
) -> None:
    """List the roulette bets, with the payout, the chance and the house edge of each."""
    emit(wagerlab.bets(wheel=wheel, zero_rule=zero_rule), json)

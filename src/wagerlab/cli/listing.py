"""`wagerlab systems` and `wagerlab bets`."""

from typing import Annotated

from cyclopts import Parameter

from wagerlab.cli.options import Json
from wagerlab.cli.output import emit


def systems(*, json: Json = False) -> None:
    """List the built-in systems, with the rule and the parameters of each."""
    from wagerlab.lab import listing

    emit(listing.systems(), json)


def bets(
    *,
    wheel: Annotated[str, Parameter(help="european, american, triple-zero or no-zero.")] = "european",
    zero_rule: Annotated[str, Parameter(help="none, la-partage, en-prison or en-prison-lost.")] = "none",
    json: Json = False,
) -> None:
    """List the roulette bets, with the payout, the chance and the house edge of each."""
    from wagerlab.lab import listing

    emit(listing.bets(wheel=wheel, zero_rule=zero_rule), json)

"""`wagerlab systems` and `wagerlab bets`."""

from typing import Annotated

from cyclopts import Parameter

import wagerlab
from wagerlab.cli.options import GameName, Json
from wagerlab.cli.output import emit


def systems(*, json: Json = False) -> None:
    """List the built-in systems, with the rule and the parameters of each."""
    emit(wagerlab.systems(), json)


def bets(
    *,
    game: GameName = None,
    wheel: Annotated[str | None, Parameter(help="european, american, triple-zero or no-zero.")] = None,
    zero_rule: Annotated[
        str | None, Parameter(help="none (default), la-partage, en-prison, en-prison-lost.")
    ] = None,
    json: Json = False,
) -> None:
    """List the bets of roulette or another game, with the payout, the chance and the house edge of each."""
    emit(wagerlab.bets(game=game, wheel=wheel, zero_rule=zero_rule), json)

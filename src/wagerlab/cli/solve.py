"""`wagerlab solve`."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import App, Parameter

import wagerlab
from wagerlab.cli.options import Json, SessionOptions
from wagerlab.cli.output import emit, working
from wagerlab.core.errors import InputError
from wagerlab.core.setup import HIGHER_LOWER

app = App(name="solve", help="The best that anyone could do, and how.")

_HIDDEN = Parameter(show=False)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class _Options(SessionOptions):
    """The set-up of a session, without what only a system has a use for."""

    on: Annotated[
        str | None, Parameter(help="A bet, a kind of bet such as dozen, or any. Default: black.")
    ] = None
    game: Annotated[str | None, _HIDDEN] = None
    set: Annotated[list[str] | None, _HIDDEN] = None
    cards: Annotated[str | None, _HIDDEN] = None
    trailing_stop: Annotated[str | None, _HIDDEN] = None
    hard_stop: Annotated[bool | None, _HIDDEN] = None
    visits: Annotated[str | None, _HIDDEN] = None
    beat: Annotated[str | None, _HIDDEN] = None
    over_max: Annotated[str | None, _HIDDEN] = None
    when_short: Annotated[str | None, _HIDDEN] = None


_NO_OPTIONS = _Options()


@app.command(sort_key=0)
def roulette(
    *,
    options: _Options = _NO_OPTIONS,
    full: Annotated[bool, Parameter(help="Print every row of a long policy.")] = False,
    json: Json = False,
) -> None:
    """The highest chance of reaching --goal, and the bets that attain it."""
    from wagerlab.games.registry import find_game

    keywords = options.keywords()
    game = find_game(keywords.pop("game", None))
    if not game.for_money:
        raise InputError(f"For {game.words.title}, write `wagerlab solve {game.name}`.", "game")
    with working("Solving") as progress:
        answer = wagerlab.solve(game, full=full, progress=progress, **keywords)
    emit(answer, json)


@app.command(sort_key=1)
def higher_lower(
    *,
    cards: Annotated[str | None, Parameter(help="The cards of a turn. Default: 10.")] = None,
    beat: Annotated[str | None, Parameter(help="A score to finish above. Default: the computer's.")] = None,
    json: Json = False,
) -> None:
    """The second player's best chance to win, and the best first move for each card."""
    with working("Solving") as progress:
        answer = wagerlab.solve(HIGHER_LOWER, cards=cards, beat=beat, progress=progress)
    emit(answer, json)

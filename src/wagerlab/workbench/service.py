"""The one function that the pages ask. It knows of no transport, and needs no thread or process.

An answer depends on its request alone, so whatever runs the service may be killed and started again.
"""

import traceback
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import to_json

from wagerlab.core.errors import WagerlabError
from wagerlab.core.messages import speaking
from wagerlab.workbench import (
    amounts,
    backtest,
    cards,
    felt,
    odds,
    requests,
    roulette,
    system_files,
    values,
    watching,
)
from wagerlab.workbench.mistakes import Controls, Mistake, mistakes_in

_MOST_MISTAKES = 50
OUT_OF_MEMORY = (
    "There is not enough memory for this. Try fewer rounds or a larger unit. Nothing of yours is lost."
)


class Route(NamedTuple):
    """What a request must look like, and the function that answers it.

    A `slow` one may take seconds. Its function also takes a progress function, as `odds.Sender` describes.
    """

    body: type[requests.Body]
    answer: Callable[..., object]
    slow: bool = False
    controls: Controls = Controls()


ROUTES = {
    "catalog": Route(requests.Body, lambda _: felt.catalog()),
    "wheel": Route(requests.NamedWheel, lambda asked: felt.wheel(asked.name)),
    "felt": Route(requests.Chips, felt.laid),
    "amounts": Route(requests.TypedText, lambda typed: amounts.readings(typed.text, typed.kind)),
    "analyze": Route(requests.Work, odds.figures, slow=True),
    "worst": Route(requests.Work, odds.worst, slow=True),
    "values": Route(requests.WorkToVary, values.tried, slow=True),
    "report": Route(requests.Work, odds.report, slow=True),
    "watch": Route(requests.WorkToWatch, watching.watched, slow=True),
    "backtest": Route(requests.WorkOnSpins, backtest.backtest, slow=True, controls=backtest.CONTROLS),
    "examples": Route(requests.Body, system_files.examples, slow=True),
    "open": Route(requests.FileToOpen, system_files.opened, slow=True),
    "file": Route(requests.FileToWrite, system_files.written, slow=True),
    "share": Route(requests.Work, system_files.shared, slow=True),
    "link": Route(requests.LinkToOpen, system_files.opened_link, slow=True),
    "game-file": Route(requests.WithGame, system_files.written_game),
    "roulette": Route(roulette.TableRecord, roulette.standing),
    "cards": Route(cards.MatchRecord, cards.standing),
    "hint": Route(cards.MatchRecord, cards.hint, slow=True),
    "review": Route(cards.MatchRecord, cards.review, slow=True),
}


def handle(route: str, body: str | bytes, progress: Callable[[str | None], object] = lambda _: None) -> str:
    """Answer a JSON request with a line of JSON: `{"answer": …}` or `{"errors": [{"field", "message"}]}`.

    During long work `progress` is called now and then: with None, or with `{"estimate": …}`, an early answer
    that a better one will follow. It may stop the work by raising a BaseException that is no Exception.
    """
    if not (found := ROUTES.get(route)):
        return refusal(f"There is no question '{route}'.")
    try:
        request = found.body.model_validate_json(body)
    except ValidationError as error:
        fault = max(error.errors(), key=lambda fault: len(fault["loc"]))
        field = str(fault["loc"][-1]) if fault["loc"] else None
        return refusal(f"{fault['msg']} ({field or 'the request'}).", field)

    def send(estimate: object) -> None:
        progress(None if estimate is None else _line("estimate", estimate))

    named = isinstance(request, requests.WithGame) and isinstance(request.game, str) and request
    with speaking(found.controls.counting(named.round_word()) if named else found.controls):
        try:
            return _line("answer", found.answer(request, send) if found.slow else found.answer(request))
        except WagerlabError as error:
            game = None if route == "open" else getattr(request, "game", None)  # a file's game is its own
            mistakes = mistakes_in(error, getattr(request, "system", None), game)
            spoken = request.spoken if isinstance(request, requests.Work) else str
            return _errors([Mistake(mistake.field, spoken(mistake.message)) for mistake in mistakes])
        except MemoryError:
            return refusal(OUT_OF_MEMORY)
        except Exception as error:
            traceback.print_exc()
            return refusal(f"wagerlab failed on this with {type(error).__name__}. Nothing of yours is lost.")


def refusal(message: str, field: str | None = None) -> str:
    """Return a reply with one error."""
    return _errors([Mistake.of(field, message)])


def is_refusal(reply: str) -> bool:
    """Tell whether a reply lists errors."""
    return reply.startswith('{"errors"')


def _errors(mistakes: Sequence[Mistake]) -> str:
    return _line("errors", list(dict.fromkeys(mistakes))[:_MOST_MISTAKES])


def _line(kind: str, value: object) -> str:
    return to_json({kind: value}, inf_nan_mode="null").decode()

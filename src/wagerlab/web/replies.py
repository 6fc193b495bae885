"""Replies as the pages read them. A refusal is `{"errors": [{"field", "message"}]}`."""

from collections.abc import Sequence

from pydantic_core import to_json
from starlette.responses import Response

from wagerlab.web.mistakes import Mistake

_MOST_MISTAKES = 50


def reply(value: object, status: int = 200) -> Response:
    """Return records, lists and plain values as JSON."""
    return Response(to_json(value, inf_nan_mode="null"), status, media_type="application/json")


def refusal(status: int, message: str, field: str | None = None) -> Response:
    """Return a response with one error."""
    return bad_input([Mistake.of(field, message)], status)


def bad_input(mistakes: Sequence[Mistake], status: int = 422) -> Response:
    """Return the response that lists mistakes, each once."""
    return reply({"errors": list(dict.fromkeys(mistakes))[:_MOST_MISTAKES]}, status)

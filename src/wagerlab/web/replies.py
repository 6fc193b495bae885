"""Refusals as the pages read them: `{"errors": [{"field", "message"}]}`."""

import re

from starlette.responses import JSONResponse

from wagerlab.betting.files import SystemFileError
from wagerlab.core.errors import WagerlabError
from wagerlab.report.blocks import printable
from wagerlab.web.drafts import Draft

_MOST_ERRORS, _LONGEST = 50, 2_000
_IN_WORDS = (
    (r"^--[a-z-]+: ", ""),
    (r" \(--(?:over-max|when-short) [a-z-]+\)", ""),
    (r"(?:\badd )?--(newest|oldest)-first", r"set Order to \1 first"),
    (r"--column all\b", "“all” in Column"),
    (r"\bwith --(column|sheet)\b", r"in the \1 field"),
    (r"\badd --double-zero=(\d+)", r"put \1 in “00 is written as”"),
    (r"\bwrite --goal ", "write "),
    (r"--wheel (european|american|triple-zero|no-zero)", r"the \1 wheel"),
    (r"--(table-(?:min|max))\b", r"\1imum"),
    (r"(?<![\w-])--(?=[a-z])", ""),
    (r"\btable-(?=min|max|limit)", "table "),
)


def refusal(status: int, message: str, field: str | None = None) -> JSONResponse:
    """Return a response with one error."""
    return _response(status, [(field, message)])


def explain(error: WagerlabError, system: object = None) -> JSONResponse:
    """Return the response for bad input. Given the draft, each of its mistakes names its own field."""
    if not isinstance(error, SystemFileError):
        return refusal(422, without_flags(str(error)), getattr(error, "field", None))
    if isinstance(system, Draft):
        return _response(422, [(system.field_of(p.place), without_flags(p.message)) for p in error.problems])
    return _response(422, [("file", str(problem)) for problem in error.problems])


def _response(status: int, errors: list[tuple[str | None, str]]) -> JSONResponse:
    listed = [
        {"field": field and printable(field), "message": printable(message[:_LONGEST])}
        for field, message in errors[:_MOST_ERRORS]
    ]
    return JSONResponse({"errors": listed}, status)


def without_flags(message: str) -> str:
    """Return a message with the command line's flags as plain words."""
    opens_with_flag = message.startswith("--")
    for pattern, words in _IN_WORDS:
        message = re.sub(pattern, words, message)
    return message[:1].upper() + message[1:] if opens_with_flag else message

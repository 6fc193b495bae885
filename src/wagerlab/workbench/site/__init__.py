"""What the static site has in place of the server. This is the Python end of worker.js."""

import time
from collections.abc import Callable
from contextlib import suppress

from wagerlab.workbench.service import OUT_OF_MEMORY, handle, refusal

_GLANCE_SECONDS = 0.03  # asking whether the page still waits takes about a millisecond


class _Abandoned(BaseException):
    """The page waits for this answer no more."""


def warm_up() -> None:
    """Load all that an exact answer needs."""
    handle("analyze", '{"system": {"progression": "martingale"}, "options": {"rounds": 2}}')


def answer(route: str, body: str, send: Callable[[str], None], is_wanted: Callable[[], bool]) -> bool:
    """Send the lines of a reply, unless the page stops waiting for them. Returns whether memory ran out."""
    due = time.monotonic() + _GLANCE_SECONDS

    def progress(line: str | None) -> None:
        nonlocal due
        if line:
            send(line)
        if time.monotonic() >= due:
            if not is_wanted():
                raise _Abandoned
            due = time.monotonic() + _GLANCE_SECONDS

    with suppress(_Abandoned):
        send(reply := handle(route, body, progress))
        return reply == refusal(OUT_OF_MEMORY)
    return False

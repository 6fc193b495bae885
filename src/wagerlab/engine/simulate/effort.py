"""How much work a round of the plain loop is, in lines of Python run, which no clock or machine changes."""

import gc
import sys
from contextlib import suppress
from typing import Any

from wagerlab.core.errors import WagerlabError
from wagerlab.core.session import play_out
from wagerlab.engine.model import Model
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.streams import streams
from wagerlab.engine.trust.rehearsal import Rehearsal

_SEED, _SESSIONS, _ROUNDS, _LINES = 58, 20, 300, 500_000  # the most of each in the sample


class _Enough(BaseException):
    pass


def lines_a_round(model: Model) -> float:
    """Return the lines that a round takes in a small, fixed sample of sessions."""
    tracer, collecting = sys.gettrace(), gc.isenabled()
    gc.disable()  # a collection can run code of its own
    try:
        _count(model)  # fills every cache, as an earlier run in this process may have done
        return _count(model)
    finally:
        sys.settrace(tracer)
        if collecting:
            gc.enable()


def _count(model: Model) -> float:
    lines = rounds = 0

    def trace(*_: object) -> Any:
        nonlocal lines
        lines += 1
        return trace

    def after_round() -> None:
        nonlocal rounds
        rounds += 1
        if rounds >= _ROUNDS or lines >= _LINES:
            raise _Enough

    with suppress(_Enough, WagerlabError, Unexplorable), Rehearsal():
        for draws, seed in streams(_SEED, range(_SESSIONS), model.chance):
            session = model.session(draws, seed)
            sys.settrace(trace)
            try:
                play_out(session, model.limits, after_round)
            finally:
                sys.settrace(None)
    return lines / max(1, rounds)

"""What a worker does with a share of the sessions."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from wagerlab.core.errors import PlayerError
from wagerlab.engine import plain
from wagerlab.engine.audit import with_table
from wagerlab.engine.explore import StateTable
from wagerlab.engine.obstacles import Unexplorable, Unsuited
from wagerlab.engine.parcels import unpack
from wagerlab.engine.surroundings import Surroundings
from wagerlab.engine.tally import Tally
from wagerlab.engine.workers import stop_if_abandoned

_STEP_SECONDS = 0.1  # between looks at whether the share is still wanted

_kept = threading.local()  # the last run that this worker served, so that its table is built once


class _Share:
    def __init__(self, parcel: bytes) -> None:
        self.parcel = parcel
        self.model, self.seed, self.allowance = unpack(parcel)
        self.surroundings = Surroundings(self.model.users_code())
        self.engine: Any = None
        self.step = 1

    def play(self, sessions: range) -> Tally:
        if self.allowance is None:
            return self._in_steps(sessions, self._plain)
        if self.engine:
            with suppress(Unsuited):
                return self._in_steps(sessions, self.engine.play)

        def start(table: StateTable) -> Tally:
            from wagerlab.engine.compiled import CompiledEngine

            self.engine, self.step = CompiledEngine(table, self.seed, self.allowance), 1
            return self._in_steps(sessions, self.engine.play)

        return with_table(self.model, self.surroundings, start)

    def _plain(self, sessions: range) -> Tally:
        return plain.play(self.model, self.seed, sessions, self.surroundings.check)

    def _in_steps(self, sessions: range, play: Callable[[range], Tally]) -> Tally:
        tally = Tally(self.model.limits.start)
        while step := sessions[tally.sessions : tally.sessions + self.step]:
            stop_if_abandoned()
            began = time.monotonic()
            tally.merge(play(step))
            fitting = len(step) * _STEP_SECONDS / max(time.monotonic() - began, 1e-6)
            self.step = max(1, min(4 * max(self.step // 4, len(step)), int(fitting)))
        self.surroundings.check_all()
        return tally


def play_share(parcel: bytes, sessions: range) -> tuple[range, Tally | Unexplorable | PlayerError, float]:
    """Return the sessions, their tally or what stopped them, and the seconds that they took.

    The parcel holds the model, the seed and the compiled engine's allowance, or None for the plain loop.
    """
    share, _kept.share = getattr(_kept, "share", None), None
    if share is None or share.parcel != parcel:
        share = _Share(parcel)
    began = time.monotonic()
    try:
        tally = share.play(sessions)
    except (Unexplorable, PlayerError) as stop:
        return sessions, stop, 0
    _kept.share = share
    return sessions, tally, time.monotonic() - began

"""What a worker process does with a share of the sessions."""

import pickle
import threading
from typing import Any

from wagerlab.engine import plain
from wagerlab.engine.audit import with_table
from wagerlab.engine.explore import StateTable
from wagerlab.engine.obstacles import Unexplorable, Unsuited
from wagerlab.engine.surroundings import Surroundings
from wagerlab.engine.tally import Tally

_kept = threading.local()  # the last run that this worker served, so that its table is built once


class _Share:
    def __init__(self, parcel: bytes) -> None:
        self.parcel = parcel
        self.model, self.seed, self.allowance = pickle.loads(parcel)
        self.surroundings = Surroundings(self.model.users_code())
        self.engine: Any = None

    def play(self, sessions: range) -> Tally:
        if self.allowance:
            try:
                return self._compiled(sessions)
            except (Unexplorable, Unsuited) as obstacle:
                if isinstance(obstacle, Unexplorable) and obstacle.in_order:
                    raise
                self.allowance = self.engine = None
        return plain.play(self.model, self.seed, sessions, self.surroundings.check)

    def _compiled(self, sessions: range) -> Tally:
        from wagerlab.engine.compiled import CompiledEngine

        def start(table: StateTable) -> Tally:
            self.engine = CompiledEngine(table, self.seed, self.allowance)
            return self.engine.play(sessions)  # type: ignore[no-any-return]

        return self.engine.play(sessions) if self.engine else with_table(self.model, self.surroundings, start)


def play_share(parcel: bytes, sessions: range) -> Tally | tuple[str, str]:
    """Return the tally of these sessions, or the code and reason of hidden state that they showed.

    The parcel holds the model, the seed and the compiled engine's allowance, or None for the plain loop.
    """
    share = getattr(_kept, "share", None)
    if share is None or share.parcel != parcel:
        share = _kept.share = _Share(parcel)
    try:
        return share.play(sessions)
    except Unexplorable as obstacle:
        _kept.share = None
        return obstacle.code, obstacle.reason

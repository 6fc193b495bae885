"""A seat that notes what a player looks at."""

from decimal import Decimal
from random import Random
from typing import NoReturn

from wagerlab.core.seat import Seat
from wagerlab.engine.model import BANKROLL, ROUND
from wagerlab.engine.obstacles import OWN_CHANCE, UNCOPYABLE, Unexplorable
from wagerlab.engine.trust.rehearsal import signal, stop


class WatchedSeat(Seat):
    """`reads` gathers BANKROLL and ROUND as the player asks for them."""

    __slots__ = ("reads",)
    reads: int

    def bankroll(self) -> Decimal:
        """Return the money in hand, and note the look."""
        self.reads |= BANKROLL
        return super().bankroll()

    def rounds_left(self) -> float:
        """Return the rounds still to play, and note the look where they ever change."""
        if self.setup.rounds is not None:
            self.reads |= ROUND
        return super().rounds_left()

    def rng(self) -> Random:
        """Return a generator, and signal that a table has no room for a player's own chance."""
        signal(Unexplorable(OWN_CHANCE, "the player draws on chance of its own"))
        return Random(0)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        stop(Unexplorable(UNCOPYABLE, "the player makes copies of itself, which wagerlab cannot follow"))

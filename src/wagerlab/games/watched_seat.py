"""A seat that notes what a player looks at."""

from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import NoReturn

from wagerlab.core.seat import Seat
from wagerlab.core.setup import Setup
from wagerlab.engine.model import BANKROLL, ROUND
from wagerlab.engine.obstacles import OWN_CHANCE, TOO_MANY_STATES, UNCOPYABLE, Unexplorable
from wagerlab.engine.trust.rehearsal import signal, stop


def _not_followed() -> Unexplorable:
    return Unexplorable(TOO_MANY_STATES, "the player looks at how much it has wagered")


class WatchedSeat(Seat):
    """`reads` gathers BANKROLL and ROUND as the player asks for them.

    `on_wagered` is signalled at a look at the amount wagered, and is None where that is part of the state.
    """

    __slots__ = ("on_wagered", "reads")

    def __init__(self, setup: Setup, on_wagered: Callable[[], BaseException] | None = _not_followed) -> None:
        super().__init__(setup)
        self.reads = 0
        self.on_wagered = on_wagered

    def total_wagered(self) -> Decimal:
        """Return the total of all stakes, and signal if the table does not follow it."""
        if self.on_wagered:
            signal(self.on_wagered())
        return super().total_wagered()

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

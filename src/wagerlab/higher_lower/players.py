"""Players of Higher or Lower."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self

from wagerlab.core.player_base import PlayerBase
from wagerlab.core.registry import built_in
from wagerlab.core.seat import Seat
from wagerlab.core.setup import HIGHER_LOWER, Setup
from wagerlab.higher_lower.turn import STARTING_POINTS, USUAL_CARDS, Guess, Turn

_ALONE = Setup.of(game=HIGHER_LOWER, bankroll=STARTING_POINTS, rounds=USUAL_CARDS)
_SEAT: ContextVar[Seat | None] = ContextVar("seat", default=None)


@contextmanager
def seated_at(seat: Seat) -> Iterator[None]:
    """Give `seat` to the players made meanwhile, so that their constructors can already use it."""
    token = _SEAT.set(seat)
    try:
        yield
    finally:
        _SEAT.reset(token)


class Player(PlayerBase):
    """A way to play. A subclass writes `guess` and `bet`, and can read `setup` and draw from `rng`."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        """Seat the player, so that a subclass's constructor has nothing to call."""
        player = super().__new__(cls)
        player._seat = _SEAT.get() or Seat(_ALONE)
        return player

    def guess(self, turn: Turn) -> Guess | str:
        """Return "higher" or "lower" for the card in `turn`."""
        raise NotImplementedError(f"{type(self).__name__} needs a guess method.")

    def bet(self, turn: Turn) -> int:
        """Return a whole number from `turn.min_bet` to `turn.max_bet`."""
        raise NotImplementedError(f"{type(self).__name__} needs a bet method.")


@built_in("computer", game=HIGHER_LOWER)
class Computer(Player):
    """Higher below 7 and lower otherwise, always with the least bet."""

    def guess(self, turn: Turn) -> Guess:
        """Return higher below 7, else lower."""
        return Guess.HIGHER if turn.card.rank < 7 else Guess.LOWER

    def bet(self, turn: Turn) -> int:
        """Return the least bet."""
        return turn.min_bet

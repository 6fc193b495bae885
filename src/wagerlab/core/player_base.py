"""What the players of every game can read: views of their seat."""

from collections.abc import Callable
from decimal import Decimal
from numbers import Integral
from typing import Any, Generic, TypeVar

from wagerlab.core.seat import Seat

T = TypeVar("T")


class _FromSeat(Generic[T]):
    """A read-only view of the seat that gives way to a player's own attribute of the same name."""

    def __init__(self, read: Callable[[Seat], T]) -> None:
        self.read = read

    def __get__(self, player: "PlayerBase", owner: type | None = None) -> T:
        return self if player is None else self.read(player._seat)


class PlayerBase:
    """What players of both games can read: `setup`, the total `wagered`, and `rng`, a seeded generator."""

    _seat: Seat

    setup = _FromSeat(lambda seat: seat.setup)
    wagered = _FromSeat(lambda seat: seat.total_wagered())
    rng = _FromSeat(lambda seat: seat.rng())


class PlayerWithBankroll(PlayerBase):
    """A player that can also read its `bankroll` and `rounds_left`."""

    @property
    def rounds_left(self) -> Any:
        """The rounds still to play. Set outside a session, it counts down as they are played.

        In a session, a value that the player sets is its own attribute, and the game leaves it alone.
        """
        own = vars(self)
        if "rounds_left" not in own:
            return self._seat.rounds_left()
        if "_counted_from" not in own:
            return own["rounds_left"]
        return max(0, own["rounds_left"] - (self._seat.played - own["_counted_from"]))

    @rounds_left.setter
    def rounds_left(self, rounds: Any) -> None:
        own, seat = vars(self), getattr(self, "_seat", None)
        played = seat.played if seat else 0
        just_set = "rounds_left" in own and played - own.get("_counted_from", played) <= 1
        if seat is None or seat.in_play is not None or not isinstance(rounds, Integral):
            own.pop("_counted_from", None)
        elif just_set and rounds == self.rounds_left - 1:
            # `rounds_left -= 1` is counting by hand, so the game must not count the rounds as well.
            rounds = own["rounds_left"] - 1
            own.pop("_counted_from", None)
        else:
            own["_counted_from"] = played
        own["rounds_left"] = rounds

    @property
    def bankroll(self) -> Decimal:
        """The money in hand, without stakes held in prison."""
        return self._seat.bankroll()

    @bankroll.setter
    def bankroll(self, amount: object) -> None:
        self._seat.give(amount)

"""A player's place at either game: the money, the rounds played and a source of chance."""

import math
from collections.abc import Callable
from decimal import Decimal
from numbers import Integral
from random import Random
from typing import Any, Generic, TypeVar

from wagerlab.core.errors import InputError
from wagerlab.core.money import to_money, to_ticks
from wagerlab.core.setup import Setup

T = TypeVar("T")

PICK_STREAM = 0x5851F42D4C957F2D  # sets the stream of random picks apart from the wheel's
_WORD = 2**64 - 1


class Seat:
    """What the game keeps for a player, in ticks. Takes the set-up and a seed for the player's own chance.

    A player sees its seat only through the methods, which lets the engine learn what a decision rests on.
    """

    __slots__ = (
        "_rng",
        "_stream",
        "held",
        "in_play",
        "log",
        "may_risk",
        "played",
        "released",
        "seed",
        "setup",
        "ticks",
        "wagered",
    )

    def __init__(self, setup: Setup, seed: int | None = None) -> None:
        self.setup = setup
        self.seed = seed
        self.ticks = to_ticks(setup.bankroll)
        self.played = 0
        self.wagered = 0
        self.may_risk: float = math.inf  # the most that a hard stop lets the next round stake
        self.held: tuple[tuple[Any, int], ...] = ()  # stakes in prison, as (outcome, ticks)
        self.released = 0  # from prison, by the last spin
        self.in_play: bool | None = None  # None outside a session; False while a player is being made
        self.log: object = None  # what a system file did in the last round, for a trace
        self._rng: Random | None = None
        self._stream: int | None = None

    def bankroll(self) -> Decimal:
        """Return the money in hand."""
        return to_money(self.ticks)

    def total_wagered(self) -> Decimal:
        """Return the total of all stakes so far."""
        return to_money(self.wagered)

    def rounds_left(self) -> float:
        """Return the rounds still to play: a whole number, or infinity."""
        return math.inf if self.setup.rounds is None else self.setup.rounds - self.played

    def rng(self) -> Random:
        """Return the player's own generator."""
        if self._rng is None:
            self._rng = Random(self.seed)
        return self._rng

    def draw(self, count: int) -> int:
        """Return a number from 0 to `count` - 1 for a system file's random pick.

        It comes from a SplitMix64 stream, which the compiled engine can follow as it cannot follow `rng`.
        """
        if self._stream is None:
            unseeded = self.rng().getrandbits(64)  # asking for `rng` shows the engine that chance is used
            self._stream = unseeded if self.seed is None else self.seed ^ PICK_STREAM
        z = self._stream = (self._stream + 0x9E3779B97F4A7C15) & _WORD
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 & _WORD
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB & _WORD
        return ((z ^ (z >> 31)) >> 16) * count >> 48

    def refund(self) -> int:
        """Return the ticks that come back on leaving: half of what is held."""
        return sum(ticks for _, ticks in self.held) // 2 if self.held else 0

    def give(self, amount: object) -> None:
        """Set the bankroll, which only works outside a session."""
        if self.in_play:
            raise InputError("The game moves the money, so a player must not set self.bankroll.")
        if self.in_play is None:
            ticks = to_ticks(amount)
            if ticks < 0:
                raise InputError("A bankroll is never negative.")
            self.ticks = ticks


class _FromSeat(Generic[T]):
    """A read-only view of the seat that gives way to a player's own attribute of the same name."""

    def __init__(self, read: Callable[[Seat], T]) -> None:
        self.read = read

    def __get__(self, player: "Seated", owner: type | None = None) -> T:
        return self if player is None else self.read(player._seat)


class Seated:
    """What players of both games can read: `setup`, the total `wagered`, and `rng`, a seeded generator."""

    _seat: Seat

    setup = _FromSeat(lambda seat: seat.setup)
    wagered = _FromSeat(lambda seat: seat.total_wagered())
    rng = _FromSeat(lambda seat: seat.rng())


class Funded(Seated):
    """A seated player that can also read its `bankroll` and `rounds_left`."""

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

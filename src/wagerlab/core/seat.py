"""A player's place at either game: the money, the rounds played and a source of chance."""

import math
from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import Any, Protocol

from wagerlab.core.errors import InputError
from wagerlab.core.money import to_money, to_ticks
from wagerlab.core.setup import Setup

PICK_STREAM = 0x5851F42D4C957F2D  # sets the stream of random picks apart from the wheel's
_WORD = 2**64 - 1


class Staying(Protocol):
    """Bets that cannot be taken from the table, and are played to their end on leaving. It can be hashed."""

    @property
    def ticks(self) -> int:
        """What they come to, which is part of the bankroll but reaches no goal."""

    def after(self, draw: int) -> "tuple[Staying | None, int, int]":
        """Return those that a draw leaves, what it gains and the stakes that it decides."""


class Seat:
    """What the game keeps for a player, in ticks. Takes the set-up and a seed for the player's own chance.

    A player sees its seat only through the methods, so that `WatchedSeat` can record what it reads.
    """

    __slots__ = (
        "_rng",
        "_stream",
        "held",
        "in_play",
        "log",
        "may_risk",
        "net",
        "next_draw",
        "played",
        "released",
        "seed",
        "setup",
        "stake",
        "standing",
        "staying",
        "ticks",
        "wagered",
    )

    next_draw: Callable[[], int]  # which a game whose bets stay must give

    def __init__(self, setup: Setup, seed: int | None = None) -> None:
        self.setup = setup
        self.seed = seed
        self.ticks = to_ticks(setup.bankroll)
        self.played = 0
        self.wagered = 0
        self.may_risk: float = math.inf  # the most that a hard stop lets the next round stake
        self.held: tuple[tuple[Any, int], ...] = ()  # stakes in prison, as (outcome, ticks)
        self.standing: Any = None  # what else the game keeps from round to round, as an immutable value
        self.staying: Staying | None = None
        self.stake = 0  # on the table in the last round
        self.net = 0  # what that stake won or lost
        self.released = 0  # what came back from prison besides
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

    def leave(self) -> int:
        """Play the bets that stay to their end, and return the final bankroll."""
        while self.staying:
            self.staying, gain, decided = self.staying.after(self.next_draw())
            self.ticks, self.wagered = self.ticks + gain, self.wagered + decided
        return self.ticks + self.refund()

    def give(self, amount: object) -> None:
        """Set the bankroll outside a session. In one, a constructor's try is ignored, and any other fails."""
        if self.in_play:
            text = "The game moves the money, so a player must not set self.bankroll."
            raise InputError(text, code="sets-bankroll")
        if self.in_play is None:
            ticks = to_ticks(amount)
            if ticks < 0:
                raise InputError("A bankroll is never negative.", code="negative-bankroll")
            self.ticks = ticks


def seated(setup: Setup, seed: int | Seat) -> Seat:
    """Return a fresh seat with that seed, or the seat that is given in its place."""
    return seed if isinstance(seed, Seat) else Seat(setup, seed)

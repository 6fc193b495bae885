"""Roulette players."""

from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

from wagerlab.core.money import TICKS
from wagerlab.core.player_base import PlayerWithBankroll
from wagerlab.core.seat import Seat
from wagerlab.core.session import least_bet
from wagerlab.core.setup import Setup
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table


class Hints(NamedTuple):
    """What one of wagerlab's own players tells the engine, so that it is explored sooner.

    Two draws with the same of the `marks` are told apart only by the bets that are placed. A `flat` player
    has only immutable attributes. `cost` is about how many microseconds a round takes beyond the usual.
    `ceilings` names attributes, each with a value that plays just as any higher one does.
    """

    marks: tuple[int, ...] = ()
    flat: bool = False
    cost: float = 0.0
    ceilings: tuple[tuple[str, float], ...] = ()


class Player(PlayerWithBankroll):
    """A betting system. Takes the table; a subclass writes `place_bets` and whatever else it needs.

    The game moves the money. A player can read `bankroll`, `wagered`, `rounds_left` and `setup`, and draw
    from `rng`.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        seat = table.new_seat() if hasattr(table, "new_seat") else None  # a stand-in table may have none
        self._seat = seat if isinstance(seat, Seat) else Seat(Setup(rounds=None))

    def place_bets(self) -> None:
        """Put this round's bets, if any, on `self.table`."""
        raise NotImplementedError(f"{type(self).__name__} needs a place_bets method.")

    def win(self, bet: Bet) -> None:
        """Hear that a bet won. It has been paid."""

    def lose(self, bet: Bet) -> None:
        """Hear that a bet lost, wholly or in part. A push is told to neither `win` nor `lose`."""

    def observe(self, spin: Spin) -> None:
        """See the spin, last of all, whether or not there was a bet."""

    def playing(self) -> bool:
        """Return False to leave the table.

        In a loop of your own it is also False once `rounds_left` is 0 or the player is bust.
        """
        try:
            if (seat := self._seat).in_play is not None:
                return True
        except AttributeError:  # a subclass that did not call this constructor has no money
            return True
        out_of_time = isinstance(self.rounds_left, Real) and self.rounds_left <= 0
        return not out_of_time and seat.ticks >= max(least_bet(seat.setup), self._ticks_needed())

    def _ticks_needed(self) -> int:
        """Return what the next bets will come to, where that is known before they are placed."""
        return 0

    def _pushed(self, bet: Bet) -> None:
        """Hear that a bet came back. Only a system file listens, to count what it has wagered."""

    def _outcomes(self) -> Iterable[Outcome]:
        """Return all that this player can ever bet on. Only wagerlab's own systems are asked."""
        return self.table.layout.covers

    def _hints(self) -> Hints:
        """Return what makes exploring quicker. Only wagerlab's own systems are asked."""
        return Hints()

    def _take_over(self, earlier: "Player") -> None:
        """Learn what belongs to the session from the player that this fresh one replaces in mid-session."""


class Passenger57(Player):
    """Always bets 1 on black. Takes the table. Also named PlayerStub."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.black = Outcome("Black", 1)

    def place_bets(self) -> None:
        """Bet 1 on the outcome kept in `black`."""
        self.table.place_bet(Bet(1, self.black))

    def _ticks_needed(self) -> int:
        return TICKS


PlayerStub = Passenger57

"""A roulette session: a fresh player whose bets are made to fit the table and the bankroll."""

from collections.abc import Callable, Sequence
from copy import copy

from wagerlab.core.errors import InvalidBet, PlayerError, blame
from wagerlab.core.money import CENT
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.game import Game, Spinner
from wagerlab.roulette.limits import table_limits
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table

# A Player class, or anything else that makes a player from a table.
System = Callable[[Table], Player]


class SessionTable(Table):
    """A table that takes bets of any size, for the session to adjust. Takes the session's seat."""

    def __init__(self, seat: Seat) -> None:
        self._lay(seat.setup)
        self._seat = seat
        self._open = False

    def place_bet(self, bet: Bet) -> None:
        """Note a bet, which must be on the layout."""
        try:
            known = bet.outcome.key in self.layout.keys
        except AttributeError:
            known = False
        if not (known and self._open):
            self._check_outcome(bet)
            raise InvalidBet("No more bets: a player places its bets in place_bets only.")
        self._bets.append(bet)

    def clear(self) -> None:
        """Take all bets off the table, leaving the session its list of them."""
        self._bets = []

    def new_seat(self) -> Seat:
        """Return the session's one seat."""
        return self._seat


class Session(Game):
    """One visit to the table, to be run by `play_out`. Takes the system, the wheel and a fresh seat.

    After a round, `asked` has the bets that the player named, `placed` those that were played, `spin` the
    result and `restarted` whether the player was replaced. `needed` is the least bankroll that covers them,
    and `risked` the largest stake that a hard stop had to allow.
    """

    table: SessionTable

    def __init__(self, system: System, wheel: Spinner, seat: Seat) -> None:
        super().__init__(wheel, SessionTable(seat))
        self.system = system
        self.seat = seat
        inside, outside, self.limit = self.limits = table_limits(seat.setup)
        self._floor = min(inside.least, outside.least)
        # Every position takes a stake between these two.
        self._least, self._most = max(inside.least, outside.least), min(inside.most, outside.most)
        self._hard_stop = seat.setup.hard_stop
        self.asked: Sequence[Bet] = ()
        self.placed: Sequence[Bet] = ()
        self.spin: Spin | None = None
        self.restarted = False
        self.needed = self.risked = 0
        try:
            self.player = self.new_player()
        except (Exception, SystemExit) as error:
            raise blame(error, "before round 1")  # noqa: B904 (blame sets the cause)

    def new_player(self) -> Player:
        """Return a player in its opening state."""
        self.seat.in_play = False
        player = self.system(self.table)
        self.seat.in_play = True
        if not hasattr(player, "table"):
            raise PlayerError(f"{type(player).__name__}.__init__ must call super().__init__(table).")
        player._seat = self.seat
        return player

    def play_round(self) -> Ending | None:
        """Play one round, or return the ending that prevents it."""
        ending = self.take_bets()
        if ending is None:
            self.spin = self._settle(self.player, self.seat, self.placed, self.wheel.next())
        return ending

    def take_bets(self) -> Ending | None:
        """Have the player name its bets and adjust them, or return the ending that follows instead."""
        self.restarted = False
        self.needed, self.risked = self._floor, 0
        if not (staying := self.player.playing()):
            if staying is None:
                raise PlayerError(f"{type(self.player).__name__}.playing must return True or False.")
            return Ending.QUIT
        bankroll = self.seat.ticks
        if bankroll < self._floor:  # only a stake in prison keeps such a player at the table
            self.asked = self.placed = ()
            return None
        bets = self.asked = self._ask()
        if len(bets) == 1 and self._least <= (stake := bets[0].ticks) <= self._most and stake <= bankroll:
            self.needed = self.risked = stake  # the usual round, in which nothing needs adjusting
            if self._hard_stop and stake > self.seat.may_risk:
                return Ending.STOP_LOSS
        elif bets:
            adjusted = self._adjust(bets, bankroll)
            if isinstance(adjusted, Ending):
                return adjusted
            bets = adjusted
        self.placed = self.table._bets = bets
        return None

    def _ask(self) -> list[Bet]:
        table = self.table
        table._open = True
        self.player.place_bets()
        table._open = False
        return table._bets

    def _adjust(self, asked: list[Bet], bankroll: int) -> list[Bet] | Ending:
        setup = self.seat.setup
        bets = self._raise(asked)
        if self._too_high(bets):
            if setup.over_max == "stop":
                return Ending.QUIT
            bets = self._afresh() if setup.over_max == "reset" else self._fit(bets, self.limit)
        stake = _total(bets)
        self.needed = max(stake, self._floor)
        if self._could_pass_the_stop(stake):
            return Ending.STOP_LOSS
        if stake <= bankroll:
            return bets
        if setup.when_short == "all-in":
            return self._fit(bets, bankroll - bankroll % CENT) or Ending.BUST
        if setup.when_short == "reset":
            stake = _total(bets := self._afresh())
            if self._could_pass_the_stop(stake):
                return Ending.STOP_LOSS
        return bets if stake <= bankroll else Ending.BUST

    def _could_pass_the_stop(self, stake: int) -> bool:
        self.risked = max(self.risked, stake)
        return stake > self.seat.may_risk

    def _afresh(self) -> list[Bet]:
        self.table.clear()
        earlier, self.player = self.player, self.new_player()
        self.player._take_over(earlier)
        self.restarted = True
        return self._fit(self._raise(self._ask()), self.limit)

    def _raise(self, bets: list[Bet]) -> list[Bet]:
        """Bring every position up to the minimum."""
        if self._least == CENT:
            return bets
        missing = {on: max(0, self.limits.on(on).least - ticks) for on, ticks in positions(bets).items()}
        return [_resized(bet, bet.ticks + missing.pop(bet.outcome, 0)) for bet in bets]

    def _too_high(self, bets: list[Bet]) -> bool:
        stake = _total(bets)
        return stake > self._most and (
            stake > self.limit
            or any(ticks > self.limits.on(on).most for on, ticks in positions(bets).items())
        )

    def _fit(self, bets: list[Bet], room: int) -> list[Bet]:
        """Lower the bets in order to the maximum and to `room` in all, dropping any under the minimum."""
        placed: dict[Outcome, int] = {}
        fitted = []
        for bet in bets:
            already = placed.get(bet.outcome, 0)
            if (ticks := min(bet.ticks, self.limits.on(bet.outcome).most - already, room)) > 0:
                placed[bet.outcome] = already + ticks
                room -= ticks
                fitted.append(_resized(bet, ticks))
        return [bet for bet in fitted if placed[bet.outcome] >= self.limits.on(bet.outcome).least]


def positions(bets: Sequence[Bet]) -> dict[Outcome, int]:
    """Return the ticks on each position."""
    totals: dict[Outcome, int] = {}
    for bet in bets:
        totals[bet.outcome] = totals.get(bet.outcome, 0) + bet.ticks
    return totals


def _total(bets: Sequence[Bet]) -> int:
    return sum([bet.ticks for bet in bets])


def _resized(bet: Bet, ticks: int) -> Bet:
    if ticks == bet.ticks:
        return bet
    resized = Bet.of_ticks(ticks, bet.outcome) if type(bet) is Bet else copy(bet)  # with a subclass's extras
    resized.ticks = ticks
    return resized

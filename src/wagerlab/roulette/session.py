"""A roulette session: a fresh player whose bets are made to fit the table and the bankroll."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass

from wagerlab.core.errors import InvalidBet, PlayerError, blame
from wagerlab.core.money import CENT
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending
from wagerlab.roulette.bet import Bet, total
from wagerlab.roulette.game import Game, Spinner
from wagerlab.roulette.limits import table_limits
from wagerlab.roulette.outcome import Bin, Outcome, winnings
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table

# A Player class, or anything else that makes a player from a table.
System = Callable[[Table], Player]
_DEFAULT_OBSERVE = Player.observe


@dataclass(slots=True)
class Adjustment:
    """What became of the bets that a player `asked` for, where a limit or the bankroll may bind them.

    `restarted` tells whether the player was replaced. `wanted` is the most that the bankroll could be asked
    for, and `risked` the largest loss that a hard stop had to allow.
    """

    asked: list[Bet]
    restarted: bool = False
    wanted: int = 0
    risked: int = 0


class SessionTable(Table):
    """A table that takes bets of any size, for the session to adjust. Takes the session's seat."""

    def __init__(self, seat: Seat) -> None:
        self._lay(seat.setup)
        self._seat = seat
        self._open = False

    def bets_of(self, player: Player) -> list[Bet]:
        """Open the table while the player places its bets, and return them."""
        self._open = True
        player.place_bets()
        self._open = False
        return self._bets

    def place_bet(self, bet: Bet) -> None:
        """Note a bet, which must be on the layout."""
        try:
            if self._open and bet.outcome.key in self.layout.keys:
                self._bets.append(bet)
                return
        except AttributeError:
            pass  # not a Bet, as the check will say
        self._check_outcome(bet)
        raise InvalidBet("No more bets: a player places its bets in place_bets only.", code="no-more-bets")

    def clear(self) -> None:
        """Take all bets off the table, leaving the session its list of them."""
        self._bets = []

    def new_seat(self) -> Seat:
        """Return the session's one seat."""
        return self._seat


class Session(Game):
    """One visit to the table, to be run by `play_out`. Takes the system, the wheel and a fresh seat.

    After a round, `placed` has the bets that were played and `spin` the result. `adjustment` is None if
    the bets were well within the table's limits and the bankroll, as they are in most rounds.
    """

    table: SessionTable
    table_type = SessionTable
    has_state = False  # whether what a draw comes to depends on the rounds before it
    _winning: Bin

    def __init__(self, system: System, wheel: Spinner, seat: Seat) -> None:
        super().__init__(wheel, self.table_type(seat))
        self.system = system
        self.seat = seat
        inside, outside, _ = self.limits = table_limits(seat.setup)
        self._least_bet = min(inside.least, outside.least)
        # Every position takes a stake between these two.
        self._least_anywhere = max(inside.least, outside.least)
        self._most_anywhere = 0 if self.table.layout.growth else min(inside.most, outside.most)
        self._hard_stop = seat.setup.hard_stop
        self.placed: Sequence[Bet] = ()
        self.adjustment: Adjustment | None = None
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
            text = "{player}.__init__ must call super().__init__(table)."
            raise PlayerError(text, code="no-super-init", player=type(player).__name__)
        player._seat = self.seat
        return player

    @property
    def asked(self) -> Sequence[Bet]:
        """The bets that the player named for the last round."""
        return self.adjustment.asked if self.adjustment else self.placed

    @property
    def spin(self) -> Spin:
        """The result of the last round."""
        return Spin(self._winning, self.seat.net, self.seat.released)

    def play_round(self) -> Ending | None:
        """Play one round, or return the ending that prevents it."""
        if (ending := self.take_bets()) is not None:
            return ending
        player, seat = self.player, self.seat
        winning = self._winning = self.wheel.next()
        if self.has_state:
            winning = self._winning = self.meets(winning)
        self._settle(player, seat, self.placed, winning)
        observe = player.observe
        if getattr(observe, "__func__", None) is not _DEFAULT_OBSERVE:  # which needs no Spin to be made
            observe(Spin(winning, seat.net, seat.released))
        return None

    def meets(self, drawn: Bin) -> Bin:
        """Return what a draw comes to in the game's present state."""
        return drawn

    def take_bets(self) -> Ending | None:
        """Have the player name its bets and adjust them, or return the ending that follows instead."""
        self.adjustment, seat = None, self.seat
        if not (staying := self.player.playing()):
            if staying is None:
                text = "{player}.playing must return True or False."
                raise PlayerError(text, code="playing-not-bool", player=type(self.player).__name__)
            return Ending.QUIT
        # A player who cannot afford any bet is still here only for a stake in prison.
        bets = self.placed = self.table.bets_of(self.player) if seat.ticks >= self._least_bet else []
        if len(bets) == 1:
            stake = smallest = bets[0].ticks
        else:
            stake, smallest = 0, self._least_anywhere
            for bet in bets:
                stake += bet.ticks
                if bet.ticks < smallest:
                    smallest = bet.ticks
        seat.stake = stake
        # A quick first look: bets that one position would take all together can break no limit.
        if smallest < self._least_anywhere or stake > self._most_anywhere or stake > seat.ticks:
            self.adjustment = Adjustment(bets)
            if isinstance(adjusted := self._adjust(self.adjustment), Ending):
                return adjusted
            self.placed = self.table._bets = adjusted
            seat.stake = total(adjusted)
        elif self._hard_stop and stake > seat.may_risk:
            return Ending.STOP_LOSS
        return None

    def _adjust(self, adjustment: Adjustment) -> list[Bet] | Ending:
        """Apply the minimum, the maximum, the hard stop and the bankroll, in that order."""
        setup, bankroll = self.seat.setup, self.seat.ticks
        bets = self._raise_to_minimum(adjustment.asked)
        if self._too_high(bets):
            if setup.over_max == "stop":
                return Ending.QUIT
            bets = self._afresh(adjustment) if setup.over_max == "reset" else self._lowered(bets)
        if not self._may_risk(bets, adjustment):
            return Ending.STOP_LOSS
        if total(bets) <= bankroll:
            return bets
        if setup.when_short == "all-in":
            return self._fit(bets, bankroll - bankroll % CENT) or Ending.BUST
        if setup.when_short == "reset" and not self._may_risk(bets := self._afresh(adjustment), adjustment):
            return Ending.STOP_LOSS
        return bets if total(bets) <= bankroll else Ending.BUST

    def _may_risk(self, bets: list[Bet], adjustment: Adjustment) -> bool:
        """Note what the bets ask of the bankroll and of a hard stop, and tell whether it allows them."""
        stake = wanted = risked = total(bets)
        for bet in bets if (growth := self.table.layout.growth) else ():
            if grown := growth.get(bet.outcome):
                wanted += bet.ticks * (grown.times - 1)
                risked -= bet.ticks + winnings(bet.ticks, grown.worst)
        adjustment.wanted = max(adjustment.wanted, wanted)
        adjustment.risked = max(adjustment.risked, stake, min(risked, self.seat.ticks))
        return adjustment.risked <= self.seat.may_risk

    def _afresh(self, adjustment: Adjustment) -> list[Bet]:
        self.table.clear()
        earlier, self.player = self.player, self.new_player()
        self.player._take_over(earlier)
        adjustment.restarted = True
        return self._lowered(self._raise_to_minimum(self.table.bets_of(self.player)))

    def _lowered(self, bets: list[Bet]) -> list[Bet]:
        return self._fit(bets, self.limits.whole)

    def _raise_to_minimum(self, bets: list[Bet]) -> list[Bet]:
        if self._least_anywhere == CENT:
            return bets
        missing = {on: max(0, self.limits.on(on).least - ticks) for on, ticks in positions(bets).items()}
        return [resized(bet, bet.ticks + missing.pop(bet.outcome, 0)) for bet in bets]

    def _too_high(self, bets: list[Bet]) -> bool:
        stake = total(bets)
        return stake > self._most_anywhere and (
            stake > self.limits.whole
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
                fitted.append(resized(bet, ticks))
        return [bet for bet in fitted if placed[bet.outcome] >= self.limits.on(bet.outcome).least]


def positions(bets: Sequence[Bet]) -> dict[Outcome, int]:
    """Return the ticks on each position."""
    totals: dict[Outcome, int] = {}
    for bet in bets:
        totals[bet.outcome] = totals.get(bet.outcome, 0) + bet.ticks
    return totals


def resized(bet: Bet, ticks: int) -> Bet:
    """Return a bet with another stake."""
    if ticks == bet.ticks:
        return bet
    other = Bet.of_ticks(ticks, bet.outcome) if type(bet) is Bet else copy(bet)  # with a subclass's extras
    other.ticks = ticks
    return other

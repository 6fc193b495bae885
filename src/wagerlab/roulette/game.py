"""One round of roulette: bets, a spin and the payout."""

from collections.abc import Container, Iterable, Sequence
from typing import Protocol

from wagerlab.core.errors import InvalidBet
from wagerlab.core.money import show
from wagerlab.core.seat import Seat
from wagerlab.core.setup import Setup
from wagerlab.roulette.bet import Bet, total
from wagerlab.roulette.outcome import LOST, Bin, Outcome, winnings
from wagerlab.roulette.payout import PRISON_RULES, raised_odds, settle, settle_prison
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table


class Spinner(Protocol):
    """Anything that can stand in for the wheel."""

    def next(self) -> Bin:
        """Return the winning bin."""


class Game:
    """The croupier. Takes a wheel and a table, and holds no player."""

    def __init__(self, wheel: Spinner, table: Table) -> None:
        self.wheel = wheel
        self.table = table

    def cycle(self, player: Player) -> Spin:
        """Play one round with `player` and return its spin. An InvalidBet moves no money.

        Any object with `place_bets`, `win` and `lose` can play, but only a Player has money.
        """
        try:
            player.place_bets()
            own_table = getattr(player, "table", None)
            if isinstance(own_table, Table) and own_table is not self.table and own_table.bets():
                raise InvalidBet("The player bets at another table than this game's.", code="other-table")
            bets = tuple(self.table.bets())
            stake, seat = total(bets), getattr(player, "_seat", None)
            if not isinstance(seat, Seat):
                seat = Seat(Setup())
            elif stake > seat.ticks:
                text = "Bets of {stake} are more than the bankroll of {bankroll}."
                raise InvalidBet(text, code="over-bankroll", stake=show(stake), bankroll=show(seat.ticks))
            winning = self.wheel.next()
            if not isinstance(winning, Bin):  # a stand-in wheel may give any container of outcomes
                winning = Bin(winning if isinstance(winning, Iterable) else _winners(bets, winning))
        except BaseException:
            self.table.clear()
            raise
        seat.stake = stake
        self._settle(player, seat, bets, winning)
        spin = Spin(winning, seat.net, seat.released)
        if hasattr(player, "observe"):
            player.observe(spin)
        return spin

    def _settle(self, player: Player, seat: Seat, bets: Sequence[Bet], winning: Bin) -> None:
        """Move the money for bets that come to `seat.stake`, tell the player of each and clear the table."""
        zero_rule = seat.setup.zero_rule
        seat.net = settle(bets, winning, zero_rule)
        if winning.odds_may_differ:
            for bet in bets:
                bet.paid_at = winning.pays.get(bet.outcome.key)
            if winning.raised:
                seat.net = 0
                for bet, odds in zip(bets, raised_odds(bets, winning, seat.ticks - seat.stake), strict=True):
                    bet.paid_at = odds
                    seat.net += winnings(bet.ticks, odds)
        seat.ticks += seat.net
        if zero_rule in PRISON_RULES:
            seat.released, seat.held = settle_prison(seat.held, bets, winning, zero_rule)
            seat.ticks += seat.released
        seat.wagered += seat.stake
        seat.played += 1
        try:
            for bet in bets:
                if (odds := winning.pays.get(bet.outcome.key, LOST)) < 0:
                    player.lose(bet)
                elif odds > 0:
                    player.win(bet)
                elif isinstance(player, Player):  # a push
                    player._pushed(bet)
        finally:
            self.table.clear()


def _winners(bets: Sequence[Bet], winning: Container[Outcome]) -> list[Outcome]:
    return [bet.outcome for bet in bets if bet.outcome in winning]

"""One round of roulette: bets, a spin and the payout."""

from collections.abc import Sequence
from typing import Protocol

from wagerlab.core.errors import InvalidBet
from wagerlab.core.money import show
from wagerlab.core.seat import Seat
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.outcome import ZEROS, Bin
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table


class Spinner(Protocol):
    """Anything that can stand in for the wheel."""

    def next(self) -> Bin:
        """Return the winning bin."""


class Game:
    """The croupier. Takes a wheel and a table, and holds no player."""

    _spin_type = Spin

    def __init__(self, wheel: Spinner, table: Table) -> None:
        self.wheel = wheel
        self.table = table

    def cycle(self, player: Player) -> Spin:
        """Play one round with `player` and return its spin. An InvalidBet moves no money."""
        try:
            player.place_bets()
            bets = tuple(self.table.bets())
            stake, bankroll = sum(bet.ticks for bet in bets), player._seat.ticks
            if stake > bankroll:
                raise InvalidBet(f"Bets of {show(stake)} are more than the bankroll of {show(bankroll)}.")
            winning = self.wheel.next()
            return self._settle(player, bets, winning if isinstance(winning, Bin) else Bin(winning))
        finally:
            self.table.clear()

    def _settle(self, player: Player, bets: Sequence[Bet], winning: Bin) -> Spin:
        """Move the money for a spin, then tell the player."""
        seat, winners = player._seat, winning.keys
        net = 0
        for bet in bets:
            seat.wagered += bet.ticks
            net += bet.ticks * bet.outcome.odds if bet.outcome.key in winners else -bet.ticks
        if seat.setup.zero_rule != "none":
            net += _apply_zero_rule(seat, bets, winning)
        seat.ticks += net
        seat.played += 1
        for bet in bets:
            if bet.outcome.key in winners:
                player.win(bet)
            else:
                player.lose(bet)
        self.table.clear()
        spin = self._spin_type(winning, net)
        player.observe(spin)
        return spin


def _apply_zero_rule(seat: Seat, bets: Sequence[Bet], winning: Bin) -> int:
    """Release, keep or take stakes in prison, and return the ticks that la partage gives back."""
    if winning.pocket not in ZEROS:
        if seat.held:
            seat.ticks += sum(ticks for outcome, ticks in seat.held if outcome in winning)
            seat.held = ()
        return 0
    even_money = [bet for bet in bets if bet.outcome.odds == 1]
    if seat.setup.zero_rule == "la-partage":
        return sum(bet.ticks for bet in even_money) // 2
    held = dict(seat.held) if seat.setup.zero_rule == "en-prison" else {}
    for bet in even_money:
        held[bet.outcome] = held.get(bet.outcome, 0) + bet.ticks
    seat.held = tuple(held.items())
    return 0

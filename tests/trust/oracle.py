"""Answers found without any table, by playing every run of wins and losses on real players."""

from itertools import product

from wagerlab.roulette import Game, Table, Wheel

WHEEL = Wheel()
WIN, LOSS = WHEEL.bin(1), WHEEL.bin(2)


class Script:
    def __init__(self, bins):
        self.next = iter(bins).__next__


def wagered_on_red(make, rounds):
    """Return what a player who only bets on red, and never runs short, wagers on average."""
    mean = 0.0
    for spins in product((WIN, LOSS), repeat=rounds - 1):  # the last spin changes no bet
        table = Table()
        player, game = make(table), Game(Script([*spins, WIN]), table)
        player.bankroll = 10**9
        wagered = sum(abs(game.cycle(player).net) for _ in range(rounds))
        wins = spins.count(WIN)
        mean += float(wagered) * (18 / 37) ** wins * (19 / 37) ** (rounds - 1 - wins)
    return mean

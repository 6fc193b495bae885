"""Roulette: the wheel, the table, the players and the game that joins them."""

from wagerlab.core.errors import InvalidBet
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.game import Game
from wagerlab.roulette.outcome import Bin, Outcome
from wagerlab.roulette.player import Passenger57, Player, PlayerStub
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table
from wagerlab.roulette.wheel import Wheel

__all__ = [
    "Bet",
    "Bin",
    "Game",
    "InvalidBet",
    "Outcome",
    "Passenger57",
    "Player",
    "PlayerStub",
    "Spin",
    "Table",
    "Wheel",
]

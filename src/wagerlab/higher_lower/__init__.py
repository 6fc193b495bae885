"""Higher or Lower: cards, a turn, its players and a match against the computer."""

from wagerlab.higher_lower.card import Card
from wagerlab.higher_lower.players import Computer, Player
from wagerlab.higher_lower.turn import Guess, Turn, play_turn

__all__ = ["Card", "Computer", "Guess", "Player", "Turn", "play_turn"]

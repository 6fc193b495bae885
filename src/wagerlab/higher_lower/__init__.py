"""Higher or Lower: cards, a turn, its players and a match against the computer."""

from wagerlab.higher_lower.card import Card, deal
from wagerlab.higher_lower.match import Match, Result, Tally
from wagerlab.higher_lower.players import Computer, Player
from wagerlab.higher_lower.turn import Guess, Move, Turn, play_turn

__all__ = [
    "Card",
    "Computer",
    "Guess",
    "Match",
    "Move",
    "Player",
    "Result",
    "Tally",
    "Turn",
    "deal",
    "play_turn",
]

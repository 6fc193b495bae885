"""Blackjack: its rules, basic strategy, and the chance of each result that they give."""

from wagerlab.blackjack.results import Result, chances
from wagerlab.blackjack.rules import Rules
from wagerlab.blackjack.strategy import Move, basic_strategy

__all__ = ["Move", "Result", "Rules", "basic_strategy", "chances"]

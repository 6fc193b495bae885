"""The bets that follow the last spin, for the web app."""

from wagerlab.betting.rules.following import TARGETS, chips_after, follows

__all__ = ["TARGETS", "chips_after", "follows"]

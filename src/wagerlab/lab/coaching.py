"""`wagerlab.hint` and `wagerlab.review`: the coach of Higher or Lower."""

from wagerlab.best.cards.coach import hint, review

__all__ = ["hint", "review"]

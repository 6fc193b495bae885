"""A shoe of cards, and the chance of dealing some of them."""

from collections.abc import Mapping, Sequence
from math import fsum

from wagerlab.blackjack.rules import TEN, VALUES, Cards


class Shoe:
    """Takes how many cards of each value are left, from the aces up."""

    def __init__(self, left: Sequence[float]) -> None:
        self._left = dict(zip(VALUES, left, strict=True))
        self._size = fsum(left)
        self._known: dict[Cards, float] = {(): 1}

    @classmethod
    def full(cls, decks: int) -> "Shoe":
        """Return a shoe of so many decks."""
        return cls([decks * (16 if value == TEN else 4) for value in VALUES])

    def without(self, cards: Cards) -> "Shoe":
        """Return the shoe once these cards have been dealt."""
        return self.without_one_of({cards: 1})

    def without_one_of(self, hands: Mapping[Cards, float]) -> "Shoe":
        """Return the average shoe once one of some hands has been dealt. Takes each with its chance."""
        left, whole = dict(self._left), fsum(hands.values())
        for hand, chance in hands.items():
            for card in hand:
                left[card] -= chance / whole
        return Shoe(list(left.values()))

    def chance(self, cards: Cards) -> float:
        """Return the chance that these cards come next. It is the same for each order of them."""
        if (chance := self._known.get(cards)) is None:
            before, last = cards[:-1], cards[-1]
            share = (self._left[last] - before.count(last)) / (self._size - len(before))
            chance = self._known[cards] = self.chance(before) * share
        return chance

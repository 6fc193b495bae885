"""What a hand counts, how the dealer plays, and who wins."""

from dataclasses import dataclass
from fractions import Fraction

ACE, TEN = 1, 10
VALUES = range(ACE, TEN + 1)  # of the cards: a jack, a queen and a king are tens
BEST = 21
MOST_HANDS = 4  # that a pair may be split into

Cards = tuple[int, ...]


@dataclass(frozen=True)
class Rules:
    """What differs from table to table.

    Everywhere the dealer peeks and any two cards may be doubled. A split ace gets one card, and any other
    pair may be split again.
    """

    decks: int = 6
    hits_soft_17: bool = True
    blackjack_pays: Fraction = Fraction(3, 2)
    double_after_split: bool = True
    surrender: bool = False  # late: once the dealer has peeked

    def dealer_hits(self, hand: Cards) -> bool:
        """Tell whether the dealer must take another card."""
        return total(hand) < 17 or (total(hand) == 17 and is_soft(hand) and self.hits_soft_17)


def is_soft(hand: Cards) -> bool:
    """Tell whether a hand has an ace that counts 11."""
    return ACE in hand and sum(hand) + 10 <= BEST


def total(hand: Cards) -> int:
    """Return what a hand counts, which is over 21 if it is bust."""
    return sum(hand) + 10 * is_soft(hand)


def is_blackjack(hand: Cards) -> bool:
    """Tell whether a hand is an ace and a ten. It counts only for the first two cards that are dealt."""
    return len(hand) == 2 and total(hand) == BEST


def showdown(player: int, dealer: int) -> int:
    """Return 1 if the player's total wins, 0 for a push and -1 if it loses. The player busts first."""
    if player > BEST:
        return -1
    return 1 if dealer > BEST or player > dealer else 0 if player == dealer else -1

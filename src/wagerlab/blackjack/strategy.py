"""Basic strategy for four to eight decks, as printed on the cards that casinos sell. It never insures."""

from enum import Enum

from wagerlab.blackjack.rules import ACE, TEN, VALUES, Cards, Rules, is_soft, total


class Move(Enum):
    """What a player can do with a hand."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


def _cards(lowest: int, highest: int) -> set[int]:
    return {*range(lowest, highest + 1)}


# Each chart has the dealer's cards against which a pair is split, or a total doubled or surrendered.
_SPLIT = {ACE: {*VALUES}, 2: _cards(4, 7), 3: _cards(4, 7), 6: _cards(3, 6), 7: _cards(2, 7), 8: {*VALUES}}
_SPLIT |= {9: _cards(2, 9) - {7}}
# More pairs are split where a hand may be doubled afterwards.
_SPLIT_IF_DOUBLING = _SPLIT | {2: _cards(2, 7), 3: _cards(2, 7), 4: {5, 6}, 6: _cards(2, 6)}
_DOUBLE_HARD = {9: _cards(3, 6), 10: _cards(2, 9), 11: _cards(2, TEN)}
_DOUBLE_SOFT = {
    13: {5, 6},
    14: {5, 6},
    15: _cards(4, 6),
    16: _cards(4, 6),
    17: _cards(3, 6),
    18: _cards(3, 6),
}
_SURRENDER = {15: {TEN}, 16: {9, TEN, ACE}}

# The same, where the dealer hits soft 17.
_DOUBLE_HARD_H17 = _DOUBLE_HARD | {11: {*VALUES}}
_DOUBLE_SOFT_H17 = _DOUBLE_SOFT | {18: _cards(2, 6), 19: {6}}
_SURRENDER_H17 = _SURRENDER | {15: {TEN, ACE}, 17: {ACE}}


def basic_strategy(hand: Cards, up: int, rules: Rules, after_split: bool = False) -> Move:
    """Return the move against the dealer's `up` card. `after_split` rules out splitting and surrender."""
    if len(hand) == 2:
        if not after_split and _surrenders(hand, up, rules):
            return Move.SURRENDER
        if not after_split and _splits(hand, up, rules):
            return Move.SPLIT
        if (rules.double_after_split or not after_split) and _doubles(hand, up, rules):
            return Move.DOUBLE
    return Move.STAND if total(hand) >= _stands_on(is_soft(hand), up) else Move.HIT


def _surrenders(hand: Cards, up: int, rules: Rules) -> bool:
    if not rules.surrender or is_soft(hand):
        return False
    if hand == (8, 8):
        return up == ACE and rules.hits_soft_17
    return up in (_SURRENDER_H17 if rules.hits_soft_17 else _SURRENDER).get(total(hand), ())


def _splits(hand: Cards, up: int, rules: Rules) -> bool:
    chart = _SPLIT_IF_DOUBLING if rules.double_after_split else _SPLIT
    return hand[0] == hand[1] and up in chart.get(hand[0], ())


def _doubles(hand: Cards, up: int, rules: Rules) -> bool:
    hard, soft = (_DOUBLE_HARD_H17, _DOUBLE_SOFT_H17) if rules.hits_soft_17 else (_DOUBLE_HARD, _DOUBLE_SOFT)
    return up in (soft if is_soft(hand) else hard).get(total(hand), ())


def _stands_on(soft: bool, up: int) -> int:
    if soft:
        return 18 if 2 <= up <= 8 else 19
    return 12 if 4 <= up <= 6 else 13 if up in (2, 3) else 17

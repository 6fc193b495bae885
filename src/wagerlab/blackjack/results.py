"""The chance of each result of a round, played by basic strategy from a full shoe.

A deal has the same chance in any order. So each way to play a hand is listed once, as its sorted cards and
the number of orders in which they can come.

Two things are simplified. After a split each hand, and the dealer's, is dealt from the shoe as it stood then.
Otherwise the dealer draws from the average of the shoes that the player's hands of one total leave.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import fsum
from typing import NamedTuple

from wagerlab.blackjack.rules import (
    ACE,
    BEST,
    MOST_HANDS,
    TEN,
    VALUES,
    Cards,
    Rules,
    is_blackjack,
    showdown,
    total,
)
from wagerlab.blackjack.shoe import Shoe
from wagerlab.blackjack.strategy import Move, basic_strategy

Hands = Mapping[Cards, int]  # each with the number of orders in which its cards can come
Endings = Mapping[tuple[int, int], float]  # the chance of each total, with so many bets on it
Nets = Mapping[int, float]  # the chance of winning so many bets


class Result(NamedTuple):
    """How a round ends: it `pays` so many to 1 on a stake that has grown to so many `times` the first."""

    name: str
    pays: Fraction | int
    times: int = 1


Chances = Iterator[tuple[Result, float]]
PLAIN = {1: Result("win", 1), 0: Result("push", 0), -1: Result("lose", -1)}
DOUBLED = {pays: Result(f"double {plain.name}", pays, 2) for pays, plain in PLAIN.items()}
BUST, DEALER_BLACKJACK = Result("bust", -1), Result("dealer blackjack", -1)
SURRENDER = Result("surrender", Fraction(-1, 2))


def chances(rules: Rules) -> dict[Result, float]:
    """Return each result with its chance. The results of a split go by the bets won or lost in all."""
    found, shoe = defaultdict[Result, float](float), Shoe.full(rules.decks)
    for up in VALUES:
        for result, chance in _Round(rules, up, shoe.without((up,))).results():
            found[result] += shoe.chance((up,)) * chance
    return {result: chance for result, chance in found.items() if chance}


class _Round:
    """The rounds in which the dealer shows `up`. Takes the rules, that card, and the shoe without it."""

    def __init__(self, rules: Rules, up: int, shoe: Shoe) -> None:
        self.rules, self.up, self.shoe = rules, up, shoe
        self.dealers_draws = defaultdict[int, dict[Cards, int]](dict)  # by the total that they stand on
        for drawn, orders in _played_out({(): 1}, lambda drawn: rules.dealer_hits((up, *drawn))).items():
            if total(hand := (up, *drawn)) <= BEST and not is_blackjack(hand):
                self.dealers_draws[total(hand)][drawn] = orders

    def results(self) -> Chances:
        """Yield every way that the round can go, with its chance."""
        by_move = {move: dict[Cards, int]() for move in Move}
        for hand, orders in _with_a_card(_with_a_card({(): 1})).items():
            chance, peeked = orders * self.shoe.chance(hand), self._dealer_blackjack(self.shoe.without(hand))
            if is_blackjack(hand):
                yield PLAIN[0], chance * peeked
                yield Result("blackjack", self.rules.blackjack_pays), chance * (1 - peeked)
                continue
            yield DEALER_BLACKJACK, chance * peeked
            move = basic_strategy(hand, self.up, self.rules)
            if move is Move.SURRENDER:
                yield SURRENDER, chance * (1 - peeked)
            elif move is Move.SPLIT:
                yield from ((result, chance * share) for result, share in self._split(hand[0]))
            else:
                by_move[move][hand] = orders
        yield from self._settled(_with_a_card(by_move[Move.DOUBLE]), DOUBLED, DOUBLED[-1])
        yield from self._settled(
            _played_out(by_move[Move.HIT] | by_move[Move.STAND], self._hits), PLAIN, BUST
        )

    def _move(self, hand: Cards) -> Move:
        """Return the move for a hand that is past splitting and surrendering."""
        return basic_strategy(hand, self.up, self.rules, after_split=True)

    def _hits(self, hand: Cards) -> bool:
        return self._move(hand) is Move.HIT

    def _dealer_blackjack(self, shoe: Shoe) -> float:
        hole = {ACE: TEN, TEN: ACE}.get(self.up)
        return shoe.chance((hole,)) if hole else 0

    def _dealer_totals(self, shoe: Shoe) -> dict[int, float]:
        """Return the chance that the dealer has no blackjack and ends on each total, with 22 for a bust."""
        totals = {
            dealer: fsum([orders * shoe.chance(drawn) for drawn, orders in draws.items()])
            for dealer, draws in self.dealers_draws.items()
        }
        return totals | {BEST + 1: 1 - self._dealer_blackjack(shoe) - fsum(totals.values())}

    def _settled(self, hands: Hands, results: Mapping[int, Result], bust: Result) -> Chances:
        by_total = defaultdict[int, dict[Cards, float]](dict)
        for hand, orders in hands.items():
            by_total[min(total(hand), BEST + 1)][hand] = orders * self.shoe.chance(hand)
        for player, alike in by_total.items():
            chance = fsum(alike.values())
            for dealer, share in self._dealer_totals(self.shoe.without_one_of(alike)).items():
                yield bust if player > BEST else results[showdown(player, dealer)], chance * share

    def _split(self, card: int) -> Chances:
        """Yield the results of splitting a pair, each with the chance of it and of no dealer's blackjack."""
        shoe = self.shoe.without((card, card))
        resplits = [card] * (card != ACE)  # the second card on which a hand is split again
        paired = self._after_split(card, resplits, shoe)
        unpaired = self._after_split(card, [value for value in VALUES if value not in resplits], shoe)
        for dealer, share in self._dealer_totals(shoe).items():
            for net, chance in _in_all(_nets(unpaired, dealer), _nets(paired, dealer)).items():
                yield _of_a_split(net), share * chance

    def _after_split(self, card: int, seconds: list[int], shoe: Shoe) -> Endings:
        """Return the chance that a split card gets one of these next, and ends on each total and stake."""
        hands: Hands = {(second,): 1 for second in seconds}
        by_stake: dict[int, Hands] = {1: hands}
        if card != ACE:  # a split ace gets one card only
            doubling = {c: 1 for c in hands if self._move((card, *c)) is Move.DOUBLE}
            others = {c: 1 for c in hands if c not in doubling}
            by_stake = {1: _played_out(others, lambda c: self._hits((card, *c))), 2: _with_a_card(doubling)}
        endings = defaultdict[tuple[int, int], float](float)
        for bets, finished in by_stake.items():
            for drawn, orders in finished.items():
                endings[total((card, *drawn)), bets] += orders * shoe.chance(drawn)
        return endings


def _with_a_card(hands: Hands) -> Hands:
    longer = Counter[Cards]()
    for (hand, orders), card in product(hands.items(), VALUES):
        longer[tuple(sorted((*hand, card)))] += orders
    return longer


def _played_out(hands: Hands, hits: Callable[[Cards], bool]) -> Hands:
    """Return what some hands of one length become, if each takes cards for as long as it `hits`."""
    finished: dict[Cards, int] = {}
    while hands:
        hitting = {hand: orders for hand, orders in hands.items() if hits(hand)}
        finished |= {hand: orders for hand, orders in hands.items() if hand not in hitting}
        hands = _with_a_card(hitting)
    return finished


def _nets(endings: Endings, dealer: int) -> Nets:
    nets = defaultdict[int, float](float)
    for (player, bets), chance in endings.items():
        nets[bets * showdown(player, dealer)] += chance
    return nets


def _in_all(unpaired: Nets, paired: Nets, waiting: int = 2, hands: int = 2) -> Nets:
    """Return what the split hands that are `waiting` for a second card win together."""
    if not waiting:
        return {0: 1}
    nets, played = defaultdict[int, float](float), list(unpaired.items())
    if hands < MOST_HANDS:  # a pair is split again
        again = fsum(paired.values())
        for net, chance in _in_all(unpaired, paired, waiting + 1, hands + 1).items():
            nets[net] += again * chance
    else:
        played += paired.items()
    for (net, chance), (more, share) in product(
        played, _in_all(unpaired, paired, waiting - 1, hands).items()
    ):
        nets[net + more] += chance * share
    return nets


def _of_a_split(net: int) -> Result:
    if not net:
        return Result("split push", 0)
    return Result(f"split {'win' if net > 0 else 'lose'} {abs(net)}", 1 if net > 0 else -1, abs(net))

"""Blackjack's pay table, against published figures and against cards that are really dealt."""

import random
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import wagerlab

POSITIVE = Path(__file__).parents[2] / "examples" / "games" / "blackjack-positive.toml"

# Basic strategy where the dealer hits soft 17, against 2 to 10 and an ace. d doubles or else stands, and r
# surrenders or else hits. R surrenders or else stands.
HARD = {9: "HDDDDHHHHH", 10: "DDDDDDDDHH", 11: "DDDDDDDDDD", 12: "HHSSSHHHHH", 13: "SSSSSHHHHH"}
HARD |= {14: "SSSSSHHHHH", 15: "SSSSSHHHrr", 16: "SSSSSHHrrr", 17: "SSSSSSSSSR"}
SOFT = {13: "HHHDDHHHHH", 14: "HHHDDHHHHH", 15: "HHDDDHHHHH", 16: "HHDDDHHHHH", 17: "HDDDDHHHHH"}
SOFT |= {18: "dddddSSHHH", 19: "SSSSdSSSSS"}
PAIRS = {2: "PPPPPP....", 3: "PPPPPP....", 4: "...PP.....", 6: "PPPPP.....", 7: "PPPPPP...."}
PAIRS |= {8: "PPPPPPPPPP", 9: "PPPPP.PP..", 11: "PPPPPPPPPP"}
SHOE = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11] * 24


def count(hand):
    points, aces = sum(hand), hand.count(11)
    while points > 21 and aces:
        points, aces = points - 10, aces - 1
    return points, aces > 0


def move(hand, up):
    points, soft = count(hand)
    return (SOFT if soft else HARD).get(points, ("S" if points > 17 else "H") * 10)[up - 2]


def deal_a_round(rng):
    """Play with six decks and late surrender, and return the result's name and its net."""
    gone = set()

    def card():
        while (at := int(rng.random() * len(SHOE))) in gone:
            pass
        gone.add(at)
        return SHOE[at]

    hands, dealer = [[card(), card()]], [card(), card()]
    first, up = hands[0], dealer[0]
    if sum(dealer) == 21:
        return ("push", 0) if sum(first) == 21 else ("dealer blackjack", -1)
    if sum(first) == 21:
        return "blackjack", 1.5
    if move(first, up) in "rR" and (first != [8, 8] or up == 11):
        return "surrender", -0.5
    played = []
    for hand in hands:
        hand += [card()] if len(hand) == 1 else []
        while hand[0] == hand[1] and len(hands) < (2 if hand[0] == 11 else 4):
            if PAIRS.get(hand[0], "." * 10)[up - 2] != "P":
                break
            hands.append([hand.pop()])
            hand.append(card())
        one_card = len(hands) > 1 and hand[0] == 11
        stake = 2 if move(hand, up) in "Dd" and not one_card else 1
        hand += [card()] if stake == 2 else []
        while stake == 1 and not one_card and move(hand, up) in "HDr":
            hand.append(card())
        played.append((count(hand)[0], stake))
    while count(dealer) < (17, False) or count(dealer) == (17, True):
        dealer.append(card())
    house = count(dealer)[0] if count(dealer)[0] <= 21 else 0
    net = sum(stake * (-1 if own > 21 else (own > house) - (own < house)) for own, stake in played)
    word = "win" if net > 0 else "lose" if net else "push"
    if len(played) > 1:
        return f"split {word} {abs(net)}" if net else "split push", net
    return f"double {word}" if stake == 2 else "bust" if played[0][0] > 21 else word, net


def test_the_pay_table_agrees_with_dealt_cards(rounds=60_000):
    rng = random.Random(1)
    dealt = Counter(deal_a_round(rng) for _ in range(rounds))
    table = {
        (r.result, r.net): r.chance for r in wagerlab.bets(game="blackjack", house="surrender=yes").results
    }
    assert dealt.keys() <= table.keys()
    for result, chance in table.items():
        assert abs(dealt[result] - rounds * chance) < 4 * (rounds * chance) ** 0.5 + 2, result


@pytest.mark.parametrize(
    ("house", "edge", "variance"),
    [({}, 0.00628, 1.346), ({"soft-17": "stand", "double_after_split": False}, 0.00573, 1.295)],
)
def test_published_figures(house, edge, variance):
    """Michael Shackleford's, in "Variance in blackjack". His cut card adds about 0.02 points to the edge."""
    (hand,) = wagerlab.bets(game="blackjack", house=house).bets
    assert hand["edge"] == pytest.approx(edge, abs=0.0004)
    assert sum(p.chance * (p.pays + hand["edge"]) ** 2 for p in hand.payouts) == pytest.approx(
        variance, abs=0.015
    )


def test_answers_are_in_blackjacks_words_and_say_what_is_assumed():
    options = {"game": "blackjack", "rounds": 4}
    analysis = wagerlab.analyze("martingale", **options)
    for result in (
        analysis,
        wagerlab.compare("flat", "paroli", **options),
        wagerlab.bankroll("flat", **options),
        wagerlab.trace("flat", seed=1, **options),
    ):
        text = " ".join(repr(result).split())
        assert "dealer hits soft 17" in text
        assert "blackjack, with a house edge of 0.62%" in text
        assert "only as far as the money goes" in text
        assert "as it was at the split" in text
        assert not re.search(r"roulette|wheel|spin|pocket|\bexact", text, re.IGNORECASE)
    assert wagerlab.analyze("flat", game="blackjack", hours=0.1).rounds.value == pytest.approx(7)


def test_a_rule_can_watch_a_result():
    hands = [
        "win",
        "win",
        "blackjack",
        "win",
        "push",
        "double win",
        "win",
        "win",
        "bust",
        "split win 2",
        "win",
    ]
    played = wagerlab.backtest(POSITIVE, hands, game="blackjack", rounds=12, trace=True).trace
    assert [row.bets[0].amount for row in played] == [2, 2, 3, 5, 5, 5, 7, 10, 10, 2, 3]
    with pytest.raises(wagerlab.InputError, match="Did you mean 'blackjack'"):
        wagerlab.analyze({"rules": [{"if": "hit blakjack", "add": 1}]}, game="blackjack")
    with pytest.raises(wagerlab.InputError, match='needs game="blackjack"'):
        wagerlab.analyze(POSITIVE)


def test_a_watched_result_has_its_chance_on_every_engine():
    system = {"rules": [{"if": "hit blackjack or count(bust, 2) = 2", "leave": True}]}
    chance = {row.result: row.chance for row in wagerlab.bets(game="blackjack").results}
    left = 1 - (1 - chance["blackjack"]) ** 2 + chance["bust"] ** 2
    assert wagerlab.analyze(system, game="blackjack", rounds=3).quit.value == pytest.approx(left)
    options = {"game": "blackjack", "rounds": 9, "sessions": 200, "seed": 1, "workers": 1}
    plain, compiled = (wagerlab.simulate(system, engine=name, **options) for name in ("python", "compiled"))
    assert plain.figures == compiled.figures


def test_bankroll_says_that_less_money_is_never_safer_only_where_raises_allow():
    def said(system, **options):
        return " ".join(repr(wagerlab.bankroll(system, game="blackjack", rounds=3, **options)).split())

    assert "raises by less" in said("martingale", stop_loss=30) and "raises by less" in said(POSITIVE)
    assert "never safer" in said("martingale", goal="+3")
    risks = [
        wagerlab.analyze("martingale", game="blackjack", rounds=5, goal="+3", bankroll=money).bust.value
        for money in range(1, 25)
    ]
    assert all(poorer >= richer - 1e-12 for poorer, richer in pairwise(risks))

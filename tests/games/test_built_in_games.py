"""The built-in pay tables follow from the rules of their games, and give the values found elsewhere."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm
from pathlib import Path

import pytest

import wagerlab
from wagerlab.games.registry import GAME_NAMES, find_game

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


def weights_of(game):
    layout = find_game(game).layout
    return {
        r: Fraction(w, layout.chance.total)
        for r, w in zip(layout.pockets, layout.chance.weights, strict=True)
    }


def banker_draws(total, players_third):
    if players_third is None:
        return total <= 5
    draws_against = {3: set(range(10)) - {8}, 4: range(2, 8), 5: range(4, 8), 6: (6, 7)}
    return total <= 2 or players_third in draws_against.get(total, ())


def test_baccarat_follows_from_the_drawing_rules():
    shoe, ways = [128] + [32] * 9, Counter()  # cards of each value in eight decks

    def deal(cards):
        for card in range(10):
            left = shoe[card]
            shoe[card] -= 1
            yield card, cards * left
            shoe[card] += 1

    def settle(player, banker, count):
        result = "tie" if player == banker else "player" if player > banker else "banker"
        dealt = 416 - sum(shoe)
        ways[result] += count * perm(416 - dealt, 6 - dealt)

    def banker_plays(player, banker, third, count):
        if not banker_draws(banker, third):
            return settle(player, banker, count)
        for card, more in deal(count):
            settle(player, (banker + card) % 10, more)

    def play(player, banker, count):
        if max(player, banker) >= 8:
            settle(player, banker, count)
        elif player > 5:
            banker_plays(player, banker, None, count)
        else:
            for third, more in deal(count):
                banker_plays((player + third) % 10, banker, third, more)

    for a, one in deal(1):
        for b, two in deal(one):
            for c, three in deal(two):
                for d, four in deal(three):
                    play((a + b) % 10, (c + d) % 10, four)
    assert ways.total() == perm(416, 6)
    assert weights_of("baccarat") == {result: Fraction(n, perm(416, 6)) for result, n in ways.items()}


def test_craps_follows_from_the_dice():
    rolls = Counter(a + b for a, b in product(range(1, 7), repeat=2))
    made = sum(Fraction(rolls[p], 36) * Fraction(rolls[p], rolls[p] + rolls[7]) for p in (4, 5, 6, 8, 9, 10))
    passes, barred = Fraction(rolls[7] + rolls[11], 36) + made, Fraction(rolls[12], 36)
    assert weights_of("craps") == {"pass": passes, "twelve": barred, "dont-pass": 1 - passes - barred}


@pytest.mark.parametrize(
    ("game", "edges"),
    [
        ("baccarat", {"banker": 0.010579, "player": 0.012351, "tie": 0.143596}),
        ("craps", {"pass": 7 / 495, "dont-pass": 3 / 220}),
        ("coin", {"heads": 0, "tails": 0}),
        (EXAMPLES / "multipliers.toml", {"17": 1 - 35930 / 37000, "red": 1 / 37}),
        (EXAMPLES / "biased-wheel.toml", {"17": 1 - 36 * 1.3 / 37.3, "red": 1.3 / 37.3}),
        (EXAMPLES / "dice.toml", {"field": 1 / 36, "seven": 1 / 6}),
    ],
)
def test_house_edges(game, edges):
    listed = {bet["name"]: bet["edge"] for bet in wagerlab.bets(game=game).bets}
    assert {name: listed[name] for name in edges} == pytest.approx(edges, abs=1e-6)


@pytest.mark.parametrize(
    ("system", "options", "figures"),
    [
        (
            "martingale",
            {"game": "baccarat", "bankroll": 1000, "unit": 10, "goal": 1100, "rounds": 40, "table_max": 500},
            {"goal": 0.8168421319, "final": 992.4025471},
        ),
        (
            "dalembert",
            {"game": "craps", "on": "pass", "bankroll": 50, "goal": 70, "rounds": 60},
            {"goal": 0.5921131217, "final": 47.75088522},
        ),
        (
            "flat",
            {"game": EXAMPLES / "biased-wheel.toml", "on": 17, "bankroll": 200, "rounds": 1000},
            {"ahead": 0.8881648101, "final": 449.420016},
        ),
    ],
)
def test_reference_values(system, options, figures):
    result = wagerlab.analyze(system, **options)
    assert result.method == "exact"
    assert {name: result.figures[name].value for name in figures} == pytest.approx(figures, rel=2e-9)


@pytest.mark.parametrize("game", ["baccarat", "craps", "coin"])
def test_a_pay_table_has_no_word_of_roulette(game):
    options = {"game": game, "rounds": 12, "goal": 105, "seed": 1}
    answers = [
        wagerlab.analyze("martingale", **options),
        wagerlab.simulate("random", sessions=50, **options),
        wagerlab.trace("paroli", **options),
        wagerlab.compare("flat", "paroli", workers=1, **options),
        wagerlab.bankroll("flat", game=game, rounds=12),
        wagerlab.bets(game=game),
    ]
    for text in (*map(repr, answers), str(answers[0].to_dict()), answers[0].to_html() * (game == "baccarat")):
        assert not re.findall(r"(?i)\b(?:wheel|spin|roulette|zero.rule|pocket|on black)", text)


def test_the_games_are_listed_by_name():
    assert [find_game(name).name for name in GAME_NAMES] == [
        "roulette",
        "higher-lower",
        "baccarat",
        "coin",
        "craps",
        *("craps-table", "blackjack", "dice", "crash", "limbo", "wager"),
    ]

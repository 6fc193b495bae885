"""Systems on changed wheels and pay tables: against brute force, and alike on every engine."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

import wagerlab
from wagerlab.engine.exact.forward import analyse
from wagerlab.engine.trust.audit import with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.questions.run import Run
from wagerlab.roulette import Bet, Outcome, Passenger57, Player

HOT = {"name": "Hot 17", "base": "european", "weights": {"17": 1.3}}
RED_WINS = {"base": "european", "weights": dict.fromkeys((1, 3, 5, 7), 2) | {0: 2.5, 2: 0}}
MULTIPLIED = {
    "base": "american",
    "weights": {"00": 3, 17: 0.5},
    "pays": {"straight": {29: 90, "35.5": 7, 499: 3}, "even-money": {0.95: 3, 1.1: 1}, "dozen": "15/8"},
}
MIXED = {
    "results": {"up": 40, "flat": 13.5, "dip": 20, "down": 26, "never": 0, "jump": 0.5},
    "bets": {
        "long": {"up": 0.97, "flat": 0, "dip": -0.35, "jump": "7/6", "never": 9},
        "short": {"down": 1.5, "dip": 1, "flat": -0.5},
        "Other": {"jump": 150},
    },
}


def many_results(count, bets):
    """Return a pay table with unlike weights, in which bet n wins on the results whose bit n is set."""
    rng = Random(count)
    return {
        "results": {f"r{n}": rng.randint(1, 9) for n in range(count)},
        "bets": {
            f"b{bit}": {f"r{n}": rng.choice([0.9, 1, 1]) if n >> bit & 1 else -1 for n in range(count)}
            for bit in range(bets)
        },
    }


NEXT_STAKE = {
    "flat": lambda stake, won: 1,
    "martingale": lambda stake, won: 1 if won else 2 * stake,
    "dalembert": lambda stake, won: max(1, stake - 1) if won else stake + 1,
    "reverse-martingale": lambda stake, won: 2 * stake if won else 1,
}


def brute_force(system, payouts, cents, unit, rounds, goal=math.inf):
    """Return the chance of each ending and the mean final and wagered money, for one bet's odds by weight."""
    total, live, found = sum(payouts.values()), {(cents, 1): 1.0}, Counter()
    for left in range(rounds, -1, -1):
        following = Counter()
        for (money, stake), chance in live.items():
            bet = stake * unit
            short = "bust" if bet > money else None
            if ending := "goal" if money >= goal else "bust" if not money else short if left else "time":
                found.update({ending: chance, "final": chance * money / 100})
                continue
            found["wagered"] += chance * bet / 100
            for odds, weight in payouts.items():
                net = math.floor(bet * Fraction(odds))
                then = NEXT_STAKE[system](stake, net > 0) if net else stake
                following[money + net, then] += chance * weight / total
        live = following
    return found


@pytest.mark.parametrize("system", NEXT_STAKE)
@pytest.mark.parametrize(
    ("game", "on", "payouts"),
    [
        (MIXED, "long", {"0.97": 40, 0: 13.5, "-0.35": 20, "7/6": 0.5, -1: 26}),
        (HOT, "17", {35: 1.3, -1: 36}),
        (RED_WINS, "red", {1: 22, -1: 19.5}),
        (MULTIPLIED, "5", {29: 0.9, "35.5": 0.07, 499: 0.03, -1: 38.5}),
    ],
)
def test_exact_figures_match_brute_force(system, game, on, payouts):
    result = wagerlab.analyze(system, game=game, on=on, bankroll=1, unit=0.07, rounds=7, goal=4)
    expected = brute_force(system, payouts, 100, 7, 7, 400)
    assert result.method == "exact"
    for name in ("goal", "bust", "time", "final", "wagered"):
        assert result.figures[name].value == pytest.approx(expected[name], rel=1e-11, abs=1e-15), name


@pytest.mark.parametrize("system", ["flat", "dalembert", "reverse-martingale"])
@pytest.mark.parametrize("stops", [{}, {"goal": 900}, {"table_limit": 10**6}])
def test_bounds_hold_on_a_favourable_wheel(system, stops, monkeypatch):
    monkeypatch.setattr("wagerlab.engine.exact.forward._Pass._threshold", lambda self: 2e-5)
    monkeypatch.setattr("wagerlab.engine.exact.forward.WIDEST", 1)
    game, rounds = {"base": "european", "weights": {17: 3}}, 3 if system == "reverse-martingale" else 16
    run = Run.of(system, None, {"game": game, "on": 17, "bankroll": 40, "rounds": rounds + 4, **stops})
    summary = with_table(run.model, OutsideState(()), lambda table: analyse(table, 1e9))
    true = brute_force(system, {35: 3, -1: 36}, 4000, 100, rounds + 4, stops.get("goal", math.inf) * 100)
    assert summary.dropped > 0
    for name, scale in (("final", 200), ("wagered", 200), ("bust", 1)):
        low, high = summary.figures[name].low, summary.figures[name].high
        assert low <= true[name] * scale * (1 + 1e-12) and (
            high is None or true[name] * scale <= high * (1 + 1e-12)
        )


def test_a_bound_for_a_fair_game_would_not_hold_on_a_favourable_wheel():
    model = Run.of("flat", None, {"game": HOT, "on": 17}).model
    final, wagered = model.most_expected(1, 100, 3)
    growth = 36 * 1.3 / 37.3  # of all the money on 17, three times
    assert (final, wagered) == pytest.approx((100 * growth**3, 100 * (1 + growth + growth**2)))


@pytest.mark.parametrize("rule", ["la-partage", "en-prison", "en-prison-lost"])
def test_zero_rules_keep_to_even_money_whatever_it_pays(rule):
    game = {"base": "european", "weights": {0: 4, 1: 3}, "pays": {"even-money": 2, "dozen": 1}}
    edges = {bet["name"]: bet["edge"] for bet in wagerlab.bets(game=game, zero_rule=rule).bets}
    back = {"la-partage": 1 / 2, "en-prison": 20 / 38, "en-prison-lost": 20 / 42}[rule]
    assert edges["red"] == pytest.approx((22 - 2 * 20 - 4 * back) / 42)
    for on in ("red", "dozen 2"):
        means = [
            wagerlab.analyze("flat", game=game, on=on, zero_rule=rule, rounds=n).final.value for n in (20, 21)
        ]
        assert means[0] - means[1] == pytest.approx(edges[on])
    assert edges["dozen 2"] == pytest.approx((30 - 12) / 42)


RULES = {
    "counters": {"size": 1},
    "picks": {"hot": {"from": [], "by": "hot", "over": 7}, "any": {"from": [], "by": "random"}},
    "bets": {"hot": "size", "any": 0.33},
    "wait": {"misses": 1},
    "rules": [
        {"if": "new high", "restart": True},
        {"if": "push", "add": {"size": 0.25}},
        {"if": "hit and loss or gap(hot) > 3", "add": {"size": 0.5}},
        {"if": "miss", "multiply": {"size": 1.37}},
    ],
}


def with_rules(*bets):
    return {**RULES, "picks": {name: {**pick, "from": list(bets)} for name, pick in RULES["picks"].items()}}


class Follower(Player):
    """Bets on its first bet, and more after a result whose name ends in 1."""

    stake = 1

    def place_bets(self):
        self.table.place(self.setup.on, self.stake)

    def observe(self, spin):
        self.stake = 3 if spin.pocket.endswith("1") else 1


@pytest.mark.parametrize(
    ("system", "game", "options"),
    [
        ("martingale", "baccarat", {}),
        ("labouchere", "craps", {"on": "Don't Pass"}),
        ("bold", MIXED, {"goal": 130, "unit": 0.5}),
        ("dalembert", MULTIPLIED, {"on": "neighbours 17 2"}),
        ("paroli", RED_WINS, {"on": "red", "zero_rule": "en-prison"}),
        ("fibonacci", many_results(700, 3), {"on": "b2"}),
        (
            "flat",
            {"results": dict.fromkeys(range(300), 1), "bets": {"x": {n: n / 100 - 1 for n in range(300)}}},
            {},
        ),
        (Follower, many_results(300, 2), {}),
        (with_rules("banker", "player", "tie"), "baccarat", {}),
        (with_rules("long", "short", "other"), MIXED, {"when_short": "all-in", "table_max": 7}),
        (with_rules("red", "17", "dozen 2"), MULTIPLIED, {"zero_rule": "la-partage"}),
        (with_rules("red", "odd", "2"), RED_WINS, {"zero_rule": "en-prison"}),
        (with_rules("b0", "b1", "b4"), many_results(700, 9), {}),
        (
            {
                "progression": "bold",
                "picks": RULES["picks"] | with_rules("long", "short")["picks"],
                "bets": ["any"],
            },
            MIXED,
            {"goal": 140},
        ),
    ],
)
def test_the_kernels_play_as_the_plain_loop_does(system, game, options):
    options = {"game": game, "rounds": 40, "sessions": 120, "seed": 5, "workers": 1, **options}
    compiled, plain = (wagerlab.simulate(system, engine=e, **options) for e in ("compiled", "python"))
    assert compiled.engine == "compiled"
    assert compiled.figures == plain.figures


def test_a_file_that_ranks_more_bets_than_a_word_has_bits_is_compiled():
    numbers = [f"n{number}" for number in range(80)]
    game = {"results": dict.fromkeys(numbers, 1) | {"n79": 21}, "bets": {name: {name: 4} for name in numbers}}
    system = {"picks": {"last": {"from": numbers, "by": "latest"}}, "bets": {"last": 1}}
    repeats = 0.21**2 + 79 * 0.01**2
    assert wagerlab.analyze(system, game=game, rounds=2).ahead.value == pytest.approx(repeats)
    played = wagerlab.simulate(system, game=game, rounds=2, sessions=2000, seed=1, workers=1, engine="python")
    assert played.ahead.low < repeats < played.ahead.high
    assert (
        wagerlab.simulate(with_rules(*numbers), game=game, rounds=9, sessions=9, workers=1).engine
        == "compiled"
    )


def test_sampled_results_come_as_often_as_their_weights_say():
    game = {
        "results": {n: 1 + 9 * (n >= 290) for n in range(300)},
        "bets": {"x": dict.fromkeys(range(290, 300), 1)},
    }
    ahead = wagerlab.simulate("flat", game=game, rounds=1, sessions=40_000, seed=1, workers=1).ahead
    assert ahead.low < 100 / 390 < ahead.high


def test_a_wheel_that_changes_nothing_gives_the_figures_of_its_base():
    options = {"sessions": 200, "seed": 3, "rounds": 30, "workers": 1}
    same = {"base": "american", "weights": {17: 1}, "pays": {"straight": 35}}
    changed = wagerlab.simulate("martingale", game=same, **options)
    assert changed.figures == wagerlab.simulate("martingale", wheel="american", **options).figures


def test_a_player_hears_of_wins_and_part_losses_but_not_of_pushes():
    heard = {}

    class Listener(Player):
        def place_bets(self):
            self.told = None
            self.table.place("long", Decimal("0.99"))

        def win(self, bet):
            self.told = "win", bet.win_amount()

        def lose(self, bet):
            self.told = "lose", bet.lose_amount()

        def observe(self, spin):
            heard[spin.pocket] = self.told, spin.net

    wagerlab.trace(Listener, game=MIXED, bankroll=10_000, rounds=2000, seed=1)
    assert heard == {
        "up": (("win", Decimal("1.95")), Decimal("0.96")),
        "jump": (("win", Decimal("2.14")), Decimal("1.15")),
        "flat": (None, 0),
        "dip": (("lose", Decimal("0.35")), Decimal("-0.35")),
        "down": (("lose", Decimal("0.99")), Decimal("-0.99")),
    }


def test_an_outcome_built_by_hand_is_paid_at_the_changed_wheels_odds():
    class Seventeen(Player):
        def place_bets(self):
            assert self.table.outcome(17).odds == 30
            self.table.place_bet(Bet(1, Outcome("17", 35)))

    game = {"base": "european", "pays": {"straight": 30, "even-money": 0.9}}
    assert wagerlab.analyze(Seventeen, game=game, rounds=1).final.value == pytest.approx(99 + 31 / 37)
    assert wagerlab.analyze(Passenger57, game=game, rounds=1).final.value == pytest.approx(99 + 1.9 * 18 / 37)


def test_only_what_is_true_of_the_bets_is_said():
    gains = repr(wagerlab.analyze("flat", game=HOT, on=17, rounds=20))
    assert "favour the player" in gains and "costs you" not in gains
    assert "costs you" in repr(wagerlab.analyze("flat", game=HOT, on="red", rounds=20))
    lucky = wagerlab.simulate("flat", game=HOT, on=17, bankroll=500, sessions=500, seed=1, workers=1)
    assert lucky.final.value > 500 and "lucky-sample" not in [note.code for note in lucky.notes]
    for on in ("17", "red"):
        assert "beats the house" not in repr(wagerlab.compare("flat", "paroli", game=HOT, on=on, rounds=3))
    one_fair_bet = {"results": {"a": 1, "b": 1}, "bets": {"bad": {"a": 0.5}, "fair": {"a": 1}}}
    assert "is fair" not in repr(wagerlab.analyze("flat", game=one_fair_bet, rounds=3))
    assert "is fair" in repr(wagerlab.analyze("flat", game="coin", rounds=3))
    tossed = {"round": "toss", "results": {"a": 1, "b": 1}, "bets": {"fair": {"a": 1}}}
    assert "number of tosses it costs" in " ".join(repr(wagerlab.analyze("flat", game=tossed)).split())


def test_the_bankroll_search_knows_that_a_favourable_bet_need_not_go_bust():
    game = {"results": {"win": 3, "lose": 1}, "bets": {"good": {"win": 1}, "bad": {"lose": 1}}}
    # The gambler's ruin: bust has the chance (1/3) ** bankroll, which is first under 1% at 5.
    assert wagerlab.bankroll("flat", game=game, rounds="unlimited", goal="+200").bankroll == 5
    assert wagerlab.bankroll("flat", game=game, rounds="unlimited").bankroll == 5
    assert wagerlab.bankroll("flat", game=game, on="bad", rounds="unlimited").search["never_leaves"]


@pytest.mark.parametrize(("options", "ruin"), [({}, (9 / 11) ** 10), ({"stop_loss": 4}, (9 / 11) ** 4)])
def test_the_risk_of_ruin_in_a_session_with_no_end(options, ruin):
    game = {"results": {"win": 11, "lose": 9, "push": 5}, "bets": {"good": {"win": 1, "push": 0}}}
    result = wagerlab.analyze("flat", game=game, bankroll=10, rounds="unlimited", **options)
    assert result.method == "exact" and result.final.value is None and result.goal.high == 0
    assert result.bust.value + result.stop_loss.value == pytest.approx(ruin, rel=1e-9)
    assert (result.time.value, result.ahead.value) == pytest.approx((1 - ruin, 1 - ruin), rel=1e-9)
    assert "gains without limit" in repr(result)


def test_games_can_be_varied():
    comparison = wagerlab.compare("flat", {"bets": {"banker": 1}}, vary="game=roulette,baccarat", rounds=1)
    flat, at_baccarat, on_a_wheel, own = comparison.results
    assert flat.final.value == pytest.approx(100 - 1 / 37)
    assert at_baccarat.final.value == own.final.value == pytest.approx(100 - 0.010579, abs=1e-6)
    assert "--game baccarat" in on_a_wheel.error
    assert "black in roulette and banker in baccarat" in repr(comparison)


def test_a_backtest_pays_a_changed_wheels_odds():
    game = {"base": "american", "weights": {17: 2}, "pays": {"straight": 30.5}}
    result = wagerlab.backtest("flat", [17, 3, 17, 5], game=game, on=17, rounds=2)
    assert result.net == 2 * 30.5 - 2
    assert result.chance["figures"]["final"]["value"] == pytest.approx(98 + 2 * 31.5 * 2 / 39)
    assert "fair wheel" not in repr(result)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: wagerlab.analyze("flat", game="bacarat"), "Did you mean 'baccarat'?"),
        (lambda: wagerlab.analyze("flat", game="baccarat", on="red"), "no bet 'red' in baccarat"),
        (lambda: wagerlab.analyze("james-bond", game="craps"), "no bet 'high' in craps"),
        (lambda: wagerlab.analyze(Passenger57, game="coin"), "no bet 'Black' in a fair coin"),
        (lambda: wagerlab.analyze({"bets": ["dozen 1"]}, game="craps"), "no bet 'dozen 1' in craps"),
        (lambda: wagerlab.analyze({"bets": ["previous colour"]}, game="craps"), "'previous colour' follows"),
        (lambda: wagerlab.analyze(with_rules("dozens"), game="craps"), "'dozens' are positions"),
        (lambda: wagerlab.analyze("computer", game="craps"), "plays higher-lower, not craps"),
        (lambda: wagerlab.analyze("flat", game="craps", wheel="american"), "`wheel` belongs to roulette"),
        (lambda: wagerlab.analyze("flat", game="craps", zero_rule="la-partage"), "`zero_rule` belongs"),
        (lambda: wagerlab.analyze("flat", game=HOT, wheel="american"), "differs from the base"),
        (lambda: wagerlab.analyze("optimal", game=HOT, goal=110), "standard roulette only, not for Hot 17"),
        (lambda: wagerlab.solve("baccarat", goal=110), "standard roulette only, not for baccarat"),
        (lambda: wagerlab.backtest("flat", [1, 2], game="baccarat"), "1. in item 1 is no result"),
        (lambda: wagerlab.backtest("flat", [1, 2], game=MULTIPLIED), "random odds"),
        (lambda: wagerlab.backtest("flat", [1, 2], game=RED_WINS), "has 2, which .* a weight of 0"),
        (lambda: wagerlab.analyze("flat", on="banker"), 'It needs game="baccarat"'),
        (lambda: wagerlab.analyze(MIXED), "states a game, not a betting system"),
        (lambda: wagerlab.bets(game="higher-lower"), "no table of bets"),
    ],
)
def test_what_is_not_modelled_is_refused_by_name(ask, message):
    with pytest.raises(wagerlab.WagerlabError, match=message):
        ask()


def test_a_report_closes_with_a_command_that_names_the_game():
    assert "--game craps" in wagerlab.analyze("flat", game="craps", rounds=2).to_html()
    assert "game=game" in wagerlab.analyze("flat", game=HOT, rounds=2).to_html()

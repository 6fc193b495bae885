"""Dice, single wagers and Kelly's stakes, against closed forms."""

import math
from fractions import Fraction

import pytest

import wagerlab
from wagerlab import InputError
from wagerlab.games.registry import find_game
from wagerlab.roulette import Player


@pytest.mark.parametrize(
    ("on", "chance"),
    [("2x", 0.495), ("49.5%", 0.495), ("X 7.77", 0.99 / 7.77), ("70%", 0.7), ("9900×", 1e-4)],
)
def test_a_bet_wins_with_its_exact_chance(on, chance):
    result = wagerlab.analyze("flat", game="dice", on=on, rounds=1)
    assert result.ahead.value == pytest.approx(chance, rel=1e-12)
    assert "has a house edge of 1.00%" in repr(result)


@pytest.mark.parametrize("on", ["1x", "0x", "0%", "99%", "2", "red"])
def test_a_name_that_is_no_bet(on):
    with pytest.raises(InputError, match=r"as in 49\.5%"):
        wagerlab.analyze("flat", game="crash", on=on)


def test_one_roll_decides_all_bets():
    final = wagerlab.analyze({"bets": {"2.5x": 1, "25%": 1}}, game="dice", rounds=1).distributions["final"]
    assert list(final.values) == [98, 100.5, 104.46]
    assert list(final.chances) == pytest.approx([1 - 0.396, 0.396 - 0.25, 0.25])


WATCHING = [
    {"bets": {"2x": {"units": 1, "if": "gap(2.2x) >= 1"}}},
    {"bets": {"2x": 1}, "wait": {"on": "45%", "misses": 1}},
    {"bets": {"2x": {"units": 1, "if": "miss 2.2x"}}},
]


@pytest.mark.parametrize("system", WATCHING)
def test_a_file_can_watch_a_multiple_that_it_never_bets(system):
    assert wagerlab.analyze(system, game="dice", rounds=2).wagered.value == pytest.approx(0.55)


def test_a_file_with_a_counter_for_each_multiple():
    system = {"counters": {"n": {"each": ["4x", "6x"], "start": 1}}, "bets": {"4x": "n", "6x": "n"}}
    assert wagerlab.analyze(system, game="dice", rounds=1).final.value == pytest.approx(99.98)


class Climbing(Player):
    """Aims one higher after each loss."""

    target = 2

    def place_bets(self):
        self.table.place(f"{self.target}x", 1)

    def observe(self, spin):
        self.target = 2 if spin.net > 0 else self.target + 1


def test_a_python_player_that_works_out_its_multiples_is_exact():
    result = wagerlab.analyze(Climbing, game="limbo", rounds=12, bankroll=12)
    assert result.method == "exact"
    assert result.figures["broke"].value == pytest.approx(math.prod(1 - 0.99 / m for m in range(2, 14)))


class Unforeseeable(Player):
    def place_bets(self):
        self.table.place(f"{3 + self.rng.random() * 2:.9f}x", 1)


class LateSurprise(Player):
    def place_bets(self):
        if self.rounds_left == 1:
            self.table.place(f"{2 + 2}x", 1)


def test_a_multiple_that_was_not_foreseen_still_has_its_chance():
    ahead = wagerlab.simulate(Unforeseeable, game="dice", rounds=1, sessions=3000, seed=1, workers=1).ahead
    assert ahead.low < 0.99 * math.log(5 / 3) / 2 < ahead.high
    late = wagerlab.analyze(LateSurprise, game="dice", rounds=251, sessions=100, seed=1, workers=1)
    assert late.method == "simulation"
    assert late.ahead.low < 0.2475 < late.ahead.high


def test_a_recorded_multiplier_is_a_draw():
    layout = find_game("crash").layout
    bets = [layout.own_bet(name) for name in ("2x", "2.37x", "3x")]
    assert [layout.bins[layout.draw_of(at)].pocket for at in ("1.00", "1.99", "2.00", "1e6")] == [
        "under 1.1x",
        "1.5x to 2x",
        "2x to 3x",
        "100x or more",
    ]
    assert [layout.roll_of("2.37").odds_on(bet) for bet in bets] == [1, Fraction("1.37"), -1]


@pytest.mark.parametrize(
    ("odds", "pays"), [("2.10", 1.1), (2.1, 1.1), ("11/10", 1.1), ("+110", 1.1), (-125, 0.8), ("evens", 1)]
)
def test_odds_in_each_form(odds, pays):
    (bet,) = wagerlab.bets(game="wager", house={"odds": odds, "chance": "40%"}).bets
    assert (bet.pays, bet["edge"]) == (pytest.approx(pays), pytest.approx(0.6 - 0.4 * pays))


EDGE = {"game": "wager", "house": "odds=2.5 chance=50%", "bankroll": 600}  # Kelly's share is a sixth
THREE_WAYS = {"results": {"a": 1, "b": 1, "c": 1}, "bets": {"bet": {"a": 2, "b": 0.5}, "other": {"a": 3}}}


def test_an_edge_is_the_users_own_claim():
    text = " ".join(repr(wagerlab.analyze("flat", rounds=1, **EDGE)).split())
    assert "If the chance that you gave is right" in text
    assert "breaks even at 40.00%" in text


def first_stake(**options):
    return wagerlab.analyze("kelly", rounds=1, **options).wagered.value


def test_kelly_stakes_its_share():
    assert [first_stake(fraction=f, **EDGE) for f in (1, 0.5, 2, 10)] == [100, 50, 200, 600]
    best = max(range(1000), key=lambda n: (1000 + 2 * n) * (1000 + n / 2) * (1000 - n))
    assert first_stake(game=THREE_WAYS, bankroll=1000) in (best - 1, best)


def test_kelly_stakes_nothing_without_an_edge():
    result = wagerlab.analyze("kelly", rounds=5)
    assert (result.wagered.value, result.final.value) == (0, 100)
    assert "without an edge" in result.notes[0].text


@pytest.mark.parametrize(
    ("system", "options"),
    [("kelly", EDGE), ("kelly", {}), ({"bets": "other", "progression": "kelly"}, {"game": THREE_WAYS})],
)
def test_kelly_on_every_engine(system, options):
    how = {"rounds": 60, "sessions": 40, "seed": 1, "workers": 1, **options}
    compiled, plain = (wagerlab.simulate(system, engine=engine, **how) for engine in ("compiled", "python"))
    assert compiled["figures"] == plain["figures"]


def test_an_increase_on_loss_is_added_to_the_stake():
    def final(factor):
        return wagerlab.analyze(
            "martingale", game="dice", set=f"factor={factor}", rounds=5, unit=2
        ).final.value

    assert (final("+100%"), final("+50%")) == (final(2), final(1.5))
    with pytest.raises(wagerlab.InputError, match=r"Write \+150%"):
        final("150%")


def test_kelly_says_when_one_unit_is_more_than_its_share():
    def notes(unit):
        house = {"odds": "2.00", "chance": "55%"}
        result = wagerlab.analyze("kelly", game="wager", house=house, bankroll=100, unit=unit, rounds=2)
        return [note.values["due"] for note in result.notes if note.code == "over-kelly"]

    assert (notes(10), notes(11)) == ([], [10])

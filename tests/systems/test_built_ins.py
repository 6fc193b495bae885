from decimal import Decimal
from fractions import Fraction

import pytest

from wagerlab import InputError
from wagerlab.betting.built_ins import roulette_systems
from wagerlab.core.line import Line

STAKES = [
    ("flat", None, "W L L W", "1 1 1 1"),
    ("Passenger 57", None, "L L", "1 1"),
    ("martingale", None, "L L L W W L 0 W", "1 2 4 8 1 1 2 4"),
    ("grand-martingale", None, "L L L W W", "1 3 7 15 1"),
    ("reverse-martingale", None, "W W W L L", "1 2 4 8 1"),
    ("paroli", None, "W W W W L W W L L", "1 2 4 1 2 1 2 4 1"),
    ("1-3-2-6", None, "W W W W W W L L", "1 3 2 6 1 3 2 1"),
    ("goodman", None, "W W W W W L L", "1 2 3 5 5 5 1"),
    ("d'Alembert", None, "W L L L W W W W L", "1 1 2 3 4 3 2 1 1"),
    ("reverse-dalembert", None, "L W W L L L W", "1 1 2 3 2 1 1"),
    ("fibonacci", None, "L L L L L W W W L L W L L", "1 1 2 3 5 8 3 1 1 1 2 1 1"),
    ("fibonacci", "back=all", "L L L L W L L L", "1 1 2 3 5 1 1 2"),
    ("fibonacci", "back=1", "L L L L W W L", "1 1 2 3 5 3 2"),
    ("Labouchère", None, "L W W W W W W", "5 6 6 3 5 5 5"),
    ("labouchere", "line=2", "L L W W W", "2 4 6 2 2"),
    ("labouchere", "line=1-2-3", "W W W", "4 2 4"),
    ("labouchere", ["line=1,2,3", "repeat=false"], "W W W", "4 2"),
    ("cancellation", None, "W L W W W W", "7 7 9 8 4"),
    ("reverse-labouchere", None, "W L L L L", "5 6 6 3 5"),
    ("Oscar's Grind", None, "L L W L W L L W W L L W W", "1 1 1 2 2 2 2 2 3 1 1 1 2"),
    ("oscars-grind", None, "W L W W W", "1 1 1 1 1"),
    ("hollandish", None, "L W L W W L L L W", "1 1 1 3 3 3 1 1 1"),  # the published example
    ("hollandish", None, "L L L L W L W W W L", "1 1 1 3 3 3 5 5 5 1"),
    ("guetting", None, "L W W W L W W W W W W L L L", "2 2 2 3 3 3 3 4 4 6 6 8 3 2"),
    ("guetting", None, "W " * 21, "2 2 3 3 4 4 6 6 8 8 12 12 16 16 20 20 30 30 40 40 2"),
    ("sleeping-dozen", "patience=2", "1 13 1 0 1 1 1 25 1", "0 0 1 2 3 6 12 24 1"),
    ("sleeping-dozen", None, "1 13 1 13 1 13 25 1", "0 0 0 0 0 0 1 0"),
    ("law-of-the-third", None, "0 1 2 1 3 4 5 6 7 8 30 31 2 2 9 2", "0 0 0 0 0 0 0 0 0 0 0 0 9 9 9 0"),
    ("law-of-the-third", ["numbers=2", "pause=0", "tries=1"], "1 2 3 3 3 1 7", "0 0 2 0 0 0 2"),
    ("two-dozens", None, "30 0 30 30 5 20", "2 6 18 2 6 2"),
    ("seven-reds", None, "1 1 1 1 1 1 1 1 0 1 1 1 1 1 1 1 2 1", "0 0 0 0 0 0 0 1 2 0 0 0 0 0 0 0 4 0"),
    ("seven-reds", None, "1 1 1 1 1 1 2 1 1", "0 0 0 0 0 0 0 0 0"),
]


@pytest.mark.parametrize(("name", "settings", "spins", "stakes"), STAKES)
@pytest.mark.parametrize("unit", [1, Decimal("2.50")])
def test_stakes(play, name, settings, spins, stakes, unit):
    assert play(name, spins, settings, unit=unit).stakes == [int(stake) * unit for stake in stakes.split()]


def test_oscars_grind_ends_its_cycle_one_ahead(play):
    assert play("oscars-grind", "L L W L W L L W W L L W W").profit == 1


def test_the_law_of_the_third_keeps_the_numbers_that_it_noted(play):
    assert set(play("law-of-the-third", "0 1 2 1 3 4 5 6 7 8 30 31 2").bets[-1]) == set("012345678")


def test_fixed_layouts_ignore_on(play):
    assert play("james-bond", "0", on="red").bets == [{"high": 14, "line 13-14-15-16-17-18": 5, "0": 1}]
    corners = {"corner 25-26-28-29": 1, "corner 32-33-35-36": 1}
    assert play("romanosky", "0").bets == [{"dozen 1": 3, "dozen 2": 3, **corners}]


def test_a_progression_moves_on_from_its_own_stake(play):
    assert play("dalembert", "L L L W W W", table_max=2).stakes == [1, 2, 2, 2, 2, 2]


def test_a_progression_sees_the_net_result_of_a_call_bet(play):
    assert play("martingale", "1 1 5 5", on="tiers").stakes == [6, 12, 24, 6]


def test_half_a_loss_is_a_loss_and_a_push_is_nothing(play):
    assert play("martingale", "0 W", zero_rule="la-partage").stakes == [1, 2]
    assert play('progression = "martingale"\nbets = ["red", "odd"]', "2 12 12").stakes == [2, 4, 4]


def test_random_bets_one_unit_all_over_the_layout(play):
    played = play("random", "0 " * 300, unit=2)
    assert set(played.stakes) == {2}
    assert len({name for bets in played.bets for name in bets}) > 100


@pytest.mark.parametrize(
    ("options", "spins", "stakes"),
    [
        ({"bankroll": 100}, "L L W", [5, 4, 4]),
        ({"bankroll": 10}, "L", [1]),
        ({"bankroll": 590, "unit": 10}, "W W", [20, 30]),
        ({"bankroll": 400, "on": "voisins"}, "1", [18]),
        ({"bankroll": 100, "set": {"fraction": 0.29}}, "L", [29]),
        ({"bankroll": 100, "set": "fraction=10%"}, "L", [10]),
        ({"bankroll": 90, "set": {"fraction": Fraction(1, 3)}}, "L", [30]),
        ({"bankroll": "0.03", "unit": "0.01", "zero_rule": "la-partage"}, "0 L", [0.01, 0.01]),
    ],
)
def test_proportional(play, options, spins, stakes):
    assert list(map(float, play("proportional", spins, **options).stakes)) == stakes


@pytest.mark.parametrize(
    ("options", "spins", "stakes", "ending"),
    [
        ({"bankroll": 90, "goal": 100}, "L L W", [10, 20, 40], "goal"),
        ({"bankroll": 30, "goal": 100}, "W L L", [30, 40, 20], "bust"),
        ({"bankroll": 30}, "W W", [30, 60], "time"),
        ({"bankroll": 90, "goal": 101, "on": "dozen 1"}, "5", [6], "goal"),
        ({"bankroll": 90, "goal": 100, "on": "17"}, "17", [1], "goal"),
        ({"bankroll": 95, "goal": 110, "unit": 10}, "L L L", [20, 40, 35], "bust"),
        ({"bankroll": 100, "goal": 120, "on": "voisins"}, "4", [27], "goal"),  # the least win nets 9
        ({"bankroll": 10, "on": "voisins"}, "1 1 1", [9.99], "bust"),
        ({"bankroll": "0.05", "zero_rule": "la-partage"}, "0 L L", [0.05, 0.02], "bust"),
        ({"bankroll": 37, "goal": 50, "on": "neighbours 0 18"}, "1", [37], "time"),  # it can never win
    ],
)
def test_bold(play, options, spins, stakes, ending):
    played = play("bold", spins, **options)
    assert (list(map(float, played.stakes)), played.ending) == (stakes, ending)


@pytest.mark.parametrize("name", ["labouchere", "cancellation", "reverse-labouchere"])
@pytest.mark.parametrize("spins", ["W W W W", "L L L L"])
def test_a_labouchere_always_holds_one_line_with_entries(play, name, spins):
    lines = [value for value in vars(play(name, spins).player).values() if isinstance(value, Line)]
    assert len(lines) == 1
    assert lines[0].entries


@pytest.mark.parametrize(
    ("name", "key", "values"),
    [
        ("labouchere", "line", ["", "0,1", "1,-2", "1.5", "a,b", [True], None, [1] * 1001]),
        ("labouchere", "repeat", ["maybe", 2]),
        ("fibonacci", "back", ["0", "-1", "1.5", "some", float("nan")]),
        ("law-of-the-third", "numbers", ["0", "1.5", "many"]),
        ("proportional", "fraction", ["0", "5", "-0.1", "much", "1/0", float("inf"), True]),
    ],
)
def test_bad_parameters_are_refused_by_name(play, name, key, values):
    for value in values:
        with pytest.raises(InputError, match=key):
            play(name, "W", {key: value})


def test_each_system_has_a_file_of_its_own():
    modules = [entry.player.__module__ for entry in roulette_systems().values()]
    assert len(set(modules)) == len(modules) > 20

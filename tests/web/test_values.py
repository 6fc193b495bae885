"""Try other values gives, for each value, the figures that the page gives once that value is typed."""

import pytest
from web.test_service import ask, errors

MARKER = 7_654_319
RED = [["red", 1]]
SHORT = {"rounds": 5, "bankroll": 20}


def with_number(n):
    """Return requests that have a number in each kind of place."""
    at_profit = {"if": [">=", ["profit"], ["/", n, ["unit"]]], "leave": True}
    stage = {"name": "My stage", "bets": RED, "loss": [{"multiply": n}]}
    systems = {
        "chip": {"bets": [["dozen 1", n]]},
        "list": {"bets": RED, "progression": [f"1, {n}, 4"]},
        "parameter": {"bets": RED, "progression": {"name": "martingale", "factor": n}},
        "wait": {"bets": RED, "wait": {"misses": n}},
        "money": {"bets": RED, "rules": [at_profit]},
        "take away": {"bets": RED, "rules": [{"if": ["win"], "add": {"stake": -n}}, {"add": {"stake": 4}}]},
        "counter": {"bets": [["red", ["counter", "back"]]], "counters": {"back": n}},
        "move": {"stages": [stage]},
    }
    game = {"results": [["up", "2"], ["down", str(n)]], "bets": [["up", ["1", ""]]]}
    return {name: {"system": system, "options": SHORT} for name, system in systems.items()} | {
        "option": {"system": "martingale", "options": SHORT | {"unit": n}},
        "game": {"system": {"bets": [["up", 1]]}, "options": SHORT, "game": game},
    }


def tried(request, now="2", values=""):
    return ask("values", **request, marker=MARKER, now=now, values=values)


@pytest.mark.parametrize("place", with_number(1))
def test_each_value_has_the_figures_of_the_work_with_that_value(place):
    two, three = tried(with_number(MARKER)[place], values="3, 2")["rows"]
    assert (two["is_now"], three["is_now"], three["text"]) == (True, False, "3")
    alone = ask("analyze", **with_number(3)[place])["figures"]
    for name in ("ahead", "bust", "cost"):
        assert three["figures"][name]["value"] == pytest.approx(alone[name]["value"])
    assert two["figures"] != three["figures"]


@pytest.mark.parametrize(
    ("option", "now", "values"),
    [
        ("unit", "10", "2 4 6 8 10 12 14 16 18"),
        ("unit", "0,5", "0.25 0.5 0.75 1 1.25 1.5 1.75 2 2.25"),
        ("goal", "1,200", "1050 1100 1150 1200 1250 1300 1350 1400 1450"),
        ("goal", "+20%", "+5% +10% +15% +20% +25% +30% +35% +40% +45%"),
        ("stop_loss", "none", "100 200 300 400 500 600 700 800 900"),
    ],
)
def test_the_values_offered_are_round_and_written_as_the_present_one_is(option, now, values):
    answer = tried({"system": "flat", "options": {"rounds": 1, "bankroll": 1000, option: MARKER}}, now)
    assert [row["text"] for row in answer["rows"]] == values.split()


def test_a_value_that_is_refused_or_places_no_bet_says_so():
    answer = tried(with_number(MARKER)["option"], values="0 1 50")
    assert [(row["text"], row["idle"]) for row in answer["rows"]] == [("1", False), ("50", True)]
    assert answer["left_out"].startswith("Left out: 0. ")
    assert answer["rows"][0]["figures"]["cost"]["value"] > 0 and "None of these" in answer["moral"]
    for values in ("many", "1-5", "1.500", "+5 6", " ".join(map(str, range(20)))):
        assert errors("values", **with_number(MARKER)["option"], marker=MARKER, now="", values=values)


def test_a_gain_is_put_down_to_the_game():
    answer = tried(with_number(MARKER)["game"], values="1")
    assert answer["rows"][0]["figures"]["cost"]["value"] == pytest.approx(-5 / 3)
    assert "the game's odds" in answer["moral"]


def test_estimates_have_ranges_that_hold_the_true_figure():
    system = {"bets": RED, "rules": [{"if": [">", ["count", 30, "red"], 99], "leave": True}]}
    answer = tried({"system": system, "options": {"rounds": MARKER, "bankroll": 100}}, values="61")
    figures, flat = answer["rows"][0]["figures"], ask("analyze", system="flat", options={"rounds": 61})
    assert figures["ahead"]["low"] < flat["figures"]["ahead"]["value"] < figures["ahead"]["high"]
    assert figures["ahead"]["range"] and "95% intervals" in answer["how"]

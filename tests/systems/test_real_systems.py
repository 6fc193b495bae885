"""Systems that players really use, against sessions worked out outside the product.

Most files in real/ restate systems from the public collection AlanDeYong/roulette-simulator. expected.json
has the first sessions of each over spins.txt, which is generated.
"""

import json
from pathlib import Path

import pytest

import wagerlab
from wagerlab.engine.simulate.budget import Budget, Budgets

REAL = Path(__file__).with_name("real")
EXPECTED = json.loads((REAL / "expected.json").read_text())
TABLE = {"bankroll": 2000, "rounds": 200, "table_max": 500}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_expected_sessions(name, monkeypatch):
    monkeypatch.setattr(
        "wagerlab.questions.analyze.method.USUAL_BUDGET", 1e4
    )  # the prediction is not what is tested
    monkeypatch.setattr("wagerlab.questions.analyze.method._BUDGETS", Budgets(Budget(1e3), Budget(1e3)))
    result = wagerlab.backtest(REAL / name, REAL / "spins.txt", seed=1, workers=1, **TABLE)
    played = [[session["ending"], session["rounds"], session["final"]] for session in result.sessions]
    assert played[: len(EXPECTED[name])] == EXPECTED[name]


@pytest.mark.parametrize("path", sorted(REAL.glob("*.toml")), ids=lambda path: path.stem)
def test_both_engines_give_the_same_figures(path):
    compiled = wagerlab.simulate(path, sessions=12, seed=3, workers=2, **TABLE)
    plain = wagerlab.simulate(path, sessions=12, seed=3, workers=1, engine="python", **TABLE)
    assert (compiled.engine, compiled.figures) == ("compiled", plain.figures)


@pytest.mark.parametrize("name", ["colour-before-last", "recover", "two-sleeping-dozens", "halve-on-a-win"])
def test_a_file_whose_states_repeat_is_exact_and_loses_the_edge_on_all_it_wagers(name):
    result = wagerlab.analyze(REAL / f"{name}.toml", bankroll=300, rounds=14)
    assert result.method == "exact"
    assert 300 - result.final.value == pytest.approx(result.wagered.value / 37)


def test_a_file_that_long_probing_would_only_bound_is_simulated():
    assert wagerlab.analyze(REAL / "milestones.toml", seed=1, sessions=100).method == "simulation"


def test_a_seeded_analysis_is_the_same_on_any_number_of_workers(monkeypatch):
    monkeypatch.setattr("wagerlab.questions.analyze.method._BUDGETS", Budgets(Budget(5e4), Budget(5e4)))
    one, three = (wagerlab.analyze(REAL / "rake.toml", seed=5, workers=n, **TABLE) for n in (1, 3))
    assert one.to_dict() == three.to_dict()
    assert (one.engine, 1000 < one.setup["sessions"] < 20_000) == ("compiled", True)


def test_counters_are_set_and_varied_like_parameters(cli):
    ran = cli(
        "compare", REAL / "part-loss.toml", "--vary", "big=1,2", "--set", "Small=3", "--rounds", 1, "--json"
    )
    assert [cell["figures"]["wagered"]["value"] for cell in ran.json["results"]] == pytest.approx([5, 7])
    assert wagerlab.analyze(REAL / "part-loss.toml", set="big=start / 50", rounds=1).wagered.value == 10
    assert "Did you mean 'big'" in cli("analyze", REAL / "part-loss.toml", "--set", "bigg=1").err
    assert "--set big" in cli("analyze", REAL / "part-loss.toml", "--set", "big=lots").err


def test_a_trace_shows_picks_rules_and_counters():
    spins = ["1", "20", "14"]
    rounds = wagerlab.backtest(REAL / "halve-on-a-win.toml", spins, rounds=50, trace=True).trace
    assert [row["picks"] for row in rounds] == [{"doz": []}, {"doz": ["dozen 1"]}, {"doz": ["dozen 2"]}]
    assert [[rule["condition"] for rule in row["rules"]] for row in rounds] == [[], ["loss"], ["win"]]
    assert [row["counters"]["size"] for row in rounds] == [4, 8, 4]

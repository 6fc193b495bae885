from pathlib import Path

import pytest

import wagerlab

EXAMPLES = Path(__file__).parents[2] / "examples"
PEAKS = {"reset_on": "new high", "progression": "dalembert", "bets": "opposite colour"}
LINE = {"progression": "labouchere", "bets": "previous dozen", "wait": {"misses": 1}, "reset_on": "new high"}


def test_two_dozens_after_three_misses():
    options = {"bankroll": 1000, "unit": 10, "table_max": 500, "goal": 1200, "rounds": 200}
    answer = wagerlab.analyze(EXAMPLES / "two-dozens.toml", **options)
    assert answer.method == "exact"
    assert answer.goal.value == pytest.approx(5.305495375e-9, rel=1e-9, abs=0)
    assert answer.final.value == pytest.approx(990.5250364, abs=5e-8)


def test_spread_out_after_a_loss():
    answer = wagerlab.analyze(EXAMPLES / "spread-out.toml", bankroll=60, goal=90, rounds=12)
    assert answer.method == "exact"
    assert answer.goal.value == pytest.approx(0.4029483514, abs=5e-11)
    assert answer.bust.value == pytest.approx(0.4735909999, abs=5e-11)
    assert answer.final.value == pytest.approx(58.41155166, abs=5e-9)


@pytest.mark.parametrize(
    ("system", "options"),
    [
        *(pytest.param(path, {}, id=path.stem) for path in sorted(EXAMPLES.glob("*.toml"))),
        pytest.param(
            PEAKS, {"zero_rule": "en-prison", "when_short": "reset", "bankroll": 12}, id="peaks-in-prison"
        ),
        pytest.param(LINE, {"table_max": 20, "over_max": "reset"}, id="line"),
        pytest.param({"progression": "bold", "bets": "other dozens"}, {"goal": 130}, id="bold"),
    ],
)
def test_both_engines_play_a_file_alike(system, options):
    compiled, python = (
        wagerlab.simulate(system, engine=engine, sessions=60, seed=4, workers=1, rounds=30, **options)
        for engine in ("compiled", "python")
    )
    assert (compiled.engine, python.engine) == ("compiled", "python")
    assert compiled.figures == python.figures

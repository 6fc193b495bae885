import math
from pathlib import Path

import pytest

import wagerlab
from wagerlab.betting.catalog import prepare
from wagerlab.core.seat import Seat
from wagerlab.core.session import play_out
from wagerlab.engine.streams import streams
from wagerlab.engine.table.walker import StateTableSession
from wagerlab.engine.trust.audit import with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.games.roulette_model import RouletteModel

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


def counting(on_loss, condition, bet=1):
    rules = [{"if": "loss", **on_loss, "continue": True}, {"if": condition, "add": 1, "max": 3}]
    return {"counters": {"n": 1}, "bets": {"red": bet}, "rules": [*rules, {"if": "hit 0", "set": {"n": 0}}]}


@pytest.mark.parametrize(
    "system",
    [
        counting({"add": {"n": 1}}, "n = 3"),
        counting({"add": {"n": 1}}, "n + 1000000000 * 100000000 > 1000000000 * 100000000"),
        counting({"add": {"n": 0.4}}, "2.5 < n and n + 2 <= 6"),
        counting({"add": {"n": 1}}, "at(n, 0, 1, 0, 1, 0) > 0"),
        counting({"add": {"n": 1}}, "n = 3", bet="n + 1"),
        counting({"add": {"n": "3 - loss streak * 2"}}, "n > 1"),
        counting({"add": {"n": 4}, "multiply": {"n": -1}}, "n > 1"),
        counting({"add": {"n": 10**6}, "set": {"stake": 1}}, "n > 2 * 1000000"),
    ],
)
def test_a_table_tells_a_counter_apart_as_far_as_any_formula_does(system):
    model = RouletteModel(*prepare(system, None, {"rounds": 30}))
    played = [streams(5, range(40), model.chance) for _ in range(2)]

    def walk(table):
        sessions = (StateTableSession(table, draws, Seat(model.setup), math.inf) for draws, _ in played[0])
        return [play_out(session, model.limits) for session in sessions]

    expected = [play_out(model.session(draws, seed), model.limits) for draws, seed in played[1]]
    assert with_table(model, OutsideState(()), walk) == expected


def test_a_counter_that_only_counts_up_leaves_a_long_session_exact():
    rules = [{"if": "loss", "add": {"losses": 1}, "continue": True}, {"if": "win", "add": {"wins": 1}}]
    bets = {"red": {"units": 1, "if": "wins + 1 > 0 and losses >= 0"}}
    system = {"counters": {"wins": 0, "losses": 0}, "bets": bets, "rules": rules}
    answer = wagerlab.analyze(system, bankroll=4000, rounds=3000)
    assert (answer.method, answer.final.value) == ("exact", pytest.approx(4000 - 3000 / 37))

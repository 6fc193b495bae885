"""A file's kernel and the table against the plain loop, on generated wheels and pay tables."""

import math
from random import Random

import pytest
from systems.generated import Maker

from wagerlab.betting.built_ins import progressions
from wagerlab.betting.catalog import prepare
from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.seat import Seat
from wagerlab.core.session import play_out
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.engines import ProgramEngine
from wagerlab.engine.simulate.kernel import PLAIN
from wagerlab.engine.streams import session_seeds, streams
from wagerlab.engine.table.walker import StateTableSession, Stuck
from wagerlab.engine.trust.audit import with_table
from wagerlab.engine.trust.outside_state import OutsideState

ODDS = [0, -0.5, -1, 1, 2, 0.95, "7/6", 35, -0.01, "0.123456789012345678", 1.5]


def model_of(system, options):
    found, setup = prepare(system, None, options)
    return found.game.model_type()(found, setup)


def finished_alike(system, options, sessions=4):
    """Compare the sessions that the kernel finishes, and return how many those are."""
    model = model_of(system, options)
    out, _ = ProgramEngine(model, 1, program_of(model)).run_kernel(session_seeds(1, range(sessions)))
    pairs = zip(out.T.tolist(), streams(1, range(sessions), model.chance), strict=True)
    finished = [(tuple(column), stream) for column, stream in pairs if column[0] != PLAIN]
    for column, stream in finished:
        assert column == tuple(play_out(model.session(*stream), model.limits))
    return len(finished)


def the_table_agrees(system, options):
    """Compare a short session on the table, and return whether there is a table: random picks have none."""
    model = model_of(system, {**options, "rounds": 8})

    def walk(table):
        session = StateTableSession(
            table, next(streams(1, [0], model.chance))[0], Seat(model.setup), math.inf
        )
        return play_out(session, model.limits)

    try:
        walked = with_table(model, OutsideState(()), walk)
    except (Unexplorable, Stuck):
        return False
    assert walked == play_out(model.session(*next(streams(1, [0], model.chance))), model.limits)
    return True


def pay_table(rng):
    results = {f"r{n}": rng.choice([1, 1, 0, 2.5, 40]) for n in range(rng.choice([3, 9, 70, 400]))} | {
        "r0": 1
    }
    some = [rng.sample(list(results), rng.randint(1, len(results))) for _ in "abcd"]
    bets = {bet: {r: rng.choice(ODDS) for r in paid} for bet, paid in zip("abcd", some, strict=True)}
    return {"results": results, "bets": bets | {"dud": {"r0": -0.5}}}


def system_for(rng):
    def bet():
        return rng.choice(["a", "b", "c", "d", "dud"])

    by = rng.choice(
        [{"by": "hot", "over": 5}, {"by": "latest", "ago": 2}, {"by": "sleeping"}, {"by": "random"}]
    )
    held = rng.choice([{}, {"hold": True, "drop": "winners"}, {"outside": bet()}, {"within": [bet(), bet()]}])
    conditions = [
        "hit",
        "miss",
        "push",
        f"hit {bet()}",
        f"gap({bet()}) > 1",
        f"run({bet()}) > 0",
        "wagered > 20",
    ]
    return {
        "picks": {
            "choice": {"from": list({bet(): 0 for _ in range(3)}), "take": rng.randint(1, 2), **by, **held}
        },
        "bets": {rng.choice(["choice", bet()]): 1.01, bet(): f"1 + count({bet()}, 4)"},
        "progression": rng.choice(sorted(progressions())),
        "rules": [{"if": rng.choice(conditions), "add": 0.5, "continue": True} for _ in range(2)],
        **rng.choice([{}, {"wait": {"misses": 1, "on": {bet(): 1}}}, {"reset_on": "new high"}]),
    }


def test_any_file_on_a_changed_wheel():
    finished = tables = 0
    for rng in map(Random, range(30)):
        maker = Maker(rng, plain=False)
        system, options = maker.system(), maker.options()
        kinds = rng.sample(["straight", "dozen", "even-money", "split", "column"], 2)
        pays = {kind: dict.fromkeys(rng.sample(ODDS, rng.randint(1, 2)), 1) for kind in kinds}
        weights = {rng.randint(1, 36): rng.choice([0, 0.5, 9]) for _ in range(rng.choice([0, 5]))}
        game = {"base": options.get("wheel", "european"), "pays": pays, "weights": weights}
        finished += finished_alike(system, {**options, "game": game})
        tables += the_table_agrees(system, {**options, "game": game})
    assert finished > 90 and tables > 15


def test_any_file_on_a_pay_table():
    finished = tables = 0
    for rng in map(Random, range(40)):
        stops = rng.choice([{}, {"goal": "+50"}, {"when_short": "all-in"}, {"table_max": 3, "table_min": 1}])
        options = {"game": pay_table(rng), "rounds": 25, "bankroll": rng.choice([30, 10**11]), **stops}
        finished += finished_alike(system := system_for(rng), options)
        tables += the_table_agrees(system, options)
    assert finished > 140 and tables > 20


def test_any_file_where_stakes_grow():
    for rng in map(Random, range(12)):
        game = pay_table(rng)
        for paid in game["bets"].values():
            paid |= {r: {"pays": paid[r], "times": rng.choice([1, 2, 8])} for r in list(paid)[::2]}
        stops = rng.choice([{}, {"stop_loss": 25, "hard_stop": True}, {"when_short": "all-in"}])
        options = {"game": game, "rounds": 25, "bankroll": 30, **stops}
        system = system_for(rng)
        assert finished_alike(system, options) == 4 or system["progression"] == "kelly"
        the_table_agrees(system, options)


@pytest.mark.parametrize("by", [{"by": "hot", "over": 30}, {"by": "sleeping"}, {"by": "latest", "ago": 2}])
def test_a_pick_among_more_results_than_a_word_has_bits(by):
    horses = [f"h{n}" for n in range(150)]
    bets = {horse: {horse: 140} for horse in horses} | {"half": dict.fromkeys(horses[::2], 1)}
    picks = {"last": {"from": horses, "by": "latest"}}
    picks["some"] = {"from": horses, "within": "half", "outside": "last", "take": 20, **by}
    system = {"picks": picks, "bets": {"some": 1, "last": "1 + run(half) + count(some, 9)"}}
    game = {"results": dict.fromkeys(horses, 1), "bets": bets}
    assert finished_alike(system, {"game": game, "rounds": 40, "bankroll": 5000}) == 4


@pytest.mark.parametrize(("odds", "finished"), [("0.999999999999999999", 4), (10**9, 0)])
def test_a_huge_stake_is_paid_exactly_or_left_to_the_plain_loop(odds, finished):
    game = {"results": {"a": 3, "b": 2}, "bets": {"a": {"a": odds}}}
    options = {"game": game, "bankroll": 10**12, "unit": 12345678901.23, "rounds": 30}
    assert finished_alike("flat", options) == finished

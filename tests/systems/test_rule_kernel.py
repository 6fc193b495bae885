"""A file's kernel and the table against the plain loop, session by session, on generated files."""

import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from systems.generated import KINDS, Maker

import wagerlab
from wagerlab.betting.built_ins import progressions
from wagerlab.betting.catalog import prepare
from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.seat import Seat
from wagerlab.core.session import play_out
from wagerlab.engine.simulate import plain
from wagerlab.engine.simulate.engines import ProgramEngine, courses
from wagerlab.engine.simulate.kernel import PLAIN
from wagerlab.engine.streams import session_seeds, streams
from wagerlab.engine.table.walker import StateTableSession
from wagerlab.engine.trust.audit import with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.games.roulette_model import RouletteModel

SEED = 11


def model_of(system, **options):
    return RouletteModel(*prepare(system, None, options))


def on_the_kernel(model, sessions):
    out, _ = ProgramEngine(model, SEED, program_of(model)).run_kernel(session_seeds(SEED, range(sessions)))
    return [tuple(column) for column in out.T.tolist()]


def on_the_plain_loop(model, sessions):
    played = streams(SEED, range(sessions), model.chance)
    return [tuple(play_out(model.session(draws, seed), model.limits)) for draws, seed in played]


def assert_alike(model, sessions):
    """Compare the sessions that the kernel finishes, and return how many those are."""
    pairs = zip(on_the_kernel(model, sessions), on_the_plain_loop(model, sessions), strict=True)
    finished = [(fast, slow) for fast, slow in pairs if fast[0] != PLAIN]
    assert [fast for fast, _ in finished] == [slow for _, slow in finished]
    return len(finished)


@settings(max_examples=100)
@given(st.integers(0, 2**32), st.booleans())
def test_the_kernel_plays_any_file_as_the_plain_loop_does(seed, without_rules):
    maker = Maker(Random(seed), plain=without_rules and seed % 2)
    assert_alike(model_of(maker.system(), **maker.options()), 5)


def test_only_sessions_with_huge_numbers_leave_the_kernel():
    makers = [Maker(Random(seed)) for seed in range(60)]
    files = [(maker.system(), maker.options()) for maker in makers]
    modest = [model_of(file, **options) for file, options in files if "1000" not in str((file, options))]
    endings = [record[0] for model in modest for record in on_the_kernel(model, 20)]
    assert len(endings) > 300 and endings.count(PLAIN) < len(endings) / 20


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_a_table_plays_any_file_as_the_plain_loop_does(seed):
    maker = Maker(Random(seed), plain=seed % 4 == 0, chance=False)
    model = model_of(maker.system(), **maker.options() | {"rounds": 10})

    def walk(table):
        played = streams(SEED, range(3), model.chance)
        return [
            play_out(StateTableSession(table, d, Seat(model.setup), math.inf), model.limits)
            for d, _ in played
        ]

    assert with_table(model, OutsideState(()), walk) == on_the_plain_loop(model, 3)


@pytest.mark.parametrize("name", [*progressions(), "two-dozens", "james-bond"])
def test_every_built_in_progression_runs_on_the_kernel(name):
    options = {"bankroll": 500, "rounds": 120, "goal": 900, "zero_rule": "la-partage", "when_short": "all-in"}
    assert assert_alike(model_of(name, on="voisins", **options), 8) == 8
    assert assert_alike(model_of(name, table_max=20, **options), 8) == 8


def test_a_capped_stake_may_pass_64_bits_without_leaving_the_kernel():
    model = model_of("martingale", on="17", table_max=2, bankroll=5000, rounds=300)
    assert assert_alike(model, 20) == 20


def test_sessions_that_outgrow_64_bits_are_played_exactly():
    system, options = "reverse-martingale", {"on": "17", "bankroll": 10**12, "unit": 10**11}
    game = {"base": "european", "weights": {17: 20}}
    assert 0 < assert_alike(model_of(system, rounds=30, game=game, **options), 60) < 60
    run = {"rounds": 30, "game": game, **options, "sessions": 60, "seed": 2, "workers": 1}
    fast, slow = (wagerlab.simulate(system, engine=engine, **run) for engine in ("compiled", "python"))
    assert (fast.engine, fast.figures) == ("compiled", slow.figures)


@pytest.mark.parametrize("most_total", [500, 10**6])
def test_the_kernel_follows_the_bankroll_for_a_chart_as_the_plain_loop_does(most_total):
    model = model_of("oscars-grind", bankroll=12, rounds=40, zero_rule="en-prison")
    compiled = courses(model, program_of(model), SEED, 70, 25, most_total)
    assert compiled == plain.courses(model, SEED, 70, 25, most_total)


def test_a_file_too_long_to_compile_is_played_all_the_same():
    rules = [{"if": f"profit / 3 > spins * 1.{n:03}1 + gap(red) / 7", "add": 0.5} for n in range(400)]
    system = {"bets": "p", "picks": {"p": {"from": "dozens", "by": "random"}}, "rules": rules}
    assert wagerlab.simulate(system, rounds=2, sessions=2, seed=1, workers=1).engine == "python"


@pytest.mark.parametrize("by", ["hot", "cold"])
def test_a_ranking_that_is_kept_from_spin_to_spin_takes_the_same_order(by):
    picks = {
        "d": {"from": "dozens", "by": by, "over": 3, "at_least": "spins / 20 - 1"},
        "p": {"from": "numbers", "within": "d", "by": by, "over": 30, "take": "spins / 9", "at_least": 1},
        "q": {"from": "pockets", "by": by, "over": 1, "take": 5, "hold": True, "drop": "winners"},
    }
    model = model_of({"bets": ["p", "q"], "picks": picks}, bankroll=900, rounds=90, table_limit=6)
    assert assert_alike(model, 12) == 12
    engine, seeds = ProgramEngine(model, SEED, program_of(model)), session_seeds(SEED, range(3))
    assert engine.run_kernel(seeds)[0].tolist() == engine.run_kernel(seeds)[0].tolist()


def test_the_longest_window_is_counted_rightly():
    picks = {
        "p": {"from": "dozens", "by": "hot", "over": 1000},
        "q": {"from": "halves", "by": "latest", "ago": 1000},
    }
    model = model_of({"bets": ["p", "q"], "picks": picks}, bankroll=9000, rounds=2200)
    assert assert_alike(model, 1) == 1


@pytest.mark.parametrize("by", ["hot", "sleeping", "latest"])
@pytest.mark.parametrize("source", ["corners", "numbers", ["1", "street 4-6", "split 7-8"]])
def test_a_pick_of_few_options_pays_rightly_whether_they_overlap_differ_or_are_alike(source, by):
    few = {"from": source, "by": by, "take": 2, "within": "dozen 1", "outside": "last"}
    picks = {"last": {"from": "numbers", "by": "latest"}, "few": few | ({"over": 9} if by == "hot" else {})}
    assert assert_alike(model_of({"picks": picks, "bets": "few"}, bankroll=500, rounds=60), 6) == 6


@pytest.mark.parametrize("name", ["labouchere", "reverse-labouchere"])
@pytest.mark.parametrize("line", ["3", "1,2", "1,2,3"])
def test_a_short_line_is_played_rightly(name, line):
    assert (
        assert_alike(RouletteModel(*prepare(name, {"line": line}, {"bankroll": 900, "rounds": 40})), 6) == 6
    )


def picks_in_bits(rng):
    """Return a file whose picks all have fixed options, and mostly need no list of their chips."""
    picks = {}
    for name in "pqrst"[: rng.randint(1, 5)]:
        by = rng.choice([None, "latest", "sleeping", "hot", "cold"])
        pick = {"from": rng.choice([*KINDS, ["dozens", "red"], ["9", "4", "32"]]), "by": by}
        pick["take"] = rng.choice([1, 1, 2, 3, 7, 15, "all", "loss streak - 1"])
        pick["over"] = rng.choice([1, 3, 8, 8, 37]) if by in ("hot", "cold") else None
        pick["ago"] = rng.choice([None, 2, 5]) if by == "latest" else None
        pick["at_least"] = rng.choice([None, 1, 2, "spins / 9 - 1"]) if by not in (None, "latest") else None
        for key in ("within", "outside"):
            pick[key] = rng.choice([None, None, None, "low", "previous dozen", *picks, [*picks, "5"]])
        picks[name] = pick | rng.choice([{}, {"hold": True}, {"hold": True, "drop": "winners"}])
    rules = [{"if": rng.choice(["win", "hit p", "size(p) < 2", "won p"]), "repick": True}]
    return {
        "picks": picks,
        "bets": {name: rng.choice([1, 2, "2 - loss streak"]) for name in picks},
        "rules": rules,
    }


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_picks_that_are_made_in_bits_take_the_same_options_in_the_same_order(seed):
    rng = Random(seed)
    options = {
        "bankroll": rng.choice([90, 900]),
        "when_short": "all-in",
        "wheel": rng.choice(["european", "american"]),
    }
    options |= rng.choice([{}, {"table_limit": 5}, {"table_max": 1}, {"zero_rule": "en-prison"}])
    options |= rng.choice([{"rounds": 63}, {"rounds": 64}, {"rounds": 10**5, "goal": "+60", "stop_loss": 60}])
    model = model_of(picks_in_bits(rng), **options)
    if model.limits.rounds > 64 and max(record[1] for record in on_the_kernel(model, 3)) > 1000:
        model = model_of(picks_in_bits(Random(seed)), **options | {"rounds": 64})
    assert assert_alike(model, 3) == 3


@pytest.mark.parametrize("sign", ["<", "<=", ">", ">="])
@pytest.mark.parametrize(
    ("unit", "bound"), [(1, "-2"), (0.3, "-1 / 3"), (0.07, "0"), (3, "1.5"), (1, "1000000")]
)
def test_money_is_compared_with_a_number_as_with_any_quantity(sign, unit, bound):
    def played(other):
        rules = [{"if": f"profit {sign} {other}", "set": 0.5}, {"set": 1 / 3}]
        return on_the_kernel(model_of({"bets": "red", "rules": rules}, unit=unit, rounds=40), 50)

    assert played(bound) == played(bound + " + 0 * spins")


def test_a_sessions_counted_work_does_not_depend_on_the_one_before_it():
    picks = {"p": {"from": "numbers", "by": "hot", "over": 9, "take": 5}}
    model = model_of({"bets": "p", "picks": picks, "wait": {"spins": 30}}, rounds=35, zero_rule="la-partage")
    engine, seeds = ProgramEngine(model, SEED, program_of(model)), session_seeds(SEED, range(20))
    singly = sum(engine.run_kernel(seeds[at : at + 1])[1] for at in range(20))
    assert engine.run_kernel(seeds)[1] == pytest.approx(singly, rel=1e-12)


def test_a_file_with_the_most_picks_is_compiled():
    kinds, orders = ["numbers", "corners", "streets", "splits"], ["latest", "sleeping", "hot"]
    picks = {f"p{n}": {"from": kinds[n % 4], "by": orders[n % 3], "take": 3, "hold": True} for n in range(50)}
    picks = {name: pick | {"over": 20} if pick["by"] == "hot" else pick for name, pick in picks.items()}
    system = {"picks": picks, "bets": list(picks), "wait": {"misses": 1}, "progression": "proportional"}
    assert assert_alike(model_of(system, bankroll=20_000, rounds=12), 2) == 2

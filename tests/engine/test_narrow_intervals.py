"""Where an average's interval misses too often, a note says so."""

import pytest

import wagerlab


def warned(result):
    return "few-busts" in [note.code for note in result.notes]


@pytest.mark.parametrize(
    ("system", "options", "measure"),
    [
        ("martingale", {"bankroll": 5000, "rounds": 20}, "rounds"),
        ("bold", {"goal": 200_000, "rounds": 20}, "final"),
    ],
)
def test_no_interval_of_a_rare_ending_misses_in_silence(system, options, measure):
    truth = wagerlab.analyze(system, **options).figures[measure].value
    results = [wagerlab.simulate(system, sessions=1000, seed=seed, **options) for seed in range(15)]
    missed = [r for r in results if not r.figures[measure].low <= truth <= r.figures[measure].high]
    assert len(missed) >= 2
    assert all(map(warned, missed))


@pytest.mark.parametrize(
    ("system", "options"),
    [("martingale", {}), ("flat", {"bankroll": 1000, "rounds": 30}), ("flat", {"stop_loss": 10})],
)
def test_a_sample_that_misses_nothing_has_no_such_note(system, options):
    assert not warned(wagerlab.simulate(system, sessions=5000, seed=1, **options))

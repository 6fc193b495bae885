"""What an answer says where a game, or a command's use of it, could mislead."""

import pytest

import wagerlab

LOTTERY = {"results": {"jackpot": 1, "blank": 13_983_815}, "bets": {"ticket": {"jackpot": 20_000_000}}}


def notes(result):
    return {note.code: note.text for note in result.notes}


def coin(heads, tails, **keys):
    return {"results": {"heads": heads, "tails": tails}, "bets": {"heads": {"heads": 1}}, **keys}


def test_rounding_that_adds_to_the_edge_is_stated():
    small, usual = (wagerlab.analyze("flat", game="baccarat", unit=unit, rounds=10) for unit in (0.1, 1))
    extra = (100 - small.final.value) / small.wagered.value - (100 - usual.final.value) / usual.wagered.value
    assert f"costs {extra:.2%} of the stake" in notes(small)["rounded-winnings"]
    assert not usual.notes


@pytest.mark.parametrize(
    ("weights", "noted"),
    [((0.45, 0.45), True), (("1/6", "1/6"), True), ((0.4, 0.6), False), ((1, 0.5), False)],
)
def test_chances_that_do_not_add_up_draw_a_note(weights, noted):
    assert ("weights-rescaled" in notes(wagerlab.analyze("flat", game=coin(*weights), rounds=2))) == noted


def test_a_sample_that_cannot_meet_the_jackpot_says_so():
    found = notes(wagerlab.simulate("flat", game=LOTTERY, rounds=50, sessions=2000, visits=52, seed=1))
    assert "so rare" in found["rare-wins"] and "few-busts" not in found
    assert "large wins" in found["visits-unsure"]
    assert "rare-wins" not in notes(wagerlab.simulate("flat", game="baccarat", rounds=5, sessions=5, seed=1))


@pytest.mark.parametrize(("one", "several"), [("toss", "tosses"), ("try", "tries"), ("play", "plays")])
def test_a_round_has_its_plural(one, several):
    assert f"at most 5 {several}" in " ".join(
        str(wagerlab.analyze("flat", game=coin(1, 1, round=one), rounds=5)).split()
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wagerlab.analyze("sleeping-dozen", game="baccarat"), "numbers of a roulette wheel"),
        (lambda: wagerlab.analyze("law-of-the-third", game="craps"), "numbers of a roulette wheel"),
        (lambda: wagerlab.analyze("baccarat"), "Name a system too"),
        (lambda: wagerlab.analyze("flat", wheel="mine.toml"), "name it with `game`"),
        (lambda: wagerlab.backtest("flat", [1, 2], game="craps", double_zero=37), "craps has no 00"),
    ],
)
def test_a_refusal_names_the_cause(call, cause):
    with pytest.raises(wagerlab.InputError, match=cause):
        call()


def test_best_play_is_not_shown_beside_a_match_that_a_goal_cuts_short():
    assert wagerlab.analyze("coach", cards=3, beat=70).best
    assert "best" not in wagerlab.analyze("coach", cards=3, beat=70, goal=60).to_dict()

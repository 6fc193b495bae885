from random import Random

import pytest
from records.layouts import spin
from scipy import stats

import wagerlab
from wagerlab.display.spreadsheet import to_csv
from wagerlab.roulette import Player

RED, BLACK = 1, 2


def test_sessions_follow_one_another_and_the_last_is_apart():
    result = wagerlab.backtest(
        "martingale", [RED, BLACK, RED, RED, RED, RED], bankroll=7, goal="+1", trace=True
    )
    assert result.sessions == [
        {"ending": "goal", "rounds": 2, "final": 8},
        {"ending": "bust", "rounds": 3, "final": 0},
    ]
    assert result.unfinished == {"rounds": 1, "final": 6, "wagered": 1}
    assert (result.goal.value, result.final.value) == (0.5, 4)
    assert result.course["net"] == [0, -1, 1, 0, -2, -6, -7]
    assert [row["session"] for row in result.trace] == [1, 1, 2, 2, 2, 3]
    assert result.chance["figures"]["goal"]["value"] == pytest.approx(1 - (19 / 37) ** 3)


def test_the_spins_may_end_with_a_session_or_before_any():
    assert wagerlab.backtest("flat", [RED] * 4, rounds=2).unfinished is None
    result = wagerlab.backtest("flat", ["00", BLACK], rounds="unlimited")
    assert (result.sessions, result.final.value, result.setup["wheel"]) == ([], None, "american")
    assert "unfinished" in repr(result)


def test_luck_is_remarkable_only_when_it_is_rare():
    def remarkable(spins):
        figures = wagerlab.backtest("martingale", spins, bankroll=15, rounds=10).chance["figures"]
        return any(figure["remarkable"] for figure in figures.values())

    assert remarkable([BLACK] * 400)
    assert sum(remarkable(spin(400, seed, "european")) for seed in range(30)) <= 3


def test_a_p_value_too_small_to_measure_reads_under():
    result = wagerlab.backtest("martingale", [BLACK] * 400, bankroll=15, rounds=10)
    final = result.chance["figures"]["final"]
    assert final["p"] < final["p_under"] < 0.05
    assert "yes (p under 0.0" in next(line for line in repr(result).splitlines() if "Final bankroll" in line)


def test_the_means_have_students_intervals():
    result = wagerlab.backtest("martingale", spin(900), bankroll=20.5, rounds=10)
    finals = [session["final"] for session in result.sessions]
    interval = stats.ttest_1samp(finals, 0).confidence_interval()
    assert (result.final.low, result.final.high) == pytest.approx(tuple(interval))


@pytest.mark.parametrize(
    ("system", "options", "message"),
    [
        ("flat", {"unit": 200}, "first bet"),
        ("flat", {"table_min": 5}, "unit=5"),
        ("computer", {}, "roulette"),
    ],
)
def test_refusals(system, options, message):
    with pytest.raises(wagerlab.InputError, match=message):
        wagerlab.backtest(system, [RED, BLACK], **options)


def test_a_players_stop_iteration_is_not_the_end_of_the_spins():
    class Spent(Player):
        def place_bets(self):
            next(iter(()))

    with pytest.raises(wagerlab.PlayerError, match="StopIteration"):
        wagerlab.backtest(Spent, [RED, BLACK])


def test_csv_has_the_sessions_and_never_replaces_the_spins(cli, tmp_path):
    (spins := tmp_path / "spins.csv").write_text("1 2 2")
    assert cli("backtest", "flat", spins, "--rounds", 2, "--csv", tmp_path / "out.csv").code == 0
    assert (tmp_path / "out.csv").read_text().split()[1:] == ["1,1,time,2,100,0", "2,3,unfinished,1,101,1"]
    assert cli("backtest", "flat", spins, "--csv", spins).code == 2


def test_text_never_becomes_a_formula():
    assert to_csv(["=a"], [["\t@b", -5, None, "c;+d"]]) == "'=a\r\n' @b,-5,,c;'+d\r\n"


def test_every_chance_seen_in_a_log_has_its_interval():
    spins = Random(1).choices(range(37), k=400)
    seen = wagerlab.backtest("martingale", spins, rounds=5, stop_loss=3, hard_stop=True).figures
    assert 0 < seen["at_stop"].low < seen["at_stop"].value < seen["at_stop"].high

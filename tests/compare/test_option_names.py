"""A system's parameter keeps its name when a later option takes the same one."""

import pytest

import wagerlab
from wagerlab.core.option_names import LATER_OPTIONS

SOURCE = """
from wagerlab.roulette import Bet, Player

class Own(Player):
    def __init__(self, table, {name}=1):
        super().__init__(table)
        self.amount = {name}

    def place_bets(self):
        self.table.place_bet(Bet(self.amount, self.table.outcome("red")))
"""


@pytest.fixture
def own(tmp_path):
    def written(name):
        (path := tmp_path / "own.py").write_text(SOURCE.format(name=name))
        return path

    return written


def codes(answer):
    return [note.code for note in answer.notes]


@pytest.mark.parametrize("name", sorted(LATER_OPTIONS))
def test_a_keyword_and_a_sweep_go_to_the_parameter(own, name):
    result = wagerlab.analyze(own(name), rounds=1, **{name: 3})
    assert result.wagered.value == pytest.approx(3)
    assert codes(result) == ["parameter-not-option"]
    for comparison, stakes in (
        (wagerlab.compare(own(name), "flat", vary={name: [2, 5]}, rounds=1), [2, 5, 1, 1]),
        (wagerlab.compare(own(name), "flat", rounds=1, **{name: 4}), [4, 1]),
    ):
        assert [row["wagered"] for row in comparison.rows()] == pytest.approx(stakes)
        assert "parameter-not-option" in codes(comparison)


def test_a_flag_is_the_option_and_set_is_the_parameter(own, cli):
    arguments = (own("visits"), "--rounds", 1, "--visits", 7, "--set", "visits=3", "--json")
    for document in (cli("analyze", *arguments).json, cli("compare", *arguments).json["results"][0]):
        assert (document["setup"]["visits"], document["setup"]["set"]) == (7, {"visits": 3})
        assert document["notes"] == []


def test_a_first_option_stays_the_option(own):
    assert wagerlab.analyze(own("unit"), rounds=1, unit=3).wagered.value == pytest.approx(1)

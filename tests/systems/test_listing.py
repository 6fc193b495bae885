import pytest

import wagerlab
from wagerlab.betting.built_ins import progressions
from wagerlab.roulette import Table


def test_systems_lists_rules_and_parameters(cli):
    document = cli("systems", "--json").json
    assert document == wagerlab.systems().to_dict()
    listed = {system["name"]: system for system in document["systems"]}
    assert all(system["rule"] for system in listed.values())
    assert {name for name, system in listed.items() if system["progression"]} == set(progressions())
    assert listed["computer"]["game"] == "higher-lower"
    line, repeat = listed["cancellation"]["parameters"]
    assert (line["default"], repeat["default"]) == ([1, 2, 3, 4, 5, 6], False)
    assert line["meaning"]
    assert "--set fraction=0.05" in cli("systems").out


@pytest.mark.parametrize("wheel", ["european", "american", "triple-zero", "no-zero"])
def test_every_listed_bet_can_be_placed_by_its_name(cli, wheel):
    document, table = cli("bets", "--wheel", wheel, "--json").json, Table(wheel)
    for bet in document["bets"]:
        assert table.layout.covers[table.outcome(bet["name"])] == set(bet["covers"])
        assert bet["chance"] == len(bet["covers"]) / len(document["pockets"])
    for call in document["call_bets"]:
        chips = [(table.outcome(chip["bet"]), chip["count"]) for chip in call["chips"]]
        assert chips == list(table.chips(call["name"]))
    assert f"{wheel} wheel" in cli("bets", "--wheel", wheel).out


def test_the_zero_rule_changes_even_money_only():
    answer = wagerlab.bets(zero_rule="surrender")
    assert {(bet["pays"] == 1, bet["edge"]) for bet in answer.bets} == {(True, 1 / 74), (False, 1 / 37)}
    assert answer.pockets[:2] == [{"pocket": "0", "colour": "green"}, {"pocket": "32", "colour": "red"}]
    assert "1.35%" in repr(answer)


def test_an_unknown_wheel_is_refused(cli):
    ran = cli("bets", "--wheel", "amercan")
    assert ran.code == 2
    assert "Did you mean 'american'?" in ran.err

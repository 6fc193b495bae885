"""House rules, wherever they can be given: options, game files, sweeps, links and saved results."""

import json
import pickle
import shlex
import subprocess
import sys

import pytest

import wagerlab
from wagerlab import InputError
from wagerlab.betting.links import Link
from wagerlab.cli import run
from wagerlab.games.registry import RULED, find_game


def cost(**options):
    return 100 - wagerlab.analyze("flat", rounds=10, **options).final.value


def refusal(call, *arguments, **options):
    with pytest.raises(InputError) as caught:
        call(*arguments, **options)
    return caught.value


@pytest.mark.parametrize("house", [{"edge": "4%"}, {"Edge": 0.04}, "edge=4 %", ["edge=4,0%"]])
def test_a_rule_in_any_spelling(house):
    assert cost(game="dice", house=house) == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ({"game": "blackjack", "house": "deck=8"}, "unknown-house-rule", "Did you mean 'decks'?"),
        ({"game": "blackjack", "house": "decks=2"}, "bad-house-value", "4, 5, 6, 7 or 8"),
        ({"game": "blackjack", "house": {"decks": True}}, "bad-house-value", "not 'true'"),
        ({"game": "dice", "house": "edge=0.5"}, "bad-house-value", "such as 1%"),
        ({"game": "dice", "house": "edge"}, "bad-house-rule", "key=value"),
        ({"game": "dice", "house": ["edge=1%", "edge=2%"]}, "house-twice", "twice"),
        ({"game": "wager", "house": "odds=2"}, "no-house-value", "chance"),
        ({"game": "wager", "house": "odds=150 chance=50%"}, "bad-house-value", "+110"),
        ({"house": "decks=8"}, "other-games-option", "blackjack"),
        ({"game": "craps", "shooters": 3}, "other-games-option", "craps-table"),
        ({"game": "craps", "on": "place 6"}, "unknown-bet", "craps-table"),
        ({"on": "2x"}, "needs-game", "dice"),
    ],
)
def test_refusals(options, code, words):
    error = refusal(wagerlab.analyze, "flat", **options)
    assert error.code == code
    assert words in str(error)


@pytest.mark.parametrize("name", RULED)
def test_a_game_can_be_sent_to_a_worker(name):
    game = find_game(name)
    assert pickle.loads(pickle.dumps(game)).layout is game.layout


def test_a_game_without_house_rules_shows_none():
    assert not {"house", "shooters", "edges"} & wagerlab.analyze("flat", rounds=1)["setup"].keys()


def test_a_game_file_sets_rules_that_an_option_can_change(tmp_path):
    (path := tmp_path / "bet.toml").write_text('base = "wager"\n[house]\nodds = 1.80\nchance = "50%"\n')
    assert cost(game=path) == pytest.approx(1)
    result = wagerlab.analyze("flat", game=path, house="odds=1.6", rounds=10)
    assert result.final.value == pytest.approx(98)
    assert "--house odds=1.6" in result.recipe.written()[0]
    assert "chance" not in result.recipe.written()[0]


def test_a_game_file_reports_each_wrong_rule_with_its_line(tmp_path):
    (path := tmp_path / "bad.toml").write_text('base = "wager"\n[house]\nodds = 0.5\nchanse = "50%"\n')
    assert [problem.line for problem in refusal(wagerlab.bets, game=path).problems] == [3, 4]
    assert "blackjack" in str(refusal(wagerlab.bets, game={"base": "european", "house": {"decks": 8}}))


def raising(doubled):
    return {"results": {"won": 1, "doubled": 1}, "bets": {"hand": {"won": 1, "doubled": doubled}}}


def test_times_in_a_game_file():
    assert cost(game=raising({"pays": -1, "times": 2})) == pytest.approx(5)
    assert "{ pays = -1, times = 2 }" in str(refusal(wagerlab.bets, game=raising(-2)))
    assert '{ pays = "-3/4", times = 2 }' in str(refusal(wagerlab.bets, game=raising(-1.5)))
    for wrong in ({"pays": 1, "times": 1.5}, {"pays": 1, "times": 0}, {"times": 2}, {"pays": 1, "time": 2}):
        assert refusal(wagerlab.bets, game=raising(wrong)).problems[0].cause.code == "bad-raise"


def costs(comparison):
    return [round(100 - cell.final.value, 9) for cell in comparison.results]


@pytest.mark.parametrize(
    ("systems", "options", "expected"),
    [
        (["flat"], {"game": "dice", "vary": "edge=1%,3%", "on": "33%", "unit": 3}, None),
        (["flat"], {"game": "dice", "vary": "edge=1%,3%", "house": "edge=2%"}, [0.1, 0.3]),
        (["flat"], {"game": "wager", "vary": "odds=1.8,-200", "house": "chance=50%"}, [1, 2.5]),
        (["flat"], {"vary": "game=coin,dice,crash", "house": "edge=2%"}, [0, 0.2, 0.2]),
        (["flat", "flat edge=5%", "flat game=coin"], {"game": "dice", "house": "edge=2%"}, [0.2, 0.5, 0]),
        (["flat game=dice", "flat game=limbo house=edge=3%"], {}, [0.1, 0.3]),
    ],
)
def test_a_comparison_gives_each_game_its_rules_and_can_be_repeated(systems, options, expected, capsys):
    result = wagerlab.compare(systems, rounds=10, **options)
    assert costs(result) == (expected or [pytest.approx(0.3), pytest.approx(0.9, abs=0.04)])
    assert "House rules" in repr(result)
    assert run([*shlex.split(result.recipe.written()[0])[1:], "--json"]) == 0
    again = json.loads(capsys.readouterr().out)["results"]
    assert [cell["figures"] for cell in again] == [cell["figures"] for cell in result.results]


def test_a_counter_outranks_a_house_rule():
    system = {"counters": {"edge": 1}, "bets": {"2x": "edge"}}
    assert costs(wagerlab.compare(system, game="dice", vary="edge=2,3", rounds=10)) == [0.2, 0.3]
    assert costs(wagerlab.compare(system, game="dice", vary="house.edge=5%", rounds=10)) == [0.5]


def test_a_link_carries_house_rules():
    link = Link("flat", {"house": "odds=1.8,chance=50%", "rounds": "10"}, "wager").fragment()
    assert wagerlab.analyze(link).final.value == pytest.approx(99)
    assert wagerlab.analyze(link, house="odds=1.6").final.value == pytest.approx(98)
    assert wagerlab.analyze(link, game="coin").final.value == pytest.approx(100)


def test_saved_results_keep_their_rules(tmp_path):
    wager, dice = (
        {"game": "wager", "house": "odds=11/10 chance=45%"},
        {"base": "dice", "house": {"edge": "2%"}},
    )
    for result in (
        wagerlab.analyze("flat", rounds=3, **wager),
        wagerlab.analyze({"bets": {"7x": 1, "2x": 1}}, game=dice, rounds=3),
        wagerlab.compare("flat", vary="chance=40%,45%", rounds=3, **wager),
        wagerlab.bankroll("flat", rounds=3, **wager),
        wagerlab.trace("flat", rounds=3, seed=1, **wager),
        wagerlab.bets(**wager),
    ):
        (path := tmp_path / "saved.json").write_text(json.dumps(result.to_dict()))
        assert "House rules" in repr(result)
        assert repr(wagerlab.load(path)) == repr(result)


def test_fractions_of_a_bitcoin_are_refused_with_the_command_in_satoshis():
    error = refusal(wagerlab.analyze, "flat", game="dice", unit=1e-6, bankroll=0.5, goal="+0.001")
    assert 'unit=100 bankroll=50000000 goal="+100000"' in str(error)
    assert refusal(wagerlab.analyze, "flat", unit=0.125).code == "not-money"
    typed = "wagerlab analyze flat --game dice --unit {} --bankroll={} --stop-loss 10%"
    command = [sys.executable, "-m", *typed.format("0.00000100", "0.001").split()]
    assert typed.format(100, 100000) in subprocess.run(command, capture_output=True, text=True).stderr

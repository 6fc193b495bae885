"""The craps table against values found elsewhere: published edges, a separate solver and crapssim."""

from fractions import Fraction
from random import Random

import crapssim
import pytest
from crapssim import bet as theirs
from crapssim.strategy.tools import NullStrategy

import wagerlab
from wagerlab.betting.catalog import prepare
from wagerlab.core.money import TICKS
from wagerlab.core.session import Ending, play_out
from wagerlab.craps.bets import positions_of
from wagerlab.craps.dice import ROLLS, Roll
from wagerlab.craps.payout import House, edge_with_odds, prospect
from wagerlab.questions.run import Run


def session_over(system, rolls, **options):
    model = Run(*prepare(system, None, {"game": "craps-table", **options})).model
    return model.session(iter([ROLLS.index(roll) for roll in rolls]), 0), model.limits


def played(system, totals, **options):
    rolls = [Roll(total // 2, total - total // 2) for total in totals]
    return play_out(*session_over(system, rolls, **options))


@pytest.mark.parametrize(
    ("file", "rolls", "figures"),
    [
        ("pass-with-odds", 100, (0.6269095326, 298.1031999, 494.1607543)),
        ("place-6-and-8", 100, (0.2786267694, 293.2635564, 444.6052791)),
        ("iron-cross", 30, (0.1312796146, 290.2043776, 296.0454773)),
        ("three-point-molly", 20, (0.2604428356, 298.0182621, 278.3725665)),
    ],
)
def test_the_reference_values(file, rolls, figures):
    found = wagerlab.analyze(
        f"examples/craps/{file}.toml", game="craps-table", bankroll=300, goal=400, rounds=rolls
    )
    assert found.method == "exact"
    assert (found.goal.value, found.final.value, found.wagered.value) == pytest.approx(figures, rel=1e-9)


@pytest.mark.parametrize(
    ("bet", "edge"),
    {
        **{"Pass Line": "7/495", "Don't Pass": "27/1925", "come": "7/495", "DC": "27/1925", "pass odds": "0"},
        **{"lay odds": None, "place the six": "1/66", "place 5": "1/25", "place10": "1/15", "buy 4": "1/60"},
        **{"lay 4": "1/60", "hard 8": "1/11", "hardway 4": "1/9", "field": "1/18", "any seven": "1/6"},
        **{"any craps": "1/9", "yo": "1/9", "boxcars": "5/36", "dont_come odds": "0", "6": None},
    }.items(),
)
def test_each_bet_has_its_published_edge(bet, edge):
    assert [prospect(on, House()).edge for on in positions_of(bet)] == ([Fraction(edge)] if edge else [])


def test_full_odds_bring_the_line_to_its_published_edge():
    assert float(edge_with_odds("pass", House())) == pytest.approx(0.00374, abs=5e-6)
    assert float(edge_with_odds("pass", House(odds=Fraction(2)))) == pytest.approx(0.00606, abs=5e-6)
    assert prospect(positions_of("field")[0], House(field_12=3)).edge == Fraction(1, 36)


def _wanted(bets, player):
    """Set crapssim's bets to those of a file without conditions."""
    lines = {"pass": theirs.PassLine, "dont-pass": theirs.DontPass}
    lines |= {"come": theirs.Come, "dont-come": theirs.DontCome}
    others = {"field": theirs.Field, "yo": theirs.Yo, "any craps": theirs.AnyCraps, "any 7": theirs.Any7}
    numbered = {"place": theirs.Place, "hard": theirs.HardWay}
    point = player.table.point.number
    for bet in [bet for bet in player.bets if type(bet) not in lines.values()]:
        player.remove_bet(bet)
    for name, amount in bets.items():
        kind, _, rest = name.partition(" ")
        if rest == "odds":
            flats = [bet for bet in player.bets if type(bet) is lines[kind]]
            for number in filter(None, (getattr(flat, "number", point) for flat in flats)):
                player.add_bet(theirs.Odds(lines[kind], number, amount))
        elif kind in numbered:
            player.add_bet(numbered[kind](int(rest), amount))
        else:
            player.add_bet((lines | others)[name](amount))


@pytest.mark.parametrize(
    "bets",
    [
        {"pass": 10, "pass odds": 30, "come": 10, "come odds": 20},
        {"dont-pass": 10, "dont-pass odds": 60, "dont-come": 5, "dont-come odds": 30},
        {"place 4": 5, "place 5": 10, "place 6": 12, "field": 5, "yo": 1, "any craps": 2, "any 7": 1},
        {"hard 4": 2, "hard 8": 3, "pass": 5},
    ],
)
def test_crapssim_has_the_same_bankroll_after_every_roll(bets):
    rolls = Random(1).choices(ROLLS, k=600)
    session, _ = session_over({"bets": bets}, rolls, bankroll=100_000)
    table = crapssim.Table()
    player = table.add_player(100_000, NullStrategy())
    for roll in rolls:
        _wanted(bets, player)
        table.fixed_run([roll])
        session.play_round()
        assert session.seat.ticks / TICKS == pytest.approx(player.bankroll + player.total_bet_amount)


def test_the_line_is_rolled_out_without_its_odds_and_adds_no_rounds():
    record = played({"bets": {"pass": 10, "pass odds": 20}}, [6, 8, 5, 6], rounds=2)
    assert (record.ending, record.rounds) == (Ending.TIME, 2)
    assert (record.final, record.wagered, record.peak) == (110 * TICKS, 10 * TICKS, 110 * TICKS)


def test_a_bet_with_a_point_reaches_no_goal():
    record = played({"bets": {"pass": 10, "field": 5}}, [4, 9, 9, 7], goal=105)
    assert (record.ending, record.rounds, record.final) == (Ending.GOAL, 3, 105 * TICKS)


def test_odds_are_lowered_to_the_limit_whatever_the_table_says():
    options = {"rounds": 2, "table_max": 10, "table_limit": 10, "over_max": "stop", "bankroll": 500}
    assert played({"bets": {"pass": 10, "pass odds": 99}}, [4, 4], **options).final == 570 * TICKS
    assert played({"bets": {"dont-pass": 10, "dont-pass odds": 99}}, [4, 7], **options).final == 540 * TICKS


def test_going_all_in_covers_the_line_first():
    bets = {"place 6": {"units": 600, "if": "point on"}, "pass": 40}
    record = played({"bets": bets}, [4, 6, 7], rounds=2, when_short="all-in")
    assert record.final == (100 + 70 - 40) * TICKS


def test_a_rule_follows_one_bet_whatever_the_others_do():
    rules = [{"if": "lost dont-pass", "multiply": 2}, {"if": "won dont-pass", "reset": True}]
    record = played({"bets": {"dont-pass": 1, "field": 5}, "rules": rules}, [4, 5, 4, 6, 7, 3], rounds=6)
    assert record.final == (100 + 5 - 5 + (5 - 1) - 10 + (2 - 10) + (5 + 1)) * TICKS


def test_a_session_ends_with_its_last_shooter():
    record = played({"bets": {"field": {"units": 1, "if": "new shooter"}}}, [7, 4, 7, 9, 7], shooters=2)
    assert (record.ending, record.rounds, record.wagered) == (Ending.TIME, 5, 2 * TICKS)


@pytest.mark.parametrize(
    ("system", "game", "words"),
    [
        ({"bets": {"pass": 1, "come odds": 2}}, "craps-table", "behind a bet on come"),
        ({"bets": {"pass": 1}}, "roulette", "craps-table"),
        ({"bets": "pass", "rules": [{"if": "miss pass", "add": 1}]}, "craps-table", "lost pass"),
        ({"bets": {"plase 6": 1}}, "craps-table", "Did you mean 'place 6'"),
        ({"bets": {"big 6": 1}}, "craps-table", "table. Its bets"),
        ({"bets": {"lay odds": 1}}, "craps-table", "table. Its bets"),
        ({"bets": {"6": 1}}, "craps-table", "place 6"),
        ({"bets": {"come": 1}, "wait": {"misses": 2}}, "craps-table", "wait.on"),
        ({"bets": {"come": 1}, "rules": [{"if": "hit come", "add": 1}]}, "craps-table", "won come"),
        ({"bets": {"red": {"units": 1, "if": "point on"}}}, "roulette", "craps-table"),
    ],
)
def test_what_has_no_meaning_is_refused_with_its_cure(system, game, words):
    with pytest.raises((wagerlab.InputError, wagerlab.PlayerError), match=words):
        wagerlab.analyze(system, game=game, rounds=2)

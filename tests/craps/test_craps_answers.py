"""What each question says at the craps table."""

import re
from pathlib import Path

import pytest

import wagerlab

EXAMPLES = Path(__file__).parents[2] / "examples" / "craps"
MOLLY, PLACE = EXAMPLES / "three-point-molly.toml", EXAMPLES / "place-6-and-8.toml"
TABLE = {"game": "craps-table", "bankroll": 1000}
ROLLS_A_SHOOTER = 1671 / 196


def test_shooters_are_a_real_ending_with_a_known_length():
    exact = wagerlab.analyze(PLACE, shooters=2, **TABLE)
    assert exact.method == "exact"
    assert exact.rounds.low == pytest.approx(2 * ROLLS_A_SHOOTER) == exact.rounds.high
    sampled = wagerlab.simulate(PLACE, shooters=2, sessions=20_000, seed=1, **TABLE)
    assert sampled.rounds.low < 2 * ROLLS_A_SHOOTER < sampled.rounds.high
    for result in (exact, sampled):
        assert "Play all the shooters" in str(result)
        assert not re.search("never end|still (playing|going)", str(result), re.IGNORECASE)


def test_a_bankroll_is_found_for_a_number_of_shooters():
    result = wagerlab.bankroll(PLACE, game="craps-table", shooters=1, risk="1%")
    assert 24 <= result.bankroll <= 48


@pytest.mark.parametrize("seed", range(6))
def test_a_trace_accounts_for_all_the_money_and_follows_the_point(seed):
    result = wagerlab.trace(MOLLY, rounds=12, seed=seed, **TABLE)
    rolls, point, held = [*result.trace, *result.rolled_out], 0, 1000
    for roll in rolls:
        total, held = sum(roll.dice), held + roll.net
        assert (roll.point, roll.bankroll) == (point, held)
        assert all(bet.off == (not point and "come odds" in bet.on) for bet in roll.bets)
        point = (0 if total in (7, point) else point) if point else total * (total in (4, 5, 6, 8, 9, 10))
    assert (held, rolls[-1].staying) == (result.session.final, [])
    assert bool(result.rolled_out) == bool(result.trace[-1].staying)


def test_a_trace_ends_with_the_last_shooter():
    result = wagerlab.trace(PLACE, shooters=3, seed=1, **TABLE)
    assert result.session.ending == "time"
    assert str(result).count(") seven-out") == 3


def test_the_list_of_bets_has_the_odds_as_dealers_say_them():
    result = wagerlab.bets(game="craps-table", house={"field-12": 3})
    bets = {bet.name: bet for bet in result.bets}
    assert bets["pass"].odds.chance == pytest.approx(244 / 495)
    assert bets["field"].odds.edge == pytest.approx(1 / 36)
    assert (bets["pass odds (4)"].pays, bets["pass odds (4)"].odds.edge) == (2, 0)
    assert all(sum(payout.chance for payout in bet.payouts) == pytest.approx(1) for bet in result.bets)
    assert re.search(r"place 6 or 8 +7 to 6 +45.45% +1.52%", str(result))


def test_rounding_to_the_cent_is_said_only_where_it_costs():
    def notes(unit):
        return [
            note.code for note in wagerlab.analyze("flat", on="place 6", unit=unit, rounds=3, **TABLE).notes
        ]

    assert (notes(1), notes(6)) == (["rounded-winnings"], [])


def test_a_first_bet_under_the_minimum_is_refused():
    with pytest.raises(wagerlab.InputError, match="under the table minimum of 15"):
        wagerlab.analyze(MOLLY, table_min=15, **TABLE)


def test_no_answer_speaks_of_roulette():
    options = {**TABLE, "rounds": 6}
    answers = [
        wagerlab.analyze(MOLLY, **options),
        wagerlab.simulate(MOLLY, sessions=50, seed=1, **options),
        wagerlab.trace(MOLLY, seed=1, **options),
        wagerlab.compare([MOLLY, PLACE], **options),
        wagerlab.bankroll(PLACE, game="craps-table", rounds=6),
        wagerlab.bets(game="craps-table"),
    ]
    for answer in answers:
        assert not re.findall(r"(?i)\b(?:spins?|wheel|pockets?|zero|roulette|(?<!-)rounds?)\b", str(answer))


def test_the_random_player_names_only_bets_that_can_be_asked_for():
    assert wagerlab.trace("random", rounds=300, seed=1, **TABLE).session.rounds == 300


@pytest.mark.parametrize(("system", "on"), [({"bets": {"Inside": 30}}, None), ("flat", "across")])
def test_an_amount_on_several_numbers_is_not_taken_for_their_total_unseen(system, on):
    result = wagerlab.analyze(system, on=on, unit=1 if on is None else 30, rounds=2, **TABLE)
    assert [note.code for note in result.notes] == ["on-each-number"]


def test_a_rule_that_never_holds_is_pointed_out_when_shooters_end_the_session():
    system = {"bets": "pass", "rules": [{"if": "point on and hit 7", "add": 1}]}
    assert "unused-rule" in [note.code for note in wagerlab.analyze(system, shooters=1, **TABLE).notes]


@pytest.mark.parametrize(("flag", "cure"), [("--rolls", "--rounds"), ("--odds", "--house odds=")])
def test_a_players_word_for_an_option_leads_to_it(cli, flag, cure):
    assert cure in cli("analyze", "flat", "--game", "craps-table", flag, "10").err

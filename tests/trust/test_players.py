"""Harmless players get their exact answer, and all others the plain loop's, however rare the branch."""

import pytest
from trust import players
from trust.oracle import wagered_on_red

from wagerlab import analyze, simulate
from wagerlab.engine.trust import outside_state
from wagerlab.roulette import Player

ROUNDS = players.RARE + 3
OPTIONS = {"bankroll": 10_000, "rounds": ROUNDS}


def name(player):
    return player.__name__


def codes(result):
    return {note.code for note in result.notes}


def fresh(player):
    """Return a player as a file and a name, which is run anew each time and so starts with fresh globals."""
    return f"{players.__file__}:{player.__name__}"


@pytest.mark.parametrize("player", players.HARMLESS, ids=name)
def test_a_harmless_player_is_exact_and_right(player):
    result = analyze(player, exact=True, **OPTIONS)
    assert result.method == "exact"
    assert result.wagered.value == pytest.approx(wagered_on_red(player, ROUNDS), rel=1e-12)


@pytest.mark.parametrize("player", players.UNSUITED, ids=name)
def test_any_other_gets_the_plain_loops_answer(player):
    how = {"sessions": 500, "seed": 2, "workers": 1, **OPTIONS}

    def run(function, **more):
        for owner in (players.Bet, players.heapq):
            if hasattr(owner, "count"):
                del owner.count
        return function(fresh(player), **how, **more)

    analysed, plain = run(analyze), run(simulate, engine="python")
    assert analysed.method == "simulation"
    assert codes(analysed) >= players.UNSUITED[player]
    assert analysed.figures == plain.figures == run(simulate).figures


def test_a_card_player_that_catches_everything_still_sees_real_suits():
    quiet, plain = (analyze(player, cards=2) for player in (players.QuietSuits, players.OpenSuits))
    assert quiet.method == "exact"
    assert quiet.figures == plain.figures != analyze(players.Cards, cards=2).figures


def test_a_card_player_that_keeps_the_turn_is_the_same_on_both_engines():
    compiled, plain = (
        simulate(players.KeepsTheTurn, cards=4, sessions=200, seed=1, engine=engine)
        for engine in ("compiled", "python")
    )
    assert compiled.figures == plain.figures


@pytest.mark.parametrize(
    ("player", "code"),
    [(players.QuietChance, "own-randomness"), (players.PracticeCard, "outside-randomness")],
)
def test_a_card_players_chance_is_never_exact(player, code):
    result = analyze(player, cards=2, sessions=10)
    assert result.method == "simulation"
    assert code in codes(result)


def test_a_player_that_solves_the_game_in_a_memo_reaches_the_goal_as_often_as_it_reckons():
    memo = {}

    def best(money, rounds):
        if not 0 < money < 24 or not rounds:
            return money >= 24, 1
        if (money, rounds) not in memo:
            memo[money, rounds] = max(
                (
                    (18 * best(money + stake, rounds - 1)[0] + 19 * best(money - stake, rounds - 1)[0]) / 37,
                    stake,
                )
                for stake in range(1, min(money, 24 - money) + 1)
            )
        return memo[money, rounds]

    class Solver(Player):
        def place_bets(self):
            self.table.place("red", best(int(self.bankroll), self.rounds_left)[1])

    result = analyze(Solver, bankroll=7, goal=24, rounds=15, exact=True)
    assert memo == {}
    assert result.goal.value == pytest.approx(best(7, 15)[0], rel=1e-12)


def test_a_flag_among_more_globals_than_are_watched_every_round_is_not_taken_for_a_memo(monkeypatch):
    monkeypatch.setattr(outside_state, "_QUICK_SIZE", 0)
    assert analyze(fresh(players.FlagForTheNextSession), sessions=2, **OPTIONS).method == "simulation"

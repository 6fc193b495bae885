"""A system that never bets, or has a misspelt hook, gets a note that says so."""

import pytest

from wagerlab import InputError, analyze, backtest, compare, higher_lower, simulate, trace
from wagerlab.roulette import Bet, Player

RUNS = [analyze, lambda *system, **how: simulate(*system, sessions=20, **how), trace]
RUNS += [lambda system, **how: backtest(system, [2, 4, 6, 8, 1] * 4, **how)]


class Waits(Player):
    ready = False

    def place_bets(self):
        if self.ready:
            self.table.place("red", 1)

    def winners(self, outcomes):
        self.ready = True


class Forgets(Player):
    def place_bets(self):
        return Bet(1, self.table.outcome("red"))


class Doubles(Player):
    stake = 1

    def place_bets(self):
        self.table.place("red", self.stake)

    def loose(self, bet):
        self.stake *= 2

    def onWin(self, bet):
        self.stake = 1


class Tidy(Doubles):
    def win(self, bet):
        self.onWin(bet)

    def lose(self, bet):
        self.loose(bet)

    def window(self):
        return 3


def notes(result):
    return {note.code: note.text for note in result.notes}


@pytest.mark.parametrize("run", RUNS, ids=["analyze", "simulate", "trace", "backtest"])
def test_a_player_that_never_bets_is_told_its_likely_misspelling(run):
    found = notes(run(Waits, rounds=5))
    assert "method winners" in found["no-bets"]
    assert "observe(self, spin)" in found["no-bets"]
    assert "misspelt-hook" not in found
    assert not notes(run(Tidy, rounds=5)).keys() & {"no-bets", "misspelt-hook"}


def test_a_comparison_shows_the_note():
    assert "never placed a bet" in " ".join(str(compare(Waits, "flat", rounds=5, workers=1)).split())


def test_with_no_misspelling_the_note_gives_the_other_causes():
    assert "self.table.place" in notes(analyze(Forgets, rounds=5))["no-bets"]
    assert "waiting" in notes(analyze("seven-reds", rounds=7))["no-bets"]
    assert "no-bets" not in notes(analyze("seven-reds", rounds=8))


def test_a_player_that_bets_is_still_told_of_its_misspelt_hooks():
    text = notes(analyze(Doubles, rounds=5))["misspelt-hook"]
    assert all(part in text for part in ("loose", "lose(self, bet)", "onWin", "win(self, bet)"))


def test_a_misspelt_override_is_named():
    class Idle(Player):
        def place_bets(self):
            pass

    class Child(Idle):
        def placeBets(self):
            self.table.place("red", 1)

    assert "method placeBets" in notes(analyze(Child, rounds=5))["no-bets"]


@pytest.mark.parametrize(
    ("base", "method", "hook"),
    [
        (Player, "placeBets", "place_bets"),
        (Player, "place_bet", "place_bets"),
        (higher_lower.Player, "Guess", "guess"),
    ],
)
def test_the_error_for_a_missing_hook_names_its_misspelling(base, method, hook):
    with pytest.raises(InputError, match=rf"needs a {hook} method\. .* method {method}\. .* {hook}\(self"):
        analyze(type("P", (base,), {method: lambda self: self.table.place_bet(None)}))

from types import SimpleNamespace

import pytest

from wagerlab.core.money import to_number
from wagerlab.core.seat import Seat
from wagerlab.core.session import Limits, play_out
from wagerlab.core.setup import Setup
from wagerlab.roulette import Player
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.session import Session
from wagerlab.roulette.wheel import ScriptedWheel

RED, BLACK = 1, 2


def session(rounds_of_bets, pockets, **options):
    """Play a system that names these bets in turn, and no bet after them."""
    heard = []

    class Listed(Player):
        def __init__(self, table):
            super().__init__(table)
            self.turn = 0

        def place_bets(self):
            for name, amount in [*rounds_of_bets, {}][min(self.turn, len(rounds_of_bets))].items():
                self.table.place(name, amount)
            self.turn += 1

        def lose(self, bet):
            heard.append(bet.amount)

    setup = Setup.of(**{"rounds": len(pockets), **options})
    wheel = ScriptedWheel(layout_of("european").bin_of[str(pocket)] for pocket in pockets)
    visit, placed = Session(Listed, wheel, Seat(setup)), []
    record = play_out(visit, Limits.of(setup), lambda: placed.append([bet.amount for bet in visit.placed]))
    return SimpleNamespace(
        placed=placed,
        lost=heard,
        end=(record.ending.label, record.rounds, to_number(record.final)),
        wagered=to_number(record.wagered),
    )


@pytest.mark.parametrize(
    ("stake", "pocket", "options", "end"),
    [
        (10, RED, {"goal": 110}, ("goal", 1, 110)),
        (100, BLACK, {"stop_loss": 50}, ("bust", 1, 0)),
        (96, BLACK, {"table_min": 5}, ("bust", 1, 4)),
        (50, BLACK, {"stop_loss": 50}, ("stop_loss", 1, 50)),
        (49, BLACK, {"stop_loss": 50}, ("time", 1, 51)),
    ],
)
def test_the_first_ending_that_holds_ends_it(stake, pocket, options, end):
    assert session([{"red": stake}], [pocket], **options).end == end


def test_a_spin_with_no_bet_is_a_round():
    assert session([], [RED] * 3).end == ("time", 3, 100)


@pytest.mark.parametrize(
    ("second", "options", "placed", "ending"),
    [
        ({"red": 30}, {"table_max": 20}, [20], "time"),
        ({"red": 15, "rouge": 15, "odd": 5}, {"table_max": 20}, [15, 5, 5], "time"),
        ({"red": 15, "odd": 15, "low": 5}, {"table_limit": 20}, [15, 5], "time"),
        ({"red": 30}, {"table_max": 20, "over_max": "reset"}, [10], "time"),
        ({"red": 30}, {"table_max": 20, "over_max": "stop"}, None, "quit"),
        ({"red": 20}, {"table_max": 20, "over_max": "stop"}, [20], "time"),
        ({"red": 2, "odd": 7}, {"table_min": 5}, [5, 7], "time"),
        ({"red": 3, "rouge": 3}, {"table_min": 5}, [3, 3], "time"),
        ({"red": 90}, {}, [90], "bust"),
        ({"red": 91}, {}, None, "bust"),
        ({"red": 500}, {"table_max": 50}, [50], "time"),
        ({"red": 60, "odd": 60, "low": 5}, {"when_short": "all-in"}, [60, 30], "bust"),
        ({"red": 87, "odd": 60}, {"when_short": "all-in", "table_min": 5}, [87], "bust"),
        ({"red": 91}, {"when_short": "reset"}, [10], "time"),
        ({"red": 91}, {"when_short": "reset", "bankroll": 19}, None, "bust"),
    ],
)
def test_bets_are_adjusted(second, options, placed, ending):
    played = session([{"red": 10}, second], [BLACK, 20], **options)
    assert (played.placed[1:], played.end[0]) == ([placed] if placed else [], ending)
    assert played.lost == [10, *(placed or [])]
    assert played.wagered == sum(played.lost)


def test_starting_afresh_caps_an_opening_bet_that_is_too_high():
    assert session([{"red": 30}], [BLACK] * 2, table_max=20, over_max="reset").placed == [[20], []]


@pytest.mark.parametrize(
    ("pockets", "options", "end"),
    [
        ([0, RED], {}, ("time", 2, 100)),
        ([0, BLACK, RED], {}, ("bust", 2, 0)),
        ([0, 0, BLACK, RED], {}, ("bust", 3, 0)),
        ([0], {}, ("time", 1, 50)),
        ([0, RED], {"stop_loss": 60}, ("stop_loss", 1, 50)),
    ],
)
def test_a_stake_in_prison(pockets, options, end):
    played = session([{"red": 100}], pockets, zero_rule="en-prison", **options)
    assert (played.end, played.wagered) == (end, 100)


def test_a_player_that_only_later_gets_an_observe_is_shown_the_spins_from_then_on():
    seen = []

    class Late(Player):
        def place_bets(self):
            self.table.place("red", 1)

        def lose(self, bet):
            self.observe = lambda spin: seen.append((spin.pocket, spin.net))

    setup = Setup.of(rounds=3)
    wheel = ScriptedWheel(layout_of("european").bin_of[pocket] for pocket in "123")
    play_out(Session(Late, wheel, Seat(setup)), Limits.of(setup))
    assert seen == [("2", -1), ("3", 1)]

"""What a reader of the roulette design does: import a system, subclass it, and write the loop by hand."""

import random
import subprocess
import sys

import numpy as np
import pytest

import wagerlab
from wagerlab import betting
from wagerlab.betting.built_ins import roulette_systems
from wagerlab.roulette import Bet, Game, Passenger57, Player, Table, Wheel


class Always:
    """A generator that picks the same pocket every time."""

    def __init__(self, pocket):
        self.pocket = pocket

    def choice(self, bins):
        return next(bin for bin in bins if bin == Wheel().bin(self.pocket))


def played(player, wheel, each_round=lambda: None):
    game, rounds = Game(wheel, player.table), 0
    while player.playing():
        game.cycle(player)
        each_round()
        rounds += 1
    return rounds


def test_the_built_ins_load_without_heavy_libraries():
    code = "import sys; from wagerlab.betting import *; Martingale, Progression; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "pydantic"} & set(loaded.split())


@pytest.mark.parametrize("name", sorted(roulette_systems().keys() - {"random", "law-of-the-third"}))
def test_a_subclass_of_any_built_in_is_analysed_like_it(name):
    parent = getattr(betting, roulette_systems()[name].player.__name__)
    options = {"rounds": 9, "goal": 130} if name != "sleeping-dozen" else {"rounds": 4, "patience": 2}
    own, built_in = wagerlab.analyze(type("Own", (parent,), {}), **options), wagerlab.analyze(name, **options)
    assert own.method == "exact"
    assert own.wagered.value == pytest.approx(built_in.wagered.value)


def test_a_subclass_changes_the_rule():
    class Tripler(betting.Martingale):
        def lost(self):
            self.stake *= 3

    assert wagerlab.analyze(Tripler, rounds=2, wheel="no-zero").wagered.value == pytest.approx(
        1 + (1 + 3) / 2
    )


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng])
def test_a_wheel_spins_with_the_users_generator(generator):
    wheels = Wheel(generator(5)), Wheel("european", rng=generator(5)), Wheel("european", generator(5))
    first, *others = ([wheel.next() for _ in range(30)] for wheel in wheels)
    assert others == [first, first]
    assert len(set(first)) > 10
    with pytest.raises(wagerlab.InputError, match="not both"):
        Wheel(seed=1, rng=generator(1))


def test_the_rounds_count_down_and_can_be_set_again():
    player, seen = Passenger57(Table()), []
    for rounds in (3, 2):
        player.rounds_left = rounds
        assert played(player, Wheel(seed=1), lambda: seen.append(player.rounds_left)) == rounds
    assert seen == [2, 1, 0, 1, 0]


@pytest.mark.parametrize("name", sorted(set(dir(betting)) - {"Progression"}))
def test_every_built_in_stops_at_bust_or_on_time(name):
    for seed in range(5):
        player = getattr(betting, name)(Table(minimum=1))
        player.bankroll, player.rounds_left = 30, 60
        game = Game(Wheel(seed=seed), player.table)
        for _ in range(60):
            if player.playing():
                game.cycle(player)
        assert not player.playing()


@pytest.mark.parametrize("rounds", [1, 2, 7])
def test_rounds_that_are_counted_by_hand_are_not_counted_twice(rounds):
    class Counting(Passenger57):
        def place_bets(self):
            self.rounds_left -= 1

    def count():
        player.rounds_left -= 1

    for kind, each_round in ((Counting, lambda: None), (Passenger57, count)):
        player = kind(Table())
        player.rounds_left = rounds
        assert (played(player, Wheel(seed=1), each_round), player.rounds_left) == (rounds, 0)


@pytest.mark.parametrize(
    ("system", "rounds", "left"),
    [
        (Passenger57, 100, 0),
        (betting.Martingale, 6, 37),
        (betting.Labouchere, 10, 5),
        (betting.SevenReds, 13, 37),
    ],
)
def test_a_losing_player_stops_at_bust(system, rounds, left):
    player = system(Table())
    assert (played(player, Wheel(Always(1))), player.bankroll) == (rounds, left)


def test_in_a_session_a_players_own_rounds_left_is_left_alone():
    class Own(Player):
        def __init__(self, table):
            super().__init__(table)
            self.rounds_left = 3

        def place_bets(self):
            self.table.place_bet(Bet(self.rounds_left, self.table.outcome("red")))

    assert wagerlab.analyze(Own, rounds=5).wagered.value == pytest.approx(15)

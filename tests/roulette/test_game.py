from decimal import Decimal

import pytest

from wagerlab.roulette import Bet, Game, InvalidBet, Outcome, Passenger57, Player, PlayerStub, Table, Wheel
from wagerlab.roulette.wheel import ScriptedWheel


class Scripted(Player):
    def __init__(self, table, *rounds):
        super().__init__(table)
        self.rounds = iter(rounds)
        self.heard = []

    def place_bets(self):
        for name, amount in next(self.rounds, {}).items():
            self.table.place(name, amount)

    def win(self, bet):
        self.heard.append(f"won {bet}")

    def lose(self, bet):
        self.heard.append(f"lost {bet}")

    def observe(self, spin):
        self.heard.append((spin.pocket, spin.net))


def game(table, *pockets):
    return Game(ScriptedWheel(table.layout.bin_of[str(pocket)] for pocket in pockets), table)


def test_a_bet_wins_its_stake_and_the_odds():
    bet = Bet("2.50", Outcome("17", 35))
    assert (bet.amount, bet.win_amount(), bet.lose_amount()) == (Decimal("2.50"), 90, Decimal("2.50"))


@pytest.mark.parametrize("amount", [0, -1, 0.001, "much", None, True, float("nan")])
def test_a_bet_needs_an_amount_of_money(amount):
    with pytest.raises(InvalidBet):
        Bet(amount, Outcome("Red", 1))


def test_an_outcome_built_by_hand_equals_the_wheels_own():
    assert Outcome("Black", 1) in Wheel().bin(17)
    assert Outcome("black", 1) == Wheel().outcome("noir") != Outcome("Black", 2)
    with pytest.raises(InvalidBet, match="not on the european layout"):
        Table().place_bet(Bet(1, Outcome("Black", 2)))


def test_a_cycle_pays_tells_the_player_and_clears_the_table():
    table = Table()
    player = Scripted(table, {"red": 10, "17": 1})
    croupier = game(table, 17, 0)
    croupier.cycle(player)
    croupier.cycle(player)
    assert player.heard == ["lost 10 on Red", "won 1 on 17", ("17", 25), ("0", 0)]
    assert (player.bankroll, table.bets()) == (125, ())


def test_passenger57_bets_one_on_what_it_keeps_in_black():
    table = Table()
    player, croupier = PlayerStub(table), game(table, 2, 1)
    assert isinstance(player, Passenger57)
    croupier.cycle(player)
    player.black = Outcome("Red", 1)
    croupier.cycle(player)
    assert player.bankroll == 102


@pytest.mark.parametrize(
    ("limits", "bets", "words"),
    [
        ({"minimum": 5}, {"red": 4}, "minimum"),
        ({"maximum": 10}, {"red": 6, "rouge": 5}, "maximum"),
        ({"limit": 10}, {"red": 6, "odd": 5}, "table limit"),
        ({}, {"red": 60, "odd": 41}, "bankroll"),
    ],
)
def test_an_illegal_bet_moves_no_money(limits, bets, words):
    table = Table(**limits)
    player = Scripted(table, bets)
    with pytest.raises(InvalidBet, match=words):
        game(table, 1).cycle(player)
    assert (player.bankroll, player.heard, table.bets()) == (100, [], ())


def test_a_call_bet_is_placed_whole_or_not_at_all():
    table = Table(limit=8)
    with pytest.raises(InvalidBet):
        table.place("voisins", 1)
    assert table.bets() == ()


@pytest.mark.parametrize(
    ("zero_rule", "pockets", "bankrolls", "first_net"),
    [
        ("none", [0, 1], [80, 80], -20),
        ("la-partage", [0, 1], [85, 85], -15),
        ("en-prison", [0, 1, 1], [80, 90, 90], -20),
        ("en-prison", [0, 2, 1], [80, 80, 80], -20),
        ("en-prison", [0, 0, 1], [80, 80, 90], -20),
        ("en-prison-lost", [0, 1], [80, 90], -20),
        ("en-prison-lost", [0, 0, 1], [80, 80, 80], -20),
    ],
)
def test_zero_rules_touch_even_money_only(zero_rule, pockets, bankrolls, first_net):
    table = Table(zero_rule=zero_rule)
    player, croupier = Scripted(table, {"red": 10, "dozen 1": 10}), game(table, *pockets)
    after = [(croupier.cycle(player).net, player.bankroll) for _ in pockets]
    assert after == list(zip([first_net, 0, 0], bankrolls, strict=False))


def test_la_partage_keeps_half_a_cent():
    table = Table("american", zero_rule="surrender")
    player = Scripted(table, {"red": "0.01"})
    game(table, "00").cycle(player)
    assert player.bankroll == Decimal("99.995")


def test_a_seed_repeats_the_wheel_and_every_pocket_comes_up():
    first, second = Wheel("american", seed=7), Wheel("american", seed=7)
    spins = [first.next().pocket for _ in range(1000)]
    assert spins == [second.next().pocket for _ in range(1000)]
    assert set(spins) == set(first.pockets)

"""The wheel, the table and the player can each be replaced, as a student's unit test would."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from wagerlab import analyze
from wagerlab.roulette import Bet, Bin, Game, InvalidBet, Outcome, Passenger57, Player, Table, Wheel

BLACK, RED = Outcome("Black", 1), Outcome("Red", 1)


@pytest.mark.parametrize("player", [Mock(), Mock(spec=Player), Mock(spec=["place_bets", "win", "lose"])])
@pytest.mark.parametrize("winning", [Bin(BLACK, Outcome("2", 35)), Bin([BLACK]), {BLACK}])
def test_a_mock_player_is_told_of_each_bet_on_a_mock_table(player, winning):
    player.reset_mock()
    bets = [Bet(500, BLACK), Bet(1, RED)]
    table = Mock(bets=lambda: bets)
    Game(Mock(next=lambda: winning), table).cycle(player)
    player.place_bets.assert_called_once_with()
    player.win.assert_called_once_with(bets[0])
    player.lose.assert_called_once_with(bets[1])
    table.clear.assert_called_once_with()


def test_passenger57_plays_at_the_barest_table():
    bets = []
    table = SimpleNamespace(place_bet=bets.append, bets=lambda: bets, clear=bets.clear)
    player = Passenger57(table)
    Game(SimpleNamespace(next=lambda: Wheel().bin(2)), table).cycle(player)
    assert (player.bankroll, bets) == (101, [])


def test_a_player_at_another_table_is_refused():
    with pytest.raises(InvalidBet, match="another table"):
        Game(Wheel(), Table()).cycle(Passenger57(Table()))


def test_a_capped_bet_keeps_its_kind():
    class Tagged(Bet):
        tag = "mine"

    class Tagger(Player):
        def place_bets(self):
            self.table.place_bet(Tagged(9, RED))

        def lose(self, bet):
            assert (bet.tag, bet.amount) == ("mine", 5)

    assert analyze(Tagger, table_max=5, rounds=1, on=BLACK).wagered.value == pytest.approx(5)

import pytest

from wagerlab import InputError
from wagerlab.higher_lower import Card, Computer, Guess, Match, Player, Result, Tally, Turn, deal, play_turn


def cards(text):
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    return [Card(rank=ranks.index(word[:-1]) + 1, suit="♠♥♦♣".index(word[-1]) + 1) for word in text.split()]


class AllInHigher(Player):
    def guess(self, turn):
        return "higher"

    def bet(self, turn):
        return turn.max_bet


@pytest.mark.parametrize(
    ("rank", "suit", "shown"), [(3, 2, "3♥"), (10, 3, "10♦"), (13, 1, "K♠"), (1, 4, "A♣")]
)
def test_a_card_prints_its_rank_and_suit(rank, suit, shown):
    card = Card(rank=rank, suit=suit)
    assert (str(card), card.get_rank(), card.get_suit()) == (shown, rank, suit)
    assert eval(repr(card)) == card


def test_cards_are_random_unless_told():
    assert len({Card() for _ in range(3000)}) == 52
    assert {Card(rank=5).rank for _ in range(20)} == {5}
    assert Card(suit=2).same_suit(Card(suit=2)) and not Card(suit=2).same_suit(Card(suit=3))


@pytest.mark.parametrize("given", [{"rank": 0}, {"rank": 14}, {"suit": 5}, {"rank": "3"}, {"suit": True}])
def test_impossible_cards_are_refused(given):
    with pytest.raises(InputError):
        Card(**given)


def test_rank_and_suit_are_keywords_only():
    with pytest.raises(TypeError):
        Card(3, 2)


@pytest.mark.parametrize(("points", "least"), [(55, 13), (3, 0), (40, 10)])
def test_a_bet_runs_from_a_quarter_to_everything(points, least):
    turn = Turn(Card(), points, 1)
    assert [turn.check_bet(bet) for bet in (least, points)] == [least, points]
    for bet in (least - 1, points + 1, least + 0.5, "1", None, float("nan")):
        with pytest.raises(InputError, match=f"from {least} to {points}"):
            turn.check_bet(bet)


@pytest.mark.parametrize(
    ("shown", "guess", "points", "verdict"),
    [
        ("5♠ 9♥", "h", 50, "right"),
        ("5♠ 9♥", "l", 30, "wrong"),
        ("5♠ A♥", 2, 50, "right"),
        ("5♠ 5♥", 1, 40, "equal"),
        ("5♠ 5♠", "l", 42, "equal"),
        ("5♠ 2♠", "h", 32, "wrong"),
        ("5♠ K♠", "h", 52, "right"),
    ],
)
def test_one_card(shown, guess, points, verdict):
    move = Match(1, cards(f"7♠ 7♥ {shown}")).play(guess, 10)
    assert (move.after.points, move.verdict, move.bonus) == (points, verdict, points % 10)


def test_the_computer_says_higher_below_seven_and_bets_the_least():
    turns = [Turn(Card(rank=rank), 55, 1) for rank in range(1, 14)]
    assert [Computer().guess(turn) for turn in turns] == [Guess.HIGHER] * 6 + [Guess.LOWER] * 7
    assert Computer().bet(turns[0]) == 13


def test_a_turn_ends_at_no_points_but_the_suit_bonus_revives_it():
    assert play_turn(AllInHigher(), 5, iter(cards("9♠ 2♥"))) == 0
    assert play_turn(AllInHigher(), 2, iter(cards("9♠ 2♠ 8♥"))) == 4


@pytest.mark.parametrize(
    ("shown", "result"),
    [("2♠ 9♥ 2♠ 9♥", Result.WIN), ("2♠ 9♥ 9♠ 2♥", Result.LOSS), ("2♠ 2♥ 9♠ 9♥", Result.DRAW)],
)
def test_more_points_wins(shown, result):
    assert Match(1, cards(shown)).finish(AllInHigher()) is result


def test_the_second_player_sees_the_score_and_gets_a_fresh_card():
    match = Match(2, cards("2♠ 9♥ 3♦ K♣"))
    assert [move.after.points for move in match.computer_moves] == [50, 62]
    assert match.turn == Turn(*cards("K♣"), 40, 2, 62)


def test_a_refused_move_draws_no_card():
    match, untouched = Match(1, deal(3)), Match(1, deal(3))
    for guess, bet in (("sideways", 10), ("h", 9), ("h", 41)):
        with pytest.raises(InputError):
            match.play(guess, bet)
    with pytest.raises(InputError, match="no result"):
        match.result()
    assert match.play("h", 10) == untouched.play("h", 10)
    with pytest.raises(InputError, match="over"):
        match.play("h", 20)


def test_the_tally_counts_each_result():
    tally = Tally()
    for result in ["win", "loss", "win", "draw", "win", "loss"]:
        tally.record(Result(result))
    assert tally == Tally(wins=3, losses=2, draws=1)

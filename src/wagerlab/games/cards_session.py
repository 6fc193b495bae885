"""One turn of Higher or Lower on the engine's draws."""

from collections.abc import Callable, Iterator

from wagerlab.core.errors import blame
from wagerlab.core.money import TICKS
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending
from wagerlab.higher_lower.card import ALL_CARDS, RANKS
from wagerlab.higher_lower.players import Player, seated_at
from wagerlab.higher_lower.turn import Move, Turn, decide

System = Callable[[], Player]


def following(card: int, draw: int) -> int:
    """Return the next card's place in ALL_CARDS."""
    return (card - card % len(RANKS) + draw) % len(ALL_CARDS)


def new_player(system: System, seat: Seat) -> Player:
    """Return a fresh player at this seat."""
    try:
        with seated_at(seat):
            return system()
    except (Exception, SystemExit) as error:
        raise blame(error, "before round 1")  # noqa: B904 (blame sets the cause)


class CardSession:
    """One turn, to be run by `play_out`. After a round, `move` has what happened."""

    def __init__(self, system: System, draws: Iterator[int], seat: Seat, cards: int) -> None:
        self.seat = seat
        self.player = new_player(system, seat)
        self._draws = draws
        self._card = next(draws)
        self.turn = Turn(ALL_CARDS[self._card], seat.ticks // TICKS, cards)

    def play_round(self) -> Ending | None:
        """Play one card."""
        before, seat = self.turn, self.seat
        guess, bet = decide(self.player, before)
        self._card = following(self._card, next(self._draws))
        self.turn = before.play(guess, bet, ALL_CARDS[self._card])
        self.move = Move(before, guess, bet, self.turn)
        seat.ticks = self.turn.points * TICKS
        seat.wagered += bet * TICKS
        seat.played += 1
        return None

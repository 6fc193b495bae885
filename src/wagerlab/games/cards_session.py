"""One turn of Higher or Lower on the engine's draws."""

from collections.abc import Callable, Iterator

from wagerlab.core.errors import blame
from wagerlab.core.money import TICKS
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending
from wagerlab.core.setup import COMPUTER
from wagerlab.higher_lower.card import ALL_CARDS, RANKS
from wagerlab.higher_lower.players import Computer, Player, seated_at
from wagerlab.higher_lower.turn import Move, Turn, decide, play_turn

System = Callable[[], Player]

# The results of a match, each with its test of the player's lead in points.
MATCH_RESULTS: dict[str, Callable[[float], bool]] = {
    "win": lambda lead: lead > 0,
    "draw": lambda lead: lead == 0,
    "lose": lambda lead: lead < 0,
}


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
    """One turn, to be run by `play_out`. After a round, `move` has what happened.

    With `--beat computer` the computer plays its turn first, on the same draws.
    """

    def __init__(self, system: System, draws: Iterator[int], seat: Seat, cards: int) -> None:
        self.seat = seat
        self.player = new_player(system, seat)
        self._draws = draws
        if isinstance(beat := seat.setup.beat, str):
            beat = play_turn(Computer(), cards, map(ALL_CARDS.__getitem__, draws))
        self._card = next(draws)
        self.turn = Turn(ALL_CARDS[self._card], seat.ticks // TICKS, cards, beat)

    def events(self) -> dict[str, int]:
        """Return 1 or 0 for each result of a finished match against the computer, and else nothing."""
        if self.seat.setup.beat != COMPUTER or self.turn.score_to_beat is None:
            return {}
        lead = self.turn.points - self.turn.score_to_beat
        return {name: int(holds(lead)) for name, holds in MATCH_RESULTS.items()}

    def play_round(self) -> Ending | None:
        """Play one card."""
        before, seat = self.turn, self.seat
        guess, bet = decide(self.player, before)
        self._card = following(self._card, next(self._draws))
        self.turn = before.play(guess, bet, ALL_CARDS[self._card])
        self.move = Move(before, guess, bet, self.turn)
        seat.stake, seat.net = bet * TICKS, self.turn.points * TICKS - seat.ticks
        seat.ticks += seat.net
        seat.wagered += seat.stake
        seat.played += 1
        return None

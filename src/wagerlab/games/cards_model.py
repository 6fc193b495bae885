"""Higher or Lower for the engine: the points are the bankroll, and a state is the player with the card shown.

A draw names the next card's rank and how many suits on from the shown one it is. So for a player that never
looks at suits, the four cards of a rank are one state.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from wagerlab.core.errors import blame
from wagerlab.core.money import TICKS
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending, Limits
from wagerlab.core.setup import Setup
from wagerlab.engine.model import BANKROLL, ROUND, Branch, Explorer, Round
from wagerlab.engine.obstacles import Unsuited
from wagerlab.engine.table.snapshot import Snapshots
from wagerlab.games.watched_seat import WatchedSeat
from wagerlab.higher_lower.card import ALL_CARDS, RANKS, Card
from wagerlab.higher_lower.players import Player, seated_at
from wagerlab.higher_lower.turn import SUIT_BONUS, Move, Turn, decide, gain

System = Callable[[], Player]


def _following(card: int, draw: int) -> int:
    """Return the next card's place in ALL_CARDS."""
    return (card - card % len(RANKS) + draw) % len(ALL_CARDS)


def _new_player(system: System, seat: Seat) -> Player:
    try:
        with seated_at(seat):
            return system()
    except (Exception, SystemExit) as error:
        raise blame(error, "before round 1")  # noqa: B904 (blame sets the cause)


class CardSession:
    """One turn, to be run by `play_out`. After a round, `move` has what happened."""

    def __init__(self, system: System, draws: Iterator[int], seat: Seat, cards: int) -> None:
        self.seat = seat
        self.player = _new_player(system, seat)
        self._draws = draws
        self._card = next(draws)
        self.turn = Turn(ALL_CARDS[self._card], seat.ticks // TICKS, cards)

    def play_round(self) -> Ending | None:
        """Play one card."""
        before, seat = self.turn, self.seat
        guess, bet = decide(self.player, before)
        self._card = _following(self._card, next(self._draws))
        self.turn = before.play(guess, bet, ALL_CARDS[self._card])
        self.move = Move(before, guess, bet, self.turn)
        seat.ticks = self.turn.points * TICKS
        seat.wagered += bet * TICKS
        seat.played += 1
        return None


class CardModel:
    """Takes the system, its set-up and the user's code in it."""

    draws = len(ALL_CARDS)
    first_round = -1
    unlimited = False
    short_ending: Ending | None = None

    def __init__(self, system: System, setup: Setup, users_code: Sequence[object] = ()) -> None:
        self.system = system
        self.setup = setup
        self.limits = Limits.of(setup)
        self._users_code = users_code

    def session(self, draws: Iterator[int], seed: int) -> CardSession:
        """Return a fresh turn that meets these draws."""
        return CardSession(self.system, draws, Seat(self.setup, seed), self.limits.rounds)

    def users_code(self) -> Sequence[object]:
        """Return the user's class and its arguments."""
        return self._users_code

    def explorers(self, shared: dict[int, object]) -> Iterator[Explorer]:
        """Yield the explorer for a player that ignores suits, and then the one for any player."""
        yield _Explorer(self, shared, [_Unsuited(rank=rank + 1, suit=1) for rank in range(len(RANKS))])
        yield _Explorer(self, shared, ALL_CARDS)

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return bounds that rest on a card at most doubling the points and adding the suit bonus."""
        most = (ticks + chance * SUIT_BONUS * TICKS) * 2.0**rounds
        return most, most


class _Unsuited(Card):
    """A card that stands for all four of its rank."""

    @property
    def suit(self) -> int:
        """Refuse to tell."""
        raise Unsuited


class _WatchedTurn(Turn):
    """A turn that notes a look at the cards left."""

    __slots__ = ("counted",)

    def __getattribute__(self, name: str) -> Any:
        if name == "cards_left":
            object.__setattr__(self, "counted", True)
        return object.__getattribute__(self, name)


class _Explorer:
    branch_cost = 3.0
    may_quit = False

    def __init__(self, model: CardModel, shared: dict[int, object], cards: Sequence[Card]) -> None:
        self.model = model
        self.cards = cards
        self.seat = WatchedSeat(model.setup)
        self.snapshots = Snapshots(shared, (WatchedSeat,))

    def start(self) -> Branch:
        return Branch((self.snapshots.freeze(_new_player(self.model.system, self.seat)), None), 0)

    def refund(self, state: object) -> int:
        return 0

    def probe(self, state: Any, ticks: int, played: int, check: Callable[[], None]) -> Round:
        frozen, card = state
        if card is None:
            branch_of = bytes(draw % len(self.cards) for draw in range(self.model.draws))
            return Round(
                0, 0, None, 0, branch_of, tuple(Branch((frozen, k), 0) for k in range(len(self.cards)))
            )
        player = self.snapshots.thaw(frozen)
        turn = _WatchedTurn(self.cards[card], ticks // TICKS, self.model.limits.rounds - played)
        try:
            guess, bet = decide(player, turn)
        except (Exception, SystemExit) as error:
            return Round(BANKROLL | ROUND, 0, error=error)
        frozen = self.snapshots.freeze(player)
        branch_of, results = _results(card, len(self.cards))
        shown = ALL_CARDS[card]
        branches = [Branch((frozen, to), gain(shown, guess, bet, drawn) * TICKS) for to, drawn in results]
        reads = BANKROLL | (ROUND if hasattr(turn, "counted") else 0)
        return Round(reads, 0, None, bet * TICKS, branch_of, tuple(branches))


@cache
def _results(card: int, states: int) -> tuple[bytes, list[tuple[int, Card]]]:
    """Group the draws by next state and shared suit. Returns each draw's group, and each group's step."""
    groups: dict[tuple[int, bool], tuple[int, Card]] = {}
    branch_of = []
    for draw in range(len(ALL_CARDS)):
        drawn = ALL_CARDS[place := _following(card, draw)]
        key = place % states, drawn.same_suit(ALL_CARDS[card])
        groups.setdefault(key, (place % states, drawn))
        branch_of.append(list(groups).index(key))
    return bytes(branch_of), list(groups.values())

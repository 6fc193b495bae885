"""Higher or Lower for the engine: the points are the bankroll, and a state is the player with the card shown.

A draw names the next card's rank and how many suits on from the shown one it is. So for a player that never
looks at suits, the four cards of a rank are one state.
"""

import math
from collections.abc import Iterator, Sequence

from wagerlab.core.chance import Chance
from wagerlab.core.money import TICKS
from wagerlab.core.seat import Seat, seated
from wagerlab.core.session import Ending, Limits
from wagerlab.core.setup import COMPUTER, Setup
from wagerlab.engine.model import Explorer
from wagerlab.engine.obstacles import TOO_MANY_STATES, Unexplorable
from wagerlab.games.cards_explorer import CardExplorer
from wagerlab.games.cards_session import CardSession, System
from wagerlab.higher_lower.card import ALL_CARDS
from wagerlab.higher_lower.turn import SUIT_BONUS


class CardModel:
    """Takes the system, its set-up and the user's code in it."""

    chance = Chance.even(len(ALL_CARDS))
    bets_stay = False
    first_round = -1
    unlimited, mean_rounds = False, math.inf
    short_ending: Ending | None = None

    def __init__(self, system: System, setup: Setup, users_code: Sequence[object] = ()) -> None:
        self.system = system
        self.setup = setup
        self.limits = Limits.of(setup)
        self._users_code = users_code

    def session(self, draws: Iterator[int], seed: int | Seat) -> CardSession:
        """Return a fresh turn that meets these draws."""
        return CardSession(self.system, draws, seated(self.setup, seed), self.limits.rounds)

    def users_code(self) -> Sequence[object]:
        """Return the user's class and its arguments."""
        return self._users_code

    def has_one_bet(self) -> bool:
        """Return False, since a guess may go either way."""
        return False

    def explorers(self, shared: dict[int, object]) -> Iterator[Explorer]:
        """Yield the explorer for a player that ignores suits, and then the one for any player."""
        if self.setup.beat == COMPUTER:
            raise Unexplorable(
                TOO_MANY_STATES, "against the computer the score to beat changes from match to match"
            )
        yield CardExplorer(self, self.system, shared, suits=False)
        yield CardExplorer(self, self.system, shared, suits=True)

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return bounds that rest on a card at most doubling the points and adding the suit bonus."""
        most = (ticks + chance * SUIT_BONUS * TICKS) * 2.0**rounds
        return most, most

"""Playing single cards of Higher or Lower from copies of a player, to fill the table."""

from functools import cache
from typing import Any

from wagerlab.core.money import TICKS
from wagerlab.engine.model import BANKROLL, ROUND, Branch, Model, ProbedRound, Watched
from wagerlab.engine.obstacles import Unsuited
from wagerlab.engine.table.snapshot import Snapshots
from wagerlab.engine.trust.rehearsal import signal
from wagerlab.games.cards_session import CardSession, System, following, new_player
from wagerlab.games.watched_seat import WatchedSeat
from wagerlab.higher_lower.card import ALL_CARDS, RANKS, Card
from wagerlab.higher_lower.turn import Turn, decide, gain


class _Unsuited(Card):
    """A card that stands for all four of its rank."""

    @property
    def suit(self) -> int:
        """Any suit, with a signal that this player needs the real ones."""
        signal(Unsuited())
        return self._suit


class _WatchedTurn(Turn):
    """A turn that notes a look at the cards left."""

    __slots__ = ("counted",)

    def __getattribute__(self, name: str) -> Any:
        if name == "cards_left":
            object.__setattr__(self, "counted", True)
        return object.__getattribute__(self, name)


class CardExplorer:
    """An Explorer. Takes the model, its system, the objects that players share and whether suits differ."""

    branch_cost = 3.0
    may_quit = False

    def __init__(self, model: Model, system: System, shared: dict[int, object], suits: bool) -> None:
        self.model = model
        self.system = system
        self.cards = ALL_CARDS if suits else [_Unsuited(rank=rank + 1, suit=1) for rank in range(len(RANKS))]
        self.beat = None if isinstance(model.setup.beat, str) else model.setup.beat
        self.seat = WatchedSeat(model.setup)
        self.snapshots = Snapshots(shared, (WatchedSeat,))

    def start(self, watched: Watched) -> Branch:
        """Return a fresh player's state, before the first card is shown."""
        with watched:
            player = new_player(self.system, self.seat)
        return Branch((self.snapshots.freeze(player), None), 0)

    def refund(self, state: object) -> int:
        """Return 0: no bet is ever held."""
        return 0

    def probe(self, state: Any, ticks: int, played: int, watched: Watched) -> ProbedRound:
        """Play one card for every card that can follow."""
        frozen, card = state
        if card is None:
            branch_of = bytes(draw % len(self.cards) for draw in range(len(self.model.chance)))
            return ProbedRound(
                0, 0, None, 0, branch_of, tuple(Branch((frozen, k), 0) for k in range(len(self.cards)))
            )
        player = self.snapshots.thaw(frozen)
        turn = _WatchedTurn(self.cards[card], ticks // TICKS, self.model.limits.rounds - played, self.beat)
        try:
            with watched:
                guess, bet = decide(player, turn)
        except (Exception, SystemExit) as error:
            return ProbedRound(BANKROLL | ROUND, 0, error=error)
        frozen = self.snapshots.freeze(player)
        branch_of, results = _results(card, len(self.cards))
        shown = ALL_CARDS[card]
        branches = [Branch((frozen, to), gain(shown, guess, bet, drawn) * TICKS) for to, drawn in results]
        reads = BANKROLL | (ROUND if hasattr(turn, "counted") or self.snapshots.held(turn) else 0)
        return ProbedRound(reads, 0, None, bet * TICKS, branch_of, tuple(branches), hash((guess, bet)))

    def replay(self, session: CardSession, ticks: int, played: int) -> tuple[None, int]:
        """Play a real turn's next card with these points and so many cards gone."""
        session.turn = Turn(session.turn.card, ticks // TICKS, self.model.limits.rounds - played, self.beat)
        session.seat.ticks, session.seat.played = ticks, played
        session.play_round()
        return None, hash((session.move.guess, session.move.bet))


@cache
def _results(card: int, states: int) -> tuple[bytes, list[tuple[int, Card]]]:
    """Group the draws by next state and shared suit. Returns each draw's group, and each group's step."""
    groups: dict[tuple[int, bool], tuple[int, Card]] = {}
    branch_of = []
    for draw in range(len(ALL_CARDS)):
        drawn = ALL_CARDS[place := following(card, draw)]
        key = place % states, drawn.same_suit(ALL_CARDS[card])
        groups.setdefault(key, (place % states, drawn))
        branch_of.append(list(groups).index(key))
    return bytes(branch_of), list(groups.values())

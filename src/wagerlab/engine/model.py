"""All that the engine knows of a game: a state, its weighted draws and a step."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from wagerlab.core.chance import Chance
from wagerlab.core.seat import Seat, Staying
from wagerlab.core.session import Ending, Limits, Playable
from wagerlab.core.setup import Setup
from wagerlab.engine.table.snapshot import Snapshots

# What a round can rest on besides its state, as bits of `ProbedRound.reads`.
BANKROLL, ROUND, LINE = 1, 2, 4

Watched = AbstractContextManager[None]  # an explorer runs the player's code inside this, and nothing else

# Each draw's branch: as bytes, unless there are more than 256 branches.
BranchOf = bytes | tuple[int, ...]


class Branch(NamedTuple):
    """One way that a round can go: the next state, the ticks gained and the edit to the player's Line."""

    state: Hashable
    gain: int
    edit: int = 0
    released: int = 0  # the part of the gain that came back from prison, and is not the result of the bets
    undecided: int = 0  # the part of the stake that does not count as wagered
    staying: Staying | None = None  # in the next state


class ProbedRound(NamedTuple):
    """One round from one state, played for every draw. Draw `d` takes `branches[branch_of[d]]`.

    It can be reused for any bankroll of at least `needed`, any round and any line, unless `reads` says that
    the player looked at them. If it was probed with less than `needed`, it holds for that bankroll alone.
    """

    reads: int
    needed: int
    ending: Ending | None = None
    stake: int = 0
    branch_of: BranchOf = b""
    branches: tuple[Branch, ...] = ()
    bets: int = 0  # a hash of the bets, as `Explorer.replay` gives it
    plays: int = 0  # how often the round was played to find the branches, if more than once for each
    risked: int = 0  # what a hard stop must allow, or else the session ends before any of this
    error: BaseException | None = None  # what the player raised, on any draw


class Explorer(Protocol):
    """Plays single rounds of the real game from copied states."""

    snapshots: Snapshots
    may_quit: bool  # False only where it is certain that no session ends as `quit`
    branch_cost: float  # about how many microseconds one branch of a round takes to probe

    def start(self, watched: Watched) -> Branch:
        """Return a fresh player's state, and the edit that loads its Line if it has one."""

    def refund(self, state: Hashable) -> int:
        """Return the ticks that leaving in this state gives back."""

    def probe(self, state: Hashable, ticks: int, played: int, watched: Watched) -> ProbedRound:
        """Play one round for every draw."""

    def replay(self, session: Any, ticks: int, played: int) -> tuple[Ending | None, int]:
        """Play one of the model's real sessions on, as if it had these ticks after so many rounds.

        Returns the ending that prevents the round, if any, and a hash of the bets.
        """


class Model(Protocol):
    """A game with its system and set-up. It can be pickled."""

    chance: Chance  # the draws: what can happen in a round, and how likely each is
    first_round: int  # 0, or -1 where a draw opens the session
    setup: Setup
    limits: Limits
    unlimited: bool  # whether the rounds are
    mean_rounds: float  # the most that are then left on average, from any state; infinite if it may never end
    bets_stay: bool  # whether a bet can be left undecided by a round
    short_ending: Ending | None  # the ending of every player who cannot cover its bets, if there is one

    def session(self, draws: Iterator[int], seed: int | Seat) -> Playable:
        """Return a fresh session that meets these draws, given its seat or a seed for the player's chance."""

    def users_code(self) -> Sequence[object]:
        """Return the user's class and its arguments; nothing for a system that is wagerlab's own."""

    def has_one_bet(self) -> bool:
        """Tell whether the system is sure to have just one thing to bet on."""

    def explorers(self, shared: dict[int, object]) -> Iterator[Explorer]:
        """Yield ways to explore, quickest first; one that meets a player it does not suit raises Unsuited."""

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return upper bounds on the expected final ticks and on the ticks wagered in `rounds` more rounds.

        They are for sessions of this total chance, whose chance-weighted ticks add up to `ticks`.
        """


def may_never_end(model: Model) -> bool:
    """Tell whether nothing limits the length of a session, so that `time` means that it was cut off."""
    return model.unlimited and model.mean_rounds == math.inf

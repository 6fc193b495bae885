"""The course of a session in either game: when it ends, and what is recorded of it."""

from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple, Protocol

from wagerlab.core.errors import blame
from wagerlab.core.money import CENT, to_ticks
from wagerlab.core.seat import Seat
from wagerlab.core.setup import SIDES, Setup

NO_LIMIT = 1 << 1000  # far past 64 bits, which a bankroll that keeps doubling can outgrow
NO_STOP = -(1 << 60)  # lower than any stop-loss can be
LONGEST_SESSION = 1_000_000  # where a played session with unlimited rounds is cut off
_FINEST_SHARE = 10**9  # so that a kernel can multiply the parts of a share within 64 bits


class Ending(IntEnum):
    """Why a session ended. Before a round the reasons are tried in this order.

    The bets can then still end it: as BUST if they cannot be covered, as STOP_LOSS under a hard stop, and as
    QUIT with `--over-max stop`.
    """

    GOAL = 0
    BUST = 1
    STOP_LOSS = 2
    TIME = 3
    QUIT = 4

    @property
    def label(self) -> str:
        """The name that results use, such as `stop_loss`."""
        return self.name.lower()


def least_bet(setup: Setup) -> int:
    """Return the smallest bet that the table takes anywhere, in ticks: its lower minimum, or else a cent."""
    minimums = (setup.limit(side, "min").amount for side in SIDES)
    return min(to_ticks(least) if least else CENT for least in minimums)


class Limits(NamedTuple):
    """Where a session starts and stops, in ticks: at `goal`, under `floor`, at `stop` or after `rounds`.

    A trailing stop rises with the bankroll, as `stop_at` says: it stays `trail` below the peak, or else
    `share` parts in `whole` of the peak below it. If the stop is `hard`, the session also ends rather than
    stake more than lies between the bankroll and the stop.
    """

    start: int
    goal: int
    floor: int
    stop: int
    rounds: int
    trail: int
    hard: int  # 1 or 0, as the kernels take only whole numbers
    broke: int  # a `bust` that ends with less than this has lost everything; any other is short of a bet
    share: int = 0
    whole: int = 1

    @classmethod
    def of(cls, setup: Setup) -> "Limits":
        """Return the limits of a set-up."""
        start = to_ticks(setup.bankroll)
        share = Fraction(setup.trailing_share or 0).limit_denominator(_FINEST_SHARE)
        limits = cls(
            start,
            to_ticks(setup.goal) if setup.goal else NO_LIMIT,
            least_bet(setup),
            start - to_ticks(setup.stop_loss) if setup.stop_loss else NO_STOP,
            setup.rounds or LONGEST_SESSION,
            to_ticks(setup.trailing_stop) if setup.trailing_stop else NO_LIMIT,
            int(setup.hard_stop),
            max(least_bet(setup), to_ticks(setup.unit)),
            *share.as_integer_ratio(),
        )
        return limits._replace(stop=limits.stop_at(start))

    @property
    def trailing(self) -> bool:
        """Whether there is a trailing stop."""
        return self.trail != NO_LIMIT or self.share > 0

    def fall(self, peak: int) -> int:
        """Return the least fall from a peak that reaches the trailing stop. Kernels and arrays use it too."""
        if not self.share:
            return self.trail
        return peak // self.whole * self.share - peak % self.whole * -self.share // self.whole

    def stop_at(self, peak: int) -> int:
        """Return where the stop stands once the bankroll has been as high as `peak`."""
        return max(self.stop, peak - self.fall(peak))

    @property
    def low(self) -> int:
        """The highest bankroll that can end a session by being too low, before the stop has risen."""
        return max(self.floor - 1, self.stop)

    def at_most(self, rounds: int) -> "Limits":
        """Return these limits for a session that is cut off after so many rounds."""
        return self._replace(rounds=min(self.rounds, rounds))

    def ending(
        self, ticks: int, holding: bool, played: int, stop: int = NO_STOP, tied: int = 0
    ) -> Ending | None:
        """Return the ending that holds before a round, if any. A stake in prison puts off `bust`.

        `stop` is where a trailing stop has risen to, and `tied` the part of the bankroll in bets that stay. A
        game's session adds the endings that depend on the player's bets. docs/architecture.md lists the
        engines that repeat this rule.
        """
        if ticks - tied >= self.goal:
            return Ending.GOAL
        if ticks < self.floor and not holding:
            return Ending.BUST
        if ticks <= self.stop or ticks <= stop:
            return Ending.STOP_LOSS
        if played >= self.rounds:
            return Ending.TIME
        return None


class Record(NamedTuple):
    """One finished session. Amounts are in ticks.

    `largest_bet` is the most staked in one round, and `losing_streak` the longest run of rounds with a net
    loss, which a push or a round without a bet does not break.
    """

    ending: int
    rounds: int
    final: int
    wagered: int
    peak: int
    drawdown: int
    lowest: int
    largest_bet: int
    losing_streak: int


AMOUNTS = ("final", "wagered", "peak", "drawdown", "lowest", "largest_bet")  # the fields that are money


class Playable(Protocol):
    """A session under way. Each round leaves its `stake` and its `net` result on the seat."""

    seat: Seat

    def play_round(self) -> Ending | None:
        """Play one round, or return the ending that prevents it."""


def play_out(session: Playable, limits: Limits, after_round: Callable[[], object] | None = None) -> Record:
    """Play a session to its end, calling `after_round` after each round, and return its record."""
    seat, play_round = session.seat, session.play_round
    low, high, rounds = limits.low, limits.goal, limits.rounds
    stop, trailing, hard = limits.stop, limits.trailing, limits.hard
    ticks = peak = lowest = seat.ticks
    drawdown = largest = streak = longest = 0
    while True:
        played = seat.played
        if ticks <= low or ticks >= high or played >= rounds:  # a quick test that spares most rounds the call
            tied = seat.staying.ticks if seat.staying else 0
            if (ending := limits.ending(ticks, bool(seat.held), played, stop, tied)) is not None:
                break
        if hard:
            seat.may_risk = ticks - stop
        try:
            if (ending := play_round()) is not None:
                break
        except (Exception, SystemExit) as error:
            raise blame(error, f"round {played + 1}")  # noqa: B904 (blame sets the cause)
        ticks = seat.ticks
        if seat.stake > largest:
            largest = seat.stake
        if seat.net > 0:
            streak = 0
        elif seat.net < 0:
            if (streak := streak + 1) > longest:
                longest = streak
            if ticks < lowest:
                lowest = ticks
            if peak - ticks > drawdown:
                drawdown = peak - ticks
        if ticks > peak:
            peak = ticks
            if trailing:
                stop = limits.stop_at(peak)
                low = max(low, stop)
        if after_round is not None:
            after_round()
    final = seat.leave()
    extremes = max(peak, final), max(drawdown, peak - final), min(lowest, final), largest, longest
    return Record(ending, seat.played, final, seat.wagered, *extremes)

"""The compiled session: its draws, its endings and its record. It knows no game.

This is in the subset of Python that `engine/wasm/` translates. `play_out` in `core/session.py` says the same
for the plain loop, and tests hold the one to the other.
"""

from collections.abc import Callable
from typing import NoReturn, Protocol

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.chance import ALIAS_BITS, Chance
from wagerlab.core.session import NO_STOP, Ending, Limits, Record
from wagerlab.engine.model import Model
from wagerlab.engine.streams import GAMMA, alias_rows
from wagerlab.engine.wasm.subset import top_bits, wrapped

GOAL, BUST, STOP_LOSS, TIME, QUIT = map(int, Ending)
PLAIN = -2  # in place of an ending: the session must be played again on the plain loop
LARGEST = 1 << 61  # that a kernel holds, which also stands for no limit
MOST_TICKS = 1 << 52  # in a bankroll, so that no payout can overflow
MOST_SESSIONS = 1 << 15  # in one run of a kernel, whose records then stay in the processor's cache
FIELDS = len(Record._fields)


class Overflow(Exception):
    """A session has outgrown the kernel."""


class _Ended(Exception):
    pass


def mixed(state: int) -> int:
    """Return SplitMix64's output for a stream's state."""
    z = wrapped((state ^ top_bits(state, 34)) * 0xBF58476D1CE4E5B9)
    z = wrapped((z ^ top_bits(z, 37)) * 0x94D049BB133111EB)
    return z ^ top_bits(z, 33)


class Account:
    """A session's money, in ticks. The game moves it, and leaves each round's `stake` and `net` result here.

    Under a hard stop, `may_risk` is the most that the next round may lose.
    """

    ticks = wagered = played = stake = net = may_risk = ending = 0

    def __init__(self) -> None:
        self.work = [0]

    def end(self, ending: int) -> NoReturn:
        """End the session here and now."""
        self.ending = ending
        raise _Ended

    def charge(self, nanoseconds: int) -> None:
        """Count work that a round takes beyond the usual."""
        self.work[0] += nanoseconds


class Extremes:
    """The highs and lows of a session. They are floats, which leaves the integer registers to the game."""

    peak = lowest = drawdown = largest = longest = 0.0

    def begin(self, ticks: float) -> None:
        """Start on a session."""
        self.peak = self.lowest = ticks
        self.drawdown = self.largest = self.longest = 0.0

    def note(self, ticks: float, stake: float, streak: float) -> None:
        """Take in a round."""
        self.peak, self.lowest = max(self.peak, ticks), min(self.lowest, ticks)
        self.drawdown = max(self.drawdown, self.peak - ticks)
        self.largest, self.longest = max(self.largest, stake), max(self.longest, streak)

    def write(self, out: NDArray[np.int64], at: int, count: int, final: int) -> None:
        """Put them into column `at` of records that have a row of `count` numbers for each field."""
        self.note(float(final), 0.0, 0.0)
        out[4 * count + at], out[5 * count + at] = int(self.peak), int(self.drawdown)
        out[6 * count + at], out[7 * count + at] = int(self.lowest), int(self.largest)
        out[8 * count + at] = int(self.longest)


class Draws(Protocol):
    """Where a session's draws come from."""

    def begin(self, seed: int) -> None:
        """Start on a session."""

    def next(self) -> int:
        """Return the next draw."""

    def end(self, used: int) -> None:
        """Finish a session that has used so many draws. A round that was prevented has used none."""


class Game(Protocol):
    """A game with its player, written in the subset. Any of its methods may raise, to give a session up.

    `round_cost` is about how many microseconds a usual round takes.
    """

    round_cost: float

    def begin(self, seed: int) -> None:
        """Seat a fresh player at an empty table. The seed is for the player's own chance."""

    def step(self, draw: int) -> None:
        """Play a round that meets this draw, or `end` the account with the ending that prevents it."""

    def in_play(self) -> bool:
        """Tell whether a bet has yet to be decided, which keeps a player without money at the table."""

    def tied_up(self) -> int:
        """Return the part of the bankroll that cannot be taken from the table, and so reaches no goal."""

    def worth(self) -> int:
        """Return what the player has, with whatever leaving now would give back."""

    def leave(self, draws: Draws) -> int:
        """Settle the bets that stay, and return how many draws past the last round that took."""


# Makes a model's game. It is a plain function, so that it can be sent to a worker.
Program = Callable[[Model, Account], Game]


class Stream:
    """Random draws. Takes their chance. `engine/streams.py` says how they are made."""

    state = 0

    def __init__(self, chance: Chance) -> None:
        self.count, self.weighted = len(chance), chance.alias_table is not None
        self.shift = chance.alias_table.shift if chance.alias_table else 0
        self.rows, self.ahead = alias_rows(chance).astype(np.int64).ravel(), [0]

    def begin(self, seed: int) -> None:
        """Start on a session."""
        self.state = seed
        self.next()

    def next(self) -> int:
        """Return the next draw. It was made a round ahead, so that a branch on it is soon decided."""
        draw, self.state = self.ahead[0], wrapped(self.state + GAMMA)
        self.ahead[0] = self.of(self.state)
        return draw

    def of(self, state: int) -> int:
        """Return the draw for a state of the stream."""
        if not self.weighted:
            return top_bits(top_bits(mixed(state), 56) * self.count, 8)
        number = top_bits(mixed(state), ALIAS_BITS)
        row = (number >> self.shift) * 3
        return int(self.rows[row + (number >= self.rows[row]) + 1])

    def end(self, used: int) -> None:
        """Finish a session."""


class Recorded:
    """Draws that were recorded, for sessions played back to back from the draw numbered `first[0]`.

    Takes them, the account, the first bankroll and a step. Each draw whose number is a multiple of the step
    leaves the session's gain so far in `gains`.
    """

    at = 0

    def __init__(self, draws: bytes, account: Account, start: int, step: int) -> None:
        self.draws, self.account, self.start, self.step = np.frombuffer(draws, np.uint8), account, start, step
        self.first, self.gains = np.zeros(1, np.int64), np.zeros(len(draws) // step + 1, np.int64)

    def begin(self, seed: int) -> None:
        """Start on a session."""
        self.at = int(self.first[0])

    def next(self) -> int:
        """Return the next draw."""
        at, self.at = self.at, self.at + 1
        if at >= len(self.draws):
            raise Overflow
        if at % self.step == 0:
            self.gains[at // self.step] = self.account.ticks - self.start
        return int(self.draws[at])

    def end(self, used: int) -> None:
        """Finish a session."""
        self.first[0] += used


class Sessions:
    """Plays a session for each of the `seeds`. Takes the game, its account, the limits and the draws.

    Afterwards `out` has a row for each field of Record and then one for the work. With room for `courses`,
    each session's row there has what it was worth after each round.
    """

    def __init__(self, game: Game, account: Account, limits: Limits, draws: Draws, courses: int = 0) -> None:
        self.game, self.account, self.draws, self.extremes = game, account, draws, Extremes()
        self.limits = Limits(*(min(limit, LARGEST) for limit in limits))
        self.stops, self.trails = limits.stop != NO_STOP, limits.trailing
        self.has_goal, self.follows = limits.goal < LARGEST, courses > 0
        self.in_turn = isinstance(draws, Recorded)
        self.done, self.wanted = [0], [0]  # sessions, in arrays so as to leave the registers to the rounds
        self.seeds: NDArray[np.int64] = np.zeros(MOST_SESSIONS, np.int64)
        self.out = np.zeros((FIELDS + 1) * MOST_SESSIONS, np.int64)
        self.courses = np.zeros(courses * (self.limits.rounds + 1), np.int64)

    def play(self, count: int) -> None:
        """Play so many sessions. One that the kernel cannot finish gets the ending PLAIN."""
        account, out, self.done[0], self.wanted[0] = self.account, self.out, 0, count
        while self.done[0] < self.wanted[0]:
            account.ticks, account.may_risk, account.ending = self.limits.start, LARGEST, PLAIN
            account.wagered = account.played = account.work[0] = 0
            try:
                self._play_rounds(self.done[0])
            except Exception:
                out[self.done[0]] = account.ending
            session, count, self.done[0] = self.done[0], self.wanted[0], self.done[0] + 1
            try:
                if account.ending == PLAIN:
                    raise Overflow
                self.draws.end(account.played + self.game.leave(self.draws))
            except Exception:
                out[session] = PLAIN
                if self.in_turn:  # the next starts where this one ends
                    return
            out[count + session], out[2 * count + session] = account.played, account.ticks
            out[3 * count + session], out[FIELDS * count + session] = account.wagered, account.work[0]
            self.extremes.write(out, session, count, account.ticks)

    def _play_rounds(self, session: int) -> NoReturn:
        game, account, limits, streak = self.game, self.account, self.limits, 0
        self.extremes.begin(float(account.ticks))
        self.draws.begin(int(self.seeds[session]))
        game.begin(int(self.seeds[session]))
        while True:
            self._check_limits()
            game.step(self.draws.next())
            account.played += 1
            streak = (streak - (account.net >> 63)) & (account.net - 1 >> 63)  # 1 more on a loss, 0 on a win
            self.extremes.note(float(account.ticks), float(account.stake), float(streak))
            if game.worth() | account.wagered >> 9 >= MOST_TICKS:
                raise Overflow
            if self.follows:
                self.courses[session * (limits.rounds + 1) + account.played] = game.worth()

    def _check_limits(self) -> None:
        account, limits = self.account, self.limits
        if self.has_goal and account.ticks - self.game.tied_up() >= limits.goal:
            account.end(GOAL)
        if account.ticks < limits.floor and not self.game.in_play():
            account.end(BUST)
        if self.stops:
            stop = limits.stop_at(int(self.extremes.peak)) if self.trails else limits.stop
            account.may_risk = account.ticks - stop
            if account.ticks <= stop:
                account.end(STOP_LOSS)
        if account.played >= limits.rounds:
            account.end(TIME)

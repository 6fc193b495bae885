"""The compiled loop that walks a state table, in the subset of Python that `engine/wasm/` translates.

It knows no rule of any game. Tests hold it to the plain loop, bit for bit.
"""

import numpy as np

from wagerlab.core.session import Limits
from wagerlab.engine.model import BANKROLL, Model
from wagerlab.engine.simulate.kernel import (
    BUST,
    FIELDS,
    GOAL,
    LARGEST,
    MOST_SESSIONS,
    MOST_TICKS,
    PLAIN,
    STOP_LOSS,
    TIME,
    Extremes,
    Stream,
)
from wagerlab.engine.streams import GAMMA
from wagerlab.engine.table.state_table import ENDS, FAILS, PLAYS, UNKNOWN
from wagerlab.engine.wasm.subset import top_bits, wrapped

# An entry is `HEAD + draws` numbers in `cells`: these, then each draw's gain. `links` has each draw's next
# entry and `marks` its mark, at the same places. Entries are named by where they start. Money is in floats,
# which are exact below MOST_TICKS and leave the integer registers to the stream.
# Where bets stay, `decided` has what each draw adds to the amount wagered, and LEAVE the entry that plays on
# the bets that are TIED once the session has ended.
GATE, STAKE, NEED, KIND, REFUND, RISK, TIED, LEAVE, HEAD = range(9)
MARKS = (1.0, 0.0, -1e9)  # what a loss, a push and a win add to a losing streak, which stops at 0
MISSING = -1  # in place of an ending: the table lacks what the session met
_PER_GAMMA = pow(GAMMA, -1, 1 << 64)  # multiplying by it undoes multiplying by GAMMA


class Walk:
    """Takes the model, and room for so many cells and so many splits, which is a power of two.

    `splits` is a hash table of (entry, key, child). `opening` holds the first state.
    """

    state = stream = 0
    ticks = wagered = streak = 0.0

    def __init__(self, model: Model, cells: int, splits: int) -> None:
        self.limits = Limits(*(min(limit, LARGEST) for limit in model.limits))
        self.first_round, self.draws, self.extremes = model.first_round, Stream(model.chance), Extremes()
        self.has_goal = model.limits.goal < LARGEST
        self.when_short = -1 if model.short_ending is None else int(model.short_ending)
        self.cells, self.links, self.marks = np.zeros(cells), np.zeros(cells, np.int64), np.zeros(cells)
        self.bets_stay, self.decided = model.bets_stay, np.zeros(cells if model.bets_stay else 0)
        self.splits, self.split_bits = np.zeros(3 * splits, np.int64), splits.bit_length() - 1
        self.opening = np.zeros(1, np.int64)
        self.seeds = np.zeros(MOST_SESSIONS, np.int64)
        self.out = np.zeros(FIELDS * MOST_SESSIONS, np.int64)

    def place(self, entry: int, key: int) -> int:
        """Return where a split is, or the empty place where it belongs."""
        at = 3 * top_bits((key + entry * 0x10001) * GAMMA, self.split_bits)
        while self.splits[at + 2] and (self.splits[at] != entry or self.splits[at + 1] != key):
            at = at + 3 if at + 3 < len(self.splits) else 0
        return at

    def play(self, count: int) -> None:
        """Play a session for each of so many `seeds`, and fill `out` with a row for each field of Record.

        A MISSING session's column has the round, the ticks and the state that the table lacks instead.
        """
        limits, cells, out = self.limits, self.cells, self.out
        for session in range(count):
            self.stream, self.state = int(self.seeds[session]), int(self.opening[0])
            self.ticks, self.wagered, self.streak = float(limits.start), 0.0, 0.0
            self.extremes.begin(self.ticks)
            rounds, goal = limits.rounds - self.first_round, float(limits.goal)
            last = wrapped(self.stream + rounds * GAMMA)  # the stream counts the rounds
            while True:
                while True:  # the usual round: no split, the bets are covered and no ending is near
                    if self.ticks < cells[self.state] or self.stream == last:
                        break
                    if self.has_goal and self.ticks >= goal:
                        break
                    self._round(self.state)
                played = self.first_round + wrapped((self.stream - int(self.seeds[session])) * _PER_GAMMA)
                ending = self._ending(played)
                if ending != MISSING:
                    break
                entry = self._entry(played)
                if entry <= 0:
                    ending = -entry - 2
                    break
                self._round(entry)
            if self.bets_stay and ending >= 0:
                self._leave()
            final = int(self.ticks + (cells[self.state + REFUND] if ending != MISSING else 0.0))
            out[session], out[count + session], out[2 * count + session] = ending, played, final
            out[3 * count + session] = self.state if ending == MISSING else int(self.wagered)
            self.extremes.write(out, session, count, final)
            if max(self.extremes.peak, self.wagered) >= MOST_TICKS:
                out[session] = PLAIN

    def _round(self, entry: int) -> None:
        self.stream = wrapped(self.stream + GAMMA)
        at, stake = entry + self.draws.of(self.stream), float(self.cells[entry + STAKE])
        self.state = int(self.links[at + HEAD])
        self.ticks += float(self.cells[at + HEAD])
        self.wagered += float(self.decided[at + HEAD]) if self.bets_stay else stake
        self.streak = max(self.streak + float(self.marks[at + HEAD]), 0.0)
        self.extremes.note(self.ticks, stake, self.streak)

    def _leave(self) -> None:
        entry = int(self.cells[self.state + LEAVE])
        while entry:
            self.stream = wrapped(self.stream + GAMMA)
            at = entry + self.draws.of(self.stream)
            entry = int(self.links[at + HEAD])
            self.ticks += float(self.cells[at + HEAD])
            self.wagered += float(self.decided[at + HEAD])

    def _stop(self) -> int:
        return self.limits.stop_at(int(self.extremes.peak))

    def _ending(self, played: int) -> int:
        if self.ticks - self.cells[self.state + TIED] >= self.limits.goal:
            return GOAL
        if self.ticks < self.limits.floor and not self.cells[self.state + REFUND]:
            return BUST
        if self.ticks <= self._stop():
            return STOP_LOSS
        return TIME if played >= self.limits.rounds else MISSING

    def _entry(self, played: int) -> int:
        """Return the entry that plays the next round, or else -2 less the ending."""
        entry = self.state
        while True:
            kind = int(self.cells[entry + KIND])
            if self.ticks < self.cells[entry + NEED]:
                if self.when_short >= 0 and self.ticks >= self.limits.floor:
                    kind = ENDS + self.when_short
                    break
                key = -1 - int(self.ticks)
            elif kind >= PLAYS or kind == UNKNOWN:
                break
            else:
                key = int(self.ticks) if kind == BANKROLL else played
            entry = int(self.splits[self.place(entry, key) + 2])
            if not entry:
                return -2 - MISSING
        if kind == UNKNOWN:
            return -2 - MISSING
        if self.limits.hard and self.ticks - self.cells[entry + RISK] < self._stop():
            return -2 - STOP_LOSS
        return entry if kind == PLAYS else -2 - (PLAIN if kind == FAILS else kind - ENDS)

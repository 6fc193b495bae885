"""The built-in progressions, in the kernels' subset of Python.

Most are found by trying them: a *ladder* lists every stake that wins and losses can lead to. So a new
built-in needs nothing here, unless it reads the bankroll or has too many states to list.
"""

from copy import copy

from wagerlab.betting.built_ins.bold import Bold
from wagerlab.betting.built_ins.kelly import Kelly
from wagerlab.betting.built_ins.labouchere import Labouchere
from wagerlab.betting.built_ins.oscars_grind import OscarsGrind
from wagerlab.betting.built_ins.proportional import Proportional
from wagerlab.betting.progression import Progression
from wagerlab.core.money import CENT
from wagerlab.core.session import Limits
from wagerlab.engine.simulate.kernel import LARGEST, Overflow
from wagerlab.games.roulette_kernel import Felt
from wagerlab.roulette.payout import settle

_MOST_RUNGS, _HIGHEST_RUNG = 20_000, 1 << 400  # a session that climbs past these goes to the plain loop
_LINE_ROOM = 1 << 16


class Stakes:
    """A progression for a kernel. This one always stakes 1. One that `resizes` goes by the bankroll."""

    resizes: str | None = None

    def __init__(self) -> None:
        self.may_leave = False

    def start(self) -> None:
        """Go to the opening stake."""

    def stake(self) -> float:
        """Return the next stake."""
        return 1.0

    def resize(self, felt: Felt, ticks: int) -> None:
        """Bring the listed chips, which are at a stake of 1, to their size for this bankroll."""

    def move(self, won: bool) -> bool:
        """Move on after a win or a loss, and return whether to stay at the table."""
        return True


def stakes_of(fresh: Progression | None, limits: Limits) -> Stakes:
    """Return a progression for a kernel, given one that has not played."""
    if isinstance(fresh, Labouchere):
        return _Line(fresh)
    if isinstance(fresh, Proportional):
        return _Proportional(fresh.top, fresh.bottom)
    if isinstance(fresh, Kelly):
        return _Kelly(fresh)
    if isinstance(fresh, Bold):
        return _Bold(limits.goal)
    if isinstance(fresh, OscarsGrind):
        return _OscarsGrind()
    return _Ladder(fresh, limits.rounds) if fresh else Stakes()


class _Ladder(Stakes):
    rung = 0

    def __init__(self, fresh: Progression, rounds: int) -> None:
        super().__init__()
        self.stakes, self.onward = [0.0], [0, 0]  # rung 0 stands for all that are not listed
        rungs, numbers = [(fresh, 0)], {tuple(vars(fresh).values()): 1}
        for progression, depth in rungs:
            self.stakes.append(float(progression.next_stake()))
            for won in (False, True):
                moved = copy(progression)
                moved.won() if won else moved.lost()
                within = depth < rounds and len(rungs) < _MOST_RUNGS and moved.stake < _HIGHEST_RUNG
                if (state := tuple(vars(moved).values())) not in numbers and within:
                    rungs.append((moved, depth + 1))
                    numbers[state] = len(rungs)
                self.onward.append(numbers.get(state, 0))

    def start(self) -> None:
        self.rung = 1

    def stake(self) -> float:
        if not self.rung:
            raise Overflow
        return self.stakes[self.rung]

    def move(self, won: bool) -> bool:
        self.rung = self.onward[2 * self.rung + won]
        return True


class _Line(Stakes):
    head = tail = ends = 0

    def __init__(self, fresh: Labouchere) -> None:
        self.opening, self.line = fresh.opening, [0] * (_LINE_ROOM + 1)
        self.may_leave, self.grows_on_wins = not fresh.repeat, fresh.advances_on == "win"

    def start(self) -> None:
        self.head, self.tail = 1, 1 + len(self.opening)
        for place in range(len(self.opening)):
            self.line[place + 1] = self.opening[place]
        self.ends = self.opening[0] + self.opening[len(self.opening) - 1] * (len(self.opening) > 1)

    def stake(self) -> float:
        return float(self.ends)

    def move(self, won: bool) -> bool:
        if self.ends > LARGEST or self.tail >= _LINE_ROOM:
            raise Overflow
        # Both ways are worked out, since a branch would be guessed wrong half the time.
        line, head, tail, strikes = self.line, self.head, self.tail, won ^ self.grows_on_wins
        line[tail], grown = self.ends, line[head] + self.ends
        struck = line[head + 1] + line[tail - 2] * (tail - head > 3)
        self.ends, self.head, self.tail = struck if strikes else grown, head + strikes, tail + 1 - 2 * strikes
        if self.head < self.tail:
            return True
        self.start()
        return not self.may_leave


class _OscarsGrind(Stakes):
    units = to_win = 0

    def start(self) -> None:
        self.units = self.to_win = 1

    def stake(self) -> float:
        return float(self.units)

    def move(self, won: bool) -> bool:
        self.to_win = max(self.to_win + self.units * (1 - 2 * won), 1)
        self.units = min(self.units + won, self.to_win)
        return True


class _Proportional(Stakes):
    resizes = "by a share"

    def __init__(self, top: int, bottom: int) -> None:
        super().__init__()
        self.top, self.bottom = top, bottom

    def resize(self, felt: Felt, ticks: int) -> None:
        if self.bottom > LARGEST or ticks > LARGEST // self.top:
            raise Overflow
        stake = max(ticks * self.top // self.bottom // felt.total(), 1)
        for chip in range(felt.chips):
            felt.ticks[chip] *= stake


class _Kelly(Stakes):
    """Knows the share for the set-up's own bet. A file that has it size others goes to the plain loop."""

    resizes = "by the odds"

    def __init__(self, fresh: Kelly) -> None:
        super().__init__()
        top, bottom = fresh.share(fresh.chips)
        self.has_edge, self.by_share = (
            top > 0,
            _Proportional(min(top or 1, 2 * LARGEST), min(bottom, 2 * LARGEST)),
        )
        self.total, bets = fresh.chips.total, fresh.chips.times(1)
        self.nets = [min(settle(bets, winning), LARGEST) for winning in fresh.table.layout.bins]

    def resize(self, felt: Felt, ticks: int) -> None:
        for draw in range(len(self.nets)):
            felt.settle(felt.result_of[draw], False)
            if felt.total() != self.total or felt.back - self.total != self.nets[draw]:
                raise Overflow
        if self.has_edge:
            self.by_share.resize(felt, ticks)
        else:
            felt.chips = 0


class _Bold(Stakes):
    resizes = "for the goal"

    def __init__(self, goal: int) -> None:
        super().__init__()
        self.goal = goal

    def resize(self, felt: Felt, ticks: int) -> None:
        chip, least_win, total = 0, LARGEST * 2, felt.total()
        for at in range(felt.chips):
            other = felt.ticks[at]
            while other:
                chip, other = other, chip % other
        each = max(ticks // (total // chip * CENT), 1) * CENT
        if self.goal < LARGEST:
            for result in range(felt.results):
                felt.settle(result, False)
                least_win = min(least_win, felt.back - total) if felt.back > total else least_win
            needed = max(-((ticks - self.goal) // least_win), 1)
            if least_win < LARGEST * 2 and needed <= each // chip:
                each = needed * chip
        for at in range(felt.chips):
            felt.ticks[at] = felt.ticks[at] // chip * each

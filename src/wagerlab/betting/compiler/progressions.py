"""Compiling the built-in progressions.

Most are found by trying them: a *ladder* lists every stake that wins and losses can lead to. So a new
built-in needs nothing here, unless it reads the bankroll or has too many states to list.
"""

from copy import copy

from wagerlab.betting.built_ins.bold import Bold
from wagerlab.betting.built_ins.labouchere import Labouchere
from wagerlab.betting.built_ins.oscars_grind import OscarsGrind
from wagerlab.betting.built_ins.proportional import Proportional
from wagerlab.betting.compiler.assembler import Assembler
from wagerlab.betting.progression import Progression
from wagerlab.engine.simulate.rules import program as p

_MOST_RUNGS, _HIGHEST_RUNG = 20_000, 1 << 400  # a session that climbs past these goes to the plain loop


class Compiled:
    """A built-in progression's instructions. These defaults do nothing."""

    def __init__(self, asm: Assembler) -> None:
        self.asm = asm

    def start(self) -> None:
        """Go to the opening stake."""

    def size(self) -> None:
        """Bring the chips that are down, which are at a stake of 1, to the next stake."""

    def move(self, won: bool) -> None:
        """Move on after a win or a loss."""


def compiled_progression(asm: Assembler, fresh: Progression, rounds: int) -> Compiled:
    """Return the instructions of a progression, given one that has not played and the most rounds it will."""
    if isinstance(fresh, Labouchere):
        return _Line(asm, fresh)
    if isinstance(fresh, Proportional):
        return _Proportional(asm, fresh)
    if isinstance(fresh, Bold):
        return _Bold(asm)
    return _OscarsGrind(asm) if isinstance(fresh, OscarsGrind) else _Ladder(asm, fresh, rounds)


class _Ladder(Compiled):
    def __init__(self, asm: Assembler, fresh: Progression, rounds: int) -> None:
        super().__init__(asm)
        # Rung 0 stands for all that are not listed, and has no stake.
        stakes, onward = [0], {True: [0], False: [0]}
        rungs, numbers = [(fresh, 0)], {_state(fresh): 1}
        for progression, depth in rungs:
            stakes.append(min(progression.next_stake(), p.LARGEST))
            for won, leads_to in onward.items():
                moved = copy(progression)
                moved.won() if won else moved.lost()
                within = depth < rounds and len(rungs) < _MOST_RUNGS and moved.stake < _HIGHEST_RUNG
                if (state := _state(moved)) not in numbers and within:
                    rungs.append((moved, depth + 1))
                    numbers[state] = len(rungs)
                leads_to.append(numbers.get(state, 0))
        self.rung, self.stakes = asm.variable(), asm.table(stakes)
        self.onward = {won: asm.table(leads_to) for won, leads_to in onward.items()}

    def start(self) -> None:
        self.asm.store(self.rung, 1)

    def size(self) -> None:
        self.asm.emit(p.SCALE, self.asm.result(p.LOOK_UP, self.rung, self.stakes))

    def move(self, won: bool) -> None:
        self.asm.emit(p.LOOK_UP, self.rung, self.rung, self.onward[won])


def _state(progression: Progression) -> tuple[object, ...]:
    return tuple(vars(progression).values())


class _Line(Compiled):
    def __init__(self, asm: Assembler, fresh: Labouchere) -> None:
        super().__init__(asm)
        self.fresh, self.opening = fresh, asm.table(fresh.opening)

    def start(self) -> None:
        self.asm.emit(p.LINE, self.opening, self.opening + len(self.fresh.opening), p.LOAD)

    def size(self) -> None:
        self.asm.emit(p.SCALE, self.asm.result(p.LINE, c=p.STAKE))

    def move(self, won: bool) -> None:
        asm = self.asm
        if won == (self.fresh.advances_on == "win"):
            asm.result(p.LINE, c=p.EXTEND)
            return
        with asm.unless(p.IF_LESS, p.ZERO, asm.result(p.LINE, c=p.STRIKE)):
            self.start() if self.fresh.repeat else asm.store(p.LEFT, 1)


class _OscarsGrind(Compiled):
    def __init__(self, asm: Assembler) -> None:
        super().__init__(asm)
        self.stake, self.to_win = asm.variable(), asm.variable()

    def start(self) -> None:
        self.asm.store(self.stake, 1)
        self.asm.store(self.to_win, 1)

    def size(self) -> None:
        self.asm.emit(p.SCALE, self.stake)

    def move(self, won: bool) -> None:
        asm = self.asm
        asm.emit(p.SUBTRACT if won else p.ADD, self.to_win, self.to_win, self.stake)
        if won:
            asm.emit(p.MAX, self.to_win, self.to_win, asm.constant(1))
            asm.add(self.stake, 1)
            asm.emit(p.MIN, self.stake, self.stake, self.to_win)


class _Proportional(Compiled):
    def __init__(self, asm: Assembler, fresh: Proportional) -> None:
        super().__init__(asm)
        self.top, self.bottom = asm.constant(fresh.top), asm.constant(fresh.bottom)

    def size(self) -> None:
        asm = self.asm
        total = asm.result(p.TOTAL)
        with asm.unless(p.IF_EQUAL, total):
            share = asm.result(p.OVER, asm.result(p.TIMES, p.TICKS, self.top), self.bottom)
            asm.emit(p.SCALE, asm.result(p.MAX, asm.result(p.OVER, share, total), asm.constant(1)))


class _Bold(Compiled):
    def size(self) -> None:
        with self.asm.unless(p.IF_EQUAL, self.asm.result(p.TOTAL)):
            self.asm.emit(p.BOLD)

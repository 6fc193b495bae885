"""Compiling quantities, conditions and the names in them."""

from collections.abc import Sequence
from functools import reduce

from wagerlab.betting.compiler.assembler import Assembler, Label, Register
from wagerlab.betting.rules.definition import LONGEST_WINDOW, ONE, Formula
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.positions import Positions
from wagerlab.engine.simulate.rules import program as p

ARITHMETIC = {"+": p.ADD, "-": p.SUBTRACT, "*": p.MULTIPLY, "/": p.DIVIDE, "min": p.MIN, "max": p.MAX}
_MOST_WINDOWS = 8  # that are kept up to date on every spin; others are counted when they are read

# A conditional jump with its two registers.
Test = tuple[int, Register, Register]
_JUMPS = {
    "<": p.LESS,
    "<=": p.IF_AT_MOST,
    "=": p.EQUAL,
    "!=": p.IF_UNEQUAL,
    ">=": p.MORE | p.EQUAL,
    ">": p.MORE,
}


class Formulas:
    """Takes a playbook and the assembler. Holds a register for each attribute of `FilePlayer`."""

    def __init__(self, book: Playbook, asm: Assembler) -> None:
        self.book, self.asm = book, asm
        self.counters = [asm.variable(start) for start in book.counters]
        self.stake, self.step = asm.variable(ONE), asm.variable(ONE)
        self.net = asm.variable()
        self.win_streak, self.loss_streak = asm.variable(), asm.variable()  # in hundredths
        self.last_pocket = asm.variable()  # from 1, and 0 before the first spin
        self.picks: list[Register] = []  # each holds the number of the pick's spread
        self.windows: list[int] = []
        self._spreads: dict[str, int] = {}

    def value(self, formula: Formula) -> Register:
        """Work out a quantity. The register that is returned may be a counter's own."""
        asm, op = self.asm, formula.op
        if (known := self.book.constant(formula)) is not None:
            return asm.constant(known)
        if op in ARITHMETIC:
            values = [self.value(arg) for arg in formula.args]
            return reduce(lambda left, right: asm.result(ARITHMETIC[op], left, right), values)
        if op in ("floor", "ceil"):
            value = self.value(formula.args[0])
            value = asm.result(p.ADD, value, asm.constant(ONE - 1)) if op == "ceil" else value
            return asm.result(p.TIMES, asm.result(p.WHOLE, value), asm.constant(ONE))
        if op in ("gap", "run"):
            others = asm.constant(self.book.everywhere if op == "run" else 0)
            return asm.result(p.GAP, self.mask(formula.bets), others)
        if op == "count":
            mask = self.mask(formula.bets)
            self.use_window(formula.args[0])
            return asm.result(p.COUNT, mask)
        if op == "spins":
            return asm.result(p.TIMES, p.PLAYED, asm.constant(ONE))
        return self.held_in(formula) or asm.result(p.DIVIDE, self._ticks(op), asm.constant(self.book.unit))

    def held_in(self, name: Formula) -> Register | None:
        """Return the register that holds a counter, the stake, the step or a streak."""
        if name.op == "counter":
            return self.counters[name.value]
        streaks = {"win streak": self.win_streak, "loss streak": self.loss_streak}
        return {"stake": self.stake, "step": self.step, **streaks}.get(name.op)

    def whole(self, formula: Formula) -> Register:
        """Work out a quantity, and round it down to a whole number."""
        known = self.book.constant(formula)
        return (
            self.asm.result(p.WHOLE, self.value(formula))
            if known is None
            else self.asm.constant(known // ONE)
        )

    def jump(self, condition: Formula, label: Label, when: bool) -> None:
        """Jump to a label if a condition holds or, with `when` False, if it does not."""
        op, args = condition.op, condition.args
        if op == "not":
            self.jump(args[0], label, not when)
        elif op in ("and", "or") and when == (op == "or"):
            for arg in args:
                self.jump(arg, label, when)
        elif op in ("and", "or"):
            decided = Label()
            for arg in args[:-1]:
                self.jump(arg, decided, not when)
            self.jump(args[-1], label, when)
            self.asm.mark(decided)
        else:
            jump, left, right = self._test(condition)
            opposite = p.APART if jump == p.TOUCH else jump ^ p.JUMP
            self.asm.emit(jump if when else opposite, label, left, right)

    def use_window(self, spins: Formula) -> None:
        """Make counts look back over so many spins."""
        length = (self.book.constant(spins) or 0) // ONE
        if 1 <= length <= LONGEST_WINDOW and length not in self.windows and len(self.windows) < _MOST_WINDOWS:
            self.windows.append(length)
        row = self.windows.index(length) + 1 if length in self.windows else 0
        self.asm.emit(p.WINDOW, self.whole(spins), row)

    def spread(self, name: str) -> Register:
        """Return a register with the number of the spread that a bet or a pick stands for now."""
        asm, target = self.asm, self.book.targets[name]
        if isinstance(target, int):
            return self.picks[target]
        if name not in self._spreads:
            cases = [target] if isinstance(target, Positions) else list(target.values())
            self._spreads[name] = min(asm.spread(case.chips) for case in cases)
        first = asm.constant(self._spreads[name])
        return first if isinstance(target, Positions) else asm.result(p.ADD, first, self.last_pocket)

    def mask(self, names: Sequence[str]) -> Register:
        """Return a register with the pockets of bets and picks."""
        if (fixed := self.book.fixed_mask(names)) is not None:
            return self.asm.constant(fixed)
        masks = [self.asm.result(p.COVER, self.spread(name)) for name in names]
        return reduce(lambda left, right: self.asm.result(p.UNITE, left, right), masks)

    def _ticks(self, money: str) -> Register:
        if money == "profit":
            return self.asm.result(p.SUBTRACT, p.TICKS, self.asm.constant(self.book.start))
        own = {"net": self.net, "cycle profit": p.CYCLE_PROFIT, "drawdown": p.BELOW_PEAK}
        return {"bankroll": p.TICKS, "wagered": p.WAGERED, **own}[money]

    def _test(self, condition: Formula) -> Test:
        op = condition.op
        if op == "came":
            return p.TOUCH, self.mask(condition.bets), p.BALL
        if condition.args:
            left, right = map(self.value, condition.args)
            return _JUMPS[op], left, right
        return {
            "win": (p.IF_LESS, p.ZERO, p.NET),
            "loss": (p.IF_LESS, p.NET, p.ZERO),
            "push": (p.IF_EQUAL, p.NET, p.ZERO),
            "hit": (p.IF_LESS, p.ZERO, p.HIT),
            "miss": (p.IF_LESS, p.HIT, p.ZERO),
            "new high": (p.IF_LESS, p.ZERO, p.PAST_PEAK),
            "at high": (p.IF_EQUAL, p.BELOW_PEAK, p.ZERO),
        }[op]

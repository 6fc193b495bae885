"""Writing a program: its instructions, registers, labels and spreads."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from wagerlab.engine.simulate.rules import program as p
from wagerlab.roulette.names import Chips
from wagerlab.roulette.outcome import Outcome

Register = int


class TooLarge(Exception):
    """A number of the system does not fit in a register."""


class Label:
    """A place in the program to jump to, which is known once it is marked."""

    at = 0


class Assembler:
    """Collects a program. Takes the mask of each position, as they become the first spreads and options."""

    def __init__(self, masks: Mapping[Outcome, int]) -> None:
        self.registers = [0] * p.FIRST_FREE
        self.changing: list[Register] = []
        self.position_of = {outcome: at for at, outcome in enumerate(masks)}
        self.spreads = [p.SpreadRoom(((at, 1),), 1) for at in range(len(masks))]
        self.options = [(mask, at) for at, mask in enumerate(masks.values())]
        self._code: list[tuple[int, int | Label, int, int]] = []
        self._constants = {0: p.ZERO}

    def table(self, values: Sequence[int]) -> Register:
        """Return the first of a row of new registers that hold these values."""
        if any(abs(value) > p.LARGEST for value in values):
            raise TooLarge
        self.registers += values
        return len(self.registers) - len(values)

    def constant(self, value: int) -> Register:
        """Return a register that always holds a value."""
        if value not in self._constants:
            self._constants[value] = self.table([value])
        return self._constants[value]

    def variable(self, start: int = 0) -> Register:
        """Return a new register that a fresh player finds at `start`."""
        self.changing.append(self.table([start]))
        return self.changing[-1]

    def spread(self, chips: Chips = (), room: int = 0) -> int:
        """Return the number of a new spread, which has these chips or room for so many."""
        listed = tuple((self.position_of[outcome], count) for outcome, count in chips)
        self.spreads.append(p.SpreadRoom(listed, max(room, len(listed))))
        return len(self.spreads) - 1

    def emit(self, op: int, a: int | Label = 0, b: int = 0, c: int = 0) -> None:
        """Add an instruction."""
        self._code.append((op, a, b, c))

    def result(self, op: int, b: int = 0, c: int = 0) -> Register:
        """Add an instruction that puts its result in a new register, and return that."""
        self.emit(op, register := self.table([0]), b, c)
        return register

    def copy(self, register: Register, other: Register) -> None:
        """Set a register to what another holds."""
        self.emit(p.ADD, register, other)

    def copied(self, register: Register) -> Register:
        """Return a new register that is set to what this one holds."""
        return self.result(p.ADD, register)

    def store(self, register: Register, value: int) -> None:
        """Set a register to a number."""
        self.copy(register, self.constant(value))

    def add(self, register: Register, value: int) -> None:
        """Add a number to a register."""
        self.emit(p.ADD, register, register, self.constant(value))

    def mark(self, label: Label) -> Label:
        """Make a label stand for the next instruction, and return it."""
        label.at = len(self._code)
        return label

    @contextmanager
    def unless(self, jump: int, b: int = 0, c: int = p.ZERO) -> Iterator[None]:
        """Have the instructions that are added inside run only if a conditional jump is not taken."""
        self.emit(jump, skip := Label(), b, c)
        yield
        self.mark(skip)

    def switch(self, register: Register, cases: int, write: Callable[[int], object]) -> None:
        """Run the instructions that `write(n)` adds, where n is what the register holds."""
        if cases == 1:
            write(0)
            return
        labels, end = [Label() for _ in range(cases)], Label()
        self.emit(p.SWITCH, register)
        for label in labels:
            self.emit(p.JUMP, label)
        for case, label in enumerate(labels):
            self.mark(label)
            write(case)
            self.emit(p.JUMP, end)
        self.mark(end)

    def code(self) -> list[tuple[int, int, int, int]]:
        """Return the instructions, with each label's place filled in and no jump to another jump."""
        code = [(op, a.at if isinstance(a, Label) else a, b, c) for op, a, b, c in self._code]
        for at in reversed(range(len(code))):
            op, target, _, _ = code[at]
            if op == p.JUMP and code[target][0] in (p.JUMP, p.ROUND):
                code[at] = code[target]
        return code

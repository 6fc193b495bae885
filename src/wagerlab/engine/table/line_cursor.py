"""A stand-in for a player's Line, which lets the table leave the line out of its states.

A round sees a line only through its *symbol*: the stake, and whether a strike would clear it. What the
round does to the line is an *edit*. The kernel and the exact chain keep the real entries and apply the edits.
"""

from wagerlab.core.line import Line
from wagerlab.engine.obstacles import Unsuited

KEEP, STRIKE, EXTEND, LOAD = range(4)  # LOAD + k replaces the line with `Cursor.lines[k]`

Entries = tuple[int, ...]


def symbol_of(entries: Entries) -> int:
    """Return all that a round can learn of a line, as one number."""
    return 2 * Line(entries).stake() + (len(entries) <= 2)


class Cursor(Line):
    """Answers for any line with the current `symbol`, and records the `edit` and whether it was `read`."""

    __slots__ = ("edit", "lines", "read", "symbol")

    def __init__(self) -> None:
        self.symbol = 0
        self.edit = KEEP
        self.read = False
        self.lines: list[Entries] = []

    @property
    def entries(self) -> Entries:  # type: ignore[override]
        """Unknown here: a player that looks needs its whole line in its state."""
        raise Unsuited

    def stake(self) -> int:
        """Return the stake."""
        return self._look() >> 1

    def strike(self) -> bool:
        """Record a strike, and return whether it clears the line."""
        cleared, self.edit = bool(self._look() & 1), STRIKE
        return cleared

    def extend(self) -> None:
        """Record that the stake is appended."""
        self._look()
        self.edit = EXTEND

    def edit_to(self, line: Line) -> int:
        """Return the edit of a round after which the player holds `line`."""
        if line is self:
            return self.edit
        if line.entries not in self.lines:
            self.lines.append(line.entries)
        return LOAD + self.lines.index(line.entries)

    def apply(self, entries: Entries, edit: int) -> Entries:
        """Return real entries after an edit."""
        if edit >= LOAD:
            return self.lines[edit - LOAD]
        line = Line(entries)
        if edit == STRIKE:
            line.strike()
        elif edit == EXTEND:
            line.extend()
        return line.entries

    def _look(self) -> int:
        if self.edit != KEEP:
            raise Unsuited
        self.read = True
        return self.symbol

"""The written line of a Labouchère."""

from collections.abc import Iterable


class Line:
    """Whole numbers whose two ends make the stake. Takes the opening entries.

    Lines hardly ever repeat, so the engine carries a player's one Line beside its other state instead
    of listing every line that it meets. For that, a player uses only the methods below, at most one of
    `strike` and `extend` in a round, and starts again by making a new Line.
    """

    __slots__ = ("entries",)

    def __init__(self, entries: Iterable[int]) -> None:
        self.entries = tuple(entries)

    def stake(self) -> int:
        """Return the sum of the two ends, or a lone entry."""
        entries = self.entries
        return entries[0] + entries[-1] if len(entries) > 1 else sum(entries)

    def strike(self) -> bool:
        """Strike out both ends. Returns whether that cleared the line."""
        self.entries = self.entries[1:-1]
        return not self.entries

    def extend(self) -> None:
        """Append the stake."""
        self.entries += (self.stake(),)

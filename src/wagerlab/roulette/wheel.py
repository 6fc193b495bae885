"""The wheel."""

from collections.abc import Iterable
from random import Random

from wagerlab.core.errors import InputError
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.names import outcome_of
from wagerlab.roulette.outcome import Bin, Outcome


class Wheel:
    """A fair wheel. Takes its kind (european, american, triple-zero, no-zero) and a seed to repeat it."""

    def __init__(self, kind: str = "european", seed: int | None = None) -> None:
        self.layout = layout_of(kind)
        self.pockets = self.layout.pockets
        self.bins = self.layout.bins
        self._rng = Random(seed)

    def next(self) -> Bin:
        """Spin, and return the winning bin."""
        return self._rng.choice(self.bins)

    def bin(self, pocket: str | int) -> Bin:
        """Return the bin of a pocket, such as 17 or "00"."""
        if str(pocket) not in self.layout.bin_of:
            raise InputError(f"The {self.layout.wheel} wheel has no pocket {pocket}.")
        return self.layout.bin_of[str(pocket)]

    def outcome(self, name: str | int) -> Outcome:
        """Return the outcome with that name, such as "red" or "split 17-20"."""
        return outcome_of(self.layout, str(name))

    def __repr__(self) -> str:
        return f"Wheel({self.layout.wheel!r})"


class ScriptedWheel:
    """A wheel that gives the bins it was made with, in order, and then raises StopIteration."""

    def __init__(self, bins: Iterable[Bin]) -> None:
        self.next = iter(bins).__next__

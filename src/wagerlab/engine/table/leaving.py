"""What becomes of the bets that stay on the table once a session has ended."""

from collections import Counter
from functools import cached_property

from wagerlab.core.chance import Chance
from wagerlab.core.seat import Staying


class Leaving:
    """Takes the table's entry for playing such bets on, the bets, and the chance of the draws.

    `steps` has for each draw what is left after it, its gain and the stakes that it decides. What is
    left is None when no bet is, and is the same bets only if nothing was decided.
    """

    def __init__(self, entry: int, bets: Staying, chance: Chance) -> None:
        self.entry, self.bets, self.ticks, self._chance = entry, bets, bets.ticks, chance
        self.steps: list[tuple[Leaving | None, int, int]] = []

    @cached_property
    def gains(self) -> dict[int, float]:
        """All that the bets can gain in the end, with the chance of each."""
        deciding = Counter[tuple[Leaving | None, int, int]]()
        for step, weight in zip(self.steps, self._chance.weights, strict=True):
            deciding[step] += weight * (step[0] is not self)
        found, total = dict[int, float](), deciding.total()
        for (left, gain, _), weight in (+deciding).items():
            for more, chance in left.gains.items() if left else [(0, 1.0)]:
                found[gain + more] = found.get(gain + more, 0) + chance * weight / total
        return found

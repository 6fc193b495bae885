"""The columns of a compiled table, each standing for draws that the player has always treated alike."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.chance import Chance
from wagerlab.engine.model import BranchOf
from wagerlab.engine.streams import alias_rows


class Columns:
    """Takes the chance of the draws. `draws` has one draw of each column.

    A few equally likely draws have a column each. Weighted draws start in one column, which is split as the
    table learns, so that a bet on 10,000 results may need only two. Their alias table, in `aliases` with its
    `shift`, leads straight to a column.
    """

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.shift = chance.alias_table.shift if chance.alias_table else 0
        self.aliases: NDArray[np.uint64] | None = None
        self.draws = np.arange(len(chance))
        self._seen: set[BranchOf] = set()
        if chance.alias_table:
            self._number(np.zeros(len(chance), np.intp))

    def split(self, rounds: Iterable[BranchOf]) -> bool:
        """Part the draws that take different branches in any of these rounds. Returns whether any were."""
        before = len(self.draws)
        for branch_of in set(rounds) - self._seen if self.aliases is not None else ():
            self._seen.add(branch_of)
            self._number(self._column_of * len(branch_of) + np.array(list(branch_of)))
        return len(self.draws) > before

    def branches(self, rounds: Sequence[BranchOf]) -> NDArray[np.integer]:
        """Return the branch that each column takes in each round."""
        if self.aliases is None:
            return np.frombuffer(b"".join(map(bytes, rounds)), np.uint8).reshape(len(rounds), -1)
        draws = self.draws.tolist()
        known = {branch_of: [branch_of[draw] for draw in draws] for branch_of in set(rounds)}
        return np.array([known[branch_of] for branch_of in rounds])

    def _number(self, marks: NDArray[np.intp]) -> None:
        """Give each distinct mark a column. Marks that part nothing new leave the columns as they are."""
        _, self.draws, self._column_of = np.unique(marks, return_index=True, return_inverse=True)
        rows = alias_rows(self.chance).copy()
        rows[:, 1:] = self._column_of[rows[:, 1:]]
        self.aliases = rows.ravel()

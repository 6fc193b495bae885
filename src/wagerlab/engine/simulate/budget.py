"""How many sessions a simulation can afford, and what a table may cost before another engine is quicker.

Work is counted, in *nominal microseconds* of one core, and never timed. So a seed leads to the same engine
and the same number of sessions on any machine.
"""

import math
from typing import NamedTuple

from wagerlab.engine.model import Model

# What a round takes. On a system's own kernel and the plain loop that varies, and these are low figures.
TABLE_ROUND, RULE_ROUND, PLAIN_ROUND = 0.005, 0.012, 4.0
STAYING_ROUND = 0.05  # more on a system's own kernel, in a game whose bets stay on the table


def rule_round(model: Model) -> float:
    """Return what a round of a model takes on a kernel of its own."""
    return RULE_ROUND + STAYING_ROUND * model.bets_stay


class Budget(NamedTuple):
    """The work that a simulation may take, and the sessions that are wanted even at `stretch` times that."""

    work: float
    wanted: int = 0
    stretch: float = 3

    def sessions(self, done: int, spent: float, each: float) -> int:
        """Return how many sessions to play in all, a round number, if each further one costs `each`."""
        usual, stretched = (done + (work - spent) / each for work in (self.work, self.stretch * self.work))
        count = max(usual, min(stretched, self.wanted))
        step = 10 ** max(0, int(math.log10(max(count, 1))) - 1)
        return max(done, int(count // step * step))


class Budgets(NamedTuple):
    """A budget for the compiled kernels and one for the plain loop."""

    compiled: Budget
    plain: Budget


class Allowance(NamedTuple):
    """What filling a table may cost: `least`, and `per_round` for every round that the table plays.

    Where the run's `sessions` are known, the allowance covers the whole run's expected rounds at once.
    """

    least: float = math.inf
    per_round: float = 0.0
    sessions: int = 0

    def after(self, sessions: int, rounds: float) -> float:
        """Return the most that the table may have cost, given so many rounds in so many sessions so far."""
        return self.least + self.per_round * rounds * max(1, self.sessions / sessions)

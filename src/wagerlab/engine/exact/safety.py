"""The bankroll from which a system that gains in every round is all but sure to play on for ever.

If a round's gain g has a mean above 0, there is a rate r above 0 at which the mean of exp(-r g) is 1. The
chance of ever falling by x is then at most exp(-r x), which is Lundberg's inequality.
"""

import math

import numpy as np

from wagerlab.core.session import NO_LIMIT
from wagerlab.engine.table.state_table import PLAYS, Row, StateTable

UNSAFE = 1e-13  # the most chance that a session with the safe bankroll ever ends


def safe_bankroll(table: StateTable) -> int | None:
    """Return the safe bankroll in ticks, if only a lack of money ends a session and every round gains."""
    limits = table.model.limits
    if limits.goal != NO_LIMIT or limits.trailing or not (rows := table.every_row()):
        return None
    if any(table.kinds[following] != PLAYS for row in rows for following, _, _ in row.steps):
        return None
    if not (rate := min(map(_rate, rows))):
        return None
    return max(limits.low, limits.start, *table.needs) + math.ceil(-math.log(UNSAFE) / rate) + 1


def _rate(row: Row) -> float:
    """Return a rate at which the mean of exp(-rate * gain) is at most 1, or 0 if the round does not gain."""
    gains, chances = np.array([float(gain) for _, gain, _ in row.steps]), np.array(row.chances)
    if gains @ chances <= 1e-9 * row.stake:
        return 0.0
    low, high = 0.0, 50 / row.stake
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if np.expm1(-middle * gains) @ chances < 0 else (low, middle)
    return low

"""Plans that ignore the clock: what one attains, and the best with unlimited rounds, by policy iteration."""

from typing import TYPE_CHECKING

import numpy as np

from wagerlab.best.moves import TIE, Floats, Ints, Moves, framed
from wagerlab.best.plan import Advice, Plan
from wagerlab.best.sweep import Sweep
from wagerlab.core.figures import Progress

if TYPE_CHECKING:
    from scipy.sparse.linalg import SuperLU

_UNDERFLOW = 1e-290


class _Chain:
    """The linear equations of a move for each state, factorised. Takes the moves and those made.

    Every spin can lose, so every plan ends, and the equations have one solution.
    """

    def __init__(self, moves: Moves, made: Ints) -> None:
        from scipy.sparse import csc_array, eye_array
        from scipy.sparse.linalg import splu

        size, self._total = moves.problem.size, moves.problem.pockets
        states = np.arange(size)
        # Counting pockets keeps the equations exact, and pivoting on the diagonal keeps tiny chances' digits.
        self._places, self._pockets = moves.after(states, made), moves.pockets[:, made]
        live = (self._places > 0) & (self._places <= size) & (self._pockets > 0)
        cells = (np.nonzero(live)[1], self._places[live] - 1)
        steps = csc_array((self._pockets[live].astype(np.float64), cells), shape=(size, size))
        self._factors: SuperLU[np.float64] = splu(
            csc_array(self._total * eye_array(size) - steps),
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        )

    def chances(self) -> Floats:
        """Return each state's chance of the goal."""
        values = np.zeros(self._places.shape[1])
        for _ in range(2):  # the second pass removes the rounding that long sessions gather
            wide = framed(values).astype(np.longdouble)
            missing = (wide[self._places] * self._pockets).sum(axis=0) - self._total * wide[1:-1]
            values = values + self._factors.solve(missing.astype(np.float64))
        return values

    def visits(self, start: int) -> Floats:
        """Return how often a session from `start` is in each state, on average."""
        entry = np.zeros(self._places.shape[1])
        entry[start] = self._total
        return self._factors.solve(entry, "T")


def steady_chances(moves: Moves, most_steps: int, progress: Progress | None = None) -> Floats | None:
    """Return each state's best chance with unlimited rounds, or None if so many steps do not settle it."""
    sweep, made = Sweep(moves), moves.bold(len(moves.problem.kinds) - 1)
    for step in range(most_steps):
        values, choices = _Chain(moves, made).chances(), made.copy()
        better = sweep(values, choices) > values * (1 + TIE) + _UNDERFLOW
        if not better.any():
            return values
        made[better] = choices[better]
        if progress:
            progress(step + 1, step + 2 + np.log2(better.sum()))
    return None


def steady_plan(moves: Moves, values: Floats) -> tuple[Plan, Ints]:
    """Return the simplest plan that attains the best chances, and its move in every state."""
    problem, made = moves.problem, moves.bold(0)
    met, fresh = np.zeros(problem.size, dtype=bool), np.array([problem.start])
    while len(fresh):
        met[fresh], made[fresh] = True, moves.choose(values, fresh)
        reached = np.unique(moves.after(fresh, made[fresh])[moves.pockets[:, made[fresh]] > 0]) - 1
        reached = reached[(reached >= 0) & (reached < problem.size)]
        fresh = reached[~met[reached]]
    chain = _Chain(moves, made)
    uses = chain.visits(problem.start)
    advice = {
        problem.ticks(state): [Advice(None, moves.move(made[state]), float(uses[state]))]
        for state in np.flatnonzero(met).tolist()
    }
    return Plan(problem, float(chain.chances()[problem.start]), advice), made


def attained(moves: Moves, made: Ints, most_work: int) -> float | None:
    """Return the chance of the goal for a move in each state, or None if that takes too much work."""
    problem = moves.problem
    if problem.rounds is None:
        return float(_Chain(moves, made).chances()[problem.start])
    places, chances = moves.after(np.arange(problem.size), made), moves.chances[:, made]
    values, most_rounds = framed(np.zeros(problem.size)), most_work // (10 * problem.size + 10_000)
    for played in range(problem.rounds):
        later = (values[places] * chances).sum(axis=0)
        if later.tobytes() == values[1:-1].tobytes():
            break
        if played == most_rounds:
            return None
        values[1:-1] = later
    return float(values[problem.start + 1])

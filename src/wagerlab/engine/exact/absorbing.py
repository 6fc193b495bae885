"""Sessions with no limit on rounds, solved as an absorbing chain."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from wagerlab.engine.exact.chain import Chain, Chances

_MOST_FILL, _MOST_OPERATIONS = 10_000_000, 3e9


class Absorbed(NamedTuple):
    """Where the mass on each cell comes to rest, and the rounds and ticks that it plays on the way.

    `trapped` lists the cells from which no ending can be reached.
    """

    resting: Chances
    trapped: NDArray[np.intp]
    rounds: float
    wagered: float


def absorb(chain: Chain, masses: Chances) -> Absorbed | None:
    """Follow the masses for ever, stopping at unexplored cells. None if that would take too much memory."""
    owners, count = chain.owners.items, len(chain.cells)
    edges = chain.chances.items, chain.targets.items, chain.starts.items
    matrix = sparse.csc_array(edges, shape=(count, len(owners)))
    moving = _can_end(chain)[owners]
    ids, outward = owners[moving], matrix[:, np.flatnonzero(moving)]
    resting = np.pad(masses, (0, count - len(masses)))
    visits = np.zeros(0)
    if len(ids):
        system = (sparse.eye_array(len(ids)) - outward.tocsr()[ids]).tocsr()
        if (solved := _solve(system, resting[ids])) is None:
            return None
        visits = solved
        resting = resting + outward @ visits
        resting[ids] = 0
    wagered = float(visits @ chain.stakes.items[moving])
    return Absorbed(resting, owners[~moving].astype(np.intp), float(visits.sum()), wagered)


def _can_end(chain: Chain) -> NDArray[np.bool_]:
    """Tell for each cell whether some path leads from it to a cell without edges."""
    count, owners = len(chain.cells), chain.owners.items
    exits = np.concatenate([chain.closed.items, chain.waiting])
    heads = np.concatenate([chain.targets.items, np.full(len(exits), count, np.int32)])
    tails = np.concatenate([np.repeat(owners, np.diff(chain.starts.items)), exits])
    backwards = sparse.csr_array((np.ones(len(heads)), (heads, tails)), shape=(count + 1, count + 1))
    reached = np.zeros(count + 1, np.bool_)
    reached[csgraph.breadth_first_order(backwards, count, return_predecessors=False)] = True
    return reached[:count]


def _solve(system: "sparse.csr_array[np.float64]", masses: Chances) -> Chances | None:
    """Solve by elimination without pivoting, which suits this matrix and keeps the digits of tiny chances.

    It then fills in no more than the envelope around the diagonal, so its cost is known beforehand.
    """
    pattern = (abs(system) + abs(system.T)).tocsr()
    order = csgraph.reverse_cuthill_mckee(pattern, symmetric_mode=True)
    pattern = pattern[order][:, order]
    reach = np.arange(len(order)) - np.minimum.reduceat(pattern.indices, pattern.indptr[:-1]).astype(float)
    if reach.sum() > _MOST_FILL or reach @ reach > _MOST_OPERATIONS:
        return None
    banded = system[order][:, order].tocsc()
    factors = splu(banded, permc_spec="NATURAL", diag_pivot_thresh=0, options={"SymmetricMode": True})
    visits = np.empty(len(order))
    first = factors.solve(masses[order])
    # Sessions of billions of rounds lose digits, which one correction in extended precision wins back.
    residual = masses[order] - banded.astype(np.longdouble) @ first.astype(np.longdouble)
    visits[order] = first + factors.solve(residual.astype(np.float64))
    return np.maximum(visits, 0)

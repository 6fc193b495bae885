"""The kernel's past spins and picks. `betting/rules/picks.py` says the same in plain Python."""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from wagerlab.engine.simulate.native import GAMMA, draw, helper, i64, inlined, u64
from wagerlab.engine.simulate.rules.arrays import POCKETS, RING, Machine
from wagerlab.engine.simulate.rules.program import COLD, HOT, LATEST

_PLACES = 1 << 13  # more than a pick has options
_WORST = -(1 << 62)


@inlined
def _past(m: Machine, spin: int) -> Any:
    return m.past[u64(spin & (RING - 1))]


@inlined
def remember(m: Machine, seen: int, pocket: int) -> None:
    """Add spin number `seen` to the past spins."""
    spin = _past(m, seen)
    spin.pocket, spin.before = u64(pocket), m.last_came[u64(pocket)]
    m.last_came[u64(pocket)] = seen
    for window in range(len(m.windows)):
        row = u64((window + 1) * POCKETS)
        m.hits[row + u64(pocket)] += 1
        if seen > m.windows[window]:
            m.hits[row + _past(m, seen - m.windows[window]).pocket] -= 1


@helper
def forget(m: Machine) -> None:
    """Forget all spins and picks."""
    for pocket in range(len(m.last_came)):
        m.last_came[pocket] = 0
    for pick in range(len(m.chosen)):
        m.chosen[pick, 0] = 0
    for at in range(POCKETS, len(m.hits)):
        m.hits[at] = 0


@helper
def recount(m: Machine, seen: int, spins: int) -> None:
    """Put the hits of the last so many spins in the first row of `hits`."""
    for pocket in range(POCKETS):
        m.hits[pocket] = 0
    for spin in range(max(0, seen - spins) + 1, seen + 1):
        m.hits[_past(m, spin).pocket] += 1


@inlined
def latest_of(times: Any, mask: int) -> int:
    """Return the latest of the pockets' times."""
    latest = 0
    while mask:
        latest = max(latest, times[u64(trailing_zeros(mask))])
        mask &= mask - 1
    return latest


@inlined
def hits_of(m: Machine, window: int, mask: int) -> int:
    """Return how often the pockets came in a window."""
    hits = 0
    while mask:
        hits += m.hits[u64(window * POCKETS + trailing_zeros(mask))]
        mask &= mask - 1
    return hits


@inlined
def append(m: Machine, spread: Any, other: Any) -> None:
    """Add the chips of another spread to a spread."""
    end, at = spread.end, other.start
    while at < other.end:
        m.spread_chips[end] = m.spread_chips[at]
        end, at = end + u64(1), at + u64(1)
    spread.end, spread.mask = end, spread.mask | other.mask


@inlined
def offer(m: Machine, count: int, option: Any, barred: int) -> int:
    """Add an option to the `count` that are offered, unless it has a barred pocket. Returns the new count."""
    mask = m.options[option].mask
    m.offers[u64(count)].option, m.offers[u64(count)].mask = option, mask
    return count + i64(mask & barred == 0)


@inlined
def rank(m: Machine, count: int, by: int, value: int, seen: int, window: int) -> int:
    """Score the offered options and keep those that qualify. Returns how many do.

    `value` is `ago` for LATEST and else `at_least`. A higher score is better, and no two are equal.
    """
    times, kept = m.last_came, 0
    if by == LATEST and value > 1:  # undo the latest spins, on a copy
        times = m.hits
        for pocket in range(len(m.last_came)):
            times[pocket] = m.last_came[pocket]
        for spin in range(seen, max(0, seen - value + 1), -1):
            times[_past(m, spin).pocket] = _past(m, spin).before
    for at in range(count):
        mask = m.offers[at].mask
        if by >= HOT:
            hits = hits_of(m, window, mask)
            score, qualifies = (-hits if by == COLD else hits), 100 * hits >= value
        elif by == LATEST:
            score = latest_of(times, mask)
            qualifies = score > 0
        else:
            score = seen - latest_of(times, mask)
            qualifies = 100 * score >= value
        m.offers[u64(kept)].option = m.offers[at].option
        m.scores[u64(kept)] = score * _PLACES + (_PLACES - 1 - kept)
        kept += i64(qualifies)
    return kept


@inlined
def shuffle(m: Machine, count: int, wanted: int, stream: Any) -> Any:
    """Bring a random choice of the offered options to the front. Returns the stream's new state."""
    for place in range(min(wanted, count)):
        stream += GAMMA
        one, other = m.offers[place], m.offers[u64(place) + draw(stream, u64(count - place), u64(16))]
        one.option, other.option = other.option, one.option
    return stream


@inlined
def take(m: Machine, pick: Any, count: int, wanted: int, ranked: bool) -> int:
    """Make a pick hold the best of the offered options, or else the first. Returns how many it holds."""
    taken = max(0, min(wanted, count))
    chosen, scores = m.chosen[pick], m.scores
    chosen[0] = taken
    if not ranked:
        for place in range(taken):
            chosen[place + 1] = m.offers[place].option
    elif taken == 1:
        best = _WORST
        for at in range(count):
            best = max(best, scores[at])
        chosen[1] = m.offers[u64(_PLACES - 1 - (best & (_PLACES - 1)))].option
    else:  # an option's place is the number that beat it, which takes no branch to find
        scores[u64(count)] = scores[u64(count + 1)] = scores[u64(count + 2)] = _WORST
        for at in range(count):
            score, place, other = scores[at], 0, u64(0)
            while other < u64(count):
                place += i64(scores[other] > score) + i64(scores[other + u64(1)] > score)
                place += i64(scores[other + u64(2)] > score) + i64(scores[other + u64(3)] > score)
                other += u64(4)
            chosen[u64(min(place, taken) + 1)] = m.offers[at].option
    return taken


@inlined
def list_bets(m: Machine, pick: Any, spread: Any) -> None:
    """Fill a spread with the bets of a pick's options."""
    spread.end, spread.mask = spread.start, 0
    for place in range(i64(m.chosen[pick, 0])):
        append(m, spread, m.spreads[m.options[m.chosen[pick, u64(place + 1)]].bets])


@inlined
def drop(m: Machine, pick: Any, ball: int) -> None:
    """Take the options that the ball is in out of a pick."""
    kept = 0
    for place in range(i64(m.chosen[pick, 0])):
        option = m.chosen[pick, u64(place + 1)]
        m.chosen[pick, u64(kept + 1)] = option
        kept += i64(m.options[option].mask & ball == 0)
    m.chosen[pick, 0] = kept

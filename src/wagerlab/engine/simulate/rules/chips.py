"""The kernel's chips: sizing them, fitting them to the table and settling them.

`roulette/session.py` and `roulette/payout.py` say the same in plain Python. Each function takes the number of
chips that are down. An amount of HUGE stands for any larger one, since no bankroll or table allows either.
"""

from typing import Any

from wagerlab.engine.simulate.native import helper, i64, inlined, u64
from wagerlab.engine.simulate.rules.arrays import Machine
from wagerlab.engine.simulate.rules.program import LARGEST, MOST_TICKS

HUGE = 2 * MOST_TICKS
_CENT, _PER_CENT = 2, 2_000_000  # in ticks, and in the units of a size times a scale


@inlined
def amount_of(size: int, scale: int) -> int:
    """Return a chip's ticks as `chip_ticks` does, or -1 if that cannot be worked out in 64 bits."""
    product = float(size) * float(scale)
    if product < LARGEST:
        return max(i64(u64(size * scale) // u64(_PER_CENT)), 1) * _CENT
    if product > 2.0 * HUGE * _PER_CENT:
        return HUGE
    larger, smaller = max(size, scale), min(size, scale)
    if smaller >= LARGEST // _PER_CENT:
        return -1
    return min((larger // _PER_CENT * smaller + larger % _PER_CENT * smaller // _PER_CENT) * _CENT, HUGE)


@inlined
def returned(m: Machine, spread: Any, pocket: int) -> int:
    """Return what a tick on each chip of a spread brings back, or -1 if a position has several chips."""
    if spread.returns:
        return m.returns[spread.returns + u64(pocket)]  # type: ignore[no-any-return]
    back, several, at = 0, 0, spread.start
    while at < spread.end:
        position = m.positions[m.spread_chips[at].position]
        back += (position.odds + 1) * (position.mask >> pocket & 1)
        several, at = several | m.spread_chips[at].count, at + u64(1)
    return -1 if several > 1 else back


@helper
def list_chips(m: Machine, bets: int) -> int:
    """List the chips of the first so many bets. Returns how many there are, or -1 if one is too large."""
    chips = 0
    for number in range(bets):
        bet = m.bets[number]
        for at in range(i64(m.spreads[bet.spread].start), i64(m.spreads[bet.spread].end)):
            chip = m.chips[chips]
            chip.position = m.spread_chips[at].position
            chip.ticks = amount_of(m.spread_chips[at].count * bet.size, bet.scale)
            if chip.ticks < 0:
                return -1
            chips += 1
    return chips


@helper
def total(m: Machine, chips: int) -> int:
    """Return the ticks in all chips."""
    ticks = 0
    for at in range(chips):
        ticks = min(ticks + m.chips[at].ticks, LARGEST // 2)
    return ticks


@inlined
def scale(m: Machine, chips: int, stake: int) -> None:
    """Multiply every chip by a whole number."""
    for at in range(chips):
        m.chips[at].ticks = m.chips[at].ticks * stake if float(m.chips[at].ticks) * stake < HUGE else HUGE


@inlined
def _share(cents: int, top: int, bottom: int) -> int:
    """Return cents * top // bottom for a fraction under 1, although the product may not fit in 64 bits."""
    share = i64(float(cents) * (top / bottom))  # nearly right, so the remainder is small and can wrap
    rest = i64(u64(cents) * u64(top) - u64(share) * u64(bottom))
    return share if 0 <= rest < bottom else share + rest // bottom


@helper
def _paid_back(m: Machine, chips: int, result: int) -> tuple[int, int]:
    """Return what comes back at a game file's odds, or LARGEST if that is too much, and HIT."""
    back, won, lost = 0, False, False
    for at in range(chips):
        ticks, odds = m.chips[at].ticks, m.odds[m.paid[u64(result), m.chips[at].position]]
        if back + float(ticks) * (odds.whole + 2) > LARGEST // 2:
            return LARGEST, 0
        back += ticks * (odds.whole + 1) + _CENT * _share(ticks // _CENT, odds.top, odds.bottom)
        won, lost = won | (odds.whole + (odds.top > 0) > 0), lost | (odds.whole < 0)
    return back, 1 if won else -1 if lost else 0


@helper
def settle(m: Machine, chips: int, result: int, halved: bool) -> tuple[int, int, int]:
    """Return the chips' total, what they net, and HIT.

    On a standard wheel the result is the pocket. With `halved`, an even-money chip costs only half. The net
    means nothing for a total that is HUGE, and is LARGEST where it does not fit in 64 bits.
    """
    stake = back = hit = at = 0
    if len(m.result_of):
        stake, (back, hit) = total(m, chips), _paid_back(m, chips, result)
        at = chips
    while at < chips:
        chip = m.chips[u64(at)]
        position = m.positions[chip.position]
        stake = min(stake + chip.ticks, LARGEST // 2)
        back += chip.ticks * (position.odds + 1) * (position.mask >> result & 1)
        at += 1
    if not len(m.result_of):
        hit = 1 if back else -1 if chips else 0
    for at in range(chips if halved else 0):
        back += m.chips[at].ticks // 2 * i64(m.positions[m.chips[at].position].odds == 1)
    return stake, back - stake if back < LARGEST else LARGEST, hit


@helper
def imprison(m: Machine, chips: int) -> int:
    """Put the even-money chips in prison, and return their ticks."""
    added = 0
    for at in range(chips):
        if m.positions[m.chips[at].position].odds == 1:
            m.positions[m.chips[at].position].held += m.chips[at].ticks
            added += m.chips[at].ticks
    return added


@helper
def open_prison(m: Machine, ball: int) -> int:
    """Empty the prison, and return the stakes that the ball wins back."""
    released = 0
    for position in range(len(m.positions)):
        released += m.positions[position].held * i64(m.positions[position].mask & ball != 0)
        m.positions[position].held = 0
    return released


@helper
def bold(m: Machine, chips: int, results: int, ticks: int, goal: int) -> bool:
    """Resize the chips as the built-in `bold` does. Returns False if a win does not fit in 64 bits."""
    chip = least_win = 0
    for at in range(chips):
        other = m.chips[at].ticks
        while other:
            chip, other = other, chip % other
    for result in range(results if goal < LARGEST else 0):
        net = settle(m, chips, result, False)[1]
        least_win = net if net > 0 and (net < least_win or not least_win) else least_win
    each = max(ticks // (total(m, chips) // chip * _CENT), 1) * _CENT
    if least_win:
        each = min(each, max(-((ticks - goal) // least_win), 1) * chip)
    for at in range(chips):
        m.chips[at].ticks = m.chips[at].ticks // chip * each
    return least_win < LARGEST


@helper
def raise_to_minimum(m: Machine, chips: int) -> bool:
    """Bring every position up to its minimum, and return whether any is over its maximum."""
    too_high = False
    for at in range(chips):
        position = m.chips[at].position
        m.positions[position].down = min(m.positions[position].down + m.chips[at].ticks, LARGEST // 2)
    for at in range(chips):
        position = m.chips[at].position
        on_position = m.positions[position].down
        if on_position:  # this is its first chip
            m.chips[at].ticks += max(0, m.positions[position].least - on_position)
            too_high |= on_position > m.positions[position].most
            m.positions[position].down = 0
    return too_high


@helper
def fit(m: Machine, chips: int, room: Any) -> int:
    """Lower the chips in order to their maximums and to `room` in all. Returns how many are left."""
    for at in range(chips):
        position = m.chips[at].position
        ticks = min(m.chips[at].ticks, m.positions[position].most - m.positions[position].down, room)
        m.chips[at].ticks = ticks
        m.positions[position].down = min(m.positions[position].down + ticks, LARGEST // 2)
        room = max(room - ticks, LARGEST // 2) if room > HUGE else room - ticks
    for at in range(chips):
        position = m.chips[at].position
        m.chips[at].ticks *= i64(m.positions[position].down >= m.positions[position].least)
    kept = 0
    for at in range(chips):
        position, ticks = m.chips[at].position, m.chips[at].ticks
        m.positions[position].down = 0
        m.chips[u64(kept)].position, m.chips[u64(kept)].ticks = position, ticks
        kept += i64(ticks > 0)
    return kept

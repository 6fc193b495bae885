"""The compiled loop that walks a table.

It knows no rule of any game. Tests hold it to the plain loop, bit for bit.
"""

from typing import Any

from wagerlab.engine.simulate.jit import compiled
from wagerlab.engine.simulate.native import (
    BUST,
    GAMMA,
    GOAL,
    MISSING,
    PLAIN,
    STOP_LOSS,
    TIME,
    draw,
    i64,
    inlined,
    u64,
    weighted_draw,
)

# An entry is `HEAD + draws` numbers in `cells`: these, then each draw's gain. `links` has each draw's
# next entry, `marks` its mark and `edits` its edit, at the same places. Entries are
# named by where they start.
GATE, STAKE, NEED, KIND, REFUND, RISK, HEAD = range(7)
UNKNOWN, BANKROLL, ROUND, LINE, PLAYS, FAILS, ENDS = 0, 1, 2, 4, 8, 9, 16
STRIKE, EXTEND, LOAD = 1, 2, 3
LINE_ROOM = 1 << 16
_PER_GAMMA = u64(pow(int(GAMMA), -1, 1 << 64))  # multiplying by it undoes multiplying by GAMMA
_EXACT = 1 << 53  # a float holds every whole number below this

# A losing streak is counted above these bits, so that `(streak & mark) - mark` adds one after a loss and
# clears it after a win. A push adds to the bits below, which hold the most rounds that a session can have.
_STREAK_BITS = 24
MARKS = (-1 << _STREAK_BITS, -1, 0)  # of a loss, a push and a win


@inlined
def _column(state: Any, draws: Any, aliases: Any, shift: Any) -> Any:
    """Return the place within an entry of the draw that a stream's state gives."""
    if aliases is None:
        return u64(HEAD) + draw(state, draws, u64(8))
    return u64(HEAD) + weighted_draw(state, aliases, shift)


@inlined
def _after_round(extremes: Any, ticks: int, stake: int, streak: int) -> Any:
    """Return the peak, the drawdown, the lowest ticks, the largest stake and the longest streak so far.

    They are floats because the walk keeps the processor's integer units full, and leaves the others idle.
    """
    peak, drawdown, lowest, largest, longest = extremes
    now, staked, run = float(ticks), float(stake), float(streak)
    peak = peak if peak > now else now
    fall = peak - now
    return (
        peak,
        drawdown if drawdown > fall else fall,
        lowest if lowest < now else now,
        largest if largest > staked else staked,
        longest if longest > run else run,
    )


@compiled
def _place(splits: Any, entry: Any, key: Any) -> Any:
    """Return where the (entry, key, child) triple is, or the empty place where it belongs."""
    mask = u64(len(splits) - 1)
    at = ((u64(key) + entry * u64(0x10001)) * u64(0x9E3779B97F4A7C15) >> u64(36)) & mask
    while splits[at, 2] != 0 and (splits[at, 1] != key or u64(splits[at, 0]) != entry):
        at = (at + u64(1)) & mask
    return at


@compiled
def insert(splits: Any, triples: Any) -> None:
    """Put (entry, key, child) triples into an open-addressed hash table whose size is a power of two."""
    for k in range(len(triples)):
        at = _place(splits, u64(triples[k, 0]), triples[k, 1])
        for part in range(3):
            splits[at, part] = triples[k, part]


@compiled
def walk(
    seeds: Any,
    rules: Any,
    cells: Any,
    links: Any,
    marks: Any,
    edits: Any,
    splits: Any,
    lines: Any,
    direct: Any,
    line: Any,
    aliases: Any,
    out: Any,
) -> None:
    """Play a session for each seed, and write its record into a column of `out`.

    A MISSING session's column has the state, ticks, round and symbol that the table lacks instead.
    `lines[k]` is a length and then the entries that edit LOAD + k puts in `line`. `direct[symbol]`
    is the entry that the first state plays with that symbol, or 0, which saves the look-up in `splits`.
    `aliases` is None for equally likely draws, which Numba compiles apart, so that they pay nothing for it.
    """
    start, goal, floor, stop, rounds = rules[0], rules[1], rules[2], rules[3], rules[4]
    trail, hard = rules[5], rules[6]
    first_round, first_state, first_edit, short_ending = rules[7], u64(rules[8]), rules[9], rules[10]
    draws, shift, lined = u64(rules[11]), u64(rules[12]), len(lines) > 0
    for session in range(len(seeds)):
        z, state, played, edit = seeds[session], first_state, first_round, first_edit
        last = z + u64(rounds - first_round) * GAMMA  # the stream's state counts the rounds
        ticks, extremes = start, (float(start), 0.0, float(start), 0.0, 0.0)
        wagered = streak = head = tail = symbol = 0
        while True:
            # The usual round: its entry does not split, the bets are covered and no ending is near.
            while ticks >= cells[state] and ticks < goal and z != last:
                z += GAMMA
                at = state + _column(z, draws, aliases, shift)
                wagered += cells[state + u64(STAKE)]
                ticks += cells[at]
                streak = (streak & marks[at]) - marks[at]
                extremes = _after_round(extremes, ticks, cells[state + u64(STAKE)], streak)
                state = u64(links[at])

            played, peak = first_round + i64((z - seeds[session]) * _PER_GAMMA), i64(extremes[0])
            ending = MISSING
            if ticks >= goal:
                ending = GOAL
            elif ticks < floor and cells[state + u64(REFUND)] == 0:
                ending = BUST
            elif ticks <= max(stop, peak - trail):
                ending = STOP_LOSS
            elif played >= rounds:
                ending = TIME
            if ending != MISSING:
                break

            if lined:
                if edit >= LOAD:
                    head, tail = 0, lines[edit - LOAD, 0]
                    for k in range(tail):
                        line[k] = lines[edit - LOAD, k + 1]
                else:  # without a branch, which would be guessed wrong half the time
                    line[u64(tail)] = symbol >> 1
                    head += edit == STRIKE
                    tail += (edit == EXTEND) - (edit == STRIKE)
                size = tail - head
                stake = line[u64(head)] + line[u64(tail - 1) & u64(LINE_ROOM - 1)] * (size > 1)
                symbol = 2 * stake + (size <= 2)
                if size < 1 or tail >= LINE_ROOM or stake >= 1 << 60:
                    ending = PLAIN
                    break

            entry = state
            if state == first_state and u64(symbol) < u64(len(direct)) and direct[u64(symbol)]:
                entry = u64(direct[u64(symbol)])
            while True:
                kind = cells[entry + u64(KIND)]
                if ticks < cells[entry + u64(NEED)]:
                    if short_ending >= 0 and ticks >= floor:
                        kind = ENDS + short_ending
                        break
                    key = -1 - ticks
                elif kind >= PLAYS or kind == UNKNOWN:
                    break
                else:
                    key = symbol if kind == LINE else ticks if kind == BANKROLL else played
                entry = u64(splits[_place(splits, entry, key), 2])
                if entry == 0:
                    kind = UNKNOWN
                    break
            if hard and kind != UNKNOWN and ticks - cells[entry + u64(RISK)] < max(stop, peak - trail):
                kind = ENDS + STOP_LOSS
            if kind != PLAYS:
                ending = MISSING if kind == UNKNOWN else PLAIN if kind == FAILS else kind - ENDS
                break

            z += GAMMA
            at = entry + _column(z, draws, aliases, shift)
            wagered += cells[entry + u64(STAKE)]
            ticks += cells[at]
            state = u64(links[at])
            if lined:
                edit = edits[at]
            streak = (streak & marks[at]) - marks[at]
            extremes = _after_round(extremes, ticks, cells[entry + u64(STAKE)], streak)

        final = ticks + cells[state + u64(REFUND)]
        out[0, session] = ending if peak < _EXACT else PLAIN
        out[1, session] = played
        out[2, session] = ticks if ending == MISSING else final
        out[3, session] = i64(state) if ending == MISSING else wagered
        out[4, session] = symbol if ending == MISSING else max(peak, final)
        out[5, session], out[6, session] = i64(extremes[1]), i64(extremes[2])
        out[7, session], out[8, session] = i64(extremes[3]), i64(extremes[4]) >> _STREAK_BITS

"""The compiled loop that runs a program, one session after another. `program.py` lists the instructions.

It is one long function so that a session's state stays in the processor's registers. Tests hold it to the
plain loop, bit for bit.
"""

from typing import Any

from wagerlab.core.seat import PICK_STREAM
from wagerlab.engine.simulate.jit import compiled
from wagerlab.engine.simulate.native import (
    BUST,
    GAMMA,
    GOAL,
    PLAIN,
    QUIT,
    STOP_LOSS,
    TIME,
    draw,
    i64,
    inlined,
    u64,
    weighted_draw,
)
from wagerlab.engine.simulate.rules import chips, picking
from wagerlab.engine.simulate.rules import program as p
from wagerlab.engine.simulate.rules.arrays import LINE_ROOM, Machine

_SMALL = 1 << 36  # ticks on a chip, so that no sum of plain bets can overflow
_FURTHEST = 1_000  # spins that may be looked back


@inlined
def _calculate(code: Any, r: Any, at: int) -> tuple[int, int]:
    """Run jumps and arithmetic. Returns the next other instruction, or -1 to give up, and the steps."""
    steps = 0
    while code[u64(at)].op <= p.SWITCH:
        op, a, c = code[u64(at)].op, code[u64(at)].a, code[u64(at)].c
        left, right = r[code[u64(at)].b], r[c]
        at, steps = at + 1, steps + 1
        if op < p.ADD:
            order = p.LESS if left < right else p.MORE if left > right else p.EQUAL
            if op & (order | (p.TOUCH if left & right else p.APART)):
                at = i64(a)
                r[p.ZERO] = 0  # a store makes this a real branch, so the processor can run ahead of it
            continue
        if op == p.ADD:
            value = left + right
        elif op == p.SUBTRACT:
            value = left - right
        elif op <= p.MAX:
            value = min(left, right) if op == p.MIN else max(left, right)
        elif op == p.WHOLE:
            value = left // 100
        elif op == p.LOOK_UP:
            value = r[u64(left) + c]
        elif op == p.SWITCH:
            at += r[a]
            continue
        elif op == p.OVER:
            value = left // right
        elif op == p.DIVIDE:
            if right == 0 or abs(left) > p.LARGEST // 100:
                return -1, steps
            value = left * 100 // right
        elif abs(float(left) * right) > p.LARGEST:
            return -1, steps
        else:
            value = left * right if op == p.TIMES else left * right // 100
        if abs(value) > p.LARGEST:
            return -1, steps
        r[a] = value
    return at, steps


@inlined
def _result(m: Machine, state: Any) -> int:
    """Return the result of a game file that a stream's state gives."""
    if len(m.aliases):
        return m.result_of[weighted_draw(state, m.aliases, m.alias_shift)]  # type: ignore[no-any-return]
    return m.result_of[draw(state, u64(len(m.result_of)), u64(8))]  # type: ignore[no-any-return]


@compiled(_nrt=False, error_model="numpy")
def run(m: Machine, house: p.House, limits: Any, seeds: Any, out: Any, courses: Any) -> int:
    """Play a session for each seed, and write its record into a column of `out`. Returns the steps taken.

    A session that the kernel cannot finish has the ending PLAIN. Unless `courses` is empty, each session's
    row there gets what it would leave with after each round.
    """
    r, code = m.registers, m.code
    goal, floor, stop, rounds = limits.goal, limits.floor, limits.stop, limits.rounds
    # Bets need no fitting if every chip is at least `least` and their total at most `most`.
    least, most = 0, house.limit
    for position in range(len(m.positions)):
        least, most = max(least, m.positions[position].least), min(most, m.positions[position].most)
    stated = len(m.result_of) > 0  # a game file, whose chips are always settled one by one
    results, steps = len(m.pocket_of) if stated else house.pockets, 0
    for session in range(len(seeds)):
        stream, pick_stream = seeds[session], seeds[session] ^ u64(PICK_STREAM)
        ticks = peak = lowest = r[p.TICKS] = limits.start
        played = wagered = drawdown = largest = streak = longest = held = r[p.WAGERED] = r[p.PLAYED] = 0
        seen = offered = barred = head = tail = at = window = result = pocket = bets = stake = back = i64(0)
        # The pocket is drawn before the bets, so that most bets can be added up as they are named. Only if
        # they are not `plain`, or need fitting to the table, are their chips listed, and `down` counts those.
        plain, down, multiple = True, i64(-1), i64(1)
        ranked, ending = False, PLAIN
        afresh = 0  # within a round: 1 after a fresh start for the table's maximum, 2 for the bankroll
        while True:
            at, done = _calculate(code, r, at)
            if at < 0:
                break
            instruction = code[u64(at)]
            op, a, b, c = instruction.op, instruction.a, instruction.b, instruction.c
            at += 1
            steps += 2 + done
            if op == p.EMPTY:
                m.spreads[a].end, m.spreads[a].mask = m.spreads[a].start, 0
            elif op == p.APPEND:
                picking.append(m, m.spreads[a], m.spreads[u64(r[b])])
            elif op == p.COVER:
                r[a] = m.spreads[u64(r[b])].mask
            elif op == p.UNITE:
                r[a] = r[b] | r[c]
            elif op == p.REMEMBER:
                seen += 1
                picking.remember(m, seen, r[p.POCKET] - 1)
                r[p.PLAYED] = played
            elif op == p.GAP:
                r[a] = 100 * (seen - picking.latest_of(m.last_came, r[b] ^ r[c]))
                steps += 4
            elif op == p.WINDOW:
                window = i64(b)
                if min(r[a], seen) > _FURTHEST:
                    break
                if b == 0:
                    picking.recount(m, seen, r[a])
                    steps += 4 + max(0, min(r[a], seen)) // 2
            elif op == p.COUNT:
                r[a] = 100 * picking.hits_of(m, window, r[b])
                steps += 4

            elif op == p.WATCH:
                m.options[a].mask = r[b]
            elif op == p.FILTER:
                barred = ~r[a] | r[b]
            elif op == p.OFFER:
                for option in range(a, b):
                    offered = picking.offer(m, offered, u64(option), barred)
                steps += (i64(b) - i64(a)) // 2
            elif op == p.OFFER_EACH:
                for place in range(i64(m.spreads[u64(r[a])].start), i64(m.spreads[u64(r[a])].end)):
                    offered = picking.offer(m, offered, m.spread_chips[place].position, barred)
            elif op == p.RANK:
                if b == p.LATEST and min(r[a], seen) > _FURTHEST:
                    break
                steps += 12 + offered
                offered, ranked = picking.rank(m, offered, i64(b), r[a], seen, window), True
            elif op == p.SHUFFLE:
                pick_stream = picking.shuffle(m, offered, r[a], pick_stream)
            elif op == p.TAKE:
                steps += picking.take(m, a, offered, r[b], ranked) * (3 + offered // 4)
                offered, ranked = 0, False
            elif op == p.IF_CHOSEN:
                at = i64(a) if m.chosen[b, 0] else at
            elif op == p.LIST_BETS:
                picking.list_bets(m, a, m.spreads[b])
            elif op == p.RELEASE:
                m.chosen[a, 0] = 0
            elif op == p.DROP:
                picking.drop(m, a, r[p.BALL])

            elif op == p.CHIPS:
                spread = m.spreads[u64(r[a])]
                if r[b] > 0 and spread.mask:
                    bet, amount = m.bets[u64(bets)], chips.amount_of(r[b], r[c])
                    bet.spread, bet.size, bet.scale = u64(r[a]), r[b], r[c]
                    each = chips.returned(m, spread, pocket)
                    plain = plain and each >= 0 and least <= amount <= _SMALL
                    stake += amount * (i64(spread.end) - i64(spread.start))
                    back += amount * each
                    bets += 1
                    steps += 2
            elif op == p.TOTAL:
                down, plain = chips.list_chips(m, bets), False
                r[a] = chips.total(m, down)
                if down < 0 or r[a] > p.MOST_TICKS:
                    break
                steps += 6 + 2 * down
            elif op == p.SCALE:
                if not r[a]:
                    break
                if plain and float(stake) * r[a] < _SMALL:
                    stake, back = stake * r[a], back * r[a]
                else:
                    plain = False
                multiple = r[a]
            elif op == p.BOLD:
                if not chips.bold(m, down, results, ticks, goal):
                    break
                steps += 4 + results * down // 2
            elif op == p.LINE:
                if c == p.LOAD:
                    head, tail = 0, i64(b) - i64(a)
                    for place in range(tail):
                        m.line[place] = r[i64(a) + place]
                elif c == p.STRIKE:
                    head, tail = head + 1, tail - 1
                    r[a] = tail - head
                else:
                    ends = m.line[u64(head & (LINE_ROOM - 1))]
                    ends += m.line[u64((tail - 1) & (LINE_ROOM - 1))] if tail - head > 1 else 0
                    if ends > p.LARGEST or tail - head >= LINE_ROOM:
                        break
                    r[a] = m.line[u64(tail & (LINE_ROOM - 1))] = ends
                    tail += i64(c == p.EXTEND)
            elif op == p.PAPER:
                halved = house.zero_rule == p.PARTAGE and r[p.BALL] & house.zeros != 0
                _, r[p.NET], r[p.HIT] = chips.settle(m, down, result, halved)
                if r[p.NET] == p.LARGEST:
                    break
                bets, plain, stake, back, down = 0, True, 0, 0, -1

            elif op == p.RENEW:
                for register in m.changing:
                    r[register] = m.fresh[register]
                picking.forget(m)
                seen = r[p.LEFT] = r[p.CYCLE_PROFIT] = r[p.BELOW_PEAK] = 0
                steps += 30
            elif op == p.ROUND:
                if ticks >= goal:
                    ending = GOAL
                elif ticks < floor and not held:
                    ending = BUST
                elif ticks <= max(stop, peak - limits.trail):
                    ending = STOP_LOSS
                elif played >= rounds:
                    ending = TIME
                elif r[p.LEFT]:
                    ending = QUIT
                if ending != PLAIN:
                    break
                state = stream + u64(played + 1) * GAMMA
                result = _result(m, state) if stated else i64(draw(state, u64(house.pockets), u64(8)))
                pocket = m.pocket_of[u64(result)] if stated else result
                bets, plain, stake, back, down, multiple, at = 0, True, 0, 0, -1, 1, i64(a)
            else:  # SPIN
                ball = 1 << pocket
                zero = house.zero_rule != p.NO_RULE and ball & house.zeros != 0
                net, hit = back - stake, 1 if back else -1 if bets else 0
                may_risk = ticks - max(stop, peak - limits.trail) if limits.hard else p.LARGEST
                if not plain or zero or stated or stake > most or stake > min(ticks, may_risk):
                    if down < 0:
                        down = chips.list_chips(m, bets)
                    if down < 0:
                        break
                    chips.scale(m, down, multiple)
                    down = 0 if ticks < floor else down  # only a stake in prison keeps such a player here
                    steps += 12 + 4 * down
                    if chips.raise_to_minimum(m, down) or chips.total(m, down) > house.limit:
                        if house.over_max == p.STOP and not afresh:
                            ending = QUIT
                            break
                        if house.over_max == p.AFRESH and not afresh:
                            afresh, at = 1, 0
                            continue
                        down = chips.fit(m, down, house.limit)
                    stake = chips.total(m, down)
                    if stake > may_risk:
                        ending = STOP_LOSS
                        break
                    if stake > ticks:
                        if house.when_short == p.AFRESH and afresh < 2:
                            afresh, at = 2, 0
                            continue
                        down = chips.fit(m, down, ticks - ticks % 2) if house.when_short == p.ALL_IN else 0
                        if not down:
                            ending = BUST
                            break
                    stake, net, hit = chips.settle(m, down, result, zero and house.zero_rule == p.PARTAGE)
                gain = net
                if held and not (zero and house.zero_rule == p.PRISON):
                    gain, held = net + chips.open_prison(m, ball), 0
                if zero and house.zero_rule != p.PARTAGE:
                    held += chips.imprison(m, down)
                ticks += gain
                wagered += stake
                played += 1
                peak = max(peak, ticks)
                drawdown, lowest = max(drawdown, peak - ticks), min(lowest, ticks)
                streak = (streak - (net >> 63)) & ((net - 1) >> 63)  # 1 more after a loss, 0 after a win
                largest, longest = max(largest, stake), max(longest, streak)
                if ticks + held > p.MOST_TICKS or wagered > p.LARGEST:
                    break
                if len(courses):
                    courses[session, played] = ticks + held // 2
                r[p.TICKS], r[p.WAGERED], r[p.NET], r[p.HIT] = ticks, wagered, net, hit
                r[p.CYCLE_PROFIT] += gain
                r[p.PAST_PEAK] = gain - r[p.BELOW_PEAK]
                r[p.BELOW_PEAK] = max(0, -r[p.PAST_PEAK])
                r[p.BALL], r[p.POCKET] = ball, pocket + 1
                bets, plain, stake, back, down, multiple, afresh = 0, True, 0, 0, -1, 1, 0
                steps += 4

        if held:
            chips.open_prison(m, i64(0))
        final = ticks + held // 2
        out[0, session], out[1, session], out[2, session] = ending, played, final
        out[3, session], out[4, session], out[5, session] = wagered, max(peak, final), drawdown
        out[6, session], out[7, session], out[8, session] = lowest, largest, longest
    return steps

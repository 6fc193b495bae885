"""A system file as the rule kernel runs it: instructions over whole-number registers, and tables.

An instruction is (op, a, b, c). Below, `a`, `b` and `c` stand for the registers with those numbers, and `A`,
`B` and `C` for the numbers themselves. Quantities are in hundredths and money is in ticks.

A *spread* is a list of chips, each a position with a count, and the mask of the pockets that they cover. An
*option* of a pick is the mask that is watched and the spread that is bet. Spread n and option n are
position n, for each position on the layout.
"""

from fractions import Fraction
from typing import NamedTuple

from wagerlab.core.chance import Chance

# The registers that the kernel itself reads or writes. Those of a program follow.
(
    ZERO,
    TICKS,  # the bankroll
    WAGERED,
    PLAYED,
    NET,  # of the last spin's bets
    CYCLE_PROFIT,
    BELOW_PEAK,  # of the player's own peak, which is not the session's after a fresh start
    PAST_PEAK,  # by how much the last spin passed that peak: above 0 on a new high
    HIT,  # 1 if a chip won, -1 if chips were down and none did, and else 0
    BALL,  # the pocket's bit
    POCKET,  # its number from 1
    LEFT,  # set once the system leaves
    FIRST_FREE,
) = range(13)

# An op below 32 jumps to instruction A. Its bits are the relations between b and c for which it does.
LESS, EQUAL, MORE, TOUCH, APART = 1, 2, 4, 8, 16  # the last two are for masks
IF_LESS, IF_AT_MOST, IF_EQUAL, IF_UNEQUAL, JUMP = LESS, LESS | EQUAL, EQUAL, LESS | MORE, LESS | EQUAL | MORE

# The other ops have uneven numbers, so that the compiler tells them apart by comparisons. That proved quicker
# than its jump table.
(
    # Arithmetic. A result that outgrows 64 bits, or a division by zero, sends the session to the plain loop.
    ADD,  # a = b + c
    SUBTRACT,
    MIN,
    MAX,
    MULTIPLY,  # with two decimals, rounded down
    DIVIDE,
    TIMES,  # whole numbers
    OVER,
    WHOLE,  # a = the quantity b, rounded down to a whole number
    LOOK_UP,  # a = the register numbered b + C
    SWITCH,  # past the next a instructions
    # Spreads, and past spins.
    EMPTY,  # spread A
    APPEND,  # spread b to spread A
    COVER,  # a = the mask of spread b
    UNITE,  # a = the pockets of the masks b and c
    REMEMBER,  # the last spin, and count it in PLAYED
    GAP,  # a = the spins since a pocket came that is in just one of the masks b and c
    WINDOW,  # count over the last a spins from now on, which are window number B unless B is 0
    COUNT,  # a = how often mask b came
    # Picks. Options are offered, ranked and then taken.
    WATCH,  # make option A watch mask b
    FILTER,  # keep only the options within mask a and outside mask b
    OFFER,  # the options from A up to B, after those offered so far
    OFFER_EACH,  # position of spread a
    RANK,  # by B, which is one of those below, as of `ago` = a or with `at_least` = a
    SHUFFLE,  # so that the first a are a random choice
    TAKE,  # the first b, as pick A
    IF_CHOSEN,  # jump to A if pick B has any options
    LIST_BETS,  # of pick A, into spread B
    RELEASE,  # pick A
    DROP,  # the options of pick A that the ball is in
    # Chips, and the round.
    CHIPS,  # on spread a, of size b and scale c; see `chip_ticks`
    TOTAL,  # a = the ticks in all chips; BOLD and PAPER need it first
    SCALE,  # all chips by a; with 0 the session goes to the plain loop
    BOLD,  # stake the bankroll, or what the goal needs
    LINE,  # a Labouchère's line: see LOAD below
    PAPER,  # settle the chips against the last spin without moving money
    RENEW,  # bring in a fresh player
    ROUND,  # end the session if it is over, and else jump to A
    SPIN,  # fit the chips to the table, spin and settle
) = (32 * n + n * n for n in range(1, 40))

LATEST, SLEEPING, HOT, COLD = range(4)
# What LINE does, by C: load the registers from A up to B; a = its stake; strike its ends and a = the entries
# left; or append its stake.
LOAD, STAKE, STRIKE, EXTEND = range(4)

LARGEST = 1 << 61  # in a register
MOST_TICKS = 1 << 52  # that a bankroll may hold, so that no payout can overflow
MOST_POCKETS = 61  # so that a mask fits in a register
CAP, AFRESH, STOP, ALL_IN = range(4)  # for a bet that is too high, or that the bankroll cannot cover
NO_RULE, PARTAGE, PRISON, PRISON_LOST = range(4)


class Position(NamedTuple):
    """A position on the layout: the pockets that win it, its usual odds, and the least and most on it."""

    mask: int
    odds: int
    least: int
    most: int


class SpreadRoom(NamedTuple):
    """A spread's first chips, as (position, count), and how many it may come to hold."""

    chips: tuple[tuple[int, int], ...]
    room: int


class House(NamedTuple):
    """The rules of the table that are not those of one position."""

    pockets: int
    zeros: int  # as a mask
    zero_rule: int
    limit: int  # on the whole table
    over_max: int
    when_short: int


class Payouts(NamedTuple):
    """A game file's chance and odds, which take the place of an even wheel and of the positions' own odds.

    Draws that are alike to the system are one *result*, and `result_of` has each draw's. Each of the
    `results` is a pocket and the odds of the positions that do not simply lose, by their numbers.
    """

    chance: Chance
    result_of: list[int]
    results: list[tuple[int, tuple[tuple[int, int | Fraction], ...]]]


class Program(NamedTuple):
    """A system under one set-up. Every fresh player starts at instruction 0.

    `registers` are a fresh player's; only those in `changing` ever change. The hits of each pocket are
    kept up to date over each of the `windows`. A spin has at most `most_chips` chips, and a pick at most
    `most_options` options.
    """

    code: list[tuple[int, int, int, int]]
    registers: list[int]
    changing: list[int]
    positions: list[Position]
    spreads: list[SpreadRoom]
    options: list[tuple[int, int]]
    picks: int
    windows: list[int]
    most_chips: int
    most_options: int
    house: House
    payouts: Payouts | None = None

"""A program laid out in the NumPy arrays that the kernel works on."""

from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wagerlab.core.chance import Chance
from wagerlab.engine.simulate.rules.program import LARGEST, Payouts, Program
from wagerlab.engine.streams import alias_rows

RING = 1 << 10  # past spins that are kept, which must exceed the longest window
LINE_ROOM = 1 << 16
POCKETS = 64  # that a mask has room for

# Whatever indexes an array is unsigned, which spares Numba the test for a negative index.
_INDEX, _NUMBER = np.uint64, np.int64


def _record(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_INSTRUCTION = _record(op=np.uint32, a=np.uint32, b=np.uint32, c=np.uint32)
_POSITION = _record(mask=_NUMBER, odds=_NUMBER, least=_NUMBER, most=_NUMBER, down=_NUMBER, held=_NUMBER)
_SPREAD = _record(start=_INDEX, end=_INDEX, mask=_NUMBER, returns=_INDEX)
_SPREAD_CHIP = _record(position=_INDEX, count=_NUMBER)
_OPTION = _record(mask=_NUMBER, bets=_INDEX)
_OFFER = _record(option=_INDEX, mask=_NUMBER)
_CHIP = _record(position=_INDEX, ticks=_NUMBER)
_BET = _record(spread=_INDEX, size=_NUMBER, scale=_NUMBER)
_PAST = _record(pocket=_INDEX, before=_NUMBER)
_ODDS = _record(whole=_NUMBER, top=_NUMBER, bottom=_NUMBER)  # a whole number and a fraction under 1

Ints = NDArray[np.int64]
Records = Any  # an array of one of the records above, whose fields Numba reads as attributes


class Machine(NamedTuple):
    """A program with all the room that playing it takes. Each thread needs its own, from `machine_of`."""

    code: Records
    registers: Ints
    fresh: Ints  # a fresh player's registers
    changing: NDArray[np.uint64]
    positions: Records  # `down` is 0 between uses, and `held` has the ticks in prison
    spreads: Records  # each is a stretch of `spread_chips`
    spread_chips: Records
    returns: (
        Ints  # from a fixed spread's `returns` on: what a tick on each of its chips brings back, by pocket
    )
    options: Records
    offers: Records  # the options of the pick that is being made
    scores: Ints  # of those, with room to spare
    chosen: NDArray[np.uint64]  # for each pick, how many options it has and then those
    bets: Records  # of this spin, each for a whole spread
    chips: Records  # the same one by one, where that is needed
    line: Ints
    # Spins are numbered from 1. `past` has the latest, each with what `last_came` said of its pocket before.
    last_came: Ints
    past: Records
    windows: Ints
    hits: Ints  # a row of POCKETS for counting afresh, and then one for each window
    # A game file's payouts. These are empty on a standard wheel, and `aliases` for equally likely draws too.
    aliases: NDArray[np.uint64]  # the rows of the alias table
    alias_shift: np.uint64
    result_of: Ints  # each draw's
    pocket_of: Ints  # each result's
    paid: NDArray[np.uint32]  # by result and position, the place in `odds`
    odds: Records


def machine_of(program: Program) -> Machine:
    """Return a program's arrays."""
    starts = [0, *accumulate(spread.room for spread in program.spreads)]
    spreads, spread_chips = np.zeros(len(program.spreads), _SPREAD), np.zeros(starts[-1] + 1, _SPREAD_CHIP)
    pockets, (masks, odds) = program.house.pockets, np.array([each[:2] for each in program.positions]).T
    paid = (masks[:, None] >> np.arange(pockets) & 1) * (odds[:, None] + 1)
    returns = [np.zeros(pockets, np.int64)]  # for the spreads that have none
    for at, (chips, _) in enumerate(program.spreads):
        mask = 0
        for place, chip in enumerate(chips, starts[at]):
            spread_chips[place] = chip
            mask |= program.positions[chip[0]].mask
        spreads[at] = starts[at], starts[at] + len(chips), mask, 0
        if chips and all(count == 1 for _, count in chips):
            spreads[at]["returns"] = len(returns) * pockets
            returns.append(paid[[position for position, _ in chips]].sum(axis=0))
    positions = [(*(min(number, LARGEST) for number in position), 0, 0) for position in program.positions]
    return Machine(
        code=np.array(program.code, _INSTRUCTION),
        registers=np.array(program.registers, np.int64),
        fresh=np.array(program.registers, np.int64),
        changing=np.array(program.changing, np.uint64),
        positions=np.array(positions, _POSITION),
        spreads=spreads,
        spread_chips=spread_chips,
        returns=np.concatenate(returns),
        options=np.array(program.options, _OPTION),
        offers=np.zeros(program.most_options + 1, _OFFER),
        scores=np.zeros(program.most_options + 4, np.int64),
        chosen=np.zeros((program.picks, program.most_options + 2), np.uint64),
        bets=np.zeros(program.most_chips + 1, _BET),
        chips=np.zeros(program.most_chips + 1, _CHIP),
        line=np.zeros(LINE_ROOM, np.int64),
        last_came=np.zeros(pockets, np.int64),
        past=np.zeros(RING, _PAST),
        windows=np.array(program.windows, np.int64),
        hits=np.zeros((len(program.windows) + 1) * POCKETS, np.int64),
        **_payout_arrays(program.payouts or Payouts(Chance.even(1), [], []), len(positions)),
    )


def _payout_arrays(payouts: Payouts, positions: int) -> dict[str, Any]:
    places: dict[int | Fraction, int] = {-1: 0}
    paid = np.zeros((len(payouts.results), positions), np.uint32)
    for result, (_, pays) in enumerate(payouts.results):
        for position, odds in pays:
            paid[result, position] = places.setdefault(odds, len(places))
    table = payouts.chance.alias_table
    return {
        "aliases": alias_rows(payouts.chance).ravel(),
        "alias_shift": np.uint64(table.shift if table else 0),
        "result_of": np.array(payouts.result_of, np.int64),
        "pocket_of": np.array([pocket for pocket, _ in payouts.results], np.int64),
        "paid": paid,
        "odds": np.array([(*divmod(o.numerator, o.denominator), o.denominator) for o in places], _ODDS),
    }

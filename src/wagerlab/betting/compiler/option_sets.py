"""Making a pick with a bit for each option, so that all its options are sifted and ranked at once.

This is in the kernels' subset of Python. It serves a pick among at most 63 options that never change.
`betting/rules/picks.py` makes any other, one option at a time.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wagerlab.betting.compiler.spreads import RING, Spreads
from wagerlab.betting.rules.arithmetic import whole
from wagerlab.betting.rules.definition import LONGEST_WINDOW
from wagerlab.betting.rules.script import Script
from wagerlab.engine.wasm.subset import MOST_UNROLLED, bit_count, lowest_bit

_MOST_BITS = 63
_FIRST_PICKS = 8  # only these may be unlisted, as each adds code wherever chips are listed
_WITHIN, _OUTSIDE = range(2)
_BYTES = np.arange(256, dtype=np.int64)
Ints = NDArray[np.int64]


def _as_sets(table: Any, first: int = 0) -> Ints:
    """Return for each row of a table the set of its columns that are not 0, with bits from `first` on."""
    return np.asarray((table != 0) @ (1 << first + np.arange(table.shape[-1], dtype=np.int64)))


def _looked_up(tables: tuple[tuple[int, Ints], ...], bits: int) -> int:
    """Return the union of what some bytes of a set stand for, given each byte's first bit and its table."""
    found = 0
    for table in tables:
        found |= int(table[1][bits >> table[0] & 255])
    return found


class Scores:
    """A whole number for each option of some picks: `planes[b]` is the set of those in which it has bit b.

    If it `counts`, that is the option's hits in the last so many `spins`. Otherwise it is the number of the
    spin on which the option last came, which is learned `spins - 1` spins late, or 0 if it has not come.
    Also takes the most rounds and the number of pockets.
    """

    seen = in_use = 0

    def __init__(self, counts: bool, spins: int, rounds: int, pockets: int) -> None:
        self.counts, self.spins, self.options = counts, spins, 0
        self.planes, self.ring = [0] * (spins if counts else rounds).bit_length(), [0] * RING
        self.is_tall = len(self.planes) > MOST_UNROLLED  # then only the planes `in_use` are gone through
        # Planes above the `busy` ones are mostly empty, and so are tested first.
        self.busy = 0 if counts else _MOST_BITS
        self.of_pocket = np.zeros(pockets, np.int64)

    def add(self, of_pocket: Ints, masks: Ints) -> None:
        """Take in more options, given the set of them that has each pocket and the pockets of each."""
        self.options, self.of_pocket = self.options + len(masks), self.of_pocket | of_pocket
        mean = self.spins * int(np.bitwise_count(masks).max()) // len(of_pocket)
        self.busy = max(self.busy, (2 * mean + 5).bit_length())  # a count that chance seldom passes

    def height(self) -> int:
        """Return how many planes are in use."""
        return self.in_use if self.is_tall else len(self.planes)

    def forget(self) -> None:
        """Forget all spins."""
        for bit in range(len(self.planes)):
            self.planes[bit] = 0
        self.seen = self.in_use = 0

    def remember(self, pocket: int) -> None:
        """Add a spin."""
        came, gone, planes = int(self.of_pocket[pocket]), 0, self.planes
        self.seen += 1
        if self.is_tall:
            self.in_use += self.seen >> self.in_use
        if self.counts or self.spins > 1:
            self.ring[self.seen & RING - 1], earlier = came, self.seen - self.spins + (not self.counts)
            gone = self.ring[earlier & RING - 1] if earlier > 0 else 0
        carry = came ^ gone if self.counts else gone if self.spins > 1 else came
        for bit in range(self.height()):
            if self.counts and bit == self.busy and not carry:
                break
            plane = planes[bit]
            if self.counts:  # long addition of 1 for the options that came, and of -1 for those that go
                planes[bit], carry = plane ^ carry, carry & (plane ^ gone)
            else:
                planes[bit] = plane ^ (plane ^ -(self.seen >> bit & 1)) & carry

    def any(self) -> int:
        """Return the options whose number is not 0."""
        options = 0
        for bit in range(self.height()):
            options |= self.planes[bit]
        return options

    def reaching(self, least: int) -> int:
        """Return the options whose number is at least so high."""
        options = -1
        for bit in range(self.height()):
            plane = self.planes[bit]
            options = options & plane if least & 1 << bit else options | plane
        return -1 if least <= 0 else 0 if least >> self.height() else options


class OptionSet:
    """One pick. Takes the script, the pick's place, the spreads, its scores and what its chips `pay`.

    It is `unlisted` if its options are single chips that all pay alike, and the script never asks which
    they are. Then it holds just the set `chosen`, and ranks that only if the table needs the chips in order.
    `laid` is that set as it stood for the spin, before any winners were dropped.
    """

    allowed = chosen = laid = height = 0

    def __init__(self, script: Script, at: int, spreads: Spreads, scores: Scores, pay: int) -> None:
        book, pick = script.book, script.book.system.picks[at]
        self.at, self.by, self.most, self.slot = at, pick.by, book.pickings[at].taken, book.slots[at]
        self.in_bits, self.spreads, self.scores = True, spreads, scores
        self.flip = -(pick.by in ("cold", "sleeping"))  # inverts a plane, where the lowest score is the best
        row, first = book.rows[book.row_of[at]], scores.options
        watched, bets = ([book.choices[option][part] for option in row] for part in (0, 1))
        masks, covers = (np.array([spreads.masks[n] for n in each], np.int64) for each in (watched, bets))
        self.all, self.bit_to_option = (1 << len(row)) - 1 << first, row.start - first

        def touching(pockets: Any) -> Ints:
            return _as_sets(np.asarray(pockets, np.int64)[:, None] & masks, first)

        self.of_pocket = touching([1 << pocket for pocket in range(len(scores.of_pocket))])
        scores.add(self.of_pocket, masks)
        # What a filter bars is found by its spread's number or, for a slot, by each byte of its pockets.
        self.barred = touching([~mask for mask in spreads.masks]), touching(spreads.masks)
        self.sieves = tuple(
            (n, touching(_BYTES << n)) for n in range(0, _MOST_BITS, 8) if (masks >> n & 255).any()
        )
        self.by_slot = script.by_slot[at]
        self.is_read = pick.name in book.named
        self.unlisted = pay > 0 and at not in script.listed and at < _FIRST_PICKS
        if self.unlisted:
            self.wins = _as_sets(covers >> np.arange(len(self.of_pocket))[:, None] & 1, first)
            in_byte = _BYTES[:, None] >> np.arange(8) & 1
            self.covers = tuple(
                (first + n, np.bitwise_or.reduce(in_byte[:, : len(row) - n] * covers[n : n + 8], axis=1))
                for n in range(0, len(row), 8)
            )
        # A held pick may be ranked many spins later, by the planes as they were when it was made.
        self.saves = self.unlisted and pick.hold and self.most > 1
        self.planes = scores.planes.copy() if self.saves else scores.planes

    def sift(self, within: int, outside: int) -> None:
        """Allow the options that lie within one spread and outside another."""
        self.allowed = self.all & ~(self._barred(_WITHIN, within) | self._barred(_OUTSIDE, outside))

    def _barred(self, side: int, spread: int) -> int:
        if not self.by_slot[side]:
            return int(self.barred[side][spread])
        pockets = self.spreads.word(spread, 0)
        return _looked_up(self.sieves, pockets if side == _OUTSIDE else ~pockets)

    def choose(self, take: int, at_least: int) -> None:
        """Choose the best of the allowed options. Of those that tie, the earlier are taken."""
        scores, tied = self.scores, self.allowed
        if self.by == "latest":
            tied &= scores.any()
        elif self.by == "sleeping" and at_least > 0:
            tied &= ~scores.reaching(scores.seen - at_least + 1)
        elif self.by and at_least > 0:
            tied &= scores.reaching(at_least)
        if scores.is_tall:
            self.height = scores.height()
        for bit in range(scores.height() if self.saves else 0):
            self.planes[bit] = scores.planes[bit]
        if self.most == 1:
            self.chosen = self.best(tied) * (take > 0)
        else:
            self.chosen = tied if take >= bit_count(self.all) else self._several(tied, take)

    def _several(self, tied: int, take: int) -> int:
        scores, sure = self.scores, 0
        # From the highest bit down: if all that have it fit in they are sure, and else no others can be.
        for step in range(scores.height() if self.by else 0):
            bit = scores.height() - 1 - step
            if bit < scores.busy or scores.planes[bit]:
                better = tied & (scores.planes[bit] ^ self.flip)
                fit = bit_count(sure | better) <= take
                sure, tied = sure | better if fit else sure, tied ^ better if fit else better
        left, wanted = tied, take - bit_count(sure)
        for taken in range(self.most if self.most <= MOST_UNROLLED else min(wanted, self.most)):
            left &= left - (taken < wanted)  # takes the earliest of the tied, while more are wanted
        return sure | (tied & ~left)

    def best(self, options: int) -> int:
        """Return the set of the best one of some options, by the scores that they had at the last choice."""
        height = self.height if self.scores.is_tall else len(self.planes)
        for step in range(height if self.by else 0):
            bit = height - 1 - step
            if bit < self.scores.busy or self.planes[bit]:
                better = options & (self.planes[bit] ^ self.flip)
                options = better if better else options
        return options & -options

    def rank(self, options: int, held: list[int]) -> None:
        """Put into `held` how many options a set has, and then their numbers from the best down."""
        held[0] = bit_count(options)
        for place in range(held[0]):
            best = self.best(options) if self.most > 1 else options
            held[place + 1], options = lowest_bit(best) + self.bit_to_option, options ^ best

    def lay(self) -> None:
        """Give an unlisted pick's slot the size and the pockets of what is chosen. No chip is listed."""
        self.laid, spreads = self.chosen, self.spreads
        if self.is_read:
            spreads.cover[self.slot] = _looked_up(self.covers, self.laid)
        spreads.ends[self.slot] = spreads.starts[self.slot] + bit_count(self.laid)


def option_sets(script: Script, spreads: Spreads, pays: Sequence[int], rounds: int) -> dict[int, OptionSet]:
    """Return a set for each pick that can have one. Those that go by the same scores share them."""
    book, found, shared = script.book, dict[int, OptionSet](), dict[object, Scores]()
    for at, row in ((at, book.rows[row]) for at, row in book.row_of.items()):
        pick, pockets = book.system.picks[at], len(book.layout.pockets)
        spins = whole(book.constant(pick.look_back) or 0)
        plain = pick.by != "random" and not (pick.grows or pick.apart or pick.touching)
        fixed = not any(book.choices[option][0] in book.slot_of for option in row)
        if plain and fixed and 1 <= spins <= LONGEST_WINDOW and max(len(row), pockets) <= _MOST_BITS:
            counts = pick.by in ("hot", "cold")
            kind = pick.by is None, counts, spins
            if kind not in shared or shared[kind].options + len(row) > _MOST_BITS:
                shared[kind] = Scores(counts, spins, rounds, pockets)
            found[at] = OptionSet(script, at, spreads, shared[kind], pays[at])
    return found

"""A playbook's spreads and past spins, in arrays. This is in the kernels' subset of Python."""

from itertools import accumulate

import numpy as np

from wagerlab.betting.rules.definition import LONGEST_WINDOW
from wagerlab.betting.rules.memory import Gaps, Window, check_reach
from wagerlab.betting.rules.picks import NEVER
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.engine.wasm.subset import lowest_bit, wrapped

RING = 1 << 10  # past spins that are kept, which must exceed the longest window


def words_of(mask: int, words: int) -> list[int]:
    """Return a set of pockets as so many words of 64 bits."""
    return [wrapped(mask >> 64 * word) for word in range(words)]


class Spreads:
    """Takes a playbook. A spread is a stretch of `on` and `counts`, and its pockets are `words` of `cover`.

    Its `depth` is the most chips that one position may have, or below 0 if some chip counts several times.
    """

    def __init__(self, book: Playbook) -> None:
        listed = [[(book.position_of[o], count) for o, count in each.chips] for each in book.spreads]
        rooms = [
            book.rooms[book.slot_of[at]] if at in book.slot_of else len(c) for at, c in enumerate(listed)
        ]
        self.starts = (0, *accumulate(rooms))
        self.ends = [start + len(chips) for start, chips in zip(self.starts, listed, strict=False)]
        padded = [
            chip for chips, room in zip(listed, rooms, strict=True) for chip in chips or [(0, 1)] * room
        ]
        self.on, self.counts = ([chip[part] for chip in padded] + [0] for part in (0, 1))
        self.words = -(-len(book.layout.pockets) // 64)
        self.cover = np.array([words_of(each.mask, self.words) for each in book.spreads], np.int64).ravel()
        self.depth, self.sizes = [_depth(chips) for chips in listed], tuple(map(len, listed))
        self.fixed_depth, self.masks = tuple(self.depth), [each.mask for each in book.spreads]
        self.shallow = {*self.depth} <= {0, 1}

    def empty(self, spread: int) -> None:
        """Take all chips out of a slot."""
        self.ends[spread], self.depth[spread] = self.starts[spread], 0
        for word in range(self.words):
            self.cover[spread * self.words + word] = 0

    def append(self, spread: int, other: int) -> None:
        """Add the chips of another spread to a slot."""
        end, shared = self.ends[spread], 0
        for chip in range(self.starts[other], self.ends[other]):
            self.on[end], self.counts[end] = self.on[chip], self.counts[chip]
            end += 1
        for word in range(self.words):
            shared |= self.word(spread, word) & self.word(other, word)
            self.cover[spread * self.words + word] |= self.word(other, word)
        depth, more = self.depth[spread], self.depth[other]
        self.ends[spread], self.depth[spread] = (
            end,
            depth + more if (shared != 0) | ((depth | more) < 0) else max(depth, more),
        )

    def fill(self, spread: int, held: list[int], bets: tuple[int, ...]) -> None:
        """Have a slot hold the `bets` of the options that a pick holds, which are single and differ."""
        self.ends[spread], self.depth[spread] = self.starts[spread] + held[0], 1
        for word in range(self.words):
            cover = 0
            for chip in range(held[0]):
                position = self.on[chip + self.starts[spread]] = bets[held[chip + 1]]
                cover |= self.word(position, word)
            self.cover[spread * self.words + word] = cover

    def word(self, spread: int, word: int) -> int:
        """Return 64 of a spread's pockets."""
        return int(self.cover[spread * self.words + word])

    def covers(self, spread: int, pocket: int) -> bool:
        """Tell whether a spread covers a pocket."""
        return self.word(spread, pocket >> 6 if self.words > 1 else 0) >> (pocket & 63) & 1 != 0

    def fits(self, spread: int, within: int, outside: int) -> bool:
        """Tell whether a spread lies wholly within one, and touches none of another."""
        barred = 0
        for word in range(self.words):
            barred |= self.word(spread, word) & (~self.word(within, word) | self.word(outside, word))
        return barred == 0


def _depth(chips: list[tuple[int, int]]) -> int:
    on = [position for position, _ in chips]
    return -1 << 16 if any(count > 1 for _, count in chips) else max(map(on.count, on), default=0)


class Past:
    """The spins so far, as one memory tells them apart. Takes the playbook, its number and the spreads.

    A group of pockets goes by its first, its *head*. Spins are numbered from 1: `last` has each head's
    latest, and `before` has for each recent spin the one before it that had the same head.
    """

    seen = 0

    def __init__(self, book: Playbook, at: int, spreads: Spreads) -> None:
        memory = book.memories[at]
        self.spreads, self.pockets = spreads, len(memory.groups)
        self.head_of = [lowest_bit(group) if group else self.pockets for group in memory.groups]
        all_heads = sum(1 << head for head in set(self.head_of) - {self.pockets})
        asked = {*book.asked_of(at)}
        self.asks_groups = asked <= {*memory.groups}  # and never about several at once
        self.head_in = tuple([lowest_bit(mask) if mask else 0 for mask in spreads.masks])
        self.heads = words_of(all_heads, spreads.words)
        counted = isinstance(memory, Window) and memory.length <= LONGEST_WINDOW
        self.window = memory.length if isinstance(memory, Window) and counted else 0  # over which `hits` go
        self.looks_back = not (counted or isinstance(memory, Gaps) or getattr(memory, "delay", 1) == 0)
        self.last, self.hits = [0] * (self.pockets + 1), [0] * (self.pockets + 1)
        self.before, self.came = [0] * RING, [0] * RING

    def forget(self) -> None:
        """Forget all spins."""
        self.seen = 0
        for head in range(self.pockets):
            self.last[head] = self.hits[head] = 0

    def remember(self, pocket: int) -> None:
        """Add a spin."""
        self.seen += 1
        head = self.head_of[pocket]
        if self.window:
            self.came[self.seen & RING - 1] = head
            self.hits[head] += 1
            if self.seen > self.window:
                self.hits[self.came[self.seen - self.window & RING - 1]] -= 1
            return
        if self.looks_back:
            self.before[self.seen & RING - 1] = self.last[head]
        self.last[head] = self.seen

    def latest(self, spread: int, flip: int, ago: int) -> int:
        """Return the last spin up to `ago` on which a spread came or, with `flip` at -1, did not; or 0."""
        check_reach(ago, self.seen)
        if self.asks_groups:
            return self._before(self.last[self.head_in[spread]], ago)
        latest = 0
        for word in range(self.spreads.words):
            heads = (self.spreads.word(spread, word) ^ flip) & self.heads[word]
            while heads:
                latest = max(latest, self._before(self.last[lowest_bit(heads) + 64 * word], ago))
                heads = wrapped(heads & heads - 1)
        return latest

    def _before(self, spin: int, ago: int) -> int:
        while self.looks_back and spin > max(0, self.seen - ago + 1):
            spin = self.before[spin & RING - 1]
        return spin

    def age(self, spread: int, ago: int) -> int:
        """Return the spins since that one, or NEVER."""
        latest = self.latest(spread, 0, ago)
        return self.seen - latest if latest > 0 else NEVER

    def count(self, spread: int, spins: int) -> int:
        """Return how often a spread came in the last so many spins."""
        check_reach(spins, self.seen)
        if self.window and spins > 0 and self.asks_groups:
            return self.hits[self.head_in[spread]]
        count = 0
        for word in range(self.spreads.words if spins > 0 else 0):
            heads = self.spreads.word(spread, word) & self.heads[word]
            while heads:
                head, heads = lowest_bit(heads) + 64 * word, wrapped(heads & heads - 1)
                if self.window:
                    count += self.hits[head]
                    continue
                spin = self.last[head]
                while spin > max(0, self.seen - spins):
                    spin, count = self.before[spin & RING - 1], count + 1
        return count

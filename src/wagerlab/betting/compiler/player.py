"""The player of a script in a kernel. `betting/rules/player.py` says what a script's calls do."""

import numpy as np
from numpy.typing import NDArray

from wagerlab.betting.compiler.progressions import Stakes
from wagerlab.betting.compiler.spreads import Past, Spreads, Standing
from wagerlab.betting.rules.arithmetic import floor
from wagerlab.betting.rules.picks import Shortlist
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.script import Script
from wagerlab.core.money import CENT
from wagerlab.core.seat import PICK_STREAM
from wagerlab.engine.simulate.kernel import MOST_TICKS, Account, Overflow, mixed
from wagerlab.engine.streams import GAMMA
from wagerlab.engine.wasm.subset import MOST_UNROLLED, lowest_bit, top_bits, wrapped
from wagerlab.games.roulette_kernel import HUGE, SMALL, Felt

_ROUND_COST, _PART_COST = 0.012, 0.0004  # nominal microseconds, and more for each name and sign in a formula
_STANDING_COST = 0.01
_MOST_WRITTEN_OUT = 8  # picks


def _ticks(cents: float, is_whole: bool, most: int) -> int:
    """Return a chip: rounded down to the cent but never to nothing, and cut off at so many cents."""
    size = min(cents, float(most))
    return (int(size) if is_whole else max(int(floor(size)), 1)) * CENT


def _sieve(masks: list[int], size: int) -> NDArray[np.int64]:
    """Return the bits of the options that touch a set of pockets, for each byte of the set and its value."""
    as_bytes = np.array([list(mask.to_bytes(size, "little")) for mask in masks], np.int64)
    touches = (as_bytes[:, :, None] & np.arange(256) > 0).astype(np.int64)
    return np.asarray((touches << np.arange(len(masks))[:, None, None]).sum(axis=0).ravel())


def _one_payout(book: Playbook, pick: int, felt: Felt) -> int:
    """Return what a tick on each of a pick's chips returns if they cover the ball, or 0 if that varies."""
    bets = book.fixed_bets(pick) or []
    if not (felt.adds_up and book.bets_singly(pick)):
        return 0
    returns = felt.returns[[book.position_of[each.chips[0][0]] for each in bets]]
    covers = np.array([[each.mask >> pocket & 1 for pocket in felt.pocket_of] for each in bets])
    one_wins = book.pickings[pick].taken == 1 or covers.sum(axis=0).max() == 1
    return int(returns.max()) if one_wins and (returns == returns.max() * covers).all() else 0


def _is_written_out(script: Script, at: int) -> bool:
    """Tell whether a pick ranks so few options that each can have code of its own, with no lookups."""
    pick, few = script.book.system.picks[at], len(script.book.options[at]) <= MOST_UNROLLED
    worth_it = at < _MOST_WRITTEN_OUT and not script.events  # a script that counts plays few sessions
    return few and worth_it and pick.by not in (None, "random") and not pick.touching


class CompiledPlayer:
    """A Bettor. Takes a script, its built-in progression, the account and the felt.

    A subclass declares the script's variables.
    """

    won = gain = hit = pocket = spins = shooters = rolled_on = start = stream = laid = 0
    staying = listed = False

    def __init__(self, script: Script, stakes: Stakes, account: Account, felt: Felt) -> None:
        book = script.book
        self.script, self.stakes, self.account, self.felt = script, stakes, account, felt
        self.start, self.unit, self.cents = book.start, float(book.unit), float(book.unit // CENT)
        self.round_cost = _ROUND_COST + _PART_COST * len(book.system.parts())
        self.may_leave = stakes.may_leave or "s.staying = False" in script.source
        pays = {slot: _one_payout(book, at, felt) for at, slot in enumerate(book.slots)}
        self.pays = tuple(pays.get(at, 0) for at in range(len(book.spreads)))
        felt.tells_hits = bool(book.reads & {"hit", "miss"})
        self.spreads = spreads = Spreads(book)
        standings = {at: found for at in range(len(book.pickings)) if (found := Standing.of(book, at))}
        asked = {memory for reader, memory in book.memory_of.items() if reader not in standings}
        self.pasts = tuple(Past(book, at, spreads) for at in range(len(book.memories)))
        self.kept: tuple[Past | Standing, ...] = (
            *[self.pasts[at] for at in sorted(asked)],
            *standings.values(),
        )
        self.laid_on, self.laid_cents = [0] * len(felt.on), [0.0] * len(felt.on)
        # What a tick on each chip of a spread returns on each result.
        stretches = zip(spreads.starts, spreads.ends, strict=False) if felt.adds_up else [(0, 0)]
        self.returns = np.array(
            [felt.returns[spreads.on[a:b]].sum(axis=0) for a, b in stretches], np.int64
        ).ravel()
        self.own = tuple([0.0] * (felt.positions + 1) for _ in book.each)
        self.results = [0] * (felt.positions + 1)
        # For each of a counting script's events: in how many sessions it came, and the last of those.
        self.counts, self.last_in = np.zeros(script.events + 1, np.int64), [0] * (script.events + 1)
        self.session = [0]  # an array, so that it counts on from one run to the next
        self.watches, self.bets = (tuple([choice[part] for choice in book.choices]) for part in (0, 1))
        self.rows, self.bytes = tuple(book.rows), -(-len(book.layout.pockets) // 8)
        self.sieves = tuple(
            _sieve([spreads.masks[self.watches[option]] for option in row], self.bytes)
            if self.bytes <= 8 and len(row) < 64 and not any(self.watches[at] in book.slot_of for at in row)
            else None
            for row in book.rows
        )
        self.singles = tuple(map(book.bets_singly, range(len(book.pickings))))
        rows = {
            at: tuple(book.rows[row])
            for at, row in book.row_of.items()
            if at in standings or (self.sieves[row] is not None and _is_written_out(script, at))
        }
        self.shortlists = tuple(Shortlist(each, True, rows.get(each.at, ())) for each in book.pickings)
        self.round_cost += _STANDING_COST * len(standings)
        for at, standing in standings.items():
            self.shortlists[at].standing = standing
        self.held = tuple([0] * (picking.taken + 2) for picking in book.pickings)  # how many, and then which

    def begin(self, seed: int) -> None:
        """Start on a session."""
        self.stream = seed ^ PICK_STREAM
        self.spins = self.shooters = self.rolled_on = 0
        if self.script.events:
            self.session[0] += 1
        self.start_afresh()

    def start_afresh(self) -> None:
        """Become a fresh player."""
        for past in self.kept:
            past.forget()
        self.script.begin(self)

    def place_bets(self) -> None:
        """Make the picks, and add up the bets."""
        self.script.pick(self)
        self.take_paper()
        self.script.lay(self)

    def list_chips(self) -> None:
        """List the chips of those bets, unless that has been done."""
        spreads = self.spreads
        for bet in range(0 if self.stakes.resizes and self.listed else self.laid):
            for chip in range(spreads.starts[self.laid_on[bet]], spreads.ends[self.laid_on[bet]]):
                self.felt.place(
                    spreads.on[chip], _ticks(spreads.counts[chip] * self.laid_cents[bet], False, HUGE // CENT)
                )

    def observe(self, pocket: int, net: int, gain: int, hit: int) -> None:
        """Move on after a spin."""
        self.pocket, self.won, self.gain, self.hit = pocket, net, gain, hit
        self.script.observe(self)

    # What a script calls

    def ticks(self) -> int:
        return self.account.ticks

    def staked_ticks(self) -> int:
        return self.account.wagered

    def in_units(self, ticks: int) -> float:
        return float(ticks) / self.unit

    def applied(self, rule: int) -> None:
        pass

    def count_event(self, event: int) -> None:
        self.counts[event] += self.last_in[event] != self.session[0]
        self.last_in[event] = self.session[0]

    def started_again(self) -> None:
        pass

    def rewind(self) -> None:
        self.stakes.start()

    def multiple(self) -> float:
        return self.stakes.stake()

    def resize(self) -> float:
        self._list_all()
        self.felt.rough = self.listed = True
        if not self.felt.chips:
            return 1.0
        before = self.felt.stake
        self.stakes.resize(self.felt, self.account.ticks)
        return float(self.felt.total()) / float(before)

    def _list_all(self) -> None:
        self.list_chips()
        self.felt.stake = self.felt.total()
        if self.felt.stake > MOST_TICKS:
            raise Overflow

    def progress(self, won: bool) -> None:
        if not self.stakes.move(won):
            self.staying = False

    def put(self, spread: int, cents: float, is_whole: bool, is_slot: bool) -> None:
        spreads, felt = self.spreads, self.felt
        if not cents > 0:
            return
        self.laid_on[self.laid], self.laid_cents[self.laid] = spread, cents
        self.laid += 1
        if not felt.adds_up:
            return
        if is_slot:
            returns = self.pays[spread] * spreads.covers(spread, felt.pocket_of[felt.result])
            for chip in range(spreads.starts[spread], 0 if self.pays[spread] else spreads.ends[spread]):
                returns += int(self.returns[spreads.on[chip] * felt.results + felt.result])
            chips, depth = self.size(spread), 1 if self.pays[spread] else spreads.depth[spread]
        else:
            returns = int(self.returns[felt.result + spread * felt.results])
            chips, depth = spreads.sizes[spread], 1 if spreads.shallow else spreads.fixed_depth[spread]
        felt.add(_ticks(cents, is_whole, SMALL), chips, depth, returns)

    def take_paper(self) -> None:
        self.felt.clear()
        self.laid, self.listed = 0, False

    def settle_paper(self) -> None:
        felt = self.felt
        if felt.rough or felt.heap > felt.most_anywhere:
            self._list_all()
            felt.settle(felt.result, True)
        else:
            felt.settle_sums()
        self.won, self.hit = felt.back - felt.stake, felt.hit

    def judge_chips(self) -> None:
        felt = self.felt
        if felt.stake and not felt.chips:  # they were only added up
            self.list_chips()
        for position in range(felt.positions):
            self.results[position] = 0
        for chip in range(felt.chips):
            position, result = felt.name_of(felt.on[chip]), felt.outcome(felt.on[chip])
            if result and self.results[position] <= 0:
                self.results[position] = result

    def fact(self, at: int) -> int:
        return self.felt.fact(at)  # type: ignore[attr-defined,no-any-return]

    def decided(self, position: int) -> int:
        return self.results[position]

    def store(self, row: int, position: int, value: float) -> None:
        self.own[row][position] = value

    def size(self, spread: int) -> int:
        return self.spreads.ends[spread] - self.spreads.starts[spread]

    def position(self, spread: int, at: int) -> int:
        return self.spreads.on[self.spreads.starts[spread] + at]

    def chips(self, spread: int, at: int) -> int:
        return self.spreads.counts[self.spreads.starts[spread] + at]

    def touch(self, spread: int, other: int) -> bool:
        return not self.spreads.fits(spread, spread, other)

    def empty(self, spread: int) -> None:
        self.spreads.empty(spread)

    def append(self, spread: int, other: int) -> None:
        self.spreads.append(spread, other)

    def came(self, spread: int) -> bool:
        return self.spreads.covers(spread, self.pocket)

    def remember(self) -> None:
        for past in self.kept:
            past.remember(self.pocket)

    def gap(self, memory: int, spread: int) -> int:
        return self.pasts[memory].seen - self.pasts[memory].latest(spread, 0, 1)

    def run(self, memory: int, spread: int) -> int:
        return self.pasts[memory].seen - self.pasts[memory].latest(spread, -1, 1)

    def count(self, memory: int, spread: int, spins: int) -> int:
        return self.pasts[memory].count(spread, spins)

    def age(self, memory: int, spread: int, ago: int) -> int:
        return self.pasts[memory].age(spread, ago)

    def draw(self, count: int) -> int:
        self.stream = wrapped(self.stream + GAMMA)
        return top_bits(top_bits(mixed(self.stream), 48) * count, 16)

    def shortlist(self, pick: int) -> Shortlist:
        self.shortlists[pick].offered = 0
        return self.shortlists[pick]

    def offer_all(self, offers: Shortlist, row: int) -> None:
        if not offers.standing:
            self.account.charge(3 * len(self.rows[row]))
        if offers.row:
            offers.allowed = -1
            return
        for option in range(self.rows[row].start, self.rows[row].stop):
            offers.offer(option, True)

    def offer(self, offers: Shortlist, within: int, outside: int, row: int) -> None:
        options, sieve = self.rows[row], self.sieves[row]
        if sieve is None:
            for option in range(options.start, options.stop):
                offers.offer(option, self.spreads.fits(self.watches[option], within, outside))
        else:
            barred = ~self.spreads.word(within, 0) | self.spreads.word(outside, 0)
            left = (1 << len(options)) - 1
            for byte in range(self.bytes):
                left &= ~int(sieve[(barred >> 8 * byte & 255) + byte * 256])
            if offers.row:
                offers.allowed = left
                self.account.charge(0 if offers.standing else 2 * len(options))
                return
            while left:
                offers.offer(lowest_bit(left) + options.start, True)
                left &= left - 1
        self.account.charge(3 * (len(options) if sieve is None else offers.offered))

    def offer_each(self, offers: Shortlist, within: int, outside: int, spread: int) -> None:
        spreads = self.spreads
        for chip in range(spreads.starts[spread], spreads.ends[spread]):
            offers.offer(spreads.on[chip], spreads.fits(spreads.on[chip], within, outside))

    def watch_of(self, option: int) -> int:
        return self.watches[option]

    def bets_of(self, option: int) -> int:
        return self.bets[option]

    def holds(self, pick: int) -> int:
        return self.held[pick][0]

    def held_at(self, pick: int, place: int) -> int:
        return self.held[pick][place + 1]

    def hold(self, pick: int, place: int, option: int) -> None:
        self.held[pick][place + 1] = option

    def keep(self, pick: int, count: int) -> None:
        self.held[pick][0] = count

    def list_bets(self, pick: int, spread: int) -> None:
        self.account.charge(2 * self.holds(pick))
        if self.singles[pick]:
            self.spreads.fill(spread, self.held[pick], self.bets)
            return
        self.empty(spread)
        for place in range(self.holds(pick)):
            self.append(spread, self.bets[self.held_at(pick, place)])

    def relist(self, pick: int, spread: int) -> None:
        pass  # a slot keeps its chips from round to round

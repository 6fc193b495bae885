"""The player of a script in a kernel. `betting/rules/player.py` says what a script's calls do."""

from typing import Any, cast

import numpy as np

from wagerlab.betting.compiler.option_sets import Scores, option_sets
from wagerlab.betting.compiler.progressions import Stakes
from wagerlab.betting.compiler.spreads import Past, Spreads
from wagerlab.betting.rules.arithmetic import floor
from wagerlab.betting.rules.picks import Shortlist, choose, drop_winners
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.positions import union
from wagerlab.betting.rules.script import Script
from wagerlab.core.money import CENT
from wagerlab.core.seat import PICK_STREAM
from wagerlab.engine.simulate.kernel import MOST_TICKS, Account, Overflow, mixed
from wagerlab.engine.streams import GAMMA
from wagerlab.engine.wasm.subset import bit_count, top_bits, wrapped
from wagerlab.games.roulette_kernel import HUGE, SMALL, Felt

_ROUND_COST, _PART_COST = 0.012, 0.0004  # nominal microseconds, and more for each name and sign in a formula
_SET_COST = 0.004  # for a pick that is made in bits


def _ticks(cents: float, is_whole: bool, most: int) -> int:
    """Return a chip: rounded down to the cent but never to nothing, and cut off at so many cents."""
    size = min(cents, float(most))
    return (int(size) if is_whole else max(int(floor(size)), int(size > 0))) * CENT


def _one_payout(book: Playbook, pick: int, felt: Felt) -> int:
    """Return what a tick on each of a pick's chips returns if it covers the ball, or 0 if that varies."""
    bets = book.fixed_bets(pick) or []
    if not (felt.adds_up and book.bets_singly(pick)):
        return 0
    returns = felt.returns[[book.position_of[each.chips[0][0]] for each in bets]]
    covers = np.array([[each.mask >> pocket & 1 for pocket in felt.pocket_of] for each in bets])
    return int(returns.max()) if (returns == returns.max() * covers).all() else 0


def _one_wins(book: Playbook, pick: int) -> bool:
    """Tell whether no two of the chips that a pick holds can cover the same pocket."""
    masks = [each.mask for each in book.fixed_bets(pick) or ()]
    return book.pickings[pick].taken == 1 or sum(masks) == union(masks)


class CompiledPlayer:
    """A Bettor. Takes a script, its built-in progression, the account, the felt and the most rounds.

    A subclass declares the script's variables.
    """

    won = gain = hit = pocket = spins = shooters = rolled_on = start = stream = laid = 0
    staying = listed = False

    def __init__(self, script: Script, stakes: Stakes, account: Account, felt: Felt, rounds: int) -> None:
        book = script.book
        self.script, self.stakes, self.account, self.felt = script, stakes, account, felt
        self.start, self.unit, self.cents = book.start, float(book.unit), float(book.unit // CENT)
        self.round_cost = _ROUND_COST + _PART_COST * len(book.system.parts())
        self.may_leave = stakes.may_leave or "s.staying = False" in script.source
        felt.tells_hits = bool(book.reads & {"hit", "miss"})
        self.spreads = spreads = Spreads(book)
        self.pays = tuple(_one_payout(book, at, felt) for at in range(len(book.slots)))
        self.pays_once = tuple(pay > 0 and _one_wins(book, at) for at, pay in enumerate(self.pays))
        sets = option_sets(script, spreads, self.pays, rounds)
        self.round_cost += _SET_COST * len(sets)
        self.shortlists: tuple[Any, ...] = tuple(sets.get(p.at) or Shortlist(p) for p in book.pickings)
        self.unlisted = tuple(each for each in sets.values() if each.unlisted)
        self.pick_in = tuple(
            book.slots.index(at) if at in book.slots else -1 for at in range(len(book.spreads))
        )
        asked = {memory for reader, memory in book.memory_of.items() if reader not in sets}
        pasts = {at: Past(book, at, spreads) for at in sorted(asked)}
        self.pasts = cast(tuple[Past, ...], tuple(map(pasts.get, range(len(book.memories)))))
        scores = dict.fromkeys(each.scores for each in sets.values() if each.by)
        self.kept: tuple[Past | Scores, ...] = (*pasts.values(), *scores)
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
        self.rows, self.singles = tuple(book.rows), tuple(map(book.bets_singly, range(len(book.pickings))))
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
        for pick in self.unlisted:
            pick.laid = 0
        self.script.begin(self)

    def place_bets(self) -> None:
        """Make the picks, and add up the bets."""
        self.script.pick(self)
        self.take_paper()
        self.script.lay(self)

    def list_chips(self) -> None:
        """List the chips of those bets, unless that has been done."""
        spreads = self.spreads
        if self.stakes.resizes and self.listed:
            return
        for pick in self.unlisted:
            self.account.charge(10 * bit_count(pick.laid))
            pick.rank(pick.laid, self.held[pick.at])
            spreads.fill(pick.slot, self.held[pick.at], self.bets)
        for bet in range(self.laid):
            if not self.laid_cents[bet] > 0:
                continue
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
        self.laid_on[self.laid], self.laid_cents[self.laid] = spread, cents
        self.laid += 1
        if not felt.adds_up:
            return
        if is_slot and self.shortlists[self.pick_in[spread]].unlisted:
            pick = self.shortlists[self.pick_in[spread]]
            returns = self.pays[pick.at] * bit_count(pick.laid & int(pick.wins[felt.pocket_of[felt.result]]))
            chips, depth = bit_count(pick.laid), 1
        elif is_slot and self.pays_once[self.pick_in[spread]]:
            returns = self.pays[self.pick_in[spread]] * spreads.covers(spread, felt.pocket_of[felt.result])
            chips, depth = self.size(spread), 1
        elif is_slot:
            returns = 0
            for chip in range(spreads.starts[spread], spreads.ends[spread]):
                returns += int(self.returns[spreads.on[chip] * felt.results + felt.result])
            chips, depth = self.size(spread), spreads.depth[spread]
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

    def shortlist(self, pick: int) -> Any:
        if not self.shortlists[pick].in_bits:
            self.shortlists[pick].offered = 0
        return self.shortlists[pick]

    def offer_all(self, offers: Any, row: int) -> None:
        if offers.in_bits:
            offers.allowed = offers.all
            return
        self.account.charge(3 * len(self.rows[row]))
        for option in range(self.rows[row].start, self.rows[row].stop):
            offers.offer(option, True)

    def offer(self, offers: Any, within: int, outside: int, row: int) -> None:
        if offers.in_bits:
            offers.sift(within, outside)
            return
        self.account.charge(3 * len(self.rows[row]))
        for option in range(self.rows[row].start, self.rows[row].stop):
            offers.offer(option, self.spreads.fits(self.watches[option], within, outside))

    def offer_each(self, offers: Shortlist, within: int, outside: int, spread: int) -> None:
        spreads = self.spreads
        for chip in range(spreads.starts[spread], spreads.ends[spread]):
            offers.offer(spreads.on[chip], spreads.fits(spreads.on[chip], within, outside))

    def choose(self, offers: Any, take: int, look_back: int, at_least: int) -> None:
        if not offers.in_bits:
            self.account.charge(offers.offered * (0 if offers.in_order else 15 if offers.skips else 5))
            choose(self, offers, take, look_back, at_least)
            return
        offers.choose(take, at_least)
        if not offers.unlisted:
            offers.rank(offers.chosen, self.held[offers.at])

    def drop_winners(self, pick: int) -> int:
        offers = self.shortlists[pick]
        if not offers.unlisted:
            return drop_winners(self, pick)
        offers.chosen &= ~int(offers.of_pocket[self.pocket])
        return 0  # only a pick that grows asks how many

    def watch_of(self, option: int) -> int:
        return self.watches[option]

    def bets_of(self, option: int) -> int:
        return self.bets[option]

    def holds(self, pick: int) -> int:
        return (
            bit_count(self.shortlists[pick].chosen) if self.shortlists[pick].unlisted else self.held[pick][0]
        )

    def held_at(self, pick: int, place: int) -> int:
        return self.held[pick][place + 1]

    def hold(self, pick: int, place: int, option: int) -> None:
        self.held[pick][place + 1] = option

    def keep(self, pick: int, count: int) -> None:
        if self.shortlists[pick].unlisted:
            self.shortlists[pick].chosen = 0  # which is all that a script asks of such a pick
        else:
            self.held[pick][0] = count

    def list_bets(self, pick: int, spread: int) -> None:
        if self.shortlists[pick].unlisted:
            self.shortlists[pick].lay()
            return
        self.account.charge((10 if self.shortlists[pick].in_bits else 2) * self.holds(pick))
        if self.singles[pick]:
            self.spreads.fill(spread, self.held[pick], self.bets)
            return
        self.empty(spread)
        for place in range(self.holds(pick)):
            self.append(spread, self.bets[self.held_at(pick, place)])

    def relist(self, pick: int, spread: int) -> None:
        pass  # a slot keeps its chips from round to round

"""Roulette and pay tables as the compiled engine plays them, in the kernels' subset of Python.

`roulette/session.py` and `roulette/payout.py` say the same with objects. A chip of HUGE stands for any larger
one, since no bankroll or table allows either.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from wagerlab.core.money import CENT
from wagerlab.core.session import least_bet
from wagerlab.core.setup import Setup
from wagerlab.engine.simulate.kernel import (
    BUST,
    LARGEST,
    MOST_TICKS,
    QUIT,
    STOP_LOSS,
    Account,
    Draws,
    Overflow,
)
from wagerlab.engine.wasm.subset import wrapped
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.limits import table_limits
from wagerlab.roulette.outcome import LOST, ZEROS, Outcome, Raised
from wagerlab.roulette.payout import PRISON_RULES

HUGE = 2 * MOST_TICKS
SMALL = 1 << 30  # ticks on a position that are added up, so that no sum can overflow


class Felt:
    """The chips of one spin. Takes the set-up, the positions that can have any, and how many there can be.

    Draws that pay those positions alike, and have the same of the player's `pockets`, are one *result*. That
    is drawn before the bets, so that most can be added up as they are named. Only if they are `rough`, or
    need fitting to the table, are their chips listed. `back` is what the `stake` returns, and raises are
    paid for out of `spare`.
    """

    result = stake = back = hit = heap = chips = spare = 0
    rough = False

    def __init__(
        self, setup: Setup, outcomes: Sequence[Outcome], most: int, pockets: Mapping[str, int]
    ) -> None:
        limits, place_of = table_limits(setup), {outcome.key: at for at, outcome in enumerate(outcomes)}
        results: dict[tuple[int, bool, frozenset[tuple[int, Raised]]], int] = {}
        self.result_of, layout = [], layout_for(setup)
        for winning in layout.results:
            named = place_of.keys() & {*winning.pays, *winning.raised}
            pays = frozenset(
                (place_of[k], winning.raised.get(k) or Raised(winning.pays[k], 1)) for k in named
            )
            zero = setup.zero_rule != "none" and winning.pocket in ZEROS
            self.result_of.append(results.setdefault((pockets[winning.pocket], zero, pays), len(results)))
        self.pocket_of, self.is_zero = [each[0] for each in results], [int(each[1]) for each in results]
        self.renumbered = self.result_of != list(range(len(self.result_of)))
        odds = {Raised(LOST, 1): 0}
        self.positions, self.results = len(outcomes), len(results)
        paid = np.zeros((self.positions, self.results), np.int32)
        for result, (_, _, pays) in enumerate(results):
            for position, each in sorted(pays):
                paid[position, result] = odds.setdefault(each, len(odds))
        worst = [layout.growth[outcome].worst if outcome in layout.growth else LOST for outcome in outcomes]
        self.worst = [odds.setdefault(Raised(each, 1), len(odds)) for each in worst]
        self.paid = paid.ravel()  # by position and result, the place of the odds in the next four
        self.wholes, self.times = [int(o.pays // 1) for o in odds], [o.times for o in odds]
        self.tops = [o.pays.numerator % o.pays.denominator for o in odds]
        self.bottoms, self.raises = [o.pays.denominator for o in odds], max(self.times) > 1
        # Bets can be added up where each wins a small whole number of stakes or loses its own.
        self.adds_up = not self.raises and all(o == LOST or (0 < o < 1000 and o % 1 == 0) for o, _ in odds)
        self.returns = (np.array(self.wholes) + 1)[paid] if self.adds_up else paid
        self.zero_rule, self.even_money = (
            setup.zero_rule,
            [int(outcome.is_even_money) for outcome in outcomes],
        )
        self.least, self.most = ([min(limits.on(o)[end], LARGEST) for o in outcomes] for end in (0, 1))
        self.least_anywhere, self.most_anywhere = max(self.least, default=0), min([*self.most, SMALL])
        self.limit, self.tells_hits = min(limits.whole, LARGEST), True
        self.on, self.ticks, self.down = [0] * (most + 1), [0] * (most + 1), [0] * (self.positions + 1)

    def clear(self) -> None:
        """Take all chips away."""
        self.stake = self.back = self.heap = self.chips = 0
        if self.raises:
            self.spare = LARGEST
        self.rough = not self.adds_up or (self.zero_rule != "none" and self.is_zero[self.result] > 0)

    def add(self, ticks: int, chips: int, depth: int, returns: int) -> None:
        """Add up equal chips, of which at most `depth` share a position, and a tick on each `returns`."""
        self.rough |= depth < 0
        if self.least_anywhere > CENT:
            self.rough |= (ticks > 0) & (ticks < self.least_anywhere)
        self.stake, self.back = self.stake + ticks * chips, self.back + ticks * returns
        self.heap += ticks * depth

    def place(self, position: int, ticks: int) -> None:
        """List a chip."""
        self.on[self.chips], self.ticks[self.chips] = position, ticks
        self.chips += 1

    def total(self) -> int:
        """Return the ticks in all listed chips."""
        ticks = 0
        for chip in range(self.chips):
            ticks = min(ticks + self.ticks[chip], LARGEST // 2)
        return ticks

    def settle(self, result: int, zero_rule: bool) -> None:
        """Work out `back` and `hit` for the listed chips, whose total must be at most MOST_TICKS."""
        self.back, won, lost, spare = 0, False, False, self.spare
        for chip in range(self.chips):
            ticks, odds = self.ticks[chip], int(self.paid[self.on[chip] * self.results + result])
            whole, more = self.wholes[odds], 0
            if self.raises:
                more = min(ticks * (self.times[odds] - 1), spare)
                spare -= more
            if not self.adds_up and self.back + float(ticks + more) * (whole + 2) > LARGEST // 2:
                raise Overflow
            self.back += ticks + self._winnings(ticks + more, odds)
            if zero_rule and self.zero_rule == "la-partage" and self.is_zero[result] and not odds:
                self.back += (ticks >> 1) * self.even_money[self.on[chip]]
            won, lost = won | (whole + (self.tops[odds] > 0) > 0), lost | (whole < 0)
        if self.tells_hits:
            self.hit = 1 if won else -1 if lost else 0

    def _winnings(self, ticks: int, odds: int) -> int:
        if not self.adds_up and self.tops[odds]:
            return ticks * self.wholes[odds] + CENT * _share(ticks >> 1, self.tops[odds], self.bottoms[odds])
        return ticks * self.wholes[odds]

    def at_risk(self, bankroll: int) -> int:
        """Return the most that the listed chips can lose."""
        risk = 0
        for chip in range(self.chips if self.raises and self.stake < bankroll else 0):
            risk = min(risk - self._winnings(self.ticks[chip], self.worst[self.on[chip]]), bankroll)
        return max(risk, self.stake)

    def settle_sums(self) -> None:
        """Work out `hit` for chips that were added up."""
        if self.tells_hits:
            self.hit = 2 * (self.back > 0) - (self.stake > 0)

    def outcome(self, position: int) -> int:
        """Return 1 if the result wins a chip on a position, -1 if it loses one, and else 0."""
        odds = int(self.paid[position * self.results + self.result])
        return int(self.wholes[odds] + (self.tops[odds] > 0) > 0) - int(self.wholes[odds] < 0)

    def name_of(self, position: int) -> int:
        """Return the position that the player asked for, to get a chip on this one."""
        return position

    def arrange(self) -> None:
        """Put in place of the listed chips what the game's rules make of them, which is the same."""

    def over_limit(self) -> bool:
        """Tell whether the chips come to more than the whole table takes."""
        return self.total() > self.limit

    def lower(self) -> None:
        """Lower the chips to their maximums and to the table's limit."""
        self.fit(self.limit)

    def raise_to_minimum(self) -> bool:
        """Bring every position up to its minimum, and return whether any is over its maximum."""
        too_high = False
        for chip in range(self.chips):
            self.down[self.on[chip]] = min(self.down[self.on[chip]] + self.ticks[chip], LARGEST // 2)
        for chip in range(self.chips):
            position = self.on[chip]
            if self.down[position]:  # this is its first chip
                self.ticks[chip] += max(0, self.least[position] - self.down[position])
                too_high |= self.down[position] > self.most[position]
                self.down[position] = 0
        return too_high

    def fit(self, room: int) -> None:
        """Lower the chips in order to their maximums and to `room` in all, and drop any under the minimum."""
        for chip in range(self.chips):
            position = self.on[chip]
            ticks = self.ticks[chip] = min(self.ticks[chip], self.most[position] - self.down[position], room)
            self.down[position] = min(self.down[position] + ticks, LARGEST // 2)
            room = max(room - ticks, LARGEST // 2) if room > HUGE else room - ticks
        for chip in range(self.chips):
            self.ticks[chip] *= self.down[self.on[chip]] >= self.least[self.on[chip]]
        kept = 0
        for chip in range(self.chips):
            self.down[self.on[chip]] = 0
            self.on[kept], self.ticks[kept] = self.on[chip], self.ticks[chip]
            kept += self.ticks[kept] > 0
        self.chips = kept


def _share(cents: int, top: int, bottom: int) -> int:
    """Return cents * top // bottom for a fraction under 1, although the product may not fit in 64 bits."""
    share = int(float(cents) * (float(top) / float(bottom)))  # nearly right, so the rest is small
    rest = wrapped(cents * top - share * bottom)
    return share if rest >= 0 and rest < bottom else share + rest // bottom


class Bettor(Protocol):
    """A player in the subset, who lays chips on a Felt."""

    staying: bool
    may_leave: bool
    round_cost: float

    def begin(self, seed: int) -> None:
        """Start on a session."""

    def start_afresh(self) -> None:
        """Become a fresh player, in mid-session."""

    def place_bets(self) -> None:
        """Clear the felt, and add up this round's bets on it."""

    def list_chips(self) -> None:
        """List the same bets there."""

    def observe(self, pocket: int, net: int, gain: int, hit: int) -> None:
        """Move on after a spin."""


class Roulette:
    """A Game for the engine. Takes the set-up, the account, the felt and the player."""

    held = 0  # the ticks in prison
    all_in = False  # a variable, since most answers try it both ways and one kernel then serves

    def __init__(self, setup: Setup, account: Account, felt: Felt, player: Bettor) -> None:
        self.account, self.felt, self.player, self.round_cost = account, felt, player, player.round_cost
        self.over_max, self.hard = setup.over_max, setup.hard_stop
        self.all_in, self.resets_when_short = setup.when_short == "all-in", setup.when_short == "reset"
        self.imprisons, self.floor = setup.zero_rule in PRISON_RULES, least_bet(setup)
        self.prison = [0] * (felt.positions + 1)

    def begin(self, seed: int) -> None:
        """Seat a fresh player at an empty table."""
        if self.imprisons:
            self._open_prison(False)
        self.player.begin(seed)

    def step(self, draw: int) -> None:
        """Play a spin, unless the bets end the session."""
        account, felt = self.account, self.felt
        if self.player.may_leave and not self.player.staying:
            account.end(QUIT)
        felt.result = felt.result_of[draw] if felt.renumbered else draw
        self._take_bets()
        account.stake, account.net = felt.stake, felt.back - felt.stake
        gain = account.net + (self._visit_prison() if self.imprisons else 0)
        account.ticks += gain
        account.wagered += felt.stake
        self.player.observe(felt.pocket_of[felt.result], account.net, gain, felt.hit)

    def _take_bets(self) -> None:
        """Apply the minimum, the maximum, the hard stop and the bankroll, in that order, and settle."""
        account, felt = self.account, self.felt
        afresh = 0  # 1 after a fresh start for the table's maximum, and 2 after one for the bankroll
        while True:
            self.player.place_bets()
            room = account.ticks if felt.limit == LARGEST else min(account.ticks, felt.limit)
            if not felt.rough and felt.heap <= felt.most_anywhere and felt.stake <= room:
                if self.hard and felt.stake > account.may_risk:
                    account.end(STOP_LOSS)
                felt.settle_sums()
                return
            if account.ticks >= self.floor:  # only a stake in prison keeps a player with less here
                self.player.list_chips()
            else:
                felt.chips = 0
            felt.arrange()
            account.charge(10 + 6 * felt.chips)
            if felt.raise_to_minimum() or felt.over_limit():
                if self.over_max == "stop" and not afresh:
                    account.end(QUIT)
                if self.over_max == "reset" and not afresh:
                    afresh = 1
                    self.player.start_afresh()
                    continue
                felt.lower()
            felt.stake = felt.total()
            if self.hard and felt.at_risk(account.ticks) > account.may_risk:
                account.end(STOP_LOSS)
            if felt.stake > account.ticks:
                if self.resets_when_short and afresh < 2:
                    afresh = 2
                    self.player.start_afresh()
                    continue
                if not self.all_in:
                    account.end(BUST)
                felt.fit(account.ticks & -CENT)
                felt.stake = felt.total()
                if not felt.chips:
                    account.end(BUST)
            if felt.raises:
                felt.spare = account.ticks - felt.stake
            felt.settle(felt.result, True)
            return

    def _visit_prison(self) -> int:
        """Return the stakes that come back from prison, and imprison those that a zero has touched."""
        felt, released = self.felt, 0
        zero = felt.is_zero[felt.result]
        if self.held and not (felt.zero_rule == "en-prison" and zero):
            released = self._open_prison(not zero)
        for chip in range(felt.chips if zero else 0):
            self.prison[felt.on[chip]] += felt.ticks[chip] * felt.even_money[felt.on[chip]]
            self.held += felt.ticks[chip] * felt.even_money[felt.on[chip]]
        return released

    def _open_prison(self, pays: bool) -> int:
        felt, released, position = self.felt, 0, 0
        while position < felt.positions:
            released += self.prison[position] * (pays and felt.outcome(position) > 0)
            self.prison[position] = self.held = 0
            position += 1
        return released

    def in_play(self) -> bool:
        """Tell whether a stake is in prison."""
        return self.imprisons and self.held > 0

    def tied_up(self) -> int:
        """Return 0, as a stake in prison is no part of the bankroll."""
        return 0

    def worth(self) -> int:
        """Return the bankroll and half of what is in prison."""
        return self.account.ticks + (self.held >> 1 if self.imprisons else 0)

    def leave(self, draws: Draws) -> int:
        """Take half of what is in prison."""
        self.account.ticks = self.worth()
        return 0

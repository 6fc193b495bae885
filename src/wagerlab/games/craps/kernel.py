"""The craps table as the compiled engine plays it, in the kernels' subset of Python.

`session.py` says the same with objects. A *spot* is a kind of line bet with a point, numbered so that the
contracts come in the order in which the rules list them.
"""

from collections.abc import Mapping, Sequence

from wagerlab.core.money import CENT
from wagerlab.core.setup import Setup
from wagerlab.craps.bets import LINES, Position
from wagerlab.craps.dice import OFF, POINTS, ROLLS, point_after
from wagerlab.engine.simulate.budget import STAYING_ROUND
from wagerlab.engine.simulate.kernel import LARGEST, QUIT, TIME, Account, Draws, Overflow
from wagerlab.engine.wasm.subset import lowest_bit
from wagerlab.games.craps.layout import STATES, CrapsLayout
from wagerlab.games.roulette_kernel import Bettor, Felt, Roulette
from wagerlab.roulette.outcome import Outcome

_SPOTS = [(line, number) for line in LINES for number in POINTS]
_OF_LINE = (1 << len(POINTS)) - 1  # the bits of the first line's spots
_SURE = 1 << 36  # ticks on a contract, up to which the limit on its odds cannot overflow


class CrapsFelt(Felt):
    """A Felt that also has the point's place in STATES, the last `total`, and the contracts.

    `standing` has a bit for each spot with a contract, `contracts` its ticks, and `tied` those of all.
    """

    state = before = rolled = standing = tied = 0

    def __init__(self, setup: Setup, named: Sequence[Outcome], most: int, pockets: Mapping[str, int]) -> None:
        layout = setup.own_layout
        assert isinstance(layout, CrapsLayout)
        asked = [layout.position_of.get(outcome, Position("")) for outcome in named]
        on = [*asked, *(Position(each.kind, number) for each in asked if each.line for number in POINTS)]
        outcomes = [*named, *(layout.outcome_of[position] for position in on[len(asked) :])]
        super().__init__(setup, outcomes, most + len(outcomes), pockets)
        self.adds_up, self.returns, place = False, self.paid, {position: at for at, position in enumerate(on)}
        self.asked_as = [place[Position(p.kind)] if p.line else at for at, p in enumerate(on)]
        self.is_odds = [int(position.is_odds) for position in on]
        self.line = [LINES.index(position.line) if position.line else -1 for position in on]
        self.spot = [_SPOTS.index(p) if p in _SPOTS else -1 for p in on]
        self.least = [CENT if odds else least for odds, least in zip(self.is_odds, self.least, strict=True)]
        self.most = [LARGEST if odds else most for odds, most in zip(self.is_odds, self.most, strict=True)]
        self.flat_at = [place.get(Position(line, number), 0) for line, number in _SPOTS]
        self.odds_at = [place.get(Position(f"{line} odds", number), 0) for line, number in _SPOTS]
        multiples = [layout.house.most_odds(*spot) for spot in _SPOTS]
        self.odds_top, self.odds_bottom = [m.numerator for m in multiples], [m.denominator for m in multiples]
        self.contracts, self.named = [0] * len(_SPOTS), [0] * len(self.on)
        self.counts = [bits.bit_count() for bits in range(_OF_LINE + 1)]

    def fact(self, at: int) -> int:
        """Return one of the FACTS."""
        if at == 0:
            return STATES[self.state]
        if at < 3:
            return self.counts[self.standing >> (at + 1) * len(POINTS) & _OF_LINE]
        return int(self.before > 0 and self.rolled == (7 if at == 3 else STATES[self.before]))

    def name_of(self, position: int) -> int:
        """Return the position that the player asked for, to get a chip on this one."""
        return self.asked_as[position]

    def arrange(self) -> None:
        """Put in place of the listed chips all that is on the table, as `Table.bets_for` does."""
        count = 0
        for chip in range(self.chips):
            position = self.on[chip]
            self.named[count] = position
            count += self.down[position] == 0
            self.down[position] = min(self.down[position] + self.ticks[chip], LARGEST // 2)
        self.chips, left = 0, self.standing
        while left:
            self.place(self.flat_at[lowest_bit(left)], self.contracts[lowest_bit(left)])
            left &= left - 1
        for at in range(count):
            position = self.named[at]
            ticks, line, self.down[position] = self.down[position], self.line[position], 0
            if self.is_odds[position]:
                self._place_odds(self.standing & _OF_LINE << line * len(POINTS), ticks)
            elif line < 0 or (line < 2) == (self.state == OFF):
                self.place(position, ticks)

    def _place_odds(self, spots: int, ticks: int) -> None:
        while spots:
            spot, spots = lowest_bit(spots), spots & spots - 1
            flat, odds = self.contracts[spot], ticks
            if flat > _SURE:
                raise Overflow
            if min(ticks, 1 << 52) * self.odds_bottom[spot] > flat * self.odds_top[spot]:
                odds = flat * self.odds_top[spot] // self.odds_bottom[spot] & -CENT
            if odds:
                self.place(self.odds_at[spot], odds)

    def over_limit(self) -> bool:
        """Tell whether the chips other than odds come to more than the whole table takes."""
        ticks = 0
        for chip in range(self.chips if self.limit < LARGEST else 0):
            ticks = min(ticks + self.ticks[chip] * (1 - self.is_odds[self.on[chip]]), LARGEST // 2)
        return ticks > self.limit

    def lower(self) -> None:
        """Lower the chips other than odds to their maximums and to the table's limit."""
        room = self.limit
        for chip in range(self.chips if self.limit < LARGEST else 0):
            if not self.is_odds[self.on[chip]]:
                self.ticks[chip] = min(self.ticks[chip], self.most[self.on[chip]], room)
                room -= self.ticks[chip]
        self.fit(LARGEST)


class Craps(Roulette):
    """A Game for the engine. Takes the set-up, the account, the felt and the player."""

    felt: CrapsFelt
    shooters = unused = 0  # the seven-outs so far, and the draw of a round that was prevented, or else -1

    def __init__(self, setup: Setup, account: Account, felt: Felt, player: Bettor) -> None:
        super().__init__(setup, account, felt, player)
        self.round_cost += STAYING_ROUND
        self.most_shooters, self.totals = setup.shooters or 0, [roll.total for roll in ROLLS]
        self.next_state = [STATES.index(point_after(point, roll)) for point in STATES for roll in ROLLS]
        self.point_of = [POINTS.index(roll.total) if roll.total in POINTS else -1 for roll in ROLLS]

    def begin(self, seed: int) -> None:
        """Seat a fresh player at an empty table."""
        felt = self.felt
        felt.state = felt.before = felt.standing = felt.tied = self.shooters = 0
        self.unused = -1
        self.player.begin(seed)

    def step(self, draw: int) -> None:
        """Play a roll, unless the bets end the session."""
        account, felt, self.unused = self.account, self.felt, draw
        if self.most_shooters and self.shooters >= self.most_shooters:
            account.end(TIME)
        if self.player.may_leave and not self.player.staying:
            account.end(QUIT)
        felt.result = felt.result_of[felt.state * len(ROLLS) + draw]
        self._take_bets()
        account.stake, account.net, self.unused = felt.stake, felt.back - felt.stake, -1
        account.ticks += account.net
        for chip in range(felt.chips):
            position, ticks = felt.on[chip], felt.ticks[chip]
            if felt.outcome(position):
                account.wagered += ticks
                if felt.spot[position] >= 0:
                    felt.standing, felt.tied = felt.standing ^ 1 << felt.spot[position], felt.tied - ticks
            elif felt.name_of(position) == position and min(felt.line[position], self.point_of[draw]) >= 0:
                spot = felt.line[position] * len(POINTS) + self.point_of[draw]
                felt.standing, felt.tied = felt.standing | 1 << spot, felt.tied + ticks
                felt.contracts[spot] = ticks
        felt.before, felt.rolled = felt.state, self.totals[draw]
        felt.state = self.next_state[felt.state * len(ROLLS) + draw]
        if self.most_shooters:
            self.shooters += felt.fact(3)
        self.player.observe(felt.pocket_of[felt.result], account.net, account.net, felt.hit)

    def tied_up(self) -> int:
        """Return the ticks in contracts."""
        return self.felt.tied

    def leave(self, draws: Draws) -> int:
        """Roll the contracts out, and return how many rolls that took."""
        account, felt, rolls = self.account, self.felt, 0
        while felt.standing:
            draw = self.unused if self.unused >= 0 else draws.next()
            self.unused, rolls, left = -1, rolls + 1, felt.standing
            felt.result = felt.result_of[draw]
            while left:
                spot, left = lowest_bit(left), left & left - 1
                result = felt.outcome(felt.flat_at[spot])
                if result:
                    account.ticks += result * felt.contracts[spot]
                    account.wagered += felt.contracts[spot]
                    felt.standing ^= 1 << spot
        return rolls

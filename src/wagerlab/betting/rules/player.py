"""The player of a system file on the plain loop, which runs the file's script with the real table's objects.

Its attributes are immutable values, but for a built-in progression, so that it is quick to copy.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any, TypeVar

from wagerlab.betting.progression import Progression, Spread
from wagerlab.betting.rules.arithmetic import MOST, Undefined, floor
from wagerlab.betting.rules.definition import Definition, NamedProgression, Rule
from wagerlab.betting.rules.picks import Shortlist, choose, drop_winners
from wagerlab.betting.rules.playbook import allowed
from wagerlab.betting.rules.positions import Positions
from wagerlab.betting.rules.script import FILENAME, OF_THE_SESSION, script_of
from wagerlab.core.money import CENT, from_money, to_ticks
from wagerlab.roulette.bet import Bet, total
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.payout import settle
from wagerlab.roulette.player import Hints, Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table

T = TypeVar("T")

_FORMULA_COST = 1.0  # nominal microseconds for each name and sign in a file's formulas
_MOST = int(MOST)


@dataclass(slots=True)
class RoundLog:
    """What a player did in a round, for a trace. It is left on the seat, so that it is no part of a state."""

    stage: str
    waiting: bool
    picks: tuple[Positions, ...]
    fired: list[Rule]
    started_again: bool = False
    stake: float = 0  # the progression's, where the file reads or caps it


class FilePlayer(Player):
    """Plays a system file. Takes the table and what the file states.

    The script's variables are attributes. While it observes a spin, `won` has the net result and `gain` the
    change in the bankroll, in ticks; `hit` is 1 if a chip won, -1 if chips lost and none won, and else 0.
    """

    stake: float
    step: float
    stage: int
    _spin: Any  # these two are None between calls
    _bets: Any
    spins = warming_up = to_wait = own_stake = 0  # unless the script has them

    def __init__(self, table: Table, system: Definition) -> None:
        super().__init__(table)
        setup = self.setup
        self.start = to_ticks(setup.bankroll) if system.money_read else 0  # a look slows the bankroll search
        self.script = script_of(system, table.layout, to_ticks(setup.unit), setup.on, self.start)
        self.book = book = self.script.book
        self.cents = float(book.unit // CENT)
        vars(self).update(self.script.variables)
        self.staying, self.staked = True, 0
        self.progression: Progression | None = None
        self.memories = tuple([memory.blank for memory in book.memories])
        self.held: tuple[tuple[int, ...], ...] = ((),) * len(system.picks)
        self.own = tuple([(0.0,) * len(book.position_of)] * len(book.each))
        self._end_round()
        self.script.begin(self)

    def counters(self) -> dict[str, float]:
        """Return each counter's value by its name, which is such as `rung of red` for a position's."""
        found, rows, outcomes = dict[str, float](), iter(self.own), list(self.book.position_of)
        for at, counter in enumerate(self.book.system.counters):
            if counter.each:
                row = next(rows)
                found |= {f"{counter.name} of {outcomes[p].name.lower()}": row[p] for p in self.book.each[at]}
            else:
                found[counter.name] = getattr(self, f"counter_{at}")
        return found

    def playing(self) -> bool:
        """Stay until the file, or its built-in progression, says to leave."""
        staying = self.staying and (self.progression is None or self.progression.playing())
        return staying and super().playing()

    def place_bets(self) -> None:
        """Make the picks and bet, unless waiting or playing on paper."""
        for bet in self._next_bets():
            self.table.place_bet(bet)

    def win(self, bet: Bet) -> None:
        """Note a hit."""
        self.hit = 1
        self._decide(bet, 1)

    def lose(self, bet: Bet) -> None:
        """Note that chips were down."""
        self.hit = self.hit or -1
        self._decide(bet, -1)

    def _decide(self, bet: Bet, result: int) -> None:
        if self.book.judges_chips:
            self._decided += ((self.book.position_of[bet.outcome], result),)
        self._pushed(bet)

    def _pushed(self, bet: Bet) -> None:
        self.staked += bet.ticks if "wagered" in self.book.reads else 0

    def observe(self, spin: Spin) -> None:
        """Remember the spin, and move on by the rules and the progression."""
        book = self.book
        if self._filled is None:  # the player had no money to be asked for bets
            self._next_bets()
        spreads = [vars(self).get(f"pick_{at}", slot) for at, slot in enumerate(book.slots)]
        picks = () if self.warming_up else tuple(map(self._positions, spreads))
        stage, waiting = book.system.stages[self.stage].name, bool(self.warming_up or self.to_wait)
        self._seat.log = RoundLog(stage, waiting, picks, [], stake=self.own_stake)
        self._spin = spin
        self.won, self.gain = spin.net_ticks, spin.net_ticks + spin.released_ticks
        self.pocket = book.pocket_at.get(spin.pocket, 0)
        self._run(self.script.observe)
        if book.unheld:
            self.held = tuple([() if at in book.unheld else held for at, held in enumerate(self.held)])
        self._end_round()

    def _end_round(self) -> None:
        vars(self).update(dict.fromkeys(self.script.passing, 0))
        self._filled: tuple[Positions, ...] | None = None  # the spreads that change, once the picks are made
        self._spin = self._bets = None
        self._decided: tuple[tuple[int, int], ...] = ()  # positions, each with 1 for a win or -1 for a loss

    def _run(self, function: Callable[["FilePlayer"], None]) -> None:
        try:
            function(self)
        except Undefined as error:
            lines = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME]
            raise error.at(self.script.places[lines[-1] - 1]) from None

    def _next_bets(self) -> list[Bet]:
        if self._filled is None:
            self._filled = (Positions(),) * len(self.book.rooms)
            self._run(self.script.pick)
        self.take_paper()
        self._run(self.script.lay)
        bets, self._bets = self._bets, None
        return list(bets)

    def _ticks_needed(self) -> int:
        return total(self._next_bets())

    def _outcomes(self) -> list[Outcome]:
        return self.book.outcomes()

    def _take_over(self, earlier: Player) -> None:
        if isinstance(earlier, FilePlayer):
            vars(self).update(
                {name: vars(earlier)[name] for name in (*OF_THE_SESSION, "staked") if name in vars(self)}
            )

    def _hints(self) -> Hints:
        book, numbers = self.book, dict[Hashable, int]()
        of_pocket = book.pocket_marks()
        imagined = self._outcomes() if self.setup.own_layout else ()  # whose odds may differ within a pocket
        marks = (
            (of_pocket[book.pocket_at[b.pocket]], *map(b.odds_on, imagined)) for b in self.table.layout.bins
        )
        numbered = tuple([numbers.setdefault(mark, len(numbers)) for mark in marks])
        ceilings = tuple([(f"counter_{at}", float(most)) for at, most in book.ceilings().items()])
        return Hints(numbered, self.progression is None, _FORMULA_COST * len(book.system.parts()), ceilings)

    # What a script calls. `betting/compiler/player.py` has the same methods for the kernel.

    def ticks(self) -> int:
        """Return the bankroll."""
        return from_money(self.bankroll)

    def staked_ticks(self) -> int:
        """Return all that has been wagered."""
        return self.staked

    def in_units(self, ticks: int) -> float:
        """Return money as a quantity."""
        return float(max(-_MOST, min(ticks, _MOST))) / self.book.unit

    def applied(self, rule: int) -> None:
        """Note that a rule was applied."""
        assert isinstance(self._seat.log, RoundLog)
        self._seat.log.fired.append(self.script.rules[rule])

    def started_again(self) -> None:
        """Note a new cycle."""
        if isinstance(log := self._seat.log, RoundLog):
            log.started_again = True

    def rewind(self) -> None:
        """Put a built-in progression back to its start."""
        if isinstance(named := self.book.system.progression, NamedProgression):
            self.progression = named.player(self.table, **dict(named.arguments))
            self.progression._seat = self._seat

    def multiple(self) -> float:
        """Return a built-in progression's stake."""
        assert self.progression
        return float(min(self.progression.next_stake(), _MOST))

    def resize(self) -> float:
        """Let a progression that goes by the bankroll size the chips that are down, and return its stake."""
        assert self.progression
        if not (before := total(self._bets)):
            return 1.0
        self._bets = self.progression.bets_on(Spread(tuple([(bet.outcome, bet.ticks) for bet in self._bets])))
        return float(total(self._bets)) / float(before)

    def progress(self, won: bool) -> None:
        """Move a built-in progression on."""
        assert self.progression
        (self.progression.won if won else self.progression.lost)()

    def put(self, spread: int, cents: float, is_whole: bool, is_slot: bool) -> None:
        """Lay so many cents on each chip of a spread, rounded down but never to nothing."""
        for outcome, count in self._positions(spread).chips if cents > 0 else ():
            self._bets.append(Bet.of_ticks(max(int(floor(min(count * cents, MOST))), 1) * CENT, outcome))

    def take_paper(self) -> None:
        """Begin to lay chips, on no table."""
        self._bets = []

    def settle_paper(self) -> None:
        """Take the spin's result from what those chips would have done."""
        winning = self._spin.bin
        decided = [odds for bet in self._bets if (odds := winning.odds_on(bet.outcome))]
        self.won = settle(self._bets, winning, self.setup.zero_rule)
        self.hit = (1 if max(decided) > 0 else -1) if decided else 0
        if self.book.judges_chips:
            results = [(bet.outcome, winning.odds_on(bet.outcome)) for bet in self._bets]
            self._decided = tuple([(self.book.position_of[o], 1 if r > 0 else -1) for o, r in results if r])

    def judge_chips(self) -> None:
        """Get ready to tell which chips won and lost, which this player has been told already."""

    def decided(self, position: int) -> int:
        """Return 1 if a chip on a position has just won, -1 if one has lost, and else 0."""
        return max((result for at, result in self._decided if at == position), default=0)

    def fact(self, at: int) -> int:
        """Return one of the FACTS of the craps table."""
        return self.table._fact(at)  # type: ignore[attr-defined,no-any-return]

    def store(self, row: int, position: int, value: float) -> None:
        """Change a position's value in a row of `own`, which has one for each counter with such values."""
        self.own = _with(self.own, row, _with(self.own[row], position, value))

    def size(self, spread: int) -> int:
        """Return how many positions a spread lists."""
        return len(self._positions(spread).chips)

    def position(self, spread: int, at: int) -> int:
        """Return one of them."""
        return self.book.position_of[self._positions(spread).chips[at][0]]

    def chips(self, spread: int, at: int) -> int:
        """Return the number of chips on it."""
        return self._positions(spread).chips[at][1]

    def touch(self, spread: int, other: int) -> bool:
        """Tell whether two spreads share a pocket."""
        return bool(self._positions(spread).mask & self._positions(other).mask)

    def _positions(self, spread: int) -> Positions:
        slot = self.book.slot_of.get(spread)
        return self.book.spreads[spread] if slot is None or not self._filled else self._filled[slot]

    def _fill(self, spread: int, parts: list[Positions]) -> None:
        self._filled = _with(self._filled or (), self.book.slot_of[spread], Positions.joined(parts))

    def empty(self, spread: int) -> None:
        """Take all chips out of a spread that changes."""
        self._fill(spread, [])

    def append(self, spread: int, other: int) -> None:
        """Add the chips of another spread to it."""
        self._fill(spread, [self._positions(spread), self._positions(other)])

    def came(self, spread: int) -> bool:
        """Tell whether a spread covers the pocket that has just come."""
        return bool(self._positions(spread).mask >> self.pocket & 1)

    def remember(self) -> None:
        """Add the spin to every memory."""
        pairs = zip(self.book.memories, self.memories, strict=True)
        self.memories = tuple([kind.after(memory, self.pocket) for kind, memory in pairs])

    def _recall(self, memory: int) -> tuple[Any, Any]:
        return self.book.memories[memory], self.memories[memory]

    def gap(self, memory: int, spread: int) -> int:
        """Return the spins since a spread came."""
        kind, past = self._recall(memory)
        return int(kind.gap(past, self._positions(spread).mask))

    def run(self, memory: int, spread: int) -> int:
        """Return the spins for which nothing else has come."""
        kind, past = self._recall(memory)
        return int(kind.gap(past, self._positions(spread).mask ^ self.book.everywhere))

    def count(self, memory: int, spread: int, spins: int) -> int:
        """Return how often a spread came in the last so many spins."""
        kind, past = self._recall(memory)
        return int(kind.count(past, self._positions(spread).mask, spins))

    def age(self, memory: int, spread: int, ago: int) -> int:
        """Return a number that is higher the longer a spread had not come `ago` spins ago, or else NEVER."""
        kind, past = self._recall(memory)
        return int(kind.age(past, self._positions(spread).mask, ago))

    def draw(self, count: int) -> int:
        """Return a random number below `count`."""
        return self._seat.draw(count)

    def shortlist(self, pick: int) -> Shortlist:
        """Return an empty list of offers to a pick."""
        return Shortlist(self.book.pickings[pick])

    def offer_all(self, offers: Shortlist, row: int) -> None:
        """Offer a row of options."""
        for option in self.book.rows[row]:
            offers.offer(option, True)

    def offer(self, offers: Shortlist, within: int, outside: int, row: int) -> None:
        """Offer those of a row that lie within one spread and outside another."""
        self._sift(offers, within, outside, self.book.rows[row])

    def offer_each(self, offers: Shortlist, within: int, outside: int, spread: int) -> None:
        """Offer each position of a spread, likewise."""
        chips = self._positions(spread).chips
        self._sift(offers, within, outside, [self.book.position_of[outcome] for outcome, _ in chips])

    def _sift(self, offers: Shortlist, within: int, outside: int, options: Sequence[int]) -> None:
        masks = self._positions(within).mask, self._positions(outside).mask
        for option in options:
            offers.offer(option, allowed(self._positions(self.watch_of(option)).mask, *masks))

    def watch_of(self, option: int) -> int:
        """Return the spread by which an option is ranked and dropped."""
        return self.book.choices[option][0]

    def bets_of(self, option: int) -> int:
        """Return the spread that an option stands for."""
        return self.book.choices[option][1]

    def holds(self, pick: int) -> int:
        """Return how many options a pick holds."""
        return len(self.held[pick])

    def held_at(self, pick: int, place: int) -> int:
        """Return one of them."""
        return self.held[pick][place]

    def hold(self, pick: int, place: int, option: int) -> None:
        """Replace one of them, or add one after the last."""
        self.held = _with(self.held, pick, _with(self.held[pick], place, option))

    def keep(self, pick: int, count: int) -> None:
        """Have a pick hold only its first so many options."""
        self.held = _with(self.held, pick, self.held[pick][:count])

    def list_bets(self, pick: int, spread: int) -> None:
        """Fill a spread with the bets of a pick's options."""
        self._fill(spread, [self._positions(self.bets_of(option)) for option in self.held[pick]])

    choose, drop_winners = choose, drop_winners
    relist = list_bets  # for a pick that holds what it held in the last round


def _with(values: tuple[T, ...], at: int, value: T) -> tuple[T, ...]:
    return (*values[:at], value, *values[at + 1 :])

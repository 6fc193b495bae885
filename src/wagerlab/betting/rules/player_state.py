"""What the player of a system file knows, and so what each name in the file stands for.

Exact analysis makes a state of each distinct set of attributes, so the player keeps only what the file reads:
not the peak but the distance below it, and a streak only as far as some rule tells it from a longer one.
Its attributes are immutable values, but for a built-in progression, so that it is quick to copy.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wagerlab.betting.progression import Progression
from wagerlab.betting.rules.arithmetic import evaluate
from wagerlab.betting.rules.definition import (
    ONE,
    RESULTS,
    Formula,
)
from wagerlab.betting.rules.memory import Gaps, Memory, Window
from wagerlab.betting.rules.playbook import Option, Playbook
from wagerlab.betting.rules.positions import Positions, target_of
from wagerlab.core.money import from_money
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin

# The quantities that are attributes of the player, and whether each is in ticks, whole or in hundredths.
_KEPT = {
    "stake": ("stake", "quantity"),
    "step": ("step", "quantity"),
    "spins": ("spins", "count"),
    "win streak": ("win_streak", "count"),
    "loss streak": ("loss_streak", "count"),
    "net": ("net", "money"),
    "cycle profit": ("cycle_profit", "money"),
    "drawdown": ("below_peak", "money"),
    "wagered": ("staked", "money"),
}


class Spun(NamedTuple):
    """What conditions can ask about the spin that has just ended."""

    spin: Spin
    result: int
    hit: bool | None  # None where no chip won or lost
    new_high: bool


class PlayerState(Player):
    """The attributes of a FilePlayer, and the methods that read them. Money is in ticks."""

    book: Playbook
    counters: tuple[int, ...]
    memories: tuple[Memory, ...]
    last_pocket: int | None  # or rather the first pocket after which the following bets are the same
    net: int
    below_peak: int
    staked: int
    spins: int
    win_streak: int
    loss_streak: int
    # These three hold only within a round.
    picked: tuple[Positions, ...] | None
    hit: bool | None
    spun: Spun | None
    # What starting again puts back. The stake and the step are in hundredths, as every quantity is.
    stage: int
    run: tuple[int, int]  # a result and how often in a row it has come, while a move waits for more
    stake: int
    step: int
    cycle_profit: int
    held: tuple[tuple[Option, ...], ...]
    progression: Progression | None

    def value(self, formula: Formula) -> int:
        """Return a quantity, in hundredths, or whether a condition holds."""
        return evaluate(formula, self._look_up)

    def positions(self, names: Iterable[str]) -> Positions:
        """Return the positions of bets and picks, as they stand for this round."""
        found, targets = [], self.book.targets
        for name in names:
            target = targets[name] if name in targets else target_of(self.book.layout, name)
            if isinstance(target, int):
                found.append((self.picked or ())[target])
            else:
                found.append(target if isinstance(target, Positions) else target[self.last_pocket])
        return Positions.joined(found)

    def mask(self, names: Sequence[str]) -> int:
        """Return the pockets of bets and picks."""
        return self.positions(names).mask if names else 0

    def watched(self, option: Option) -> int:
        """Return the pockets by which a pick's option is ranked and dropped."""
        return self.mask(option.choice.watch) if option.mask is None else option.mask

    def _look_up(self, name: Formula) -> int:
        book, op = self.book, name.op
        if op == "counter":
            return self.counters[name.value]
        if op in _KEPT:
            attribute, kind = _KEPT[op]
            value: int = getattr(self, attribute)
            return book.in_units(value) if kind == "money" else ONE * value if kind == "count" else value
        if op in ("bankroll", "profit", "start"):
            now = 0 if op == "start" else from_money(self.bankroll)
            return book.in_units({"bankroll": now, "profit": now - book.start, "start": book.start}[op])
        if op in ("gap", "run", "count"):
            return ONE * self._recall(name)
        assert self.spun is not None  # conditions stand only in rules
        match op:
            case "came":
                return bool(self.mask(name.bets) >> book.pocket_at[self.spun.spin.pocket] & 1)
            case "hit" | "miss":
                return self.spun.hit is (op == "hit")
            case "new high" | "at high":
                return self.spun.new_high if op == "new high" else not self.below_peak
        return self.spun.result == RESULTS[op]

    def _recall(self, name: Formula) -> int:
        at, mask = self.book.memory_of[name], self.mask(name.bets)
        kind, memory = self.book.memories[at], self.memories[at]
        if isinstance(kind, Window):
            return kind.counts(memory, [mask], self.value(name.args[0]) // ONE)[0]
        assert isinstance(kind, Gaps)
        return kind.gap(memory, mask if name.op == "gap" else mask ^ self.book.everywhere)

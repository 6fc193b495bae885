"""What a checked system file states, with every default and shorthand written out.

It names its bets and knows no wheel or unit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from wagerlab.betting.progression import Progression

WIN, PUSH, LOSS = 1, 0, -1
RESULTS = {"win": WIN, "push": PUSH, "loss": LOSS}
LONGEST_WINDOW = 1_000  # spins that `over`, `ago` and `count` may look back


class Formula(NamedTuple):
    """A quantity or a condition, as a tree.

    `op` is an operator such as `+` or `and`, a function such as `gap`, a name such as `cycle profit`, `came`
    for `hit X`, `number` with its `value`, or `counter` with the counter's place as its `value`. So
    `gap(red) > 2` is `>` with two `args`: a `gap` whose `bets` are `("red",)`, and the number 2.

    A counter for each position is read or changed by one of `OF_EACH`, with its place as the `value`: `own`
    for a bare `rung`, `of` with `bets` for `rung of red`, `sum`, `winners` and `losers`.
    """

    op: str
    args: tuple["Formula", ...] = ()
    value: Any = 0
    bets: tuple[str, ...] = ()

    @classmethod
    def number(cls, value: float) -> "Formula":
        """Return a plain number."""
        return cls("number", value=value if value % 1 else int(value))

    def parts(self) -> Iterator["Formula"]:
        """Yield this formula and all that are inside it."""
        yield self
        for arg in self.args:
            yield from arg.parts()


STAKE, STEP = Formula("stake"), Formula("step")
ALL = Formula.number(10**9)  # what a pick takes with take = "all"
OF_OWN_BETS = ("won", "lost")  # the conditions on what became of the player's own chips on some bets
OF_EACH = ("own", "of", "sum", "winners", "losers")


class Chip(NamedTuple):
    """So many units on a bet or a pick, while any `condition` holds. `place` is where the file says so."""

    bet: str
    units: Formula
    place: str
    condition: Formula | None = None

    def formulas(self) -> list[Formula]:
        """Return its units and any condition."""
        return [self.units, self.condition] if self.condition else [self.units]


class Change(NamedTuple):
    """One of the actions `set`, `multiply`, `add`, `max` and `min`, with what it changes and by what."""

    action: str
    values: tuple[tuple[Formula, Formula], ...]


class Actions(NamedTuple):
    """What a rule or a move does, in this order. `go` is a stage's place in the file."""

    restart: bool = False
    go: int | None = None
    reset: bool = False
    changes: tuple[Change, ...] = ()
    repick: bool = False
    leave: bool = False


class Rule(NamedTuple):
    """Actions that follow a spin if a condition holds. `text` is the condition as it was written."""

    place: str
    text: str
    condition: Formula | None
    actions: Actions
    carries_on: bool

    def formulas(self) -> list[Formula]:
        """Return its condition, its amounts, and the positions whose counters it changes."""
        found = [self.condition] if self.condition else []
        for name, by in (pair for change in self.actions.changes for pair in change.values):
            found += [name, by] if name.op in OF_EACH else [by]
        return found


class Move(NamedTuple):
    """What a stage does on a result that has come `after` so many times in a row."""

    result: int
    after: int
    actions: Actions


class Stage(NamedTuple):
    """Chips, whether they are only on paper, and what follows a spin."""

    name: str
    chips: tuple[Chip, ...]
    paper: bool = False
    moves: tuple[Move, ...] = ()
    rules: tuple[Rule, ...] = ()


class Choice(NamedTuple):
    """Something that a pick may choose: the bets whose record is ranked, and those that then get chips."""

    watch: tuple[str, ...]
    bets: tuple[str, ...]


class Pick(NamedTuple):
    """A named choice of positions. A plain name in `source` is a kind of position, a bet or a pick.

    A bet such as `neighbours hot 2` is a pick too, of the pockets within `hot` with so many `neighbours`.
    """

    name: str
    source: tuple[str | Choice, ...]
    within: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()
    by: str | None = None
    take: Formula = ALL
    look_back: Formula = Formula.number(1)  # `over` for hot and cold, and `ago` for latest
    at_least: Formula = Formula.number(0)
    hold: bool = False
    drop: bool = False
    grows: bool = False  # and so holds
    apart: bool = False
    touching: tuple[str, ...] = ()
    empty_on_zero: bool = False
    neighbours: int = 0

    def names(self) -> list[str]:
        """Return the kinds, bets and picks that it names."""
        names = [*self.within, *self.outside, *self.touching]
        for item in self.source:
            names += [*item.watch, *item.bets] if isinstance(item, Choice) else [item]
        return names


class Counter(NamedTuple):
    """A named number, its start as it was written and as a formula, and whether a restart keeps it.

    With kinds of position or bets in `each`, it has a value for each of their positions.
    """

    name: str
    written: float | str
    start: Formula
    kept: bool
    each: tuple[str | Choice, ...] = ()


class Wait(NamedTuple):
    """Sitting out the first `spins`, and then until `result` has come `length` times in a row on paper.

    It waits anew after a bet with one of the results in `again` and, with `on_restart`, on starting again.
    """

    spins: int = 0
    length: int = 0
    result: int = LOSS
    on: tuple[Chip, ...] = ()
    again: tuple[int, ...] = ()
    on_restart: bool = False


class StakeList(NamedTuple):
    """A progression that is a list. The result `advance` moves on; `back` is None to start again."""

    stakes: tuple[float, ...]
    advance: int
    back: int | None
    at_end: str


class NamedProgression(NamedTuple):
    """A built-in progression with its parameters. `turned_round` swaps its wins and losses."""

    player: type["Progression"]
    arguments: tuple[tuple[str, object], ...] = ()
    turned_round: bool = False


@dataclass(frozen=True, eq=False)
class Definition:
    """A whole system. The short form has one stage, in which a chip with no `bet` is on what `--on` names."""

    stages: tuple[Stage, ...]
    wait: Wait
    progression: StakeList | NamedProgression | None = None
    rules: tuple[Rule, ...] = ()
    counters: tuple[Counter, ...] = ()
    picks: tuple[Pick, ...] = ()
    reset_on: str | None = None

    @cached_property
    def money_read(self) -> frozenset[str]:
        """Which of `bankroll`, `peak`, `start` and `profit` it uses, in play or in a counter's start."""
        parts = [*self.parts(), *(part for counter in self.counters for part in counter.start.parts())]
        return frozenset(part.op for part in parts) & {"bankroll", "peak", "start", "profit"}

    @cached_property
    def progression_owns_stake(self) -> bool:
        """Whether `stake` is the progression's. It is a second multiplier if a rule does more than cap it."""
        on_stake = [(c.action, by) for c in self.changes() for name, by in c.values if name == STAKE]
        mild = all(action == "max" or (action, by) == ("set", Formula.number(1)) for action, by in on_stake)
        return mild and self.progression is not None

    def chips(self) -> list[Chip]:
        """Return the chips of every stage, and those that a wait watches."""
        return [*(chip for stage in self.stages for chip in stage.chips), *self.wait.on]

    def all_rules(self) -> list[Rule]:
        """Return the file's rules and those of every stage."""
        return [*self.rules, *(rule for stage in self.stages for rule in stage.rules)]

    def changes(self) -> list[Change]:
        """Return what every rule and every move changes."""
        moves = [move.actions for stage in self.stages for move in stage.moves]
        return [
            change for each in (*moves, *(r.actions for r in self.all_rules())) for change in each.changes
        ]

    def before_spin(self) -> list[Formula]:
        """Return the quantities and conditions that picks and chips work out."""
        of_picks = [formula for pick in self.picks for formula in (pick.take, pick.look_back, pick.at_least)]
        return [*of_picks, *(formula for chip in self.chips() for formula in chip.formulas())]

    def formulas(self) -> list[Formula]:
        """Return every quantity and condition that is worked out during play."""
        return [*self.before_spin(), *(formula for rule in self.all_rules() for formula in rule.formulas())]

    def parts(self) -> list[Formula]:
        """Return those with all that is inside them."""
        return [part for formula in self.formulas() for part in formula.parts()]

    def names(self) -> set[str]:
        """Return the bets, picks and kinds of position that chips, formulas and picks name."""
        named = {name for part in self.parts() for name in part.bets} | {chip.bet for chip in self.chips()}
        return named | {name for pick in self.picks for name in pick.names()}

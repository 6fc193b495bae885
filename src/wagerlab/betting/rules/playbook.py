"""A system made ready for one layout, unit and bankroll, so that a round only looks things up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from wagerlab.betting.rules.arithmetic import COMPARISONS, Undefined, evaluate
from wagerlab.betting.rules.definition import LONGEST_WINDOW, ONE, Choice, Definition, Formula, Pick, Stage
from wagerlab.betting.rules.memory import Gaps, Latest, Window, groups_of
from wagerlab.betting.rules.narrowing import narrowed
from wagerlab.betting.rules.positions import KINDS, Positions, Target, names_of_kind, target_of, union
from wagerlab.betting.rules.positions import masks as position_masks
from wagerlab.core.constant import Constant
from wagerlab.core.errors import RuleError
from wagerlab.core.money import CENT, to_ticks
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import Outcome

MOST_CHIPS = 5_000  # that one pick may place
_UNBOUNDED = 1 << 62
_COUNTED = ("spins", "win streak", "loss streak", "gap", "run")
_OF_HISTORY = ("gap", "run", "count")


class _Varies(Exception):
    """A formula's value changes during a session."""


@dataclass(frozen=True, slots=True)
class Option(Constant):
    """Something that a pick may choose. `mask` has the pockets that it watches, or None if those change."""

    choice: Choice
    mask: int | None


def chip_ticks(size: int, scale: int) -> int:
    """Return a chip, rounded down to the cent but never to nothing.

    `size` is its amount at a stake of 1, in hundredths of a tick, and `scale` the stake, in ten-thousandths.
    """
    return size * scale // (ONE**3 * CENT) * CENT or CENT


class Playbook(Constant):
    """All that the players of one system share. Get it from `playbook_of`.

    `targets` has the positions behind each name. `options` has what each pick chooses among, where a plain
    name stands for positions that change. `memories` says what is remembered of past spins, and `memory_of`
    which of those a pick or a formula reads. `reads` has each name that a formula uses.
    """

    def __init__(self, system: Definition, layout: Layout, unit: int, on: str, start: int) -> None:
        parts = system.parts()
        for_all = [name for part in parts for name in part.bets]
        for_all += [name for pick in system.picks for name in _bets_in(pick)]
        if layout.wheel:
            self.pocket_at = {pocket: at for at, pocket in enumerate(layout.pockets)}
        else:
            picks = {pick.name for pick in system.picks}
            placed = [chip.bet or on for chip in system.chips() if chip.bet not in picks]
            layout = table = narrowed(layout, [name for name in for_all if name not in picks], placed)
            self.pocket_at = table.pocket_at
        self.system, self.layout, self.unit, self.start = system, layout, unit, start
        self.everywhere = (1 << len(layout.pockets)) - 1
        self.reads = frozenset(part.op for part in parts)
        self.keeps_net = any(part.op == "net" for formula in system.before_spin() for part in formula.parts())
        self.keeps_cycle = system.reset_on == "cycle profit" or "cycle profit" in self.reads
        self.keeps_peak = system.reset_on == "new high" or bool(
            {"new high", "at high", "drawdown"} & self.reads
        )
        changes = [change for rule in system.all_rules() for change in rule.actions.changes]
        self._changed = {changed for change in changes for changed, _ in change.values}
        self.counters: list[int] = []
        for counter in system.counters:
            self.counters.append(self._at_start(counter.start, f"counters.{counter.name}"))

        self.targets: dict[str, Target] = {pick.name: at for at, pick in enumerate(system.picks)}
        if any(not chip.bet for chip in system.chips()):
            self.targets[""] = target_of(layout, on)
        self._learn([*for_all, *(chip.bet for chip in system.chips())])
        self.options = [self._options(pick) for pick in system.picks]
        self._known_parts: dict[tuple[int, bool], list[int]] = {}
        self.most_chips: list[int] = []
        for at in range(len(system.picks)):
            self.most_chips.append(self._most_chips(at))
        self.alike = [self._alike(for_all, stage) for stage in system.stages]

        self._most = self._furthest_counts()
        self.memories: list[Gaps | Latest | Window] = []
        self.memory_of: dict[Formula | int, int] = {}
        for part in (part for part in parts if part.op in _OF_HISTORY):
            self._remember(part, self._memory_of_formula(part))
        for at, pick in enumerate(system.picks):
            if pick.by not in (None, "random"):
                self._remember(at, self._memory_of_pick(pick, self.options[at]))

    def constant(self, formula: Formula) -> int | None:
        """Return a formula's value if it is the same all through a session, as an unchanged counter is."""

        def look_up(name: Formula) -> int:
            if name.op == "counter" and name not in self._changed:
                return self.counters[name.value]
            if name.op == "start":
                return self.in_units(self.start)
            raise _Varies

        try:
            return evaluate(formula, look_up)
        except (_Varies, Undefined):
            return None

    def in_units(self, ticks: int) -> int:
        """Return money as a quantity: in hundredths of the unit, rounded down."""
        return ticks * ONE // self.unit

    def size(self, units: int) -> int:
        """Return a chip of so many hundredths of a unit, in hundredths of a tick."""
        size = units * self.unit
        return chip_ticks(size, ONE * ONE) * ONE if self.system.rounds_each_step else size

    def most(self, name: Formula) -> int:
        """Return how far a streak, a gap or the spins must be counted: 0 if no formula reads it."""
        return self._most.get(name, 0)

    def fixed_mask(self, names: Iterable[str]) -> int | None:
        """Return the pockets of these bets, or None if one of them changes from spin to spin."""
        found = [self.targets[name] for name in names]
        fixed = [target.mask for target in found if isinstance(target, Positions)]
        return union(fixed) if len(fixed) == len(found) else None

    def _parts(self, names: Iterable[str], by_position: bool = False) -> list[int]:
        """Return sets of pockets from which all that these bets and picks can ever cover is put together."""
        found: list[int] = []
        for target in (self.targets[name] for name in names):
            if isinstance(target, int):
                found += self._parts_of_pick(target, by_position)
                continue
            for each in [target] if isinstance(target, Positions) else target.values():
                covers = position_masks(self.layout)
                found += [covers[outcome] for outcome, _ in each.chips] if by_position else [each.mask]
        return list(dict.fromkeys(found))

    def _parts_of_pick(self, at: int, by_position: bool) -> list[int]:
        if (at, by_position) not in self._known_parts:  # picks that name each other would multiply the work
            found = self._known_parts[at, by_position] = []
            for option in self.options[at]:
                if isinstance(option, Option):
                    found += self._parts(option.choice.bets, by_position)
                else:  # each position of a name that changes is an option of its own
                    found += self._parts([option], by_position=True)
        return self._known_parts[at, by_position]

    def chips_in(self, name: str) -> int:
        """Return the most chips that a bet or a pick can stand for."""
        target = self.targets[name]
        if isinstance(target, int):
            return self.most_chips[target]
        return max(
            len(each.chips) for each in ([target] if isinstance(target, Positions) else target.values())
        )

    def outcomes(self) -> list[Outcome]:
        """Return every position that a chip of this system can be on."""
        names = [chip.bet for chip in self.system.chips()]
        if any(isinstance(self.targets[name], int) for name in names):  # a pick's bets are among all names
            names = list(self.targets)
        found: list[Positions] = []
        for target in (self.targets[name] for name in names):
            if not isinstance(target, int):
                found += [target] if isinstance(target, Positions) else target.values()
        return list(dict.fromkeys(outcome for positions in found for outcome, _ in positions.chips))

    def pocket_marks(self) -> tuple[int, ...]:
        """Return a number for each pocket. Two with the same are told apart only by the bets on them."""
        system = self.system
        imagined = [stage.chips for stage in system.stages if stage.paper or system.wait.length]
        names = [chip.bet for chips in (*imagined, system.wait.on) for chip in chips]
        names += [name for part in system.parts() for name in part.bets]
        masks = [self.fixed_mask([name]) for name in names]
        for pick, options in zip(system.picks, self.options, strict=True):
            masks += [None if isinstance(each, str) else each.mask for each in options if pick.drop]
        rows = [self._groups(masks), *(memory.groups for memory in self.memories), *filter(None, self.alike)]
        marks = list(zip(*rows, strict=True))
        return tuple(map(marks.index, marks))

    def _at_start(self, formula: Formula, place: str) -> int:
        known = {"stake": ONE, "step": ONE, **dict.fromkeys(("bankroll", "start"), self.in_units(self.start))}
        try:
            return evaluate(
                formula,
                lambda name: self.counters[name.value] if name.op == "counter" else known.get(name.op, 0),
            )
        except Undefined as error:
            raise RuleError(place, str(error)) from None

    def _learn(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.targets:
                self.targets[name] = target_of(self.layout, name)

    def _options(self, pick: Pick) -> list[Option | str]:
        options: list[Option | str] = []
        for item in pick.source:
            if isinstance(item, Choice):
                options.append(Option(item, self.fixed_mask(item.watch)))
                continue
            names = names_of_kind(self.layout, item) if item in KINDS else [item]
            self._learn(names)
            for name in names:
                mask = self.fixed_mask([name])
                options.append(name if mask is None else Option(Choice((name,), (name,)), mask))
        return options

    def _most_chips(self, at: int) -> int:
        pick, sizes = self.system.picks[at], list[int]()
        for option in self.options[at]:
            if isinstance(option, str):
                sizes += [1] * self.chips_in(option)
            else:
                sizes.append(sum(map(self.chips_in, option.choice.bets)))
        take = self.constant(pick.take)
        most = sum(sorted(sizes, reverse=True)[: len(sizes) if take is None else max(0, take // ONE)])
        if max(most, len(sizes)) > MOST_CHIPS:
            raise RuleError(f"picks.{pick.name}", f"A pick may have at most {MOST_CHIPS:,} positions.")
        return most

    def _alike(self, for_all: list[str], stage: Stage) -> list[int | None] | None:
        """Return for each pocket the first that leads to the same bets, if a stage follows the last spin."""
        names = {*for_all, *(chip.bet for chip in (*stage.chips, *self.system.wait.on))}
        following = [t for name in names if not isinstance(t := self.targets[name], Positions | int)]
        first: dict[tuple[Positions, ...], int | None] = {}
        pockets = (None, *range(len(self.layout.pockets)))
        alike = [first.setdefault(tuple(target[at] for target in following), at) for at in pockets]
        return alike[1:] if following else None

    def _furthest_counts(self) -> dict[Formula, int]:
        """Return how far to count each. For `loss streak >= 3` it is 4, as longer streaks look the same."""
        most: dict[Formula, int] = {}

        def visit(formula: Formula, bound: int | None) -> None:
            if formula.op in _COUNTED:
                needed = _UNBOUNDED if bound is None else bound // ONE + 1
                most[formula] = max(most.get(formula, 0), needed)
            for arg, other in zip(formula.args, reversed(formula.args), strict=True):
                visit(arg, self.constant(other) if formula.op in COMPARISONS else None)

        for formula in self.system.formulas():
            visit(formula, None)
        return most

    def _remember(self, reader: Formula | int, memory: Gaps | Latest | Window) -> None:
        if memory not in self.memories:
            self.memories.append(memory)
        self.memory_of[reader] = self.memories.index(memory)

    def _groups(self, masks: Sequence[int | None]) -> tuple[int, ...]:
        fixed = [mask for mask in masks if mask is not None]
        return groups_of(fixed if len(fixed) == len(masks) else None, len(self.layout.pockets))

    def _reach(self, spins: Formula) -> int:
        """Return how many spins a window must keep. One past the limit shows that the limit is passed."""
        known = self.constant(spins)
        return LONGEST_WINDOW + 1 if known is None or known // ONE > LONGEST_WINDOW else max(1, known // ONE)

    def _memory_of_formula(self, formula: Formula) -> Gaps | Window:
        if (mask := self.fixed_mask(formula.bets)) is None:
            parts = [*self._parts(formula.bets), self.everywhere]
        else:  # a run is the gap of all the other pockets
            parts = [mask ^ self.everywhere if formula.op == "run" else mask]
        if formula.op == "count":
            return Window(self._groups(parts), self._reach(formula.args[0]))
        return Gaps(self._groups(parts), self.most(formula))

    def _memory_of_pick(self, pick: Pick, options: list[Option | str]) -> Gaps | Latest | Window:
        masks = [None if isinstance(option, str) else option.mask for option in options]
        within, outside = self.fixed_mask(pick.within), self.fixed_mask(pick.outside)
        settled = within is not None and outside is not None and None not in masks
        if settled:
            masks = [mask for mask in masks if allowed(mask or 0, within or self.everywhere, outside or 0)]
        groups = self._groups(masks)
        if pick.by == "sleeping":
            at_least = self.constant(pick.at_least)
            return Gaps(groups, _UNBOUNDED if at_least is None else max(0, -(-at_least // ONE)))
        if pick.by != "latest":
            return Window(groups, self._reach(pick.look_back))
        take, reach = self.constant(pick.take), self._reach(pick.look_back)
        apart = sum(mask or 0 for mask in masks) == union(mask or 0 for mask in masks)
        keep = take // ONE if settled and take is not None and (take == ONE or apart) else len(groups)
        return Latest(groups, max(0, keep), reach if reach > LONGEST_WINDOW else reach - 1)


def _bets_in(pick: Pick) -> list[str]:
    """Return the bets and picks that a pick names, without the kinds of position."""
    return pick._replace(source=tuple(item for item in pick.source if item not in KINDS)).names()


def allowed(mask: int, within: int, outside: int) -> bool:
    """Tell whether pockets lie wholly inside `within` and touch none of `outside`."""
    return not mask & ~within and not mask & outside


@lru_cache(maxsize=32)
def playbook_of(system: Definition, layout: Layout, unit: Decimal, on: str, start: Decimal) -> Playbook:
    """Return a system's playbook, given the wheel, `--unit`, `--on` and the starting bankroll."""
    return Playbook(system, layout, to_ticks(unit), on, to_ticks(start))

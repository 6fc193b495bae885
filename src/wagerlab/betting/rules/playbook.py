"""A system made ready for one layout, unit and bankroll, so that a round only looks things up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wagerlab.betting.rules.arithmetic import COMPARISONS, Undefined, ceil, evaluate, whole
from wagerlab.betting.rules.definition import (
    LONGEST_WINDOW,
    OF_OWN_BETS,
    STAKE,
    Choice,
    Definition,
    Formula,
    Pick,
    Stage,
)
from wagerlab.betting.rules.memory import Gaps, Latest, Window, groups_of
from wagerlab.betting.rules.narrowing import narrowed
from wagerlab.betting.rules.picks import Picking
from wagerlab.betting.rules.positions import KINDS, Positions, Target, cases, names_of_kind, target_of, union
from wagerlab.betting.rules.positions import masks as position_masks
from wagerlab.betting.rules.reach import Reach, names_in, outside_each
from wagerlab.core.constant import Constant
from wagerlab.core.errors import RuleError
from wagerlab.core.messages import Message
from wagerlab.core.money import TICKS
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import ZEROS, Outcome

MOST_CHIPS = 5_000  # that one pick may place
_UNBOUNDED = 1 << 62
_MODEST = 1e9  # among numbers this small, adding 1 is never lost to rounding or to a comparison's tolerance
_COUNTED = ("spins", "shooters", "win streak", "loss streak", "gap", "run")
_OF_HISTORY = ("gap", "run", "count")


class _Varies(Exception):
    """A formula's value changes during a session."""


class Option(NamedTuple):
    """Something that a pick may choose. `mask` has the pockets that it watches, or None if those change."""

    watch: tuple[str, ...]
    bets: tuple[str, ...]
    mask: int | None


class Playbook(Constant):
    """All that the players of one system share. Takes the layout, the unit, `--on` and the first bankroll.

    `targets` has the positions behind each name. `options` has what each pick chooses among, where a plain
    name stands for positions that change. `memories` says what is remembered of past spins, and `memory_of`
    which of those a pick or a formula reads. `reads` has each name that a formula uses, and `reads_first`
    those that are used before a spin.

    A script names a list of chips by its place in `spreads`. Those that change from round to round are
    *slots*, and `rooms` says how many chips each may hold; `slots` has each pick's. It names an option by its
    place in `choices`, which has the spread that is watched and the one that is bet. The first spreads and
    choices are the single positions, and `each` has those of every counter that has a value for each.
    """

    def __init__(self, system: Definition, layout: Layout, unit: int, on: str, start: int) -> None:
        self.arguments, parts = (system, layout, unit, on, start), system.parts()
        for_all = [name for part in parts for name in part.bets]
        for_all += [name for pick in system.picks for name in _bets_in(pick)]
        self.named = set(for_all)  # by formulas and picks
        of_counters = [name for counter in system.counters for name in names_in(counter.each, layout)]
        for place, cause in outside_each(system, layout) if of_counters else ():
            raise RuleError(place, cause)
        if layout.wheel:
            self.pocket_at = {pocket: at for at, pocket in enumerate(layout.pockets)}
        else:
            picks = {pick.name for pick in system.picks}
            placed = [chip.bet or on for chip in system.chips() if chip.bet not in picks]
            if layout.real_only:
                _require_real(system, layout, on)
            layout = table = narrowed(layout, [n for n in (*for_all, *of_counters) if n not in picks], placed)
            self.pocket_at = table.pocket_at
        self.system, self.layout, self.unit, self.start = system, layout, unit, start
        self.everywhere = (1 << len(layout.pockets)) - 1
        self.reads = frozenset(part.op for part in parts)
        self.reads_first = frozenset(part.op for formula in system.before_spin() for part in formula.parts())
        self.judges_chips = bool({"winners", "losers", *OF_OWN_BETS} & self.reads)
        self.keeps_cycle = system.reset_on == "cycle profit" or "cycle profit" in self.reads
        of_peak = {"new high", "at high", "drawdown", "peak"}
        self.keeps_peak = system.reset_on == "new high" or bool(of_peak & self.reads)
        self.changed = {changed for change in system.changes() for changed, _ in change.values}
        self.changed -= {STAKE} if system.progression_owns_stake else set()
        self.reach = Reach(system, layout)
        self.zeros = sum(1 << at for at, name in enumerate(layout.pockets) if layout.wheel and name in ZEROS)
        self.counters: list[float] = []
        for counter in system.counters:
            self.counters.append(self._at_start(counter.start, f"counters.{counter.name}"))

        self.targets: dict[str, Target] = {pick.name: at for at, pick in enumerate(system.picks)}
        if any(not chip.bet for chip in system.chips()):
            self.targets[""] = target_of(layout, on)
        self._learn([*for_all, *of_counters, *(chip.bet for chip in system.chips())])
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
        self.latest = {at: latest for at in range(len(system.picks)) if (latest := self._just_the_latest(at))}
        for at, pick in enumerate(system.picks):
            if pick.by not in (None, "random") and at not in self.latest:
                self._remember(at, self._memory_of_pick(pick, self.options[at]))
            if pick.empty_on_zero and self.zeros and at not in self.latest:
                groups = self._groups([self.zeros, self.everywhere])
                self._remember(Formula("zero", value=at), Latest(groups, 1, self._delay(pick)))
        self.pickings = [self._picking(at) for at in range(len(system.picks))]
        self.unheld = {at for at, pick in enumerate(system.picks) if not pick.hold and at not in self.latest}

        self.position_of = {outcome: at for at, outcome in enumerate(self._positions_in(self.targets))}
        self.spreads = [Positions.of(layout, ((outcome, 1),)) for outcome in self.position_of]
        self.choices = [(at, at) for at in self.position_of.values()]
        self.each = {
            at: [self.position_of[outcome] for outcome in self.reach.of_counter(counter)]
            for at, counter in enumerate(system.counters)
            if counter.each
        }
        self._numbers: dict[Positions | str, int] = {each: at for at, each in enumerate(self.spreads)}
        self.rows: list[range] = []  # of choices that a pick is offered together
        self.row_of: dict[int, int] = {}  # for each pick that has all its options in one
        self.rooms: list[int] = []
        self.slot_of: dict[int, int] = {}  # each slot's place in `rooms`
        self.slots = [self.slot(most) for most in self.most_chips]

    def spread(self, positions: Positions) -> int:
        """Return the number of the spread with these chips."""
        if positions not in self._numbers:
            self._numbers[positions] = len(self.spreads)
            self.spreads.append(positions)
        return self._numbers[positions]

    def following(self, name: str) -> int:
        """Return the first spread of a bet that follows the last spin. One for each pocket comes after it."""
        if name not in self._numbers:
            self._numbers[name] = len(self.spreads)
            self.spreads += cases(self.targets[name])
        return self._numbers[name]

    def slot(self, room: int) -> int:
        """Return the number of a new spread that may hold any so many chips."""
        self.slot_of[len(self.spreads)] = len(self.rooms)
        self.rooms.append(room)
        self.spreads.append(Positions())
        return len(self.spreads) - 1

    def constant(self, formula: Formula) -> float | None:
        """Return a formula's value if it is the same all through a session, as an unchanged counter is."""

        def look_up(name: Formula) -> float:
            if name.op == "counter" and name not in self.changed:
                return self.counters[int(name.value)]
            if name.op in ("start", "unit"):
                return self.start / self.unit if name.op == "start" else self.unit / TICKS
            raise _Varies

        try:
            return evaluate(formula, look_up)
        except (_Varies, Undefined):
            return None

    def most(self, name: Formula) -> int:
        """Return how far a streak, a gap or the spins must be counted: 0 if no formula reads it."""
        return self._most.get(name, 0)

    def ceilings(self) -> dict[int, int]:
        """Return for each counter that only counts up or is set a value that plays as any higher one does.

        That is 3 for a counter that is read only by `reds >= 2`, and 0 for one that is never read.
        """
        may_fall = {
            name
            for action, values in self.system.changes()
            for name, by in values
            if action != "set" and not (action == "add" and (self.constant(by) or 0) > 0)
        }
        counters = [Formula("counter", value=at) for at in range(len(self.counters)) if at not in self.each]
        return {c.value: self.most(c) for c in counters if c not in may_fall and self.most(c) < _MODEST}

    def fixed(self, names: Iterable[str]) -> Positions | None:
        """Return the positions of these bets, or None if one of them changes from spin to spin."""
        found = [self.targets[name] for name in names]
        fixed = [target for target in found if isinstance(target, Positions)]
        return Positions.joined(fixed) if len(fixed) == len(found) else None

    def fixed_mask(self, names: Iterable[str]) -> int | None:
        """Return their pockets, likewise."""
        return None if (fixed := self.fixed(names)) is None else fixed.mask

    def _parts(self, names: Iterable[str], by_position: bool = False) -> list[int]:
        """Return sets of pockets from which all that these bets and picks can ever cover is put together."""
        found: list[int] = []
        for target in (self.targets[name] for name in names):
            if isinstance(target, int):
                found += self._parts_of_pick(target, by_position)
                continue
            for each in cases(target):
                covers = position_masks(self.layout)
                found += [covers[outcome] for outcome, _ in each.chips] if by_position else [each.mask]
        return list(dict.fromkeys(found))

    def _parts_of_pick(self, at: int, by_position: bool) -> list[int]:
        if (at, by_position) not in self._known_parts:  # picks that name each other would multiply the work
            found = self._known_parts[at, by_position] = []
            for option in self.options[at]:
                if isinstance(option, Option):
                    found += self._parts(option.bets, by_position)
                else:  # each position of a name that changes is an option of its own
                    found += self._parts([option], by_position=True)
        return self._known_parts[at, by_position]

    def chips_in(self, name: str) -> int:
        """Return the most chips that a bet or a pick can stand for."""
        target = self.targets[name]
        return (
            self.most_chips[target] if isinstance(target, int) else max(len(c.chips) for c in cases(target))
        )

    def outcomes(self) -> list[Outcome]:
        """Return every position that a chip of this system can be on."""
        names = [chip.bet for chip in self.system.chips()]
        picked = any(
            isinstance(self.targets[name], int) for name in names
        )  # a pick's bets are among all names
        return self._positions_in(self.targets if picked else names)

    def _positions_in(self, names: Iterable[str]) -> list[Outcome]:
        found = [case for name in names for case in cases(self.targets[name])]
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
        masks += [self.spreads[position].mask for positions in self.each.values() for position in positions]
        rows = [self._groups(masks), *(memory.groups for memory in self.memories), *filter(None, self.alike)]
        marks = list(zip(*rows, *self.latest.values(), strict=True))
        return tuple(map({mark: at for at, mark in enumerate(marks)}.__getitem__, marks))

    def _at_start(self, formula: Formula, place: str) -> float:
        known = dict.fromkeys(("bankroll", "start", "peak"), self.start / self.unit)
        known |= {"stake": 1.0, "step": 1.0, "unit": self.unit / TICKS}

        def look_up(name: Formula) -> float:
            if name.op not in ("counter", "of", "sum"):
                return known.get(name.op, 0.0)
            summed = self.reach.of_counter(self.system.counters[name.value]) if name.op == "sum" else [0]
            return float(self.counters[name.value] * len(summed))

        try:
            return evaluate(formula, look_up)
        except Undefined as error:
            raise error.at(place) from None

    def _learn(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.targets:
                self.targets[name] = target_of(self.layout, name)

    def _options(self, pick: Pick) -> list[Option | str]:
        options: list[Option | str] = []
        for item in pick.source:
            if isinstance(item, Choice):
                options.append(Option(*item, self.fixed_mask(item.watch)))
                continue
            names = names_of_kind(self.layout, item) if item in KINDS else [item]
            self._learn(names)
            for name in names:
                mask = self.fixed_mask([name])
                bet = f"neighbours {name} {pick.neighbours}" if pick.neighbours else name
                self._learn([bet])
                options.append(name if mask is None else Option((name,), (bet,), mask))
        if pick.touching and (touched := self.fixed_mask(pick.touching)) is not None:
            options = [o for o in options if isinstance(o, str) or o.mask is None or o.mask & touched]
        filters = self.fixed_mask(pick.within) or self.everywhere, self.fixed_mask(pick.outside) or 0
        return [each for each in options if isinstance(each, str) or allowed(each.mask or 0, *filters)]

    def settled(self, pick: Pick, options: list[Option | str]) -> list[Option] | None:
        """Return a pick's options if the same ones pass its filters on every spin."""
        fixed = [option for option in options if isinstance(option, Option) and option.mask is not None]
        filters = self.fixed([*pick.within, *pick.outside, *pick.touching])
        return fixed if len(fixed) == len(options) and filters else None

    def _just_the_latest(self, at: int) -> list[Positions | None]:
        """Return the bets after each pocket, if this is the commonest pick: the latest of fixed options."""
        pick = self.system.picks[at]
        numbers, options = (
            (self.constant(pick.take), self.constant(pick.look_back)),
            self.settled(pick, self.options[at]),
        )
        if pick.by != "latest" or numbers != (1, 1) or pick.drop or pick.grows or not options:
            return []
        bets = [(option.mask or 0, self.fixed(option.bets)) for option in options]
        bets[:0] = [(self.zeros, Positions())] * pick.empty_on_zero
        pockets = range(len(self.layout.pockets)) if all(each for _, each in bets) else ()
        return [next((each for mask, each in bets if mask >> pocket & 1), None) for pocket in pockets]

    def fixed_bets(self, at: int) -> list[Positions] | None:
        """Return the bets of each of a pick's options, if none of them changes from spin to spin."""
        bets = [None if isinstance(option, str) else self.fixed(option.bets) for option in self.options[at]]
        return None if None in bets else [each for each in bets if each]

    def bets_singly(self, at: int) -> bool:
        """Tell whether each of a pick's options is one chip, on a position of its own."""
        bets = self.fixed_bets(at) or [Positions()]
        return len(set(bets)) == len(bets) and all([count for _, count in each.chips] == [1] for each in bets)

    def asked_of(self, memory: int) -> list[int | None]:
        """Return the sets of pockets that a memory is asked about, with None for any that changes."""
        asked: list[int | None] = []
        for reader in (reader for reader, at in self.memory_of.items() if at == memory):
            if isinstance(reader, Formula):
                asked.append(None if reader.op in ("run", "zero") else self.fixed_mask(reader.bets))
            else:
                asked += [None if isinstance(each, str) else each.mask for each in self.options[reader]]
        return asked

    def _picking(self, at: int) -> Picking:
        pick = self.system.picks[at]
        most = len(self._sizes(at))
        memory, taken = self.memory_of.get(at, 0), self._taken(pick, most)
        return Picking(at, pick.by, memory, most, taken, pick.grows, pick.apart)

    def _taken(self, pick: Pick, options: int) -> int:
        """Return the most that a pick takes of so many options."""
        take = self.constant(pick.take)
        return options if take is None else max(0, min(whole(take), options))

    def _sizes(self, at: int) -> list[int]:
        """Return the most chips of each option that a pick can hold at once."""
        sizes = list[int]()
        for option in self.options[at]:
            if isinstance(option, str):  # a growing pick gathers positions from one spin after another
                gathered = len(self.reach.of([option])) if self.system.picks[at].grows else 0
                sizes += [1] * max(self.chips_in(option), gathered)
            else:
                sizes.append(sum(map(self.chips_in, option.bets)))
        return sizes

    def _most_chips(self, at: int) -> int:
        pick, sizes = self.system.picks[at], self._sizes(at)
        most = sum(sorted(sizes, reverse=True)[: self._taken(pick, len(sizes))])
        if max(most, len(sizes)) > MOST_CHIPS:
            cause = Message("too-many", "A pick may have at most {most:,} positions.", most=MOST_CHIPS)
            raise RuleError(f"picks.{pick.name}", cause)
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

        def visit(formula: Formula, bound: float | None) -> None:
            if formula.op in (*_COUNTED, "counter"):
                needed = _UNBOUNDED if bound is None else max(1, whole(bound) + 1)
                most[formula] = max(most.get(formula, 0), needed)
            for at, (arg, other) in enumerate(zip(formula.args, reversed(formula.args), strict=True)):
                if formula.op in COMPARISONS:
                    visit(arg, self.constant(other))
                elif formula.op == "+" and bound is not None and (added := self.constant(other)) is not None:
                    visit(arg, bound - added + 1 if abs(added) < _MODEST else None)
                else:
                    visit(arg, len(formula.args) if (formula.op, at) == ("at", 0) else None)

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
        return LONGEST_WINDOW + 1 if known is None or whole(known) > LONGEST_WINDOW else max(1, whole(known))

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
        groups = self._groups(masks)
        if pick.by == "sleeping":
            at_least = self.constant(pick.at_least)
            return Gaps(groups, _UNBOUNDED if at_least is None else max(0, whole(ceil(at_least))))
        if pick.by != "latest":
            return Window(groups, self._reach(pick.look_back))
        take, sifts = self.constant(pick.take), pick.grows or pick.apart or not self.settled(pick, options)
        apart = sum(mask or 0 for mask in masks) == union(mask or 0 for mask in masks)
        keep = whole(take) if not sifts and take is not None and (take == 1 or apart) else len(groups)
        return Latest(groups, max(0, keep), self._delay(pick))

    def _delay(self, pick: Pick) -> int:
        reach = self._reach(pick.look_back)
        return reach if reach > LONGEST_WINDOW else reach - 1


def _bets_in(pick: Pick) -> list[str]:
    """Return the bets and picks that a pick names, without the kinds of position."""
    return pick._replace(source=tuple(item for item in pick.source if item not in KINDS)).names()


def _require_real(system: Definition, layout: Layout, on: str) -> None:
    """Refuse to watch or imagine a bet whose result depends on when it was made, as a come bet's does."""
    waits = system.wait.length and not system.wait.on
    imagined = [*system.wait.on, *(c for stage in system.stages if stage.paper or waits for c in stage.chips)]
    watched = [(c.place, c.bet or on) for c in imagined]
    watched += [
        ("rules", name) for part in system.parts() if part.op not in OF_OWN_BETS for name in part.bets
    ]
    watched += [(f"picks.{pick.name}", name) for pick in system.picks if pick.by for name in _bets_in(pick)]
    for place, name in watched:
        if name not in (p.name for p in system.picks) and layout.own_chips(name)[0][0] in layout.real_only:
            text = "Whether {bet} wins depends on when it was made, so it has no result unless it is placed."
            cure = 'For your own bet, write won {bet} or lost {bet}. To wait, write wait.on = "pass".'
            raise RuleError(place, Message("real-only", text, cure=cure, bet=name))


def allowed(mask: int, within: int, outside: int) -> bool:
    """Tell whether pockets lie wholly inside `within` and touch none of `outside`."""
    return not mask & ~within and not mask & outside

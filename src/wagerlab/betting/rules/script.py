"""Lowering a system to its *script*: the core form that every engine plays.

A script is Python source in the kernels' subset, and holds no text of the user's. Stages, moves, waits, lists
and rules are all gone from it. What is left are variables, picks, chips and `if`, in four functions of the
player `s`: `begin`, `pick`, `lay` and `observe`. For the file `bets = { red = 2 }`, `progression = [1, 3]`:

    def lay(s):
        s.put(0, 2.0 * s.cents * TABLE_0[int(s.step) - 1], True, False)

`FilePlayer` runs it as it is, and `betting/compiler/` has it translated. Each supplies the methods of `s`.
Exact analysis makes a state of each distinct set of variables, so a script keeps only what the file reads:
not the peak but the distance below it, and a streak only as far as some rule tells it from a longer one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from types import CodeType
from typing import Any

from wagerlab.betting.progression import Progression
from wagerlab.betting.rules import arithmetic, picks
from wagerlab.betting.rules.arithmetic import COMPARISONS, MOST, OPERATORS, ceil, whole
from wagerlab.betting.rules.definition import (
    LOSS,
    OF_EACH,
    OF_OWN_BETS,
    PUSH,
    RESULTS,
    STAKE,
    STEP,
    WIN,
    Actions,
    Change,
    Chip,
    Formula,
    NamedProgression,
    Pick,
    Rule,
    Stage,
    StakeList,
)
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.positions import Positions
from wagerlab.core.constant import Constant

FILENAME = "<script>"
_FURTHEST = 1 << 52  # ticks
_HAD = {WIN: "s.won > 0", LOSS: "s.won < 0", PUSH: "s.won == 0"}
_CONDITIONS = {name: _HAD[result] for name, result in RESULTS.items()}
_CONDITIONS |= {
    "hit": "s.hit > 0",
    "miss": "s.hit < 0",
    "new high": "s.past_peak > 0",
    "at high": "not s.drawdown",
    "point on": "s.fact(0) > 0",
    "point off": "s.fact(0) == 0",
    "seven out": "s.fact(3) > 0",
    "point made": "s.fact(4) > 0",
    "new shooter": "s.rolled_on == 0",
}
_TOLERANT = {
    "<": "below",
    "<=": "not above",
    "=": "equal",
    "!=": "not equal",
    ">=": "not below",
    ">": "above",
}
_MONEY = {
    "net": "s.net",
    "cycle profit": "s.cycle_profit",
    "drawdown": "s.drawdown",
    "wagered": "s.staked_ticks()",
}
_MONEY |= {"bankroll": "s.ticks()", "profit": "s.ticks() - s.start", "start": "s.start"}
_MONEY |= {"peak": "s.ticks() - s.past_peak"}
# The conditions that a chip needs remembered, and the variables that a fresh player takes over.
_OF_THE_SPIN = (*RESULTS, "hit", "miss", "new high", "came", *OF_OWN_BETS, "seven out", "point made")
OF_THE_SESSION = ("spins", "shooters", "rolled_on")
_FACTS = {"point": 0, "come points": 1, "dont-come points": 2}
_COUNTED = {name: name.replace(" ", "_") for name in ("spins", "shooters", "win streak", "loss streak")}
_OPERATOR_OF = {"multiply": "*", "add": "+", "max": "min", "min": "max"}  # the action `max` caps a value


class Script(Constant):
    """Takes a playbook, to which it adds the spreads that it needs.

    `variables` has the first value of each, and `passing` names those that mean nothing between rounds.
    `places` has the place in the file behind each line of the `source`, and `rules` the rules by number.
    `listed` has the picks whose chips it goes through one by one, and `by_slot` says for each pick whether
    its `within` and its `outside` are slots.

    A `counting` script, which only a kernel can play, also reports `events`. `event_of` has their numbers by
    what happened: a `rule` was applied, was `hidden`, or was `hidden by` another; a `stage` or a `pick` was
    played. The progression counts as one more rule, which holds on a result that advances it.
    """

    def __init__(self, book: Playbook, counting: bool = False) -> None:
        writer = _Writer(book, counting)
        self.event_of, self.events = writer.events, writer.event_count
        self.listed, self.by_slot = writer.listed, writer.by_slot
        self.book, self.variables, self.passing = book, writer.variables, writer.passing
        self.source, self.places, self.rules = "\n".join(writer.lines), writer.places, writer.rules
        names: dict[str, Any] = {
            **vars(arithmetic),
            **vars(picks),
            **writer.tables,
            "__source__": self.source,
        }
        exec(_compiled(self.source), names)
        self.begin, self.pick, self.lay, self.observe = (
            names[f] for f in ("begin", "pick", "lay", "observe")
        )

    def __reduce__(self) -> tuple[object, ...]:
        return script_of, self.book.arguments


@lru_cache(maxsize=32)
def script_of(*arguments: Any) -> Script:
    """Return the script for the arguments of a Playbook."""
    return Script(Playbook(*arguments))


@lru_cache(maxsize=32)
def _compiled(source: str) -> CodeType:
    return compile(source, FILENAME, "exec")


class _Writer:
    def __init__(self, book: Playbook, counting: bool) -> None:
        self.book, self.system, self.counting = book, book.system, counting
        self.events: dict[tuple[str, int], int] = {}
        self.event_count = 0
        self.lines: list[str] = []
        self.places: list[str] = []
        self.rules = self.system.all_rules()
        self.tables: dict[str, Sequence[float]] = {"STARTS": book.counters}
        self.variables: dict[str, float] = {"stake": 1.0, "step": 1.0, "stage": 0}
        self.variables |= {
            f"counter_{at}": start for at, start in enumerate(book.counters) if at not in book.each
        }
        self.passing = ["won", "gain", "hit", "pocket"]
        self._depth, self._place = 0, ""
        self._joins: dict[tuple[str, ...], int] = {}
        self.listed: set[int] = set()
        self.by_slot: dict[int, tuple[bool, ...]] = {}
        self._unfilled: list[tuple[str, ...]] = []
        self._fractional = _fractional(book)
        self._counts_runs = any(move.after > 1 for stage in self.system.stages for move in stage.moves)
        self._rows = {at: row for row, at in enumerate(book.each)}
        self._known: dict[Formula, str] = {}  # quantities that have been worked out ahead of a change
        self._helpers: dict[str, list[str]] = {}
        self._remembered = list(dict.fromkeys(_of_the_spin([c.condition for c in self.system.chips()])))
        on_stake = [change.action for change in self.system.changes() if STAKE in dict(change.values)]
        self._owned = self.system.progression_owns_stake
        self._capped = self._owned and "max" in on_stake
        self._keeps_stake = self._capped or (self._owned and "stake" in book.reads)
        if self._capped:
            self.variables["cap"] = MOST
        if self._keeps_stake:
            self._variable("own_stake", 0.0, passing=True)
        if book.keeps_peak:
            self._variable("past_peak", passing="peak" not in book.reads_first)
        self._function("pick", self._picks)
        self._function("lay", lambda: self._lay(paper=False))
        self._function("observe", self._observe)
        self._function("imagine", lambda: self._lay(paper=True))
        self._function("act", self._act)
        self._function("start_again", self._start_again)
        self._function("join", self._fill)
        self._function("begin", self._begin)
        for head, lines in self._helpers.items():
            with self._under(f"def {head}"):
                self._line(*lines)

    # Writing source

    def _line(self, *lines: str) -> None:
        self.lines += ["    " * self._depth + line for line in lines]
        self.places += [self._place] * len(lines)

    @contextmanager
    def _under(self, head: str) -> Iterator[None]:
        """Indent what is written inside, and leave out the head if that is nothing. An empty head is none."""
        self._line(*[f"{head}:"] * bool(head))
        self._depth, start = self._depth + bool(head), len(self.lines)
        yield
        if head and start == len(self.lines):
            self._line("pass")
        self._depth -= bool(head)

    def _function(self, name: str, write: Callable[[], object]) -> None:
        with self._under(f"def {name}(s)"):
            write()

    def _variable(self, name: str, first: float = 0, passing: bool = False) -> str:
        if name not in self.variables:
            self.variables[name] = first
            self.passing += [name] * passing
        return f"s.{name}"

    def _table(self, values: Sequence[float]) -> str:
        self.tables[name := f"TABLE_{len(self.tables) - 1}"] = list(values)
        return name

    def _event(self, what: str, at: int, offset: str = "") -> None:
        """Report an event if the script counts. With an `offset` it is one of a row, one for each rule."""
        if self.counting:
            if (what, at) not in self.events:
                self.events[what, at] = self.event_count
                self.event_count += len(self.rules) if offset else 1
            self._line(f"s.count_event({self.events[what, at]}{offset})")

    def _stages(self, needed: Callable[[Stage], object], stage: str = "s.stage") -> Iterator[Stage]:
        """Yield the stages that need something written, each under the test that it is the one played."""
        stages = self.system.stages
        for at in (at for at, each in enumerate(stages) if needed(each)):
            with self._under(f"if {stage} == {at}" * (len(stages) > 1)):
                yield stages[at]

    # Quantities and conditions

    def _value(self, formula: Formula) -> str:
        book, op = self.book, formula.op
        if (known := book.constant(formula)) is not None:
            return repr(known)
        if op in OF_EACH:
            return self._known.get(formula) or self._of_each(formula)
        if op == "at":
            return self._nth(formula.args[0], formula.args[1:])
        if op == "size":
            return f"float({' + '.join(map(self._size, formula.bets))})"
        if formula == STAKE and self._owned:
            return "s.own_stake"
        if op in OPERATORS:
            values = [self._value(arg) for arg in formula.args]
            if op not in ("+", "-", "*") or not self._is_whole(formula):
                return f"{OPERATORS[op].__name__}({', '.join(values)})"
            if op == "*":
                return f"product({', '.join(values)})"
            slight = any(abs(book.constant(arg) or 1e16) < 1e16 for arg in formula.args)
            return f"{'' if slight else 'bounded'}({values[0]} {op} {values[1]})"
        if op in ("gap", "run", "count"):
            spins = "".join(f", {self._whole(arg)}" for arg in formula.args)
            return f"float(s.{op}({book.memory_of[formula]}, {self._spread(formula.bets)}{spins}))"
        if op in _MONEY:
            return f"s.in_units({_MONEY[op]})"
        if op in _FACTS:
            return f"float(s.fact({_FACTS[op]}))"
        if op in _COUNTED:
            return f"float({self._variable(_COUNTED[op])})"
        return f"s.counter_{formula.value}" if op == "counter" else f"s.{op}"

    def _nth(self, place: Formula, values: Sequence[Formula]) -> str:
        known = [value for value in map(self.book.constant, values) if value is not None]
        if len(known) == len(values):
            return f"{self._table(known)}[min(max({self._whole(place)}, 1), {len(values)}) - 1]"
        names = [f"value_{at}" for at in range(1, len(values) + 1)]
        tests = [f"if place <= {at}: return {name}" for at, name in enumerate(names[:-1], 1)]
        self._helpers[f"nth_of_{len(names)}(place, {', '.join(names)})"] = [*tests, f"return {names[-1]}"]
        return f"nth_of_{len(names)}({', '.join([self._whole(place), *map(self._value, values)])})"

    def _size(self, name: str) -> str:
        target = self.book.targets[name]
        if isinstance(target, int) and self.system.picks[target].hold:  # which may have let some go
            if target in self.book.latest:
                return f"s.size(s.held_{target})"
            return f"s.holds({target})" if self.book.bets_singly(target) else f"positions_held(s, {target})"
        return f"s.size({self._spread([name])})"

    def _of_each(self, formula: Formula) -> str:
        """Return the value of the `position` at hand, or the sum of those of some positions."""
        row, positions = f"s.own[{self._rows[formula.value]}]", self.book.each[formula.value]
        if formula.op == "own":
            return f"{row}[position]"
        spread = self._spread(formula.bets)
        if spread in map(str, positions):
            return f"{row}[{spread}]"
        name = f"total_{len(self._helpers)}(s)"
        self._helpers[name] = [
            "total = 0.0",
            f"for at in range({len(positions)}):",
            f"    position = {self._table(positions)}[at]",
            f"    if {self._is_among(formula)}: total = plus(total, {row}[position])",
            "return total",
        ]
        return name

    def _is_among(self, which: Formula) -> str:
        """Return the test that `position` is one of those that `rung of ...` names."""
        if which.op == "of":
            return f"has_position(s, {self._listed(which.bets)}, position)"
        return {"winners": "s.decided(position) > 0", "losers": "s.decided(position) < 0"}.get(
            which.op, "True"
        )

    def _whole(self, formula: Formula, up: bool = False) -> str:
        if (known := self.book.constant(formula)) is not None:
            return str(whole(ceil(known) if up else known))
        if self._is_whole(formula):
            return f"int(within_reach({self._value(formula)}))"
        return f"whole({'ceil' * up}({self._value(formula)}))"

    def _is_whole(self, formula: Formula) -> bool:
        return _is_whole(formula, self._fractional)

    def _holds(self, condition: Formula, of_chip: bool = False) -> str:
        op, args = condition.op, condition.args
        if of_chip and condition in self._remembered:
            return f"{self._variable(f'was_{self._remembered.index(condition)}')} > 0"
        if op in ("and", "or"):
            return f"({f' {op} '.join(self._holds(arg, of_chip) for arg in args)})"
        if op == "not":
            return f"not {self._holds(args[0], of_chip)}"
        if op == "came":
            return f"s.came({self._spread(condition.bets)})"
        if op in OF_OWN_BETS:
            return f"had_result(s, {self._listed(condition.bets)}, {1 if op == 'won' else -1})"
        if op not in COMPARISONS:
            return _CONDITIONS[op]
        if in_ticks := self._in_ticks(condition):
            return in_ticks
        left, right = map(self._value, args)
        if all(map(self._is_whole, args)):
            return f"{left} {'==' if op == '=' else op} {right}"
        return f"{_TOLERANT[op]}({left}, {right})"

    def _in_ticks(self, comparison: Formula) -> str:
        """Rewrite a comparison such as `profit < -3` in whole ticks, to spare a division. Else return "".

        The first tick at which its answer changes is found by bisection, so the two always agree.
        """
        money, bound = comparison.args[0], self.book.constant(comparison.args[1])
        if money.op not in _MONEY or bound is None or comparison.op in ("=", "!="):
            return ""

        def holds(ticks: int) -> bool:
            return COMPARISONS[comparison.op](float(ticks) / self.book.unit, bound)

        low, high = -_FURTHEST, _FURTHEST
        if (at_first := holds(low)) == holds(high):
            return ""
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if holds(middle) == at_first else (low, middle)
        return f"{_MONEY[money.op]} {'<' if at_first else '>='} {high}"

    # Spreads and picks

    def _spread(self, names: Sequence[str]) -> str:
        """Return the number of the spread that bets and picks stand for in this round."""
        book = self.book
        if (fixed := book.fixed(names)) is not None:
            return str(book.spread(fixed))
        if len(names) > 1:
            return str(self._joined(names))
        if not isinstance(target := book.targets[names[0]], int):
            return f"{book.following(names[0])} + {self._variable('last')}"
        return (
            self._variable(f"pick_{target}", passing=True)
            if target in book.latest
            else str(book.slots[target])
        )

    def _listed(self, names: Sequence[str]) -> str:
        """Return that number for a use that goes through the chips, and note any pick as listed."""
        self.listed |= {at for name in names if isinstance(at := self.book.targets[name], int)}
        return self._spread(names)

    def _joined(self, names: Sequence[str]) -> int:
        """Return a spread's number that never changes, although the bets and picks in it may."""
        if (fixed := self.book.fixed(names)) is not None:
            return self.book.spread(fixed)
        if (key := tuple(names)) not in self._joins:
            self._joins[key] = self.book.slot(sum(map(self.book.chips_in, names)))
            self._unfilled.append(key)
        return self._joins[key]

    def _fill(self) -> None:
        for names in self._unfilled:
            self._line(f"s.empty({self._joins[names]})")
            self._line(*[f"s.append({self._joins[names]}, {self._listed([name])})" for name in names])
        self._unfilled.clear()

    def _picks(self) -> None:
        book = self.book
        if self._keeps_stake:
            stake = self._progressions_stake()
            self._line(f"s.own_stake = {f'min({stake}, s.cap)' if self._capped else stake}")
        for at in range(len(self.system.picks) * self.counting):
            self._line(f"{self._variable(f'bet_on_{at}')} = 0")
        with self._under("if not s.warming_up" * bool(self.system.wait.spins)):
            for at, pick in enumerate(self.system.picks):
                self._place = f"picks.{pick.name}"
                if at in book.latest:
                    latest = self._variable(f"latest_{at}", nothing := book.spread(Positions()))
                    if pick.hold:
                        held = self._variable(f"held_{at}", nothing)
                        self._line(f"if {held} == {nothing}: {held} = {latest}")
                    self._line(f"{self._spread([pick.name])} = {held if pick.hold else latest}")
                else:
                    self._pick(at, pick)
            self._line("join(s)")

    def _pick(self, at: int, pick: Pick) -> None:
        book, offers = self.book, []
        within = (
            self._spread(pick.within) if pick.within else str(book.spread(Positions((), book.everywhere)))
        )
        outside = self._spread(pick.outside)
        filters = f"offers_{at}, {within}, {outside}"
        self.by_slot[at] = tuple(spread in map(str, book.slot_of) for spread in (within, outside))
        offer = f"offer_all(offers_{at}" if book.settled(pick, book.options[at]) else f"offer({filters}"
        for by_name, group in groupby(book.options[at], key=lambda option: isinstance(option, str)):
            first = len(book.choices)
            for option in group:
                if isinstance(option, str):  # each position of a name that changes is an option of its own
                    offers.append(f"s.offer_each({filters}, {self._listed([option])})")
                else:
                    book.choices.append((self._joined(option.watch), self._joined(option.bets)))
            if not by_name:
                book.rows.append(range(first, len(book.choices)))
                if len(book.rows[-1]) == len(book.options[at]):
                    book.row_of[at] = len(book.rows) - 1
                offers.append(f"s.{offer}, {len(book.rows) - 1})")
        if pick.touching and not book.settled(pick, book.options[at]):
            offers.append(f"keep_touching(s, offers_{at}, {self._spread(pick.touching)})")
        take, look_back = self._whole(pick.take), self._whole(pick.look_back)
        at_least = self._whole(pick.at_least, up=True)
        if (memory := book.memory_of.get(Formula("zero", value=at))) is not None:
            spreads = (
                book.spread(Positions((), mask)) for mask in (book.zeros, book.everywhere ^ book.zeros)
            )
            zero, other = (f"s.age({memory}, {spread}, {look_back})" for spread in spreads)
            take = f"(0 if {zero} < {other} else {take})"
        self._fill()
        bets = book.fixed_bets(at)
        empty = (
            f"not s.holds({at})" if bets and all(b.chips for b in bets) else f"not positions_held(s, {at})"
        )
        if pick.grows:  # winners that were dropped are not made up for
            dropped = self._variable(f"dropped_{at}") if pick.drop else ""
            self._line(f"if {empty}: s.keep({at}, 0)" + f"; {dropped} = 0" * pick.drop)
            take += f" - {dropped}" * pick.drop
        with self._under(f"if s.holds({at}) < {take}" if pick.grows else f"if {empty}" * pick.hold):
            self._line(f"offers_{at} = s.shortlist({at})", *offers)
            self._line(f"s.choose(offers_{at}, {take}, {look_back}, {at_least})")
            if stays := pick.hold and not pick.drop and not pick.grows and bets is not None:
                self._line(f"s.list_bets({at}, {book.slots[at]})")
        self._line(f"{'else: s.relist' if stays else 's.list_bets'}({at}, {book.slots[at]})")

    def _release(self) -> None:
        for at in (at for at, pick in enumerate(self.system.picks) if pick.hold):
            nothing = self.variables.get(f"held_{at}")
            self._line(f"s.keep({at}, 0)" if nothing is None else f"s.held_{at} = {nothing}")

    # Chips

    def _lay(self, paper: bool) -> None:
        wait = self.system.wait
        if wait.spins:
            self._line("if s.warming_up: return")
        if wait.length:
            with self._under("if s.to_wait"):
                for stage in self._stages(lambda _: paper and not wait.on):
                    self._chips(stage.chips, staked=False)
                self._chips(wait.on * paper, staked=False)
                self._line("return")
        for stage in self._stages(lambda stage: stage.paper == paper and stage.chips):
            self._chips(stage.chips, staked=True)

    def _progressions_stake(self) -> str:
        if isinstance(progression := self.system.progression, StakeList):
            return f"{self._table([float(stake) for stake in progression.stakes])}[int(s.step) - 1]"
        return "s.multiple()"

    def _chips(self, chips: Sequence[Chip], staked: bool) -> None:
        progression, scale = self.system.progression if staked else None, list[str]()
        is_whole = True
        if staked and STAKE in self.book.changed:
            scale, is_whole = ["s.stake"], self._is_whole(STAKE)
        if isinstance(progression, StakeList):
            is_whole &= all(stake % 1 == 0 for stake in progression.stakes)
        elif progression:
            is_whole &= all(value % 1 == 0 for _, value in progression.arguments if isinstance(value, float))
        if staked and self._capped:
            scale, is_whole = ["s.own_stake"], False
        elif progression and getattr(progression, "stakes", None) != (1,):
            scale.append(self._progressions_stake())
        if not isinstance(progression, NamedProgression) or progression.player.bets_on is Progression.bets_on:
            self._put(chips, scale, is_whole)
            return
        self._put(chips, scale * (not self._capped), is_whole)  # its stake goes by the chips and the bankroll
        self._line("s.own_stake = " * self._keeps_stake + "s.resize()")
        if self._capped:
            with self._under("if s.own_stake > s.cap"):
                self._line("s.take_paper()")
                self._put(chips, ["s.cap"], False)
                self._line("s.own_stake = s.cap")

    def _put(self, chips: Sequence[Chip], scale: list[str], is_whole: bool) -> None:
        book = self.book

        def fixed_units(chip: Chip) -> float | None:
            return None if chip.condition or book.fixed([chip.bet]) is None else book.constant(chip.units)

        for units, group in groupby(chips, key=fixed_units):  # fixed chips of one size go down together
            for alike in [[chip] for chip in group] if units is None else [list(group)]:
                chip, spread = alike[0], self._spread([chip.bet for chip in alike])
                self._place, factors = chip.place, [self._value(chip.units), "s.cents", *scale]
                by_position = any(part.op == "own" for formula in chip.formulas() for part in formula.parts())
                with self._under(f"for chip in range(s.size({spread}))" * by_position):
                    if by_position:
                        self._line(
                            f"position = s.position({self._listed([chip.bet for chip in alike])}, chip)"
                        )
                        spread, factors = "position", [*factors, f"float(s.chips({spread}, chip))"]
                    with self._under(f"if {self._holds(chip.condition, True)}" if chip.condition else ""):
                        how = f"{is_whole and self._is_whole(chip.units)}, {spread in map(str, book.slots)}"
                        cents, is_positive = " * ".join(factors), (book.constant(chip.units) or 0) > 0
                        self._line(
                            f"s.put({spread}, {cents if is_positive else f'max(0.0, {cents})'}, {how})"
                        )
                        if self.counting and isinstance(at := book.targets[chip.bet], int):
                            self._line(f"if s.size({spread}) > 0 and {factors[0]} > 0: s.bet_on_{at} = 1")

    # After a spin

    def _observe(self) -> None:
        book, system, wait = self.book, self.system, self.system.wait
        for at, pick in enumerate(system.picks if self.counting else ()):
            with self._under(f"if s.bet_on_{at}"):
                for name in (pick.name, *(pick.within if pick.neighbours else ())):
                    self._event("pick", [each.name for each in system.picks].index(name))
        on_paper = [f"s.stage == {at}" for at, stage in enumerate(system.stages) if stage.paper]
        if on_paper := ["s.to_wait"] * bool(wait.length) + on_paper:
            with self._under(f"if {'not s.warming_up and ' * bool(wait.spins)}({' or '.join(on_paper)})"):
                self._line("s.take_paper()", "imagine(s)", "s.settle_paper()")
        self._remember()
        if "net" in book.reads:
            self._line(f"{self._variable('net', passing='net' not in book.reads_first)} = 0")
        if wait.spins:
            with self._under(f"if {self._variable('warming_up', wait.spins)}"):
                self._line("s.warming_up -= 1")
        if wait.length:
            with self._under(f"{'el' * bool(wait.spins)}if {self._variable('to_wait', wait.length)}"):
                self._wait()
        with self._under("else" * bool(wait.spins or wait.length)):
            self._line(*["s.net = s.won"] * ("net" in book.reads), "act(s)")
            self._line(
                *[f"if {_HAD[result]}: s.to_wait = {wait.length}" for result in wait.again if wait.length]
            )
        if any(book.alike):  # 0 stands for no spin yet
            pockets = len(book.layout.pockets)
            firsts = [0 if at is None else at + 1 for alike in book.alike for at in alike or [None] * pockets]
            self._line(f"{self._variable('last')} = {self._table(firsts)}[s.stage * {pockets} + s.pocket]")

    def _remember(self) -> None:
        book = self.book
        self._count("spins")
        with self._under("if s.fact(3) > 0" * ("shooters" in book.reads)):
            self._count("shooters")
        if "new shooter" in book.reads:
            self._line(f"{self._variable('rolled_on')} = 1 - s.fact(3)")
        self._line(*["s.judge_chips()"] * book.judges_chips)
        if book.keeps_cycle:
            self._line(f"{self._variable('cycle_profit')} += s.gain")
        if book.keeps_peak:
            self._line(f"s.past_peak = s.gain - {self._variable('drawdown')}")
            self._line("s.drawdown = max(0, -s.past_peak)")
        self._line(*["s.remember()"] * bool(book.memories))
        for at, latest in book.latest.items():
            spreads = self._table([-1 if bets is None else book.spread(bets) for bets in latest])
            self._line(f"came = {spreads}[s.pocket]", f"s.latest_{at} = s.latest_{at} if came < 0 else came")
        for at, pick in enumerate(self.system.picks):
            self._line(*[f"s.dropped_{at} += " * pick.grows + f"s.drop_winners({at})"] * pick.drop)
        for at, condition in enumerate(self._remembered):
            targets = [book.targets[name] for name in condition.bets]
            needs_picks = book.fixed(condition.bets) is None and (
                len(targets) > 1 or isinstance(targets[0], int)
            )
            made = "not s.warming_up and " * bool(needs_picks and self.system.wait.spins)
            self._line(f"{self._variable(f'was_{at}')} = 1 if {made}{self._holds(condition)} else 0")

    def _count(self, name: str, otherwise: str = "") -> None:
        """Count a spin or a streak, as far as some formula needs it."""
        if most := self.book.most(Formula(name)):
            count = self._variable(_COUNTED[name])
            self._line(f"{count} = min({count} + 1, {most}){otherwise}")

    def _wait(self) -> None:
        wait = self.system.wait
        if resets := self._resets():
            self._line(f"if {resets}: start_again(s)")
        self._line(f"{'el' * bool(resets)}if {_HAD[wait.result]}: s.to_wait -= 1")
        self._line(f"elif s.won: s.to_wait = {wait.length}")

    def _resets(self) -> str:
        return {None: "", "new high": "s.past_peak > 0", "cycle profit": "s.cycle_profit > 0"}[
            self.system.reset_on
        ]

    def _act(self) -> None:
        """Act on a spin that was played: by the rules, or else by `reset_on`, a move or the progression."""
        system = self.system
        for name, result in (("win streak", WIN), ("loss streak", LOSS)):
            self._count(name, f" if {_HAD[result]} else 0 if s.won else s.{_COUNTED[name]}")
        self._line("stage = s.stage", *["length = 1"] * self._counts_runs)
        for stage in self._stages(lambda stage: any(move.after > 1 for move in stage.moves)):
            self._count_run(stage)
        self._line(*[f"if s.won: s.cap = {MOST}"] * self._capped)
        for stage in self._stages(lambda stage: self.counting and stage.name):
            self._event("stage", system.stages.index(stage))
        self._line(*["ended_by = -1"] * self.counting)
        self._rules(system.rules)
        for stage in self._stages(lambda stage: stage.rules, "stage"):
            self._rules(stage.rules)
        if self.counting:
            self._end_by_rule()
        if resets := self._resets():
            self._line(f"if {resets}: start_again(s); return")
        for stage in self._stages(lambda stage: stage.moves, "stage"):
            for move in sorted(stage.moves, key=lambda move: -move.after):
                with self._under(
                    f"if {_HAD[move.result]}" + f" and length == {move.after}" * (move.after > 1)
                ):
                    self._move(move.actions)
        if isinstance(progression := system.progression, NamedProgression):
            self._line(f"if s.won: s.progress(s.won {'<' if progression.turned_round else '>'} 0)")
        elif progression:
            self._list(progression)

    def _count_run(self, stage: Stage) -> None:
        """Count a result's run, for as long as a move waits for more of it."""
        run, run_of = self._variable("run_length"), self._variable("run_result")
        for result in sorted({WIN, LOSS, *(move.result for move in stage.moves)}):
            longest = max((move.after for move in stage.moves if move.result == result), default=0)
            with self._under(f"if {_HAD[result]}"):
                self._line(f"length = {run} + 1 if {run_of} == {result} else 1")
                self._line(
                    f"{run} = length if length < {longest} else 0", f"{run_of} = {result} if {run} else 0"
                )

    def _rules(self, rules: Sequence[Rule]) -> None:
        for rule in rules:
            self._place, number = rule.place, self.rules.index(rule)
            holds = self._holds(rule.condition) if rule.condition else ""
            if self.counting:
                self._count_rule(number, holds or "True", rule)
                continue
            with self._under(holds and f"if {holds}"):
                self._actions(rule.actions)
                self._line(f"s.applied({number})", *["return"] * (not rule.carries_on))

    def _count_rule(self, number: int, holds: str, rule: Rule | None) -> None:
        """Try a rule even if the spin has ended. The one that ends it acts only once all have been tried."""
        self._line("held = False", f"try: held = bool_of({holds})", "except Exception: held = False")
        self._helpers["bool_of(holds)"] = ["return True if holds else False"]
        with self._under("if held and ended_by >= 0"):
            self._event("hidden", number)
            self._event("hidden by", number, " + ended_by")
        with self._under("elif held"):
            self._event("rule", number)
            if rule and rule.carries_on:
                self._actions(rule.actions)
            elif rule:
                self._line(f"ended_by = {number}")

    def _end_by_rule(self) -> None:
        if self.rules and (progression := self.system.progression):
            if isinstance(progression, StakeList):
                advances = _HAD[progression.advance]
            elif way := progression.player.advances_on:
                advances = _HAD[-RESULTS[way] if progression.turned_round else RESULTS[way]]
            else:
                advances = _HAD[LOSS]
            self._count_rule(len(self.rules), advances, None)
        for number, rule in enumerate(self.rules):
            if not rule.carries_on:
                with self._under(f"if ended_by == {number}"):
                    self._actions(rule.actions)
                    self._line("return")

    def _move(self, move: Actions) -> None:
        self._actions(move)
        if move.reset and not move.go:  # a move that leads back to the very start begins a new cycle
            with self._under("if s.stage == 0 and s.stake == 1"):
                self._line(
                    *["run, run_of = s.run_length, s.run_result"] * self._counts_runs, "start_again(s)"
                )
                self._line(*["s.run_length, s.run_result = run, run_of"] * self._counts_runs)
        self._line("return")

    def _actions(self, actions: Actions) -> None:
        system = self.system
        if actions.restart:
            self._line("start_again(s)")
            self._start_counters([at for at, counter in enumerate(system.counters) if not counter.kept])
        if actions.go is not None:
            self._line(*[f"if s.stage != {actions.go}: s.run_length = s.run_result = 0"] * self._counts_runs)
            self._line(f"s.stage = {actions.go}")
        if actions.reset:
            self._line(*["s.step = 1.0", "s.rewind()"] if self._owned else ["s.stake = 1.0"])
        for change in actions.changes:
            self._change(change)
        changed = {name for change in actions.changes for name, _ in change.values}
        self._line(*["s.stake = max(s.stake, 1.0)"] * (STAKE in changed and not self._owned))
        if STEP in changed and isinstance(system.progression, StakeList):
            self._line(f"s.step = min(max(floor(s.step), 1.0), {len(system.progression.stakes)}.0)")
        if actions.repick:
            self._release()
        self._line(*["s.staying = False"] * actions.leave)

    def _change(self, change: Change) -> None:
        """Make one action, which works out all its amounts from the values as they were."""
        action, pairs = change
        by_position = [(name, by) for name, by in pairs if name.op in OF_EACH]
        for part in (
            part for _, by in pairs for part in by.parts() if part.op in ("of", "sum") and by_position
        ):
            self._line(f"known_{len(self._known)} = {self._value(part)}")
            self._known.setdefault(part, f"known_{len(self._known)}")
        for counter in dict.fromkeys(name.value for name, _ in by_position):
            with self._each_position(counter) as row:
                self._line(f"value = s.own[{row}][position]")
                for name, by in (pair for pair in by_position if pair[0].value == counter):
                    new = self._value(by)
                    if action != "set":
                        new = f"{OPERATORS[_OPERATOR_OF[action]].__name__}(value, {new})"
                    self._line(f"if {self._is_among(name)}: value = {new}")
                self._line(f"s.store({row}, position, value)")
        stored, on_stake = dict[str, str](), self._owned and STAKE in dict(pairs)
        for name, by in (pair for pair in pairs if pair not in by_position):
            if name != STAKE or not on_stake:
                new_value = by if action == "set" else Formula(_OPERATOR_OF[action], (name, by))
                stored[self._value(name)] = self._value(new_value)
            elif action == "max":
                least = min([1.0, *getattr(self.system.progression, "stakes", ())])
                stored["s.cap"] = f"min(s.cap, max({self._value(by)}, {float(least)}))"
            else:
                stored.setdefault("s.step", "1.0")
                self._line("s.rewind()")
        self._line(*[f"{', '.join(stored)} = {', '.join(stored.values())}"] * bool(stored))
        self._known.clear()

    @contextmanager
    def _each_position(self, counter: int) -> Iterator[int]:
        """Write a loop over a counter's positions, and yield its row in `own`."""
        with self._under(f"for at in range({len(self.book.each[counter])})"):
            self._line(f"position = {self._table(self.book.each[counter])}[at]")
            yield self._rows[counter]

    def _start_counters(self, counters: Iterable[int]) -> None:
        for at in counters:
            if at in self.book.each:
                with self._each_position(at) as row:
                    self._line(f"s.store({row}, position, STARTS[{at}])")
            else:
                self._line(f"s.counter_{at} = STARTS[{at}]")

    def _list(self, stakes: StakeList) -> None:
        at_end = {"restart": "start_again(s)", "leave": "s.staying = False", "stay": "pass"}[stakes.at_end]
        with self._under(f"if {_HAD[stakes.advance]}"):
            self._line(f"if s.step < {len(stakes.stakes)}: s.step += 1", f"else: {at_end}")
        with self._under("elif s.won"):
            if stakes.back is None:
                self._line("start_again(s)")
            else:
                self._line(f"if s.step > {stakes.back}: s.step -= {stakes.back}", "else: start_again(s)")

    def _start_again(self) -> None:
        again = ["stage", "stake", "step", "run_length", "run_result", "cycle_profit"]
        again += ["to_wait"] * self.system.wait.on_restart
        self._line(*[f"s.{name} = {self.variables[name]}" for name in again if name in self.variables])
        self._release()
        self._line("s.started_again()", "s.rewind()")

    def _begin(self) -> None:
        """Bring in a fresh player. The counts of spins and shooters are the session's."""
        for name, first in self.variables.items():
            if name not in OF_THE_SESSION and not name.startswith("counter_"):
                self._line(f"s.{name} = {first}")
        self._start_counters(range(len(self.system.counters)))
        self._line("s.staying = True", "start_again(s)")


def _of_the_spin(conditions: Iterable[Formula | None]) -> Iterator[Formula]:
    """Yield the parts of conditions that speak of the last spin. `miss red` is one, and `not hit red` not."""
    for condition in filter(None, conditions):
        if condition.op in _OF_THE_SPIN or (condition.op == "not" and condition.bets):
            yield condition
        else:
            yield from _of_the_spin(condition.args)


def _fractional(book: Playbook) -> set[Formula]:
    """Return those of the counters, the stake and the step that may be other than whole numbers."""
    found = {Formula("counter", value=at) for at, start in enumerate(book.counters) if start % 1}
    found |= {STAKE, Formula("unit")} if book.system.progression_owns_stake else {Formula("unit")}
    changes = [pair for change in book.system.changes() for pair in change.values]
    while more := {name for name, by in changes if name not in found and not _is_whole(by, found)}:
        found |= more
    return found


def _is_whole(formula: Formula, fractional: set[Formula]) -> bool:
    """Tell whether a quantity is sure to be a whole number, which needs no tidying."""
    if formula.op in ("+", "-", "*", "min", "max"):
        return all(_is_whole(arg, fractional) for arg in formula.args)
    if formula.op == "at":
        return all(_is_whole(arg, fractional) for arg in formula.args[1:])
    if formula.op in OF_EACH:
        return False
    if formula.op == "number":
        return not formula.value % 1
    return (
        formula.op != "/" and formula.op not in _MONEY and (bool(formula.args) or formula not in fractional)
    )

"""Compiling the course of a round. Each method here adds what its namesake in `FilePlayer` does."""

from collections.abc import Callable, Sequence
from itertools import groupby

from wagerlab.betting.compiler.assembler import Assembler, Label, Register
from wagerlab.betting.compiler.formulas import ARITHMETIC, Formulas
from wagerlab.betting.compiler.picks import Picks
from wagerlab.betting.compiler.progressions import Compiled
from wagerlab.betting.rules.definition import (
    LOSS,
    ONE,
    PUSH,
    STAKE,
    STEP,
    WIN,
    Actions,
    Change,
    Chip,
    NamedProgression,
    Rule,
    Stage,
    StakeList,
)
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.player import OPERATOR_OF
from wagerlab.betting.rules.positions import Positions
from wagerlab.engine.simulate.rules import program as p


class Rounds:
    """Takes a playbook, the assembler and the built-in progression's instructions."""

    def __init__(self, book: Playbook, asm: Assembler, built_in: Compiled) -> None:
        self.book, self.system, self.asm, self.built_in = book, book.system, asm, built_in
        self.formulas = Formulas(book, asm)
        self.picks = Picks(self.formulas)
        wait, stages = self.system.wait, self.system.stages
        self.stage, self.warming_up, self.to_wait = map(asm.variable, (0, wait.spins, wait.length))
        self.run_result, self.run_length, self.length = asm.variable(), asm.variable(), asm.variable()
        self.next_round = Label()
        self.counts_runs = any(move.after > 1 for stage in stages for move in stage.moves)

    def write(self) -> None:
        """Add the whole program."""
        asm, wait = self.asm, self.system.wait
        asm.emit(p.RENEW)
        self.built_in.start()
        warming_up, waiting = Label(), Label()
        asm.emit(p.ROUND, self.next_round)
        asm.mark(self.next_round)
        if wait.spins:
            asm.emit(p.IF_UNEQUAL, warming_up, self.warming_up)
        self.picks.make()
        if wait.length:
            asm.emit(p.IF_UNEQUAL, waiting, self.to_wait)
        self._in_stage(self.stage, lambda stage: self._bets(stage.chips), lambda stage: not stage.paper)
        asm.emit(p.SPIN)
        self._in_stage(self.stage, self._on_paper, lambda stage: stage.paper)
        self._remember(p.NET)
        self._move_on()
        self._end_round()
        if wait.spins:
            asm.mark(warming_up)
            asm.emit(p.SPIN)
            self._remember(p.ZERO)
            asm.add(self.warming_up, -1)
            self._end_round()
        if wait.length:
            asm.mark(waiting)
            self._wait()

    def _end_round(self) -> None:
        if any(self.book.alike):
            self.asm.copy(self.formulas.last_pocket, p.POCKET)
        self.asm.emit(p.ROUND, self.next_round)

    def _in_stage(
        self, register: Register, write: Callable[[Stage], object], needed: Callable[[Stage], object] = bool
    ) -> None:
        """Add instructions for whichever stage a register names, for the stages that need any."""
        stages = self.system.stages
        if any(map(needed, stages)):
            self.asm.switch(register, len(stages), lambda at: needed(stages[at]) and write(stages[at]))

    def _by_result(self, write: Callable[[int], object], results: Sequence[int] = (WIN, LOSS, PUSH)) -> None:
        """Add instructions for whichever of these results the spin had."""
        otherwise = {WIN: (p.IF_AT_MOST, p.NET, p.ZERO), LOSS: (p.IF_AT_MOST, p.ZERO, p.NET)}
        for result in results:
            with self.asm.unless(*otherwise.get(result, (p.IF_UNEQUAL, p.NET, p.ZERO))):
                write(result)

    # Before a spin

    def _bets(self, chips: Sequence[Chip], staked: bool = True) -> None:
        asm, book, progression = self.asm, self.book, self.system.progression
        scale, factor = self.formulas.stake if staked else asm.constant(ONE), ONE  # a size is times this
        if staked and chips and isinstance(progression, StakeList) and progression.stakes != (ONE,):
            listed = asm.result(
                p.LOOK_UP, asm.result(p.WHOLE, self.formulas.step), asm.table(progression.stakes) - 1
            )
            scale, factor = asm.result(p.TIMES, scale, listed), 1

        def fixed_units(chip: Chip) -> int | None:
            return book.constant(chip.units) if isinstance(book.targets[chip.bet], Positions) else None

        for units, group in groupby(chips, key=fixed_units):  # fixed chips of one size go down together
            if units is None:
                for chip in group:
                    asm.emit(p.CHIPS, self.formulas.spread(chip.bet), self._size(chip, factor), scale)
            elif units > 0:
                fixed = [target for chip in group if isinstance(target := book.targets[chip.bet], Positions)]
                spread = asm.spread(Positions.joined(fixed).chips)
                asm.emit(p.CHIPS, asm.constant(spread), asm.constant(book.size(units) * factor), scale)
        if staked and chips:
            self.built_in.size()

    def _size(self, chip: Chip, factor: int) -> Register:
        if (units := self.book.constant(chip.units)) is None:
            return self.asm.result(
                p.TIMES, self.formulas.value(chip.units), self.asm.constant(self.book.unit * factor)
            )
        return self.asm.constant(self.book.size(units) * factor if units > 0 else 0)

    # After a spin

    def _on_paper(self, stage: Stage, waiting: bool = False) -> None:
        if waiting:
            self._bets(self.system.wait.on or stage.chips, staked=False)
        else:
            self._bets(stage.chips, staked=not self.system.rounds_each_step)
        self.asm.result(p.TOTAL)  # which gives up on chips that are too large to settle
        self.asm.emit(p.PAPER)

    def _remember(self, net: Register) -> None:
        asm, book, formulas = self.asm, self.book, self.formulas
        if "net" in book.reads:
            asm.copy(formulas.net, net)
        if book.reads & {"spins", "gap", "run", "count"} or self.picks.reads_past_spins():
            asm.emit(p.REMEMBER)
        self.picks.after_spin()

    def _wait(self) -> None:
        asm, wait = self.asm, self.system.wait
        asm.emit(p.SPIN)
        self._in_stage(self.stage, lambda stage: self._on_paper(stage, waiting=True))
        self._remember(p.ZERO)
        self._reset_on(done := Label())
        self._by_result(lambda _: asm.add(self.to_wait, -1), [wait.result])
        self._by_result(lambda _: asm.store(self.to_wait, wait.length), [-wait.result])
        asm.mark(done)
        self._end_round()

    def _move_on(self) -> None:
        asm, system, formulas, done = self.asm, self.system, self.formulas, Label()
        streaks = {WIN: formulas.win_streak, LOSS: formulas.loss_streak}

        def count(result: int) -> None:
            asm.add(streaks[result], ONE)
            asm.store(streaks[-result], 0)

        if self.book.reads & {"win streak", "loss streak"}:
            self._by_result(count, (WIN, LOSS))
        played = asm.copied(self.stage) if system.all_rules() and len(system.stages) > 1 else self.stage
        self._in_stage(played, self._count_run, lambda stage: any(move.after > 1 for move in stage.moves))
        self._rules(system.rules, done)
        self._in_stage(played, lambda stage: self._rules(stage.rules, done), lambda stage: stage.rules)
        self._reset_on(done)
        self._in_stage(played, lambda stage: self._moves(stage, done), lambda stage: stage.moves)
        if progression := system.progression:
            self._by_result(lambda result: self._progress(progression, result), (WIN, LOSS))
        asm.mark(done)
        self._by_result(lambda _: asm.store(self.to_wait, system.wait.length), system.wait.again)

    def _rules(self, rules: Sequence[Rule], done: Label) -> None:
        for rule in rules:
            following = Label()
            if rule.condition:
                self.formulas.jump(rule.condition, following, when=False)
            self._act(rule.actions)
            if not rule.carries_on:
                self.asm.emit(p.JUMP, done)
            self.asm.mark(following)

    def _act(self, actions: Actions) -> None:
        asm, formulas, progression = self.asm, self.formulas, self.system.progression
        if actions.restart:
            self._start_again()
            for at, counter in enumerate(self.system.counters):
                if not counter.kept:
                    asm.store(formulas.counters[at], self.book.counters[at])
        if actions.go is not None:
            if self.counts_runs:
                with asm.unless(p.IF_EQUAL, self.stage, asm.constant(actions.go)):
                    asm.store(self.run_length, 0)
            asm.store(self.stage, actions.go)
        if actions.reset:
            asm.store(formulas.stake, ONE)
        for change in actions.changes:
            self._change(change)
        changed = {name for change in actions.changes for name, _ in change.values}
        if any(map(self._may_lower_stake, actions.changes)):
            asm.emit(p.MAX, formulas.stake, formulas.stake, asm.constant(ONE))
        if STEP in changed and isinstance(progression, StakeList):
            step = asm.result(p.MAX, asm.result(p.WHOLE, formulas.step), asm.constant(1))
            step = asm.result(p.MIN, step, asm.constant(len(progression.stakes)))
            asm.emit(p.TIMES, formulas.step, step, asm.constant(ONE))
        if actions.repick:
            self.picks.release()
        if actions.leave:
            asm.store(p.LEFT, 1)

    def _may_lower_stake(self, change: Change) -> bool:
        amounts = [self.book.constant(value) for name, value in change.values if name == STAKE]
        return any(amount is None or amount < (0 if change.action == "add" else ONE) for amount in amounts)

    def _change(self, change: Change) -> None:
        asm, formulas = self.asm, self.formulas
        registers = [formulas.held_in(name) or p.ZERO for name, _ in change.values]
        values = [formulas.value(formula) for _, formula in change.values]
        values = [asm.copied(value) if value in registers else value for value in values]
        for register, value in zip(registers, values, strict=True):
            if change.action == "set":
                asm.copy(register, value)
            else:
                asm.emit(ARITHMETIC[OPERATOR_OF[change.action]], register, register, value)

    def _count_run(self, stage: Stage) -> None:
        asm = self.asm

        def count(result: int) -> None:
            with asm.unless(p.IF_EQUAL, self.run_result, asm.constant(result)):
                asm.store(self.run_length, 0)
            asm.store(self.run_result, result)
            asm.add(self.run_length, 1)
            asm.copy(self.length, self.run_length)
            longest = max((move.after for move in stage.moves if move.result == result), default=0)
            with asm.unless(p.IF_LESS, self.length, asm.constant(longest)):
                asm.store(self.run_length, 0)

        self._by_result(count, sorted({WIN, LOSS, *(move.result for move in stage.moves)}))

    def _moves(self, stage: Stage, done: Label) -> None:
        asm = self.asm

        def make(result: int) -> None:
            moves = sorted(
                (move for move in stage.moves if move.result == result), key=lambda move: -move.after
            )
            for move in moves:
                following = Label()
                if move.after > 1:
                    asm.emit(p.IF_UNEQUAL, following, self.length, asm.constant(move.after))
                self._make_move(move.actions)
                asm.emit(p.JUMP, done)
                asm.mark(following)

        self._by_result(make, sorted({move.result for move in stage.moves}))

    def _make_move(self, move: Actions) -> None:
        asm = self.asm
        self._act(move)
        if move.reset and not move.go:
            first_stage = asm.unless(p.IF_UNEQUAL, self.stage)
            with first_stage, asm.unless(p.IF_UNEQUAL, self.formulas.stake, asm.constant(ONE)):
                self._start_again(keeps_run=True)

    def _progress(self, progression: StakeList | NamedProgression, result: int) -> None:
        asm, step = self.asm, self.formulas.step
        if isinstance(progression, NamedProgression):
            self.built_in.move((result == WIN) != progression.turned_round)
        elif result != progression.advance and progression.back is None:
            self._start_again()
        elif result != progression.advance:
            asm.add(step, -(progression.back or 0) * ONE)
            with asm.unless(p.IF_LESS, p.ZERO, step):
                self._start_again()
        else:
            asm.add(step, ONE)
            with asm.unless(p.IF_AT_MOST, step, asm.constant(len(progression.stakes) * ONE)):
                self._start_again() if progression.at_end == "restart" else asm.add(step, -ONE)
                if progression.at_end == "leave":
                    asm.store(p.LEFT, 1)

    def _reset_on(self, done: Label) -> None:
        if reset_on := self.system.reset_on:
            with self.asm.unless(p.IF_AT_MOST, p.PAST_PEAK if reset_on == "new high" else p.CYCLE_PROFIT):
                self._start_again()
                self.asm.emit(p.JUMP, done)

    def _start_again(self, keeps_run: bool = False) -> None:
        asm, system, formulas = self.asm, self.system, self.formulas
        for register, value, needed in (
            (self.stage, 0, len(system.stages) > 1),
            (self.run_length, 0, self.counts_runs and not keeps_run),
            (formulas.stake, ONE, True),
            (formulas.step, ONE, isinstance(system.progression, StakeList)),
            (p.CYCLE_PROFIT, 0, self.book.keeps_cycle),
            (self.to_wait, system.wait.length, system.wait.length and system.wait.on_restart),
        ):
            if needed:
                asm.store(register, value)
        self.picks.release()
        self.built_in.start()

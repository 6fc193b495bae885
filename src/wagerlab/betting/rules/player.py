"""The player of a system file. It is the reference that the compiled program is tested against."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from wagerlab.betting.progression import Spread
from wagerlab.betting.rules.arithmetic import OPERATORS, Undefined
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
    Definition,
    Formula,
    NamedProgression,
    Rule,
    Stage,
    StakeList,
)
from wagerlab.betting.rules.picks import choose
from wagerlab.betting.rules.playbook import chip_ticks, playbook_of
from wagerlab.betting.rules.player_state import PlayerState, Spun
from wagerlab.betting.rules.positions import Positions
from wagerlab.core.errors import RuleError
from wagerlab.roulette.bet import Bet, total
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.payout import settle
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table

T = TypeVar("T")

SPINS, WIN_STREAK, LOSS_STREAK = Formula("spins"), Formula("win streak"), Formula("loss streak")
OPERATOR_OF = {"multiply": "*", "add": "+", "max": "min"}  # the action `max` caps a value


@dataclass(slots=True)
class RoundLog:
    """What a player did in a round, for a trace. It is left on the seat, so that it is no part of a state."""

    stage: str
    waiting: bool
    picks: tuple[Positions, ...]
    fired: list[Rule]
    started_again: bool = False


class FilePlayer(PlayerState):
    """Plays a system file. Takes the table and what the file states."""

    def __init__(self, table: Table, system: Definition) -> None:
        super().__init__(table)
        setup = self.setup
        start = setup.bankroll if system.money_read else Decimal(0)  # reading it slows the bankroll search
        self.book = book = playbook_of(system, table.layout, setup.unit, setup.on, start)
        self.staying = True
        self.counters = tuple(book.counters)
        self.memories = tuple([memory.blank for memory in book.memories])
        self.last_pocket = None
        self.warming_up, self.to_wait = system.wait.spins, system.wait.length
        self.net = self.below_peak = self.staked = self.spins = self.win_streak = self.loss_streak = 0
        self._start_again()
        self.picked = self.hit = self.spun = None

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
        self.hit = True
        self.lose(bet)

    def lose(self, bet: Bet) -> None:
        """Note that chips were down."""
        self.hit = bool(self.hit)
        self._pushed(bet)

    def _pushed(self, bet: Bet) -> None:
        self.staked += bet.ticks if "wagered" in self.book.reads else 0

    def observe(self, spin: Spin) -> None:
        """Remember the spin, and move on by the rules and the progression."""
        book, system = self.book, self.book.system
        stage, waiting = system.stages[self.stage], bool(self.warming_up or self.to_wait)
        self._make_picks()  # in case the player had no money to be asked for bets
        log = self._seat.log = RoundLog(stage.name, waiting, self.picked or (), [])
        net, hit = spin.net_ticks, self.hit
        if not self.warming_up and (self.to_wait or stage.paper):
            net, hit = self._on_paper(spin, stage)
        result = (net > 0) - (net < 0)
        self.spun = Spun(spin, result, hit, self._remember(spin))
        self.net = 0 if waiting else net
        if self.warming_up:
            self.warming_up -= 1
        elif not self.to_wait:
            self._move_on(stage, result, log.fired)
        elif self._resets():
            self._start_again()
        elif result:
            self.to_wait = self.to_wait - 1 if result == system.wait.result else system.wait.length
        alike = book.alike[self.stage]
        self.last_pocket = alike[book.pocket_at[spin.pocket]] if alike else None
        self.picked = self.hit = self.spun = None
        self.net *= book.keeps_net

    def _outcomes(self) -> list[Outcome]:
        return self.book.outcomes()

    def _take_over(self, earlier: Player) -> None:
        if isinstance(earlier, FilePlayer):
            self.spins, self.staked = earlier.spins, earlier.staked

    # Before a spin

    def _next_bets(self) -> list[Bet]:
        self._make_picks()
        stage = self.book.system.stages[self.stage]
        return [] if self.warming_up or self.to_wait or stage.paper else self._bets(stage.chips)

    def _ticks_needed(self) -> int:
        return total(self._next_bets())

    def _make_picks(self) -> None:
        if self.picked is not None or self.warming_up or not self.held:
            return
        self.picked = ()
        for at, pick in enumerate(self.book.system.picks):
            try:
                options = self.held[at] or choose(self, at)
            except Undefined as error:
                raise RuleError(f"picks.{pick.name}", str(error)) from None
            self.held = _with(self.held, at, options) if pick.hold else self.held
            self.picked += (self.positions([name for option in options for name in option.choice.bets]),)

    def _bets(self, chips: Sequence[Chip], staked: bool = True) -> list[Bet]:
        """Return the bets that chips come to now or, unless `staked`, at a stake of 1."""
        progression = self.book.system.progression
        listed = progression.stakes[self.step // ONE - 1] if isinstance(progression, StakeList) else ONE
        scale, bets = self.stake * listed if staked else ONE * ONE, []
        for chip in chips:
            try:
                units = self.value(chip.units)
            except Undefined as error:
                raise RuleError(chip.place, str(error)) from None
            size = self.book.size(units)
            for outcome, count in self.positions([chip.bet]).chips if units > 0 else ():
                bets.append(Bet.of_ticks(chip_ticks(count * size, scale), outcome))
        if staked and bets and self.progression:
            return self.progression.bets_on(Spread(tuple([(bet.outcome, bet.ticks) for bet in bets])))
        return bets

    # After a spin

    def _on_paper(self, spin: Spin, stage: Stage) -> tuple[int, bool | None]:
        """Return what imagined chips would have netted, and whether any of them would have won."""
        system = self.book.system
        if self.to_wait:
            bets = self._bets(system.wait.on or stage.chips, staked=False)
        else:
            bets = self._bets(stage.chips, staked=not system.rounds_each_step)
        decided = [odds for bet in bets if (odds := spin.bin.odds_on(bet.outcome))]
        return settle(bets, spin.bin, self.setup.zero_rule), max(decided) > 0 if decided else None

    def _remember(self, spin: Spin) -> bool:
        """Keep what the file needs of a spin, and return whether it brought a new high."""
        book, gain = self.book, spin.net_ticks + spin.released_ticks
        self.spins = min(self.spins + 1, book.most(SPINS))
        self.cycle_profit += gain * book.keeps_cycle
        new_high = gain > self.below_peak
        self.below_peak = max(0, self.below_peak - gain) * book.keeps_peak
        if book.memories:
            pocket, pairs = book.pocket_at[spin.pocket], zip(book.memories, self.memories, strict=True)
            self.memories = tuple([kind.after(memory, pocket) for kind, memory in pairs])
        for at, pick in enumerate(book.system.picks):
            if pick.drop and self.held[at]:
                ball = 1 << book.pocket_at[spin.pocket]
                kept = tuple([option for option in self.held[at] if not self.watched(option) & ball])
                self.held = _with(self.held, at, kept)
        return new_high

    def _move_on(self, stage: Stage, result: int, fired: list[Rule]) -> None:
        """Act on a spin that was played: by the rules, or else by `reset_on`, a move or the progression."""
        book, system = self.book, self.book.system
        if result:
            self.win_streak = min(self.win_streak + 1, book.most(WIN_STREAK)) if result == WIN else 0
            self.loss_streak = min(self.loss_streak + 1, book.most(LOSS_STREAK)) if result == LOSS else 0
        move = self._move_for(stage, result)
        if not any(self._ends_spin(rule, fired) for rule in (*system.rules, *stage.rules)):
            if self._resets():
                self._start_again()
            elif move:
                self._make_move(move)
            elif result and system.progression:
                self._progress(system.progression, result)
        if result in system.wait.again:
            self.to_wait = system.wait.length

    def _ends_spin(self, rule: Rule, fired: list[Rule]) -> bool:
        """Apply a rule if it holds, and return whether that ends the spin."""
        try:
            if rule.condition and not self.value(rule.condition):
                return False
            self._act(rule.actions)
        except Undefined as error:
            raise RuleError(rule.place, str(error)) from None
        fired.append(rule)
        return not rule.carries_on

    def _act(self, actions: Actions) -> None:
        system = self.book.system
        if actions.restart:
            self._start_again()
            values = zip(system.counters, self.counters, self.book.counters, strict=True)
            self.counters = tuple([now if counter.kept else start for counter, now, start in values])
        if actions.go is not None and actions.go != self.stage:
            self.stage, self.run = actions.go, (PUSH, 0)
        if actions.reset:
            self.stake = ONE
        for change in actions.changes:
            self._change(change)
        steps = len(system.progression.stakes) if isinstance(system.progression, StakeList) else 1
        self.stake, self.step = max(self.stake, ONE), min(max(self.step // ONE, 1), steps) * ONE
        if actions.repick:
            self.held = ((),) * len(system.picks)
        if actions.leave:
            self.staying = False

    def _change(self, change: Change) -> None:
        """Work out all the values of one action, and only then store them."""
        values = [self.value(formula) for _, formula in change.values]
        for (name, _), value in zip(change.values, values, strict=True):
            if change.action != "set":
                value = OPERATORS[OPERATOR_OF[change.action]](self._look_up(name), value)
            if name == STAKE:
                self.stake = value
            elif name == STEP:
                self.step = value
            else:
                self.counters = _with(self.counters, name.value, value)

    def _move_for(self, stage: Stage, result: int) -> Actions | None:
        """Count the run of this result, and return the stage's move for a run of that length."""
        moves = {move.after: move.actions for move in stage.moves if move.result == result}
        if result == PUSH and not moves:
            return None
        length = self.run[1] + 1 if self.run[0] == result else 1
        self.run = (result, length) if moves and length < max(moves) else (PUSH, 0)
        return moves.get(length) or moves.get(1)

    def _make_move(self, move: Actions) -> None:
        self._act(move)
        if move.reset and self.stage == 0 and self.stake == ONE:
            run = self.run
            self._start_again()
            self.run = run

    def _progress(self, progression: StakeList | NamedProgression, result: int) -> None:
        if isinstance(progression, NamedProgression):
            assert self.progression
            (self.progression.won if (result == WIN) != progression.turned_round else self.progression.lost)()
        elif result != progression.advance:
            if progression.back is None or progression.back * ONE >= self.step:
                self._start_again()
            else:
                self.step -= progression.back * ONE
        elif self.step < len(progression.stakes) * ONE:
            self.step += ONE
        elif progression.at_end == "restart":
            self._start_again()
        elif progression.at_end == "leave":
            self.staying = False

    def _resets(self) -> bool:
        """Tell whether `reset_on` starts the system again."""
        assert self.spun is not None
        reset_on = self.book.system.reset_on
        return self.spun.new_high if reset_on == "new high" else bool(reset_on) and self.cycle_profit > 0

    def _start_again(self) -> None:
        system = self.book.system
        if isinstance(log := self._seat.log, RoundLog):
            log.started_again = True
        self.stage, self.run = 0, (PUSH, 0)
        self.stake = self.step = ONE
        self.cycle_profit = 0
        self.held = ((),) * len(system.picks)
        self.progression = None
        if isinstance(named := system.progression, NamedProgression):
            self.progression = named.player(self.table, **dict(named.arguments))
            self.progression._seat = self._seat
        if system.wait.on_restart:
            self.to_wait = system.wait.length


def _with(values: tuple[T, ...], at: int, value: T) -> tuple[T, ...]:
    return (*values[:at], value, *values[at + 1 :])

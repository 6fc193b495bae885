"""The players of system files.

The engine makes a state of each distinct set of attributes, so they keep little: not the last spin but
the chips that it leads to, and not the peak but the distance below it.
"""

from wagerlab.betting.files.plan import ONE, PUSH, WIN, Aim, Move, Plan, in_cents, plan_of
from wagerlab.core.money import TICKS
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.payout import settle
from wagerlab.roulette.player import Player
from wagerlab.roulette.spin import Spin
from wagerlab.roulette.table import Table


def new_player(checked: str, table: Table) -> Player:
    """Return a fresh player of a file, given its complete data as JSON."""
    setup = table.new_seat().setup
    plan = plan_of(checked, table.layout, setup.unit, setup.on)
    kind = StagedPlayer if plan.staged else BuiltInPlayer if plan.built_in else ListPlayer
    return kind(table, plan)


class FilePlayer(Player):
    """What all forms share: waiting, following the last spin and `reset_on`. Takes the table and the plan."""

    def __init__(self, table: Table, plan: Plan) -> None:
        super().__init__(table)
        self.plan = plan
        self.staying = True
        self.stage = 0
        self.to_wait = plan.wait.length
        # What must be won to pass the peak, or the cycle's start. A stake released from prison is in no
        # spin's net result, so under those rules the mark itself is kept, to be compared with the bankroll.
        self.behind = 0
        self.mark = self._ticks() if plan.reset_on and self.setup.zero_rule.startswith("en-prison") else None
        self._open()
        self.chips = self._aim().first

    def _open(self) -> None:
        """Go to the opening stake."""
        raise NotImplementedError

    def _bet(self) -> None:
        """Put the stake on `chips`."""
        raise NotImplementedError

    def _move_on(self, result: int) -> None:
        """Act on a WIN, a PUSH or a LOSS."""
        raise NotImplementedError

    def playing(self) -> bool:
        """Stay until the file says to leave."""
        return self.staying

    def place_bets(self) -> None:
        """Bet, unless waiting or playing on paper."""
        if not self.to_wait and not self.plan.stages[self.stage].paper:
            self._bet()

    def observe(self, spin: Spin) -> None:
        """Move on by the spin, and aim the next chips."""
        plan, wait = self.plan, self.plan.wait
        if plan.reset_on and self._passes_mark(spin):
            self._start_again()
        elif self.to_wait:
            if result := self._on_paper(spin):
                self.to_wait = self.to_wait - 1 if result == wait.result else wait.length
        else:
            result = self._on_paper(spin) if plan.stages[self.stage].paper else _sign(spin.net_ticks)
            self._move_on(result)
            if result in wait.again:
                self.to_wait = wait.length
        aim = self._aim()
        self.chips = aim.after[spin.pocket] if aim.after else aim.first

    def _aim(self) -> Aim:
        watched = self.plan.wait.aim
        return watched if watched and self.to_wait else self.plan.stages[self.stage].aim

    def _place(self, hundredths: int) -> None:
        for outcome, ticks in self.chips.ticks:
            self.table.place_bet(Bet.of_ticks(in_cents(ticks, hundredths), outcome))

    def _on_paper(self, spin: Spin) -> int:
        """Return the result that the chips would have had."""
        if not self.chips.ticks:
            return PUSH
        return _sign(settle(self.chips.times(1), spin.bin, self.setup.zero_rule))

    def _passes_mark(self, spin: Spin) -> bool:
        if self.mark is None:
            self.behind -= spin.net_ticks
            if passed := self.behind < 0:
                self.behind = 0
        elif passed := (ticks := self._ticks()) > self.mark:
            self.mark = ticks
        return passed

    def _start_again(self) -> None:
        self.stage = 0
        self._open()
        if self.plan.wait.on_restart:
            self.to_wait = self.plan.wait.length
        if self.plan.reset_on == "cycle profit":
            self.behind = 0
            self.mark = None if self.mark is None else self._ticks()

    def _ticks(self) -> int:
        top, bottom = self.bankroll.as_integer_ratio()
        return top * TICKS // bottom


class ListPlayer(FilePlayer):
    """Plays the short form with a list of stakes."""

    def _open(self) -> None:
        self.step = 0

    def _bet(self) -> None:
        self._place(self.plan.stakes[self.step])

    def _move_on(self, result: int) -> None:
        plan = self.plan
        if result == -plan.advance:
            if plan.back is None or plan.back > self.step:
                self._start_again()
            else:
                self.step -= plan.back
        elif result == plan.advance:
            if self.step + 1 < len(plan.stakes):
                self.step += 1
            elif plan.at_end == "restart":
                self._start_again()
            elif plan.at_end == "leave":
                self.staying = False


class BuiltInPlayer(FilePlayer):
    """Plays the short form with a built-in progression."""

    def _open(self) -> None:
        assert self.plan.built_in
        self.progression = self.plan.built_in(self.table, **self.plan.arguments)
        self.progression._seat = self._seat

    def playing(self) -> bool:
        """Stay as long as the progression does."""
        return self.progression.playing()

    def _bet(self) -> None:
        if self.chips.ticks:
            for bet in self.progression.bets_on(self.chips):
                self.table.place_bet(bet)

    def _move_on(self, result: int) -> None:
        if result == PUSH:
            return
        if (result == WIN) != self.plan.turned_round:
            self.progression.won()
        else:
            self.progression.lost()


class StagedPlayer(FilePlayer):
    """Plays the staged form."""

    def _open(self) -> None:
        self.multiplier = ONE
        self.run = (PUSH, 0)  # a result and how often in a row it has come, while a move waits for more

    def _bet(self) -> None:
        self._place(self.multiplier)

    def _move_on(self, result: int) -> None:
        moves = self.plan.stages[self.stage].moves[result]
        if result == PUSH and not moves:
            return
        length = self.run[1] + 1 if self.run[0] == result else 1
        self.run = (result, length) if moves and length < max(moves) else (PUSH, 0)
        if move := moves.get(length) or moves.get(1):
            self._make(move)

    def _make(self, move: Move) -> None:
        if move.leave:
            self.staying = False
            return
        stage = self.stage if move.go is None else move.go
        multiplier = max((ONE if move.reset else self.multiplier) * move.multiply // ONE + move.add, ONE)
        multiplier = min(multiplier, move.most or multiplier)
        run = self.run if stage == self.stage else (PUSH, 0)
        if move.reset and stage == 0 and multiplier == ONE:
            self._start_again()
        self.stage, self.multiplier, self.run = stage, multiplier, run


def _sign(net: int) -> int:
    return (net > 0) - (net < 0)

"""A session that follows the table in Python, for draws that are given and runs too short for the kernel."""

from collections.abc import Iterator

from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending
from wagerlab.engine.table.line_cursor import symbol_of
from wagerlab.engine.table.state_table import ENDS, FAILS, StateTable


class Stuck(BaseException):
    """The player raises an error here, or exploring has cost more than was allowed."""


class StateTableSession:
    """To be run by `play_out`. Takes the table, the draws, a fresh seat and the most the table may cost.

    `entry` is the one that the last round took.
    """

    def __init__(self, table: StateTable, draws: Iterator[int], seat: Seat, most_cost: float) -> None:
        self.table, self.draws, self.seat, self.most_cost = table, draws, seat, most_cost
        self.state = self.entry = table.start
        self.line = table.cursor.apply((), table.start_edit) if table.cursor else ()
        self.hard_stop = seat.setup.hard_stop
        seat.played, seat.next_draw = table.model.first_round, draws.__next__

    def play_round(self) -> Ending | None:
        """Play one round, or return the ending that prevents it."""
        table, seat, entry = self.table, self.seat, self.state
        row, cursor = table.rows.get(entry), table.cursor
        if row is None or seat.ticks < table.needs[entry]:
            entry, _ = table.resolve(entry, seat.ticks, seat.played, symbol_of(self.line) if cursor else 0)
            if table.cost > self.most_cost:
                raise Stuck
            row = table.rows.get(entry)
        if self.hard_stop and table.risks[entry] > seat.may_risk:
            return Ending.STOP_LOSS
        if row is None:
            if table.kinds[entry] == FAILS:
                raise Stuck
            return Ending(table.kinds[entry] - ENDS)
        self.entry = entry
        stake, branch_of, steps, _, _, released, undecided, _ = row  # quicker than reading each by name
        self.state, gain, edit = steps[branch := branch_of[next(self.draws)]]
        if cursor:
            self.line = cursor.apply(self.line, edit)
        seat.ticks += gain
        seat.stake, seat.net = stake, gain - released[branch] if released else gain
        seat.wagered += stake - undecided[branch] if undecided else stake
        seat.played += 1
        refund = table.refunds[self.state]
        seat.held = ((None, 2 * refund),) if refund else ()
        seat.staying = table.leaving[self.state].bets if self.state in table.leaving else None
        return None

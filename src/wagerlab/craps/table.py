"""The table between two rolls: the point and the bets that stay. All amounts are in ticks."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wagerlab.core.money import CENT
from wagerlab.craps.bets import LINES, Position
from wagerlab.craps.dice import OFF, POINTS, Roll, point_after
from wagerlab.craps.payout import House

Chips = tuple[tuple[Position, int], ...]


class Table(NamedTuple):
    """The `point`, and the `contracts`: the line and come bets that have a point, and stay until decided."""

    point: int = OFF
    contracts: Chips = ()

    def points_of(self, line: str) -> tuple[int, ...]:
        """Return the numbers that have a bet of one kind on them, such as "come"."""
        return tuple(position.number for position, _ in self.contracts if position.kind == line)

    def takes(self, position: Position) -> bool:
        """Tell whether a bet can be made now: a line bet on a come-out roll, and a come bet on any other."""
        if position.kind in ("pass", "dont-pass"):
            return self.point == OFF
        if position.kind in ("come", "dont-come"):
            return self.point != OFF
        return True

    def bets_for(self, named: Mapping[Position, int], house: House) -> Chips:
        """Return all that is on the table for the next roll, if a player asks for these bets.

        The contracts come first. A bet that cannot be made now is left out, and odds go behind each bet of
        their kind, lowered to the house's limit.
        """
        bets = list(self.contracts)
        for position, ticks in named.items():
            if position.is_odds:
                for (line, number), flat in self.contracts:
                    most = flat * house.most_odds(line, number) // CENT * CENT
                    if line == position.line and most:
                        bets.append((Position(position.kind, number), min(ticks, most)))
            elif self.takes(position):
                bets.append((position, ticks))
        return tuple(bets)

    def after(self, bets: Iterable[tuple[Position, int]], roll: Roll) -> "Table":
        """Return the table after a roll on which these bets were down."""
        staying = []
        for (kind, number), ticks in bets:
            if kind in LINES and number and roll.total not in (number, 7):
                staying.append((Position(kind, number), ticks))
            elif kind in LINES and not number and roll.total in POINTS:
                staying.append((Position(kind, roll.total), ticks))
        staying.sort(key=lambda bet: (LINES.index(bet[0].kind), bet[0].number))
        return Table(point_after(self.point, roll), tuple(staying))

"""A session at the craps table, played by the same players as roulette."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wagerlab.core.money import CENT
from wagerlab.core.seat import Seat
from wagerlab.core.session import NO_LIMIT, Ending
from wagerlab.craps.bets import Position
from wagerlab.craps.dice import ROLLS
from wagerlab.craps.payout import House, pays
from wagerlab.craps.table import Chips, Table
from wagerlab.games.craps.layout import STATES, CrapsLayout, Thrown
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.game import Spinner
from wagerlab.roulette.limits import Stakes, TableLimits
from wagerlab.roulette.outcome import Bin, Outcome, winnings
from wagerlab.roulette.player import Player
from wagerlab.roulette.session import Session, SessionTable, System, positions, resized

_DRAW_OF = {roll: draw for draw, roll in enumerate(ROLLS)}


class Contracts(NamedTuple):
    """The line and come bets that have a point, as the engine's `Staying`."""

    bets: Chips

    @property
    def ticks(self) -> int:
        """What they come to."""
        return sum([ticks for _, ticks in self.bets])

    def after(self, draw: int) -> tuple["Contracts | None", int, int]:
        """Return those that a roll leaves, what it gains and the stakes that it decides."""
        roll, gain, decided = ROLLS[draw], 0, 0
        for position, ticks in self.bets:
            if roll.total in (position.number, 7):
                gain, decided = gain + winnings(ticks, pays(position, roll, 0, House())), decided + ticks
        left = Table().after(self.bets, roll).contracts if decided else self.bets
        return Contracts(left) if left else None, gain, decided


class CrapsTable(SessionTable):
    """What a player has as `self.table`. It can read the `point`, `come_points` and `dont_come_points`."""

    layout: CrapsLayout

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._thrown: Thrown | None = None

    @property
    def _rules(self) -> Table:
        return self._seat.standing[0] if self._seat.standing else Table()

    @property
    def point(self) -> int:
        """The point, or 0 before a come-out roll."""
        return self._rules.point

    @property
    def come_points(self) -> tuple[int, ...]:
        """The numbers that have a come bet on them."""
        return self._rules.points_of("come")

    @property
    def dont_come_points(self) -> tuple[int, ...]:
        """The numbers that have a don't come bet on them."""
        return self._rules.points_of("dont-come")

    def _fact(self, at: int) -> int:
        thrown = self._thrown
        of_the_roll = (thrown.seven_out, thrown.point_made) if thrown is not None else (0, 0)
        return int((self.point, len(self.come_points), len(self.dont_come_points), *of_the_roll)[at])

    def bets_of(self, player: Player) -> list[Bet]:
        """Have the player name its bets, and return all that is then on the table, one bet to a position."""
        layout, named = self.layout, super().bets_of(player)
        own = {bet.outcome: bet for bet in named}
        asked = tuple([(layout.position_of[outcome], ticks) for outcome, ticks in positions(named).items()])
        self._bets = [
            resized(own[outcome], ticks) if outcome in own else Bet.of_ticks(ticks, outcome)
            for outcome, ticks in _laid(layout, self._rules, asked)
        ]
        return self._bets


@lru_cache(maxsize=4096)
def _laid(layout: CrapsLayout, table: Table, named: Chips) -> list[tuple[Outcome, int]]:
    return [(layout.outcome_of[on], ticks) for on, ticks in table.bets_for(dict(named), layout.house)]


class CrapsLimits(TableLimits):
    """The table's limits, which do not apply to odds."""

    def on(self, outcome: Outcome) -> Stakes:
        """Return the stakes that a position takes."""
        return Stakes(CENT, NO_LIMIT) if is_odds(outcome) else self.inside


def is_odds(outcome: Outcome) -> bool:
    """Tell whether a bet is the odds behind a line or come bet."""
    return " odds" in outcome.name


class CrapsSession(Session):
    """Takes the system, the dice as a wheel of come-out rolls, and a fresh seat.

    The seat's `standing` is the rules' table and, where `--shooters` counts them, the seven-outs so far.
    """

    table: CrapsTable
    table_type, has_state = CrapsTable, True

    def __init__(self, system: System, wheel: Spinner, seat: Seat) -> None:
        super().__init__(system, wheel, seat)
        self.limits = CrapsLimits(*self.limits)
        seat.next_draw = lambda: _DRAW_OF[self.wheel.next().dice]  # type: ignore[attr-defined]

    def take_bets(self) -> Ending | None:
        """Have the player name its bets and adjust them, unless the last shooter has sevened out."""
        seat = self.seat
        if seat.standing and seat.standing[1] == seat.setup.shooters:
            self.adjustment = None
            return Ending.TIME
        return super().take_bets()

    def meets(self, drawn: Bin) -> Bin:
        """Return the result of a roll under the present point."""
        assert isinstance(drawn, Thrown)
        return self.table.layout.results[STATES.index(self.table.point) * len(ROLLS) + _DRAW_OF[drawn.dice]]

    def _too_high(self, bets: list[Bet]) -> bool:
        return super()._too_high([bet for bet in bets if not is_odds(bet.outcome)])

    def _lowered(self, bets: list[Bet]) -> list[Bet]:
        flat = {bet.outcome: bet for bet in super()._lowered([b for b in bets if not is_odds(b.outcome)])}
        return [flat.get(bet.outcome, bet) for bet in bets if bet.outcome in flat or is_odds(bet.outcome)]

    def _settle(self, player: Player, seat: Seat, bets: Sequence[Bet], winning: Bin) -> None:
        """Pay the bets, move the point and the contracts, and tell the player of each decided bet."""
        assert isinstance(winning, Thrown)
        table, layout = self.table, self.table.layout
        down = [(layout.position_of[bet.outcome], bet.ticks) for bet in bets]
        after = table._rules.after(down, winning.dice)
        shooters = seat.standing[1] if seat.standing else 0
        seat.standing = after, shooters + (winning.seven_out and seat.setup.shooters is not None)
        seat.staying = Contracts(after.contracts) if after.contracts else None
        decided = []
        for bet, (position, _) in zip(bets, down, strict=True):
            if odds := winning.odds_on(bet.outcome):
                if position.line and position.number:  # the player knows it by the name that it asked for
                    bet = Bet.of_ticks(bet.ticks, layout.outcome_of[Position(position.kind)])
                bet.paid_at = odds
                decided.append((bet, odds))
        seat.net = sum([winnings(bet.ticks, odds) for bet, odds in decided])
        seat.ticks += seat.net
        seat.wagered += sum([bet.ticks for bet, _ in decided])
        seat.played += 1
        table._thrown = winning
        try:
            for bet, odds in decided:
                (player.win if odds > 0 else player.lose)(bet)
        finally:
            table.clear()

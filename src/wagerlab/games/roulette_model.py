"""Roulette for the engine: a draw is a pocket, and a state is the player with its stakes in prison."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from wagerlab.core.errors import InputError
from wagerlab.core.money import CENT, show, to_ticks
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending, Limits, play_out
from wagerlab.core.setup import Setup
from wagerlab.engine.model import Explorer
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.streams import streams
from wagerlab.engine.table.line_cursor import Cursor
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.games.roulette_explorer import RouletteExplorer
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.odds import house_edge
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.session import Session, System, positions
from wagerlab.roulette.wheel import ScriptedWheel, Wheel

_FIRST_BET_SESSIONS, _FIRST_BET_ROUNDS = 200, 5000


class RouletteModel:
    """Takes the system, its set-up and the user's code in it."""

    first_round = 0

    def __init__(self, system: System, setup: Setup, users_code: Sequence[object] = ()) -> None:
        self.system = system
        self.setup = setup
        self.layout = layout_of(setup.wheel)
        self.draws = len(self.layout.bins)
        self.limits = Limits.of(setup)
        self.unlimited = setup.rounds is None
        self.short_ending = Ending.BUST if setup.when_short == "stop" else None
        self._users_code = users_code

    def session(self, draws: Iterator[int], seed: int) -> Session:
        """Return a fresh session that meets these pockets."""
        wheel = ScriptedWheel(map(self.layout.bins.__getitem__, draws))
        return Session(self.system, wheel, Seat(self.setup, seed))

    def users_code(self) -> Sequence[object]:
        """Return the user's class and its arguments."""
        return self._users_code

    def explorers(self, shared: dict[int, object]) -> Iterator[Explorer]:
        """Yield the explorer for a player with one Line, and then the one for any player."""
        if not self._users_code:  # a user's table is checked by real play, which has real lines
            yield RouletteExplorer(self, self.system, shared, Cursor())
        yield RouletteExplorer(self, self.system, shared, None)

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return bounds that rest on no bet favouring the player, and each costing the least edge or more."""
        red = ((Wheel(self.setup.wheel).outcome("red"), 1),)
        edge = house_edge(self.layout, red, "none" if self.setup.zero_rule == "none" else "la-partage")
        return ticks, ticks * min(rounds, float(1 / edge) if edge else math.inf)


class _FirstBet(BaseException):
    pass


def check_first_bet(system: System, setup: Setup) -> None:
    """Refuse a set-up whose very first bet is under the table minimum, naming the unit to use."""
    if not setup.table_min:
        return
    stakes = {}
    with suppress(Unexplorable), Rehearsal():  # a player that writes files is not tried beforehand
        stakes = _first_bet(RouletteModel(system, setup))
    if not stakes:
        return
    least, smallest = to_ticks(setup.table_min), min(stakes.values())
    if smallest < least:
        unit = -(-to_ticks(setup.unit) * least // (smallest * CENT)) * CENT
        raise InputError(
            f"The first bet, of {show(smallest)}, is under the table minimum of {show(least)}. "
            f"Use --unit {show(unit).replace(',', '')} or more.",
            "unit",
        )


def _first_bet(model: RouletteModel) -> dict[Outcome, int]:
    """Play until the system first names a bet, which a waiting system may take some sessions to do."""
    rounds = 0
    for draws, seed in streams(0, range(_FIRST_BET_SESSIONS), model.draws):
        session = model.session(draws, seed)

        def stop_at_a_bet(session: Session = session) -> None:
            if session.asked:
                raise _FirstBet

        limits = model.limits._replace(rounds=min(model.limits.rounds, _FIRST_BET_ROUNDS))
        with suppress(_FirstBet):
            rounds += play_out(session, limits, stop_at_a_bet).rounds
        if session.asked or rounds >= _FIRST_BET_ROUNDS:
            break
    return positions(session.asked)

"""Roulette for the engine: a draw is a bin, and a state is the player with its stakes in prison."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from wagerlab.core.errors import InputError
from wagerlab.core.money import CENT, show, to_ticks
from wagerlab.core.seat import Seat, seated
from wagerlab.core.session import NO_LIMIT, Ending, Limits, play_out
from wagerlab.core.setup import Setup
from wagerlab.engine.model import Explorer
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.streams import streams
from wagerlab.engine.table.line_cursor import Cursor
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.games.roulette_explorer import RouletteExplorer
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.limits import side_of, table_limits
from wagerlab.roulette.odds import edge_bound
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.payout import PRISON_RULES
from wagerlab.roulette.session import Session, System, positions
from wagerlab.roulette.wheel import ScriptedWheel

_FIRST_BET_SESSIONS, _FIRST_BET_ROUNDS = 200, 5000
_MOST_GROWTH = 600  # as a logarithm, which is near the most that a float holds


class RouletteModel:
    """Takes the system, its set-up and the user's code in it."""

    first_round, bets_stay, session_type, mean_rounds = 0, False, Session, math.inf
    marks: tuple[int, ...] = ()  # of the draws, where the game tells more of them apart than the bets do

    def __init__(self, system: System, setup: Setup, users_code: Sequence[object] = ()) -> None:
        self.system = system
        self.setup = setup
        self.layout = layout_for(setup)
        self.chance = self.layout.chance
        self.limits = Limits.of(setup)
        self.unlimited = setup.rounds is None
        stops_short = setup.when_short == "stop" and not (setup.hard_stop or self.layout.growth)
        self.short_ending = Ending.BUST if stops_short else None
        self._users_code = users_code

    def session(self, draws: Iterator[int], seed: int | Seat) -> Session:
        """Return a fresh session that meets these pockets."""
        wheel = ScriptedWheel(map(self.layout.bins.__getitem__, draws))
        return self.session_type(self.system, wheel, seated(self.setup, seed))

    def users_code(self) -> Sequence[object]:
        """Return the user's class and its arguments."""
        return self._users_code

    def has_one_bet(self) -> bool:
        """Tell whether the system is wagerlab's own, and bets on one position alone."""
        return not self._users_code and len(set(self.session(iter(()), 0).player._outcomes())) == 1

    def explorers(self, shared: dict[int, object]) -> Iterator[Explorer]:
        """Yield the explorer for a player with one Line, one that ignores `wagered`, and one for any."""
        if not self._users_code:  # a user's table is checked by real play, which has real lines
            yield RouletteExplorer(self, self.marks, shared, Cursor())
        yield RouletteExplorer(self, self.marks, shared, None)
        yield RouletteExplorer(self, self.marks, shared, None, counting=True)

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return upper bounds on the mean final bankroll and amount wagered, from the least house edge."""
        edge, prison = float(self._least_edge), self.setup.zero_rule in PRISON_RULES
        if prison and self.setup.own_layout:  # `ticks` has half of a held stake, which may be worth more
            ticks *= 2
        if edge >= 0:
            return ticks, ticks * min(rounds, 1 / edge if edge else math.inf)
        # Some bet gains, so the most is wagered by staking everything on it, or all that the stops allow.
        growth = rounds * math.log1p(-edge)
        wagered = ticks * math.expm1(growth) / -edge if growth < _MOST_GROWTH else math.inf
        goal, limit = self.limits.goal, self._most_on_the_table()
        if (stake := min(goal, limit)) < NO_LIMIT:
            wagered = min(wagered, chance * rounds * stake)
        final = ticks - edge * wagered
        if goal < NO_LIMIT:  # the last round starts under the goal
            held = wagered if prison else 0
            final = min(final, ticks + held + chance * (goal + stake * self._highest_odds))
        return final, wagered

    @cached_property
    def _least_edge(self) -> Fraction:
        return least_edge(self.system, self.setup, bool(self.setup.own_layout) and not self._users_code)

    @cached_property
    def _highest_odds(self) -> float:
        return float(max(max(winning.pays.values(), default=0) for winning in self.layout.bins))

    def _most_on_the_table(self) -> int:
        limits = table_limits(self.setup)
        return min(limits.whole, sum(limits.on(outcome).most for outcome in self.layout.covers))


def least_edge(system: System, setup: Setup, ours: bool) -> Fraction:
    """Return an edge that a system cannot get under. One with no user's code is asked what it bets on."""
    among = frozenset(Session(system, ScriptedWheel(()), Seat(setup)).player._outcomes()) if ours else None
    return edge_bound(layout_for(setup), setup.zero_rule, among)


class _FirstBet(BaseException):
    pass


def check_first_bet(model: RouletteModel) -> None:
    """Refuse a set-up whose very first bet is under its minimum, naming the unit to use."""
    stakes, setup = {}, model.setup
    with suppress(Unexplorable), Rehearsal():  # a player that writes files is not tried beforehand
        stakes = _first_bet(model)
    limits = table_limits(setup)
    furthest = min(stakes, key=lambda on: Fraction(stakes[on], limits.on(on).least), default=None)
    if furthest and (stake := stakes[furthest]) < (least := limits.on(furthest).least):
        unit = -(-to_ticks(setup.unit) * least // (stake * CENT)) * CENT
        minimum = setup.limit(side_of(furthest), "min").title
        raise InputError(
            "The first bet, of {stake}, is under the {minimum} of {least}.",
            "unit",
            code="first-bet-too-low",
            cure="Use {option:{unit}} or more.",
            stake=show(stake),
            minimum=minimum,
            least=show(least),
            unit=show(unit).replace(",", ""),
        )


def _first_bet(model: RouletteModel) -> dict[Outcome, int]:
    """Play until the system first names a bet, which a waiting system may take some sessions to do."""
    rounds = 0
    for draws, seed in streams(0, range(_FIRST_BET_SESSIONS), model.chance):
        session = model.session(draws, seed)

        def stop_at_a_bet(session: Session = session) -> None:
            if session.asked:
                raise _FirstBet

        with suppress(_FirstBet):
            rounds += play_out(session, model.limits.at_most(_FIRST_BET_ROUNDS), stop_at_a_bet).rounds
        if session.asked or rounds >= _FIRST_BET_ROUNDS:
            break
    return positions(session.asked)

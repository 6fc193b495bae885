"""Roulette for the engine: a draw is a pocket, and a state is the player with its stakes in prison."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from wagerlab.core.errors import InputError
from wagerlab.core.money import CENT, show, to_ticks
from wagerlab.core.seat import Seat
from wagerlab.core.session import Ending, Limits, play_out
from wagerlab.core.setup import Setup
from wagerlab.engine.model import Branch, Explorer, Round
from wagerlab.engine.obstacles import HIDDEN_STATE, Unexplorable
from wagerlab.engine.streams import streams
from wagerlab.engine.table.line_cursor import Cursor
from wagerlab.engine.table.snapshot import Snapshots
from wagerlab.games.watched_seat import WatchedSeat
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout, layout_of
from wagerlab.roulette.odds import house_edge
from wagerlab.roulette.outcome import ZEROS, Bin, Outcome
from wagerlab.roulette.player import Player
from wagerlab.roulette.session import Session, SessionTable, System, positions
from wagerlab.roulette.spin import Spin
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
        yield _Explorer(self, shared, Cursor())
        yield _Explorer(self, shared, None)

    def most_expected(self, chance: float, ticks: float, rounds: float) -> tuple[float, float]:
        """Return bounds that rest on no bet favouring the player, and each costing the least edge or more."""
        red = ((Wheel(self.setup.wheel).outcome("red"), 1),)
        edge = house_edge(self.layout, red, "none" if self.setup.zero_rule == "none" else "la-partage")
        return ticks, ticks * min(rounds, float(1 / edge) if edge else math.inf)


class _Seen(Spin):
    """A spin that notes whether the player looked at more than its net result."""

    __slots__ = ("seen",)

    @property
    def bin(self) -> Bin:
        """The outcomes that won."""
        self.seen = True
        return self._bin

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return Spin, (self.bin, self.net_ticks)  # a copy could be looked at unseen


class _Probe(Session):
    _spin_type = _Seen


class _Explorer:
    branch_cost = 18.0

    def __init__(self, model: RouletteModel, shared: dict[int, object], cursor: Cursor | None) -> None:
        self.model = model
        self.seat = WatchedSeat(model.setup)
        self.seat.reads = 0
        self.session = _Probe(model.system, ScriptedWheel(()), self.seat)
        self.snapshots = Snapshots(shared, (SessionTable, WatchedSeat), cursor)
        stays = not model.users_code() and type(self.session.player).playing is Player.playing
        self.may_quit = not stays or model.setup.over_max == "stop"
        self._on_table = len(vars(SessionTable(self.seat)))

    def start(self) -> Branch:
        frozen, edit = self.snapshots.freeze_apart(self.session.new_player())
        return Branch((frozen, ()), 0, edit)

    def refund(self, state: Any) -> int:
        self.seat.held = state[1]
        return self.seat.refund()

    def probe(self, state: Any, ticks: int, played: int, check: Callable[[], None]) -> Round:
        seat, session = self.seat, self.session
        seat.reads, seat.ticks, seat.played, seat.held = 0, ticks, played, state[1]
        session.table.clear()
        session.player = self.snapshots.thaw(state[0])
        try:
            ending = session.take_bets()
            check()
            if ending is not None:
                return Round(seat.reads, session.needed, ending)
            branch_of, branches = self._spin_all(check)
        except (Exception, SystemExit) as error:
            session.table._open, seat.in_play = False, True
            return Round(seat.reads, session.needed, error=error)
        if len(vars(session.table)) != self._on_table:
            raise Unexplorable(HIDDEN_STATE, "the player keeps state on the table")
        stake = sum([bet.ticks for bet in session.placed])
        return Round(seat.reads, session.needed, None, stake, branch_of, branches)

    def _spin_all(self, check: Callable[[], None]) -> tuple[bytes, tuple[Branch, ...]]:
        """Settle the placed bets once for each group of pockets that the player cannot tell apart."""
        seat, session, snapshots, layout = self.seat, self.session, self.snapshots, self.model.layout
        ticks, played, held, bets, cursor = (
            seat.ticks,
            seat.played,
            seat.held,
            session.placed,
            snapshots.cursor,
        )
        frozen_player, edit = snapshots.freeze(session.player), cursor.edit if cursor else 0
        # A player may know its own bets when they come back, so then they are copied along with it.
        own = any(snapshots.held(bet) or type(bet) is not Bet for bet in bets)
        together = snapshots.freeze([session.player, *bets]) if own else None
        at_stake = (*[bet.outcome for bet in bets], *[outcome for outcome, _ in held])
        branch_of = bytearray(len(layout.bins))
        branches: dict[Hashable, int] = {}
        for group in _groups(layout, at_stake, seat.setup.zero_rule != "none"):
            for place, draw in enumerate(group):
                seat.ticks, seat.played, seat.held = ticks, played, held
                copies: list[Any] = (
                    snapshots.thaw(together) if own else [snapshots.thaw(frozen_player), *bets]
                )
                copy, *placed = copies
                session.table._bets = placed
                if cursor:
                    cursor.edit = edit
                spin = session._settle(copy, seat, placed, layout.bins[draw])
                check()
                frozen, edited = snapshots.freeze_apart(copy)
                pick = branch_of[draw] = branches.setdefault(
                    ((frozen, seat.held), seat.ticks - ticks, edited), len(branches)
                )
                if not hasattr(spin, "seen") and not snapshots.held(spin):
                    for other in group[place:]:
                        branch_of[other] = pick
                    break
        return bytes(branch_of), tuple(map(Branch._make, branches))  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def _groups(layout: Layout, outcomes: tuple[Outcome, ...], zeros_apart: bool) -> list[list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for draw, winning in enumerate(layout.bins):
        key = zeros_apart and winning.pocket in ZEROS, *(outcome in winning for outcome in outcomes)
        groups.setdefault(key, []).append(draw)
    return list(groups.values())


class _FirstBet(BaseException):
    pass


def check_first_bet(system: System, setup: Setup) -> None:
    """Refuse a set-up whose very first bet is under the table minimum, naming the unit to use."""
    if not setup.table_min or not (stakes := _first_bet(RouletteModel(system, setup))):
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

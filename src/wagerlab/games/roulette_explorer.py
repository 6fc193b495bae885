"""Playing single spins of roulette from copies of a player, to fill the table."""

from array import array
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, cast

from wagerlab.core.session import Ending
from wagerlab.engine.model import Branch, BranchOf, Model, ProbedRound, Watched
from wagerlab.engine.obstacles import HIDDEN_STATE, Unexplorable, Unsuited
from wagerlab.engine.table.line_cursor import Cursor
from wagerlab.engine.table.snapshot import Snapshots
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.games.watched_seat import WatchedSeat
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import Layout, layout_for
from wagerlab.roulette.outcome import ZEROS, Bin, Outcome
from wagerlab.roulette.player import Hints, Player
from wagerlab.roulette.session import Session
from wagerlab.roulette.spin import Spin

_DRAWS_A_PLAY = 400  # going through so many draws takes as long as playing one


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


class RouletteExplorer:
    """An Explorer. Takes the model, its marks, the objects that players share and a cursor for a Line.

    A state is the player, its stakes in prison, all that it has wagered if the explorer is `counting`, and
    what else the game keeps.
    """

    branch_cost = 18.0

    def __init__(
        self,
        model: Model,
        marks: tuple[int, ...],
        shared: dict[int, object],
        cursor: Cursor | None,
        counting: bool = False,
    ) -> None:
        self.model = model
        self.layout = layout_for(model.setup)
        self.seat = WatchedSeat(model.setup, None)
        self.counting = counting
        with Rehearsal(bool(model.users_code())):
            self.session = cast(Session, model.session(iter(()), self.seat))
        self.seat.on_wagered = None if counting else Unsuited
        self.snapshots = Snapshots(shared, (self.session.table_type, WatchedSeat), cursor)
        stays = not model.users_code() and type(self.session.player).playing is Player.playing
        self.may_quit = not stays or model.setup.over_max == "stop"
        # A file says which pockets it tells apart. Any other player that looks is tried on every pocket.
        hints = Hints() if model.users_code() else self.session.player._hints()
        self._hinted, self.snapshots.flat = bool(hints.marks), hints.flat
        self._marks = tuple(zip(*filter(None, (marks, hints.marks)), strict=True))
        self.branch_cost, self._ceilings = self.branch_cost + hints.cost, hints.ceilings
        self._on_table = len(vars(self.session.table_type(self.seat)))

    def start(self, watched: Watched) -> Branch:
        """Return a fresh player's state."""
        self.seat.ticks, self.seat.played, self.seat.held = self.model.limits.start, 0, ()
        self.seat.wagered, self.seat.standing = 0, None
        with watched:
            player = self.session.new_player()
        frozen, edit = self.snapshots.freeze_apart(player)
        return Branch((frozen, (), 0, None), 0, edit)

    def refund(self, state: Any) -> int:
        """Return the ticks that come back from prison on leaving."""
        self.seat.held = state[1]
        return self.seat.refund()

    def probe(self, state: Any, ticks: int, played: int, watched: Watched) -> ProbedRound:
        """Play one spin for every pocket."""
        seat, session = self.seat, self.session
        seat.reads, seat.stake, seat.ticks, seat.played = 0, 0, ticks, played
        _, seat.held, seat.wagered, seat.standing = state
        session.table.clear()
        session.player = self.snapshots.thaw(state[0])
        try:
            with watched:
                ending = session.take_bets()
            if ending is not None:
                return self._probed(ending=ending)
            bets = _hash(session.placed)
            branch_of, branches, plays = self._spin_all(watched)
        except (Exception, SystemExit) as error:
            session.table._open, seat.in_play = False, True
            return self._probed(error=error)
        if len(vars(session.table)) != self._on_table:
            raise Unexplorable(HIDDEN_STATE, "the player keeps state on the table")
        return self._probed(stake=seat.stake, branch_of=branch_of, branches=branches, bets=bets, plays=plays)

    def _probed(self, **found: Any) -> ProbedRound:
        """Return what was found, with what the round looked at and asked of the bankroll and a hard stop."""
        wanted = risked = self.seat.stake
        if adjustment := self.session.adjustment:
            wanted, risked = adjustment.wanted, adjustment.risked
        return ProbedRound(self.seat.reads, max(wanted, self.model.limits.floor), risked=risked, **found)

    def replay(self, session: Session, ticks: int, played: int) -> tuple[Ending | None, int]:
        """Play a real session's next spin with this bankroll and round number."""
        session.seat.ticks, session.seat.played = ticks, played
        if (ending := session.take_bets()) is not None:
            return ending, 0
        bets = _hash(session.placed)
        seat, winning = session.seat, session.meets(session.wheel.next())
        session._settle(session.player, seat, session.placed, winning)
        session.player.observe(Spin(winning, seat.net, seat.released))
        return None, bets

    def _spin_all(self, watched: Watched) -> tuple[BranchOf, tuple[Branch, ...], int]:
        """Settle the placed bets once for each group of pockets that the player cannot tell apart."""
        seat, session, snapshots, layout = self.seat, self.session, self.snapshots, self.layout
        ticks, played, held, bets, cursor = (
            seat.ticks,
            seat.played,
            seat.held,
            session.placed,
            snapshots.cursor,
        )
        wagered, standing, stake = seat.wagered, seat.standing, seat.stake
        frozen_player, edit = snapshots.freeze(session.player), cursor.edit if cursor else 0
        # A player may know its own bets when they come back, so then they are copied along with it.
        own = any(snapshots.held(bet) or type(bet) is not Bet for bet in bets)
        together = snapshots.freeze([session.player, *bets]) if own else None
        at_stake = (*[bet.outcome for bet in bets], *[outcome for outcome, _ in held])
        branch_of = [0] * len(layout.bins)
        branches: dict[tuple[Any, ...], int] = {}
        plays = len(branch_of) // _DRAWS_A_PLAY
        for group in _groups(layout, at_stake, seat.setup.zero_rule != "none", self._marks):
            for place, draw in enumerate(group):
                plays += 1
                seat.ticks, seat.played, seat.held, seat.wagered = ticks, played, held, wagered
                seat.standing = standing
                winning = session.meets(layout.bins[draw])
                copies: list[Any] = (
                    snapshots.thaw(together) if own else [snapshots.thaw(frozen_player), *bets]
                )
                copy, *placed = copies
                session.table._bets = placed
                if cursor:
                    cursor.edit = edit
                with watched:
                    session._settle(copy, seat, placed, winning)
                    copy.observe(spin := _Seen(winning, seat.net, seat.released))
                for name, most in self._ceilings:
                    setattr(copy, name, min(getattr(copy, name), most))
                frozen, edited = snapshots.freeze_apart(copy)
                state = frozen, seat.held, seat.wagered * self.counting, seat.standing
                branch = state, seat.ticks - ticks, edited, seat.released, stake + wagered - seat.wagered
                pick = branch_of[draw] = branches.setdefault((*branch, seat.staying), len(branches))
                if self._hinted or not (hasattr(spin, "seen") or snapshots.held(spin)):
                    for other in group[place:]:
                        branch_of[other] = pick
                    break
        packed = bytes(branch_of) if len(branches) <= 256 else tuple(branch_of)
        return packed, tuple(map(Branch._make, branches)), plays


def _hash(bets: Sequence[Bet]) -> int:
    """Return a hash of some bets, whatever their order."""
    return hash(tuple(sorted([(bet.outcome.key, bet.ticks) for bet in bets])))


@lru_cache(maxsize=4096)
def _groups(
    layout: Layout, outcomes: tuple[Outcome, ...], zeros_apart: bool, marks: tuple[Hashable, ...]
) -> list["array[int]"]:
    """Return the draws in groups that pay these outcomes alike."""
    groups: dict[Hashable, array[int]] = {}
    for draw, winning in enumerate(layout.bins):
        paid = [winning.raised.get(outcome.key) or winning.pays.get(outcome.key) for outcome in outcomes]
        key = zeros_apart and winning.pocket in ZEROS, marks and marks[draw], *paid
        groups.setdefault(key, array("H")).append(draw)
    return list(groups.values())

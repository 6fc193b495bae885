"""The transition table, built lazily by probing the real game.

An *entry* stands for a state. Where the state's round read the bankroll, the round number or the line,
its entry *splits* on that into further entries, and so does an entry whose bets the bankroll cannot
cover. Everything else is probed once, whatever the bankroll and the round.
"""

import sys
from collections.abc import Hashable
from contextlib import nullcontext
from typing import NamedTuple

from wagerlab.core.seat import Staying
from wagerlab.core.session import NO_STOP, Ending, Limits
from wagerlab.engine.model import (
    BANKROLL,
    LINE,
    ROUND,
    Branch,
    BranchOf,
    Explorer,
    Model,
    ProbedRound,
    Watched,
)
from wagerlab.engine.obstacles import too_large
from wagerlab.engine.table.leaving import Leaving
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.engine.trust.tracer import Tracer

# An entry's kind: BANKROLL, ROUND or LINE for a split, or one of these. ENDS + e is ending e.
UNKNOWN, PLAYS, FAILS, ENDS = 0, 8, 9, 16

MOST_BYTES = 400_000_000
# Work is counted in nominal microseconds rather than timed, so that a run repeats exactly.
_PROBE_COST, VALUE_COST, _LEAVING_COST = 30.0, 0.4, 4.0
_ENTRY_BYTES, _BRANCH_BYTES = 1100, 130


class Row(NamedTuple):
    """A round that is played: draw `d` takes `steps[branch_of[d]]`, which is (entry, gain, edit)."""

    stake: int
    branch_of: BranchOf
    steps: tuple[tuple[int, int, int], ...]
    chances: list[float]  # of each step
    bets: int  # a hash of them
    released: tuple[int, ...]  # from prison by each step, or empty if by none
    undecided: tuple[int, ...]  # of the stake by each step, likewise
    wagered: float  # on average


class Probe(NamedTuple):
    """A round that was tried on a user's player: from where, the entry that it gave and a hash of it all."""

    state: int
    ticks: int
    played: int
    entry: int
    digest: int
    novel: bool  # whether it was the first to run some stretch of the player's code


class StateTable:
    """The explored part of one model. Takes the model, a way to explore it and the state outside the player.

    For a user's player, `probed` has every probe, and `parents` the probe and branch that found each state.
    """

    def __init__(self, model: Model, explorer: Explorer, outside_state: OutsideState) -> None:
        self.model = model
        self.explorer = explorer
        self.outside_state = outside_state
        self.cursor = explorer.snapshots.cursor
        self.kinds: list[int] = []
        self.needs: list[int] = []
        self.risks: list[int] = []  # what a hard stop must allow
        self.refunds: list[int] = []
        self.leaving: dict[int, Leaving] = {}  # of the states in which bets stay
        self._staying: dict[Staying, Leaving] = {}
        self.rows: dict[int, Row] = {}
        self.errors: dict[int, BaseException] = {}
        self.splits: dict[tuple[int, int], int] = {}
        self.changed: list[int] = []  # entries that the compiled copy has yet to see
        self.reads = 0  # all that any round has read so far
        self.probed: list[Probe] = []
        self.parents: dict[int, tuple[Probe, int]] = {}
        self.cost = 0.0
        self._bytes = self._learned = self._stretches = 0
        self._tracer = Tracer(outside_state)
        self._watched: Watched = self._tracer if outside_state.active else nullcontext()
        self._states: dict[int, Hashable] = {}
        self._entries: dict[Hashable, int] = {}
        self._chances: dict[BranchOf, tuple[BranchOf, list[float]]] = {}  # which rows share
        self.short = self._new_entry()  # where every uncovered bet leads, if the model has such an ending
        if model.short_ending is not None:
            self.kinds[self.short] = ENDS + model.short_ending
        self.start = self.start_edit = 0

    @property
    def is_open(self) -> bool:
        """Whether `open` has been called, which must come before any use."""
        return bool(self._states)

    def open(self) -> None:
        """Enter a fresh player's state as `start`."""
        with Rehearsal(self.outside_state.active):
            opening = self.explorer.start(self._watched)
        self.start, self.start_edit = self._entry_of(opening.state), opening.edit
        if self.outside_state.active:
            self.repeat_start()
            self.outside_state.opened()

    def repeat_start(self) -> None:
        """Make another player, and raise Unexplorable unless it is the same and adds to no cache."""
        learned = self.outside_state.learned
        with Rehearsal():
            again = self.explorer.start(self._watched)
        if again.state != self._states[self.start] or self.outside_state.learned != learned:
            raise self.outside_state.blamed("the player does not start the same way every time")

    def resolve(self, state: int, ticks: int, played: int, symbol: int = 0) -> tuple[int, int]:
        """Return the entry that says what happens from a state's entry, and what that choice rested on."""
        kinds, needs, splits = self.kinds, self.needs, self.splits
        entry, known, probed = state, 0, None
        while True:
            kind = kinds[entry]
            if ticks < needs[entry]:
                if self.model.short_ending is not None and ticks >= self.model.limits.floor:
                    entry = self.short
                    break
                kind, key = BANKROLL, -1 - ticks
            elif kind >= PLAYS:
                break
            elif kind == UNKNOWN:
                probed = probed or self._probe(state, ticks, played, symbol)
                self._learn(entry, probed, ticks, known)
                continue
            else:
                key = ticks if kind == BANKROLL else played if kind == ROUND else symbol
            known |= kind
            entry = splits.get((entry, key)) or splits.setdefault((entry, key), self._new_entry())
        if probed and self.outside_state.active:
            self._record(
                Probe(state, ticks, played, entry, _digest(probed), self._tracer.found > self._stretches)
            )
        return entry, known

    def known(self, state: int, ticks: int, played: int) -> int | None:
        """Return the entry that `resolve` would, or None where that would take a probe or a line."""
        entry: int | None = state
        while entry is not None and ticks >= self.needs[entry]:
            if (kind := self.kinds[entry]) not in (BANKROLL, ROUND):
                return entry if kind >= PLAYS else None
            entry = self.splits.get((entry, ticks if kind == BANKROLL else played))
        return None

    def repeat(self, probe: Probe) -> None:
        """Play a probe again, and raise Unexplorable unless it is the same and adds to no cache."""
        learned = self.outside_state.learned
        again = _digest(self._play(probe.state, probe.ticks, probe.played, 0))
        if again != probe.digest or self.outside_state.learned != learned:
            raise self.outside_state.blamed("the player does not always act the same way in the same state")

    def _record(self, probe: Probe) -> None:
        self.probed.append(probe)
        if row := self.rows.get(probe.entry):
            for branch, (state, _, _) in enumerate(row.steps):
                if state not in self.parents and state != self.start:
                    self.parents[state] = probe, branch
        if probe.novel or self.outside_state.learned != self._learned:
            self.repeat(probe)  # at once, so that most players that no table suits are seen early
        self._learned, self._stretches = self.outside_state.learned, self._tracer.found

    def every_row(self) -> list[Row]:
        """Return every round that any session can play, or nothing if the table cannot vouch for them all."""
        fixed = self.model.short_ending is not None and not (self.reads or self.splits or self.keeps_bets())
        known = all(self.kinds[entry] not in (UNKNOWN, FAILS) for entry in self._states)
        return list(self.rows.values()) if fixed and known else []

    def keeps_bets(self) -> bool:
        """Tell whether any state has a stake that is yet to be decided."""
        return bool(self.leaving) or any(self.refunds)

    def ending(
        self, limits: Limits, state: int, ticks: int, played: int, stop: int = NO_STOP
    ) -> Ending | None:
        """Return the ending that holds in a state before its round, if any."""
        tied = self.leaving[state].ticks if state in self.leaving else 0
        return limits.ending(ticks, self.refunds[state] > 0, played, stop, tied)

    def _probe(self, state: int, ticks: int, played: int, symbol: int) -> ProbedRound:
        if self._bytes + self.explorer.snapshots.stored > MOST_BYTES:
            raise too_large()
        probed = self._play(state, ticks, played, symbol)
        self.reads |= probed.reads
        values = self.explorer.snapshots.size
        plays = max(probed.plays, len(probed.branches))
        self.cost += _PROBE_COST + plays * (self.explorer.branch_cost + values * VALUE_COST)
        return probed

    def _play(self, state: int, ticks: int, played: int, symbol: int) -> ProbedRound:
        if cursor := self.cursor:
            cursor.symbol, cursor.edit, cursor.read = symbol, 0, False
        with Rehearsal(self.outside_state.active):
            probed = self.explorer.probe(self._states[state], ticks, played, self._watched)
        return probed._replace(reads=probed.reads | LINE) if cursor and cursor.read else probed

    def _learn(self, entry: int, probed: ProbedRound, ticks: int, known: int) -> None:
        """Record at an unknown entry as much of a probed round as holds there."""
        self.changed.append(entry)
        unknown = probed.reads & ~known
        if unknown:
            self.kinds[entry] = LINE if unknown & LINE else ROUND if unknown & ROUND else BANKROLL
            return
        if not known & BANKROLL:
            self.needs[entry] = max(self.needs[entry], probed.needed)
            if ticks < probed.needed:
                return
        self.risks[entry] = probed.risked
        if probed.error is not None:
            self.kinds[entry] = FAILS
            self.errors[entry] = probed.error
        elif probed.ending is not None:
            self.kinds[entry] = ENDS + probed.ending
        else:
            self.kinds[entry] = PLAYS
            following = [self._entry_of(branch.state, branch.staying) for branch in probed.branches]
            self.rows[entry] = self._row(probed, following)

    def _row(self, probed: ProbedRound, entries: list[int]) -> Row:
        if probed.branch_of not in self._chances:
            chances = self.model.chance.of_groups(probed.branch_of, len(probed.branches))
            self._chances[probed.branch_of] = probed.branch_of, chances
            self._bytes += sys.getsizeof(probed.branch_of)
        branch_of, chances = self._chances[probed.branch_of]
        _, gains, edits, released, undecided, _ = zip(*probed.branches, strict=True)
        steps = tuple(zip(entries, gains, edits, strict=True))
        self._bytes += _BRANCH_BYTES * len(steps)
        released, undecided = released if any(released) else (), undecided if any(undecided) else ()
        wagered = probed.stake - sum([c * ticks for c, ticks in zip(chances, undecided, strict=False)])
        return Row(probed.stake, branch_of, steps, chances, probed.bets, released, undecided, wagered)

    def _leaving(self, staying: Staying) -> Leaving:
        """Return what becomes of bets that stay, which get entries. The last of those leads to entry 0."""
        if staying not in self._staying:
            found = self._staying[staying] = Leaving(self._new_entry(), staying, self.model.chance)
            for left, gain, decided in map(staying.after, range(len(self.model.chance))):
                found.steps.append((self._leaving(left) if left else None, gain, decided))
            steps = list(dict.fromkeys(found.steps))
            branches = tuple([Branch(0, gain, 0, 0, staying.ticks - decided) for _, gain, decided in steps])
            probed = ProbedRound(0, 0, None, staying.ticks, bytes(map(steps.index, found.steps)), branches)
            self.rows[found.entry] = self._row(probed, [left.entry if left else 0 for left, _, _ in steps])
            self.kinds[found.entry] = PLAYS
            self.cost += _PROBE_COST + _LEAVING_COST * len(found.steps)
        return self._staying[staying]

    def _entry_of(self, state: Hashable, staying: Staying | None = None) -> int:
        entry = self._entries.setdefault(state, len(self.kinds))
        if entry == len(self.kinds):
            self._new_entry()
            self._states[entry] = state
            self.refunds[entry] = self.explorer.refund(state)
            self._bytes += self.explorer.snapshots.bytes
            if staying:
                self.leaving[entry] = self._leaving(staying)
        return entry

    def _new_entry(self) -> int:
        self.changed.append(len(self.kinds))
        self.kinds.append(UNKNOWN)
        self.needs.append(0)
        self.risks.append(0)
        self.refunds.append(0)
        self._bytes += _ENTRY_BYTES
        return len(self.kinds) - 1


def _digest(probed: ProbedRound) -> int:
    return hash((probed[:-1], probed.error is None))

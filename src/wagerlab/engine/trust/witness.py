"""Holding a table to real play: fresh players that are never copied, in real sessions, on chosen draws.

Every state was first reached from one probe by one draw, and those steps form a tree. A witness follows a
path down the tree, with the bankroll and the round set to what each probe had, and must make the same bets.
So the rarest state is checked as surely as the commonest.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from wagerlab.core.seat import Seat
from wagerlab.core.session import Playable, play_out
from wagerlab.engine.streams import streams
from wagerlab.engine.table.state_table import ENDS, FAILS, Probe, StateTable
from wagerlab.engine.table.walker import StateTableSession, Stuck
from wagerlab.engine.trust.rehearsal import Rehearsal

_SEED = 57
_SAMPLES, _SAMPLE_ROUNDS, _SAMPLE_TOTAL, _SAMPLE_COST = 40, 1000, 1500, 200_000
_ONWARD = 6  # rounds played past the end of a path, for a difference to show in the bets
_SESSION_ROUNDS = 3  # what starting a session costs, in rounds
_DIFFERS = "the player's bets depend on something other than its attributes, or on the order of a set"


class Step(NamedTuple):
    """One round of a path: the table's entry for it, the money and the round number before it, and a draw."""

    entry: int
    ticks: int
    played: int
    draw: int


class Witness:
    """Takes the table. Each method raises Unexplorable if real play differs from it.

    `rounds` counts the rounds that were played.
    """

    def __init__(self, table: StateTable) -> None:
        self.table = table
        self.rounds = 0
        self._seen: set[tuple[int, int]] = set()  # each entry and branch that was played
        self._chooser = Random(_SEED)

    def samples(self) -> list[list[Step]]:
        """Return some random sessions as the table plays them, exploring what they lack."""
        paths, most_cost = list[list[Step]](), self.table.cost + _SAMPLE_COST
        for draws, _ in streams(_SEED, range(_SAMPLES), self.table.model.chance):
            paths.append(self._sample(draws, most_cost))
            if sum(map(len, paths)) > _SAMPLE_TOTAL or self.table.cost > most_cost:
                break
        return paths

    def branches(self, probe: Probe) -> range:
        """Return the branches of a probed round. One in which the session ends has just one."""
        row = self.table.rows.get(probe.entry)
        return range(len(row.steps) if row else 1)

    def unseen(self, probes: list[Probe]) -> Iterator[tuple[Probe, int]]:
        """Yield what is still to be followed: a branch of each round not yet played, then the others."""
        parents = {probe.entry for probe, _ in self.table.parents.values()}
        probes = sorted(probes, key=lambda probe: probe.entry in parents)  # a path to a leaf passes the rest
        for probe in probes:
            if not any((probe.entry, branch) in self._seen for branch in self.branches(probe)):
                yield probe, self._chooser.choice(self.branches(probe))
        for probe in probes:
            yield from ((probe, k) for k in self.branches(probe) if (probe.entry, k) not in self._seen)

    def follow(self, probe: Probe, branch: int) -> None:
        """Play the path to a probed round, one of its branches, and a few rounds more."""
        if self.table.kinds[probe.entry] != FAILS:
            self.play(self._onward([*self._path_to(probe), self._step(probe, branch)]))

    def follow_to_error(self, probe: Probe) -> None:
        """Play the path to a round in which a copy of the player failed, and require that a real one does."""
        path = self._path_to(probe)
        for draw in range(len(self.table.model.chance)):
            if not self.play([*path, Step(probe.entry, probe.ticks, probe.played, draw)]):
                return
        raise self.table.outside_state.blamed("a copy of the player fails where the player itself does not")

    def play(self, path: list[Step]) -> bool:
        """Play a path on a fresh player. Returns False if it failed at a round where a copy did too."""
        table, outside_state = self.table, self.table.outside_state
        self.rounds += _SESSION_ROUNDS + len(path)
        entry = table.start
        with outside_state.forgetting(), Rehearsal():
            try:
                session = table.model.session(iter([step.draw for step in path]), self.rounds)
                for step in path:
                    entry = step.entry
                    if not self._agrees(session, step):
                        raise outside_state.blamed(_DIFFERS)
            except (Exception, SystemExit):
                if table.kinds[entry] != FAILS:
                    raise outside_state.blamed(_DIFFERS) from None
                return False
            finally:
                outside_state.check()
        return True

    def _agrees(self, session: Playable, step: Step) -> bool:
        """Play one round, and tell whether it goes as the table says."""
        table, row = self.table, self.table.rows.get(step.entry)
        self._seen.add((step.entry, branch := row.branch_of[step.draw] if row else 0))
        if step.played < 0:
            return True  # the draw that opens a session, which making the session has taken
        ending, bets = table.explorer.replay(session, step.ticks, step.played)
        if row is None:
            kind = table.kinds[step.entry]
            return kind == FAILS or ending == kind - ENDS
        _, gain, _ = row.steps[branch]
        return ending is None and bets == row.bets and session.seat.ticks == step.ticks + gain

    def _sample(self, draws: Iterator[int], most_cost: float) -> list[Step]:
        model, path = self.table.model, list[Step]()
        seat = Seat(model.setup)

        def noted(draw: int) -> int:
            path.append(Step(session.entry, seat.ticks, seat.played, draw))
            return draw

        session = StateTableSession(self.table, map(noted, draws), seat, most_cost)
        with suppress(Stuck):
            play_out(session, model.limits.at_most(_SAMPLE_ROUNDS))
        return path[: seat.played - model.first_round]  # without the draws that decide the bets that stay

    def _step(self, probe: Probe, branch: int) -> Step:
        row = self.table.rows.get(probe.entry)
        draw = self._chooser.randrange(len(self.table.model.chance))
        if row:
            draw = row.branch_of.index(branch, draw if branch in row.branch_of[draw:] else 0)
        return Step(probe.entry, probe.ticks, probe.played, draw)

    def _path_to(self, probe: Probe) -> list[Step]:
        path: deque[Step] = deque()
        while probe.state != self.table.start:
            probe, branch = self.table.parents[probe.state]
            path.appendleft(self._step(probe, branch))
        return list(path)

    def _onward(self, path: list[Step]) -> list[Step]:
        """Return a path with a few random rounds added, as far as the table knows them."""
        table = self.table
        for _ in range(_ONWARD):
            entry, ticks, played, draw = path[-1]
            if (row := table.rows.get(entry)) is None:
                break
            state, gain, _ = row.steps[row.branch_of[draw]]
            ticks, played = ticks + gain, played + 1
            over = table.ending(table.model.limits, state, ticks, played) is not None
            if over or (following := table.known(state, ticks, played)) is None:
                break
            path.append(Step(following, ticks, played, self._chooser.randrange(len(table.model.chance))))
        return path

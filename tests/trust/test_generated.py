"""Generated players with a rare branch and unusual state, held to enumeration on real players."""

import collections
import types

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trust import players
from trust.oracle import wagered_on_red

from wagerlab import analyze, simulate
from wagerlab.engine.table.snapshot import Snapshots
from wagerlab.engine.trust import audit
from wagerlab.roulette import Player, Wheel


def in_a_closure():
    n = 0

    def add(amount):
        nonlocal n
        n += amount
        return n

    return add


def by_key(box, amount):
    box["n"] = box.get("n", 0) + amount
    return box["n"] + getattr(box, "writes", 0)


def by_attribute(box, amount):
    box.n += amount
    return box.n


def by_appending(box, amount):
    box.append(amount)
    return getattr(box, "total", sum(box))


def in_an_array(box, amount):
    box[:] = np.roll(box, 1) + amount
    return int(box[0])


# Ways to keep a number: how to make the box, and how to add to it and read it.
KINDS = {
    "list subclass": (players.Ledger, by_appending),
    "deque subclass": (players.Window, by_appending),
    "dict subclass": (lambda: players.Tally(0), by_key),
    "Counter subclass": (lambda: players.Counts("n", 1), by_key),
    "defaultdict subclass": (players.Groups, by_key),
    "AttrDict": (lambda: players.AttrDict(n=0), by_attribute),
    "slots": (players.Slotted, by_attribute),
    "namespace": (lambda: types.SimpleNamespace(n=0), by_attribute),
    "set subclass": (lambda: players.Seen(1, 2), lambda box, amount: box.add(amount) or sum(box)),
    "closure": (in_a_closure, lambda box, amount: box(amount)),
    "array": (lambda: np.zeros(2, int), in_an_array),
}
OUTSIDE = {"n": 0}


def own_chance(player):
    try:
        return player.rng.randrange(2)
    except:  # noqa: E722
        return 0


# What a player may also do on its rare branch, and the note that this must draw.
FAULTS = {
    "own chance": (own_chance, "own-randomness"),
    "a wheel": (lambda _: len(Wheel().next().pocket) // 9, "outside-randomness"),
    "a global": (lambda _: by_key(OUTSIDE, 1) % 2, "hidden-state"),
    "unlike its copy": (lambda player: player.opening is player.same, "hidden-state"),
}


class Generated(Player):
    """Bets more once its last results spell `pattern`, by an amount that it keeps in a box."""

    def __init__(self, table, kind, pattern, fault=None):
        super().__init__(table)
        make, self.add = KINDS[kind]
        self.box, self.pattern, self.fault = make(), pattern, fault
        self.matched = 0
        self.opening = self.same = (kind, pattern)

    def place_bets(self):
        extra = 0
        if self.matched == len(self.pattern):
            extra = self.add(self.box, 3) + (FAULTS[self.fault][0](self) if self.fault else 0)
        self.table.place("red", 1 + extra)

    def observe(self, spin):
        if self.matched < len(self.pattern):
            result = "W" if spin.net > 0 else "L"
            self.matched = self.matched + 1 if self.pattern[self.matched] == result else 0


@settings(max_examples=20)
@given(st.sampled_from(list(KINDS)), st.text("WL", min_size=3, max_size=5))
def test_any_kind_of_state_is_exact_and_the_same_on_both_engines(kind, pattern):
    how = {"set": {"kind": kind, "pattern": pattern}, "bankroll": 1000, "rounds": len(pattern) + 3}
    right = wagered_on_red(lambda table: Generated(table, kind, pattern), how["rounds"])
    assert analyze(Generated, exact=True, **how).wagered.value == pytest.approx(right, rel=1e-12)
    compiled, plain = (
        simulate(Generated, sessions=100, seed=1, engine=e, **how) for e in ("compiled", "python")
    )
    assert compiled.figures == plain.figures


@settings(max_examples=20)
@given(st.sampled_from(list(KINDS)), st.text("WL", min_size=20, max_size=30), st.sampled_from(list(FAULTS)))
def test_a_fault_on_a_branch_that_no_sample_meets_is_never_exact(kind, pattern, fault):
    given = {"kind": kind, "pattern": pattern, "fault": fault}
    result = analyze(Generated, set=given, bankroll=1000, rounds=len(pattern) + 2, sessions=2, workers=1)
    assert result.method == "simulation"
    assert FAULTS[fault][1] in {note.code for note in result.notes}


class Quirk(Player):
    """Differs from its copies after so many losses in a row, with or without a branch in its code."""

    def __init__(self, table, branching):
        super().__init__(table)
        self.losses, self.branching = 0, branching
        self.opening = self.same = (branching, 1)

    def place_bets(self):
        real = self.opening is self.same
        extra = (real if self.losses == 25 else 0) if self.branching else real * (self.losses == 25)
        self.table.place("red", 1 + extra)

    def observe(self, spin):
        self.losses = (self.losses + 1) * (spin.net < 0)


def test_witnesses_reach_every_state_and_beyond_their_budget_every_stretch_of_code(monkeypatch):
    def methods():
        return [analyze(Quirk, set={"branching": b}, rounds=40, sessions=2).method for b in (False, True)]

    assert methods() == ["simulation", "simulation"]
    monkeypatch.setattr(audit, "_WITNESS_ROUNDS", -(10**9))
    assert methods()[1] == "simulation"


LEAVES = st.one_of(st.integers(), st.floats(), st.text(max_size=2), st.decimals(-9, 9), st.none())
WRAPPERS = [list, tuple, collections.deque, lambda items: dict(enumerate(items))]
WRAPPERS += [lambda items: players.Level(0, items), lambda items: players.AttrDict(items_=items)]
WRAPPERS += [lambda items: [items, items], lambda items: lambda: items, lambda items: items.append]
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.builds(lambda wrap, items: wrap(items), st.sampled_from(WRAPPERS), st.lists(inner)),
)


@settings(max_examples=25)
@given(VALUES)
def test_thawing_and_freezing_again_gives_the_same_state(value):
    snapshots = Snapshots({}, ())
    frozen = snapshots.freeze([value])
    assert snapshots.freeze(snapshots.thaw(frozen)) == frozen

"""Players that a table would get wrong must be noticed, and those that it gets right must not be."""

import textwrap

import pytest

from wagerlab import InputError, PlayerError, analyze, simulate

HEAD = """
import collections, copy, dataclasses, datetime, enum, functools, itertools, logging, math, os, random, threading, time
import numpy as np
from decimal import Decimal
from random import choice
from wagerlab.roulette import Bet, Player, Wheel

class Base(Player):
    def __init__(self, table):
        super().__init__(table)
        self.losses = 0
        self.prepare()
    def prepare(self): pass
    def extra(self): return 0
    def place_bets(self):
        self.table.place("red", 1 + self.losses + (self.extra() if self.losses >= DEPTH else 0))
    def win(self, bet): self.losses = 0
    def lose(self, bet): self.losses += 1
"""
OPTIONS = {"bankroll": 500, "rounds": 20}

HIDDEN = {
    "a global": "N = 0\nclass P(Base):\n def extra(self):\n  global N\n  N += 1\n  return N % 2",
    "a global list": "L = []\nclass P(Base):\n def extra(self):\n  L.append(1)\n  return len(L) % 2",
    "a nested dict": "D = {'a': [0]}\nclass P(Base):\n def extra(self):\n  D['a'][0] ^= 1\n  return D['a'][0]",
    "a class attribute": "class P(Base):\n n = 0\n def extra(self):\n  type(self).n += 1\n  return self.n % 2",
    "a class's list": "class P(Base):\n l = []\n def extra(self):\n  self.l.append(1)\n  return len(self.l) % 2",
    "a closure": "def make():\n n = 0\n def f():\n  nonlocal n\n  n += 1\n  return n % 2\n return f\n"
    "F = make()\nclass P(Base):\n def extra(self): return F()",
    "a default argument": "class P(Base):\n def extra(self, l=[]):\n  l.append(1)\n  return len(l) % 2",
    "a function's attribute": "def f():\n f.n = getattr(f, 'n', 0) + 1\n return f.n % 2\n"
    "class P(Base):\n def extra(self): return f()",
    "an iterator": "C = itertools.count()\nclass P(Base):\n def extra(self): return next(C) % 2",
    "an object": "class Box:\n __slots__ = ('n',)\nB = Box()\nB.n = 0\n"
    "class P(Base):\n def extra(self):\n  B.n += 1\n  return B.n % 2",
    "an array": "A = np.zeros(2, int)\nclass P(Base):\n def extra(self):\n  A[0] += 1\n  return int(A[0] % 2)",
    "a global's alias": "L = []\nclass P(Base):\n def prepare(self): self.l = L\n"
    " def extra(self):\n  self.l.append(1)\n  return len(self.l) % 2",
    "a count of players": "class P(Base):\n made = 0\n def prepare(self):\n  P.made += 1\n  self.odd = P.made % 2\n"
    " def extra(self): return self.odd",
    "the table": "class P(Base):\n def extra(self):\n  self.table.n = getattr(self.table, 'n', 0) + 1\n"
    "  return self.table.n % 2",
    "a seeded generator": "R = random.Random(1)\nclass P(Base):\n def extra(self): return R.randrange(2)",
    "a wheel of its own": "W = Wheel(seed=1)\nclass P(Base):\n def extra(self): return len(W.next().pocket)",
}
RANDOM = {
    "random": "random.randrange(2)",
    "a name from random": "choice([0, 1])",
    "a rare draw": "int(random.random() < 1e-9)",
    "numpy": "int(np.random.randint(2))",
    "a new generator": "int(np.random.default_rng().integers(2))",
    "the clock": "int(time.time()) % 2",
    "the date": "datetime.datetime.now().day % 2",
    "the system": "os.urandom(1)[0] % 2",
}
UNCOPYABLE = {
    "a generator": "self.it = (n % 2 for n in range(99))\n def extra(self): return next(self.it)",
    "a copy of itself": "pass\n def extra(self): return int(copy.deepcopy(self).bankroll) % 2",
    "a lock": "self.lock = threading.Lock()",
}
FINE = {
    "constants": "T = [1, 2, 3]\nD = {'a': 1}\nclass P(Base):\n S = (1, 2)\n"
    " def extra(self): return T[1] + D['a'] + self.S[0] + math.floor(np.sqrt(2))",
    "containers": "class P(Base):\n def prepare(self):\n  self.q = collections.deque(maxlen=2)\n"
    "  self.c = collections.Counter()\n  self.d = collections.defaultdict(lambda: 0)\n  self.s = set()\n"
    " def observe(self, spin):\n  self.q.append(spin.net > 0)\n  self.c[spin.net > 0] = 1\n  self.d[1] ^= 1\n"
    "  self.s ^= {1}\n def extra(self): return sum(self.q) + len(self.c) + self.d[1] + len(self.s)",
    "aliases": "class P(Base):\n def prepare(self): self.a = self.b = [0]\n"
    " def extra(self):\n  self.a[0] ^= 1\n  return self.b[0]",
    "equal values of other types": "class P(Base):\n def prepare(self): self.x = 1\n"
    " def observe(self, spin): self.x = True if spin.net > 0 else 1.0 if self.x is True else 1\n"
    " def extra(self): return len(str(self.x))",
    "a sentinel and an enum": "S = object()\nclass M(enum.IntEnum):\n A = 1\n B = 2\nclass P(Base):\n"
    " def prepare(self): self.s, self.m = S, M.A\n def extra(self):\n  self.m = M(3 - self.m)\n"
    "  return (self.s is S) + (self.m is M.B)",
    "a dataclass and a bound method": "@dataclasses.dataclass(slots=True)\nclass S:\n n: int = 0\n"
    "class P(Base):\n def prepare(self): self.s, self.f = S(), self.step\n"
    " def step(self):\n  self.s.n ^= 1\n  return self.s.n\n def extra(self): return self.f()",
    "an array": "class P(Base):\n def prepare(self): self.a = np.zeros(2, int)\n"
    " def extra(self):\n  self.a[0] ^= 1\n  return int(self.a[0])",
    "the last spin": "class P(Base):\n def prepare(self): self.last = None\n"
    " def observe(self, spin): self.last = spin\n"
    " def extra(self): return len(self.last.pocket) if self.last else 0",
    "a cached function and a log": "@functools.cache\ndef f(n): return n % 3\nlog = logging.getLogger('p')\n"
    "class P(Base):\n def extra(self):\n  log.debug('x')\n  return f(self.losses)",
    "its own bet": "class P(Base):\n def place_bets(self):\n  self.b = Bet(1 + self.losses, self.table.outcome('red'))\n"
    "  self.table.place_bet(self.b)\n def lose(self, bet): self.losses += bet is self.b",
    "a bet of its own kind": "class B(Bet):\n told = 0\nclass P(Base):\n"
    " def place_bets(self): self.table.place_bet(B(1 + self.losses, self.table.outcome('red')))\n"
    " def win(self, bet): self.lose(bet)\n def lose(self, bet):\n  bet.told += 1\n  self.losses += bet.told",
    "a copied spin": "class Plain: pass\nclass P(Base):\n def observe(self, spin):\n  copy.copy(Plain())\n"
    "  self.losses = len(copy.copy(spin).pocket)",
    "an inner player": "class Inner(Base):\n def extra(self): return int(self.bankroll) % 2\n"
    "class P(Base):\n def prepare(self): self.inner = Inner(self.table)\n"
    " def extra(self): return self.inner.extra()",
}


@pytest.fixture
def player(tmp_path):
    def write(code, depth=0):
        path = tmp_path / "system.py"
        path.write_text(f"{HEAD}\nDEPTH = {depth}\n{textwrap.dedent(code)}\n")
        return f"{path}:P"

    return write


def codes(result):
    return {note.code for note in result.notes}


@pytest.mark.parametrize("depth", [0, 9])
@pytest.mark.parametrize("kind", HIDDEN)
def test_hidden_state_gets_the_plain_loops_answer(player, kind, depth):
    system = player(HIDDEN[kind], depth)
    result = simulate(system, sessions=400, seed=1, **OPTIONS)
    assert result.engine == "python"
    assert codes(result) & {"hidden-state", "outside-randomness"}
    assert (
        result.figures
        == simulate(system, sessions=400, seed=1, engine="python", workers=1, **OPTIONS).figures
    )
    assert analyze(system, sessions=5, **OPTIONS).method == "simulation"


def test_hidden_state_carries_from_session_to_session_as_if_never_probed(player):
    result = simulate(player(HIDDEN["a count of players"]), sessions=11, rounds=1, seed=1)
    assert result.wagered.value == pytest.approx((6 * 2 + 5 * 1) / 11)


@pytest.mark.parametrize("kind", RANDOM)
def test_outside_chance_is_never_called_exact_however_deep(player, kind):
    system = player(f"class P(Base):\n def extra(self): return {RANDOM[kind]}", depth=18)
    result = analyze(system, sessions=20, **OPTIONS)
    assert (result.method, result.engine) == ("simulation", "python")
    assert "outside-randomness" in codes(result)
    for refusing in ({"exact": True}, {"engine": "compiled"}):
        with pytest.raises(InputError, match=r"self\.rng|clock"):
            (analyze if "exact" in refusing else simulate)(system, **refusing, **OPTIONS)


@pytest.mark.parametrize("kind", UNCOPYABLE)
def test_state_that_cannot_be_copied_runs_on_the_plain_loop(player, kind):
    result = simulate(
        player(f"class P(Base):\n def prepare(self): {UNCOPYABLE[kind]}"), sessions=50, **OPTIONS
    )
    assert result.engine == "python"
    assert "uncopyable-state" in codes(result)


def test_states_that_never_repeat_run_on_the_plain_loop(player):
    code = "class P(Base):\n def prepare(self): self.seen = []\n def observe(self, s): self.seen.append(s.pocket)"
    result = simulate(player(code), sessions=50, **OPTIONS)
    assert result.engine == "python"
    assert "too-many-states" in codes(result)


def test_a_players_own_generator_repeats_with_the_seed():
    first, second = (simulate("random", sessions=50, seed=3, **OPTIONS) for _ in range(2))
    assert first.figures == second.figures
    assert "own-randomness" in codes(first)


@pytest.mark.parametrize("kind", FINE)
def test_ordinary_python_is_compiled_and_exact(player, kind):
    system, options = player(FINE[kind]), {"bankroll": 60, "rounds": 6}
    compiled, plain = (
        simulate(system, sessions=300, seed=1, engine=e, **options) for e in ("compiled", "python")
    )
    assert compiled.figures == plain.figures
    assert analyze(system, **options).method == "exact"


@pytest.mark.parametrize("run", [analyze, simulate, lambda s, **o: simulate(s, engine="python", **o)])
def test_an_exception_names_its_file_line_and_round(player, run):
    system = player("class P(Base):\n def extra(self): return 1 // 0", depth=4)
    line = HEAD.count("\n") + 4
    with pytest.raises(PlayerError, match=rf"system\.py, line {line}, round 5: ZeroDivisionError"):
        run(system, rounds=5)


def test_an_exception_that_no_session_can_reach_is_not_raised(player):
    system = player("class P(Base):\n def lose(self, bet): self.losses = [1, 2, 3][self.losses]")
    assert analyze(system, bankroll=6, goal=7, rounds=3).method == "exact"


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("def win(self, bet): self.bankroll += 1", "The game moves the money"),
        ("def observe(self, spin): self.table.place('red', 1)", "in place_bets only"),
        ("def place_bets(self): self.table.place('red', self.bankroll * 0.1)", "Decimal"),
        ("def place_bets(self): self.table.place('red', 1 / 3)", "two decimals"),
        ("def place_bets(self): self.table.place('redd', 1)", "Did you mean 'red'"),
        ("def playing(self): self.losses < 3", "True or False"),
        ("def __init__(self, table): pass", "super"),
        ("def place_bets(self): raise SystemExit", "SystemExit"),
    ],
)
def test_common_mistakes_are_explained(player, cli, method, message):
    for command in ("analyze", "simulate"):
        ran = cli(command, player(f"class P(Base):\n {method}"))
        assert ran.code == 2
        assert message in ran.err


def test_a_list_given_as_a_parameter_is_fresh_in_every_session(player):
    code = """
    class P(Player):
        def __init__(self, table, stakes):
            super().__init__(table)
            self.stakes = stakes
        def playing(self): return bool(self.stakes)
        def place_bets(self): self.table.place("red", self.stakes.pop())
    """
    assert analyze(player(code), set="stakes=1,2,3").wagered.value == pytest.approx(6)


def test_many_states_that_do_repeat_are_compiled_in_a_long_run(player):
    code = """
    class P(Player):
        last = ("0", "0")
        def place_bets(self): self.table.place(self.last[0], 1)
        def observe(self, spin): self.last = self.last[1], spin.pocket
    """
    assert simulate(player(code), sessions=100_000, bankroll=300, seed=1).engine == "compiled"

"""Players as students and analysts write them. Each does something unusual after RARE losses in a row."""

import abc
import array
import collections
import contextlib
import copy
import dataclasses
import datetime
import enum
import functools
import heapq
import itertools
import logging
import math
import operator
import re
import statistics
import types
import typing
import weakref
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd

from wagerlab import higher_lower
from wagerlab.roulette import Bet, Player, Wheel

RARE = 7
HARMLESS, UNSUITED = [], {}


def harmless(player):
    HARMLESS.append(player)
    return player


def noted(*codes):
    return lambda player: UNSUITED.setdefault(player, set(codes)) and player


class Rare(Player):
    def __init__(self, table):
        super().__init__(table)
        self.losses = 0
        self.prepare()

    def prepare(self):
        pass

    def rare(self):
        return 0

    def usual(self):
        return 0

    def place_bets(self):
        self.table.place("red", 1 + (self.rare() if self.losses >= RARE else self.usual()))

    def win(self, bet):
        self.losses = 0

    def lose(self, bet):
        self.losses += 1


# Values that stay equal while they change.


class Unlike(Rare):
    """Counts its losses in `kept`, which always equals what it was at first."""

    def prepare(self):
        self.kept = self.after(0)

    def usual(self):
        return 49 * (self.count() >= RARE)

    def win(self, bet):
        self.prepare()

    def lose(self, bet):
        self.kept = self.after(self.count() + 1)


@harmless
class TimeZone(Unlike):
    def after(self, losses):
        midnight = datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)
        return midnight.astimezone(datetime.timezone(datetime.timedelta(hours=losses)))

    def count(self):
        return self.kept.hour


@harmless
class TrailingZeros(Unlike):
    def after(self, losses):
        return Decimal("1." + "0" * losses)

    def count(self):
        return -self.kept.as_tuple().exponent


@harmless
class EmptyRange(Unlike):
    def after(self, losses):
        return range(losses, 0)

    def count(self):
        return self.kept.start


# Containers with their own constructors and methods.


class Ledger(list):
    def __init__(self):
        super().__init__()
        self.total = 0

    def append(self, amount):
        super().append(amount)
        self.total += amount


class Tally(dict):
    def __init__(self, start):
        super().__init__()
        self.writes = start

    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.writes += 1


class AttrDict(dict):
    def __init__(self, **values):
        super().__init__(**values)
        self.__dict__ = self


class DotDict(dict):
    __getattr__ = dict.__getitem__
    __setattr__ = dict.__setitem__


class Window(collections.deque):
    def __init__(self, size=3):
        super().__init__(maxlen=size)


class Counts(collections.Counter):
    def __init__(self, label, step):
        super().__init__()
        self.step = step


class Groups(collections.defaultdict):
    def __init__(self):
        super().__init__(list)


class Seen(set):
    def __init__(self, first, second):
        super().__init__([first, second])


class Pair(tuple):
    def __new__(cls, left, right):
        return super().__new__(cls, (left, right))


class Chips(int):
    def __new__(cls, stacks, each):
        return super().__new__(cls, stacks * each)


class Level(typing.NamedTuple):
    stake: int
    tries: list


@harmless
class ListSubclass(Rare):
    def prepare(self):
        self.debts = Ledger()

    def rare(self):
        self.debts.append(10)
        return self.debts.total


@harmless
class DictSubclass(Rare):
    def prepare(self):
        self.tally = Tally(3)

    def rare(self):
        self.tally[self.losses] = 1
        return self.tally.writes


@harmless
class AttributeDicts(Rare):
    def prepare(self):
        self.one, self.other = AttrDict(n=0), DotDict(n=5)

    def rare(self):
        self.one.n += 2
        self.other.n += 1
        return self.one["n"] + self.other["n"]


@harmless
class OwnConstructors(Rare):
    def prepare(self):
        self.recent, self.counts, self.groups = Window(2), Counts("x", 4), Groups()
        self.seen, self.pair, self.chips = Seen(1, 2), Pair(3, 4), Chips(2, 5)

    def rare(self):
        self.recent.append(self.losses)
        self.counts["x"] += self.counts.step
        self.groups["a"].append(1)
        self.seen.add(self.losses)
        self.pair = Pair(self.pair[1], self.chips)
        return sum(self.recent) + self.counts["x"] + len(self.groups["a"]) + len(self.seen) + self.pair[0]


@harmless
class StandardContainers(Rare):
    def prepare(self):
        self.order = collections.OrderedDict(a=1, b=2, c=3)
        self.chain = collections.ChainMap({}, {"a": 1})
        self.space, self.level = types.SimpleNamespace(n=1), Level(1, [])
        self.numbers, self.flags, self.heap = array.array("i", [1]), bytearray(2), [5, 9]

    def rare(self):
        self.order.move_to_end(next(iter(self.order)))
        self.chain["a"] += 1
        self.space.n *= 2
        self.level.tries.append(1)
        self.numbers.append(3)
        self.flags[0] += 1
        heapq.heappush(self.heap, 12 - self.losses)
        parts = next(iter(self.order.values())), self.chain["a"], self.space.n, len(self.level.tries)
        return sum(parts) + sum(self.numbers) + self.flags[0] + self.heap[0]


class Spiteful:
    """Fails if it is copied in any of the usual ways."""

    def __init__(self):
        self.n = 0

    def __reduce_ex__(self, *_):
        raise AssertionError

    __copy__ = __deepcopy__ = __getstate__ = __setstate__ = __getattr__ = __reduce_ex__


@harmless
class NoCopyMethodRuns(Rare):
    def prepare(self):
        self.box = Spiteful()

    def rare(self):
        self.box.n += 7
        return self.box.n


@harmless
class OwnAttributes(Rare):
    def prepare(self):
        self.state = vars(self)

    def rare(self):
        self.state["losses"] -= 2
        return 30


# Values, functions and closures.


class Mood(enum.Flag):
    WON = 1
    LOST = 2
    TIRED = 4


@dataclasses.dataclass(slots=True)
class Slotted:
    n: int = 0
    history: list[int] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True)
class Key:
    losses: int


HERE = Path("results") / "log.txt"


@harmless
class Values(Rare):
    def prepare(self):
        self.nan, self.pattern, self.log = float("nan"), re.compile("L+$"), logging.getLogger("player")
        self.path, self.day, self.share = Path("a.txt"), datetime.date(2020, 1, 1), Fraction(1, 3)
        self.money, self.key, self.part = Decimal("1.50"), operator.itemgetter(1), slice(1, 3)

    def rare(self):
        self.day += datetime.timedelta(days=2)
        self.nan = np.float64("nan") if self.losses % 2 else float("nan")
        return self.day.day + len(str(self.path)) + len(str(HERE)) + math.isnan(self.nan) + self.key((0, 2))


@harmless
class Flags(Rare):
    mood = Mood.WON

    def rare(self):
        self.mood = ~self.mood if Mood.LOST in self.mood else self.mood | Mood.LOST
        return self.mood.value


@harmless
class DataClasses(Rare):
    def prepare(self):
        self.state, self.stakes = Slotted(), {Key(RARE): 20}

    def rare(self):
        self.state.n += 1
        self.state.history.append(len(repr(self.state)))
        return self.state.n + self.stakes.get(Key(self.losses), 0) + Slotted(2).n


@harmless
class Lambda(Rare):
    def prepare(self):
        self.n = 0
        self.get = lambda: self.n

    def rare(self):
        self.n += 5
        return self.get()


@harmless
class Closures(Rare):
    def prepare(self):
        count = 0

        def bump(step=3):
            nonlocal count
            count += step

        def read(depth):
            return read(depth - 1) if depth else count

        self.bump, self.read = bump, functools.partial(read, 2)

    def rare(self):
        self.bump()
        return self.read()


@harmless
class BoundMethods(Rare):
    def prepare(self):
        self.history = []
        self.remember, self.round_up, self.mode = self.history.append, math.ceil, self.usual

    def rare(self):
        self.remember(1.5)
        return self.round_up(sum(self.history)) + self.mode()


class Strategy(abc.ABC, typing.Generic[typing.AnyStr]):
    @abc.abstractmethod
    def stake(self): ...


class Bold(Strategy):
    def __init__(self, owner):
        self.owner = owner

    def stake(self):
        return self.owner.losses


@harmless
class StrategyPattern(Rare):
    def prepare(self):
        self.strategy = Bold(self)

    def rare(self):
        return self.strategy.stake() + int(statistics.mean([2, 4]))


ROWS = np.arange(12).reshape(3, 4)


@harmless
class Arrays(Rare):
    def prepare(self):
        self.last, self.row = np.zeros(3, int), ROWS[1]

    def rare(self):
        self.last = np.roll(self.last, 1)
        self.last[0] = self.losses
        return int(self.last.sum() + self.row[2])


@harmless
class WheelForItsOutcomes(Rare):
    def prepare(self):
        self.wheel = Wheel()

    def rare(self):
        return self.wheel.outcome("17").odds + int(Wheel(seed=3).next().pocket)


@harmless
class Chatty(Rare):
    def usual(self):
        print("losses:", self.losses)
        logging.getLogger("player").warning("still playing")
        return 0


# Memos and caches.

MEMO, FIBONACCI = {}, [1, 1]


def fibonacci(n):
    if n not in MEMO:
        MEMO[n] = n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
    return MEMO[n]


def triangle(n, memo={}):  # noqa: B006
    return memo.setdefault(n, n and n + triangle(n - 1, memo))


@functools.cache
def settings(name="usual"):
    return {"base": len(name)}


class Config:
    @functools.cached_property
    def base(self):
        return 3


CONFIG = Config()


@harmless
class MemoDict(Rare):
    def usual(self):
        return fibonacci(self.losses) + triangle(self.losses)

    rare = usual


@harmless
class MemoInTheClass(Rare):
    plans = {}

    def usual(self):
        if self.losses not in self.plans:
            self.plans[self.losses] = [self.losses] * 2
        return sum(self.plans[self.losses])


@harmless
class MemoList(Rare):
    def usual(self):
        while len(FIBONACCI) <= self.losses:
            FIBONACCI.append(FIBONACCI[-1] + FIBONACCI[-2])
        return FIBONACCI[self.losses]


@harmless
class CachedProperties(Rare):
    @functools.cached_property
    def ladder(self):
        return [n * CONFIG.base for n in range(20)]

    def rare(self):
        return self.ladder[self.losses]


@harmless
class CachedFunctions(Rare):
    def prepare(self):
        self.settings = settings(name="bold")

    @staticmethod
    @functools.lru_cache(typed=True)
    def ladder(n, times=1):
        return [n * times]

    @functools.lru_cache  # noqa: B019
    def fib(self, n):
        return n if n < 2 else self.fib(n - 1) + self.fib(n - 2)

    def rare(self):
        return self.ladder(self.losses, times=2)[0] + self.settings["base"] + settings()["base"] + self.fib(5)


LADDER = None


@harmless
class SetUpOnFirstUse(Rare):
    steps = None

    def rare(self):
        global LADDER
        if LADDER is None:
            LADDER = [2 * n for n in range(20)]
        if SetUpOnFirstUse.steps is None:
            SetUpOnFirstUse.steps = (1, 2)
        return LADDER[self.losses] + self.steps[1]


@harmless
class SetUpByTheFirstPlayer(Rare):
    ladder = None

    def prepare(self):
        if SetUpByTheFirstPlayer.ladder is None:
            SetUpByTheFirstPlayer.ladder = [fibonacci(n) for n in range(20)]
        self.own = self.ladder

    def rare(self):
        return self.own[self.losses] + fibonacci(3)


STAKES = pd.DataFrame({"stake": range(20), "name": list("abcdefghijklmnopqrst")})


@harmless
class Pandas(Rare):
    def rare(self):
        self.recent = self.recent + 1 if hasattr(self, "recent") else pd.Series([1, 2])
        return int(self.recent.sum() + STAKES["stake"][self.losses])


# Chance and state that a table cannot hold.


@noted("own-randomness")
class BareExcept(Rare):
    def rare(self):
        try:
            return self.rng.choice([500, 900])
        except:  # noqa: E722
            return 0


@noted("own-randomness")
class TriesUntilItWorks(Rare):
    def rare(self):
        while True:
            with contextlib.suppress(BaseException):
                return self.rng.randrange(9)


@noted("uncopyable-state")
class CopiesItselfQuietly(Rare):
    def rare(self):
        with contextlib.suppress(BaseException):
            return copy.deepcopy(self).losses
        return 0


@noted("outside-randomness")
class PracticeSpin(Rare):
    def rare(self):
        return 50 * (Wheel().next().pocket == "no such pocket")


@noted("outside-randomness")
class KeptWheel(Rare):
    def prepare(self):
        self.wheel = Wheel(seed=4)

    def rare(self):
        return int(self.wheel.next().pocket)


@noted("uncopyable-state")
class Cycle(Rare):
    def rare(self):
        self.stakes = getattr(self, "stakes", None) or itertools.cycle([5, 9])
        return next(self.stakes)


@noted("uncopyable-state")
class TwoViews(Rare):
    def prepare(self):
        self.grid = np.zeros((2, 2), int)
        self.row = self.grid[0]

    def rare(self):
        self.row[0] += 4
        return int(self.grid.sum())


@functools.cache
def config():
    return {"base": 0}


@functools.lru_cache(maxsize=4)
def bounded_config():
    return {"base": 0}


@noted("hidden-state")
class ChangesACachedDict(Rare):
    def usual(self):
        return config()["base"]

    def rare(self):
        config()["base"] = 5
        return 0


@noted("hidden-state")
class ChangesACachedDictAtOnce(Rare):
    def rare(self):
        shared = bounded_config()
        shared["base"] += 1
        return shared["base"]


@functools.cache
def kept_config():
    return {"base": 0}


@noted("hidden-state")
class KeepsACachedDict(Rare):
    def prepare(self):
        self.config = kept_config()

    def usual(self):
        return self.config["base"]

    def rare(self):
        self.config["base"] = 5
        return 0


@noted("hidden-state")
class StaleCachedMethod(Rare):
    @functools.cache  # noqa: B019
    def rare(self):
        return self.losses


FLAGS, DEPTHS, FIRST, STATE = {}, {}, {}, weakref.WeakKeyDictionary()


@noted("hidden-state")
class FlagLikeAMemo(Rare):
    def usual(self):
        return FLAGS.get("scared", 0)

    def rare(self):
        FLAGS["scared"] = 3
        return 0


@noted("hidden-state")
class FlagForTheNextSession(FlagLikeAMemo):
    def prepare(self):
        self.extra = FLAGS.get("scared", 0)

    def usual(self):
        return self.extra


@noted("hidden-state")
class CountsAMemo(Rare):
    def rare(self):
        DEPTHS[self.losses] = True
        return 9 * (len(DEPTHS) == 2)


@noted("hidden-state")
class MemoWithTooShortAKey(Rare):
    def rare(self):
        return FIRST.setdefault("stake", self.losses)


@noted("hidden-state")
class KeyedByPlayer(Rare):
    def rare(self):
        STATE[self] = STATE.get(self, 0) + 4
        return STATE[self]


WORST, TOTALS = None, pd.DataFrame({"n": [0]})


@noted("hidden-state")
class SetOnceAndActedOn(Rare):
    def usual(self):
        return 2 if WORST else 0

    def rare(self):
        global WORST
        WORST = WORST or "seen"
        return 0


@noted("hidden-state")
class FirstPlayerDiffers(Rare):
    def prepare(self):
        global WORST
        self.extra, WORST = 0 if WORST else 5, "seen"

    def usual(self):
        return self.extra


@noted("hidden-state")
class ChangesADataFrame(Rare):
    def rare(self):
        TOTALS.loc[0, "n"] += 1
        return int(TOTALS.n[0]) % 3


class Singleton(type):
    made = {}

    def __call__(cls):
        if cls not in cls.made:
            cls.made[cls] = super().__call__()
        return cls.made[cls]


class Tracker(metaclass=Singleton):
    def __init__(self):
        self.n = 0


@noted("hidden-state")
class ChangesASingleton(Rare):
    def rare(self):
        Tracker().n += 1
        return Tracker().n % 3


class Borg:
    everything = {"n": 0}

    def __init__(self):
        self.__dict__ = self.everything


@noted("hidden-state")
class SharedAttributes(Rare):
    def prepare(self):
        self.borg = Borg()

    def rare(self):
        self.borg.n += 1
        return self.borg.n % 3


@noted("hidden-state")
class OnTheBaseClass(Rare):
    def rare(self):
        Bet.count = getattr(Bet, "count", 0) + 1
        return Bet.count % 3


@noted("hidden-state")
class OnALibrary(Rare):
    def rare(self):
        heapq.count = getattr(heapq, "count", 0) + 1
        return heapq.count % 3


# These differ from their copies, in ways that only real play shows.


@noted("hidden-state")
class KnowsItsTuple(Rare):
    def prepare(self):
        self.mode = self.opening = (self.losses, 1)

    def rare(self):
        return 40 * (self.mode is self.opening)


@noted("hidden-state")
class CopyFails(KnowsItsTuple):
    def rare(self):
        assert self.mode is self.opening
        return 40


@noted("hidden-state")
class PeeksAtTheSeat(Rare):
    def usual(self):
        return self._seat.played % 2


# Higher or Lower.


class Cards(higher_lower.Player):
    def guess(self, turn):
        return "higher" if turn.card.rank < 7 else "lower"

    def bet(self, turn):
        return turn.min_bet


class QuietSuits(Cards):
    def bet(self, turn):
        try:
            return turn.max_bet if turn.card.rank == 1 and turn.card.suit == 3 else turn.min_bet
        except:  # noqa: E722
            return turn.min_bet


class OpenSuits(Cards):
    def bet(self, turn):
        return turn.max_bet if turn.card.rank == 1 and turn.card.suit == 3 else turn.min_bet


class KeepsTheTurn(Cards):
    last = None

    def bet(self, turn):
        last, self.last = self.last, turn
        return turn.min_bet + (last.cards_left if last else 0)


class QuietChance(Cards):
    def bet(self, turn):
        with contextlib.suppress(BaseException):
            if turn.card.rank == 1 and turn.cards_left == 1:
                return self.rng.choice([turn.min_bet, turn.max_bet])
        return turn.min_bet


class PracticeCard(Cards):
    def bet(self, turn):
        if turn.card.rank == 1 and turn.cards_left == 1:
            higher_lower.Card()
        return turn.min_bet

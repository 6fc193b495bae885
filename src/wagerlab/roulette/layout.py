"""The four wheels, and every position on their layouts."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from wagerlab.core.chance import Chance
from wagerlab.core.constant import Constant
from wagerlab.core.setup import Setup, choice
from wagerlab.roulette.outcome import STRAIGHT_ODDS, ZEROS, Bin, ExactOdds, Outcome

_EUROPEAN = (
    "32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26"
)
_CLOCKWISE = {
    "european": f"0 {_EUROPEAN}",
    "american": "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 "
    "00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2",
    "triple-zero": f"0 000 00 {_EUROPEAN}",
    "no-zero": _EUROPEAN,
}
_AT_THE_ZEROS = {
    "european": "0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3",
    "american": "0-1 0-2 00-2 00-3 0-00 0-1-2 0-00-2 00-2-3",
}
_RED = (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)
_NUMBERS = range(1, 37)
ODDS = {
    "straight": STRAIGHT_ODDS,
    "split": 17,
    "street": 11,
    "trio": 11,
    "green": 11,
    "corner": 8,
    "top line": 6,
    "line": 5,
    "dozen": 2,
    "column": 2,
    "even money": 1,
}


class Growth(NamedTuple):
    """How many `times` its size a stake can grow to within a round, and the `worst` odds that it can get."""

    times: int
    worst: ExactOdds


class Layout(Constant):
    """One wheel and its felt. Get it from `layout_of`.

    `pockets` and `bins` run clockwise. `covers` maps every outcome to its pockets, `kinds` to its kind of
    bet (a key of ODDS), and `bin_of` maps a pocket to its bin. `chance` says how likely each of the bins is.
    A game file's layout is a subclass, and a pay table's has no `wheel`.
    """

    growth: Mapping[Outcome, Growth] = {}  # of the bets whose stake a result can raise
    real_only: frozenset[Outcome] = frozenset()  # the bets whose result depends on when they were made

    def __init__(self, wheel: str) -> None:
        self.wheel = wheel
        self.title = f"the {wheel} layout"
        self.pockets = tuple(_CLOCKWISE[wheel].split())
        self.covers: dict[Outcome, frozenset[str]] = {}
        self.kinds: dict[Outcome, str] = {}
        for kind, name, numbers in _positions(wheel):
            pockets = [str(number) for number in numbers]
            outcome = Outcome(name or f"{kind.title()} {'-'.join(pockets)}", ODDS[kind])
            self.covers[outcome] = frozenset(pockets)
            self.kinds[outcome] = kind
        self.keys = frozenset(outcome.key for outcome in self.covers)
        self.bins = tuple(Bin(o for o, cover in self.covers.items() if p in cover) for p in self.pockets)
        self.bin_of = dict(zip(self.pockets, self.bins, strict=True))
        self.chance = Chance.even(len(self.bins))

    def own_bet(self, name: str) -> Outcome | None:
        """Return a bet by its name in a game that has bets of its own, or None on a wheel."""
        return None

    def own_chips(self, name: str) -> tuple[tuple[Outcome, int], ...]:
        """Return the chips that such a name puts down, or none on a wheel."""
        return ((own, 1),) if (own := self.own_bet(name)) else ()

    def can_watch(self, name: str) -> bool:
        """Tell whether a name is that of something which is no bet, but which a rule can ask about."""
        return False

    def cover_of(self, outcome: Outcome) -> frozenset[str]:
        """Return the pockets on which a bet wins, or on which something that is only watched comes."""
        return self.covers[outcome]

    @property
    def results(self) -> tuple[Bin, ...]:
        """All that a round can come to. They are the `bins`, unless a game has a state of its own."""
        return self.bins

    def neighbours(self, pocket: str, each_side: int) -> list[str]:
        """Return `pocket` with so many pockets on each side of it, clockwise."""
        at = self.pockets.index(pocket)
        return [self.pockets[(at + step) % len(self.pockets)] for step in range(-each_side, each_side + 1)]

    def __reduce__(self) -> tuple[object, ...]:
        return layout_of, (self.wheel,)


_layout = cache(Layout)


def layout_of(wheel: str) -> Layout:
    """Return the layout of the wheel with that name."""
    return _layout(wheel if wheel in _CLOCKWISE else choice("wheel", wheel))


def layout_for(setup: Setup) -> Layout:
    """Return the layout that a set-up is played on: its game file's, or else its wheel's."""
    return setup.own_layout if isinstance(setup.own_layout, Layout) else layout_of(setup.wheel)


def colour(pocket: str) -> str:
    """Return `red`, `black` or `green` for a pocket."""
    return "green" if pocket in ZEROS else "red" if int(pocket) in _RED else "black"


def _positions(wheel: str) -> Iterator[tuple[str, str, Iterable[int | str]]]:
    """Yield each position's kind, name (where it is not the kind and the numbers) and numbers."""
    zeros = [zero for zero in ZEROS if zero in _CLOCKWISE[wheel].split()]
    for pocket in (*zeros, *map(str, _NUMBERS)):
        yield "straight", pocket, [pocket]
    for numbers in (position.split("-") for position in _AT_THE_ZEROS.get(wheel, "").split()):
        yield {2: "split", 3: "trio", 4: "corner"}[len(numbers)], "", numbers
    if wheel == "american":
        yield "top line", "Top line", ["0", "00", 1, 2, 3]
    if wheel == "triple-zero":
        yield "green", "Green", zeros
    for n in _NUMBERS:
        row_goes_on, row_below = n % 3 != 0, n <= 33
        if row_goes_on:
            yield "split", "", [n, n + 1]
        if row_below:
            yield "split", "", [n, n + 3]
        if row_goes_on and row_below:
            yield "corner", "", [n, n + 1, n + 3, n + 4]
    for n in _NUMBERS[::3]:
        yield "street", "", range(n, n + 3)
        if n <= 31:
            yield "line", "", range(n, n + 6)
    for third in range(3):
        yield "dozen", f"Dozen {third + 1}", _NUMBERS[12 * third : 12 * third + 12]
        yield "column", f"Column {third + 1}", _NUMBERS[third::3]
    yield "even money", "Red", _RED
    yield "even money", "Black", [n for n in _NUMBERS if n not in _RED]
    yield "even money", "Odd", _NUMBERS[::2]
    yield "even money", "Even", _NUMBERS[1::2]
    yield "even money", "Low", _NUMBERS[:18]
    yield "even money", "High", _NUMBERS[18:]

"""A pay table as one system sees it, which keeps a table of thousands of results as quick as a small one."""

from collections.abc import Iterable
from functools import lru_cache

from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import Outcome


class NarrowedTable(Layout):
    """The bets of a pay table that a system names, with the results that it cannot tell apart merged.

    Takes the table, the bets whose record the system `watches`, and those that it only `places`. Each of the
    `pockets` is a group of results on which the same watched bets win, and `pocket_at` has every result's.
    The last pocket never comes. Bets that are only placed cover that one, since no rule asks if they came.
    """

    def __init__(self, table: Layout, watches: tuple[Outcome, ...], places: tuple[Outcome, ...]) -> None:
        self.wheel, self.table, self._bets = "", table, (watches, places)
        winners: dict[str, list[int]] = {result: [] for result in table.pockets}
        for at, outcome in enumerate(watches):
            for result in table.cover_of(outcome):
                winners[result].append(at)
        groups: dict[tuple[int, ...], int] = {}
        self.pocket_at = {
            result: groups.setdefault(tuple(won), len(groups)) for result, won in winners.items()
        }
        covers = {o: frozenset(str(self.pocket_at[result]) for result in table.cover_of(o)) for o in watches}
        count = len(groups)
        for outcome in (outcome for outcome in watches if not covers[outcome]):  # it never wins
            covers[outcome], count = frozenset([str(count)]), count + 1
        self.covers = dict.fromkeys(places, frozenset([str(count)])) | covers
        self.pockets = tuple(map(str, range(count + 1)))

    def own_chips(self, name: str) -> tuple[tuple[Outcome, int], ...]:
        """Return the chips of the table's bet with that name."""
        return self.table.own_chips(name)

    def __reduce__(self) -> tuple[object, ...]:
        return NarrowedTable, (self.table, *self._bets)


_narrowed = lru_cache(maxsize=32)(NarrowedTable)


def narrowed(table: Layout, watches: Iterable[str], places: Iterable[str]) -> NarrowedTable:
    """Return a pay table narrowed to the bets with these names."""

    def bets(names: Iterable[str]) -> tuple[Outcome, ...]:
        return tuple(dict.fromkeys(outcome for name in names for outcome, _ in table.own_chips(name)))

    return _narrowed(table, bets(watches), bets(places))

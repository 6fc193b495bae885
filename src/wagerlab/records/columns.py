"""Telling the column of spins from those that only look like it."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.messages import Note
from wagerlab.records.cells import ERROR, Kind, kind_of, listed, number_in, numbers_in, quote
from wagerlab.records.collector import Collector, Gatherer, NoSpins
from wagerlab.records.order import IF_NEWEST_FIRST, steps_of
from wagerlab.records.vocabulary import REMARKS, TABLES, TALLIES, TIMES, fold, name_score, words_of

ALL = "all"  # as the column: every number, row by row
OR_ALL = "To read them all, row by row, give {option.column:all}."
ROW_BY_ROW = Note(
    "row-by-row",
    "The unnamed columns were read together, row by row.",
    cure="If they are separate series, or one is something else, choose with {option.column}.",
)
WIDE = 5  # so many unnamed columns of pockets are a list of spins, broken into lines


class Column:
    """The first cells of a column. Takes its place from 0, its name (or "") and those cells."""

    def __init__(self, index: int, name: str, cells: Sequence[str]) -> None:
        self.index = index
        self.name = name.strip()
        self.cells = cells
        self.kinds: list[Kind] = [kind for kind in map(kind_of, cells) if kind is not Kind.EMPTY]
        self.name_score = name_score(self.name)

    @property
    def label(self) -> str:
        """The column as a user names it."""
        return quote(self.name) or str(self.index + 1)

    def share(self, *kinds: Kind) -> float:
        """Return the share of the filled cells that are of those kinds."""
        return sum(map(self.kinds.count, kinds)) / max(len(self.kinds), 1)

    @cached_property
    def values(self) -> list[int]:
        """The whole numbers in the column."""
        numbers: list[str | None] = []
        for cell in self.cells:
            numbers += numbers_in(cell) if kind_of(cell) is Kind.LIST else [number_in(cell)]
        return [int(number) for number in numbers if number and number.isdecimal()]

    @cached_property
    def step(self) -> int:
        """What the column goes up by from row to row if it is a counter, and otherwise 0."""
        steps = [b - a for a, b in pairwise(self.values)]
        usual = max(set(steps), key=steps.count, default=0)
        enough = len(steps) >= (1 if self.values[:2] in ([0, 1], [1, 2]) else 2 if abs(usual) == 1 else 3)
        return usual if enough and steps.count(usual) >= 0.7 * len(steps) else 0

    @property
    def holds_pockets(self) -> bool:
        """Whether most of the cells are pockets."""
        return self.share(Kind.POCKET, Kind.LIST) >= 0.5

    @property
    def names_rows(self) -> bool:
        """Whether each row has its own name here, like the goods of a shopping list and unlike remarks."""
        distinct = len(set(self.cells)) == len(self.cells) == len(self.kinds)
        return distinct and REMARKS.isdisjoint(words_of(self.name))

    @property
    def has_only_errors(self) -> bool:
        """Whether all that the column holds is errors such as #N/A, or formulas without a value."""
        return not self.kinds and any(map(ERROR.search, self.cells))

    @cached_property
    def spin_like(self) -> bool:
        """Whether the numbers jump about as spins do, unlike a counter, a flag or a balance."""
        values = self.values
        if not self.holds_pockets or self.step:
            return False
        if len(values) < 4:
            return max(values, default=0) > 1
        expected = 37 * (1 - (36 / 37) ** len(values))
        strides = sorted(abs(b - a) for a, b in pairwise(values))
        creeps = len(values) >= 20 and strides[len(strides) // 2] <= 2
        strays = sum(value > 38 for value in values) > 1 + len(values) / 10
        return len(set(values)) > 0.4 * expected and max(values) > 3 and not creeps and not strays

    @property
    def tells_time(self) -> bool:
        """Whether the cells are dates, times of day or seconds since 1970."""
        if self.share(Kind.TIME) > 0.7:
            return True
        named = not self.name or not TIMES.isdisjoint(words_of(self.name)[-2:])
        cells = [cell.strip() for cell in self.cells[:20] if cell.strip()]
        if not named or not cells:
            return False
        if self.name and all(re.search(r"\d:\d\d", cell[:80]) for cell in cells):
            return True
        if all(re.fullmatch(r"(\d{10}|\d{13,14}|\d{16}|\d{19})(\.\d+)?", cell) for cell in cells):
            return True
        # A spreadsheet's days, 20260304 or 23.50, which only a name and a steady direction show to be times.
        written = all(re.fullmatch(r"\d{5}([.,]\d+)?|\d{8}|\d{12}|\d\d?\.\d\d", cell) for cell in cells)
        return bool(self.name) and written and bool(steps_of(cells).direction)


_C = TypeVar("_C", bound=Column)


def choose(columns: Sequence[Column], collector: Collector) -> Column:
    """Return the column that was asked for or plainly holds the spins, or else refuse."""
    wanted = collector.options.column
    chosen = _guess(columns) if wanted is None else find_column(columns, wanted)
    collector.column, collector.column_name = chosen.label, quote(chosen.name)
    for other in columns:
        if wanted is None and other.name_score > chosen.name_score and other.has_only_errors:
            text = "Column '{column}' should hold the spins, but its cells have no values."
            raise InputError(text, code="empty-column", column=other.label)
        if other is not chosen and len(other.cells) == len(chosen.cells):
            _refuse_mixed(other, chosen)
            remark_on(other, collector)
    return chosen


def time_columns(columns: Sequence[Column]) -> list[Column]:
    """Return the columns that together give a spin's time: one, or a date and a time of day."""
    timed = [column for column in columns if column.tells_time]
    timed.sort(key=lambda column: -max(map(len, column.cells)))
    dates = [column for column in timed if not any(":" in cell for cell in column.cells)]
    hours = [column for column in timed if column not in dates]
    if hours and max(map(len, hours[0].cells)) > 12:
        return hours[:1]
    dotted = [column for column in dates[1:] if column.cells[0].count(".") and len(column.cells[0]) < 9]
    return dates[:1] + (hours or dotted)[:1]


def is_column_numbering(cells: Sequence[str]) -> bool:
    """Tell whether a row counts from 0 or 1, as over the columns of a grid."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    counts = ([str(n + start) for n in range(len(filled))] for start in (0, 1))
    return len(filled) >= WIDE and filled in counts


def _guess(columns: Sequence[Column]) -> Column:
    possible = [column for column in columns if column.holds_pockets]
    if not possible:
        raise NoSpins("No column holds pockets, which are the numbers 0 to 36 and 00.", code="no-spins")
    tallied = [column for column in possible if len(set(column.values)) >= max(30, len(column.values) - 2)]
    if tallied and any(TALLIES.intersection(words_of(c.name)) for c in columns if c not in tallied):
        possible = [column for column in possible if column not in tallied]
        if not any(column.spin_like and column.name_score > 0 for column in possible):
            raise NoSpins(
                "This is a count of each number. Give the spins themselves, in their order.", code="a-tally"
            )
    likely = (
        [column for column in possible if column.spin_like and column.name_score >= 0]
        or [column for column in possible if column.name_score > 0 and not column.step]
        or [column for column in possible if column.name_score > 1]
        or [column for column in possible if column.name_score >= 0 and len(columns) == 1]
    )
    best = max((column.name_score for column in likely), default=0)
    likely = [column for column in likely if column.name_score == best]
    # A well-named column with dull numbers may be a short or odd record: another must not win by default.
    likely += [
        c for c in possible if c.name_score > max(best, 1) and not c.step and max(c.values, default=0) > 3
    ]
    if likely and all(column.cells == likely[0].cells for column in likely):
        return likely[0]
    if len(likely) > 1:
        text = "{which} could be the spins: {columns}."
        which = "Either column" if len(likely) == 2 else "Any of these columns"
        cure = ("Choose with {option}.", OR_ALL)
        raise InputError(text, "column", code="which-column", cure=cure, which=which, columns=_listed(likely))
    text = "No column looks like a wheel's spins."
    advice = "To read one of {columns} all the same, choose it with {option}."
    raise InputError(text, "column", code="no-column", cure=advice, columns=_listed(possible))


def find_column(columns: Sequence[_C], wanted: str) -> _C:
    """Return the column with that name or place, or refuse."""
    key = fold(wanted)
    found = (
        [column for column in columns if column.name == wanted]
        or [column for column in columns if fold(column.name) == key]
        or [column for column in columns if fold(column.name).endswith(f".{key}")]
        or [column for column in columns if key in (str(column.index + 1), chr(97 + min(column.index, 26)))]
    )
    if len(found) == 1:
        return found[0]
    if found:
        places = ", ".join(f"{column.index + 1} ({column.label})" for column in found[:12])
        text, cure = "Several columns are named '{name}'.", "Give {option} one of {columns}."
        raise InputError(text, "column", code="which-column", cure=cure, name=wanted, columns=places)
    hint = did_you_mean(wanted, [fold(column.name) for column in columns])
    text = "There is no column '{name}'.{hint} The columns are {columns}."
    raise NoSpins(text, "column", code="unknown-column", name=wanted, hint=hint, columns=_listed(columns))


def _listed(columns: Sequence[Column]) -> str:
    return listed(column.label for column in columns)


def _refuse_mixed(column: Column, chosen: Column) -> None:
    """Refuse a log in which another column marks some numbers as results and others as bets or the like."""
    marks = {
        mark for mark, cell in zip(column.cells, chosen.cells, strict=True) if kind_of(cell) is Kind.POCKET
    }
    ranked = sorted(sorted(marks), key=name_score) if len(marks) < 8 else []
    if ranked and name_score(ranked[0]) < 0 < name_score(ranked[-1]):
        text = "Column '{column}' marks some numbers as '{other}' and others as '{spin}'."
        cure, other, spin = "Keep only the rows that are spins.", quote(ranked[0]), quote(ranked[-1])
        raise InputError(text, code="mixed-rows", cure=cure, column=column.label, other=other, spin=spin)


def remark_on(column: Column, collector: Gatherer) -> None:
    """Note what another column reveals about the spins."""
    if column.step == -1:
        collector.note(
            "counts-down", "Column '{column}' counts down.", cure=IF_NEWEST_FIRST, column=column.label
        )
    names = {cell.strip() for cell in column.cells} - {""}
    several = 1 < len(names) < len(column.cells) / 3
    if several and isinstance(collector, Collector) and TABLES.intersection(words_of(column.name)):
        collector.note(
            "several-tables",
            "Column '{column}' names several tables. Their spins are read as one series, which "
            "blurs any one wheel's bias: save each table in a file of its own.",
            column=column.label,
        )

"""Reading a table: rows of cells, perhaps under a header, with the spins in one column."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from wagerlab.core.errors import InputError
from wagerlab.records.cells import ERROR, NUMERIC, Kind, kind_of, numbers_in, quote
from wagerlab.records.collector import Collector
from wagerlab.records.columns import ALL, WIDE, Column, choose, is_column_numbering, time_columns
from wagerlab.records.vocabulary import (
    COLOURS,
    LOOKS_LIKE_ZERO,
    SPELLED,
    TOTALS,
    fold,
    name_score,
    words_of,
)

Row = tuple[int, list[str]]  # a line's number and its cells

MOST_COLUMNS = 500
_MOST_TITLE_ROWS = 60
_TOTALS = TOTALS - {"max", "min"}  # which are dealers' names too
_KEYS = set(map(str, range(37)))


class Table:
    """The layout of a table. Takes its first rows that are not blank."""

    def __init__(self, sample: Sequence[Row]) -> None:
        kinds = [_kinds(cells) for _, cells in sample]
        at = _header_at(sample, kinds)
        self.header_line, self.header = (0, []) if at is None else sample[at]
        start = 0 if at is None else at + 1
        openings = Counter(_opening(cells) for _, cells in sample[start:])
        # "Hot Wheel" at the start of most rows is a table's name, not a total.
        self._names = {opening for opening, count in openings.items() if count > max(2, len(sample) / 5)}
        self._body = [
            cells
            for (_, cells), row in zip(sample[start:], kinds[start:], strict=True)
            if _has_number(row) and cells != self.header and not self._is_total(cells)
        ]
        self.width, regular = Counter(map(len, self._body)).most_common(1)[0] if self._body else (0, 0)
        self._regular = regular >= max(3, 0.8 * len(self._body))
        self.is_even = regular >= len(self._body) - 1 and all(len(c) <= self.width for c in self._body)
        # Under a header, columns of unequal length start with full rows and go on with shorter ones.
        self.starts_full = bool(self._body) and len(self._body[0]) == len(self.header) >= max(
            map(len, self._body)
        )
        self._short: tuple[int, str] | None = None  # a row that lacks a cell, unless a column ends there
        self._taken: list[int] = []
        self._coloured = False  # whether the spins are written colour first
        self._always_filled: Column | None = None  # it has a number or a time in every row of spins
        self.columns = [
            Column(index, _cell(self.header, index), [_cell(cells, index) for cells in self._body])
            for index in range(min(max(self.width, len(self.header)), MOST_COLUMNS))
        ]

    def stands_without_header(self) -> bool:
        """Tell whether the rows are a table by their shape, rather than spins broken into lines."""
        if not self._regular or sum(bool(c.kinds) for c in self.columns) < 2 or self.width >= MOST_COLUMNS:
            return False
        spin_like = sum(column.spin_like for column in self.columns)
        if spin_like >= min(WIDE, sum(bool(c.kinds) for c in self.columns)):
            return self._has_gaps()
        if self.width >= WIDE and len(self._body) < 8 and not any(c.share(Kind.TEXT) for c in self.columns):
            return False
        # In "Monday: 17, 5, 22" or "17 5, 22 8" a spin shares its cell with something else.
        texts = [column.cells for column in self.columns if column.share(Kind.TEXT) > 0.5]
        ends = (Column(0, "", [(cell.split() or [""])[-1] for cell in cells]) for cells in texts)
        return not any(end.spin_like for end in ends) and any(c.holds_pockets for c in self.columns)

    def read(self, rows: Iterable[Row], collector: Collector) -> Collector:
        """Put the spins of all the rows in the collector."""
        taken = self._columns_to_take(collector)
        self._taken = [column.index for column in taken]
        labels = [c for c in self.columns if c.share(Kind.TEXT) > 0.5 and (c.names_rows or not self.header)]
        texts = (cell for column in labels for cell in column.cells if not any(map(str.isdigit, cell)))
        collector.words_beside = [word for text in texts for word in words_of(text)]
        lettered = [cell.strip()[0].isalpha() for column in taken for cell in _filled(column.cells)]
        self._coloured = 2 * sum(lettered) > len(lettered)
        others = [column for column in self.columns if column not in taken]
        times = [column.index for column in time_columns(others)]
        # A tally beside the spins has a row for each pocket, and its end says nothing about theirs.
        tally = {
            len(c.kinds) for c in others if {cell.strip() for cell in _filled(c.cells)} - {"00"} == _KEYS
        }
        full = [
            c
            for c in others
            if len(c.kinds) >= 0.9 * len(self._body) and len(c.kinds) not in tally & {37, 38}
        ]
        steady = (c for c in full if c.share(*NUMERIC, Kind.TIME) > 0.7 and not c.spin_like)
        self._always_filled = next(steady, None)  # another series of spins may end sooner
        # The quick way checks one other cell, since that is where a closing row says "Total".
        index, beside = self._taken[0], next(iter(full or others), taken[0]).index
        width = max(self.width, index + 1, beside + 1) if len(taken) == 1 else -1
        usual: set[str] = set()
        spins, known = collector.spins, collector.known
        for line, cells in rows:
            if (
                len(cells) == width
                and spins
                and (spin := known.get(cells[index])) is not None
                and (cells[beside][:1].isdigit() or cells[beside] in usual)
                and collector.routine
                and not self._short
            ):
                spins.append(spin)
            elif not self._read_row(line, cells, collector):
                continue
            elif len(usual) < 1000:
                usual.add(_cell(cells, beside))
            if times and len(spins) >= collector.time_due:
                collector.add_time(" ".join(_cell(cells, time) for time in times))
        return collector.finish()

    def _columns_to_take(self, collector: Collector) -> list[Column]:
        pockets = [c for c in self.columns if c.holds_pockets and not c.step and c.name_score >= 0]
        spin_like = [column for column in pockets if column.spin_like]
        if collector.options.column == ALL:
            collector.column = ALL
            return spin_like or pockets or self.columns
        if collector.options.column is None:
            by_colour = [c for c in self.columns if c.holds_pockets and fold(c.name) in COLOURS]
            partial = [c for c in self.columns if c.holds_pockets and len(c.kinds) < len(self._body) - 1]
            for group in (by_colour, partial):
                if len(group) > 1 and self._take_turns(group):
                    # A colour that the first rows never show may still come.
                    group += [
                        c for c in self.columns if not c.kinds and (not c.name or fold(c.name) in COLOURS)
                    ]
                    group.sort(key=lambda column: column.index)
                    collector.column = ", ".join(column.label for column in group if column.kinds)
                    return group
            alike = len(spin_like) > 2 and len({column.name_score for column in spin_like}) == 1
            if alike and all(_is_shifted(a, b) for a, b in pairwise(spin_like)):
                collector.column = ALL
                return spin_like
        return [choose(self.columns, collector)]

    def _take_turns(self, group: Sequence[Column]) -> bool:
        """Tell whether each row has its number in just one of these columns, as on a casino's card."""
        filled = [sum(kind_of(c.cells[row]) in NUMERIC for c in group) for row in range(len(self._body))]
        return filled.count(1) >= 0.85 * len(filled) and sum(n > 1 for n in filled) <= 1 + len(filled) / 50

    def _is_total(self, cells: Sequence[str]) -> bool:
        """Tell whether a row opens with a word such as Total."""
        first = _opening(cells)
        return not first[:1].isdigit() and first not in self._names and bool(_TOTALS & {*words_of(first)})

    def _has_gaps(self) -> bool:
        """Tell whether a column ends before one to its right, as separate series of spins do."""
        lengths = [len(column.kinds) for column in self.columns if column.spin_like]
        return any(left + 1 < right for left, right in pairwise(lengths))

    def _read_row(self, line: int, cells: list[str], collector: Collector) -> bool:
        """Read a row with every check, and tell whether it surely held spins."""
        text = " ".join(cells).strip()
        if not text or line == self.header_line:
            return False
        mine = [cell for index in self._taken if (cell := _cell(cells, index)).strip()]
        mine = [SPELLED.get(fold(cell), cell) if cell[-1:].isalpha() else cell for cell in mine]
        numeric = [cell for cell in mine if kind_of(cell) in NUMERIC]
        always_filled = self._always_filled
        fits = always_filled is None or kind_of(_cell(cells, always_filled.index)) in (*NUMERIC, Kind.TIME)
        if line < self.header_line or cells == self.header or self._is_total(cells):
            collector.skip_words(line, text, header=cells == self.header)
            return False
        errors = [cell for cell in mine if ERROR.fullmatch(cell.strip())]
        for error in errors:
            collector.skip(line, error)
        if errors and not numeric:
            return False
        mine = [cell for cell in mine if cell not in errors]
        garbled = [cell for cell in mine if cell not in numeric and any(map(str.isdigit, cell))]
        garbled += [cell for cell in mine if fold(cell) in LOOKS_LIKE_ZERO]
        if garbled and fits and (collector.spins or len(cells) == self.width) and len(_filled(cells)) > 1:
            collector.spin_in(garbled[0], line)
        if not numeric:
            collector.skip_words(line, text)
            return False
        self._check_length(line, cells, collector)
        # A row without its counter or time may be a total, unless it comes first or has much else.
        sure = (
            fits or bool(self.header and not collector.spins) or len(_filled(cells)) >= max(4, self.width - 1)
        )
        if (len(numeric) > 1 and collector.column != ALL) or (
            not self._coloured and numeric[0].strip()[0].isalpha()
        ):
            sure = False  # the sums of a casino's card, or "Red: 18"
        numbers = [
            n for cell in numeric for n in (numbers_in(cell) if kind_of(cell) is Kind.LIST else [cell])
        ]
        collector.add(line, text, numbers, sure)
        return sure

    def _check_length(self, line: int, cells: list[str], collector: Collector) -> None:
        """Refuse a row whose length shows that its spin may have moved to another column."""
        row, after = (line, " ".join(cells)), self._taken[0] + 1
        last, filled = self.columns[min(self.width, MOST_COLUMNS) - 1], _filled(cells)
        # A cell that is lost or added further left moves the last column's too.
        ends_alike = (kind := kind_of(filled[-1])) in last.kinds or (
            kind in NUMERIC and last.share(*NUMERIC) > 0.5
        )
        moved = ends_alike and len(self._taken) == 1 and len(last.kinds) >= 0.8 * len(self._body)
        if _filled(cells[max(self.width, len(self.header)) :]):
            if (moved and kind_of(_cell(cells, after)) in NUMERIC) or (not self.header and collector.spins):
                raise _ragged(*row, "more", collector)
        elif len(cells) >= self.width and self._short:
            raise _ragged(*self._short, "fewer", collector)
        elif (
            len(cells) < min(self.width, MOST_COLUMNS)
            and moved
            and self.columns[after].share(Kind.POCKET) > 0
        ):
            self._short = self._short or row


def _ragged(line: int, text: str, how: str, collector: Collector) -> InputError:
    return InputError(
        "{unit} {line} has {how} cells than the others, so its spin is uncertain: '{text}'.",
        code="ragged-row",
        cure="Give it the same cells as the rest, or remove it.",
        unit=collector.unit.title(),
        line=line,
        how=how,
        text=quote(text),
    )


def _header_at(sample: Sequence[Row], kinds: Sequence[tuple[Kind, ...]]) -> int | None:
    """Return the place of the row that names the columns, if there is one."""
    shapes = [tuple(kind in NUMERIC for kind in row) for row in kinds]
    data = [shape for shape in shapes if any(shape)]
    if not data:
        return None
    first_usual = shapes.index(Counter(data).most_common(1)[0][0])
    reach = sorted(len(shape) - shape[::-1].index(True) for shape in data)[len(data) * 4 // 5]
    found: dict[tuple[str, ...], tuple[int, int, bool, int]] = {}
    for at, ((_, cells), row) in enumerate(zip(sample[:_MOST_TITLE_ROWS], kinds, strict=False)):
        if Kind.POCKET in row and Kind.TEXT not in row:
            below = sample[at + 1][1] if at + 1 < len(sample) else []
            if (
                not found
                and is_column_numbering(cells)
                and len(below) >= len(cells)
                and not Column(0, "", below).step
            ):
                return at
            break
        named = max((name_score(cell) for cell in cells[:MOST_COLUMNS] if not ERROR.search(cell)), default=0)
        names = row.count(Kind.TEXT) + row.count(Kind.TIME)
        covers = len(row) >= reach and (
            names > 1 or (len(row) == 2 and row[1] is Kind.TEXT and not ERROR.search(cells[0]))
        )
        if covers and not _has_number(row) and (at < first_usual or (named > 0 and Kind.TIME not in row)):
            found.setdefault(tuple(cells), (names, max(named, 0), any(map(words_of, cells)), at))
    return max(found.values())[-1] if found else None


def _kinds(cells: Sequence[str]) -> tuple[Kind, ...]:
    kinds = list(map(kind_of, cells[: MOST_COLUMNS + 1]))
    while kinds and kinds[-1] is Kind.EMPTY:
        kinds.pop()
    return tuple(kinds)


def _has_number(kinds: Sequence[Kind]) -> bool:
    return any(kind in NUMERIC for kind in kinds)


def _opening(cells: Sequence[str]) -> str:
    return next((cell for cell in cells if cell.strip()), "")


def _is_shifted(left: Column, right: Column) -> bool:
    """Tell whether one column is the other, a row later."""
    return left.cells[1:] == right.cells[:-1] or right.cells[1:] == left.cells[:-1]


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]

"""Finding a game's results in a text or a table, given how one is written.

It is stricter than the search for spins: what stands among the results is a result, a heading or an error.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from wagerlab.core.errors import InputError
from wagerlab.records.cells import ERROR, TIMESTAMP, listed, quote
from wagerlab.records.collector import SAMPLE, Gatherer, NoSpins, ReadOptions
from wagerlab.records.columns import (
    ALL,
    ROW_BY_ROW,
    WIDE,
    Column,
    find_column,
    is_column_numbering,
    remark_on,
    time_columns,
)
from wagerlab.records.free_text import refuse_uneven
from wagerlab.records.notations import GAP, Entries, Notation
from wagerlab.records.order import IF_NEWEST_FIRST
from wagerlab.records.table import MOST_COLUMNS, Row
from wagerlab.records.text import DELIMITERS, lines_of, plain_lines, rows_of
from wagerlab.records.vocabulary import HEADINGS, NOT_RESULTS, RESULTS, TOTALS, words_of

_HEADING = "|".join(sorted(HEADINGS))
# What may open a line of results: "Shoe 2:", "Round 17", "12.", "12)" or "#12".
_LABEL = re.compile(
    rf"\W*(?:(?:{_HEADING})\b[ #]*\d+\b[.:)]?(?![.,+/-]\d)(?: - )?"
    r"|(?P<name>[^\W\d][^:,;]*):|\d+[.:)](?=\s)|\d+\)|#\d+:?)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:(?<!\S)#(?!\d)|(?<!:)//).*|(?<=\S) +\([^\W\d]{3}[^)]*\)")
_COUNTER = re.compile(rf"\s*(\d+){GAP}+(?=\S)")
_NUMBERED = re.compile(rf"\W*(?:#|(?:{_HEADING})\b[ #]*)(\d{{1,18}})\b", re.IGNORECASE)
_MISSING = ("none", "nan", "<na>", "n/a", "null", "-", "--")
_MOST_TITLE_ROWS = 60
_OR_ALL = "To read all of them, row by row, give {option.column:all}."


class Results(Gatherer):
    """The entries of a log, row by row. Takes the options, the notation and the word for a place."""

    noun = "result"

    def __init__(self, options: ReadOptions, notation: Notation, unit: str = "line") -> None:
        super().__init__(options, unit)
        self.notation = notation
        self.found: list[tuple[int, Entries]] = []
        self._count, self._in_totals = 0, False
        self.entries_in = lru_cache(maxsize=1 << 16)(self._entries_in)

    @property
    def count(self) -> int:
        """How many entries there are so far."""
        return self._count

    def _entries_in(self, text: str) -> Entries | None:
        """Return the results in a line or a cell, which may also have a time, a label and a remark."""
        return self.notation.entries(text) or self.notation.entries(self._bare(text))

    def _bare(self, text: str) -> str:
        text = _REMARK.sub("", TIMESTAMP.sub(" ", self.notation.unlike_dates(text)))
        if not (label := _LABEL.match(text[:200])):
            return text
        is_tally = label["name"] and (TOTALS & {*words_of(label[0])} or self.notation.entries(label["name"]))
        return text if is_tally else text[label.end() :]

    def add(self, place: int, text: str, entries: Entries) -> None:
        """Take a row's results, unless they stand under a heading such as `Totals`."""
        if self._in_totals:
            self.skip(place, text)
            cure = "If they are results, remove that heading."
            self.note("closing-totals", "What follows a heading such as 'Totals' was skipped.", cure=cure)
            return
        self.found.append((place, entries))
        self._count += len(entries)
        self.check_length()

    def pass_over(self, place: int, text: str, cell: str) -> None:
        """Skip a row whose `cell` is no result if it is a heading, a remark or a gap, or else refuse it."""
        words, bare = set(words_of(text)), self._bare(cell)
        pieces = [piece for piece in re.split(f"{GAP}+", bare) if re.search(r"\w", piece)]
        results = sum(bool(self.notation.entries(piece)) for piece in pieces)
        tally = text == cell and re.fullmatch(r"(?:\W*[^\W\d][\w ]*[:=] ?[\d.]+ ?%?)+\W*", cell[:200])
        if words & TOTALS and text == cell:
            self._in_totals = self._in_totals or bool(self.count and not re.search(r"\d", text))
        elif (
            (not pieces and (text == cell or not TIMESTAMP.search(cell)))
            or cell.strip().lower() in _MISSING
            or ERROR.fullmatch(cell.strip())
            or tally
        ):
            self._in_totals = self._in_totals and bool(tally or not words & HEADINGS)
        elif not HEADINGS.isdisjoint(words_of(cell)) and results < 3:
            self._in_totals = False
        elif not self._in_totals and self._is_a_slip(pieces, results, is_cell=text != cell):
            rest = self.notation.scan(bare)[1] if len(pieces) > 3 else ""
            piece = quote(next((p for p in pieces if rest.startswith(p.lower())), bare)) or quote(cell)
            raise InputError(
                "'{piece}' {where} is no result.{hint} {wanted}",
                code="no-result",
                cure="Correct it or remove it.",
                piece=piece,
                where=self.where(place),
                hint=self.notation.hint(piece),
                wanted=self.notation.wanted,
            )
        self.skip(place, text)

    def _is_a_slip(self, pieces: Sequence[str], results: int, is_cell: bool) -> bool:
        if self.count or is_cell:
            return bool(results) or len(pieces) == 1 or is_cell or not words_of(" ".join(pieces))
        run = len(pieces) == 1 and len(self.notation.entries(pieces[0][:4]) or ()) == 4  # BPPBX
        others = " ".join(piece for piece in pieces if not self.notation.entries(piece))
        has_title = re.search(r"[^\W\d]{2}", others)  # which "W $10" lacks
        return (
            run
            or 2 * results > len(pieces)
            or not words_of(" ".join(pieces))
            or bool(results and not has_title)
        )

    def finish(self) -> "Results":
        """Return the results, or refuse a file that has none or is mostly something else."""
        if not self.count or (self.options.column is None and self.skipped_count > 10 + 2 * self.count):
            text = "There are {few} results. {wanted}{hint}"
            hint = self.notation.hint(self.skipped[-1][1]) if self.notation.numeric and self.skipped else ""
            few = "hardly any" if self.count else "no"
            raise NoSpins(text, code="no-spins", few=few, hint=hint, wanted=self.notation.wanted)
        self.rows = [bytes(len(row)) for _, row in self.found[:SAMPLE] if len(row) > 1]
        return self


class _Column(Column):
    """A column, with what the notation makes of its cells."""

    def __init__(self, index: int, name: str, cells: Sequence[str], results: Results) -> None:
        super().__init__(index, name, cells)
        self.notation, self.filled = results.notation, [cell for cell in cells if cell.strip()]
        read = list(filter(None, map(results.entries_in, self.filled)))
        self.entries = [entry for entries in read for entry in entries]
        self.is_readable = bool(read) and 2 * len(read) >= len(self.filled)

    @cached_property
    def holds_results(self) -> bool:
        """Whether the cells are results, and no counter, time or stake that looks like them."""
        if not self.is_readable or not self.notation.could_fill(self.entries):
            return False
        is_time = self.tells_time and all(self.notation.unlike_dates(c) == c for c in self.filled[:20])
        return not (self.notation.numeric and (_counts(self.filled) or is_time))

    @property
    def score(self) -> int:
        """How surely its name means the results: from 2 down to -1, which is for something else."""
        words = set(words_of(self.name))
        if (words & NOT_RESULTS and not words & RESULTS - {"win", "won"}) or self.notation.repeats(
            self.entries
        ):
            return -1
        return 2 if words & self.notation.column_words else int(bool(words & RESULTS))


def _counts(cells: Sequence[str]) -> bool:
    """Tell whether numbers count the rows, or go only one way for longer than results would."""
    if not all(re.fullmatch(r"\s*\d{1,15}(\.\d+)?\s*", cell) for cell in cells):
        return False
    numbers = list(map(float, cells))
    if (
        len(numbers) > 2
        and sorted(numbers) == list(range(1, len(numbers) + 1)) == numbers[:: 1 if numbers[0] == 1 else -1]
    ):
        return True
    steps = Counter(b - a for a, b in pairwise(numbers))
    steady = max(steps[0] + steps[1], steps[0] + steps[-1]) >= 0.85 * len(numbers) - 1
    return len(numbers) >= 10 and steady


class _Table:
    """The layout of rows of cells. Takes the first that are not blank, and the results to fill."""

    def __init__(self, sample: Sequence[Row], results: Results) -> None:
        self.results = results
        self.width = Counter(len(cells) for _, cells in sample).most_common(1)[0][0] if sample else 0
        self.header_line, self.header = self._header(sample)
        body = [cells for line, cells in sample if line > self.header_line and cells != self.header]
        openings = Counter(map(_opening, body))  # "Max" at the start of most rows is a name, not a total
        self._names = {opening for opening, count in openings.items() if count > max(2, len(body) / 5)}
        self.body = [
            c for c in body if any(map(results.entries_in, c[:MOST_COLUMNS])) and not self._is_total(c)
        ]
        self.columns = [
            _Column(at, _cell(self.header, at), [_cell(cells, at) for cells in self.body], results)
            for at in range(min(max(map(len, [self.header, *self.body])), MOST_COLUMNS))
        ]
        self.possible = [column for column in self.columns if column.holds_results]

    def _header(self, sample: Sequence[Row]) -> Row:
        """Return the last row of words that comes before any results, if it is as wide as they are."""
        found: Row = (0, [])
        for line, cells in sample[:_MOST_TITLE_ROWS]:
            filled = [cell for cell in cells[:MOST_COLUMNS] if cell.strip()]
            read = [bool(self.results.entries_in(cell)) for cell in filled]
            names = sum(
                bool(words_of(c)) and not r and not TIMESTAMP.search(c)
                for c, r in zip(filled, read, strict=True)
            )
            # "Round, Banker, Player, Winner" has names of results, and is told by a word such as Winner.
            titled = any(
                {*words_of(cell)} <= RESULTS and words_of(cell) and not r
                for cell, r in zip(filled, read, strict=True)
            )
            if any(read) and not (titled and not any(cell.strip()[0].isdigit() for cell in filled)):
                break
            if len(cells) >= self.width and len(filled) >= min(len(cells), max(2, self.width - 1)) and names:
                is_data = found[1] and any(cell.strip()[0].isdigit() for cell in filled)  # with a slip in it
                found = (line, cells) if len(cells) > 1 and not is_data else found
        return found

    def _is_total(self, cells: Sequence[str]) -> bool:
        first = _opening(cells)
        return first not in self._names and not first[:1].isdigit() and bool(TOTALS & {*words_of(first)})

    def stands(self, by_spaces: bool) -> bool:
        """Tell whether the rows are a table, rather than lines of results."""
        if not (self.possible or (self.results.options.column not in (None, ALL) and len(self.columns) > 1)):
            return False
        even = sum(len(cells) == len(self.columns) for cells in self.body) >= 0.9 * len(self.body)
        if self.header:
            return (even and len(self.header) == len(self.columns) == self.width) or not by_spaces
        if any(
            left.filled and len(left.filled) + 1 < len(right.filled)
            for left, right in pairwise(self.possible)
        ):
            return not by_spaces  # separate series, which `taken` refuses
        others = [column for column in self.columns if column.filled and column not in self.possible]
        if self.results.options.column not in (None, ALL):
            return even or not by_spaces
        # In "Monday B, P, P" a result shares its cell with something else.
        ends = [
            cell.split()[-1] for c in others if not c.tells_time for cell in c.filled if " " in cell.strip()
        ]
        shared = 2 * sum(bool(self.results.entries_in(end)) for end in ends) > len(self.body)
        return bool(others) and even and len(self.body) > 2 and not shared

    def taken(self) -> list[_Column]:
        """Return the columns that were asked for or plainly hold the results, or else refuse."""
        wanted = self.results.options.column
        if wanted == ALL:
            return self.possible
        if wanted is not None:
            is_one = any(column.name == wanted for column in self.columns)
            return [
                find_column(self.columns, name.strip())
                for name in ([wanted] if is_one else wanted.split(","))
            ]
        likely = [column for column in self.possible if column.score >= 0]
        halves = [column for column in likely if column.notation.is_half(column.entries)]
        if self.header and len(halves) == 2:
            return halves
        if not self.header and len({len(column.filled) for column in likely}) == 1:
            return likely
        likely = [column for column in likely if column.notation.tells_most(column.entries)] or likely
        best = max((column.score for column in likely), default=0)
        likely = [column for column in likely if column.score == best]
        if likely and all(column.entries == likely[0].entries for column in likely):
            return likely[:1]
        text = "The results could be in {columns}." if likely else "{columns} seems not to hold the results."
        columns = f"column{'s' * (len(likely or self.possible) > 1)} " * bool(likely) + listed(
            c.label for c in likely or self.possible
        )
        cure = ("Choose with {option}.", _OR_ALL)
        raise InputError(text, "column", code="which-column", cure=cure, columns=columns)

    def read(self, rows: Iterable[Row]) -> Results:
        """Take the results of all the rows."""
        results, taken = self.results, self.taken()
        results.column = ", ".join(column.label for column in taken)
        others = [column for column in self.columns if column not in taken]
        for column in others:
            remark_on(column, results)
            if {"odds", "price"} & {*words_of(column.name)}:
                text = "Column '{column}' was not used: every bet is paid at the game's own odds."
                results.note("odds-not-used", text, column=column.label)
        times = [column.index for column in time_columns(others)]
        full = [
            c.index for c in others if len(c.filled) >= max(3, len(self.body) - 1) and not c.holds_results
        ]
        are_halves = len(taken) == 2 and all(column.notation.is_half(column.entries) for column in taken)
        in_turn = not (self.header or results.options.column) and 1 < len(taken) < WIDE
        if in_turn and not any(column.notation.is_half(column.entries) for column in taken):
            results.notes.append(ROW_BY_ROW)
        width, short = max(self.width, len(self.header)), None
        rivals = len(self.columns) > 1 and sum(column.is_readable for column in self.columns) > 1
        for line, cells in rows:
            text = " ".join(cells).strip()
            if not text or line == self.header_line:
                continue
            mine = [cell for column in taken if (cell := _cell(cells, column.index)).strip()]
            lacking = not mine or (are_halves and len(mine) < 2)
            if line < self.header_line or cells == self.header or self._is_total(cells) or lacking:
                results.skip(line, text)
                continue
            read = list(map(results.entries_in, mine))
            if not all(read):
                results.pass_over(line, text, mine[read.index(None)])
                continue
            if any(map(str.strip, cells[width:])) or (short and len(cells) >= width):
                place, row = short or (line, text)
                template = (
                    "{unit} {line} has other cells than the rest, so its result is uncertain: '{text}'."
                )
                cure = "Give it the same cells as the rest, or remove it."
                unit = results.unit.title()
                raise InputError(
                    template, code="ragged-row", cure=cure, unit=unit, line=place, text=quote(row)
                )
            if rivals and len(cells) < width and len(self.columns[-1].filled) >= 0.8 * len(self.body):
                short = short or (line, text)
            if results.notation.numeric and full and not any(_cell(cells, at).strip() for at in full):
                results.skip(line, text)  # a sum at the foot of its column
                continue
            results.add(line, text, tuple(entry for entries in read for entry in entries or ()))
            if times and results.count >= results.time_due:
                results.add_time(" ".join(_cell(cells, at) for at in times))
        return results.finish()


def read_rows(rows: Iterable[Row], results: Results) -> Results:
    """Take the results of a table whose first row names its columns."""
    rows = list(rows)
    table = _Table(rows[:SAMPLE], results)
    if table.header and table.stands(by_spaces=False):
        return table.read(rows)
    if len(rows[0][1]) > 1:
        results.finish()
    return read_items((cells[0] for _, cells in rows[1:]), results)


def read_items(values: Iterable[object], results: Results) -> Results:
    """Take the values of a list, each of which is a result or is missing."""
    for place, value in enumerate(values, 1):
        text = str(value)
        if entries := results.notation.entries(text):
            results.add(place, text, entries)
        else:
            results.pass_over(place, f"'{text}'", text)
    return results.finish()


def read_log(text: str, results: Results) -> Results:
    """Take the results of a text: a table, or else lines of results."""
    text = plain_lines(text, results)
    head = text[: 1 << 18]
    sample = list(islice(filter(str.strip, lines_of(head)), SAMPLE))
    as_lines = 2 * sum(bool(results.entries_in(line)) for line in sample) > len(sample)
    for delimiter in (
        mark for mark in DELIMITERS if 2 * sum(mark in line for line in sample) > len(sample) / 2
    ):
        try:
            rows = (row for row in rows_of(head, delimiter) if any(map(str.strip, row[1])))
            table = _Table(list(islice(rows, SAMPLE)), results)
        except InputError:
            continue
        by_spaces = delimiter.startswith(" ")
        asked = results.options.column not in (None, ALL)
        if table.stands(by_spaces) and (table.header or asked or not (by_spaces and as_lines)):
            return table.read(rows_of(text, delimiter))
    wanted = results.options.column
    if wanted not in (None, ALL, "1") and not any(
        words_of(line) == words_of(wanted) for line in sample[:_MOST_TITLE_ROWS]
    ):
        raise NoSpins("There is no column '{name}'.", "column", code="unknown-column", name=wanted)
    lines: Iterable[tuple[int, str]] = enumerate(lines_of(text), 1)
    counters = [match[1] for line in sample if (match := _COUNTER.match(line)) and not _is_one(line, results)]
    if 2 * len(counters) > len(sample) and _counts(counters):
        results.column = "all but the counter"
        lines = ((at, line[match.end() :] if (match := _COUNTER.match(line)) else line) for at, line in lines)
    numbers = [int(match[1]) for line in sample if (match := _NUMBERED.match(line))]
    if len(numbers) > 2 and all(a > b for a, b in pairwise(numbers)):
        results.note("counts-down", "The lines' numbers count down.", cure=IF_NEWEST_FIRST)
    _read_lines(lines, results)
    if wanted != ALL:
        refuse_uneven([len(row) for _, row in results.found[:SAMPLE]])
    return results


def _is_one(line: str, results: Results) -> bool:
    return len(results.notation.entries(line) or ()) == 1


def _read_lines(lines: Iterable[tuple[int, str]], results: Results) -> Results:
    """Take the results of lines that are no table."""
    for place, line in lines:
        if not line.strip(" \t,;|"):
            continue
        if (entries := results.entries_in(line)) is None:
            results.pass_over(place, line, line)
        elif not results.count and (is_column_numbering(re.split(f"{GAP}+", line))):
            results.skip(place, line)
        else:
            results.add(place, line, entries)
            if results.count >= results.time_due and (
                times := TIMESTAMP.findall(results.notation.unlike_dates(line[:200]))
            ):
                results.add_time(" ".join(times))
    return results.finish()


def _opening(cells: Sequence[str]) -> str:
    return next((cell for cell in cells if cell.strip()), "")


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""

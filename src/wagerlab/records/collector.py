"""Collecting spins as a file is read, with an account of all that was passed over."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from wagerlab.core.errors import InputError
from wagerlab.core.messages import Note
from wagerlab.records.cells import BYTE_OF, TIMESTAMP, number_in, quote
from wagerlab.records.vocabulary import PLACES, TALLIES, TOTALS, words_of
from wagerlab.roulette.layout import layout_of

MOST_SPINS = 20_000_000
SAMPLE = 1000  # the rows from which a file's layout is worked out
_MARGIN = 4000  # characters
_MOST_LISTED = 20
_MOST_SKIPPED = 500_000  # characters that may be skipped, and more for each spin
_MOST_TOTALS = 200
_TIME_STRIDE = 200


class NoSpins(InputError):
    """A file or a sheet that holds no spins at all."""


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about a file. `double_zero` is the number that stands for 00 in it."""

    column: str | None = None
    wheel: str | None = None
    double_zero: str | None = None


class Gatherer(ABC):
    """What is noticed while any log is read. Takes the options and the word for a place, such as "line"."""

    noun = "spin"  # for one result

    def __init__(self, options: ReadOptions, unit: str) -> None:
        self.options = options
        self.unit = unit
        self.column: str | None = None  # where the results were found, as the user is told
        self.margins = ""  # the start and the end of the text, where it says what it holds
        self.times: list[str] = []  # of the first results, and then of every 200th
        self.time_due = 0  # the number of results at which the next time is wanted
        self.rows: list[bytes] = []  # the first rows that hold several results
        self.skipped: list[tuple[int, str]] = []
        self.skipped_count = 0
        self.notes: list[Note] = []
        self._skipped_size = 0

    @property
    @abstractmethod
    def count(self) -> int:
        """How many results there are so far."""

    def where(self, place: int) -> str:
        """Return a place in words, such as "on line 3"."""
        return f"{'on' if self.unit == 'line' else 'in'} {self.unit} {place}"

    def keep_margins(self, text: str) -> None:
        """Keep the start and the end of the text, unless those of the text around it are kept already."""
        self.margins = self.margins or f"{text[:_MARGIN]}\n{text[max(_MARGIN, len(text) - _MARGIN) :]}"

    def add_time(self, text: str) -> None:
        """Note the time of a result. Readers call this when `time_due` is reached."""
        self.times.append(text)
        self.time_due = self.count + (_TIME_STRIDE if len(self.times) >= SAMPLE else 0)

    def skip(self, place: int, text: str) -> None:
        """Record something that was not read as a result."""
        self.skipped_count += 1
        self._skipped_size += 30 + len(text)
        if len(self.skipped) < _MOST_LISTED:
            self.skipped.append((place, quote(text)))
        if self._skipped_size > _MOST_SKIPPED + 200 * self.count and not (self.count and self.options.column):
            text = "Up to {unit} {number} there is much else and hardly a {noun}. Remove the rest."
            raise NoSpins(text, code="few-spins", unit=self.unit, number=place, noun=self.noun)

    def note(self, code: str, template: str, **values: Any) -> None:
        """Add a note, once for each code."""
        if all(note.code != code for note in self.notes):
            self.notes.append(Note(code, template, **values))

    def check_length(self) -> None:
        """Refuse more results than the limit."""
        if self.count > MOST_SPINS:
            text = "There are more results than the limit of {most:,}. Split the file."
            raise InputError(text, code="too-many", most=MOST_SPINS)


Found = TypeVar("Found", bound=Gatherer)


class Collector(Gatherer):
    """The spins read so far, in the file's order, and what was noticed on the way.

    Takes the user's options and the word for a place in the file, such as "line" or "row". Readers hand it
    each row through `add`. As a short cut, while `routine` is true they may append to `spins` the byte of
    any cell that is in `known`.
    """

    def __init__(self, options: ReadOptions, unit: str = "line") -> None:
        super().__init__(options, unit)
        self.spins = bytearray()  # a byte each: see POCKETS
        self.known: dict[str, int] = {}  # the cells met so far, each with its byte
        self.routine = True  # false while rows are in doubt, or stand under a heading such as "Totals"
        self.column_name = ""  # that column's name in the file, if it has one
        self.titles: list[str] = []  # the lines of words before the first spin
        self.words_beside: list[str] = []  # the words on the first lines of spins
        self._doubtful: list[tuple[int, str, Sequence[str]]] = []
        self._totals_at = 0
        self._in_totals = 0

    @property
    def count(self) -> int:
        """How many spins there are so far."""
        return len(self.spins)

    @property
    def has_leading_zeros(self) -> bool:
        """Whether any spin from 1 to 9 was written as 01 to 09."""
        return any(cell.strip()[:1] == "0" and 0 < spin < 10 for cell, spin in self.known.items())

    def spin_in(self, cell: str, place: int) -> int:
        """Return the byte of the pocket in a cell, or refuse the file."""
        if cell in self.known:
            return self.known[cell]
        number, wheel = number_in(cell), self.options.wheel
        if number is not None and number == self.options.double_zero:
            number = "00"
        where = self.where(place)
        if number not in BYTE_OF:
            cures = ["Correct it or remove it."]
            if number in ("37", "-1"):
                cures += ["If it stands for 00, write it as 00.", "Or add {option.double_zero:{number}}."]
            text = "{cell} {where} is no pocket."
            raise InputError(text, code="no-pocket", cure=cures, cell=quote(cell), where=where, number=number)
        if wheel and number not in layout_of(wheel).bin_of:
            text = "{cell} {where} is no pocket of the {wheel} wheel."
            cure = "Leave out {option} to take the wheel from the spins, or change a game file's `base`."
            raise InputError(
                text, "wheel", code="off-the-wheel", cure=cure, cell=number, where=where, wheel=wheel
            )
        if len(self.known) < 10_000:
            self.known[cell] = BYTE_OF[number]
        return BYTE_OF[number]

    def add(self, place: int, text: str, cells: Sequence[str], sure: bool = True) -> None:
        """Take a row's spins. Unless `sure`, they count only between sure ones: not as a title or a total."""
        if self._totals_at:
            self._under_totals(place, text, sure)
        elif sure:
            for doubtful in self._doubtful:
                self._take(doubtful[0], doubtful[2])
            self._doubtful, self.routine = [], True
            self._take(place, cells)
        elif self.spins and len(self._doubtful) < SAMPLE and all(number_in(c) in BYTE_OF for c in cells):
            self._doubtful.append((place, text, cells))
            self.routine = False
        else:
            self.skip(place, text)

    def skip_words(self, place: int, text: str, header: bool = False) -> None:
        """Skip a row of words. A heading such as `Totals` ends the spins, and a new title resumes them."""
        words = set(words_of(text))
        if words and not self.spins and len(self.titles) < _MOST_LISTED:
            self.titles.append(quote(text))
        if words & TOTALS and not header:
            if self.spins and not self._totals_at and not re.search(r"\d", text):
                self._totals_at, self.routine = place, False
            self._drop_doubtful()
        elif header or ((words & PLACES or TIMESTAMP.search(text[:200])) and not words & TALLIES):
            self._totals_at = self._in_totals = 0
        self.skip(place, text)

    def finish(self) -> "Collector":
        """Settle what was still in doubt, and return the collector."""
        self._drop_doubtful()
        self.check_length()
        self.skipped.sort()
        return self

    def _take(self, place: int, cells: Sequence[str]) -> None:
        row = bytes([self.spin_in(cell, place) for cell in cells])
        self.spins += row
        if len(row) > 1 and len(self.rows) < SAMPLE:
            self.rows.append(row)

    def _drop_doubtful(self) -> None:
        doubtful, self._doubtful = self._doubtful, []
        for place, text, _ in doubtful:
            self.skip(place, text)

    def _under_totals(self, place: int, text: str, sure: bool) -> None:
        self.skip(place, text)
        if sure:
            where, cure = f"{self.unit} {self._totals_at}", "If they are spins, remove that heading."
            self._in_totals += 1
            if self._in_totals > _MOST_TOTALS:
                text = "Too many numbers follow the heading on {where} to be closing totals."
                raise InputError(text, code="long-totals", cure=cure, where=where)
            text = "The numbers under the heading on {where} were taken for totals."
            self.note("closing-totals", text, cure=cure, where=where)

"""Reading spins that are no table: one a line, ragged rows, numbered lines or a typed log."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from wagerlab.core.errors import InputError
from wagerlab.records.cells import ERROR, TIMESTAMP, Kind, kind_of
from wagerlab.records.collector import SAMPLE, Collector
from wagerlab.records.columns import (
    ALL,
    OR_ALL,
    ROW_BY_ROW,
    WIDE,
    Column,
    choose,
    is_column_numbering,
    time_columns,
)
from wagerlab.records.vocabulary import (
    AMOUNTS,
    DEALERS,
    LOOKS_LIKE_ZERO,
    PLACES,
    SPELLED,
    SPINS,
    TOTALS,
    TRAITS,
    UNITS,
    fold,
    words_of,
)
from wagerlab.roulette.outcome import ZEROS

_SEPARATORS = " \t\r\n,;|[](){}\"'`*=>→、·•"
_SHAPE = str.maketrans("123456789", "0" * 9)  # lines of one shape differ only in their digits
_TOKEN = re.compile(rf"[^\s:{re.escape(_SEPARATORS)}]+")
_LABEL = re.compile(
    r"\s*(?:[^:,;]*[^\W\d][^:,;]*:|\d+-\d+:|#?\d+\s?[:)]|#\d+|\d+(?:st|nd|rd|th)\b|\d+\.(?=\s)(?!.*\d\.\s))"
    r"(?=.*\d)"
)
_NUMBER = re.compile(r"([^\d+−-]*?|[^\W\d]+-|[+−-]?)(\d+(?:\.\d+)*(?:[eE][-+]?\d+)?)(\D*)")
_IN_DIGITS = re.compile(r"\d+|\d(?:\.\d+)?[eE]\+\d\d?")
_REMARK = re.compile(r"(?:(?<!\S)#(?!\d)|//).*|\([^\W\d]{2}[^)]*\)|(?<=\d )\(?(?:x\d{2,4}|\d{2,4}x)\b")
_SUMS = re.compile(r"(\W*(?:\d\d?[\s,;|]+)+)((?:[^\W\d]+ ?[:=] ?\d+[\s,;]*)+)")  # 5 17 22 8 3 R:2 B:3
_ZERO = re.compile(rf"\b(?:{'|'.join(SPELLED)})\b", re.IGNORECASE)
_TO_SPACES = str.maketrans(_SEPARATORS, " " * len(_SEPARATORS))
_JOINED = re.compile(r"(?<![\d:./-])\d\d?([-/.:])(?:\d\d?\1){3,}\d\d?")
_PAIR = re.compile(r"\s*(\d+)([-:./])\d\d?\s*")
_MOST_KEPT = 10_000
_FEW = 3  # fewer numbers among words are more likely a title than spins


class Line(NamedTuple):
    """Where the parts of a line are.

    `numbers` leaves out any in the `label` before a colon, in a remark or in a time. `names` has the word
    before each number, `words` all but colours, and `garbled` the pieces that mix letters and digits.
    """

    label: tuple[str, ...]
    numbers: tuple[slice, ...]
    names: tuple[str, ...]
    words: tuple[str, ...]
    garbled: tuple[slice, ...]
    times: tuple[slice, ...]
    coloured: bool
    opens_with_number: bool

    @property
    def sums_up(self) -> bool:
        """Whether the line is a total, such as `Total: 45` or `45 spins`."""
        words = self.label + self.words[:1]
        counted = self.opens_with_number and len(self.numbers) < 3 and not SPINS.isdisjoint(self.words[:1])
        return counted or not TOTALS.isdisjoint(words)

    @property
    def style(self) -> tuple[bool, ...]:
        """What the lines of spins in one file tend to have in common."""
        by_colour = bool(self.label) and TRAITS.issuperset(self.label)
        return bool(self.label), by_colour, bool(self.words), self.coloured


class FreeText:
    """How a text writes its spins. Takes its first lines that are not blank, and the collector to fill."""

    def __init__(self, sample: Sequence[str], collector: Collector) -> None:
        self.collector = collector
        self._mark = _joining_mark(sample)
        mark = re.escape(self._mark or "-")
        self._joined = re.compile(
            rf"^\s*\d+{mark}\d\d?\s*$|(?<![\d{mark}])(?:\d\d?{mark})+(?:\d\d?)?(?![\d{mark}])"
        )
        cut = (text if len(text) < 1000 else re.sub(r"\w*$", "", text[:1000]) for text in sample)
        texts = (self._unjoin(spelled(text)) for text in cut)
        lines = [
            (text, line) for text in texts if (line := parse(text)).numbers and not _is_aside(text, line)
        ]
        counts = [is_column_numbering([text[number] for number in line.numbers]) for text, line in lines[:2]]
        self._column_numbering = (
            lines.pop(0)[0] if counts == [True, False] and len(lines[1][1].numbers) >= WIDE else None
        )
        styles: Counter[tuple[bool, ...]] = Counter()
        for _, line in lines:
            styles[line.style] += len(line.numbers) * (1 if line.words or line.label else 2)
        self._style = styles.most_common(1)[0][0] if styles else (False,) * 4
        self._take = slice(None)
        self._width = 0  # where only one of a line's numbers is the spin: how many it has
        self._clock = slice(0)  # and which is its time
        body = [(text, line) for text, line in lines if line.style[:3] == self._style[:3]]
        self._in_rows = 2 * sum(len(line.numbers) >= _FEW for _, line in body) >= len(body)
        self._singly = sum(len(line.numbers) == 1 for _, line in body) >= 0.8 * len(body)
        self._labels = {line.label for _, line in body if len(line.numbers) >= _FEW}
        self._plan(body, sample)
        collector.words_beside = [word for _, line in body for word in line.label + line.words]
        annotated = sum(bool(line.times) or len(line.numbers) == 1 for _, line in body) > len(body) / 2
        self._bare = self._take == slice(None) and not any(self._style[:3]) and not annotated
        self._pieces: dict[str, int] = {}
        self._shapes: dict[str, tuple[tuple[slice, ...], bool]] = {}

    def _plan(self, body: Sequence[tuple[str, Line]], sample: Sequence[str]) -> None:
        """Work out which of a line's numbers are spins."""
        wanted = self.collector.options.column
        if not body:
            return
        if wanted != ALL and not any(self._style[:3]):
            refuse_uneven([len(line.numbers) for _, line in body])
        width, regular = Counter(len(line.numbers) for _, line in body).most_common(1)[0]
        usual = [(text, line) for text, line in body if len(line.numbers) == width]
        columns = [
            Column(at, usual[-1][1].names[at] if self._style[2] else "", [t[n.numbers[at]] for t, n in usual])
            for at in range(min(width, 100))
        ]
        numbered = _are_numbered(body)
        spin_like = [column.spin_like for column in columns[numbered:]]
        is_list = width >= WIDE and (
            len(usual) < 8 or (sum(spin_like) >= WIDE and (len(usual) < 20 or all(spin_like)))
        )
        is_list = is_list and 2 * len(usual[0][1].words) < width
        if 1 < width < WIDE and wanted is None and not (numbered or any(self._style[:3])) and all(spin_like):
            is_list = True
            self.collector.notes.append(ROW_BY_ROW)
        is_table = width > 1 and regular >= max(2, 0.8 * len(body)) and not is_list
        titles = {fold(text).strip('",;') for text in sample}
        if wanted is not None and width == 1 and fold(wanted) in titles:
            self.collector.column = wanted
        elif wanted != ALL and (is_table or wanted is not None):
            at = choose(columns, self.collector).index
            self._take, self._width = slice(at, at + 1), width
            self._clock = next((slice(c.index, c.index + 1) for c in time_columns(columns)), self._clock)
        elif numbered and (wanted != ALL or len(body) > 2):
            self._take = slice(1, None)
            self.collector.column = "all but the counter"
            if len(body) == 2:
                text = "Each line's first number was taken for a counter."
                self.collector.note("unclear-counter", text, cure=OR_ALL)

    def read(self, lines: Iterable[tuple[int, str]]) -> Collector:
        """Put the spins of all the lines in the collector."""
        collector, spins = self.collector, self.collector.spins
        whole_lines: dict[str, int] = {}
        for place, text in lines:
            if (spin := whole_lines.get(text)) is not None and collector.routine:
                spins.append(spin)
            elif not text:
                continue
            elif collector.routine and (row := self._recall(text)) is not None:
                spins += row
                if len(row) == 1 and len(text) < 8 and len(whole_lines) < _MOST_KEPT:
                    whole_lines[text] = row[0]
                elif len(row) > 1 and len(collector.rows) < SAMPLE:
                    collector.rows.append(row)
                collector.check_length()
            else:
                self._read_line(place, text)
        return collector.finish()

    def _recall(self, text: str) -> bytes | None:
        """Return a line's spins if it is like a line that was read before, which is much quicker."""
        try:
            if self._bare and ")" not in text:
                return bytes(map(self._pieces.__getitem__, text.translate(_TO_SPACES).split()))
            numbers, timed = self._shapes[text.translate(_SHAPE)]
            if not timed or len(self.collector.spins) + 1 < self.collector.time_due:
                return bytes([self.collector.known[text[number]] for number in numbers])
        except KeyError:
            pass
        return None

    def _remember(self, text: str, line: Line, cells: Sequence[str]) -> None:
        """Keep what `_recall` needs of a line that surely was spins."""
        if self._bare and line.style == self._style and not line.times:
            known = self.collector.known
            self._pieces.update((cell, known[cell]) for cell in cells if cell in known and cell[-1] != ".")
        elif line.style == self._style and len(line.numbers) < WIDE and len(self._shapes) < _MOST_KEPT:
            self._shapes[text.translate(_SHAPE)] = line.numbers[self._take], bool(self._times(line))

    def _times(self, line: Line) -> tuple[slice, ...]:
        return line.times or line.numbers[self._clock]

    def _unjoin(self, text: str) -> str:
        if not self._mark:
            return text
        return self._joined.sub(lambda match: match[0].replace(self._mark, " "), text)

    def _read_line(self, place: int, written: str) -> None:
        """Read a line with every check."""
        text = self._unjoin(spelled(written))
        collector, line = self.collector, parse(text)
        errors = ERROR.findall(text)
        if errors and len(line.numbers) < max(1, self._width):
            collector.skip(place, text)
            return
        for error in errors if not self._width else ():
            collector.skip(place, error)
        if (
            line.garbled
            and not line.words
            and not self._width
            and (collector.spins or len(line.numbers) >= _FEW)
        ):
            piece = text[line.garbled[0]]
            if sum(map(str.isalpha, piece)) < 3 and line.style[0] == self._style[0]:
                collector.spin_in(piece, place)
        if line.words and LOOKS_LIKE_ZERO.issuperset(line.words) and len(line.numbers) not in (1, 2):
            collector.spin_in(line.words[0].upper(), place)
        cells = [text[number] for number in line.numbers]
        aside = _is_aside(text, line) or (text == self._column_numbering and not collector.spins)
        sure = self._sure(place, line, cells) if cells and not aside else None
        if sure is None:
            if text.strip(_SEPARATORS) or text.strip()[:1] in ("*", "="):
                collector.skip_words(place, text)
            return
        among_words = line.words and not self._width and len(cells) >= _FEW
        if among_words and sure:
            cells = [cell for cell, name in zip(cells, line.names, strict=True) if name not in PLACES]
            cells = cells[:-1] if line.names[-1] in AMOUNTS else cells
            collector.skip(place, " ".join(line.words))
        elif self._singly and line.opens_with_number and len(cells) == 2 and line.names[1] in line.words:
            collector.skip(
                place, text[line.numbers[0].stop :]
            )  # a remark with a number of its own: "17 won 35"
            cells, among_words = cells[:1], True
        cells = cells[self._take]
        collector.add(place, text, cells, sure)
        if (times := self._times(line)) and sure and len(collector.spins) >= collector.time_due:
            collector.add_time(" ".join(text[time] for time in times))
        if sure and collector.routine and not among_words and not errors and len(written) == len(text):
            self._remember(written, line, cells)

    def _sure(self, place: int, line: Line, cells: Sequence[str]) -> bool | None:
        """Return True for a line of spins, None for a title or a total, and False where it may be either."""
        count, style = len(cells), line.style
        wordy = bool(line.words or line.label)
        if self._width:
            if count != self._width and not wordy and not line.coloured and self.collector.spins:
                text, cure = (
                    "Most lines have {usual} numbers, but line {line} has {count}.",
                    ("Correct it.", OR_ALL),
                )
                raise InputError(
                    text, "column", code="ragged-row", cure=cure, usual=self._width, line=place, count=count
                )
            if count != self._width:
                return False if line.opens_with_number and count > self._width else None
            return style[:3] == self._style[:3] or (False if line.opens_with_number else None)
        if count == 1 and (line.names[0] in PLACES or not PLACES.isdisjoint(line.label[-1:])):
            return None if style != self._style else True
        if line.label and count == 1 and self._in_rows and line.label not in self._labels:
            return False if self._style[0] and not style[1] else None
        if style == self._style or not (wordy or line.coloured):
            return True
        if style[1]:
            return None  # "Red: 18"
        if not wordy:
            return (count >= 2 * _FEW and self._in_rows) or (line.opens_with_number and cells[-1] in ZEROS)
        if count >= _FEW and count > len(line.words):
            pockets = all(kind_of(cell) is Kind.POCKET for cell in cells)
            return (pockets or count >= 2 * _FEW) if self._in_rows else None
        if line.label and self._style[0] and not line.words:
            return True
        if line.opens_with_number and count == 2 and len(line.words) == 1 and line.names[1] in AMOUNTS:
            return True
        return not DEALERS.isdisjoint(line.words) if line.opens_with_number else None


def refuse_uneven(widths: list[int]) -> None:
    """Refuse lines that get shorter in steps. Read row by row, they would mix separate series."""
    full = widths.count(widths[0])
    least = 2 if widths[0] < WIDE else 3  # a grid may end in a short row or two
    if min(full, len(widths) - full) >= least and widths == sorted(widths, reverse=True):
        text = "The first {full:,} lines have {width} entries and the rest fewer, like uneven columns."
        cure = ("If they are columns, save them as CSV with a name above each.", OR_ALL)
        raise InputError(text, "column", code="uneven-columns", cure=cure, full=full, width=widths[0])


def _joining_mark(sample: Sequence[str]) -> str:
    """Return the mark in 17-5-22-8-30 or in numbered lines such as 3:17, which is no sign, date or time."""
    if joined := next(filter(None, (_JOINED.search(text[:1000]) for text in sample)), None):
        return joined[1]
    pairs = list(filter(None, map(_PAIR.fullmatch, sample)))
    numbered = len(pairs) > len(sample) / 2 and Column(0, "", [pair[1] for pair in pairs]).step
    return pairs[0][2] if numbered else ""


def _is_aside(text: str, line: Line) -> bool:
    """Tell whether a line is a total, or the counter of a table that lies on its side."""
    if (line.words or line.label) and len(line.numbers) >= WIDE:
        return line.sums_up or bool(Column(0, "", [text[number] for number in line.numbers[:50]]).step)
    return line.sums_up


def _are_numbered(body: Sequence[tuple[str, Line]]) -> bool:
    """Tell whether each line opens with its own number or with that of its first spin."""
    rows = [(text[line.numbers[0]], len(line.numbers) - 1) for text, line in body if len(line.numbers) > 1]
    firsts = Column(0, "", [first for first, _ in rows])
    running = list(accumulate((size for _, size in rows[:-1]), initial=1))
    return len(rows) > max(1, len(body) / 2) and (bool(firsts.step) or firsts.values == running)


def parse(text: str) -> Line:
    """Return the parts of a line. Lines that differ only in their digits share the work."""
    return _parse(text) if len(text) > 200 else _parse_short(text.translate(_SHAPE))


def spelled(text: str) -> str:
    """Return a line with its spelled zeros in digits, if they are its only words."""
    if len(text) < 20 and fold(text) in SPELLED:
        return SPELLED[fold(text)]
    if not _ZERO.search(text):
        return text
    digits = _ZERO.sub(lambda match: SPELLED.get(fold(match[0]), match[0]), text)
    only_spins = len(re.findall(r"\d+", text)) > 2 and not re.search(r"[^\W\d]|[:=]|\(0+\)", digits)
    return digits if only_spins else text


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _are_colours(words: tuple[str, ...]) -> bool:
    return len(words) > 1 and TRAITS.issuperset(words)


def _parse(text: str) -> Line:
    text = ERROR.sub(_blank, text)
    times = tuple(slice(*match.span()) for match in TIMESTAMP.finditer(text))
    text = _REMARK.sub(_blank, TIMESTAMP.sub(_blank, text))
    if (sums := _SUMS.fullmatch(text)) and (
        len(re.findall(r"\d+", sums[1])) > 4 or _are_colours(words_of(sums[2]))
    ):
        text = sums[1] + " " * len(sums[2])
    label: tuple[str, ...] = ()
    match = _LABEL.match(text[:200])
    # In "17 dealer: 2" or "Result 17 bet: 5" what precedes the colon is no mere label.
    if match and (not re.search(r"\d\W+[^\W\d]", match[0]) or not PLACES.isdisjoint(words_of(match[0])[:1])):
        label = words_of(match[0]) or ("to",) * ("-" in match[0])  # a range such as 1-18 is a name too
        text = _blank(match) + text[match.end() :]
    numbers: list[slice] = []
    garbled: list[slice] = []
    names: list[str] = []
    words: list[str] = []
    before = label[-1] if label else ""
    coloured = opens = False
    for token in _TOKEN.finditer(text):
        letters = () if _IN_DIGITS.fullmatch(token[0]) else words_of(token[0])
        if not any(map(str.isdigit, token[0])):
            coloured = coloured or not TRAITS.isdisjoint(letters)
            words += [word for word in letters if word not in TRAITS]
            before = " ".join(letters) or before
        elif _NUMBER.fullmatch(token[0]) and TRAITS.issuperset(letters):
            opens = opens or not (numbers or words or coloured or label)
            coloured = coloured or bool(letters)
            numbers.append(slice(*token.span()))
            names.append(before)
            before = ""
        else:
            garbled.append(slice(*token.span()))
    if numbers and UNITS.intersection(words_of(text[numbers[-1].stop :])[:1]):
        del numbers[-1], names[-1]
        words = (
            [] if len(words) == 1 and (len(numbers) > 2 or text.rstrip()[-1] == ")") else words
        )  # "5 17 22 8 (4 spins)"
    return Line(label, tuple(numbers), tuple(names), tuple(words), tuple(garbled), times, coloured, opens)


_parse_short = lru_cache(maxsize=4096)(_parse)

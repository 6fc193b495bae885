"""Finding out whether a text is a table or free lines, and reading it as that."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from wagerlab.core.errors import InputError
from wagerlab.records.cells import tidy
from wagerlab.records.collector import SAMPLE, Collector, Gatherer, NoSpins
from wagerlab.records.free_text import FreeText
from wagerlab.records.table import Row, Table
from wagerlab.records.vocabulary import COLOURS, words_of

_BLOCK = 1 << 16
_ALIGNED = "  "  # in place of a delimiter: columns lined up with spaces
DELIMITERS = ("\t", ";", "|", ",", _ALIGNED, " ")
_OF_TOML = re.compile(r"""(?m)^ *(?:(?:bets|progression|rules|base) *= *["'“\[{]|\[stages\.|\[bets[].])""")
_BREAK = re.compile(r"[\s,;|]|(?<=\d)[-/]")


def plain_lines(text: str, gatherer: Gatherer) -> str:
    """Return a text with one kind of line break, or refuse one of wagerlab's other files."""
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    gatherer.keep_margins(text)
    if re.match(r"\W*session\W+first_\w+\W+ending\b", text[:200]):
        template = "These are the sessions of a backtest, not {noun}s. Give the file that was backtested."
        raise NoSpins(template, code="not-a-log", noun=gatherer.noun)
    if gatherer.options.column is None and _OF_TOML.search(text[:_BLOCK]):
        template = "This is a system file or a game file, not a record of {noun}s."
        raise NoSpins(template, code="not-a-log", noun=gatherer.noun)
    return text


def read_text(text: str, collector: Collector) -> Collector:
    """Put the spins of a text in the collector."""
    text = plain_lines(text, collector)
    sample = list(islice((line for _, line in _pieces(text[: 16 * _BLOCK]) if line.strip()), SAMPLE))
    for delimiter, is_usual in _delimiters(sample):
        rows = (row for row in rows_of(text[: 4 * _BLOCK], delimiter) if any(map(str.strip, row[1])))
        try:
            table = Table(list(islice(rows, SAMPLE)))
        except InputError:
            continue
        if _fits(table, delimiter) and (is_usual or table.starts_full):
            return _checked(table.read(rows_of(text, delimiter), collector), sample)
    return _checked(FreeText(sample, collector).read(_pieces(text)), sample)


def _fits(table: Table, delimiter: str) -> bool:
    if not any(column.holds_pockets for column in table.columns):
        return False
    if delimiter in (_ALIGNED, " "):  # spaces mark no empty cell, so every row must be full
        return len(table.header) == table.width > 1 and table.is_even
    return bool(table.header) or table.stands_without_header()


def _checked(collector: Collector, sample: Sequence[str]) -> Collector:
    if collector.spins:
        return collector
    if sum(word in COLOURS for line in sample for word in words_of(line)) >= max(3, len(sample) / 2):
        raise NoSpins(
            "There are colours but no numbers. Most bets need the numbers: record those.", code="only-colours"
        )
    text = "There are no spins. Spins are the numbers 0 to 36 and 00, such as one on each line."
    raise NoSpins(text, code="no-spins")


def _delimiters(sample: Sequence[str]) -> list[tuple[str, bool]]:
    """Return the delimiters that are worth trying, and whether each is usual in the lines: those first."""
    lines = [line for line in sample if re.search(r"\d", line)]
    if any(len(line) >= _BLOCK for line in lines):
        return []
    counts = {d: sum(d in line for line in lines) for d in DELIMITERS}
    usual = [d for d in DELIMITERS if counts[d] > len(lines) * (0.2 if d == "\t" else 0.5)]
    return [(d, d in usual) for d in dict.fromkeys([*usual, *DELIMITERS]) if counts[d]]


def lines_of(text: str) -> Iterator[str]:
    """Yield the lines of a text, without ever holding them all."""
    return chain.from_iterable(block.split("\n") for block in _blocks(text))


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        block = text[start:end]
        yield block if block.isascii() and not re.search("[\x1a\x1b]", block) else tidy(block)
        start = end + 1


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, a very long one in several pieces."""
    for place, line in enumerate(lines_of(text), 1):
        start = 0
        while len(line) - start > _BLOCK:
            if not (gap := _BREAK.search(line, start + _BLOCK // 16, start + _BLOCK)):
                template = "Line {line} runs on without separators. Put spaces between the spins."
                raise NoSpins(template, code="endless-line", line=place)
            yield place, line[start : gap.start()]
            start = gap.end()
        yield place, line[start:]


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """Yield the cells of each line, with its number."""
    if delimiter in (_ALIGNED, " "):
        split = re.compile(rf"{delimiter}+").split
        yield from enumerate((split(line.strip()) for line in lines_of(text)), 1)
        return
    reader = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True)
    last = 0
    try:
        for cells in reader:
            if reader.line_num > last + 10:
                raise csv.Error
            last = reader.line_num
            yield last, cells
    except csv.Error:
        template = "Line {line} has a cell that never ends. Check its quotation marks."
        raise InputError(template, code="endless-cell", line=last + 1) from None

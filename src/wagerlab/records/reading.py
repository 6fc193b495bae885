"""Reading recorded spins, or the results of another game, from any source, and saying how they were read."""

import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, NamedTuple

import numpy as np

from wagerlab.core.errors import InputError
from wagerlab.core.files import decode, read_bytes, too_large, unreadable
from wagerlab.core.messages import Note
from wagerlab.core.setup import choice, whole
from wagerlab.records.account import Reading, Skipped
from wagerlab.records.cells import BYTE_OF, PADDING, POCKETS
from wagerlab.records.collector import MOST_SPINS, Collector, Found, Gatherer, NoSpins, ReadOptions
from wagerlab.records.doubts import doubts, refuse_mostly_words, refuse_prose
from wagerlab.records.json_feed import feed_rows, is_feed, read_feed, read_values, unwrapped
from wagerlab.records.notations import Notation
from wagerlab.records.order import find_order
from wagerlab.records.results import Results, read_items, read_log, read_rows
from wagerlab.records.text import read_text
from wagerlab.records.workbook import is_workbook, read_sheet, read_workbook
from wagerlab.roulette.layout import layout_of

MOST_BYTES = 500_000_000
_SHOWN = 5
_SURELY_NO_ZERO = 500  # a wheel with a zero misses it for so many spins once in 900,000 files


@dataclass(frozen=True)
class Recording:
    """Spins, oldest first, each as its place in POCKETS. `hits` counts them in the wheel's order."""

    spins: bytes
    wheel: str
    hits: list[int]
    reading: Reading
    notes: list[Note]
    options: Mapping[str, object]  # as they were given, for the command that repeats a result

    def pockets(self) -> list[str]:
        """Return the spins as pockets, such as "17" and "00"."""
        return list(map(POCKETS.__getitem__, self.spins))


def read_spins(
    source: object,
    column: str | int | None = None,
    sheet: str | int | None = None,
    newest_first: bool | None = None,
    wheel: str | None = None,
    double_zero: str | int | None = None,
    most_bytes: int = MOST_BYTES,
) -> Recording:
    """Return the spins of a path, `-` for standard input, an open file, a data frame or a list of pockets."""
    options = ReadOptions(
        None if column is None else str(column),
        None if wheel is None else choice("wheel", wheel),
        None if double_zero is None else str(whole("double_zero", double_zero, -1, 999)),
    )
    if options.double_zero in BYTE_OF:
        text = "{option} takes a number that is no pocket, not {value}."
        raise InputError(text, "double_zero", code="is-a-pocket", value=double_zero)
    name, content = _load(source, most_bytes)
    with _naming(name):
        readers = _Readers(
            lambda text: _read_spins_text(text, options),
            lambda text: read_feed(text, Collector(options)),
            lambda text: read_sheet(text, options),
            lambda values: read_values(values, Collector(options, "item")),
        )
        form, found_on, collector = _read(content, readers, options, sheet, most_bytes)
        if column is None:
            refuse_mostly_words(collector)
    backwards, basis = find_order(collector, newest_first)
    spins = bytes(collector.spins[::-1] if backwards else collector.spins)
    array = np.frombuffer(spins, np.uint8)
    hits = [int(np.count_nonzero(array == spin)) for spin in range(len(POCKETS))]
    layout = layout_of(options.wheel or _wheel(hits, collector))
    ends = [POCKETS[spin] for spin in spins[:_SHOWN] + spins[_SHOWN:][-_SHOWN:]]
    reading, notes = _account(collector, name, form, found_on, backwards, basis, ends)
    reading = replace(reading, count=len(spins), wheel_from="option" if options.wheel else "spins")
    notes += doubts(collector, array, hits, len(layout.pockets))
    in_wheel_order = [hits[BYTE_OF[pocket]] for pocket in layout.pockets]
    given = {"column": column, "sheet": sheet, "newest_first": newest_first, "double_zero": double_zero}
    return Recording(spins, layout.wheel, in_wheel_order, reading, notes, {**given, "wheel": wheel})


@dataclass(frozen=True)
class Log:
    """The `results` of a game other than roulette, oldest first, in the spelling of their `notation`."""

    results: list[str]
    notation: Notation
    reading: Reading
    notes: list[Note]
    options: Mapping[str, object]  # as they were given, for the command that repeats a result


def read_results(
    source: object,
    notations: Sequence[Notation],
    column: str | int | None = None,
    sheet: str | int | None = None,
    newest_first: bool | None = None,
    most_bytes: int = MOST_BYTES,
) -> Log:
    """Return the results in any source that `read_spins` takes, by the first notation that finds some."""
    options = ReadOptions(None if column is None else str(column))
    name, content = _load(source.tolist() if isinstance(source, np.ndarray) else source, most_bytes)
    content = content if isinstance(content, bytes) else list(content)
    refusals: list[InputError] = []
    with _naming(name):
        for notation in notations:
            try:
                form, found_on, found = _read(
                    content, _readers(options, notation), options, sheet, most_bytes
                )
                break
            except InputError as error:
                refusals.append(error)
        else:
            raise min(refusals, key=lambda error: isinstance(error, NoSpins))
        results, written = notation.meaning(found.found, found.where)
    if len(results) == len(found.found):  # two dice on a line are one result
        found.rows = []
    backwards, basis = find_order(found, newest_first)
    results = results[::-1] if backwards else results
    ends = results[:_SHOWN] + results[_SHOWN:][-_SHOWN:]
    reading, notes = _account(found, name, form, found_on, backwards, basis, ends)
    reading = replace(reading, count=len(results), written=written)
    given = {"column": column, "sheet": sheet, "newest_first": newest_first}
    return Log(results, notation, reading, notes + notation.doubts(Counter(results)), given)


class _Readers(NamedTuple, Generic[Found]):
    """What reads each form of a source."""

    text: Callable[[str], Found]
    json: Callable[[str], Found]
    sheet: Callable[[str], Found]
    values: Callable[[Iterable[object]], Found]


def _readers(options: ReadOptions, notation: Notation) -> _Readers[Results]:
    def read_json(text: str) -> Results:
        results = Results(options, notation, "entry")
        results.keep_margins(text)
        return read_rows(feed_rows(text), results)

    return _Readers(
        lambda text: read_log(text, Results(options, notation)),
        read_json,
        lambda text: read_log(text.replace(PADDING, ""), Results(options, notation, "row")),
        lambda values: read_items(values, Results(options, notation, "item")),
    )


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Put a source's name before any error in it."""
    try:
        yield
    except InputError as error:
        values: dict[str, Any] = {**error.values, "file": name, "cause": error.message}
        raise InputError(
            "{file}: {cause}" if name else "{cause}", error.field, code=error.code, **values
        ) from None


def _account(
    found: Gatherer, name: str, form: str, sheet: str | None, backwards: bool, basis: str, ends: list[str]
) -> tuple[Reading, list[Note]]:
    """Return how a source was read, and the notes on that. `ends` has its first and last results."""
    reading = Reading(
        source=name,
        form=form,
        sheet=sheet,
        column=found.column,
        wheel_from="",
        order="newest-first" if backwards else "oldest-first",
        order_from=basis,
        count=found.count,
        first=ends[:_SHOWN],
        last=ends[-_SHOWN:],
        skipped_count=found.skipped_count,
        skipped=[Skipped(f"{found.unit} {place}", text) for place, text in found.skipped],
    )
    return reading, [note for note in found.notes if note.code != "counts-down" or basis == "assumed"]


def _load(source: Any, most: int) -> tuple[str, bytes | Iterable[object]]:
    """Return a source's name, and its bytes or its values."""
    if isinstance(source, str) and source == "-":
        if sys.stdin is None or sys.stdin.isatty():
            text = "Nothing is piped to standard input. Give a file's name in place of -."
            raise InputError(text, code="no-input")
        return "standard input", _drain(getattr(sys.stdin, "buffer", sys.stdin), "standard input", most)
    if isinstance(source, str | os.PathLike):
        return str(os.fspath(source)), read_bytes(source, most)
    if hasattr(source, "read"):
        name = str(getattr(source, "name", ""))
        return name, _drain(source, name or "the file", most)
    if hasattr(source, "columns") and hasattr(source, "to_csv"):
        return "", source.to_csv(sep="\t").encode()
    if not isinstance(source, Iterable) or isinstance(source, bytes | Mapping | set | frozenset):
        text = "A log is a path, an open file or a list of pockets or other results, not from {type}."
        raise InputError(text, code="wrong-type", type=type(source).__name__)
    if getattr(source, "ndim", 1) != 1:
        text = "An array of spins has one dimension. Choose a column of it, or flatten it."
        raise InputError(text, code="wrong-type")
    return "", islice(source.tolist() if hasattr(source, "tolist") else source, MOST_SPINS + 1)


def _drain(file: Any, name: str, most: int) -> bytes:
    data = bytearray()
    try:
        while len(data) <= most and (chunk := file.read(1 << 20)):
            data += chunk.encode(errors="replace") if isinstance(chunk, str) else chunk
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    if len(data) > most:
        raise too_large(name, most)
    return bytes(data)


def _read(
    content: bytes | Iterable[object], read: _Readers[Found], options: ReadOptions, sheet: object, most: int
) -> tuple[str, str | None, Found]:
    """Return the form of the content, the sheet that was read and what it holds."""
    if isinstance(content, bytes) and is_workbook(content):
        return "spreadsheet", *read_workbook(content, read.sheet, None if sheet is None else str(sheet), most)
    if sheet is not None:
        template = "{option} is for spreadsheets, and this is none. Leave it out."
        raise InputError(template, "sheet", code="no-sheets")
    if not isinstance(content, bytes):
        if options.column is not None:
            template = "A list has no columns. Leave out {option}."
            raise InputError(template, "column", code="no-columns")
        if not (found := read.values(content)).count:
            raise InputError("The list has no {noun}s.", code="no-spins", noun=found.noun)
        return "list", None, found
    text = unwrapped(decode(content))
    head = text[:4000]
    if head.startswith("%PDF") or len(re.findall("[\x01-\x08\x0e-\x19]", head)) > 2 + len(head) / 20:
        template = "This is not text, JSON or a spreadsheet. Unpack it, or save it as CSV."
        raise InputError(template, code="not-text")
    if re.match(r"\s*(<[?!]?\w+[\s>]|\{\\rtf)", head):
        template = "This is a web page, XML or rich text. Save it as plain text or CSV."
        raise InputError(template, code="not-text")
    return ("json", None, read.json(text)) if is_feed(text) else ("text", None, read.text(text))


def _read_spins_text(text: str, options: ReadOptions) -> Collector:
    try:
        return read_text(text, Collector(options))
    except InputError as error:
        if options.column is None and error.code not in ("which-column", "not-a-log"):
            refuse_prose(text[:20_000])
        raise


def _wheel(hits: list[int], collector: Collector) -> str:
    if hits[BYTE_OF["000"]]:
        return "triple-zero"
    if hits[BYTE_OF["00"]]:
        return "american"
    if not hits[0] and sum(hits) >= _SURELY_NO_ZERO and all(hits[1:37]):
        collector.note(
            "no-zero",
            "No zero appears, so the wheel was taken to have none. If zeros were left out of the record, "
            "it flatters every system.",
        )
        return "no-zero"
    return "european"

"""Reading a spreadsheet: finding the sheet with the spins, within limits."""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Callable, Sequence

from wagerlab.core.errors import InputError
from wagerlab.records.cells import NO_VALUE, PADDING, listed
from wagerlab.records.collector import Collector, Found, Gatherer, NoSpins, ReadOptions
from wagerlab.records.text import read_text
from wagerlab.records.vocabulary import fold
from wagerlab.roulette.layout import layout_of

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 120
_SAVE_AS_CSV = "Save it as CSV and give that file."


def is_workbook(data: bytes) -> bool:
    """Tell whether a file starts as xlsx, xlsb, ods and xls files do."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(
    data: bytes, read: Callable[[str], Found], wanted: str | None, most_bytes: int
) -> tuple[str, Found]:
    """Return the name and the results of the sheet that is `wanted`, or else of the one that `read` takes."""
    sheets = _sheets(data, most_bytes)
    if wanted is not None:
        name = _find(list(sheets), wanted)
        if not sheets[name]:
            text = "Sheet '{name}' is empty. The sheets are {sheets}."
            raise InputError(text, "sheet", code="empty-sheet", name=name, sheets=listed(sheets))
        sheets = {name: sheets[name]}
    results: dict[str, Found | InputError] = {}
    empty: InputError = NoSpins("The workbook is empty.", code="no-spins")
    for name in filter(sheets.get, sheets):
        try:
            results[name] = read(sheets[name])
        except NoSpins as error:
            empty = error
        except InputError as error:
            results[name] = error
    # A stray number on a sheet of notes is no rival to a series of spins.
    if any(isinstance(found, Gatherer) and found.count >= 10 for found in results.values()):
        results = {
            n: t
            for n, t in results.items()
            if (t.count >= 5 if isinstance(t, Gatherer) else sum(map(str.isdigit, sheets[n][:10_000])) >= 10)
        }
    if len(results) > 1:
        text, cure = "Several sheets could be the log: {sheets}.", "Choose with {option}."
        raise InputError(text, "sheet", code="which-sheet", cure=cure, sheets=listed(results))
    name, result = next(iter(results.items()), ("", empty))
    if isinstance(result, InputError):
        if any(NO_VALUE in text for text in sheets.values()):
            cure = "Some formulas have no value yet: open the workbook in a spreadsheet program and save it."
            raise InputError("{cause}", result.field, code=result.code, cure=cure, cause=result.message)
        raise result
    result.margins += f"\n{name}"
    return name, result


def _find(names: Sequence[str], wanted: str) -> str:
    """Return the sheet with that name, or else the tab with that number."""
    named = [name for name in names if fold(name) == fold(wanted)]
    numbered = [name for number, name in enumerate(names, 1) if str(number) == wanted.strip()]
    if not named + numbered:
        text = "There is no sheet '{name}'. The sheets are {sheets}."
        raise InputError(text, "sheet", code="unknown-sheet", name=wanted, sheets=listed(names))
    return wanted if wanted in names else (named + numbered)[0]


def read_sheet(text: str, options: ReadOptions) -> Collector:
    """Read a sheet, taking a 0 that is formatted as 00 for 00 unless every number has such a format."""

    def read(padding: str) -> Collector:
        return read_text(text.replace(PADDING, padding), Collector(options, "row"))

    if f"{PADDING}0" not in text or (options.wheel and "00" not in layout_of(options.wheel).pockets):
        return read("")
    shown = read("0")
    if 0 in shown.spins or not shown.has_leading_zeros:
        return shown
    stored = read("")
    if stored.spins != shown.spins:
        stored.note(
            "padded-zero",
            "The cells are formatted with leading zeros, so that 0 looks like 00. Each was read as 0. "
            "If the wheel has a double zero, type those spins as text: '00.",
        )
    return stored


def _sheets(data: bytes, most_bytes: int) -> dict[str, str]:
    if data.startswith(_ZIP):
        try:
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            size = 0
        if size > most_bytes:
            text = "It unpacks to more than the limit of {most:,} bytes."
            raise InputError(text, code="too-large", cure=_SAVE_AS_CSV, most=most_bytes)
    memory = (256 << 20) + 6 * most_bytes
    program = [sys.executable, "-P", "-m", f"{__package__}.unpack", str(most_bytes), str(memory)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(
            program, input=data, capture_output=True, env=environment, timeout=_MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(
            "It cannot be opened as a spreadsheet: it is damaged, locked by a password, an archive to "
            "unpack first, or has cells too far apart.",
            code="broken-workbook",
            cure=_SAVE_AS_CSV,
        ) from None
    sheets: dict[str, str] = json.loads(done.stdout)
    return sheets

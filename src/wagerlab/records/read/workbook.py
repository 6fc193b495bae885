"""Reading a spreadsheet: finding the sheet with the spins, within limits."""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

from wagerlab.core.errors import InputError
from wagerlab.records.read.collector import NoSpins, Request, Tape
from wagerlab.records.read.text import read_text
from wagerlab.records.read.vocabulary import fold

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 120
_SAVE_AS_CSV = "Save the spins as CSV and give that file."


def is_workbook(data: bytes) -> bool:
    """Tell whether a file starts as xlsx, xlsb, ods and xls files do."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, request: Request, wanted: str | None, most_bytes: int) -> tuple[str, Tape]:
    """Return the name and the spins of the sheet that is `wanted`, or else of the one that has spins."""
    sheets = _sheets(data, most_bytes)
    if wanted is not None:
        names = [n for at, n in enumerate(sheets, 1) if fold(wanted) in (fold(n), str(at))]
        if not names:
            raise InputError(f"There is no sheet '{wanted}'. The sheets are {_listed(sheets)}.", "sheet")
        name = next((name for name in names if fold(name) == fold(wanted)), names[0])
        sheets = {name: sheets[name]}
    results: dict[str, Tape | InputError] = {}
    empty: InputError = NoSpins("The workbook is empty.")
    for name, text in sheets.items():
        try:
            results[name] = read_text(text, Tape(request, "row"))
        except NoSpins as error:
            empty = error
        except InputError as error:
            results[name] = error
    # A stray number on a sheet of notes is no rival to a series of spins.
    if any(isinstance(tape, Tape) and len(tape.codes) >= 10 for tape in results.values()):
        results = {
            n: t
            for n, t in results.items()
            if sum(map(str.isdigit, sheets[n][:10_000])) >= 10
            and (not isinstance(t, Tape) or len(t.codes) >= 5)
        }
    if len(results) > 1:
        raise InputError(
            f"Several sheets could hold the spins: {_listed(results)}. Choose with --sheet.", "sheet"
        )
    name, result = next(iter(results.items()), ("", empty))
    if isinstance(result, InputError):
        raise result
    return name, result


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"'{name}'" for name in list(names)[:12])


def _sheets(data: bytes, most_bytes: int) -> dict[str, str]:
    if data.startswith(_ZIP):
        try:
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            size = 0
        if size > most_bytes:
            raise InputError(f"It unpacks to more than the limit of {most_bytes:,} bytes. {_SAVE_AS_CSV}")
    memory = (256 << 20) + 6 * most_bytes
    program = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py")), str(most_bytes), str(memory)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(
            program, input=data, capture_output=True, env=environment, timeout=_MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(
            "It cannot be opened as a spreadsheet: it is damaged, locked by a password, an archive to "
            f"unpack first, or has cells too far apart. {_SAVE_AS_CSV}"
        ) from None
    sheets: dict[str, str] = json.loads(done.stdout)
    return sheets

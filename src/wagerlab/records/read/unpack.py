"""A program of its own: a workbook on standard input, and its sheets as tab-separated text, in JSON.

The spreadsheet library lays out every cell between a sheet's corners and ends the process where that
fails, which a file of 2 KB can bring about. So it runs apart, with a cap on its memory.
"""

import contextlib
import csv
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).split())


def _unpack(most_bytes: int, most_memory: int) -> dict[str, str]:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {}
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.start is None:
                continue
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            for row in sheet.iter_rows():
                # The rows start at the sheet's first, but their cells at the first column in use.
                most_bytes -= writer.writerow([""] * sheet.start[1] + [_text(cell) for cell in row])
                if most_bytes < 0:
                    raise MemoryError
            sheets[about.name] = text.getvalue()
    return sheets


if __name__ == "__main__":
    json.dump(_unpack(*map(int, sys.argv[1:])), sys.stdout)

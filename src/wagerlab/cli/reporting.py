"""Files that a command writes: checking the path before the work, and writing a report after it."""

import os
import re
import sys
import tempfile
from contextlib import redirect_stdout
from typing import Annotated, Any

from cyclopts import Parameter

from wagerlab.answers.answer import Answer
from wagerlab.core.errors import InputError
from wagerlab.core.files import is_same_file, real_path
from wagerlab.report.blocks import printable

Report = Annotated[str | None, Parameter(help="Also write a page with charts to this HTML file.")]

_INPUT_KINDS = (".toml", ".py", ".csv", ".xlsx", ".xls", ".ods", ".json")


def check_report(path: str | None, *others: str | None) -> None:
    """Check the path for `--report`, as `check_output` does."""
    check_output("report", "out.html", path, *others)


def check_output(option: str, example: str, path: str | None, *others: str | None) -> None:
    """Refuse an option's path if it cannot be written, or is one of the command's other files.

    `example` is a file name of the right kind, for the message.
    """
    if path is None:
        return
    try:
        target = real_path(path)
        if any(is_same_file(path, re.sub(r"(?i)(?<=\.py):\w+$", "", other)) for other in others if other):
            raise InputError(
                f"--{option} would replace {path}, which this command uses. Give another name.", option
            )
        kind = target.suffix.lower()
        if target.exists() and kind in _INPUT_KINDS and not example.endswith(kind):  # the name was left out
            content = "a page" if option == "report" else "a table"
            raise InputError(
                f"--{option} would replace {path} with {content}. Give a name such as {example}.", option
            )
        if path.endswith(os.sep) or path == "-" or (target.exists() and not target.is_file()):
            raise InputError(f"--{option} takes a file's name, such as {example}, not '{path}'.", option)
        if target.exists():
            open(target, "ab").close()
        tempfile.TemporaryFile(dir=target.parent).close()
    except (OSError, ValueError, RuntimeError) as error:
        if isinstance(error, InputError):
            raise
        cause = getattr(error, "strerror", error)
        raise InputError(f"Cannot write {path}: {cause}. Give --{option} another path.", option) from None


def write_report(answer: Answer[Any], path: str | None) -> None:
    """Write the report if one was asked for, and say so on standard error."""
    if path is not None:
        with redirect_stdout(sys.stderr):  # sample sessions are played, and a player may print
            answer.save_report(path)
        print(f"Wrote the report to {printable(path)}", file=sys.stderr)

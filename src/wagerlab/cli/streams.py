"""Standard output and standard error that may be closed, full, or piped to a program that has ended."""

import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO


class OutputLost(Exception):
    """Standard output cannot be written. Takes the system's error."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        self.error = error


class _Guarded:
    """A text stream that discards everything after a failed write, which it reports only if `essential`."""

    def __init__(self, stream: TextIO, essential: bool) -> None:
        self._stream, self._essential = stream, essential

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            _point_at_nothing(self._stream.fileno(), os.O_WRONLY)  # or Python's last flush would fail too
            if self._essential:
                raise OutputLost(error) from None


def guard_streams() -> None:
    """Make a failure of standard output raise OutputLost, and one of standard error pass unnoticed."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if (stream := getattr(sys, name)) is None:
            # It was closed. Fill its place, or the next file to be opened would receive what is printed.
            _point_at_nothing(number, os.O_RDONLY if number < 2 else os.O_WRONLY)
            stream = open(number, "w", closefd=False) if number else None  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        if number:
            setattr(sys, name, _Guarded(stream, essential=name == "stdout"))


def _point_at_nothing(number: int, mode: int) -> None:
    if (null := os.open(os.devnull, mode)) != number:
        os.dup2(null, number)
        os.close(null)
    os.set_inheritable(number, True)

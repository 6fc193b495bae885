"""Reading users' text files as they were saved, and writing files without ever leaving half of one."""

import codecs
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from wagerlab.core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: str | os.PathLike[str], most: int) -> bytes:
    """Return a file's content, refusing one of more than `most` bytes."""
    try:
        with open(Path(path).expanduser(), "rb") as file:
            data = b"" if (size := os.fstat(file.fileno()).st_size) > most else file.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if max(size, len(data)) > most:
        raise InputError(f"{path} is larger than the limit of {most:,} bytes.")
    return data


def decode(data: bytes) -> str:
    """Return bytes as text: by their byte-order mark, else as UTF-16, UTF-8 or cp1252, whichever fits."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:4000]
    if encoding is None and head.count(0) * 3 > len(head):
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return data.decode(encoding or "cp1252", errors="replace")


def real_path(path: str | os.PathLike[str]) -> Path:
    """Return where a path leads, through `~` and any links."""
    return Path(os.path.realpath(Path(path).expanduser()))


def _is_same_file(one: str, other: str) -> bool:
    """Tell whether two paths lead to one file, which need not exist yet."""
    first, second = real_path(one), real_path(other)
    return first == second or (os.path.exists(first) and os.path.exists(second) and first.samefile(second))


def refuse_to_replace(option: str, path: str | os.PathLike[str], inputs: Iterable[object]) -> None:
    """Refuse an option's output path if it leads to one of the inputs, where `-` is standard input."""
    name = os.fspath(path)
    for given in inputs:
        if isinstance(given, str | os.PathLike) and _is_input(name, os.fspath(given)):
            text = f"--{option.replace('_', '-')} would replace {name}, which this command uses."
            raise InputError(f"{text} Give another name.", option)


def _is_input(path: str, given: str) -> bool:
    try:
        if given in ("-", "standard input"):
            return os.path.samestat(real_path(path).stat(), os.fstat(0))
        return bool(given) and _is_same_file(path, re.sub(r"(?i)(?<=\.py):\w+$", "", given))
    except (OSError, ValueError):
        return False


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Replace the file at `path` with `text` in one step."""
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Yield a draft to write to, which takes the place of the file at `path` if no error comes first."""
    target = real_path(path)
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file. Give a file's name.")
        try:
            with open(draft, "x", encoding="utf-8", errors="replace", newline="") as file:
                yield file
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None

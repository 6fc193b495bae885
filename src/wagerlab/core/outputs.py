"""Writing files so that nothing is lost: an output replaces only an earlier output of its own kind."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from wagerlab.core.errors import InputError

FilePath = str | os.PathLike[str]

_END = 65_536  # an output says what it is within so many bytes of its start or, in a PDF, of its end


@dataclass(frozen=True)
class Output:
    """A kind of file that wagerlab writes. Every one matches its `signature`."""

    option: str
    kind: str  # in words, such as "report"
    example: str  # a file's name
    signature: bytes

    def check(self, path: FilePath, force: bool = False, inputs: Iterable[object] = ()) -> None:
        """Refuse a path that cannot be written, is one of the `inputs`, or holds anything of another kind.

        `force` allows the last of these. Among the inputs, `-` is standard input.
        """
        name = os.fspath(path)
        try:
            target = _real_path(name)
            if name.endswith(os.sep) or name in ("", "-") or (target.exists() and not target.is_file()):
                text = "{option} takes a file's name, such as {example}, not '{path}'."
                raise InputError(text, self.option, code="not-a-file", example=self.example, path=name)
            if any(
                _is_input(target, os.fspath(given))
                for given in inputs
                if isinstance(given, str | os.PathLike)
            ):
                text = "{option} would replace {path}, which this command uses. Give another name."
                raise InputError(text, self.option, code="replaces-input", path=name)
            head = b""
            if target.exists():
                with open(target, "r+b") as file:
                    head = file.read(_END)
                    file.seek(max(len(head), target.stat().st_size - _END))
                    head += file.read(_END)
            tempfile.TemporaryFile(dir=target.parent).close()
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            raise self._unwritable(name, error) from None
        if head and not force and not re.match(self.signature, head, re.DOTALL):
            text = "{path} is not an earlier {kind} from wagerlab, so it was left as it is."
            cure = "Give {option} another name or, to replace the file, add {option.force:true}."
            raise InputError(
                text, self.option, code="replaces-other-file", cure=cure, path=name, kind=self.kind
            )

    def write(
        self, path: FilePath, content: str | bytes, force: bool = False, inputs: Iterable[object] = ()
    ) -> None:
        """Check the path, and put `content` there in one step."""
        with self.replacing(path, force, inputs, binary=isinstance(content, bytes)) as file:
            file.write(content)

    @contextmanager
    def replacing(
        self, path: FilePath, force: bool = False, inputs: Iterable[object] = (), binary: bool = False
    ) -> Iterator[IO[Any]]:
        """Check the path, and yield a draft that takes its place if no error comes first."""
        self.check(path, force, inputs)
        target = _real_path(path)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        as_text: dict[str, Any] = {} if binary else {"encoding": "utf-8", "errors": "replace", "newline": ""}
        try:
            with open(draft, "xb" if binary else "x", **as_text) as file:
                yield file
            self.check(path, force)  # as a long run gives time to save something else there
            os.replace(draft, target)
        except OSError as error:
            raise self._unwritable(os.fspath(path), error) from None
        finally:
            draft.unlink(missing_ok=True)

    def _unwritable(self, path: str, error: Exception) -> InputError:
        text, cause = (
            "Cannot write {path}: {cause}. Give {option} another path.",
            getattr(error, "strerror", error),
        )
        return InputError(text, self.option, code="cannot-write", path=path, cause=str(cause))


_FIGURES = rb"(,(\w+),\w+_low,\w+_high)*"

REPORT = Output(
    "report", "report", "out.html", rb'<!doctype html>.{0,600}<meta name="generator" content="wagerlab'
)
CHARTS = {
    ".png": Output("report", "PNG chart", "out.png", rb"\x89PNG.*Software\0wagerlab"),
    ".svg": Output("report", "SVG chart", "out.svg", rb"<\?xml.*<dc:title>wagerlab</dc:title>"),
    ".pdf": Output("report", "PDF chart", "out.pdf", rb"%PDF-.*/Creator \(wagerlab\)"),
}
SESSIONS = Output(
    "csv",
    "table of simulated sessions",
    "sessions.csv",
    rb"session,ending,rounds,final,wagered,peak,lowest,drawdown,largest_bet,losing_streak\r\n",
)
BACKTEST = Output(
    "csv", "table of a backtest", "sessions.csv", rb"session,first_[^,]*,ending,rounds,final,net\r\n"
)
COMPARISON = Output(
    "csv",
    "comparison",
    "comparison.csv",
    rb"system,[^\n]*method" + _FIGURES + rb",sessions,seed,error" + _FIGURES + rb"\r\n",
)
WHEEL = Output(
    "save_wheel", "saved wheel", "wheel.toml", rb"# Raw frequencies always make the hottest number"
)


def report_kind(path: FilePath) -> Output:
    """Return what a report of this name holds: the charts alone for an image's name, and else a page."""
    return CHARTS.get(Path(path).suffix.lower(), REPORT)


def _real_path(path: FilePath) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))


def _is_input(target: Path, given: str) -> bool:
    try:
        if given in ("-", "standard input"):
            return os.path.samestat(target.stat(), os.fstat(0))
        other = _real_path(re.sub(r"(?i)(?<=\.py):\w+$", "", given))
        return bool(given) and (target == other or target.samefile(other))
    except (OSError, ValueError):
        return False

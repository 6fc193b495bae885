"""System files on their way into the workbench and out of it, and the command that goes with one.

A system file holds no bankroll or table rules. The workbench writes them in the file's first line, as a
comment with the command that gives the same figures, and reads them back from there.
"""

import hashlib
import json
import re
import shlex
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from wagerlab.answers.recipe import chosen
from wagerlab.betting.files import from_data, from_toml, to_toml
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.files import decode
from wagerlab.core.setup import Setup, flag
from wagerlab.web.drafts import Draft, to_draft
from wagerlab.web.requests import SESSION_OPTIONS, FileToWrite, Upload, Work
from wagerlab.web.workbench.rewriting import rewritten

SEED = 1  # of every simulation, so that its figures move with an edit and not with luck

_CHECKOUT = Path(__file__).parents[4]
_IN_A_CHECKOUT = (_CHECKOUT / "run").is_file() and (_CHECKOUT / "examples").is_dir()
_EXAMPLES = (_CHECKOUT if _IN_A_CHECKOUT else Path(__file__).parents[1]) / "examples"  # a wheel has its own
_COMMAND = r"(?:wagerlab|\./run) analyze (?P<words>[^\r\n]*)"
_FIRST_LINE = re.compile(rf"\A(?P<before>\s*(?:```\w*\s*)?)# {_COMMAND}\r?\n?")  # of a pasted text too
_TRY_IT = re.compile(rf"# Try it: {_COMMAND}")


@dataclass(frozen=True)
class OpenedFile:
    """A file's draft and its text, with the `options` of its command if it has one."""

    draft: object
    text: str
    options: dict[str, str] | None


@dataclass(frozen=True)
class WrittenFile:
    """A file to download."""

    name: str
    text: str


@dataclass(frozen=True)
class Example(OpenedFile):
    """An example file, with its name and what its opening comment says `about` it."""

    name: str
    about: str


def opened(file: Upload, progress: Progress) -> OpenedFile:
    """Return what an uploaded system file holds."""
    if file.name.lower().endswith(".py"):
        raise InputError("The workbench never runs Python. Analyse this file on the command line.", "file")
    text = decode(file.content)
    return OpenedFile(to_draft(from_toml(text)), text, _options(_FIRST_LINE.match(text)))


def examples(progress: Progress) -> list[Example]:
    """Return the example files, each with the options that it suggests."""
    found = []
    for path in sorted(_EXAMPLES.glob("*.toml")):
        text = path.read_text("utf-8")
        data = from_toml(text)
        comment = re.match(r"(?:#(?! Try it).*\n)*", text)
        about = " ".join(re.sub("(?m)^#", "", comment[0] if comment else "").split())
        name, options = data.get("name", path.stem), _options(_TRY_IT.search(text))
        found.append(Example(to_draft(data), text, options, name, about or data.get("description", "")))
    return found


def written(work: FileToWrite, progress: Progress) -> WrittenFile:
    """Return a draft's system file, which opens with the command that analyses it."""
    if not isinstance(work.system, Draft):
        raise InputError("This built-in has no system file: the command line knows it by name.", "system")
    data = work.system.to_data()
    from_data(data)
    body = rewritten(_FIRST_LINE.sub(r"\g<before>", work.text), data) if work.text else to_toml(data)
    return WrittenFile(_file_name(work.system), f"# {command_line(work, {'seed': SEED})}\n{body}")


def command_line(work: Work, more: Mapping[str, object]) -> str:
    """Return the command that gives the same figures."""
    options = chosen({**Setup.of(**work.keywords()).to_dict(), **more})
    system = _file_name(work.system) if isinstance(work.system, Draft) else work.system
    flags = [word for name, value in options.items() if value for word in (flag(name), str(value))]
    program = "./run" if _IN_A_CHECKOUT else "wagerlab"
    return re.sub(r"[\x00-\x1f\x7f]", " ", shlex.join([program, "analyze", system, *flags]))


def _options(command: re.Match[str] | None) -> dict[str, str] | None:
    if not command:
        return None
    try:
        words = shlex.split(re.sub(r"(--[a-z-]+)=", r"\1 ", command["words"]))
    except ValueError:
        raise InputError("The command in line 1 has a quote that is never closed.", "file") from None
    names = {flag(name): name for name in SESSION_OPTIONS}
    return {names[word]: value for word, value in pairwise(words) if word in names}


def _file_name(draft: Draft) -> str:
    """Return a name that changes with the system, since a browser renames a second file of one name."""
    letters = unicodedata.normalize("NFKD", draft.title().lower()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters.replace("'", "")))[:60]
    mark = hashlib.sha256(json.dumps(draft.to_data()).encode()).hexdigest()[:6]
    return f"{stem or 'system'}-{mark}.toml"

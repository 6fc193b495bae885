"""System files on their way into the workbench and out of it."""

import re
import shlex
import unicodedata
from collections.abc import Mapping
from typing import Any

from wagerlab.betting.files import from_data, from_toml, to_toml
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.core.files import decode
from wagerlab.core.setup import Setup, flag
from wagerlab.lab.repeat import chosen
from wagerlab.web.drafts import Draft, to_draft
from wagerlab.web.requests import Upload, Work


def opened(file: Upload, progress: Progress) -> dict[str, Any]:
    """Return a system file's draft and its text."""
    if file.name.lower().endswith(".py"):
        raise InputError("The workbench never runs Python. Use `wagerlab analyze` on this file.", "file")
    text = decode(file.content)
    return {"draft": to_draft(from_toml(text)), "text": text}


def written(work: Work, progress: Progress) -> dict[str, str]:
    """Return the name and text of a draft's system file, which opens with the command that analyses it."""
    if not isinstance(work.system, Draft):
        raise InputError("This built-in has no system file: the command line knows it by name.", "system")
    data = work.system.to_data()
    from_data(data)
    return {"name": _file_name(work.system), "text": f"# {command_line(work, {})}\n{to_toml(data)}"}


def command_line(work: Work, more: Mapping[str, object]) -> str:
    """Return the command that gives the same figures."""
    options = chosen({**Setup.of(**work.keywords()).to_dict(), **more})
    system = _file_name(work.system) if isinstance(work.system, Draft) else work.system
    flags = [word for name, value in options.items() if value for word in (flag(name), str(value))]
    return re.sub(r"[\x00-\x1f\x7f]", " ", shlex.join(["wagerlab", "analyze", system, *flags]))


def _file_name(draft: Draft) -> str:
    letters = unicodedata.normalize("NFKD", draft.title().lower()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters.replace("'", "")))[:60]
    return f"{stem or 'system'}.toml"

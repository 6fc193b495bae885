"""How the mistakes in a system file are reported, and the limits on its size."""

from wagerlab.betting.rules.definition import RESULTS
from wagerlab.core.toml.kind import Cures, FileKind
from wagerlab.core.toml.problems import FileError, KeyPath, Problem

__all__ = ["SYSTEM_FILE", "Problem", "SystemFileError"]


class SystemFileError(FileError):
    """A system file with mistakes. Takes what to call the file and its `problems`."""

    option = "system"


def _cure_for_repeat(path: KeyPath) -> str:
    if len(path) == 3 and path[0] == "stages" and path[2] in RESULTS:
        return f" Put both in one list, as in {path[2]} = [{{ add = 1 }}, {{ after = 3, leave = true }}]."
    return ""


SYSTEM_FILE = FileKind(
    noun="system",
    error=SystemFileError,
    most_bytes=200_000,
    most_values=30_000,
    cures=Cures(
        header="A stage starts with a line of its own, such as [stages.open].",
        header_with_space='A name with spaces goes in quotes, as in [stages."first bet"].',
        list_header="A stage starts with its name in single brackets, such as [stages.open].",
        key_with_space="A key has no spaces: join its words with _.",
        inner_key_with_space='A bet with a space or a / goes in quotes, as in { "dozen 1" = 1 }.',
        several_numbers="A list goes in square brackets, as in [1, 3, 9]; decimals take a point.",
        money_sign="Write a plain number of units, with no sign for money or per cent.",
        bare_text='Text goes in quotes, as in win = "open".',
    ),
    slips=(
        (
            r"[{,] ?if (?!=)",
            'A condition goes in quotes after if =, as in { if = "profit >= 20", leave = true }.',
        ),
        (
            r"[{,] ?(restart|reset|repick|leave|continue|hold) ?[,}]",
            "This key needs a value, as in leave = true.",
        ),
        (r"\} ?\{", "Put a comma after each closing brace in the list."),
        (r"= ?[\w.]+ ?[*+] ?[\w(]", 'A calculation goes in quotes, as in "2 * size".'),
    ),
    list_headers=r"rules|stages ?\..+\. ?(?:rules|win|loss|push)",
    cure_for_repeat=_cure_for_repeat,
)

"""Reading TOML a statement at a time, which gives every key its line and every slip its own message.

tomllib does the parsing, but it stops at the first error and keeps no positions. Splitting the text first
also lets through what people type and TOML 1.0 forbids: curly quotes, braces over several lines, and the
Markdown fence that comes along when a file is copied from a page.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from wagerlab.betting.files.plain import DEEPEST, MOST_BYTES, TOO_DEEP, plain
from wagerlab.betting.files.plan import RESULTS
from wagerlab.betting.files.problems import KeyPath, Problem, quoted

_TOKEN = re.compile(
    r"""(?P<string>(?<!\\)"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\[^\n]|[^"\\\n])*+"|'[^'\n]*')
    |(?P<curly>[“”„"][^“”„"\n]*[“”"]|[‘’][^‘’\n]*[‘’])
    |(?P<unclosed>["'“”„‘’][^\n]*)
    |(?P<comment>(?:\#|(?<![^\n])```)[^\n]*)
    |(?P<blank>(?:[^\S\n]|[\ufeff\u200b\x1a])+)
    |[\w-]+|.""",
    re.VERBOSE | re.DOTALL,
)
_NEXT_STATEMENT = re.compile(r"""[ \t]*(?:\[[ \t]*[A-Za-z]|(?P<key>[\w.-]+|"[^"\n]*")[ \t]*=)""")
_STRING = r"""(?:(?<!\\)"(?:\\.|[^"\\])*+"|'[^']*')"""
_KEY = re.compile(rf"^(?:{_STRING}|[^=])+")
# A pattern in a faulty statement whose strings are blanked, and what it most likely means.
_HINTS = (
    (r"[\"'“”„‘’]", "A quotation mark is not closed."),
    (r"^(//|;|--)", "A comment starts with #."),
    (r"^\[.*\w \w.*\]$", 'A name with spaces goes in quotes, as in [stages."first bet"].'),
    (r"^\[", "A stage starts with a line of its own, such as [stages.open]."),
    (r"^[^=]*:|[{,] ?[\w ]+:", "Write = between a key and its value, not a colon."),
    (r"^[^=]*$", "Write key = value, or start the line with # to make it a comment."),
    (r"= ?$", "The value is missing."),
    (r"^[\w-]+ \w[^=]*=", "A key has no spaces: join its words with _."),
    (r"[{,] ?[\w-]+[ /][\w /-]*\w ?=", 'A bet with a space or a / goes in quotes, as in { "dozen 1" = 1 }.'),
    (r"^[^[{]*= ?\d+[ ,-]+\d", "A list goes in square brackets, as in [1, 3, 9]; decimals take a point."),
    (r"[$€£¥%]", "Write a plain number of units, with no sign for money or per cent."),
    (r"\[[^]=]*\d ?[-/] ?\d", "Put a comma between the entries."),
    (r"[=[,] ?(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (r"[=[] ?(?!true\b|false\b|_\b)[^\W\d]", 'Text goes in quotes, as in win = "open".'),
    (r"\d,\d+ ?[,}]", "Write a number with a decimal point and no commas, such as 1.5 or 1000."),
    (r"[\w}] [\w{]|;", "Put a comma between the entries."),
)


class Parsed(NamedTuple):
    """What could be read of a text, the line of each key, and what could not be read."""

    data: dict[str, Any]
    lines: dict[KeyPath, int]
    problems: list[Problem]


def parse(text: str) -> Parsed:
    """Return the data in TOML text, leaving out the statements that are faulty."""
    parsed = Parsed({}, {}, [])
    if len(text) > MOST_BYTES or "\0" in text or text.startswith("{\\rtf"):
        cause = f"is longer than {MOST_BYTES:,} characters" if len(text) > MOST_BYTES else "is not plain text"
        return Parsed({}, {}, [Problem("", f"It {cause}. Save just the system, as plain text.")])
    section: KeyPath | None = ()
    given: dict[KeyPath, int] = {}
    for line, statement in _statements(re.sub(r"\r+\n|\r", "\n", text)):
        is_header = statement.startswith("[")
        try:
            piece = _load(statement)
        except ValueError as error:
            parsed.problems.append(Problem("", str(error), line))
            section = None if is_header else section
            continue
        if is_header:
            path = section = _only_path(piece)
        elif section is not None:
            path = (*section, *_only_path(tomllib.loads(f"{_KEY.findall(statement)[0]}= 0")))
            for key in reversed(section):
                piece = {str(key): piece}
        else:
            continue
        if (first := given.setdefault(path, line)) == line:
            _merge(parsed.data, piece, (), line, parsed)
        else:
            parsed.problems.append(_repeated(path, first, line))
            section = None if is_header else section
    return parsed._replace(data=plain(parsed.data))


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Yield the first line of each statement, and the statement on one line with no comments."""
    line = first = 1
    parts: list[str] = []
    opened: list[str] = []
    for match in _TOKEN.finditer(text + "\n"):
        token, kind = match[0], match.lastgroup
        if token == "\n" or kind in ("blank", "comment"):
            if parts and parts[-1] != " ":
                parts.append(" ")
            if token == "\n" and parts and (not opened or _left_open(opened, parts, text, match.end())):
                yield first, "".join(parts).strip()
                parts, opened = [], []
        else:
            first = first if parts else line
            if token in ("[", "{"):
                opened.append(token)
            elif token in ("]", "}") and opened:
                opened.pop()
                if token == "}" and parts[last := -2 if parts[-1] == " " else -1] == ",":
                    del parts[last]
            parts.append(quoted(token[1:-1]) if kind == "curly" else token)
            if kind == "unclosed":
                opened.clear()
        line += token.count("\n")
    if parts:
        yield first, "".join(parts).strip()


def _left_open(opened: list[str], parts: list[str], text: str, at: int) -> bool:
    """Tell whether the line at `at` starts a new statement although a bracket is open."""
    following = _NEXT_STATEMENT.match(text, at)
    expects_key = opened[-1] == "{" and parts[-2] in ("{", ",")
    return parts[0] == "[" or bool(following and not (following["key"] and expects_key))


def _load(statement: str) -> dict[str, Any]:
    """Return one statement's data, or raise ValueError with a message for someone new to TOML."""
    bare = re.sub(_STRING, "_", statement)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST:
            raise ValueError(TOO_DEEP)
    if any(run.count(".") > DEEPEST for run in re.split(r"[,=]", bare)):
        raise ValueError(TOO_DEEP)
    if statement.startswith("[["):
        raise ValueError("A stage starts with its name in single brackets, such as [stages.open].")
    try:
        return tomllib.loads(statement)
    except (ValueError, RecursionError) as error:
        cause = re.sub(r" \(at [^)]*\)$", ".", str(error))[:100]
    if cause.startswith("Duplicate"):
        hint = "A key is given twice in these braces."
    elif depth and not re.search(_HINTS[0][0], bare):
        hint = "A bracket or a brace is not matched, or a comma is missing at the end of a line."
    else:
        hint = next((hint for pattern, hint in _HINTS if re.search(pattern, bare[:500])), cause)
    excerpt = statement if len(statement) <= 60 else f"{statement[:57]}..."
    raise ValueError(f"Cannot read `{excerpt}`. {hint}")


def _only_path(piece: object) -> KeyPath:
    """Return the keys down a nest of tables that hold one key each."""
    pairs = piece.items() if isinstance(piece, dict) else ()
    return next(((key, *_only_path(inner)) for key, inner in pairs), ())


def _repeated(path: KeyPath, first: int, line: int) -> Problem:
    cure = ""
    if len(path) == 3 and path[0] == "stages" and path[2] in RESULTS:
        cure = f" Put both in one list, as in {path[2]} = [{{ add = 1 }}, {{ after = 3, leave = true }}]."
    return Problem.at(path, f"This is already given on line {first}.{cure}", {path: line})


def _merge(table: dict[str, Any], piece: dict[str, Any], path: KeyPath, line: int, parsed: Parsed) -> None:
    for key, value in piece.items():
        here = (*path, key)
        first = parsed.lines.setdefault(here, line)
        if isinstance(value, dict) and isinstance(table.get(key, {}), dict):
            _merge(table.setdefault(key, {}), value, here, line, parsed)
        elif key in table:
            parsed.problems.append(_repeated(here, first, line))
        else:
            table[key] = value

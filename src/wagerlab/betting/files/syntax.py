"""Reading TOML a statement at a time, which gives every key its line and every slip its own message.

tomllib does the parsing, but it stops at the first error and keeps no positions. Splitting the text first
also lets through what people type and TOML 1.0 forbids: curly quotes, braces over several lines, and the
Markdown fence that comes along when a file is copied from a page.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from wagerlab.betting.files.plain import DEEPEST, MOST_BYTES, TOO_DEEP, Data, plain
from wagerlab.betting.files.problems import KeyPath, Problem, quoted
from wagerlab.betting.rules.definition import RESULTS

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
_NEXT_ITEM = re.compile(r"\s*[]{]")
_LIST_HEADER = re.compile(r"\[\[ ?(?:rules|stages ?\..+\. ?(?:rules|win|loss|push)) ?\]\]")
_STRING = r"""(?:(?<!\\)"(?:\\.|[^"\\])*+"|'[^']*')"""
_KEY = re.compile(rf"^(?:{_STRING}|[^=])+")
# A pattern in a faulty statement whose strings are blanked, and what it most likely means.
_HINTS = (
    (r"[\"'“”„‘’]", "A quotation mark is not closed."),
    (r"^(//|;|--)", "A comment starts with #."),
    (r"^\[.*\w \w.*\]$", 'A name with spaces goes in quotes, as in [stages."first bet"].'),
    (r"^\[", "A stage starts with a line of its own, such as [stages.open]."),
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

    data: Data
    lines: dict[KeyPath, int]
    problems: list[Problem]


class _Statement(NamedTuple):
    """A statement on one line with no comments, the line where it starts, and the tables in its list."""

    line: int
    text: str
    items: list["_Statement"]


def parse(text: str) -> Parsed:
    """Return the data in TOML text, leaving out the statements that are faulty."""
    parsed = Parsed({}, {}, [])
    if len(text) > MOST_BYTES or "\0" in text or text.startswith("{\\rtf"):
        cause = f"is longer than {MOST_BYTES:,} characters" if len(text) > MOST_BYTES else "is not plain text"
        return Parsed({}, {}, [Problem("", f"It {cause}. Save just the system, as plain text.")])
    section: KeyPath | None = ()
    given: dict[KeyPath, int] = {}
    for statement in _statements(re.sub(r"\r+\n|\r", "\n", text)):
        line, is_header = statement.line, statement.text.startswith("[")
        try:
            piece = _load(statement.text)
        except ValueError as error:
            parsed.problems.extend(_in_items(statement) or [Problem("", str(error), line)])
            section = None if is_header else section
            continue
        if is_header:
            keys, value = _only_path(piece), Data()
            path = section = _header_path(parsed.data, keys, new_item=statement.text.startswith("[["))
        elif section is not None:
            keys, value = _only_path(tomllib.loads(f"{_KEY.findall(statement.text)[0]}= 0")), piece
            path = (*section, *keys)
            for key in keys:
                value = value[str(key)]
        else:
            continue
        if (first := given.setdefault(path, line)) != line or (first := _put(parsed, path, value, line)):
            parsed.problems.append(_repeated(path, first, line))
            section = None if is_header else section
        elif isinstance(value, list) and len(value) == len(statement.items):
            parsed.lines.update({(*path, at): item.line for at, item in enumerate(statement.items)})
    return parsed._replace(data=plain(parsed.data))


def _statements(text: str) -> Iterator[_Statement]:
    line = first = 1
    parts: list[str] = []
    opened: list[str] = []
    items: list[_Statement] = []
    item_line = item_start = 0
    for match in _TOKEN.finditer(text + "\n"):
        token, kind = match[0], match.lastgroup
        if token == "\n" or kind in ("blank", "comment"):
            if parts and parts[-1] != " ":
                parts.append(" ")
            if token == "\n" and parts and (not opened or _left_open(opened, parts, text, match.end())):
                yield _Statement(first, "".join(parts).strip(), items)
                parts, opened, items = [], [], []
        else:
            first = first if parts else line
            if token in ("[", "{"):
                if opened == ["["]:
                    item_line, item_start = line, len(parts)
                opened.append(token)
            elif token in ("]", "}") and opened:
                opened.pop()
                if token == "}" and parts[last := -2 if parts[-1] == " " else -1] == ",":
                    del parts[last]
            parts.append(quoted(token[1:-1]) if kind == "curly" else token)
            if opened[:1] == ["["] and (kind == "unclosed" or (token == "}" and len(opened) == 1)):
                items.append(_Statement(item_line or line, "".join(parts[item_start:]), []))
                item_start = len(parts)
            if kind == "unclosed":  # a list may go on in the next line, and nothing else can
                del opened[opened[:1] == ["["] and bool(_NEXT_ITEM.match(text, match.end())) :]
        line += token.count("\n")
    if parts:
        yield _Statement(first, "".join(parts).strip(), items)


def _in_items(statement: _Statement) -> list[Problem]:
    """Return what is wrong with each table in a list that cannot be read, such as a list of rules."""
    problems = []
    for item in statement.items:
        try:
            if item.text.startswith("{"):
                _load(item.text, key="item = ")
        except ValueError as error:
            problems.append(Problem("", str(error), item.line))
    return problems


def _left_open(opened: list[str], parts: list[str], text: str, at: int) -> bool:
    """Tell whether the line at `at` starts a new statement although a bracket is open."""
    following = _NEXT_STATEMENT.match(text, at)
    expects_key = opened[-1] == "{" and parts[-2] in ("{", ",")
    return parts[0] == "[" or bool(following and not (following["key"] and expects_key))


def _load(statement: str, key: str = "") -> Data:
    """Return one statement's data, or raise ValueError with a message for someone new to TOML."""
    bare = re.sub(_STRING, "_", key + statement)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST:
            raise ValueError(TOO_DEEP)
    if any(run.count(".") > DEEPEST for run in re.split(r"[,=]", bare)):
        raise ValueError(TOO_DEEP)
    if statement.startswith("[[") and not _LIST_HEADER.fullmatch(bare):
        raise ValueError("A stage starts with its name in single brackets, such as [stages.open].")
    try:
        return tomllib.loads(key + statement)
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


def _header_path(data: Data, keys: KeyPath, new_item: bool) -> KeyPath:
    """Return where a header leads. Through a list that is its last item, and `[[rules]]` starts a new one."""
    path: list[str | int] = []
    place: Any = data
    for at, key in enumerate(keys, 1):
        path.append(key)
        place = place.get(key) if isinstance(place, dict) else None
        if at == len(keys) and new_item:
            path.append(len(place) if isinstance(place, list) else 0)
        elif at < len(keys) and isinstance(place, list) and place:
            path.append(len(place) - 1)
            place = place[-1]
    return tuple(path)


def _put(parsed: Parsed, path: KeyPath, value: Any, line: int) -> int:
    """Store a value, adding a table's keys to any that are there. Returns the line of a clash, or else 0."""
    place: Any = parsed.data
    for depth, step in enumerate(path, 1):
        first = parsed.lines.setdefault(path[:depth], line)
        empty = value if depth == len(path) else [] if isinstance(path[depth], int) else {}
        if step == len(place) if isinstance(place, list) else step not in place:
            fresh = {} if isinstance(empty, dict) else empty
            place.append(fresh) if isinstance(place, list) else place.setdefault(step, fresh)
        elif type(place[step]) is not type(empty) or (depth == len(path) and not isinstance(value, dict)):
            return first
        place = place[step]
    inner = value.items() if isinstance(value, dict) else ()
    return max((_put(parsed, (*path, key), item, line) for key, item in inner), default=0)

"""Reading TOML a statement at a time, which gives every key its line and every slip its own message.

tomllib does the parsing, but it stops at the first error and keeps no positions. Splitting the text first
also lets through what people type and TOML 1.0 forbids: curly quotes, braces over several lines, and the
Markdown fence that comes along when a file is copied from a page.
"""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from wagerlab.core.errors import InputError
from wagerlab.core.files import decode, read_bytes
from wagerlab.core.toml.kind import FileKind
from wagerlab.core.toml.plain import DEEPEST, TOO_DEEP, Data, plain
from wagerlab.core.toml.problems import KeyPath, Mistake, Problem, quoted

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
_STRING = r"""(?:(?<!\\)"(?:\\.|[^"\\])*+"|'[^']*')"""
_KEY = re.compile(rf"^(?:{_STRING}|[^=])+")
_QUOTE = r"[\"'“”„‘’]"


class Parsed(NamedTuple):
    """What could be read of a text, the line of each key, and what could not be read."""

    data: Data
    lines: dict[KeyPath, int]
    problems: list[Problem]

    def with_mistakes(self, mistakes: Iterable[Mistake]) -> list[Problem]:
        """Return what could not be read, and these mistakes in the data, each on its line."""
        return [*self.problems, *(Problem.at(path, text, self.lines) for path, text in mistakes)]


class _Statement(NamedTuple):
    """A statement on one line with no comments, the line where it starts, and the tables in its list."""

    line: int
    text: str
    items: list["_Statement"]


def read_text(path: str | os.PathLike[str], kind: FileKind) -> str:
    """Return the text of a file, in whatever encoding it was saved."""
    if not os.path.exists(path) and os.path.isfile(hidden := f"{path}.txt"):
        raise InputError(f"There is no {path}, but there is {hidden}. Give that name, or rename the file.")
    return decode(read_bytes(path, kind.most_bytes))


def is_toml_name(name: str) -> bool:
    """Tell whether a name is that of a TOML file. Notepad adds a .txt unasked."""
    return name.lower().endswith((".toml", ".toml.txt"))


def parse(text: str, kind: FileKind) -> Parsed:
    """Return the data in TOML text, leaving out the statements that are faulty."""
    parsed = Parsed({}, {}, [])
    too_long = len(text) > kind.most_bytes
    if too_long or "\0" in text or text.startswith("{\\rtf"):
        cause = f"is longer than {kind.most_bytes:,} characters" if too_long else "is not plain text"
        return Parsed({}, {}, [Problem("", f"It {cause}. Save just the {kind.noun}, as plain text.")])
    section: KeyPath | None = ()
    given: dict[KeyPath, int] = {}
    for statement in _statements(re.sub(r"\r+\n|\r", "\n", text)):
        line, is_header = statement.line, statement.text.startswith("[")
        try:
            piece = _load(statement.text, kind)
        except ValueError as error:
            parsed.problems.extend(_in_items(statement, kind) or [Problem("", str(error), line)])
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
            repeated = f"This is already given on line {first}.{kind.cure_for_repeat(path)}"
            parsed.problems.append(Problem.at(path, repeated, {path: line}))
            section = None if is_header else section
        elif isinstance(value, list) and len(value) == len(statement.items):
            parsed.lines.update({(*path, at): item.line for at, item in enumerate(statement.items)})
    return parsed._replace(data=plain(parsed.data, kind))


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


def _in_items(statement: _Statement, kind: FileKind) -> list[Problem]:
    """Return what is wrong with each table in a list that cannot be read, such as a list of rules."""
    problems = []
    for item in statement.items:
        try:
            if item.text.startswith("{"):
                _load(item.text, kind, key="item = ")
        except ValueError as error:
            problems.append(Problem("", str(error), item.line))
    return problems


def _left_open(opened: list[str], parts: list[str], text: str, at: int) -> bool:
    """Tell whether the line at `at` starts a new statement although a bracket is open."""
    following = _NEXT_STATEMENT.match(text, at)
    expects_key = opened[-1] == "{" and parts[-2] in ("{", ",")
    return parts[0] == "[" or bool(following and not (following["key"] and expects_key))


def _load(statement: str, kind: FileKind, key: str = "") -> Data:
    """Return one statement's data, or raise ValueError with a message for someone new to TOML."""
    bare = re.sub(_STRING, "_", key + statement)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST:
            raise ValueError(TOO_DEEP)
    if any(run.count(".") > DEEPEST for run in re.split(r"[,=]", bare)):
        raise ValueError(TOO_DEEP)
    if statement.startswith("[[") and not re.fullmatch(rf"\[\[ ?(?:{kind.list_headers}) ?\]\]", bare):
        raise ValueError(kind.cures.list_header)
    try:
        return tomllib.loads(key + statement)
    except (ValueError, RecursionError) as error:
        cause = re.sub(r" \(at [^)]*\)$", ".", str(error))[:100]
    if cause.startswith("Duplicate"):
        hint = "A key is given twice in these braces."
    elif depth and not re.search(_QUOTE, bare):
        hint = "A bracket or a brace is not matched, or a comma is missing at the end of a line."
    else:
        hint = next((hint for pattern, hint in _hints(kind) if re.search(pattern, bare[:500])), cause)
    excerpt = statement if len(statement) <= 60 else f"{statement[:57]}..."
    raise ValueError(f"Cannot read `{excerpt}`. {hint}")


def _hints(kind: FileKind) -> tuple[tuple[str, str], ...]:
    """Return patterns in a faulty statement whose strings are blanked, each with what it likely means."""
    cures = kind.cures
    return (
        (_QUOTE, "A quotation mark is not closed."),
        (r"^(//|;|--)", "A comment starts with #."),
        (r"^\[.*\w \w.*\]$", cures.header_with_space),
        (r"^\[", cures.header),
        *kind.slips,
        (r"^[^=]*:|[{,] ?[\w ]+:", "Write = between a key and its value, not a colon."),
        (r"^[^=]*$", "Write key = value, or start the line with # to make it a comment."),
        (r"= ?$", "The value is missing."),
        (r"^[\w-]+ \w[^=]*=", cures.key_with_space),
        (r"[{,] ?[\w-]+[ /][\w /-]*\w ?=", cures.inner_key_with_space),
        (r"^[^[{]*= ?\d+[ ,-]+\d", cures.several_numbers),
        (r"[$€£¥%]", cures.money_sign),
        (r"\[[^]=]*\d ?[-/] ?\d", "Put a comma between the entries."),
        (r"[=[,] ?(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
        (r"[=[] ?(?!true\b|false\b|_\b)[^\W\d]", cures.bare_text),
        (r"\d,\d+ ?[,}]", "Write a number with a decimal point and no commas, such as 1.5 or 1000."),
        (r"[\w}] [\w{]|;", "Put a comma between the entries."),
    )


def _only_path(piece: object) -> KeyPath:
    """Return the keys down a nest of tables that hold one key each."""
    pairs = piece.items() if isinstance(piece, dict) else ()
    return next(((key, *_only_path(inner)) for key, inner in pairs), ())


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

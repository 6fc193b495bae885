"""Reading JSON and JSON Lines: each path through the nesting is a column."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from wagerlab.core.errors import InputError
from wagerlab.core.messages import Message
from wagerlab.records.cells import BYTE_OF, Kind, kind_of, numbers_in
from wagerlab.records.collector import SAMPLE, Collector, NoSpins
from wagerlab.records.columns import Column, choose, time_columns
from wagerlab.records.table import Row
from wagerlab.records.text import read_text

MOST_DEPTH = 32
_MOST_PATHS = 2000
_EACH, _KEYS = 0, 1  # as steps of a path: every item or value, and every key
Path = tuple[str | int, ...]

_COMMENT = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_OPENING = re.compile(r"\s*(?://.*\s*)*(?:\{\s*[\"'}]|\[\s*[\[{])")
_WRAPPED = re.compile(r"^[ \t]*(?:(?:var|let|const) \w+ *= *)?(?=\{\s*\"|\[\s*\{\s*\")", re.MULTILINE)
_GAP = re.compile(r"[\s,]*")
_TOO_DEEP = Message("too-deep", "The JSON is nested deeper than the limit of {most} levels.", most=MOST_DEPTH)


def is_feed(text: str) -> bool:
    """Tell whether a text is JSON with some nesting. A flat list reads like any other line of numbers."""
    return bool(_OPENING.match(text[:2000]))


def unwrapped(text: str) -> str:
    """Return a text without Markdown's fences, and JSON without the words or the assignment around it."""
    fenced = "```" in text[:2000]
    text = re.sub(r"(?m)^[ \t]*```.*", "", text) if fenced else text
    start = _WRAPPED.search(text[:2000])
    if not start or len(re.findall(r"\d+", before := text[: start.end()])) > 9 or re.search(r"[\[{]", before):
        return text
    if not fenced and not _COMMENT.sub("", before).strip():
        return text
    return "\n" * before.count("\n") + text[start.end() : max(text.rfind("]"), text.rfind("}")) + 1]


def read_feed(text: str, collector: Collector) -> Collector:
    """Put the spins of a JSON text in the collector."""
    collector.keep_margins(text)
    entries = _entries(text)
    first = list(islice(entries, SAMPLE))
    collector.unit = "entry"
    if (rows := _as_rows(first, entries)) is not None:
        return read_text(rows, collector)
    found: dict[Path, list[str]] = {}
    _explore(first, (), found)
    paths = list(found)
    columns = [Column(at, _name(path), found[path]) for at, path in enumerate(paths)]
    if not any(column.holds_pockets for column in columns):
        raise NoSpins("The JSON has no spins. Spins are the numbers 0 to 36 and 00.", code="no-spins")
    # A lone number, such as a page or a table, is no rival to a series.
    longest = max((len(c.cells) for c in columns if c.spin_like and c.name_score >= 0), default=0)
    chosen = choose(
        [c for c in columns if collector.options.column or 5 * len(c.cells) >= longest], collector
    )
    path = paths[chosen.index]
    if path[-1:] == (_EACH,):  # lists of spins, which a feed may repeat from one entry to the next
        lists = islice(_follow(first, path[:-1]), 100)
        collector.rows = [
            bytes(BYTE_OF.get(str(v), 0) for v in islice(_items(node), SAMPLE)) for node in lists
        ]
        collector.rows = collector.rows if len(collector.rows) > 1 else []
    beside = [c for c in columns if c is not chosen and _beside(paths[c.index], path)]
    if collector.rows and not time_columns(beside):  # each list may have a time
        beside = [c for c in columns if _beside(paths[c.index], path[:-1])]
    times = [paths[column.index] for column in time_columns(beside)]
    for batch in chain([first], iter(lambda: list(islice(entries, SAMPLE)), [])):
        read_values(_follow(batch, path), collector)
        stamps = zip(*(_follow(batch if batch is first else batch[:1], time) for time in times), strict=False)
        for parts in islice(stamps, 20 * SAMPLE):
            collector.add_time(" ".join(map(str, parts)))
    return collector.finish()


def feed_rows(text: str) -> list[Row]:
    """Return a JSON text as a table: the names of the paths, and then a row for each of its records."""
    records = list(_records(list(_entries(text)), (), 0))
    names = list(dict.fromkeys(chain.from_iterable(records[:SAMPLE]))) or [""]
    return [(0, names), *((at, [record.get(n, "") for n in names]) for at, record in enumerate(records, 1))]


def _records(node: Any, path: Path, depth: int) -> Iterator[dict[str, str]]:
    """Yield a flat record for each item of the longest series in a node, or else one for the node itself."""
    if depth > MOST_DEPTH:
        raise InputError(_TOO_DEEP)
    if isinstance(node, list) and len(node) <= 2 and depth and all(isinstance(n, int) for n in node):
        yield {_name(path): " ".join(map(str, node))}  # two dice
    elif isinstance(node, list) or _is_keyed(node):
        for item in _items(node):
            yield from _records(item, path, depth + 1)
    elif isinstance(node, dict):
        parts = [list(_records(value, (*path, key), depth + 1)) for key, value in node.items()]
        longest = max(parts, key=len, default=[])
        shared = {name: cell for part in parts if len(part) == 1 for name, cell in part[0].items()}
        yield from (shared | record for record in longest)
    else:
        yield {_name(path): "" if node is None else str(node)}


def read_values(values: Iterable[object], collector: Collector) -> Collector:
    """Put values in the collector, of which each is one spin or is missing."""
    spins, known = collector.spins, collector.known
    for cell in map(str, values):
        if (spin := known.get(cell)) is None:
            place = len(spins) + collector.skipped_count + 1
            if cell.strip().lower() in ("", "none", "nan", "<na>", "n/a", "-", "--"):
                collector.skip(place, "no number")
                continue
            if kind_of(cell) is Kind.LIST and collector.unit == "entry":
                collector.add(place, cell, numbers_in(cell))
                continue
            spin = collector.spin_in(cell, place)
        spins.append(spin)
    collector.check_length()
    return collector


def _entries(text: str) -> Iterator[Any]:
    """Yield the items of the outermost list, or the documents of JSON Lines, one at a time."""
    text = re.sub(r",(?=\s*[\]}])", "", _COMMENT.sub("", text) if "//" in text[:2000] else text)
    decode = json.JSONDecoder().raw_decode
    at, in_list = 0, False
    while (at := _GAP.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        if text[at] == ("]" if in_list else "["):
            at, in_list = at + 1, not in_list
            continue
        try:
            entry, at = decode(text, at)
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        except ValueError as error:
            line = getattr(error, "lineno", None) or text.count("\n", 0, at) + 1
            cause = getattr(error, "msg", "A number is too long")
            template = "The JSON is broken on line {line}: {cause}. Export it again."
            raise InputError(template, code="broken-json", line=line, cause=cause) from None
        yield entry
    if in_list:
        raise InputError("The JSON ends in the middle of its list. Export it again.", code="broken-json")


def _as_rows(first: Sequence[Any], rest: Iterator[Any]) -> str | None:
    """Return a list of flat lists as the table that it is, and None for anything else."""
    header: list[Any] = []
    if len(first) == 1 and isinstance(first[0], dict):
        lists = [value for value in first[0].values() if _is_grid(value)]
        if len(lists) != 1 or any(
            isinstance(v, list) and len(v) > 2 * len(lists[0]) for v in first[0].values()
        ):
            return None
        header, first = [names] if isinstance(names := first[0].get("columns"), list) else [], lists[0]
    if not _is_grid(first):
        return None
    table = io.StringIO()
    rows = (row if isinstance(row, list) else [row] for row in chain(header, first, rest))
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows(rows)
    return table.getvalue()


def _is_grid(value: object) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(r, list) and not any(isinstance(c, list | dict) for c in r) for r in value[:SAMPLE])


def _explore(nodes: Sequence[Any], path: Path, found: dict[Path, list[str]]) -> None:
    """Collect the first values at the end of every path."""
    if len(path) > MOST_DEPTH:
        raise InputError(_TOO_DEEP)
    if len(found) > _MOST_PATHS:
        text = "The JSON has more than the limit of {most:,} different fields."
        raise InputError(text, code="too-many", most=_MOST_PATHS)
    if leaves := [str(node) for node in nodes if node is not None and not isinstance(node, list | dict)]:
        found[path] = leaves
    series = [node for node in nodes if isinstance(node, list) or _is_keyed(node)]
    if items := list(islice(chain.from_iterable(map(_items, series)), SAMPLE)):
        _explore(items, (*path, _EACH), found)
        keys = list(islice(chain.from_iterable(n for n in series if isinstance(n, dict)), SAMPLE))
        if Column(0, "", keys).tells_time:
            found[(*path, _KEYS)] = keys
    records = [node for node in nodes if isinstance(node, dict) and not _is_keyed(node)]
    for key in dict.fromkeys(chain.from_iterable(records)):
        _explore([record[key] for record in records if key in record], (*path, key), found)


def _is_keyed(node: object) -> bool:
    """Tell whether an object is a series under running numbers, ids or times, rather than a record."""
    if not isinstance(node, dict) or not node:
        return False
    if len(node) > 50:
        return True
    return all(key[:1].isdigit() for key in node) or (
        len(node) > 9 and all(re.search(r"\d", k) for k in node)
    )


def _items(node: object) -> Iterable[Any]:
    if isinstance(node, dict):
        return node.values()
    return node if isinstance(node, list) else ()


def _follow(nodes: list[Any], path: Path) -> list[Any]:
    for step in path:
        if step == _EACH:
            nodes = list(chain.from_iterable(map(_items, nodes)))
        elif step == _KEYS:
            nodes = [key for node in nodes if isinstance(node, dict) for key in node]
        else:
            nodes = [node.get(step) if isinstance(node, dict) else None for node in nodes]
    return nodes


def _beside(one: Path, other: Path) -> bool:
    """Tell whether two paths are equally deep in lists, so that their values go in pairs."""
    return sum(isinstance(step, int) for step in one) == sum(isinstance(step, int) for step in other)


def _name(path: Path) -> str:
    return "" if path[-1:] == (_KEYS,) else ".".join(step for step in path if isinstance(step, str))

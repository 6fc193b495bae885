"""What is pinned of each answer. record.py and the tests both look through these functions.

They use only the public interface, and leave out wording. Where a page's markup or the layout of --help
changes, change the function that reads it, not the recording.
"""

import hashlib
import inspect
import json
import re
import shlex
from importlib import import_module
from itertools import accumulate
from pathlib import Path

import wagerlab
from wagerlab import higher_lower, roulette

PACKAGES = ("wagerlab", "wagerlab.roulette", "wagerlab.higher_lower")
_BUILT_IN_BASES = (Exception, ValueError, frozenset, str, tuple)
# These say which method or engine was chosen, or what it could not do. A better one need not repeat them.
_NOTES_ON_METHOD = {"simulated", "bounded", "long-sessions", "out-of-time", "one-process", "too-many-states"}


# The Python interface


def signature(function):
    """Return how a function can be called, without its annotations, or None if it cannot be."""
    try:
        parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    except (TypeError, ValueError):
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    named = [p for p in parameters if p.kind not in stars]
    return {
        "positional": [p.name for p in named if p.kind != p.KEYWORD_ONLY],
        "keywords": [p.name for p in named if p.kind != p.POSITIONAL_ONLY],
        "rest": [stars[p.kind] for p in parameters if p.kind in stars],
        "required": [p.name for p in named if p.default is p.empty],
        "defaults": {p.name: p.default for p in named if isinstance(p.default, int | float | str | None)},
    }


def exports():
    """Return every exported object by its full name."""
    modules = map(import_module, PACKAGES)
    return {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}


def bases(thing):
    """Return the exported and built-in classes that a class can stand in for."""
    known = exports() | {base.__name__: base for base in _BUILT_IN_BASES}
    classes = {name: base for name, base in known.items() if isinstance(base, type)}
    return [name for name, base in classes.items() if isinstance(thing, type) and issubclass(thing, base)]


def members(thing):
    """Return the names of the public methods and attributes, apart from those of built-in bases."""
    kind = thing if isinstance(thing, type) else type(thing)
    given = {name for base in _BUILT_IN_BASES if issubclass(kind, base) for name in dir(base)}
    return [name for name in dir(thing) if name not in given and (name[0] != "_" or name == "_repr_html_")]


def evaluate(expression):
    """Return the value of a Python expression over the public packages."""
    names = {"wagerlab": wagerlab, "roulette": roulette, "higher_lower": higher_lower}
    return eval(expression, names)


def columns(result):
    """Return the columns of a result's rows and of its CSV, where it has them."""
    found = {"rows": list(result.rows()[0])} if hasattr(result, "rows") and result.rows() else {}
    if hasattr(result, "to_csv"):
        found["csv"] = result.to_csv().splitlines()[0].split(",")
    return found


# The command line


def help_rows(cli, command):
    """Return the first word of each row in a command's --help, and whether a value follows it."""
    text = re.sub(r"\x1b\[[\d;]*m", "", cli(*command.split()[1:], "--help").out)
    rows = re.findall(r"^[│|] (?:\* +| {3})?([\w-]+)(?: \(-\w\))?( [A-Z\[\]]{3,}\b)?", text, re.MULTILINE)
    return {word: bool(value) for word, value in rows if not word.isupper()}


def document(cli, command):
    return cli(*shlex.split(command), "--json").json


def keys(value):
    """Return the kinds of value at each path of a JSON value, as in {"trace[].net": "number"}."""
    found = {}
    for path, kind in _walk(value, ""):
        found.setdefault(path, set()).add(kind)
    return {path: " ".join(sorted(kinds)) for path, kinds in found.items()}


def _walk(value, path):
    if isinstance(value, dict):
        yield path, "object"
        for key, part in value.items():
            yield from _walk(part, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        yield path, "list"
        for item in value if not path.endswith("notes") else ():  # which notes there are is up to `answer`
            yield from _walk(item, f"{path}[]")
    else:
        yield path, {str: "text", bool: "boolean", type(None): "null"}.get(type(value), "number")


# Figures


def answer(result):
    """Return the numbers of an `analyze` or `simulate` document, and the codes of its notes."""
    sampled = result["method"] == "simulation"
    number = (lambda f: [f["value"], f["low"], f["high"]]) if sampled else (lambda f: f["value"])
    quantiles = {
        name: {level: number(figure) for level, figure in levels.items()}
        for name, levels in result["quantiles"].items()
    }
    found = {
        "figures": {name: number(figure) for name, figure in result["figures"].items()},
        "spreads": {name: spread for name, spread in result["spreads"].items() if spread is not None},
        "notes": notes(result),
    }
    if sampled:
        sessions = result["setup"]["sessions"]
        for name, parts in result["distributions"].items():
            counts = [round(chance * sessions) for chance in parts["chances"]]
            found[f"distribution of {name}"] = _hash([*parts["values"], *counts])
        for name, levels in quantiles.items():
            usual = [levels[level] for level in ("0.01", "0.05", "0.25", "0.5", "0.75", "0.95", "0.99")]
            found[f"quantiles of {name}"] = _hash([number for figure in usual for number in figure])
        return found
    below = {name: _chances_below(parts, quantiles[name]) for name, parts in result["distributions"].items()}
    return found | {"quantiles": quantiles, "chances below": below, "best": result.get("best", {})}


def notes(result):
    return {n["code"]: bool(n["text"]) for n in result["notes"] if n["code"] not in _NOTES_ON_METHOD}


def _chances_below(distribution, quantiles):
    """Return the chance under each quantile. Unlike a hash, this allows for rounding and for a far tail."""
    below = dict(zip(distribution["values"], accumulate(distribution["chances"], initial=0), strict=False))
    return {level: below.get(value) for level, value in quantiles.items()}


def _hash(numbers):
    text = json.dumps([None if number is None else f"{number:.2f}" for number in numbers])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def parts(value, paths):
    """Return what a JSON value holds at some paths. A list of named things is looked up by name."""
    return {path: _at(value, path.split(".")) for path in paths}


def _at(value, steps):
    if not steps:
        return value
    step, *rest = steps
    if step == "*":
        return [_at(item, rest) for item in value]
    if isinstance(value, list):
        value = {item["name"]: item for item in value}
    return _at(value[step], rest) if step in value else "(gone)"


def csv_header(cli, command):
    ran = cli(*shlex.split(command), "--csv", "out.csv")
    assert ran.code == 0, ran.err
    return Path("out.csv").read_text("utf-8-sig").splitlines()[0].split(",")


# The web app


def replies(api, requests):
    """Send requests in order, yielding each status and reply. {key} is the last key that was handed out."""
    key = ""
    for request in requests:
        method, path = request["route"].replace("{key}", key).split()
        response = api.request(method, path, json=request.get("body"))
        reply = response.json()
        key = reply.get("key", key) if isinstance(reply, dict) else key
        yield response.status_code, reply


def screen(page):
    """Return what a page shows of the user's work."""
    return page.evaluate(r"""() => {
      const all = (selector, within = document) => [...within.querySelectorAll(selector)];
      const named = (selector, entry) => Object.fromEntries(all(selector).map(entry));
      const number = (element) => element.textContent.match(/\d[\d,.]*%?/)?.[0] ?? null;
      const filled = ([, value]) => value !== "";
      const fields = all("[id^=field-], #name").map(({id, value}) => [id.replace("field-", ""), value]);
      const pins = all("#pins tbody tr").filter((row) => row.querySelector("[id^=edit-pin]"));
      const cells = (row) => all("td[data-label]", row).map(number).filter(Boolean);
      return {
        fields: Object.fromEntries(fields.filter(filled)),
        chips: all(".placed li").map((li) => [all("span", li)[0].textContent, all("input", li)[0].value]),
        stages: all("#stage-tabs [id^=stage-]").map((tab) => tab.textContent),
        figures: named("[data-figure]", (element) => [element.dataset.figure, number(element)]),
        pins: pins.map((row) => ({
          name: row.querySelector("th").firstChild.textContent,
          numbers: Object.fromEntries(cells(row).map((text) => [text, true])),
        })),
      };
    }""")


def file_text(page):
    """Return the system file that the workbench shows."""
    page.click("#as-text summary")
    page.wait_for_function("() => document.querySelector('#text').value")
    return page.input_value("#text")

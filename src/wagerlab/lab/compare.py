"""`wagerlab.compare`: systems side by side, over a grid of options."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import product
from typing import Any

from wagerlab.core.errors import InputError, WagerlabError, did_you_mean
from wagerlab.core.figures import FORMAT, Note, Progress
from wagerlab.core.setup import OPTIONS, flag
from wagerlab.lab.answer import Answer
from wagerlab.lab.repeat import Recipe, chosen
from wagerlab.lab.result import Result
from wagerlab.report.blocks import Block
from wagerlab.report.page.contents import compare_page
from wagerlab.report.page.render import Page
from wagerlab.report.spreadsheet import to_csv
from wagerlab.report.text.compare import compare_blocks, failures, flat_rows
from wagerlab.runs.catalog import System, find
from wagerlab.runs.cells import Document, work_out
from wagerlab.runs.parameters import Settings, as_mapping
from wagerlab.runs.run import Run, read_executor, read_seed, read_sessions, read_workers
from wagerlab.runs.sweep import MOST_CELLS, Vary, read_vary, shown, too_many

_OPTIONS = (*OPTIONS, "cards")


class Failure(Answer):
    """A cell that could not be worked out: its `setup`, `varied` and `error`."""

    def _blocks(self) -> list[Block]:
        return list(failures([self._document]))


class Comparison(Answer):
    """Systems side by side. Mirrors the JSON document, with a `Result` for each cell in `results`."""

    def __init__(self, document: Document, runs: Sequence[Run | None], recipe: Recipe) -> None:
        super().__init__(document, recipe)
        self._runs = runs

    @property
    def results(self) -> list[Result | Failure]:
        """The cells, system by system and then over the grid. One that failed has `error` and no figures."""
        return [
            Result(cell, run) if run and "error" not in cell else Failure(cell)
            for cell, run in zip(self._document["results"], self._runs, strict=True)
        ]

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat dict for each cell, all with the same keys, as `pandas.DataFrame` takes them."""
        return flat_rows(self._document)

    def to_csv(self) -> str:
        """Return the rows as CSV."""
        rows = self.rows()
        return to_csv(list(rows[0]), [list(row.values()) for row in rows])

    def _blocks(self) -> list[Block]:
        return compare_blocks(self._document)

    def _page(self) -> Page:
        return compare_page(self._document)


def compare(
    *systems: object,
    vary: Vary = None,
    set: Settings = None,
    exact: bool = False,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> Comparison:
    """Analyse systems under one set-up: each exactly where it can be, and the others on the same spins.

    Takes the systems one by one or as a list, and what `analyze` takes. `vary` sweeps options and parameters,
    as `{"unit": [5, 10]}` or `"unit=5,10"`. A parameter goes to the systems that have it. A cell that fails
    holds its error, and InputError is raised only if every cell fails.
    """
    entries = _entries(systems)
    sweep = read_vary(vary, lists := {key for entry in entries for key in entry.lists()})
    if len(entries) * math.prod(map(len, sweep.values())) > MOST_CELLS:
        raise too_many()
    options = {key: value for key, value in options.items() if value is not None}
    settings = {key: options.pop(key) for key in list(options) if key not in _OPTIONS} | as_mapping(set)
    notes = [*_unshared(entries, [*settings, *(k for k in sweep if k not in _OPTIONS)])]
    notes += _overridden(sweep, {**options, **settings})
    count = None if sessions is None else read_sessions(sessions, 1)
    how = {"exact": exact, "sessions": count, "seed": read_seed(seed)}
    games = [entry.system.game for entry in entries if entry.system]
    options = {"game": games[0], **options} if games else options

    grid = [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]
    places = [(entry, point) for entry in entries for point in grid]
    prepared = [entry.run(settings, options, point) for entry, point in places]
    runs = list({id(run): run for run in prepared if isinstance(run, Run)}.values())
    worked = work_out(runs, how, read_workers(workers), read_executor(executor), progress)
    outcomes = dict(zip(map(id, runs), worked, strict=True))

    cells = []
    for (entry, point), run in zip(places, prepared, strict=True):
        varied = {key: shown(value, key in lists) for key, value in point.items()}
        cell = outcomes.get(id(run), run)
        if not isinstance(cell, dict):
            setup = run.described() if isinstance(run, Run) else entry.described(settings, options | varied)
            cell = {"setup": setup, "error": cell}
        elif seed is None and cell["method"] != "simulation":
            cell["setup"]["seed"] = None
        cells.append({**cell, "label": entry.label, "varied": varied})
    if all("error" in cell for cell in cells):
        raise _nothing_worked(cells)
    if failed := sum("error" in cell for cell in cells):
        notes.append(Note("failed-cells", f"{failed:,} of the {len(cells):,} cells could not be worked out."))
    sampled = any(cell.get("method") == "simulation" for cell in cells)
    document: Document = {
        "format": FORMAT,
        "command": "compare",
        "setup": {
            "systems": [entry.source for entry in entries],
            "set": {key: shown(value, key in lists) for key, value in settings.items() if key not in sweep},
            **_common(cells, options, sweep),
            "sessions": count,
            "seed": how["seed"] if sampled or seed is not None else None,
        },
        "vary": {key: [shown(value, key in lists) for value in values] for key, values in sweep.items()},
        "results": cells,
        "notes": [note.to_dict() for note in notes],
    }
    given = [entry.as_given(settings) for entry in entries]
    recipe = Recipe("compare", given, {**chosen(document["setup"]), "exact": exact}, vary=document["vary"])
    return Comparison(document, [run if isinstance(run, Run) else None for run in prepared], recipe)


class _Entry:
    """Takes one system as the user gave it. If it cannot be found, `system` is None and `error` says why."""

    def __init__(self, given: object) -> None:
        self.given = given
        self.system: System | None = None
        self.error = ""
        self._runs: dict[str, Run | str] = {}
        try:
            self.system = find(given)
        except WagerlabError as error:
            self.error = str(error)
        self.source = self.system.source if self.system else str(getattr(given, "__name__", given))[:200]
        self.label = self.system.name if self.system else self.source
        self.parameters = self.system.parameters() if self.system else {}

    def lists(self) -> list[str]:
        """Return the parameters whose values are lists."""
        return [key for key, p in self.parameters.items() if isinstance(p.default, list | tuple)]

    def takes(self, key: str) -> bool:
        """Tell whether the system has this parameter."""
        return key in self.parameters or any(p.kind is p.VAR_KEYWORD for p in self.parameters.values())

    def as_given(self, settings: Document) -> System | str:
        """Return the system with the settings that it takes, or what was typed for one that is not found."""
        own = {key: value for key, value in settings.items() if self.takes(key)}
        return replace(self.system, arguments=own) if self.system else self.source

    def run(self, settings: Document, options: Document, point: Document) -> Run | str:
        """Return the run at a point of the grid, or why there is none. Points alike to it share a run."""
        if not self.system:
            return self.error
        options = options | {key: value for key, value in point.items() if key in _OPTIONS}
        settings = settings | {key: value for key, value in point.items() if key not in _OPTIONS}
        settings = {key: value for key, value in settings.items() if self.takes(key)}
        place = repr([id(value) for value in (*settings.values(), *options.values())])
        if place not in self._runs:
            try:
                # A file is read again, as its bets are checked against each wheel.
                system = self.system if isinstance(self.system.make, type) else self.given
                self._runs[place] = Run.of(system, settings, options)
            except WagerlabError as error:
                self._runs[place] = str(error)
        return self._runs[place]

    def described(self, settings: Document, options: Document) -> Document:
        """Return what was asked for, where there is no set-up to describe."""
        own = {key: shown(value) for key, value in (settings | options).items() if self.takes(key)}
        given = {key: shown(value) for key, value in options.items() if key in _OPTIONS}
        return {"system": self.source, "name": self.label, "set": own, **given}


def _entries(systems: Sequence[object]) -> list[_Entry]:
    """Return an entry for each system, with labels that tell them apart."""
    if len(systems) == 1 and isinstance(systems[0], Iterable) and not isinstance(systems[0], str | Mapping):
        systems = list(systems[0])
    if not systems:
        raise InputError("Name the systems to compare, as in: wagerlab compare martingale flat", "system")
    if len(systems) > MOST_CELLS:
        raise too_many()
    entries = [_Entry(system) for system in systems]
    sources: dict[str, list[str]] = {}
    for entry in entries:
        sources.setdefault(entry.label, []).append(entry.source)
    for entry in entries:
        entry.label = entry.source if len({*sources[entry.label]}) > 1 else entry.label
    seen: Counter[str] = Counter()
    for entry in entries:
        seen[entry.label] += 1
        entry.label += f" ({seen[entry.label]})" if seen[entry.label] > 1 else ""
    return entries


def _unshared(entries: Sequence[_Entry], keys: Iterable[str]) -> Iterator[Note]:
    """Yield a note for each parameter that only some systems have, and refuse one that none has."""
    found = [entry for entry in entries if entry.system]
    for key in dict.fromkeys(keys):
        having = [entry.label for entry in found if entry.takes(key)]
        if found and not having:
            parameters = list(dict.fromkeys(name for entry in found for name in entry.parameters))
            raise InputError(
                f"'{key}' is not an option of a session, nor a parameter of any system here."
                f"{did_you_mean(key, [*_OPTIONS, *parameters])} The options are {', '.join(_OPTIONS)}"
                + (f"; the parameters are {', '.join(parameters)}." if parameters else ".")
                + "".join(f" {entry.error}" for entry in entries if entry.error),
                key,
            )
        if len(having) < len(found):
            yield Note("unshared-parameter", f"The parameter {key} applies only to {', '.join(having)}.")


def _overridden(sweep: Document, fixed: Document) -> Iterator[Note]:
    for key in filter(fixed.__contains__, sweep):
        option = flag(key) if key in _OPTIONS else f"--set {key}"
        yield Note("overridden", f"--vary {key} takes the place of {option}.")


def _common(cells: Sequence[Document], options: Document, sweep: Document) -> Document:
    """Return the options in force that are not swept. A goal that follows the bankroll stays as typed."""
    setups = [cell["setup"] for cell in cells if "error" not in cell]
    common = {key: value for key, value in setups[0].items() if key in OPTIONS and key not in sweep}
    if "cards" in sweep:
        del common["rounds"]
    if "bankroll" in sweep and "goal" in common and str(options.get("goal")).strip().startswith("+"):
        common["goal"] = options["goal"].strip()
    return common


def _nothing_worked(cells: Sequence[Document]) -> InputError:
    errors = list(dict.fromkeys(cell["error"] for cell in cells))
    if len(errors) == 1:
        return InputError(errors[0])
    lines = [paragraph.text for paragraph in failures(cells)]
    return InputError("\n".join(["Nothing could be compared.", *lines]))

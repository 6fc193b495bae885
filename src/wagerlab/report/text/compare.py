"""What a comparison says to people, and its cells as flat rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from wagerlab.core.figures import Figure
from wagerlab.report import words
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.report.text.assumptions import assumptions, note_blocks
from wagerlab.report.text.result import CHANCES, MEASURES, in_words
from wagerlab.results.comparison import Cell, ComparisonResult, FailedCell

_ROUNDING = 1e-9  # exact chances this close are the same chance
_MOST_NAMED, _MOST_FAILURES = 4, 12
_TITLES = {"goal": "Goal", "ahead": "Ahead", "bust": "Bust"}
_CAVEATS = ("rare-wins", "may-never-end", "hidden-state", "outside-randomness", "one-process")


def compare_blocks(comparison: ComparisonResult) -> list[Block]:
    """Return the whole answer: the verdict, the table, what failed and the assumptions."""
    return [*verdict_blocks(comparison), *table_blocks(comparison), *shared_blocks(comparison)]


def verdict_blocks(comparison: ComparisonResult) -> list[Block]:
    """Return what the comparison shows in plain words, and the notes."""
    cells = comparison.worked
    verdict = " ".join(filter(None, [_leaders(comparison, cells), _cost(cells)]))
    blocks: list[Block] = [Paragraph(verdict, "verdict"), *note_blocks(comparison.notes)]
    caveats: dict[str, list[str]] = {}
    for cell in cells:
        for note in cell.notes:
            if note.code in _CAVEATS:
                caveats.setdefault(note.text, []).append(cell_name(cell))
    listed = list(caveats.items())[:_MOST_FAILURES]
    return blocks + [Paragraph(f"Note on {_some(names)}: {text}", "note") for text, names in listed]


def table_blocks(comparison: ComparisonResult) -> list[Block]:
    """Return the table in the order given, the key to its marks, and the errors of the cells that failed."""
    cells, worked = comparison.results, comparison.worked
    main, game = headline(comparison), worked[0].setup.game
    chances = list(dict.fromkeys([main, "ahead", "bust"]))
    ranked = len(worked) > 1 and not comparison.vary
    places = dict(zip(map(id, worked), _places(worked, main), strict=True))
    header = ["System", *comparison.vary, *(_TITLES[name] for name in chances)]
    header += [f"Average {'cost' if game.for_money else game.words.money}", f"{game.words.round.title()}s"]
    header += ["Rank"] * ranked
    rows = []
    for cell in cells:
        row = [cell.label, *map(value_text, cell.varied.values())]
        if isinstance(cell, FailedCell):
            row.append("failed")
        else:
            figures, (best, worst) = cell.figures, places[id(cell)]
            row += [_marked(cell, figures[name], words.chance) for name in chances]
            row.append(_marked(cell, cell.cost(9) if game.for_money else figures["final"], words.mean))
            row.append(_marked(cell, figures["rounds"], lambda rounds: f"{rounds:,.1f}"))
            row += [f"{best}" if best == worst else f"{best}-{worst}"] * ranked
        rows.append(row + [""] * (len(header) - len(row)))
    key = _key(comparison, worked)
    if ranked:
        key += f" Rank is by the chance of {_aim(main)}; a range means that the figures do not settle it."
    return [Grid(header, rows), Paragraph(key), *failures(cells)]


def shared_blocks(comparison: ComparisonResult) -> list[Block]:
    """Return the assumptions that all cells share, and what is varied."""
    cells = comparison.worked
    setup = replace(cells[0].setup, name="each", set={}, uses_on=any(cell.setup.uses_on for cell in cells))
    if comparison.vary:
        shared = [
            f"{key.replace('_', '-')} {value_text(value)}"
            for key, value in comparison.setup.options.items()
            if value is not None and (key != "on" or setup.uses_on)
        ]
        rows = [("Varied", ", ".join(comparison.vary)), ("Fixed", ", ".join(shared))]
    else:  # in a game for money, the row on the system also gives the bet and the unit
        rows = [row for row in assumptions(setup) if setup.game.for_money or row[0] != "System"]
    parameters: dict[str, str] = {}
    for cell in cells:
        own = [f"{k}={value_text(v)}" for k, v in cell.setup.set.items() if k not in comparison.vary]
        parameters |= {cell.label: ", ".join(own)} if own else {}
    return [Heading("Assumptions"), Grid(("", ""), [*rows, *parameters.items()], "ll")]


def failures(cells: Sequence[Cell | FailedCell]) -> list[Paragraph]:
    """Return each different error once, with the cells that it stopped."""
    names: dict[str, list[str]] = {}
    for cell in cells:
        if isinstance(cell, FailedCell):
            names.setdefault(cell.error, []).append(cell_name(cell))
    lines = [f"{_some(stopped)} failed: {error}" for error, stopped in names.items()]
    if len(lines) > _MOST_FAILURES:
        lines[_MOST_FAILURES:] = [f"And {len(lines) - _MOST_FAILURES:,} more, which --json and --csv list."]
    return [Paragraph(line, "note") for line in lines]


def flat_rows(comparison: ComparisonResult) -> list[dict[str, object]]:
    """Return a flat dict for each cell. A varied key that is a figure's name gets `varied_` before it."""
    worked, missing = comparison.worked, Figure(None, None, None)
    names = [name for name in (*CHANCES, *MEASURES) if any(name in cell.figures for cell in worked)]
    rows = []
    for cell in comparison.results:
        done = cell if isinstance(cell, Cell) else None
        rest: dict[str, object] = {"method": done and done.method}
        for name in names:
            figure = done.figures.get(name, missing) if done else missing
            rest |= {name: figure.value, f"{name}_low": figure.low, f"{name}_high": figure.high}
        rest["sessions"] = done and done.setup.sessions
        rest["seed"] = done.setup.seed if done and done.sampled else None
        rest["error"] = cell.error if isinstance(cell, FailedCell) else None
        varied = {
            f"varied_{key}" if key in rest or key == "system" else key: (
                value_text(value) if isinstance(value, list) else value
            )
            for key, value in cell.varied.items()
        }
        rows.append({"system": cell.label, **varied, **rest})
    return rows


def headline(comparison: ComparisonResult) -> str:
    """Return the chance that cells are compared by: `goal` where all have one, and else `ahead`."""
    return "goal" if all(cell.setup.goal for cell in comparison.worked) else "ahead"


def cell_name(cell: Cell | FailedCell) -> str:
    """Return a cell's name, such as "martingale (unit=5)"."""
    varied = ", ".join(f"{key}={value_text(value)}" for key, value in cell.varied.items())
    return f"{cell.label} ({varied})" if varied else cell.label


def value_text(value: object) -> str:
    """Return an option's or a parameter's value as it is typed."""
    if isinstance(value, list):
        return f"[{','.join(map(value_text, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _aim(main: str) -> str:
    return "reaching the goal" if main == "goal" else "leaving ahead"


def _some(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} others"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _places(cells: Sequence[Cell], name: str) -> list[tuple[int, int]]:
    """Return the best and the worst place that each cell's interval allows it."""
    spans = [
        ((figure.low or 0) * (1 - _ROUNDING), 1 if figure.high is None else figure.high)
        for figure in (cell.figures[name] for cell in cells)
    ]
    lows, highs = (sorted(ends) for ends in zip(*spans, strict=True))
    return [
        (1 + len(cells) - bisect_right(lows, high), len(cells) - bisect_left(highs, low))
        for low, high in spans
    ]


def _leaders(comparison: ComparisonResult, cells: Sequence[Cell]) -> str:
    main = headline(comparison)
    leaders = [cell for cell, (best, _) in zip(cells, _places(cells, main), strict=True) if best == 1]
    chance = in_words(leaders[0].method, leaders[0].figures[main], words.chance)
    names = _some([cell_name(cell) for cell in leaders])
    if len(cells) == 1:
        return f"The chance of {_aim(main)} with {names} is {chance}."
    if len(leaders) == 1:
        return f"The best chance of {_aim(main)} here is {chance}, with {names}."
    if all(cell.method == "exact" for cell in leaders):
        return f"The best chance of {_aim(main)} here is {chance}, shared by {names}."
    return f"For the best chance of {_aim(main)} here, these figures cannot separate {names}."


def _cost(cells: Sequence[Cell]) -> str:
    if not cells[0].setup.game.for_money:
        return ""
    fair = [cell.setup.edge == 0 for cell in cells]
    if all(fair):
        return (
            "A wheel with no zero is fair: over any fixed number of rounds nothing wins or loses on average."
        )
    where = "on a wheel with a zero, " * any(fair)
    return (
        f"No system beats the house: {where}every bet loses on average, "
        "and a better chance of winning is paid for in the sessions that lose."
    )


def _marked(cell: Cell, figure: Figure, say: Callable[[float], str]) -> str:
    """Return a figure: an estimate as ~value ±margin, and a bounded one as value ±margin."""
    value, low, high = figure.value, figure.low, figure.high
    mark = "~" * cell.sampled
    if value is None:
        return "?"
    if low is None or high is None:
        return f"{mark}{say(value)} ±?"
    if not mark and say(low) == say(high):
        return say(value)
    margin = max(value - low, high - value) * (100 if say is words.chance else 1)
    return (
        f"{mark}{say(value)} ±{max(margin, 0.01):,.2f}"
        if margin < 1e9
        else f"{mark}{say(value)} ±{margin:.1g}"
    )


def _key(comparison: ComparisonResult, cells: Sequence[Cell]) -> str:
    counts = sorted({cell.setup.sessions or 0 for cell in cells if cell.sampled})
    methods = {cell.method for cell in cells}
    sentences = []
    if counts:
        sessions = f"{counts[0]:,} to " * (len(counts) > 1) + words.count(counts[-1], "session")
        sentences.append(
            f"~ marks an estimate, with ± covering its 95% interval, from {sessions} "
            f"on the same {cells[0].setup.game.words.draw}s (seed {comparison.setup.seed})."
        )
    if "bounded" in methods:
        sentences.append("A figure with ± alone is computed, and certain to lie within that much.")
    if methods == {"exact"}:
        sentences.append("All figures are exact: computed, not sampled.")
    elif methods != {"simulation"}:
        sentences.append("The others are computed, and right to the digits shown.")
    if any(cell.sampled and (cell.cost(9).value or 0) < 0 for cell in cells):
        sentences += ["A cost below 0 is the sample's luck."] * cells[0].setup.game.for_money
    return " ".join(sentences)

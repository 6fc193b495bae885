"""What a comparison says to people, and its cells as flat rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from wagerlab.betting.places import place_key
from wagerlab.core.figures import Figure
from wagerlab.core.messages import said
from wagerlab.display import words
from wagerlab.display.blocks import Block, Grid, Heading, Paragraph
from wagerlab.display.words import in_words, value_text
from wagerlab.questions.analyze.endings import WHOLES, shown_endings
from wagerlab.questions.analyze.result import AIMS
from wagerlab.questions.analyze.text import CHANCES, MATCH, MEASURES, WORST
from wagerlab.questions.analyze.usage import usage_blocks
from wagerlab.questions.analyze.verdict import best_match_blocks, by_the_hour, on_average
from wagerlab.questions.assumptions import assumptions, edge_words, exactly, note_blocks, time_at_the_table
from wagerlab.questions.compare.aims import MEASURES as SCORES
from wagerlab.questions.compare.result import Cell, Comparison, FailedCell, Search, headline
from wagerlab.questions.solve.roulette_text import best_blocks

_LAST = (*WORST, *WHOLES, "cost")  # in the CSV, whose manual gives the order of its columns
_MOST_NAMED, _MOST_FAILURES = 4, 12
_MOST_SORTED = 20  # rows of a search that are shown
_ENDINGS = {
    "bust": ("Bust or short", ""),
    "broke": ("Bust", ""),
    "short": (
        "Short",
        "Bust is losing everything; Short is stopping at a bet that you cannot cover.",
    ),
    "stop_loss": ("At or before stop", ""),
    "at_stop": ("Stop-loss", ""),
    "before_stop": ("Before stop", "Before stop is leaving before a bet that could pass the stop."),
}
# A cell's notes are shown, but for these: the table's marks and key say as much, or it lacks their subject.
_NOTES_LEFT_OUT = (
    *("simulated", "bounded", "out-of-time", "lucky-sample", "on-unused"),
    *("too-many-states", "own-randomness", "uncopyable-state", "match-not-followed"),
    *("long-sessions", "rounded-values", "no-distribution"),
)


class _Column(NamedTuple):
    """A column of figures: its title, a cell's figure, how to write a number, and its line in the key."""

    title: str
    figure: Callable[[Cell], Figure | None]
    say: Callable[[float], str]
    meaning: str = ""


def compare_blocks(comparison: Comparison) -> list[Block]:
    """Return the whole answer: the verdict, the table, what failed and the assumptions."""
    return [*verdict_blocks(comparison), *table_blocks(comparison), *shared_blocks(comparison)]


def verdict_blocks(comparison: Comparison) -> list[Block]:
    """Return what the comparison shows in plain words, and the notes."""
    cells = comparison.worked
    if comparison.search:
        blocks = _search_blocks(comparison, comparison.search)
        cells = [comparison.winner] if comparison.winner else []  # the rest may have played few sessions
    else:
        blocks = [
            Paragraph(" ".join(filter(None, [_leaders(cells), _cheapest(cells), _cost(cells)])), "verdict")
        ]
    blocks += note_blocks(comparison.notes)
    caveats: dict[str, list[str]] = {}
    for cell in cells:
        for note in cell.notes:
            if note.code not in _NOTES_LEFT_OUT:
                caveats.setdefault(note.text, []).append(cell_name(cell))
    listed = list(caveats.items())[:_MOST_FAILURES]
    blocks += [Paragraph(f"Note on {_some(names)}: {text}", "note") for text, names in listed]
    return blocks + [block for cell in cells for block in usage_blocks(cell.usage, cell_name(cell))]


def table_blocks(comparison: Comparison) -> list[Block]:
    """Return the table in the order given, the key to its marks, and the errors of the cells that failed."""
    cells, worked = comparison.results, comparison.worked
    main, columns = headline(comparison.worked), _columns(comparison)
    search = comparison.search
    ranked, limited = (
        len(worked) > 1 and not comparison.vary and not search,
        bool(search and search.aim.limits),
    )
    estimated = (comparison.winner or max(worked, key=lambda cell: cell.figures[main].value or 0)).sampled
    header = ["System", *comparison.vary, *(column.title for column in columns)]
    header += ["Rank"] * ranked + ["Within limits"] * limited
    rows = []
    for cell in [cells[at] for at in search.order[:_MOST_SORTED]] if search else cells:
        row = [cell.label, *map(value_text, cell.varied.values())]
        if isinstance(cell, FailedCell):
            row.append("failed")
        else:
            best, worst = cell.rank or (1, 1)
            row += [_marked(cell, column.figure(cell), column.say, estimated) for column in columns]
            row += [f"{best}" if best == worst else f"{best}-{worst}"] * ranked
            row += [str(cell.within_limits)] * limited
        rows.append(row + [""] * (len(header) - len(row)))
    key = _key(comparison, worked)
    key += "".join(f" {column.meaning}" for column in columns if column.meaning)
    if ranked:
        key += f" Rank is by the chance of {AIMS[main]}; a range means that the figures do not settle it."
    if len(rows) < len(cells):
        text, cure = " These are the first {rows} of {cells:,} rows.", "{option.csv} writes them all."
        key += said(text, cure=cure, rows=len(rows), cells=len(cells))
    return [Grid(header, rows), Paragraph(key), *failures(cells)]


def shared_blocks(comparison: Comparison) -> list[Block]:
    """Return the assumptions that all cells share, and what is varied."""
    cells = comparison.worked
    setup = cells[0].setup
    if comparison.vary or comparison.setup.own:
        options = comparison.setup.options
        shared = [
            f"{key.replace('_', '-')} {value_text(value)}"
            for key, value in options.items()
            if value is not None and value is not False and key not in ("on", "house")
        ]
        fixed = ", ".join(shared) + ", except where a system has its own" * bool(comparison.setup.own)
        rows = [("Varied", ", ".join(comparison.vary))] * bool(comparison.vary) + [("Fixed", fixed)]
        if times := [time_at_the_table(cell.setup) for cell in cells if cell.setup.options.pace]:
            rows.append(("Time", _some(list(dict.fromkeys(times)))))
        if "on" in setup.shown and not all(cell.setup.game.has_one_bet for cell in cells):
            same = len({cell.setup.options.on for cell in cells}) == 1
            on = (
                "the varied bet"
                if "on" in comparison.vary
                else setup.options.on
                if same
                else _usual_bets(cells)
            )
            rows.append(("Bets", _bets(cells, on)))
        rows += _house_rows(cells)
    else:  # in a game for money, the row on the system also gives the unit
        edges = {bet: edge for cell in cells for bet, edge in (cell.setup.edges or {}).items()}
        name = "each as listed" if setup.game.has_one_bet else _bets(cells, setup.options.on)
        each = replace(setup, name=name, set={}, uses_on=False, edges=edges)
        rows = [row for row in assumptions(each) if setup.game.for_money or row[0] != "System"]
    parameters: dict[str, str] = {}
    for cell in cells:
        varied = {*map(place_key, comparison.vary)}
        own = [f"{key}={value_text(v)}" for key, v in cell.setup.set.items() if place_key(key) not in varied]
        parameters |= {cell.label: ", ".join(own)} if own else {}
    return [Heading("Assumptions"), Grid(("", ""), [*rows, *parameters.items()], "ll")]


def _house_rows(cells: Sequence[Cell]) -> list[tuple[str, str]]:
    """Return each game's house rules with all the values that they take here, and the edges they give."""
    rows, edges = [], dict[str, list[str]]()
    for title in dict.fromkeys(cell.setup.game.words.title for cell in cells if cell.setup.options.house):
        setups = [cell.setup for cell in cells if cell.setup.game.words.title == title]
        rules = zip(*(setup.game.house_words(setup.options) for setup in setups), strict=False)
        said_of = [_some(list(dict.fromkeys(values)), "or") for values in rules]
        rows.append(("House rules", f"{title}: {'; '.join(said_of)}"))
        rows += [("Play", play)] if (play := setups[0].game.play) else []
    for cell in (cell for cell in cells if cell.setup.edges):
        bets = cell.setup.edges or {}
        if cell.setup.game.has_one_bet:
            bets = dict.fromkeys([cell.setup.game.words.title], *bets.values())
        edges.setdefault(edge_words(bets), []).append(cell_name(cell))
    alike = len(edges) == 1 and all(cell.setup.edges for cell in cells)
    lines = [text if alike else f"{_some(names)}: {text}" for text, names in edges.items()]
    if len(lines) > _MOST_FAILURES:
        lines[_MOST_FAILURES:] = ["The JSON result has the others."]
    return rows + [("House edge", "\n".join(lines))] * bool(lines)


def failures(cells: Sequence[Cell | FailedCell]) -> list[Paragraph]:
    """Return each different error once, with the cells that it stopped."""
    names: dict[str, list[str]] = {}
    for cell in cells:
        if isinstance(cell, FailedCell):
            names.setdefault(str(cell.cause or cell.error), []).append(cell_name(cell))
    lines = [f"{_some(stopped)} failed: {error}" for error, stopped in names.items()]
    if len(lines) > _MOST_FAILURES:
        lines[_MOST_FAILURES:] = [
            f"And {len(lines) - _MOST_FAILURES:,} more, which the JSON and the CSV list."
        ]
    return [Paragraph(line, "note") for line in lines]


def flat_rows(comparison: Comparison) -> list[dict[str, object]]:
    """Return a flat dict for each cell. A varied key that is a figure's name gets `varied_` before it."""
    worked = comparison.worked
    totals = next((cell.visits.figures for cell in worked if cell.visits), {})
    names = [name for name in (*MATCH, *CHANCES, *MEASURES) if any(name in cell.figures for cell in worked)]
    rows, hourly = [], any(cell.cost_per_hour for cell in worked)
    for cell in comparison.results:
        done = cell if isinstance(cell, Cell) else None
        rest: dict[str, object] = {"method": done and done.method}
        for name in (name for name in names if name not in _LAST):
            rest |= _flat(name, done.figures.get(name) if done else None)
        rest["sessions"] = done and done.setup.sessions
        rest["seed"] = done.setup.seed if done and done.sampled else None
        rest["error"] = cell.error if isinstance(cell, FailedCell) else None
        if worked[0].setup.game.for_money:
            rest |= _flat("cost_share", done.cost_share if done else None)
        for name in totals:
            rest |= _flat(f"visits_{name}", done.visits.figures[name] if done and done.visits else None)
        for name in filter(names.__contains__, _LAST):
            rest |= _flat(name, done.figures.get(name) if done else None)
        rest |= _flat("behind_best", done.behind_best if done else None)
        if hourly:
            rest |= _flat("cost_per_hour", done.cost_per_hour if done else None)
        if search := comparison.search:
            for name in search.aim.names:
                rest |= _flat(name, done.scores[name] if done and done.scores else None)
            rest["within_limits"] = done and done.within_limits
        varied = {
            f"varied_{key}" if key in rest or key == "system" else key: (
                value_text(value) if isinstance(value, list) else value
            )
            for key, value in cell.varied.items()
        }
        rows.append({"system": cell.label, **varied, **rest})
    return rows


def gains_by_luck(cell: Cell) -> bool:
    """Tell whether a cell's sample won money on average although none of its bets favours the player."""
    return cell.setup.game.for_money and not cell.favours_player and round(cell.cost.value or 0, 9) < 0


def cell_name(cell: Cell | FailedCell) -> str:
    """Return a cell's name, such as "martingale (unit=5)"."""
    varied = ", ".join(f"{key}={value_text(value)}" for key, value in cell.varied.items())
    return f"{cell.label} ({varied})" if varied else cell.label


def _flat(name: str, figure: Figure | None) -> dict[str, float | None]:
    figure = figure or Figure(None, None, None)
    return {name: figure.value, f"{name}_low": figure.low, f"{name}_high": figure.high}


def _columns(comparison: Comparison) -> list[_Column]:
    cells = comparison.worked
    game = cells[0].setup.game

    def named(
        name: str, title: str, say: Callable[[float], str] = words.chance, meaning: str = ""
    ) -> _Column:
        return _Column(title, lambda cell: cell.figures.get(name), say, meaning)

    matches, main = any("win" in cell.figures for cell in cells), headline(cells)
    chances = ["goal"] * any(cell.setup.goal for cell in cells)
    chances += [*(MATCH if matches else ()), *["ahead"] * (not matches or main == "ahead")]
    columns = [named(name, name.title()) for name in chances]
    if len(cells) > 1 and not comparison.search:
        paired = ", judged on the same sessions" * (sum(cell.sampled for cell in cells) > 1)
        meaning = f"Gap is how many points the chance of {AIMS[main]} is below the best{paired}."
        columns.append(
            _Column("Gap", lambda cell: cell.behind_best and cell.behind_best.times(100), _points, meaning)
        )
    shown = {ending.name for cell in cells for ending in shown_endings(cell)}
    columns += [
        named(name, title, meaning=meaning) for name, (title, meaning) in _ENDINGS.items() if name in shown
    ]
    if counts := {cell.visits.count for cell in cells if cell.visits}:
        title = f"Ahead after {max(counts):,}" if len(counts) == 1 else "Ahead after visits"
        columns.append(_Column(title, _ahead_in_all, words.chance))
    if game.for_money:
        sign, word = (-1, "gain") if shows_gains(cells) else (1, "cost")
        meaning = f"Share is the average {word} as a share of the average amount wagered."
        meaning += " A gain below 0 is a loss." * any(sign < 0 < float(cell.cost) for cell in cells)

        def signed(figure: Figure | None) -> Figure | None:
            return figure and figure.times(sign)

        lost = "Typical loss is the median loss of the sessions that end behind."
        columns.append(
            _Column(
                "Typical loss", lambda cell: cell.typical.loss if cell.typical else None, words.money, lost
            )
        )
        columns.append(
            _Column(
                f"Average {word}",
                lambda cell: signed(cell.cost if cell.setup.game.for_money else None),
                words.mean,
            )
        )
        if any(cell.cost_per_hour for cell in cells):
            hourly = (
                f"{word.title()} an hour is over the time played, which is less where sessions end early."
            )
            columns.append(
                _Column(
                    f"{word.title()} an hour", lambda cell: signed(cell.cost_per_hour), words.mean, hourly
                )
            )
        columns.append(named("wagered", "Wagered", words.mean))
        columns.append(_Column("Share", lambda cell: signed(cell.cost_share), words.percent, meaning))
    else:
        held = " or ".join(dict.fromkeys(cell.setup.game.words.money for cell in cells))
        columns.append(named("final", f"Average {held}", words.mean))
    step = game.words.round if all(cell.setup.game.words == game.words for cell in cells) else "round"
    columns.append(named("rounds", words.plural(step).title(), lambda rounds: f"{rounds:,.1f}"))
    if not comparison.search:
        return columns
    first = list(map(_score_column, comparison.search.aim.names))
    left_out = {"Wagered", "Share", *(column.title for column in first)}
    left_out |= {"Bust", "Short"} if "Bust or short" in left_out else set()
    return [*first, *(column for column in columns if column.title not in left_out)]


def _score_column(name: str) -> _Column:
    measure = SCORES[name]
    meaning = f"{measure.title} is the {measure.phrase}." * (
        name not in (*AIMS, "bust", "cost", "cost_per_hour")
    )
    return _Column(measure.title, lambda cell: (cell.scores or {}).get(name), measure.say, meaning)


def _search_blocks(comparison: Comparison, search: Search) -> list[Block]:
    """Return the winner and its price, the cells that may be as good, and the best that anyone could do."""
    aim, winner, cells = search.aim, comparison.winner, comparison.worked
    limits, among = " and ".join(map(str, aim.limits)), words.count(len(cells), "setting")
    if not winner:
        unsure = sum(cell.within_limits == "unsure" for cell in cells)
        verdict = f"None of the {among} {'was shown to keep' if unsure else 'keeps'} to {limits}."
        verdict += " Loosen a limit, or try other values."
        return [Paragraph(f"{verdict} {_cost(cells)}".strip(), "verdict")]
    scores, measure = winner.scores or {}, SCORES[aim.figure]
    own, *others = (in_words(winner.method, scores[name], SCORES[name].say) for name in aim.names)
    end = "highest" if aim.highest else "lowest"
    found = " found" * any(cell.sampled for cell in cells)
    verdict = f"Of {among}, the {end} {measure.phrase}{found}{f' with {limits}' * bool(limits)} is {own}"
    sentences = [f"{verdict}, with {cell_name(winner)}."]
    sentences += [
        f"Its {SCORES[name].phrase} is {text}." for name, text in zip(aim.names[1:], others, strict=True)
    ]
    if winner.within_limits in ("unsure", "no"):
        does = "may not" if winner.within_limits == "unsure" else "does not"
        sentences.append(f"It {does} keep to the limits after all.")
    sentences += [on_average(winner), by_the_hour(winner), _cost(cells)] * winner.setup.game.for_money
    more = []
    if tied := [cell for at in search.tied if isinstance(cell := comparison.results[at], Cell)]:
        names = _some([cell_name(cell) for cell in tied])
        if all(cell.method == "exact" for cell in (winner, *tied)):
            more.append(f"It ties with {names}, and costs no more.")
        else:
            more.append(f"These figures cannot tell it apart from {names}.")
        if unsure := sum(cell.within_limits == "unsure" for cell in tied):
            more.append(f"Of those, {unsure:,} may break a limit.")
    elif len(cells) > 1:
        more.append(f"Every other setting is worse{' or breaks a limit' * bool(limits)}.")
    if winner.sampled:
        sessions = words.count(winner.setup.sessions or 0, "fresh session")
        more.append(
            f"The winner's figures come from {sessions} (seed {winner.setup.seed}), so the luck that "
            "helped it win is not in them. Another row may look better by its own luck."
        )
    possible = best_match_blocks(winner) if "win" in winner.figures else best_blocks(winner)
    rest = [Paragraph(" ".join(more))] if more else []
    return [Paragraph(" ".join(filter(None, sentences)), "verdict"), *rest, *possible]


def _cheapest(cells: Sequence[Cell]) -> str:
    """Return which cell costs least by the hour, where all have a pace and none gains."""
    costs = [(cell.cost_per_hour, cell) for cell in cells if cell.cost_per_hour]
    if (
        not 1 < len(costs) == len(cells)
        or not all(float(cost) >= 0 for cost, _ in costs)
        or shows_gains(cells)
    ):
        return ""
    least, cell = min(costs, key=lambda pair: float(pair[0]))
    alike = [cell_name(other) for cost, other in costs if (cost.low or 0) <= (least.high or 0) + 1e-9]
    return f"The cheapest hour of play costs {in_words(cell.method, least, words.mean)}, with {_some(alike)}."


def shows_gains(cells: Sequence[Cell]) -> bool:
    """Tell whether some cell truly gains on average, so that averages are shown as gains, not costs."""
    return any(cell.favours_player and not float(cell.cost) >= 0 for cell in cells)


def _points(gap: float) -> str:
    return f"{round(gap, 2) + 0.0:.2f}"


def _ahead_in_all(cell: Cell) -> Figure | None:
    return cell.visits.figures["ahead"] if cell.visits else None


def _bets(cells: Sequence[Cell], on: object) -> str:
    """Return which systems bet where --on says, as in "flat on black; james-bond on its own bets"."""
    aimed = list(dict.fromkeys(cell.label for cell in cells if cell.setup.uses_on))
    others = list(dict.fromkeys(cell.label for cell in cells if not cell.setup.uses_on))
    if not (aimed and others):
        return f"each on {on if aimed else 'its own bets'}"
    return f"{_some(aimed)} on {on}; {_some(others)} on {'their' if others[1:] else 'its'} own bets"


def _usual_bets(cells: Sequence[Cell]) -> str:
    """Return what each game's systems bet on, as in "black in roulette and banker in baccarat"."""
    setups = [cell.setup for cell in cells if "on" in cell.setup.shown]
    return _some(list(dict.fromkeys(f"{setup.options.on} in {setup.game.name}" for setup in setups)))


def _some(names: Sequence[str], joined: str = "and") -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} others"]
    return words.listed(names, joined)


def _leaders(cells: Sequence[Cell]) -> str:
    main = headline(cells)
    in_order = sorted(cells, key=lambda cell: -(cell.figures[main].value or 0))
    leaders = [cell for cell in in_order if (cell.rank or [1])[0] == 1] or in_order[:1]
    chance = in_words(leaders[0].method, leaders[0].figures[main], words.chance)
    names = _some([cell_name(cell) for cell in leaders])
    if len(cells) == 1:
        return f"The chance of {AIMS[main]} with {names} is {chance}."
    if len(leaders) == 1:
        second = next(cell for cell in in_order if cell is not leaders[0])
        gap = second.behind_best and in_words("simulation", second.behind_best.times(100), _points)
        lead = f" That is {gap} points above {cell_name(second)}." * (second.sampled or leaders[0].sampled)
        return f"The best chance of {AIMS[main]} here is {chance}, with {names}.{lead}"
    if all(cell.method == "exact" for cell in leaders):
        return f"The best chance of {AIMS[main]} here is {chance}, shared by {names}."
    return f"For the best chance of {AIMS[main]} here, these figures cannot separate {names}."


def _cost(cells: Sequence[Cell]) -> str:
    game = cells[0].setup.game
    if not game.for_money:
        return ""
    if any(cell.favours_player for cell in cells):
        premises = [cell.setup.game.words.premise for cell in cells if cell.favours_player]
        some = f"{max(premises)}, some" if any(premises) else "Some"
        gain = "Any average gain comes from them, not from a system."
        return f"{some} bets favour the player at these odds. {gain}"
    if all(cell.setup.fair for cell in cells):
        if len({cell.setup.game.name for cell in cells}) > 1:
            return "These games are fair: over any fixed number of rounds nothing wins or loses on average."
        steps = f"any fixed number of {words.plural(game.words.round)}"
        return f"{game.words.fair} is fair: over {steps} nothing wins or loses on average."
    edges = [cell.setup.game.best_edge(cell.setup.options) or 0 for cell in cells]
    if min(edges) < 0:
        text = "None of these wins on average. Other bets do favour the player."
        name = cells[edges.index(min(edges))].setup.game.name
        return said(text, cure="{command.bets} with {option.game:{name}} shows them.", name=name)
    where = "where it has an edge, " * (0 in edges)
    return (
        f"No system beats the house: {where}every bet loses on average, "
        "and a better chance of winning is paid for in the sessions that lose."
    )


def _marked(cell: Cell, figure: Figure | None, say: Callable[[float], str], estimated: bool) -> str:
    """Return a figure: an estimate as ~value ±margin, and a bounded one as value ±margin.

    `estimated` says that the best cell is, so that every gap from it is an estimate too.
    """
    if figure is None:
        return ""
    value, low, high = figure.value, figure.low, figure.high
    mark = "~" * (cell.sampled or (say is _points and estimated))
    if value is None:
        return "?"
    if low is None or high is None:
        return f"{mark}{say(value)} (no interval)"
    if say is words.chance and 0 < high < words.NEVER:
        return "practically never"
    if high - low < (1e-15 if mark else 1e-9) or (not mark and say(low) == say(high)):
        return say(value)
    margin = max(value - low, high - value) * (100 if say in (words.chance, words.percent) else 1)
    return (
        f"{mark}{say(value)} ±{max(margin, 0.01):,.2f}"
        if margin < 1e9
        else f"{mark}{say(value)} ±{margin:.1g}"
    )


def _key(comparison: Comparison, cells: Sequence[Cell]) -> str:
    counts = sorted({cell.setup.sessions or 0 for cell in cells if cell.sampled})
    methods = {cell.method for cell in cells} | {cell.visits.method for cell in cells if cell.visits}
    sentences = []
    if counts:
        sessions = f"{counts[0]:,} to " * (len(counts) > 1) + words.count(counts[-1], "session")
        within = " within each game" * (len({cell.setup.game.name for cell in cells}) > 1)
        draws = words.plural(cells[0].setup.game.words.draw)
        sentences.append(
            f"~ marks an estimate, with ± covering its 95% interval, from {sessions} "
            f"on the same {draws}{within} (seed {comparison.setup.seed})."
        )
    if comparison.search and len(counts) > 1:
        sentences.append(
            "Settings that fell behind were dropped after fewer sessions, and have wider margins."
        )
    if "bounded" in methods:
        sentences.append("A figure with ± alone is computed, and certain to lie within that much.")
    if methods == {"exact"}:
        sentences.append(f"All figures are {exactly(cell.setup for cell in cells)}.")
    elif methods != {"simulation"}:
        sentences.append("The others are computed, and right to the digits shown.")
    if any(map(gains_by_luck, cells)):
        sentences.append("A gain where no bet favours you is the sample's luck.")
    return " ".join(sentences)

"""What an analysis or a simulation says to people."""

import math
from bisect import bisect_right
from collections.abc import Iterable

from wagerlab.core.figures import Figure
from wagerlab.core.messages import said
from wagerlab.display import words
from wagerlab.display.blocks import Bars, Block, Grid, Heading, Paragraph, height
from wagerlab.display.words import value_and_range
from wagerlab.questions.analyze.endings import ENDINGS, WHOLES, ending_words, shown_endings
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.analyze.usage import usage_blocks
from wagerlab.questions.analyze.verdict import best_match_blocks, verdict_paragraphs
from wagerlab.questions.assumptions import assumption_blocks, exactly, note_blocks
from wagerlab.questions.description import Description
from wagerlab.questions.solve.roulette_text import best_blocks

SIDES = {"ahead": "Leave ahead", "behind": "Leave behind"}
CHANCES = ("goal", "bust", "stop_loss", "time", "quit", *SIDES, *WHOLES)
MATCH = {"win": "Win the match", "draw": "Draw the match", "lose": "Lose the match"}
WORST = {"lowest": "Lowest bankroll", "largest_bet": "Largest bet", "losing_streak": "Longest losing streak"}
MEASURES = {
    "final": "Final bankroll",
    "cost": "Cost",
    "rounds": "Rounds played",
    "wagered": "Amount wagered",
    "peak": "Peak bankroll",
    "drawdown": "Deepest fall from a peak",
    **WORST,
}
_BARS = 8
_SCREEN = 54  # lines
_QUANTILES = "Quantiles: this share of sessions come to the figure or less"


def result_blocks(analysis: Analysis) -> list[Block]:
    """Return the verdict, the assumptions, the figures, the quantiles and, if it fits, a histogram."""
    blocks = [
        *verdict_blocks(analysis),
        *assumption_blocks(analysis.setup),
        *figure_blocks(analysis, brief=True),
        *quantile_blocks(analysis, brief=True),
    ]
    whole = [*blocks, *_histogram(analysis)]
    return whole if height(whole) <= _SCREEN else blocks


def verdict_blocks(analysis: Analysis) -> list[Block]:
    """Return the answer in plain words, how it was found, and the notes."""
    first, *more = verdict_paragraphs(analysis)
    best = best_match_blocks(analysis) if "win" in analysis.figures else best_blocks(analysis)
    answer = [Paragraph(first, "verdict"), *map(Paragraph, more), Paragraph(method(analysis))]
    return [*answer, *best, *note_blocks(analysis.notes), *usage_blocks(analysis.usage)]


def method(analysis: Analysis) -> str:
    """Return how the figures were found."""
    if analysis.method == "exact" and analysis.visits and analysis.visits.method != "exact":
        visits = "Those for the visits are right to the digits shown, or certain to lie in their ranges."
        return f"The figures for one session are {exactly([analysis.setup])}. {visits}"
    if analysis.method == "exact":
        return f"These figures are {exactly([analysis.setup])}."
    if analysis.method == "bounded":
        assumed = ", for the slightly simplified play under Assumptions" * analysis.setup.game.simplified
        return f"These figures are computed, and certain to lie within the ranges shown{assumed}."
    setup, engine = analysis.setup, "compiled engine" if analysis.engine == "compiled" else "plain loop"
    sessions = words.count(setup.sessions or 0, "session")
    text = f"These are estimates from {sessions} (seed {setup.seed}, {engine}), with 95% intervals."
    if abs(float(analysis.cost) - float(analysis.average_loss())) > 0.005 and not setup.fair:
        text += " The cost is the house edge on all wagered, so luck sways it less than the final bankroll."
    return text


def label(setup: Description, name: str) -> str:
    """Return a figure's name for people."""
    if name in ENDINGS or name in WHOLES.values():
        return ending_words(setup, name)[0]
    return {**MATCH, **SIDES, **MEASURES, **setup.game.words.measures}[name]


def worded(analysis: Analysis, name: str) -> tuple[str, str, str]:
    """Return a figure's label, its value and its range, which may be empty."""
    figure, title = analysis.figures[name], label(analysis.setup, name)
    if name == "cost" and analysis.favours_player and (figure.value is None or figure.value < 0):
        figure, title = figure.times(-1), "Gain"
    if name not in MEASURES and 0 < (figure.high or 0) < words.NEVER:
        return title, "practically never", ""
    if name not in MEASURES and 1e-12 < 1 - (figure.low or 0) < words.NEVER:
        return title, "practically always", ""
    return title, *value_and_range(analysis.method, figure, words.mean if name in MEASURES else words.chance)


def figure_blocks(analysis: Analysis, brief: bool = False) -> list[Block]:
    """Return the tables of chances and of averages. `brief` leaves the way there to the quantiles."""
    endings = [ending.name for ending in shown_endings(analysis)]
    chances = [name for name in (*MATCH, *endings, *SIDES) if name in analysis.figures]
    left_out = ("cost", "peak", "drawdown", *WORST) if brief else ()  # the verdict has the cost
    means = [name for name in MEASURES if name in analysis.figures and name not in left_out]
    ranges = "95% interval" if analysis.sampled else "Bounds"
    blocks: list[Block] = []
    for title, column, listed in (
        ("How a session ends, and whether ahead or behind", "Chance", chances),
        ("On average", "Average", means),
    ):
        rows = [worded(analysis, name) for name in listed]
        width = 3 if any(row[2] for row in rows) else 2
        header = ("", column, ranges) if width == 3 else ("", "")
        blocks += [Heading(title), Grid(header, [row[:width] for row in rows])]
    return blocks


def quantile_blocks(analysis: Analysis, brief: bool = False) -> list[Block]:
    """Return the table of quantiles. Those that are not exact have a row of margins under them.

    A `brief` table saves those rows, and ends each row with its widest margin.
    """
    return [Heading(_QUANTILES), _quantile_grid(analysis, MEASURES, brief)]


def worst_blocks(sample: Analysis | None) -> list[Block]:
    """Return the worst on the way from a simulation, to stand beside figures that were computed."""
    heading = Heading("The worst on the way (estimates)")
    if sample is None:
        return [
            heading,
            Paragraph(said("These sessions are too long to simulate. Set a number for {option.rounds}.")),
        ]
    sessions = f"{words.count(sample.setup.sessions or 0, 'session')} (seed {sample.setup.seed})"
    text = f"Unlike the figures above, these are estimates from a quick simulation of {sessions}."
    means = [worded(sample, name) for name in WORST]
    return [
        heading,
        Paragraph(text),
        Grid(("", "Average", "95% interval"), means),
        Paragraph(f"{_QUANTILES}."),
        _quantile_grid(sample, WORST, brief=False),
    ]


def _quantile_grid(analysis: Analysis, names: Iterable[str], brief: bool) -> Grid:
    rows, widest = [], []
    for name in filter(analysis.quantiles.__contains__, names):
        figures = analysis.quantiles[name].values()
        margins = [_margin(figure) for figure in figures]
        rows.append([label(analysis.setup, name), *(_quantile(figure.value) for figure in figures)])
        widest.append(None if None in margins else max(margin or 0 for margin in margins))
        if not brief and (analysis.sampled or widest[-1] != 0):
            rows.append(["  give or take", *map(_quantile, margins)])
    header = ["", *(f"{level:.0%}" for level in analysis.quantiles["final"])]
    if brief and (analysis.sampled or set(widest) != {0}):
        header.append("give or take up to")
        rows = [[*row, _quantile(margin)] for row, margin in zip(rows, widest, strict=True)]
    return Grid(header, rows)


def _quantile(value: float | None) -> str:
    return "?" if value is None else words.money(value)


def _margin(figure: Figure) -> float | None:
    value, low, high = figure.value, figure.low, figure.high
    if value is None or low is None or high is None:
        return None
    return round(max(value - low, high - value), 3)


def _histogram(analysis: Analysis) -> list[Block]:
    final = analysis.distributions["final"]
    pairs = [(v, chance) for v, chance in zip(final.values, final.chances, strict=True) if v is not None]
    if not pairs:
        return []
    groups: dict[int, list[tuple[float, float]]] = {}
    edges = _edges(pairs, analysis.setup.start)
    for pair in pairs:
        groups.setdefault(bisect_right(edges, pair[0]), []).append(pair)
    rows = []
    for group in groups.values():
        low, high, chance = (
            words.money(group[0][0]),
            words.money(group[-1][0]),
            math.fsum(c for _, c in group),
        )
        if chance >= words.NEVER:
            rows.append((low if low == high else f"{low} to {high}", chance, words.chance(chance, 1)))
    sampled = " in the sessions played" * analysis.sampled
    return [Heading(label(analysis.setup, "final") + sampled), Bars(rows)]


def _edges(pairs: list[tuple[float, float]], start: float) -> list[float]:
    """Return round edges for the bars, one of them at the start; the end bars take the thin tails."""
    if len(pairs) <= _BARS:
        return [value for value, _ in pairs]
    below, inner = 0.0, []
    for value, chance in pairs:
        if below + chance > 0.001 and below < 0.995:
            inner.append(value)
        below += chance
    low, high = inner[0], inner[-1]
    least = max((high - low) / _BARS, 0.01)
    width = next(w for n in (1, 2, 2.5, 5, 10) if (w := n * 10 ** math.floor(math.log10(least))) >= least)
    steps = range(math.floor((low - start) / width), math.floor((high - start) / width) + 2)
    return [round(start + step * width, 3) for step in steps]

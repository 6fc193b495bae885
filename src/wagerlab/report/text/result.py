"""What an analysis or a simulation says to people."""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from wagerlab.core.figures import Figure
from wagerlab.report import words
from wagerlab.report.blocks import Bars, Block, Grid, Heading, Paragraph
from wagerlab.report.text.assumptions import ENDINGS, assumption_blocks, note_blocks
from wagerlab.report.text.solve_roulette import best_blocks
from wagerlab.results.analysis import Analysis

CHANCES = {**ENDINGS, "ahead": "Leave ahead", "behind": "Leave behind"}
MEASURES = {
    "final": "Final bankroll",
    "rounds": "Rounds played",
    "wagered": "Amount wagered",
    "peak": "Peak bankroll",
    "drawdown": "Deepest fall from a peak",
}
_BARS = 10


def result_blocks(analysis: Analysis) -> list[Block]:
    """Return the whole answer: the verdict, the assumptions, the figures, the quantiles and a histogram."""
    return [
        *verdict_blocks(analysis),
        *assumption_blocks(analysis.setup),
        *figure_blocks(analysis),
        *quantile_blocks(analysis),
        *_histogram(analysis),
    ]


def verdict_blocks(analysis: Analysis) -> list[Block]:
    """Return the answer in plain words, how it was found, and the notes."""
    answer = [Paragraph(verdict(analysis), "verdict"), Paragraph(method(analysis))]
    return [*answer, *best_blocks(analysis), *note_blocks(analysis.notes)]


def verdict(analysis: Analysis) -> str:
    """Return how often you leave ahead, how often you go bust and what it costs on average."""
    figures = analysis.figures
    ahead, bust = (_how_often(analysis, figures[name]) for name in ("ahead", "bust"))
    opening = f"You leave ahead in {ahead} and go bust in {bust}."
    if not analysis.setup.game.for_money:
        average = in_words(analysis.method, figures["final"], words.mean)
        return f"{opening} The average {analysis.setup.game.words.money} is {average}."
    return f"{opening} {_cost(analysis)}"


def method(analysis: Analysis) -> str:
    """Return how the figures were found."""
    if analysis.method == "exact":
        return "These figures are exact: computed, not sampled."
    if analysis.method == "bounded":
        return "These figures are computed, and certain to lie within the ranges shown."
    setup, engine = analysis.setup, "compiled engine" if analysis.engine == "compiled" else "plain loop"
    sessions = words.count(setup.sessions or 0, "session")
    return f"These are estimates from {sessions} (seed {setup.seed}, {engine}), with 95% intervals."


def label(analysis: Analysis, name: str) -> str:
    """Return a figure's name for people."""
    return {**CHANCES, **MEASURES, **analysis.setup.game.words.measures}[name]


def in_words(method: str, figure: Figure, say: Callable[[float], str]) -> str:
    """Return a figure with its range in brackets, unless it is exact to the digits shown."""
    value, spread = value_and_range(method, figure, say)
    return f"{value} ({spread})" if spread else value


def value_and_range(method: str, figure: Figure, say: Callable[[float], str]) -> tuple[str, str]:
    """Return a figure's value and range in words, given the `method` that found it. The range may be ""."""
    value, low, high = figure.value, figure.low or 0, figure.high
    sampled = method == "simulation"
    if value is None:
        return "no finite value", ""
    if high is None:
        return (say(value), "too few sessions for an interval") if sampled else (f"at least {say(low)}", "")
    if not sampled and say(low) == say(high):
        return say(value), ""
    if method == "exact" and low == 0:
        return f"at most {say(high)}", ""
    if say is words.chance:
        decimals = max(2, min(6, 1 - math.floor(math.log10(max(100 * (high - low), 1e-9))) - 1))
        say = partial(words.chance, decimals=decimals)
    return say(value), f"{say(low)} to {say(high)}"


def figure_blocks(analysis: Analysis) -> list[Block]:
    """Return the tables of chances and of averages."""
    figures, options = analysis.figures, analysis.setup.options
    unset = {name for name in ("goal", "stop_loss") if getattr(options, name) is None}
    unset |= {"time"} if options.rounds is None and not figures["time"].value else set()
    unset |= set() if figures["quit"].value else {"quit"}
    chances = [(name, words.chance) for name in CHANCES if name not in unset]
    means = [(name, words.mean) for name in MEASURES if name in figures]
    ranges = "95% interval" if analysis.sampled else "Bounds"
    blocks: list[Block] = []
    for title, column, listed in (
        ("How a session ends", "Chance", chances),
        ("On average", "Average", means),
    ):
        rows = [(label(analysis, n), *value_and_range(analysis.method, figures[n], say)) for n, say in listed]
        width = 3 if any(row[2] for row in rows) else 2
        header = ("", column, ranges) if width == 3 else ("", "")
        blocks += [Heading(title), Grid(header, [row[:width] for row in rows])]
    return blocks


def quantile_blocks(analysis: Analysis) -> list[Block]:
    """Return the table of quantiles, with a row of margins under those that are not exact."""
    rows = []
    for name in filter(analysis.quantiles.__contains__, MEASURES):
        by_level = analysis.quantiles[name]
        rows.append([label(analysis, name), *(_quantile(figure.value) for figure in by_level.values())])
        if analysis.sampled or any(f.low != f.high for f in by_level.values()):
            rows.append(["  give or take", *map(_margin, by_level.values())])
    levels = [f"{level:.0%}" for level in analysis.quantiles["final"]]
    return [
        Heading("Quantiles: this share of sessions come to the figure or less"),
        Grid(["", *levels], rows),
    ]


def _quantile(value: float | None) -> str:
    return "?" if value is None else words.money(value)


def _margin(figure: Figure) -> str:
    value, low, high = figure.value, figure.low, figure.high
    if value is None or low is None or high is None:
        return "?"
    return words.money(round(max(value - low, high - value), 3))


def _how_often(analysis: Analysis, figure: Figure) -> str:
    value, spread = value_and_range(analysis.method, figure, words.chance)
    return f"{value} {'of ' * ('%' in value)}sessions" + (f" ({spread})" if spread else "")


def _cost(analysis: Analysis) -> str:
    setup, final = analysis.setup, analysis.figures["final"]
    start, cost = setup.start, analysis.cost(12)
    if setup.edge == 0:
        return "A wheel with no zero is fair: over any fixed number of rounds it costs nothing on average."
    if final.high is None:
        return f"The one session played ended with {words.money(final.value or 0)} of {words.money(start)}."
    if (cost.value or 0) < 0:
        average = in_words(analysis.method, final, words.mean)
        return f"By luck these sessions ended with {average} on average; the true average is a loss."
    lost = in_words(analysis.method, cost, words.mean)
    return f"On average a session costs you {lost} of your {words.money(start)}."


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
        rows.append((low if low == high else f"{low} to {high}", chance, words.chance(chance, 1)))
    sampled = " in the sessions played" * analysis.sampled
    return [Heading(label(analysis, "final") + sampled), Bars(rows)]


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

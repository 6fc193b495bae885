"""What an analysis or a simulation says to people."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import Any

from wagerlab.core.setup import ROULETTE
from wagerlab.report import words
from wagerlab.report.blocks import Bars, Block, Grid, Heading, Paragraph
from wagerlab.report.text.assumptions import ENDINGS, assumption_blocks, note_blocks
from wagerlab.report.text.solve_roulette import best_blocks

Document = Mapping[str, Any]

CHANCES = {**ENDINGS, "ahead": "Leave ahead", "behind": "Leave behind"}
MEASURES = {
    "final": "Final bankroll",
    "rounds": "Rounds played",
    "wagered": "Amount wagered",
    "peak": "Peak bankroll",
    "drawdown": "Deepest fall from a peak",
}
_CARD_LABELS = {
    "final": "Final score",
    "rounds": "Cards played",
    "wagered": "Points bet",
    "peak": "Peak score",
}
_BARS = 10


def result_blocks(document: Document) -> list[Block]:
    """Return the whole answer: the verdict, the assumptions, the figures, the quantiles and a histogram."""
    return [
        *verdict_blocks(document),
        *assumption_blocks(document["setup"]),
        *figure_blocks(document),
        *quantile_blocks(document),
        *_histogram(document),
    ]


def verdict_blocks(document: Document) -> list[Block]:
    """Return the answer in plain words, how it was found, and the notes."""
    answer = [Paragraph(verdict(document), "verdict"), Paragraph(method(document))]
    return [*answer, *best_blocks(document), *note_blocks(document)]


def verdict(document: Document) -> str:
    """Return how often you leave ahead, how often you go bust and what it costs on average."""
    figures = document["figures"]
    ahead, bust = (_how_often(document, figures[name]) for name in ("ahead", "bust"))
    opening = f"You leave ahead in {ahead} and go bust in {bust}."
    if document["setup"]["game"] != ROULETTE:
        return f"{opening} The average score is {in_words(document, figures['final'], words.mean)}."
    return f"{opening} {_cost(document)}"


def method(document: Document) -> str:
    """Return how the figures were found."""
    if document["method"] == "exact":
        return "These figures are exact: computed, not sampled."
    if document["method"] == "bounded":
        return "These figures are computed, and certain to lie within the ranges shown."
    setup, engine = document["setup"], "compiled engine" if document["engine"] == "compiled" else "plain loop"
    sessions = words.count(setup["sessions"], "session")
    return f"These are estimates from {sessions} (seed {setup['seed']}, {engine}), with 95% intervals."


def label(document: Document, name: str) -> str:
    """Return a figure's name for people."""
    cards = document["setup"]["game"] != ROULETTE
    return _CARD_LABELS[name] if cards and name in _CARD_LABELS else {**CHANCES, **MEASURES}[name]


def in_words(document: Document, figure: Document, say: Callable[[float], str]) -> str:
    """Return a figure with its range in brackets, unless it is exact to the digits shown."""
    value, spread = value_and_range(document, figure, say)
    return f"{value} ({spread})" if spread else value


def value_and_range(document: Document, figure: Document, say: Callable[[float], str]) -> tuple[str, str]:
    """Return a figure's value and its range in words; the range is empty where there is nothing to add."""
    value, low, high = figure["value"], figure["low"], figure["high"]
    sampled = document["method"] == "simulation"
    if value is None:
        return "no finite value", ""
    if high is None:
        return (say(value), "too few sessions for an interval") if sampled else (f"at least {say(low)}", "")
    if not sampled and say(low) == say(high):
        return say(value), ""
    if document["method"] == "exact" and low == 0:
        return f"at most {say(high)}", ""
    if say is words.chance:
        decimals = max(2, min(6, 1 - math.floor(math.log10(max(100 * (high - low), 1e-9))) - 1))
        return words.chance(
            value, decimals
        ), f"{words.chance(low, decimals)} to {words.chance(high, decimals)}"
    return say(value), f"{say(low)} to {say(high)}"


def figure_blocks(document: Document) -> list[Block]:
    """Return the tables of chances and of averages."""
    figures, setup = document["figures"], document["setup"]
    unset = {name for name in ("goal", "stop_loss") if setup[name] is None}
    unset |= {"time"} if setup["rounds"] == "unlimited" and not figures["time"]["value"] else set()
    unset |= set() if figures["quit"]["value"] else {"quit"}
    chances = [(name, words.chance) for name in CHANCES if name not in unset]
    means = [(name, words.mean) for name in MEASURES if name in figures]
    ranges = "95% interval" if document["method"] == "simulation" else "Bounds"
    blocks: list[Block] = []
    for title, column, listed in (
        ("How a session ends", "Chance", chances),
        ("On average", "Average", means),
    ):
        rows = [(label(document, n), *value_and_range(document, figures[n], say)) for n, say in listed]
        width = 3 if any(row[2] for row in rows) else 2
        header = ("", column, ranges)[:width] if width == 3 else ("", "")
        blocks += [Heading(title), Grid(header, [row[:width] for row in rows])]
    return blocks


def quantile_blocks(document: Document) -> list[Block]:
    """Return the table of quantiles, with how far each may be off where that is anything."""
    rows = []
    for name in filter(document["quantiles"].__contains__, MEASURES):
        by_level = document["quantiles"][name]
        rows.append([label(document, name), *(_quantile(figure["value"]) for figure in by_level.values())])
        if document["method"] == "simulation" or any(f["low"] != f["high"] for f in by_level.values()):
            rows.append(["  give or take", *map(_margin, by_level.values())])
    levels = [f"{float(level):.0%}" for level in document["quantiles"]["final"]]
    return [
        Heading("Quantiles: this share of sessions come to the figure or less"),
        Grid(["", *levels], rows),
    ]


def _quantile(value: float | None) -> str:
    return "?" if value is None else words.money(value)


def _margin(figure: Document) -> str:
    value, low, high = figure["value"], figure["low"], figure["high"]
    return "?" if None in (value, low, high) else words.money(round(max(value - low, high - value), 3))


def _how_often(document: Document, figure: Document) -> str:
    value, spread = value_and_range(document, figure, words.chance)
    return f"{value} {'of ' * ('%' in value)}sessions" + (f" ({spread})" if spread else "")


def _cost(document: Document) -> str:
    setup, final = document["setup"], document["figures"]["final"]
    start = setup["bankroll"]
    if setup["wheel"] == "no-zero":
        return "A wheel with no zero is fair: over any fixed number of rounds it costs nothing on average."
    if final["high"] is None:
        return f"The one session played ended with {words.money(final['value'])} of {words.money(start)}."
    cost = {"value": start - final["value"], "low": start - final["high"], "high": start - final["low"]}
    if document["method"] != "simulation":
        cost = {part: max(0, round(amount, 12)) for part, amount in cost.items()}
    elif cost["value"] < 0:
        average = in_words(document, final, words.mean)
        return f"By luck these sessions ended with {average} on average; the true average is a loss."
    return (
        f"On average a session costs you {in_words(document, cost, words.mean)} of your {words.money(start)}."
    )


def _histogram(document: Document) -> list[Block]:
    final = document["distributions"]["final"]
    pairs = [(value, chance) for value, chance in zip(*final.values(), strict=True) if value is not None]
    if not pairs:
        return []
    groups: dict[int, list[tuple[float, float]]] = {}
    edges = _edges(pairs, document["setup"]["bankroll"])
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
    sampled = " in the sessions played" * (document["method"] == "simulation")
    return [Heading(label(document, "final") + sampled), Bars(rows)]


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

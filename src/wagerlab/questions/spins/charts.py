"""The chart of a wheel's hits."""

import math
import os
from bisect import bisect_left
from dataclasses import replace

from wagerlab.display import chart as c
from wagerlab.display import words
from wagerlab.display.blocks import Bars, Grid, Heading
from wagerlab.display.chart import Area, Axis, Chart, Label, Line, Panel, Points, Shape
from wagerlab.display.page import Page, plain_page
from wagerlab.questions.spins.result import Spins
from wagerlab.questions.spins.significance import at_most
from wagerlab.records.account import Reading

_HUB, _RIM, _EDGE = 0.3, 0.84, 1.0
_POCKETS = {"red": "#c04a00", "black": c.INK, "green": "#007a5a"}


def wheel(result: Spins) -> Chart:
    """Return the hits of each pocket, round the wheel, against what a fair wheel gives."""
    hits, total, expected = [row.hits for row in result.hits], result.count, result.expected_hits
    share = 1 / len(hits)
    counts = range(total + 1)
    low, high = (
        bisect_left(counts, level, key=lambda n: at_most(n, total, share)) for level in (0.025, 0.975)
    )
    least, most = min(low, *hits), max(high, *hits)

    def radius(count: float) -> float:
        return _HUB + (_RIM - 0.04 - _HUB) * (count - least) / (most - least)

    def point(reach: float, pocket: float) -> tuple[float, float]:
        return reach * math.sin(math.tau * share * pocket), reach * math.cos(math.tau * share * pocket)

    def arc(reach: float, first: float, last: float) -> Points:
        steps = math.ceil(3 * abs(last - first))
        return [point(reach, first + (last - first) * step / steps) for step in range(steps + 1)]

    size, tips = len(hits), [point(radius(count), at) for at, count in enumerate(hits)]
    usual = [*arc(radius(high), 0, size), *arc(radius(low), size, 0)]
    shapes: list[Shape] = [
        Area([usual], c.PALE, label=f"usual: {low:,} to {high:,}"),
        Line([arc(radius(expected), 0, size)], c.GREY, 1),
        Line([[point(radius(expected), at), tip] for at, tip in enumerate(tips)], c.BLUE, 2),
        Line([tips], c.BLUE, 0, "o", 5, label="hits"),
        Label(0, 0, f"{Axis().say(round(expected, 1))}\nexpected"),
    ]
    for at, row in enumerate(result.hits):
        pocket = [*arc(_EDGE, at - 0.47, at + 0.47), *arc(_RIM, at + 0.47, at - 0.47)]
        number = Label(*point((_RIM + _EDGE) / 2, at), row.pocket, c.WHITE, size=11.3)
        shapes += [Area([pocket], _POCKETS[row.colour]), number]
    side = Axis(low=-1.01, high=1.01, marks=())
    caption = (
        "Pockets are in wheel order. A dot outside the ring came up more often than expected, and one "
        f"inside it less often: from {min(hits):,} to {words.count(max(hits), 'time')}. On a fair wheel a "
        "pocket stays in the grey band at least 19 times in 20, so one or two outside it are normal."
    )
    return Chart("wheel", "The wheel's hits", caption, [Panel(side, side, shapes, square=True)], c.WIDTH + 20)


def spins_page(found: Spins) -> Page:
    """Return the page of a record of spins, where how it was read takes the place of assumptions."""
    from wagerlab.questions.spins.text import reading_blocks, spins_blocks

    reading = reading_blocks(found.reading, found.wheel)
    blocks = [_hits(found) if isinstance(b, Bars) else b for b in spins_blocks(found) if b not in reading]
    page = plain_page(record_title(found.reading), blocks)
    charts = c.named([wheel(found)], [page.title, f"{found.wheel.capitalize()} wheel"])
    return replace(page, charts=charts, assumptions=[Heading("Assumptions"), *reading[1:]])


def record_title(reading: Reading, noun: str = "spin") -> str:
    source = f" from {os.path.basename(reading.source)}" if reading.source else ""
    return words.count(reading.count, noun) + source


def _hits(found: Spins) -> Grid:
    """Return the hits as a table that is read down its columns."""
    pairs = [(row.pocket, f"{row.hits:,}") for row in found.hits]
    depth = -(-len(pairs) // 3)
    rows = [[text for pair in pairs[at::depth] for text in pair] for at in range(depth)]
    return Grid(["pocket", "hits"] * 3, [row + [""] * (6 - len(row)) for row in rows], "r" * 6)

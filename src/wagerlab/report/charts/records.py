"""Charts of recorded spins: the wheel's hits, and a system's results on them."""

import numpy as np
from matplotlib.patches import Circle, Patch, Wedge
from scipy.special import bdtrik

from wagerlab.report import words
from wagerlab.report.charts import WIDTH, Chart
from wagerlab.report.charts import pen as ink
from wagerlab.report.charts.pen import Pen
from wagerlab.report.text.backtest import wheel_named
from wagerlab.report.text.result import CHANCES, label
from wagerlab.results.backtest import BacktestResult
from wagerlab.results.spins import SpinsResult

_POCKETS = {"red": "#c04a00", "black": ink.INK, "green": "#007a5a"}
_HUB, _RIM, _EDGE = 0.3, 0.84, 1.0


def wheel(result: SpinsResult) -> Chart:
    """Return the hits of each pocket, round the wheel, against what a fair wheel gives."""
    hits, total, expected = [row.hits for row in result.hits], result.count, result.expected_hits
    share = 1 / len(hits)
    low, high = (
        0 if (1 - share) ** total >= level else int(np.ceil(bdtrik(level, total, share)))
        for level in (0.025, 0.975)
    )
    least, most = min(low, *hits), max(high, *hits)

    def radius(count: float) -> float:
        return float(_HUB + (_RIM - 0.04 - _HUB) * (count - least) / (most - least))

    def draw(pen: Pen) -> None:
        axes = pen.axes(grid="")
        axes.set(xlim=(-1.01, 1.01), ylim=(-1.01, 1.01), aspect="equal", xticks=[], yticks=[])
        band = Wedge(
            (0, 0), radius(high), 0, 360, width=radius(high) - radius(low), color=ink.PALE, linewidth=0
        )
        axes.add_artist(band)
        for at, row in enumerate(result.hits):
            angle, half, colour = 90 - 360 * share * at, 180 * share, _POCKETS[row.colour]
            x, y = np.cos(np.radians(angle)), np.sin(np.radians(angle))
            rim = (angle - half, angle + half)
            axes.add_artist(
                Wedge((0, 0), _EDGE, *rim, width=_EDGE - _RIM, facecolor=colour, edgecolor="white")
            )
            middle = (_RIM + _EDGE) / 2
            axes.text(
                middle * x, middle * y, row.pocket, color="white", fontsize=10, ha="center", va="center"
            )
            reach = np.array([radius(expected), radius(row.hits)])
            axes.plot(reach * x, reach * y, "-o", markevery=[1], color=ink.BLUE, linewidth=2, markersize=5)
        ring = Circle((0, 0), radius(expected), fill=False, color=ink.GREY, linewidth=1, zorder=1.5)
        axes.add_artist(ring)
        for y, text in ((0.06, ink.number(round(expected, 1))), (-0.06, "expected")):
            axes.text(0, y, text, color=ink.INK, fontsize=ink.SIZE, ha="center", va="center")
        keys = [(axes.lines[0], "hits"), (Patch(color=ink.PALE), f"usual: {low:,} to {high:,}")]
        pen.legend(keys)

    caption = (
        "Pockets are in wheel order. A dot outside the ring came up more often than expected, and one "
        f"inside it less often: from {min(hits):,} to {words.count(max(hits), 'time')}. On a fair wheel a "
        "pocket stays in the grey band at least 19 times in 20, so one or two outside it are normal."
    )
    return Chart("wheel", "The wheel's hits", caption, draw, WIDTH + 20)


def backtest_charts(result: BacktestResult) -> list[Chart]:
    """Return the charts of a backtest: its running total and, if any finished, its sessions."""
    return [_course(result), *([_beside_chance(result)] if result.sessions else [])]


def _course(result: BacktestResult) -> Chart:
    spins, net = result.course.spins, np.array(list(map(ink.finite, result.course.net)))

    def draw(pen: Pen) -> None:
        axes = pen.axes("Spins", "Won or lost in all")
        for side, colour in ((np.maximum, ink.BLUE), (np.minimum, ink.RED)):
            axes.fill_between(spins, side(net, 0), color=colour, alpha=0.2, linewidth=0)
        axes.plot(spins, net, color=ink.INK, linewidth=1.1)
        axes.axhline(0, color=ink.GREY, linewidth=0.8)
        axes.set_xlim(0, 1.02 * spins[-1])
        ink.ticks(axes.xaxis, whole=True)
        ink.ticks(axes.yaxis)

    caption = (
        "The running total over all sessions, each started with a fresh bankroll. Other spins would differ."
    )
    return Chart("course", "The money, spin by spin", caption, draw)


def _beside_chance(result: BacktestResult) -> Chart:
    seen = result.figures
    fair = {name: row.figure for name, row in result.chance.figures.items()} if result.chance else {}
    names = [name for name in CHANCES if seen[name].value or (name in fair and fair[name].value)]
    series = [
        (seen, "these spins", ink.BLUE, "o", -0.15),
        (fair, wheel_named(result), ink.RED, "D", 0.15),
    ]

    def draw(pen: Pen) -> None:
        axes, keys = pen.axes("Share of sessions", grid="x"), []
        for figures, title, colour, marker, shift in series[: 1 + bool(fair)]:
            places, own = np.arange(len(names)) + shift, [figures[name] for name in names]
            ink.whiskers(axes, places.tolist(), own, across=True, color=colour)
            values = [ink.finite(figure.value) for figure in own]
            keys.append((axes.plot(values, places, marker, color=colour, markersize=6)[0], title))
        ink.name_rows(axes, [label(result.setup, name) for name in names])
        axes.set_xlim(-0.03, 1.03)
        ink.ticks(axes.xaxis, ink.percent, 3)
        pen.legend(keys)

    caption = f"From {words.count(len(result.sessions), 'finished session')}. Lines show 95% intervals."
    return Chart("endings", "How sessions end", caption, draw)

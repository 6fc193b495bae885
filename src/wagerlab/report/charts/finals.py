"""The chart of the final bankroll, with a second scale on which rare results can be seen."""

import math

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from wagerlab.report import words
from wagerlab.report.charts import Chart
from wagerlab.report.charts import pen as ink
from wagerlab.report.charts.bins import binned
from wagerlab.report.charts.pen import Pen
from wagerlab.report.charts.uncertainty import marks_explained
from wagerlab.report.text.result import label
from wagerlab.results.analysis import Analysis
from wagerlab.runs.finals import summed_chance

_SCALE = (
    "all",
    "1 in 10",
    "1 in 100",
    "1 in 1,000",
    "1 in 10,000",
    "1 in 100,000",
    "1 in 1M",
    "1 in 10M",
    "1 in 100M",
    "1 in 1B",
)


def finals(analysis: Analysis) -> Chart:
    """Return the distribution of the final bankroll."""
    start, title = analysis.setup.start, label(analysis.setup, "final")
    bins = binned(vars(analysis.distributions["final"]), start)
    known = [summed_chance(analysis, chance) for chance in bins.chances]
    colours = [ink.RED if behind else ink.BLUE for behind in bins.behind]

    def draw(pen: Pen) -> None:
        plain, magnified = pen.stacked(title)
        for axes in (plain, magnified):
            axes.bar(bins.middles, bins.chances, 0.86 * bins.width, color=colours, linewidth=0)
            ink.whiskers(axes, bins.middles, known, linewidth=0.9)
            axes.axvline(start, color=ink.GREY, linewidth=0.8, linestyle=(0, (4, 3)))
        low, high = min(start, *bins.middles), max(start, *bins.middles)
        plain.set(xlim=(low - 1.2 * bins.width, high + 1.2 * bins.width), ylim=(0, None))
        ink.ticks(plain.yaxis, ink.percent, 4)
        ink.ticks(magnified.xaxis, most=4)
        _magnify(magnified, min(bins.chances[0], max(1e-5, min(bins.chances))))
        pen.legend([(Patch(color=ink.RED), "behind"), (Patch(color=ink.BLUE), "even or ahead")])

    caption = "The chance of each result. The lower panel magnifies the same bars, so that rare ones show."
    worst = analysis.quantiles["final"][0.01]
    if worst.low is not None and worst.high is not None and worst.high < start:
        caption += (
            f" At least 1 session in 100 ends {words.money(round(start - worst.high, 3))} or more down."
        )
    if bins.beyond is not None:
        caption += f" The last bar holds everything from {words.money(round(bins.beyond, 3))} up."
    return Chart(
        "final", f"The {title.lower()}", caption + marks_explained(analysis, "Black marks"), draw, 300
    )


def _magnify(axes: Axes, least: float) -> None:
    decades = min(len(_SCALE) - 1, max(2, math.ceil(0.3 - math.log10(least))))
    marks = range(0, decades + 1, math.ceil(decades / 3))
    axes.set_yscale("log", nonpositive="clip")
    axes.set_ylim(10.0**-decades, 1.3)
    axes.set_yticks([10.0**-mark for mark in marks], [_SCALE[mark] for mark in marks])
    axes.minorticks_off()

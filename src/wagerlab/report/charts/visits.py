"""The chart of the chance of being ahead, by the number of visits."""

from wagerlab.report import words
from wagerlab.report.charts import Chart
from wagerlab.report.charts import pen as ink
from wagerlab.report.charts.pen import Pen
from wagerlab.results.analysis import Visits

_LONG = 200  # visits, past which the axis is logarithmic
_MOST_MARKED = 20


def visits_chart(visits: Visits) -> Chart:
    """Return the chance of being ahead in all after each number of visits."""
    counts, chances = [point.visits for point in visits.curve], [point.ahead for point in visits.curve]
    low, high = [figure.low or 0 for figure in chances], [figure.high or 0 for figure in chances]

    def draw(pen: Pen) -> None:
        axes = pen.axes("Visits", "Ahead in all")
        axes.fill_between(counts, low, high, color=ink.SKY, alpha=0.5, linewidth=0)
        marker = "o" if len(counts) <= _MOST_MARKED else ""
        values = [figure.value or 0 for figure in chances]
        axes.plot(counts, values, color=ink.BLUE, linewidth=1.8, marker=marker, markersize=3.5, clip_on=False)
        axes.set_ylim(0, 1.02)
        ink.ticks(axes.yaxis, ink.percent)
        if visits.count > _LONG:
            marks = [10**power for power in range(len(str(visits.count)))]
            axes.set_xscale("log")
            axes.set_xticks(marks, list(map(ink.number, marks)))
            axes.minorticks_off()
        else:
            axes.set_xlim(0, 1.02 * visits.count + 0.2)
            ink.ticks(axes.xaxis, whole=True)

    first, last = (words.in_words(visits.method, chances[at], words.chance) for at in (0, -1))
    caption = f"The chance that all your visits so far add up to a gain: {first} after one"
    caption += f", and {last} after {visits.count:,}." if visits.count > 1 else "."
    if visits.method == "simulation":
        caption += " The pale band shows 95% intervals."
    elif any(most - least > 1e-3 for least, most in zip(low, high, strict=True)):
        caption += " The pale band shows certain bounds."
    return Chart("visits", "The chance of being ahead, by the number of visits", caption, draw)

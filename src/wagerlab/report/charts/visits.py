"""The chart of the chance of being ahead, by the number of visits."""

from wagerlab.report.charts import Chart
from wagerlab.report.charts import pen as ink
from wagerlab.report.charts.pen import Pen
from wagerlab.report.text.verdict import visits_caption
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

    return Chart("visits", "The chance of being ahead, by the number of visits", visits_caption(visits), draw)

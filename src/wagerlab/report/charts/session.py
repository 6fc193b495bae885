"""Charts of one system's sessions: how they end, the bankroll on the way, and how long they last."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from wagerlab.core.figures import Figure
from wagerlab.report import words
from wagerlab.report.charts import Chart
from wagerlab.report.charts import pen as ink
from wagerlab.report.charts.finals import finals
from wagerlab.report.charts.pen import Pen
from wagerlab.report.charts.uncertainty import marks_explained
from wagerlab.report.charts.visits import visits_chart
from wagerlab.report.text.assumptions import ENDINGS
from wagerlab.report.text.result import label
from wagerlab.results.analysis import Analysis, Course, Fan
from wagerlab.runs.finals import summed_chance

_COLOURS = {"goal": ink.BLUE, "bust": ink.RED, "stop_loss": ink.ORANGE, "time": ink.SKY, "quit": ink.PURPLE}
_BANDS = (
    (0.01, 0.99, "#e3eff8", "98%"),
    (0.05, 0.95, "#bcd9ee", "90%"),
    (0.25, 0.75, "#82b8df", "50%"),
)
_STEPS = 300


def session_charts(analysis: Analysis, course: Course) -> list[Chart]:
    """Return the charts of an analysis or a simulation."""
    visits = [visits_chart(analysis.visits)] if analysis.visits else []
    return [endings(analysis), *visits, fan(analysis, course), finals(analysis), survival(analysis)]


def endings(analysis: Analysis) -> Chart:
    """Return the chance of each way for a session to end."""
    figures, setup = analysis.figures, analysis.setup
    names = [name for name in ENDINGS if figures[name].value or name == "bust" or setup.shown.get(name)]
    names += ["ahead", "behind"]
    labels = {name: label(analysis.setup, name) for name in names}

    def draw(pen: Pen) -> None:
        axes = pen.axes(grid="")
        places = [at + 0.5 * (name not in ENDINGS) for at, name in enumerate(names)]
        colours = [_COLOURS.get(name, "#9aa4b1") for name in names]
        axes.barh(places, 1, 0.3, color="#f0f2f5")
        axes.barh(places, [figures[name].value or 0 for name in names], 0.3, color=colours)
        ink.whiskers(axes, places, [figures[name] for name in names], across=True, marker="|", markersize=7)
        for place, name in zip(places, names, strict=True):
            said = words.in_words(analysis.method, figures[name], words.chance)
            if len(said) + len(labels[name]) > 52:
                said = f"at most {words.chance(figures[name].high or 0)}"
            axes.text(0, place - 0.24, labels[name], color=ink.INK, fontsize=ink.SIZE)
            axes.text(1, place - 0.24, said, color=ink.INK, fontsize=ink.SIZE, ha="right", in_layout=False)
        axes.set(xlim=(-0.005, 1.005), ylim=(places[-1] + 0.3, -0.7), xticks=[], yticks=[])

    caption = "Each session ends in one of the coloured ways. The grey bars compare its end with its start."
    return Chart("endings", "How sessions end", caption + marks_explained(analysis, "Black marks"), draw)


def fan(analysis: Analysis, course: Course) -> Chart:
    """Return the bankroll's quantiles round by round, with a few sample sessions."""
    setup, bands, paths = analysis.setup, course.fan, course.paths
    rounds, sampled = bands.rounds, bands.sessions
    levels = {level: np.array(list(map(ink.finite, row))) for level, row in bands.quantiles.items()}
    shown = [band for band in _BANDS if not sampled or sampled * band[0] >= 1]
    money, step = setup.game.words.money, setup.game.words.round

    def draw(pen: Pen) -> None:
        axes = pen.axes(f"{words.plural(step).capitalize()} played", money.capitalize())
        for low, high, colour, _ in shown:
            axes.fill_between(rounds, levels[low], levels[high], color=colour, linewidth=0)
        for path in paths:
            amounts = list(map(ink.finite, path.bankroll))
            axes.plot(path.rounds, amounts, color=ink.INK, linewidth=0.6, alpha=0.75)
            if path.ended:
                axes.plot(path.rounds[-1:], amounts[-1:], "o", color=ink.INK, markersize=3.5, zorder=5)
        (median,) = axes.plot(rounds, levels[0.5], color=ink.RED, linewidth=2, zorder=3)
        axes.axhline(setup.start, color=ink.GREY, linewidth=0.8, linestyle=(0, (4, 3)))
        if sampled:
            _sampling_error(axes, bands, [0.5, *(shown[-2][:2] if len(shown) > 1 else ())])
        bottom, top = levels[0.01].min(), levels[0.99].max()
        seen = [ink.finite(amount) for path in paths for amount in path.bankroll]
        reach = (top - bottom) or np.inf  # a sample session may soar far above everything else
        bottom, top = max(min(bottom, *seen), bottom - reach), min(max(top, *seen), top + reach / 2)
        margin = 0.04 * (top - bottom) or 0.1 * top
        axes.set(xlim=(0, 1.02 * max(1, rounds[-1])), ylim=(bottom - margin, top + margin))
        ink.ticks(axes.xaxis, whole=True)
        ink.ticks(axes.yaxis)
        keys: list[tuple[Any, str]] = [(Patch(color=colour), share) for _, _, colour, share in shown[::-1]]
        pen.legend([(median, "median"), *keys, (Line2D([], [], color=ink.INK, linewidth=0.8), "sample")], 5)

    caption = (
        "The bands hold the middle shares of sessions; one that has ended stays where it left off. "
        * bool(shown)
    )
    caption += f"Thin lines follow {words.count(len(paths), 'sample session')}, and a dot marks an end."
    if sampled:
        caption += f" Estimated from {words.count(sampled, 'simulated session')}"
        caption += "; upright marks are 95% intervals." if sampled >= 8 else ", too few for an interval."
    elif analysis.method == "bounded":
        caption += (
            f" The bands leave out sessions with a total chance of {words.chance(analysis.dropped or 0)}."
        )
    if course.cut:
        caption += f" Some sessions go on past the {words.count(rounds[-1], step)} shown."
    return Chart("fan", f"The {money} over time", caption, draw)


def survival(analysis: Analysis) -> Chart:
    """Return the chance of still playing in each round."""
    lengths, step = analysis.distributions["rounds"], analysis.setup.game.words.round
    values, ended = np.array(lengths.values, float), np.cumsum([0, *lengths.chances])
    limit = analysis.setup.options.rounds
    last = values[min(len(values) - 1, int(np.searchsorted(ended[1:], 0.999)))] if len(values) else 1
    last = max(1, last if limit is None or ended[-1] < 0.999 else min(limit, last * 1.05 + 1))
    rounds = np.unique(np.linspace(0, last, _STEPS + 1).round())
    left = np.clip(1 - ended[np.searchsorted(values, rounds)], 0, 1)
    known = [summed_chance(analysis, max(0, chance - (analysis.dropped or 0))) for chance in left]

    def draw(pen: Pen) -> None:
        axes = pen.axes(step.capitalize(), "Still playing")
        low, high = [figure.low or 0 for figure in known], [figure.high or 0 for figure in known]
        if analysis.method != "exact":
            axes.fill_between(rounds, low, high, step="pre", color=ink.SKY, alpha=0.5, linewidth=0)
        axes.step(rounds, left, where="pre", color=ink.BLUE, linewidth=1.8, clip_on=False)
        axes.set(xlim=(0, 1.02 * last), ylim=(0, 1.02))
        ink.ticks(axes.xaxis, whole=True)
        ink.ticks(axes.yaxis, ink.percent)

    caption = f"The chance that a session is still going in each {step}."
    if (half := analysis.quantiles["rounds"][0.5].value) is not None and half != limit:
        about = "about " * (analysis.method != "exact")
        caption += f" At least half are over after {about}{words.count(int(half), step)}."
    caption += marks_explained(analysis, "The edges of any pale band")
    return Chart("survival", "The chance of still playing", caption, draw)


def _sampling_error(axes: Axes, bands: Fan, levels: list[float]) -> None:
    assert bands.low and bands.high
    places = sorted({round(share * (len(bands.rounds) - 1)) for share in (0.25, 0.5, 0.75, 1)})
    for level in levels:
        figures = [Figure(None, bands.low[level][at], bands.high[level][at]) for at in places]
        colour = ink.RED if level == 0.5 else ink.BLUE
        ink.whiskers(
            axes, [bands.rounds[at] for at in places], figures, color=colour, marker="_", markersize=5
        )

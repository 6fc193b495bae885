"""Charts of one system's sessions: how they end, the bankroll on the way, and how long they last."""

import math
from functools import cache, partial
from typing import Any

import numpy as np

from wagerlab.core.figures import Figure
from wagerlab.core.money import TICKS
from wagerlab.display import chart as c
from wagerlab.display import words
from wagerlab.display.bins import binned
from wagerlab.display.chart import Area, Axis, Chart, Label, Line, Panel, Shape, box, points, whiskers
from wagerlab.display.curves import Curves, Series
from wagerlab.display.page import Page
from wagerlab.games.house import as_rules
from wagerlab.questions.analyze import text as result
from wagerlab.questions.analyze.course import course_of
from wagerlab.questions.analyze.endings import shown_endings
from wagerlab.questions.analyze.figures import summed_chance
from wagerlab.questions.analyze.result import Analysis, Course, Visits
from wagerlab.questions.analyze.text import label
from wagerlab.questions.analyze.verdict import visits_caption
from wagerlab.questions.assumptions import assumption_blocks, rule_blocks
from wagerlab.questions.description import Description
from wagerlab.questions.recipe import chosen
from wagerlab.questions.run import Run

_COLOURS = {"goal": c.BLUE, "time": c.SKY, "quit": c.GREEN, "short": c.PURPLE}
_COLOURS |= dict.fromkeys(("bust", "broke"), c.RED)
_COLOURS |= dict.fromkeys(("stop_loss", "at_stop", "before_stop"), c.ORANGE)
_BANDS = ((0.01, 0.99, "#e3eff8", "98%"), (0.05, 0.95, "#bcd9ee", "90%"), (0.25, 0.75, "#82b8df", "50%"))
_START = partial(Line, colour=c.GREY, width=0.8, dashed=True)
_STEPS = 300
_LONG = 200  # visits, past which the axis is logarithmic


def about(setup: Description) -> list[str]:
    """Return a system's name and its set-up in short phrases, leaving out most of what is usual."""
    shown, game = setup.shown, setup.game
    main = {name: shown.get(name) for name in ("wheel", "bankroll", "unit") if game.for_money}
    options = {**main, "rounds": shown.get("rounds"), **chosen(shown, game), "game": None}
    wheel = "" if game.layout else str(options.pop("wheel", None) or "").capitalize()
    phrases = [f"{wheel} {game.words.title}".strip()]
    house = as_rules(options.pop("house", None))
    phrases += [rule.words(rule.value(house[rule.name])) for rule in game.house_rules if rule.name in house]
    for name, value in [*setup.set.items(), *options.items()]:
        if value is not None and name not in ("sessions", "seed"):
            text = f"{value:,}" if type(value) in (int, float) else words.value_text(value)
            phrases.append(
                f"{words.plural(game.words.round) if name == 'rounds' else name.replace('_', ' ')} {text}"
            )
    return [setup.name, *phrases]


def endings(analysis: Analysis) -> Chart:
    """Return the chance of each way for a session to end."""
    names = [
        *(ending.name for ending in shown_endings(analysis)),
        *filter(analysis.figures.get, result.SIDES),
    ]
    figures, labels = (
        [analysis.figures[name] for name in names],
        [label(analysis.setup, name) for name in names],
    )
    shapes: list[Shape] = []
    for at, (name, figure, title) in enumerate(zip(names, figures, labels, strict=True)):
        y = at + 0.5 * (name in result.SIDES)
        _, value, spread = result.worded(analysis, name)
        said = f"{value} ({spread})" if spread else value
        if c.width(f"{title}   {said}") > c.WIDTH:
            said = f"about {value}" if figure.low else f"at most {words.chance(figure.high or 0)}"
        shapes += [
            Area([box(0, 1, y - 0.15, y + 0.15)], "#f0f2f5"),
            Area(
                [box(0, figure.value, y - 0.15, y + 0.15)] if figure.value else [],
                _COLOURS.get(name, "#9aa4b1"),
            ),
            Line(whiskers([y], [figure], across=True), width=1.2, marker="|", size=7),
            Label(0, y - 0.42, title, align=0),
            Label(1, y - 0.42, said, align=2),
        ]
    panel = Panel(c.BARE, Axis(low=y + 0.3, high=-0.6, marks=()), shapes)
    series = Series("", range(len(names)), figures, [analysis.sampled] * len(names))
    curves = Curves(Axis(), Axis("Share of sessions", percent=True), [series], labels)
    caption = "Each session ends in one of the coloured ways. The grey bars compare its end with its start."
    caption += marks_explained(analysis, "Black marks")
    return Chart("endings", "How sessions end", caption, [panel], max(c.HEIGHT, 33 * len(names)), curves)


def fan(analysis: Analysis, course: Course) -> Chart:
    """Return the bankroll's quantiles round by round, with a few sample sessions."""
    setup, bands, paths = analysis.setup, course.fan, course.paths
    rounds, sampled = bands.rounds, bands.sessions
    levels = {level: points(rounds, row) for level, row in bands.quantiles.items()}
    shown = [band for band in _BANDS if not sampled or sampled * band[0] >= 1]
    money, step = setup.game.words.money, setup.game.words.round
    samples, end = [points(path.rounds, path.bankroll) for path in paths], 1.02 * max(1, rounds[-1])

    def figures(level: float) -> list[Figure]:
        rows = (
            part[level]
            for part in (bands.quantiles, bands.low or bands.quantiles, bands.high or bands.quantiles)
        )
        return list(map(Figure, *rows))

    bottom, top = min(y for _, y in levels[0.01]), max(y for _, y in levels[0.99])
    seen = [setup.start, *(y for sample in samples for _, y in sample)]
    reach = (top - bottom) or math.inf  # a sample session may soar far above everything else
    bottom, top = max(min(bottom, *seen), bottom - reach), min(max(top, *seen), top + reach / 2)
    margin = 0.04 * (top - bottom) or 0.1 * top or 1
    ends = [sample[-1] for sample, path in zip(samples, paths, strict=True) if path.ended]
    shapes: list[Shape] = [
        *(
            Area([[*levels[low], *reversed(levels[high])]], colour, label=share)
            for low, high, colour, share in shown
        ),
        _START([[(0, setup.start), (end, setup.start)]]),
        Line(samples, "#4a5360", 0.6, label="sample" * bool(paths)),
        Line([levels[0.5]], c.RED, 2, label="median"),
        Line([[(x, y) for x, y in ends if bottom <= y <= top]], width=0, marker="o", size=3.5),
    ]
    places = sorted({round(share * (len(rounds) - 1)) for share in (0.25, 0.5, 0.75, 1)})
    for level in (0.5, *(shown[-2][:2] if len(shown) > 1 else ())):
        known = figures(level)
        spans = whiskers([rounds[at] for at in places], [known[at] for at in places])
        shapes.append(Line(spans, c.RED if level == 0.5 else c.BLUE, 1.2, "_", 5))
    x = Axis(f"{words.plural(step).capitalize()} played", 0, end, whole=True)
    panel = Panel(x, Axis(money.capitalize(), bottom - margin, top + margin, grid=True), shapes)
    median = Series("", rounds, figures(0.5), spread=[levels[0.05], levels[0.95]])
    curves = Curves(Axis(x.title, whole=True), Axis(f"Median {money}; 90% dashed"), [median])

    caption = "The bands hold the middle shares of sessions; one that has ended stays where it left off. "
    caption *= bool(shown)
    if paths:
        caption += f"Thin lines follow {words.count(len(paths), 'sample session')}, and a dot marks an end."
    if sampled:
        caption += f" Estimated from {words.count(sampled, 'simulated session')}"
        caption += "; upright marks are 95% intervals." if sampled >= 8 else ", too few for an interval."
    elif analysis.method == "bounded":
        left_out = words.chance(analysis.dropped or 0)
        caption += f" The bands leave out sessions with a total chance of {left_out}."
    if course.cut:
        caption += f" Some sessions go on past the {words.count(rounds[-1], step)} shown."
    return Chart("fan", f"The {money} over time", caption, [panel], curves=curves)


def _at_least(analysis: Analysis, name: str, places: Any) -> Series:
    """Return the chance that a measure reaches each place."""
    found, dropped = analysis.distributions[name], analysis.dropped or 0
    below = np.cumsum([0, *found.chances])[np.searchsorted(list(map(c.finite, found.values)), places)]
    known = cache(partial(summed_chance, analysis))
    figures = [known(min(1, max(0, 1 - chance - dropped))) for chance in below.tolist()]
    return Series("", places.tolist(), figures, stepped=True)


def _most(analysis: Analysis, name: str) -> float:
    """Return what a measure stays within in 999 sessions of 1,000."""
    found = analysis.distributions[name]
    at = int(np.searchsorted(np.cumsum(found.chances), 0.999))
    return c.finite(found.values[min(at, len(found.values) - 1)]) if found.values else 1


def survival_curve(analysis: Analysis) -> Curves:
    """Return the chance of still playing in each round."""
    last, limit = _most(analysis, "rounds"), analysis.setup.options.rounds
    if limit is not None and sum(analysis.distributions["rounds"].chances) >= 0.999:
        last = min(limit, last * 1.05 + 1)
    series = _at_least(analysis, "rounds", np.unique(np.linspace(0, max(1, last), _STEPS + 1).round()))
    along = Axis(analysis.setup.game.words.round.capitalize(), whole=True)
    return Curves(along, Axis("Still playing", percent=True), [series])


def final_curve(analysis: Analysis) -> Curves:
    """Return the chance of ending with at least each amount, which, unlike bars, suits any two systems."""
    last = _most(analysis, "final")
    places = np.array(
        [x for x in map(c.finite, analysis.distributions["final"].values) if x <= last] or [last]
    )
    if len(places) > _STEPS:
        places = np.union1d(np.linspace(places[0], last, _STEPS), [analysis.setup.start])
    series = _at_least(analysis, "final", np.append(places, last + 0.5 / TICKS))
    return Curves(
        Axis(label(analysis.setup, "final")), Axis("Chance of at least this much", percent=True), [series]
    )


def survival(analysis: Analysis) -> Chart:
    """Return the chart of the chance of still playing."""
    step, half = analysis.setup.game.words.round, analysis.quantiles["rounds"][0.5].value
    caption = f"The chance that a session is still going in each {step}."
    if half is not None and half != analysis.setup.options.rounds:
        roughly = "about " * (analysis.method != "exact")
        caption += f" At least half are over after {roughly}{words.count(int(half), step)}."
    caption += marks_explained(analysis, "The edges of any pale band")
    return survival_curve(analysis).chart("survival", "The chance of still playing", caption)


def finals(analysis: Analysis) -> Chart:
    """Return the distribution of the final bankroll."""
    start, title = analysis.setup.start, label(analysis.setup, "final")
    bins = binned(vars(analysis.distributions["final"]), start)
    known, half = [summed_chance(analysis, chance) for chance in bins.chances], 0.43 * bins.width
    x = Axis(title, min(start, *bins.middles) - 3 * half, max(start, *bins.middles) + 3 * half)

    def panel(y: Axis, *labels: str) -> Panel:
        bars = [
            box(at - half, at + half, y.low, max(y.low, size))
            for at, size in points(bins.middles, bins.chances)
        ]
        lost = sum(bins.behind)
        sides = [Area(bars[:lost], c.RED, label=labels[0]), Area(bars[lost:], c.BLUE, label=labels[1])]
        marks = [Line(whiskers(bins.middles, known), width=0.9), _START([[(start, y.low), (start, y.high)]])]
        return Panel(x, y, [*sides, *marks])

    plain = Axis(high=1.05 * max(figure.high or 1 for figure in known), percent=True, grid=True)
    rarest = min(bins.chances[0], max(1e-5, min(bins.chances)))
    decades = min(9, max(2, math.ceil(0.3 - math.log10(rarest))))
    powers = range(0, decades + 1, math.ceil(decades / 3))
    marks = [(10.0**-power, f"1 in {x.say(10**power)}" if power else "all") for power in powers]
    magnified = Axis("", 10.0**-decades, 1.3, marks, log=True, grid=True)

    caption = "The chance of each result. The lower panel magnifies the same bars, so that rare ones show."
    worst = analysis.quantiles["final"][0.01]
    if worst.low is not None and worst.high is not None and worst.high < start:
        down = words.money(round(start - worst.high, 3))
        caption += f" At least 1 session in 100 ends {down} or more down."
    if bins.beyond is not None:
        caption += f" The last bar holds everything from {words.money(round(bins.beyond, 3))} up."
    caption += marks_explained(analysis, "Black marks")
    panels = [panel(plain, "behind", "even or ahead"), panel(magnified, "", "")]
    return Chart("final", f"The {title.lower()}", caption, panels, 300, final_curve(analysis))


def visits_chart(visits: Visits) -> Chart:
    """Return the chance of being ahead in all after each number of visits."""
    series = Series("", [point.visits for point in visits.curve], [point.ahead for point in visits.curve])
    along = Axis("Visits", whole=True, log=visits.count > _LONG)
    curves = Curves(along, Axis("Ahead in all", percent=True), [series])
    return curves.chart(
        "visits", "The chance of being ahead, by the number of visits", visits_caption(visits)
    )


def marks_explained(analysis: Analysis, marks: str) -> str:
    """Return a caption's sentence on what the `marks` of uncertainty are, or nothing for an exact result."""
    meaning = {"simulation": "95% intervals", "bounded": "certain bounds"}.get(analysis.method)
    return f" {marks} show {meaning}." if meaning else ""


def result_page(analysis: Analysis, run: Run | None) -> Page:
    """Return the page of an analysis or a simulation. Without the run, no sample sessions can be drawn."""
    setup = analysis.setup
    course = course_of(analysis, run.model) if run else analysis.fan and Course(analysis.fan, [], False)
    over_time = [
        *([visits_chart(analysis.visits)] if analysis.visits else []),
        *([fan(analysis, course)] if course else []),
    ]
    stake = f"with a bankroll of {words.money(setup.start)}"
    if setup.game.layout:
        where = "on" if setup.game.has_wheel or setup.game.words.premise else "at"
        stake = f"{where} {setup.game.words.title}, {stake}"
    how = words.count(setup.sessions, "simulated session") if setup.sessions else analysis.method
    how = "computed" if how == "exact" and setup.game.simplified else how
    return Page(
        f"{setup.name}, {stake if setup.game.for_money else f'at {setup.game.words.title}'}",
        result.verdict_blocks(analysis),
        c.named([endings(analysis), *over_time, finals(analysis), survival(analysis)], [*about(setup), how]),
        [*result.figure_blocks(analysis), *result.quantile_blocks(analysis)],
        [*rule_blocks([setup]), *assumption_blocks(setup)],
    )

"""Charts of recorded spins: the wheel's hits, and a system's results on them."""

from dataclasses import replace

from wagerlab.core.figures import Figure
from wagerlab.display import chart as c
from wagerlab.display import words
from wagerlab.display.chart import Area, Axis, Chart, Line
from wagerlab.display.curves import Curves, Series
from wagerlab.display.page import Page, plain_page
from wagerlab.questions.analyze.charts import about
from wagerlab.questions.analyze.text import CHANCES, label
from wagerlab.questions.assumptions import rule_blocks
from wagerlab.questions.backtest.result import Backtest
from wagerlab.questions.backtest.text import backtest_blocks, logged, predicted_for, shown_figures
from wagerlab.questions.spins.charts import record_title


def backtest_page(found: Backtest) -> Page:
    """Return the page of a backtest, without any trace."""
    record = record_title(found.reading, logged(found))
    page = plain_page(f"{found.setup.name} on {record}", backtest_blocks(replace(found, trace=None)))
    charts = [_course(found), *([_beside_chance(found)] if found.sessions else [])]
    assumptions = [*rule_blocks([found.setup]), *page.assumptions]
    return replace(page, charts=c.named(charts, [*about(found.setup), record]), assumptions=assumptions)


def _course(result: Backtest) -> Chart:
    spins, net = result.course.spins, list(map(c.finite, result.course.net))
    draw = result.setup.game.words.draw
    series = Series("", spins, list(map(Figure.exactly, net)))
    curves = Curves(Axis(words.plural(draw).capitalize(), whole=True), Axis("Won or lost in all"), [series])
    zero = c.points((spins[-1], spins[0]), (0, 0))
    sides = [
        Area([[*c.points(spins, (side(amount, 0) for amount in net)), *zero]], colour, 0.2)
        for side, colour in ((max, c.BLUE), (min, c.RED))
    ]
    panel = replace(
        curves.panel(), shapes=[*sides, Line([zero], c.GREY, 0.8), Line([c.points(spins, net)], width=1.1)]
    )
    caption = (
        "The running total over all sessions, each started with a fresh bankroll. "
        f"Other {words.plural(draw)} would differ."
    )
    return Chart("course", f"The money, {draw} by {draw}", caption, [panel], curves=curves)


def _beside_chance(result: Backtest) -> Chart:
    names = [name for name in shown_figures(result) if name in CHANCES]
    sources = {f"these {words.plural(logged(result))}": [result.figures[name] for name in names]}
    if result.chance:
        sources[predicted_for(result)] = [result.chance.figures[name].figure for name in names]
    series = [Series(title, range(len(names)), own, [False] * len(names)) for title, own in sources.items()]
    labels = [label(result.setup, name) for name in names]
    caption = f"From {words.count(len(result.sessions), 'finished session')}. Lines show 95% intervals."
    curves = Curves(Axis(), Axis("Share of sessions", percent=True), series, labels)
    return curves.chart("endings", "How sessions end", caption)

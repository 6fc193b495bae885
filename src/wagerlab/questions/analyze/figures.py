"""From an engine's summary, which counts ticks, to an analysis in money, with all that follows from it."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from wagerlab.core.figures import Figure, Z
from wagerlab.core.money import TICKS, to_number
from wagerlab.core.session import AMOUNTS
from wagerlab.engine.summary import LEVELS, Summary
from wagerlab.questions.analyze.cost import cost_figures
from wagerlab.questions.analyze.result import Analysis, Distribution, Fan, Quantiles, Typical
from wagerlab.questions.description import Description
from wagerlab.questions.run import Run


def analysis_of(run: Run, command: str, summary: Summary, setup: Description) -> Analysis:
    """Return an engine's summary, which counts ticks, as a result in money."""
    analysis = Analysis(
        command=command,
        method=summary.method,
        setup=setup,
        figures={name: _figure(name, figure) for name, figure in summary.figures.items()},
        spreads={name: _number(name, spread) for name, spread in summary.spreads.items()},
        quantiles={
            name: Quantiles(zip(LEVELS, (_figure(name, figure) for figure in figures), strict=True))
            for name, figures in summary.quantiles.items()
        },
        distributions={
            name: Distribution([_number(name, value) for value in values], chances)
            for name, (values, chances) in summary.distributions.items()
        },
        notes=[*run.notes(never_bets=summary.figures["wagered"].value == 0), *summary.notes],
        dropped=summary.dropped if summary.fan else None,
        fan=_fan(summary.fan) if summary.fan else None,
    )
    left = {name: _figure("final", figure) for name, figure in summary.left.items()}
    analysis = _with_typical(analysis, left, summary.left_ahead)
    if not run.game.for_money:
        return analysis
    cost, share = cost_figures(analysis, run.system)
    hourly = cost.over(hours) if (hours := analysis.hours_played) else None
    return replace(
        analysis, figures={**analysis.figures, "cost": cost}, cost_share=share, cost_per_hour=hourly
    )


def _fan(by_round: Mapping[int, list[int]]) -> Fan:
    quantiles = {level: [to_number(row[k]) for row in by_round.values()] for k, level in enumerate(LEVELS)}
    return Fan(rounds=list(by_round), quantiles=quantiles)


def _number(name: str, value: float | None) -> float | None:
    if value is None or value >= 1e305 or math.isnan(value):
        return None
    if name not in AMOUNTS:
        return value
    return to_number(value) if isinstance(value, int) else value / TICKS


def _figure(name: str, figure: Figure) -> Figure:
    return Figure(_number(name, figure.value), _number(name, figure.low), _number(name, figure.high))


def _with_typical(analysis: Analysis, left: Mapping[str, Figure], ahead: Mapping[str, Figure]) -> Analysis:
    """Return an analysis with what sessions typically come to, and how they fare at its stops.

    `left` and `ahead` are the engine's, for the sessions that stop early: see `Summary`.
    """
    nets, options = net_results(analysis), analysis.setup.options
    stop = float(options.nearest_stop or math.inf)
    if options.hard_stop:  # no loss is larger, although a distribution that was rounded down may say so
        nets = [(max(net, -stop), chance) for net, chance in nets]
    wins = [(net, chance) for net, chance in nets if net > 0]
    losses = [(-net, chance) for net, chance in reversed(nets) if net < 0]
    typical = Typical(
        win=_median(analysis, wins),
        loss=_median(analysis, losses),
        worst_loss=losses[-1][0] if losses else None,
        left=left.get("short"),
        short_ahead=_among(analysis, "short", ahead),
        left_before_stop=left.get("before_stop"),
        before_stop_ahead=_among(analysis, "before_stop", ahead),
    )
    past = min(1.0, math.fsum(chance for net, chance in nets if net < -stop))
    overshoot = summed_chance(analysis, past) if options.nearest_stop else None
    figures = {**analysis.figures, "at_stop": _at_stop(analysis)}
    return replace(analysis, figures=figures, typical=typical, overshoot=overshoot)


def _found(analysis: Analysis, figure: Figure) -> float:
    """Return the chance that was counted or followed, without any allowance for what was not."""
    return (figure.value if analysis.sampled else figure.low) or 0


def _at_stop(analysis: Analysis) -> Figure:
    if not analysis.setup.options.hard_stop:
        return analysis.figures["stop_loss"]
    stopped, early = (_found(analysis, analysis.figures[name]) for name in ("stop_loss", "before_stop"))
    return summed_chance(analysis, 0.0 if math.isclose(stopped, early, rel_tol=1e-12) else stopped - early)


def _among(analysis: Analysis, ending: str, ahead: Mapping[str, Figure]) -> Figure | None:
    """Return the share of an ending's sessions that are ahead, given the chance of both."""
    if ending not in ahead:
        return None
    part, whole = _found(analysis, ahead[ending]), _found(analysis, analysis.figures[ending])
    if sessions := analysis.setup.sessions:
        from wagerlab.engine.simulate.estimates import share

        return share(round(part * sessions), round(whole * sessions))
    dropped = analysis.dropped or 0
    return Figure(part / whole, part / (whole + dropped), (part + dropped) / (whole + dropped))


def net_results(analysis: Analysis) -> list[tuple[float, float]]:
    """Return each amount that a session can win, rising from the worst loss, with its chance.

    A sample with very many amounts has them rounded down, so this cannot give the chance of one exact amount.
    """
    final, start = analysis.distributions["final"], analysis.setup.start
    nets = (math.inf if value is None else round(value - start, 3) for value in final.values)
    return list(zip(nets, final.chances, strict=True))


def summed_chance(analysis: Analysis, chance: float) -> Figure:
    """Return a chance summed from one of a result's distributions, with its bounds or its 95% interval."""
    if sessions := analysis.setup.sessions:
        from wagerlab.engine.simulate.estimates import share

        return share(min(sessions, round(chance * sessions)), sessions)
    high = min(1.0, chance + (analysis.dropped or 0))
    return Figure(chance if analysis.method == "exact" else (chance + high) / 2, chance, high)


def _median(analysis: Analysis, amounts: Sequence[tuple[float, float]]) -> Figure | None:
    """Return the median of some of the sessions. A bound that too few of them are known for is None."""
    below = list(accumulate(chance for _, chance in amounts))
    if not below or not below[-1]:
        return None
    if sessions := analysis.setup.sessions:
        count = below[-1] * sessions
        margin = (Z * math.sqrt(count) + 1) / (2 * count)
    else:
        margin = (analysis.dropped or 0) / (2 * below[-1])

    def at(level: float) -> float | None:
        amount = amounts[bisect_left(below, (level - 1e-12) * below[-1])][0] if 0 < level < 1 else math.inf
        return amount if amount < math.inf else None

    return Figure(at(0.5), at(0.5 - margin), at(0.5 + margin))

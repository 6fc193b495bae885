"""What goes where on the page of each kind of result."""

import os
from collections.abc import Sequence
from dataclasses import replace

from wagerlab.report import words
from wagerlab.report.blocks import Bars, Block, Grid, Heading, Paragraph
from wagerlab.report.page.render import Page
from wagerlab.report.text import result
from wagerlab.report.text.assumptions import assumption_blocks
from wagerlab.results.analysis import Analysis, Course
from wagerlab.results.backtest import BacktestResult
from wagerlab.results.comparison import ComparisonResult
from wagerlab.results.spins import Reading, SpinsResult


def result_page(analysis: Analysis, course: Course) -> Page:
    """Return the page of an analysis or a simulation."""
    from wagerlab.report.charts.session import session_charts

    setup = analysis.setup
    stake = f"with a bankroll of {words.money(setup.start)}"
    if setup.game.layout:
        stake = f"{'on' if setup.game.has_wheel else 'at'} {setup.game.words.title}, {stake}"
    return Page(
        f"{setup.name}, {stake if setup.game.for_money else f'at {setup.game.words.title}'}",
        result.verdict_blocks(analysis),
        session_charts(analysis, course),
        [*result.figure_blocks(analysis), *result.quantile_blocks(analysis)],
        assumption_blocks(setup),
    )


def compare_page(comparison: ComparisonResult) -> Page:
    """Return the page of a comparison."""
    from wagerlab.report.charts.sweep import compare_charts
    from wagerlab.report.text import compare

    names = list(dict.fromkeys(cell.label for cell in comparison.results))
    title = " beside ".join(names) if len(names) <= 2 else f"{len(names):,} systems side by side"
    return Page(
        title + (f", by {' and '.join(comparison.vary)}" if comparison.vary else ""),
        compare.verdict_blocks(comparison),
        compare_charts(comparison),
        [Heading("The figures"), *compare.table_blocks(comparison)],
        compare.shared_blocks(comparison),
    )


def backtest_page(found: BacktestResult) -> Page:
    """Return the page of a backtest, without any trace."""
    from wagerlab.report.charts.records import backtest_charts
    from wagerlab.report.text.backtest import backtest_blocks

    title = f"{found.setup.name} on {_title(found.reading)}"
    page = plain_page(title, backtest_blocks(replace(found, trace=None)))
    return replace(page, charts=backtest_charts(found))


def spins_page(found: SpinsResult) -> Page:
    """Return the page of a record of spins, where how it was read takes the place of assumptions."""
    from wagerlab.report.charts.records import wheel
    from wagerlab.report.text.spins import reading_blocks, spins_blocks

    reading = reading_blocks(found.reading, found.wheel)
    blocks = [_hits(found) if isinstance(b, Bars) else b for b in spins_blocks(found) if b not in reading]
    page = plain_page(_title(found.reading), blocks)
    return replace(page, charts=[wheel(found)], assumptions=[Heading("Assumptions"), *reading[1:]])


def _title(reading: Reading) -> str:
    source = f" from {os.path.basename(reading.source)}" if reading.source else ""
    return words.count(reading.count, "spin") + source


def _hits(found: SpinsResult) -> Grid:
    """Return the hits as a table that is read down its columns."""
    pairs = [(row.pocket, f"{row.hits:,}") for row in found.hits]
    depth = -(-len(pairs) // 3)
    rows = [[text for pair in pairs[at::depth] for text in pair] for at in range(depth)]
    return Grid(["pocket", "hits"] * 3, [row + [""] * (6 - len(row)) for row in rows], "r" * 6)


def plain_page(title: str, blocks: Sequence[Block]) -> Page:
    """Return a page of blocks, with the verdict and the notes first and the assumptions last."""
    opening: list[Block] = []
    details: list[Block] = []
    assumptions: list[Block] = []
    part = opening
    for block in blocks:
        if isinstance(block, Heading):
            part = assumptions if block.text == "Assumptions" else details
        elif part is opening and not isinstance(block, Paragraph):
            part = details
        (opening if isinstance(block, Paragraph) and block.kind == "verdict" else part).append(block)
    return Page(title, opening, (), details, assumptions)

"""What goes where on the page of each kind of result."""

from collections.abc import Mapping, Sequence
from typing import Any

from wagerlab.core.setup import ROULETTE
from wagerlab.report import result, words
from wagerlab.report.assumptions import assumption_blocks
from wagerlab.report.blocks import Block, Heading, Paragraph
from wagerlab.report.page import Page

Document = Mapping[str, Any]


def result_page(document: Document, course: Document) -> Page:
    """Return the page of an analysis or a simulation. `course` has its `fan` and sample `paths`."""
    from wagerlab.report.charts.session import session_charts

    setup = document["setup"]
    stake = f"with a bankroll of {words.money(setup['bankroll'])}"
    return Page(
        f"{setup['name']}, {stake if setup['game'] == ROULETTE else 'at Higher or Lower'}",
        result.verdict_blocks(document),
        session_charts(document, course),
        [*result.figure_blocks(document), *result.quantile_blocks(document)],
        assumption_blocks(setup),
    )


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

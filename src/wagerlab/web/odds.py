"""The workbench's jobs for a worker: a system's figures, its report and its backtest, worded for the page."""

import io
from typing import TYPE_CHECKING

import wagerlab
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.report import words
from wagerlab.report.blocks import Block, Grid, Paragraph
from wagerlab.report.charts.bins import binned
from wagerlab.report.page.markup import to_html
from wagerlab.report.text.assumptions import ENDINGS, assumptions
from wagerlab.report.text.result import CHANCES, MEASURES, label, method
from wagerlab.report.text.solve_roulette import best_blocks
from wagerlab.report.text.verdict import verdict
from wagerlab.report.words import value_and_range
from wagerlab.results.analysis import Analysis, Distribution
from wagerlab.results.document import to_json
from wagerlab.web.documents import command_line
from wagerlab.web.drafts import spelt_out
from wagerlab.web.replies import without_flags
from wagerlab.web.requests import MOST_UPLOAD, Replay, Work

if TYPE_CHECKING:
    from wagerlab.answers.analysis import Result

SEED = 1  # so that simulated figures move with an edit and not with luck
_MOST_UNPACKED = 10 * MOST_UPLOAD


def warm_up(progress: Progress) -> None:
    """Load all that an exact answer needs."""
    system = {"bets": [["red", 1]], "progression": "martingale"}
    figures(Work.model_validate({"system": system, "options": {"rounds": "13"}}), progress)


def figures(work: Work, progress: Progress) -> dict[str, object]:
    """Return all that the page shows of a system's odds."""
    result = _analysed(work, progress)
    analysis = result._record
    setup, found = analysis.setup, analysis.figures
    repeat = {"sessions": setup.sessions, "seed": SEED} if analysis.sampled else {}
    return {
        "name": spelt_out(work.system) if isinstance(work.system, str) else setup.name,
        "method": analysis.method,
        "verdict": verdict(analysis),
        "how": method(analysis),
        "best": [block.text for block in best_blocks(analysis) if isinstance(block, Paragraph)],
        "notes": [without_flags(note.text) for note in analysis.notes],
        "assumptions": dict(assumptions(setup)),
        "figures": {name: _worded(analysis, name) for name in (*CHANCES, *MEASURES) if name in found},
        "endings": [name for name in ENDINGS if found[name].value or (name == "goal" and setup.goal)],
        "start": setup.start,
        "goal": setup.goal,
        "bars": _bars(analysis.distributions["final"], setup.start),
        "command": command_line(work, repeat),
        **to_json(result._course),
    }


def report(work: Work, progress: Progress) -> str:
    """Return the report as one page of HTML."""
    return _analysed(work, progress).to_html()


def backtest(ask: Replay, progress: Progress) -> dict[str, object]:
    """Return what a system did over a file of spins: its words as HTML, and its running total."""
    if len(ask.file.content) > MOST_UPLOAD:
        raise InputError(f"This file is larger than the limit of {MOST_UPLOAD:,} bytes.", "spins")
    file = io.BytesIO(ask.file.content)
    file.name = ask.file.name
    answer = wagerlab.backtest(
        ask.stated(),
        file,
        most_bytes=_MOST_UNPACKED,
        seed=SEED,
        workers=1,
        progress=progress,
        **{**ask.keywords(), **ask.reading.model_dump()},
    )
    opening, *rest = map(_for_the_page, answer._blocks())
    return {"verdict": to_html([opening]), "details": to_html(rest), "course": answer.course}


def _analysed(work: Work, progress: Progress) -> "Result":
    return wagerlab.analyze(work.stated(), seed=SEED, workers=1, progress=progress, **work.keywords())


def _bars(distribution: Distribution, start: float) -> dict[str, object]:
    if not any(distribution.chances):
        return {"width": 1, "list": []}
    bins, listed = binned(vars(distribution), start), []
    for at, chance, behind, span in zip(bins.middles, bins.chances, bins.behind, bins.spans, strict=True):
        amounts = " to ".join(map(words.money, dict.fromkeys(span)))
        text = f"{amounts}: {words.chance(chance)}"
        listed.append({"at": at, "chance": chance, "side": "behind" if behind else "ahead", "text": text})
    return {"width": bins.width, "list": listed}


def _for_the_page(block: Block) -> Block:
    if isinstance(block, Paragraph):
        return Paragraph(without_flags(block.text), block.kind)
    if isinstance(block, Grid):
        return Grid(block.header, [list(map(without_flags, row)) for row in block.rows], block.align)
    return block


def _worded(analysis: Analysis, name: str) -> dict[str, object]:
    figure = analysis.figures[name]
    text, spread = value_and_range(analysis.method, figure, words.chance if name in CHANCES else words.mean)
    return {"label": label(analysis, name), "value": figure.value, "text": text, "range": spread}

"""The workbench's jobs for a worker: a system's figures and its report, worded for the page."""

from dataclasses import replace
from typing import TYPE_CHECKING

import wagerlab
from wagerlab.betting.files import from_data, to_toml
from wagerlab.core.figures import Progress
from wagerlab.report import words
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.report.charts.bins import binned
from wagerlab.report.page.render import render
from wagerlab.report.text.assumptions import ENDINGS, assumptions
from wagerlab.report.text.result import CHANCES, MEASURES, label, method
from wagerlab.report.text.solve_roulette import best_blocks
from wagerlab.report.text.verdict import verdict
from wagerlab.report.words import value_and_range
from wagerlab.results.analysis import Analysis, Distribution
from wagerlab.results.document import to_json
from wagerlab.web.drafts import Draft, spelt_out
from wagerlab.web.requests import Work
from wagerlab.web.rules.sentences import Sentences
from wagerlab.web.wording import without_flags
from wagerlab.web.workbench.cautions import cautions
from wagerlab.web.workbench.system_files import SEED, command_line

if TYPE_CHECKING:
    from wagerlab.answers.analysis import Result


def warm_up(progress: Progress) -> None:
    """Load all that an exact answer needs."""
    system = {"bets": [["red", 1]], "progression": "martingale"}
    figures(Work.model_validate({"system": system, "options": {"rounds": "13"}}), progress)


def figures(work: Work, progress: Progress) -> dict[str, object]:
    """Return the JSON of all that the page shows of a system's odds."""
    result = _analysed(work, progress)
    analysis = result._record
    setup, found = analysis.setup, analysis.figures
    return {
        "name": spelt_out(work.system) if isinstance(work.system, str) else setup.name,
        "rules": _rules(work),
        "method": analysis.method,
        "verdict": verdict(analysis),
        "how": method(analysis),
        "best": [block.text for block in best_blocks(analysis) if isinstance(block, Paragraph)],
        "notes": [*cautions(work, analysis), *(without_flags(note.text) for note in analysis.notes)],
        "assumptions": dict(assumptions(setup)),
        "figures": {name: _worded(analysis, name) for name in (*CHANCES, *MEASURES) if name in found},
        "endings": [name for name in ENDINGS if found[name].value or (name == "goal" and setup.goal)],
        "start": setup.start,
        "goal": setup.goal,
        "bars": _bars(analysis.distributions["final"], setup.start),
        "command": _command(work, analysis),
        **to_json(result._course),
    }


def report(work: Work, progress: Progress) -> str:
    """Return the report as one page of HTML. A system from the editor has its file there."""
    result = _analysed(work, progress)
    if not isinstance(work.system, Draft):
        return result.to_html()
    page, lines = result._page(), to_toml(work.system.to_data()).splitlines()
    file: list[Block] = []
    for title, rows in (("The system's rules", _rules(work)), ("The system, as a file", lines)):
        file += [Heading(title), Grid([""], [[row] for row in rows if row], "l")] if rows else []
    how = "In a terminal, with the workbench's download of the system in the same folder:"
    command = _command(work, result._record)
    return render(replace(page, assumptions=[*file, *page.assumptions], command=command, how=how))


def _rules(work: Work) -> list[str]:
    if not isinstance(work.system, Draft):
        return []
    return Sentences(from_data(work.system.to_data()).make.system).all()


def _command(work: Work, analysis: Analysis) -> str:
    return command_line(work, {"sessions": analysis.setup.sessions, "seed": SEED} if analysis.sampled else {})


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


def _worded(analysis: Analysis, name: str) -> dict[str, object]:
    figure = analysis.figures[name]
    text, spread = value_and_range(analysis.method, figure, words.chance if name in CHANCES else words.mean)
    return {"label": label(analysis, name), "value": figure.value, "text": text, "range": spread}

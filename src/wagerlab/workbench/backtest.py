"""A system played over an uploaded file of spins or other results, worded for the page."""

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

import wagerlab
from wagerlab.betting.files import SystemFileError
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.display.markup import to_html
from wagerlab.workbench.mistakes import Controls
from wagerlab.workbench.odds import Sender, heeding
from wagerlab.workbench.requests import MOST_UPLOAD, WorkOnSpins
from wagerlab.workbench.system_files import SEED

if TYPE_CHECKING:
    from wagerlab.questions.backtest.result import Backtest

CONTROLS = Controls(wheel="Their wheel")
_MOST_UNPACKED = 10 * MOST_UPLOAD


@dataclass(frozen=True)
class ShownBacktest:
    """The verdict and the details as HTML, and the JSON of the running total.

    It is `doubted` if the file may not hold real results of the game.
    """

    verdict: str
    details: str
    course: object
    doubted: bool


def backtest(work: WorkOnSpins, send: Sender) -> ShownBacktest:
    """Return what a system did over the spins, on their own wheel or else, if it must, on the table's."""
    from wagerlab.records.doubts import UNSOUND  # which brings numpy

    if len(work.file.content) > MOST_UPLOAD:
        text = "This file is larger than the limit of {most:,} bytes."
        raise InputError(text, "spins", code="file-too-large", most=MOST_UPLOAD)
    progress = heeding(send)
    try:
        answer = _played(work, work.reading.wheel, progress)
    except SystemFileError:  # a bet on 00, say, where no 00 happens to be among the spins
        if work.reading.wheel or "wheel" not in work.keywords():
            raise
        answer = _played(work, work.keywords()["wheel"], progress)
    opening, *rest = answer._blocks()
    doubted = any(note.code in {*UNSOUND, "unlike-the-game"} for note in answer.notes)
    return ShownBacktest(to_html([opening]), to_html(rest), answer.course, doubted)


def _played(work: WorkOnSpins, wheel: str | None, progress: Progress) -> "Backtest":
    file = io.BytesIO(work.file.content)
    file.name = work.file.name
    options = {**work.session(), **work.reading.model_dump(), "wheel": wheel, "visits": None}
    return wagerlab.backtest(
        work.stated(), file, most_bytes=_MOST_UNPACKED, seed=SEED, workers=1, progress=progress, **options
    )

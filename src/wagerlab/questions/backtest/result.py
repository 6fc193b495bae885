"""What `backtest` finds: a system's sessions over recorded spins, beside what a fair wheel gives."""

from collections.abc import Mapping, Sequence

from wagerlab.core.document import Json, Part, inline, optional
from wagerlab.core.figures import Figure
from wagerlab.core.messages import Note
from wagerlab.display.blocks import Block
from wagerlab.display.page import Page
from wagerlab.questions.analyze.result import SessionFigures
from wagerlab.questions.analyze.usage import Usage
from wagerlab.questions.description import Description
from wagerlab.questions.result import Result
from wagerlab.questions.trace.result import SessionEnd, SpinRound
from wagerlab.records.account import Reading


class Predicted(Part, kw_only=True):
    """A figure on a fair wheel, and the p-value of the record's distance from it, if that can be told."""

    figure: Figure = inline()
    p: float | None
    remarkable: bool | None
    p_under: float | None = optional()  # a bound on a p-value that was too small to measure


class Prediction(Part):
    """The same system's figures on a fair wheel, and the `method` that found them."""

    method: str
    figures: Mapping[str, Predicted]


class Unfinished(Part):
    """The session that the spins ran out on."""

    rounds: int
    final: float
    wagered: float


class RunningTotal(Part):
    """The `net` winnings of all sessions after each of some numbers of `spins`."""

    spins: Sequence[int]
    net: Sequence[float]


class Backtest(Result, SessionFigures, kw_only=True):
    """The `figures` of the finished `sessions`, and what `chance` predicts for them."""

    command: str = "backtest"
    method: str = "backtest"
    setup: Description
    reading: Reading
    figures: Mapping[str, Figure]
    chance: Prediction | None
    net: float
    sessions: Sequence[SessionEnd]
    unfinished: Unfinished | None
    course: RunningTotal
    trace: Sequence[SpinRound] | None = optional()
    rolls_after: Sequence[int] | None = (
        optional()
    )  # after each finished session, to decide the bets that stay
    notes: Sequence[Note]
    usage: Usage | None = optional()  # what each part of a system file does on a fair wheel

    def to_csv(self) -> str:
        """Return the sessions as CSV, with an unfinished one last."""
        from wagerlab.questions.backtest.text import sessions_csv

        return sessions_csv(self)

    def rows(self) -> list[Json]:
        """Return a dict for each finished session, ready for `pandas.DataFrame`."""
        return [{"session": at, **session} for at, session in enumerate(self["sessions"], 1)]

    def _blocks(self) -> list[Block]:
        from wagerlab.questions.backtest.text import backtest_blocks

        return backtest_blocks(self)

    def _page(self) -> Page:
        from wagerlab.questions.backtest.charts import backtest_page

        return backtest_page(self)

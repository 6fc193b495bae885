"""`wagerlab.backtest`: a system over recorded spins, beside what chance predicts."""

from concurrent.futures import Executor
from dataclasses import replace

from wagerlab.answers.answer import Answer, Json
from wagerlab.answers.recipe import Recipe, chosen
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.game_files.layouts import ChangedWheel
from wagerlab.records.backtest import backtested
from wagerlab.records.read.reading import MOST_BYTES, read_spins
from wagerlab.report.blocks import Block
from wagerlab.report.page.contents import backtest_page
from wagerlab.report.page.render import Page
from wagerlab.report.text.backtest import backtest_blocks, sessions_csv
from wagerlab.results.backtest import BacktestResult
from wagerlab.results.document import to_json
from wagerlab.runs.analysis import AnalysisPlan
from wagerlab.runs.catalog import prepare
from wagerlab.runs.parameters import Settings
from wagerlab.runs.run import Run, read_seed


class Backtest(Answer[BacktestResult]):
    """A system's results on recorded spins: the figures, `chance`, `sessions`, `unfinished` and `course`."""

    def to_csv(self) -> str:
        """Return the sessions as CSV, with an unfinished one last."""
        return sessions_csv(self._record)

    def rows(self) -> list[Json]:
        """Return a dict for each finished session, ready for `pandas.DataFrame`."""
        return [{"session": at, **to_json(session)} for at, session in enumerate(self._record.sessions, 1)]

    def _blocks(self) -> list[Block]:
        return backtest_blocks(self._record)

    def _page(self) -> Page:
        return backtest_page(self._record)


def backtest(
    system: object,
    source: object,
    *,
    set: Settings = None,
    column: str | int | None = None,
    sheet: str | int | None = None,
    newest_first: bool | None = None,
    double_zero: str | int | None = None,
    most_bytes: int = MOST_BYTES,
    trace: bool = False,
    seed: int | str | None = None,
    workers: int | str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> Backtest:
    """Play sessions of a system back to back over recorded spins, and compare them with chance.

    Takes what `analyze` takes, and reads `source` as `spins` does, its wheel included. `trace` adds the
    first 10,000 rounds. `seed` repeats a player's own draws and a prediction that has to be simulated.
    """
    found, setup = prepare(system, set, options)
    layout = found.game.layout
    if not found.game.has_wheel:
        if layout:
            text = f"Recorded spins are for roulette, so backtest does not take --game {setup.game}."
            raise InputError(f"{text} Use `wagerlab analyze` for that game.", "game")
        raise InputError(f"{found.name} plays {setup.game}, and recorded spins are for roulette.", "system")
    if isinstance(layout, ChangedWheel) and layout.has_random_odds:
        raise InputError(
            f"{setup.game} has random odds, and a record of spins does not say which were drawn. "
            "backtest takes a changed wheel with fixed odds only; use `wagerlab analyze` for this one.",
            "game",
        )
    if setup.visits:
        text = "A backtest plays as many sessions as the spins allow. Leave out --visits, or use analyze."
        raise InputError(text, "visits")
    plan = AnalysisPlan.of(seed=read_seed(seed), workers=workers, executor=executor, progress=progress)
    wheel = None if options.get("wheel") is None and not layout else setup.wheel
    recording = read_spins(source, column, sheet, newest_first, wheel, double_zero, most_bytes)
    run = Run(found, replace(setup, wheel=recording.wheel))
    result = backtested(run, recording, plan, bool(trace))
    repeated = {**chosen(result.setup.shown, found.game), **recording.options, "seed": result.setup.seed}
    return Backtest(result, Recipe("backtest", [found], repeated, recording.reading.source))

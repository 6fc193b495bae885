"""A backtest: replay the spins, tally the sessions as a simulation does, and compare with chance."""

from functools import cache

from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.figures import Figure, Note
from wagerlab.core.money import to_number
from wagerlab.core.session import Ending
from wagerlab.engine.simulate.estimates import estimate
from wagerlab.engine.simulate.tally import Tally, as_columns
from wagerlab.records.read.reading import Recording
from wagerlab.records.replay import Replay, replayed
from wagerlab.records.significance import ENOUGH_SESSIONS, compared
from wagerlab.results.analysis import Analysis
from wagerlab.results.backtest import BacktestResult, RunningTotal, Unfinished
from wagerlab.results.trace import SessionEnd
from wagerlab.roulette.layout import layout_for
from wagerlab.runs.analysis import AnalysisPlan, analyse_or_simulate
from wagerlab.runs.run import Run
from wagerlab.runs.trace import MOST_ROUNDS

_BATCH = 100_000  # sessions that are tallied at once


def backtested(run: Run, recording: Recording, plan: AnalysisPlan, trace: bool) -> BacktestResult:
    """Return a run's results on the recorded spins. `plan` says how to analyse it for comparison."""
    _refuse_impossible_pockets(run, recording)
    setup = run.described(seed=plan.simulation.seed)
    replay = replayed(run, recording.spins, plan.simulation.seed, trace, plan.simulation.progress)
    notes = [*recording.notes, *run.system.notes, *_cautions(replay)]
    tally = Tally(replay.limits.start)
    for start in range(0, len(replay.finished), _BATCH):
        tally.add(as_columns(replay.finished[start : start + _BATCH]))
    figures, chance = dict.fromkeys([*tally.events, "final", *tally.samples], Figure(None, None, None)), None
    if tally.sessions:
        seen = run.analysis("backtest", estimate(tally), setup)
        figures |= seen.figures
        if predicted := _prediction(run, plan, notes):
            chance = compared(seen, tally, predicted)

    @cache  # a long file has many sessions that end alike
    def session_end(ending: int, rounds: int, final: int) -> SessionEnd:
        return SessionEnd(Ending(ending).label, rounds, to_number(final))

    unfinished = None
    if seat := replay.unfinished:
        unfinished = Unfinished(seat.played, to_number(seat.ticks + seat.refund()), to_number(seat.wagered))
    return BacktestResult(
        setup=setup,
        reading=recording.reading,
        figures=figures,
        chance=chance,
        net=to_number(replay.net),
        sessions=[session_end(record.ending, record.rounds, record.final) for record in replay.finished],
        unfinished=unfinished,
        course=RunningTotal(list(replay.course), list(map(to_number, replay.course.values()))),
        trace=replay.trace,
        notes=notes,
    )


def _refuse_impossible_pockets(run: Run, recording: Recording) -> None:
    layout = layout_for(run.setup)
    possible = {winning.pocket for winning in layout.bins}
    for pocket, hits in zip(layout.pockets, recording.hits, strict=True):
        if hits and pocket not in possible:
            cause = f"The record has {pocket}, which {run.game.name} gives a weight of 0."
            raise InputError(f"{cause} Give it a weight, or use another record.", "game")


def _cautions(replay: Replay) -> list[Note]:
    notes = []
    if not replay.finished:
        text = "The spins ran out before a session ended. Use more spins or shorter sessions."
        notes.append(Note("no-sessions", text))
    elif len(replay.finished) < ENOUGH_SESSIONS:
        notes.append(Note("few-sessions", "So few sessions say little about a system: luck decides them."))
    if replay.trace and len(replay.spins) > MOST_ROUNDS:
        text = f"The trace has the first {MOST_ROUNDS:,} rounds; the figures have all."
        notes.append(Note("trace-cut", text))
    return notes


def _prediction(run: Run, plan: AnalysisPlan, notes: list[Note]) -> Analysis | None:
    """Return the run's analysis, if it can be had, and add what it has to say to the notes."""
    try:
        analysis = analyse_or_simulate(run, plan)
    except WagerlabError as error:
        notes.append(Note("no-prediction", f"What chance predicts could not be worked out. {error}"))
        return None
    notes += [
        Note(note.code, f"About the prediction: {note.text}") for note in analysis.notes if note not in notes
    ]
    return analysis

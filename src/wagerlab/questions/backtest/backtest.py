"""`wagerlab.backtest`: a system over recorded spins, beside what chance predicts."""

from concurrent.futures import Executor
from dataclasses import replace
from functools import cache
from typing import Unpack

from wagerlab.betting.catalog import prepare
from wagerlab.betting.links import unlinked
from wagerlab.betting.parameters import Settings
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.figures import Figure, Progress
from wagerlab.core.messages import Note
from wagerlab.core.money import to_number
from wagerlab.core.session import Ending
from wagerlab.display.words import plural
from wagerlab.engine.simulate.estimates import estimate
from wagerlab.engine.simulate.tally import Tally, as_columns
from wagerlab.games.files.layouts import ChangedWheel
from wagerlab.questions.analyze.figures import analysis_of
from wagerlab.questions.analyze.method import AnalysisPlan, analyse_or_simulate
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.analyze.usage import with_usage
from wagerlab.questions.backtest.draws import Draws, notations_for, of_log, of_spins
from wagerlab.questions.backtest.replay import Replay, replayed
from wagerlab.questions.backtest.result import Backtest, RunningTotal, Unfinished
from wagerlab.questions.options import Options, SystemName
from wagerlab.questions.recipe import Recipe, chosen
from wagerlab.questions.run import Run, read_seed
from wagerlab.questions.spins.significance import ENOUGH_SESSIONS, compared
from wagerlab.questions.trace.result import SessionEnd
from wagerlab.questions.trace.trace import MOST_ROUNDS
from wagerlab.records.reading import MOST_BYTES, read_results, read_spins


def backtest(
    system: SystemName,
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
    **options: Unpack[Options],
) -> Backtest:
    """Play sessions of a system back to back over recorded spins, and compare them with chance.

    Takes what `analyze` takes, and reads `source` as `spins` does, its wheel included. With `game` it is
    a log of that game's results. `trace` adds the first 10,000 rounds.
    `seed` repeats a player's own draws and a prediction that has to be simulated.
    """
    system, options = unlinked(system, options, without=("visits", "wheel"))  # the spins decide those
    found, setup = prepare(system, set, options)
    layout = found.game.layout
    if not found.game.for_money:
        template = "{name} plays {game}, which has no log to play over. Recorded spins are for roulette."
        raise InputError(template, "system", code="not-roulette", name=found.name, game=setup.game)
    if isinstance(layout, ChangedWheel) and layout.has_random_odds:
        raise InputError(
            "{game} has random odds, and a record of spins does not say which were drawn. backtest "
            "takes a changed wheel with fixed odds only; use {command.analyze} for this one.",
            "game",
            code="random-odds",
            game=setup.game,
        )
    if setup.visits:
        text = "A backtest plays as many sessions as the log allows. Leave out {option}."
        raise InputError(text, "visits", code="visits-in-backtest")
    plan = AnalysisPlan.of(seed=read_seed(seed), workers=workers, executor=executor, progress=progress)
    if found.game.has_wheel:
        wheel = None if options.get("wheel") is None and not layout else setup.wheel
        recording = read_spins(source, column, sheet, newest_first, wheel, double_zero, most_bytes)
        run = Run(found, replace(setup, wheel=recording.wheel))
        draws, given = of_spins(run, recording), recording.options
    elif double_zero is not None:
        text = "{option} is for roulette, and {game} has no 00. Leave it out."
        raise InputError(text, "double_zero", code="not-roulette", game=found.game.words.title)
    else:
        run = Run(found, setup)
        log = read_results(source, notations_for(run), column, sheet, newest_first, most_bytes)
        draws, given = of_log(run, log), log.options
    result = with_usage(backtested(run, draws, plan, bool(trace)), run, seed)
    repeated = {**chosen(result.setup.shown, found.game), **given, "seed": result.setup.seed}
    return replace(result, recipe=Recipe("backtest", [found], repeated, draws.reading.source))


_BATCH = 100_000  # sessions that are tallied at once


def backtested(run: Run, draws: Draws, plan: AnalysisPlan, trace: bool) -> Backtest:
    """Return a run's results on a log. `plan` says how to analyse it for comparison."""
    setup = run.described(seed=plan.simulation.seed)
    replay = replayed(run, draws, plan.simulation.seed, trace, plan.simulation.progress)
    notes = [*draws.notes, *run.system.notes, *_cautions(replay, plural(run.game.words.draw))]
    tally = Tally(replay.limits)
    for start in range(0, len(replay.finished), _BATCH):
        tally.add(as_columns(replay.finished[start : start + _BATCH]))
    figures, chance = (
        dict.fromkeys([*tally.events, "at_stop", "final", *tally.samples], Figure(None, None, None)),
        None,
    )
    if tally.sessions:
        seen = analysis_of(run, "backtest", estimate(tally), replace(setup, sessions=tally.sessions))
        figures |= {
            name: figure for name, figure in seen.figures.items() if name != "cost"
        }  # `net` has what was
        if predicted := _prediction(run, plan, notes):
            chance = compared(seen, tally, predicted)

    @cache  # a long file has many sessions that end alike
    def session_end(ending: int, rounds: int, final: int) -> SessionEnd:
        return SessionEnd(Ending(ending).label, rounds, to_number(final))

    unfinished = None
    if seat := replay.unfinished:
        unfinished = Unfinished(seat.played, to_number(seat.ticks + seat.refund()), to_number(seat.wagered))
    return Backtest(
        setup=setup,
        reading=draws.reading,
        figures=figures,
        chance=chance,
        net=to_number(replay.net),
        sessions=[session_end(record.ending, record.rounds, record.final) for record in replay.finished],
        unfinished=unfinished,
        course=RunningTotal(list(replay.course), list(map(to_number, replay.course.values()))),
        trace=replay.trace,
        rolls_after=replay.rolls_after if run.model.bets_stay else None,
        notes=notes,
    )


def _cautions(replay: Replay, draws: str) -> list[Note]:
    notes = []
    if not replay.finished:
        text = "The {draws} ran out before a session ended. Use more {draws} or shorter sessions."
        notes.append(Note("no-sessions", text, draws=draws))
    elif len(replay.finished) < ENOUGH_SESSIONS:
        notes.append(Note("few-sessions", "So few sessions say little about a system: luck decides them."))
    if replay.trace and len(replay.trace) == MOST_ROUNDS < replay.length:
        text = "The trace has the first {most:,} rounds; the figures have all."
        notes.append(Note("trace-cut", text, most=MOST_ROUNDS))
    return notes


def _prediction(run: Run, plan: AnalysisPlan, notes: list[Note]) -> Analysis | None:
    """Return the run's analysis, if it can be had, and add what it has to say to the notes."""
    try:
        analysis = analyse_or_simulate(run, plan)
    except WagerlabError as error:
        text = "What chance predicts could not be worked out. {cause}"
        notes.append(Note("no-prediction", text, cause=error))
        return None
    notes += [
        Note(note.code, "About the prediction: {note}", note=note)
        for note in analysis.notes
        if note not in notes
    ]
    return analysis

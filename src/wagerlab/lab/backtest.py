"""`wagerlab.backtest`: a system over recorded spins, beside what chance predicts."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from wagerlab.answers.answer import DictAnswer
from wagerlab.answers.recipe import Recipe, chosen
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.figures import FORMAT, Figure, Note, Progress
from wagerlab.core.money import TICKS, to_number
from wagerlab.core.session import Ending, Playable, Record
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.estimates import share
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.table.walker import Stuck, TableSession
from wagerlab.engine.trust.audit import require_repeats, with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.records.chance import LEVEL, average, p_of_count, p_of_mean
from wagerlab.records.read.reading import MOST_BYTES, read_spins
from wagerlab.records.replay import Replay
from wagerlab.report.blocks import Block
from wagerlab.report.page.contents import backtest_page
from wagerlab.report.page.render import Page
from wagerlab.report.text.backtest import backtest_blocks, sessions_csv
from wagerlab.results.document import to_json
from wagerlab.results.trace import SpinRound
from wagerlab.runs.analysis import AnalysisPlan, analysed
from wagerlab.runs.catalog import prepare
from wagerlab.runs.parameters import Settings
from wagerlab.runs.run import Run, read_executor, read_seed, read_workers
from wagerlab.runs.trace import MOST_ROUNDS, last_spin

_MEANS = {"final": TICKS, "rounds": 1, "wagered": TICKS, "peak": TICKS, "drawdown": TICKS}
_FEW_SESSIONS = 30
_WORTH_A_TABLE = 100_000  # spins


class Backtest(DictAnswer):
    """A system's results on recorded spins: the figures, `chance`, `sessions`, `unfinished` and `course`."""

    def to_csv(self) -> str:
        """Return the sessions as CSV, with an unfinished one last."""
        return sessions_csv(self._record)

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each finished session, ready for `pandas.DataFrame`."""
        return [{"session": at, **session} for at, session in enumerate(self._document["sessions"], 1)]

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
    if "wheel" not in found.game.options:
        raise InputError(f"{found.name} plays {setup.game}, and recorded spins are for roulette.", "system")
    seed = read_seed(seed)
    where = {"workers": read_workers(workers), "executor": read_executor(executor), "progress": progress}
    recording = read_spins(
        source,
        column=column,
        sheet=sheet,
        newest_first=newest_first,
        wheel=None if options.get("wheel") is None else setup.wheel,
        double_zero=double_zero,
        most_bytes=most_bytes,
    )
    run = Run(found, replace(setup, wheel=recording.wheel))
    rounds: list[SpinRound] = []
    if trace or not (quick := _through_table(run, recording.codes, progress)):
        replay = Replay(found, run.setup, recording.codes, seed)
        replay.run(progress, (lambda session: _recorder(session, replay, rounds)) if trace else None)
    else:
        replay = quick
    notes = [*recording.notes, *_cautions(replay, trace)]
    predicted = _predict(run, seed, where, notes) if replay.finished else None
    figures, comparison = _compare(replay.finished, replay.limits.start, predicted)
    seat = replay.unfinished
    reading = {"column": column, "sheet": sheet, "newest_first": newest_first, "double_zero": double_zero}
    reading["wheel"] = None if options.get("wheel") is None else setup.wheel
    repeated = {**chosen(run.described().shown), **reading, "seed": seed}
    return Backtest(
        {
            "format": FORMAT,
            "command": "backtest",
            "method": "backtest",
            "setup": run.described(seed=seed),
            "reading": recording.reading,
            "figures": figures,
            "chance": predicted and {"method": predicted["method"], "figures": comparison},
            "net": to_number(replay.net),
            "sessions": list(map(_session, replay.finished)),
            "unfinished": seat
            and {
                "rounds": seat.played,
                "final": to_number(seat.ticks + seat.refund()),
                "wagered": to_number(seat.wagered),
            },
            "course": {
                "spins": [spins for spins, _ in replay.course],
                "net": [to_number(ticks) for _, ticks in replay.course],
            },
            **({"trace": rounds} if trace else {}),
            "notes": notes,
        },
        Recipe("backtest", [found], repeated, recording.reading["source"]),
    )


def _through_table(run: Run, codes: bytes, progress: Progress | None) -> Replay | None:
    """Replay a long file through the player's table, unless that cannot be trusted or does not pay."""

    def job(table: StateTable) -> Replay:
        require_repeats(table)
        replay = Replay(run.system, run.setup, codes, 0)
        return replay.run_with(lambda places, seat: TableSession(table, places, seat, len(codes)), progress)

    if len(codes) < _WORTH_A_TABLE:
        return None
    outside_state = OutsideState(run.model.users_code())
    try:
        return with_table(run.model, outside_state, job)
    except (Unexplorable, Stuck):
        outside_state.restore()
        return None


def _recorder(session: Playable, replay: Replay, rounds: list[SpinRound]) -> Callable[[], None] | None:
    def record() -> None:
        if len(rounds) < MOST_ROUNDS:
            rounds.append(last_spin(session, len(replay.finished) + 1))

    return record if len(rounds) < MOST_ROUNDS else None


def _session(record: Record) -> dict[str, Any]:
    return {"ending": Ending(record.ending).label, "rounds": record.rounds, "final": to_number(record.final)}


def _cautions(replay: Replay, trace: bool) -> list[Note]:
    notes = []
    if not replay.finished:
        text = "The spins ran out before a session ended. Use more spins or shorter sessions."
        notes.append(Note("no-sessions", text))
    elif len(replay.finished) < _FEW_SESSIONS:
        notes.append(Note("few-sessions", "So few sessions say little about a system: luck decides them."))
    if trace and len(replay.codes) > MOST_ROUNDS:
        notes.append(
            Note("trace-cut", f"The trace has the first {MOST_ROUNDS:,} rounds; the figures have all.")
        )
    return notes


def _predict(run: Run, seed: int, where: dict[str, Any], notes: list[Note]) -> dict[str, Any] | None:
    """Return the analysis of the same set-up on a fair wheel, adding what it has to say to the notes."""
    try:
        answer = analysed(run, AnalysisPlan.of(seed=seed, **where))
    except WagerlabError as error:
        notes.append(Note("no-prediction", f"What chance predicts could not be worked out. {error}"))
        return None
    notes += [Note(note.code, f"About the prediction: {note.text}") for note in answer.notes]
    return dict(to_json(answer))


def _compare(
    records: Sequence[Record], start: int, predicted: dict[str, Any] | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the observed figures, and for each one the prediction and the p-value of the difference."""
    counts = {ending.label: sum(record.ending == ending for record in records) for ending in Ending}
    counts["ahead"] = sum(record.final > start for record in records)
    counts["behind"] = sum(record.final < start for record in records)
    if not records:
        return {name: Figure(None, None, None).to_dict() for name in (*counts, *_MEANS)}, {}
    samples = {name: [min(getattr(r, name), 10**150) / per for r in records] for name, per in _MEANS.items()}
    observed = {name: share(hits, len(records)) for name, hits in counts.items()}
    observed |= {name: average(values) for name, values in samples.items()}
    comparison: dict[str, Any] = {}
    for name, figure in predicted["figures"].items() if predicted else ():
        if name in counts:
            p = p_of_count(counts[name], len(records), Figure(**figure))
        else:
            p = p_of_mean(samples[name], Figure(**figure), (predicted or {})["distributions"].get(name))
        comparison[name] = {**figure, "p": p}
    # Among many figures one is bound to look odd, so each p-value is multiplied by their number.
    looks = max(1, sum(row["p"] is not None and row["high"] != 0 for row in comparison.values()))
    for row in comparison.values():
        row["p"] = None if row["p"] is None else min(1.0, looks * row["p"])
        row["remarkable"] = None if row["p"] is None else row["p"] <= LEVEL
    return {name: figure.to_dict() for name, figure in observed.items()}, comparison

"""Working out the cells of a comparison: here, in local processes or through an executor."""

import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from wagerlab.core.errors import WagerlabError
from wagerlab.core.figures import Note, Progress
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.parallel.pickling import Unsendable, pack, unpack
from wagerlab.parallel.workers import in_order, places, stop_if_abandoned
from wagerlab.runs.analysis import analysed
from wagerlab.runs.run import Run

Document = dict[str, Any]

_MOST_NUMBERS = 3_000_000  # in the distributions and fans of all cells together
_TRIAL_SECONDS, _WORTH_PROCESSES = 0.4, 1.2  # seconds of work done here, and foreseen
_MOST_PROCESSES = 8  # as an exact analysis may hold some hundred megabytes
_CELLS_AHEAD = 64  # so that one slow cell leaves no worker idle
_MANY_SESSIONS = 20_000


@dataclass(frozen=True)
class Cell:
    """One analysis. `how` has the keywords that all cells share, and `room` the numbers it may keep."""

    run: Run
    how: Mapping[str, Any]
    room: int

    def work(self, **where: Any) -> Document | str:
        """Return the cell's document, or why there is none."""
        outside_state = OutsideState(self.run.model.users_code())
        try:
            result = analysed(self.run, **self.how, **where)
        except WagerlabError as error:
            return str(error)
        finally:
            outside_state.restore()  # so that no cell depends on those that came before it
        return _slimmed(result, self.room)


def work_out(
    runs: Sequence[Run],
    how: Mapping[str, Any],
    workers: int,
    executor: Executor | None,
    progress: Progress | None,
) -> list[Document | str]:
    """Return each run's analysis, or the message of its error."""
    cells = [Cell(run, how, _MOST_NUMBERS // len(runs)) for run in runs]
    done: dict[int, Document | str] = {}

    def report(part: float = 0, whole: float = 1) -> None:
        if progress:
            progress(len(done) + part / whole, len(cells))

    # A few long simulations use the workers better by sharing out their sessions, one cell after another.
    few = len(cells) < (places(executor, workers) if (how["sessions"] or 0) > _MANY_SESSIONS else 2)
    may_spread, began = not few and bool(executor or workers > 1), time.monotonic()
    for at, cell in enumerate(cells):
        left, spent = len(cells) - at, time.monotonic() - began
        if may_spread and (executor or _worth_processes(spent, at, left)):
            may_spread = False
            with closing(_elsewhere(cells, at, executor, min(workers, left, _MOST_PROCESSES))) as outcomes:
                for place, outcome in outcomes:
                    done[place] = outcome
                    report()
        if at not in done:
            done[at] = cell.work(workers=workers, executor=executor, progress=report)
            report()
    return [done[at] for at in range(len(cells))]


def _worth_processes(spent: float, finished: int, left: int) -> bool:
    return (
        left > 1 and spent > _TRIAL_SECONDS and spent / finished * left > _WORTH_PROCESSES
        if finished
        else False
    )


def _elsewhere(
    cells: Sequence[Cell], start: int, executor: Executor | None, workers: int
) -> Generator[tuple[int, Document | str], None, None]:
    """Yield the place and outcome of each cell from `start` on, leaving out those that cannot be sent."""

    def jobs() -> Iterator[tuple[int, bytes]]:
        for at in range(start, len(cells)):
            with suppress(Unsendable):
                packed = pack(cells[at], OutsideState(cells[at].run.model.users_code()).modules)
                yield at, packed

    with closing(in_order(_work_on, jobs(), executor, workers, _CELLS_AHEAD)) as outcomes:
        for at, outcome in outcomes:
            if not isinstance(outcome, Unsendable):
                yield at, outcome
            elif executor:
                yield at, str(outcome)


def _work_on(at: int, packed: bytes) -> tuple[int, Document | str | Unsendable]:
    """Work out a cell on a worker, which starts no processes of its own."""
    stop_if_abandoned()
    try:
        return at, unpack(packed).work(workers=1, progress=stop_if_abandoned)
    except Unsendable as error:
        return at, error


def _slimmed(document: Document, room: int) -> Document:
    """Return the document with a thinner fan and without its longest distributions, as far as it needs."""
    if fan := document.get("fan"):
        length = len(fan["rounds"])
        stride = -(-2 * length * (1 + len(fan["quantiles"])) // room)
        kept = sorted({*range(0, length, stride), length - 1})
        fan["rounds"] = [fan["rounds"][at] for at in kept]
        fan["quantiles"] = {level: [row[at] for at in kept] for level, row in fan["quantiles"].items()}
    if long := [name for name, found in document["distributions"].items() if 4 * len(found["values"]) > room]:
        document["distributions"] |= {name: {"values": [], "chances": []} for name in long}
        text = f"A comparison this large leaves out the distribution of {' and '.join(long)}; analyze has it."
        document["notes"].append(Note("no-distribution", text).to_dict())
    return document

"""Working out the cells of a comparison: here, in local processes or through an executor."""

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from wagerlab.core.errors import WagerlabError
from wagerlab.core.figures import Note, Progress
from wagerlab.engine.surroundings import Surroundings
from wagerlab.lab.analysis import analyze
from wagerlab.lab.runs import Run

Document = dict[str, Any]

_MOST_NUMBERS = 3_000_000  # in the distributions and fans of all cells together


@dataclass(frozen=True)
class Cell:
    """One analysis. `how` has the keywords that all cells share, and `room` the numbers it may keep."""

    run: Run
    how: Mapping[str, Any]
    room: int

    def work(self, **where: Any) -> Document | str:
        """Return the cell's document, or why there is none."""
        system, setup = self.run.system, self.run.setup
        surroundings = Surroundings(self.run.model.users_code())
        try:
            result = analyze(system, set=system.arguments, **self.how, **where, **setup.to_dict())
        except WagerlabError as error:
            return str(error)
        finally:
            surroundings.restore()  # so that no cell depends on those that came before it
        return _slimmed(result._document, self.room)


def work_out(
    runs: Sequence[Run],
    how: Mapping[str, Any],
    workers: int,
    executor: Executor | None,
    progress: Progress | None,
) -> list[Document | str]:
    """Return each run's analysis, or the message of its error."""
    cells = [Cell(run, how, _MOST_NUMBERS // len(runs)) for run in runs]
    time.monotonic()
    return [cell.work(workers=workers, executor=executor) for cell in cells]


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

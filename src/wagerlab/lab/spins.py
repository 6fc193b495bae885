"""Reading a record of spins and testing its wheel for bias."""

from wagerlab.answers.answer import Answer, Json
from wagerlab.answers.recipe import Recipe
from wagerlab.records.examination import examined
from wagerlab.records.read.reading import MOST_BYTES, read_spins
from wagerlab.report.blocks import Block
from wagerlab.report.page.contents import spins_page
from wagerlab.report.page.render import Page
from wagerlab.report.text.spins import spins_blocks
from wagerlab.results.document import to_json
from wagerlab.results.spins import SpinsResult


class Spins(Answer[SpinsResult]):
    """A record: its `wheel`, the `spins` oldest first, the `reading`, `hits`, `bias` and `streaks`."""

    def rows(self) -> list[Json]:
        """Return a dict for each pocket, in the wheel's order, ready for `pandas.DataFrame`."""
        return [{**to_json(row), "expected": self._record.expected_hits} for row in self._record.hits]

    def _blocks(self) -> list[Block]:
        return spins_blocks(self._record)

    def _page(self) -> Page:
        return spins_page(self._record)


def spins(
    source: object,
    *,
    column: str | int | None = None,
    sheet: str | int | None = None,
    newest_first: bool | None = None,
    wheel: str | None = None,
    double_zero: str | int | None = None,
    most_bytes: int = MOST_BYTES,
) -> Spins:
    """Read recorded spins and test the wheel for bias.

    `source` is a path, an open file, a data frame, or a list, array or Series of pockets. The column, the
    sheet, the order and the wheel are found from it unless given. `double_zero` is a number that stands for
    00, and `most_bytes` limits the size of a file, unpacked.
    """
    recording = read_spins(source, column, sheet, newest_first, wheel, double_zero, most_bytes)
    return Spins(examined(recording), Recipe("spins", [], recording.options, recording.reading.source))

"""Reading a record of spins and testing its wheel for bias."""

from typing import Any

from wagerlab.answers.answer import DictAnswer
from wagerlab.answers.recipe import Recipe
from wagerlab.core.figures import FORMAT, Note
from wagerlab.records.bias import examine
from wagerlab.records.read.doubts import UNSOUND
from wagerlab.records.read.reading import MOST_BYTES, read_spins
from wagerlab.records.streaks import streaks
from wagerlab.report.blocks import Block
from wagerlab.report.page.contents import spins_page
from wagerlab.report.page.render import Page
from wagerlab.report.text.spins import spins_blocks
from wagerlab.report.words import count, rough
from wagerlab.roulette.layout import colour, layout_of

_GROSS_BIAS = 30  # a record that would miss a pocket that comes once in so many spins is too short


class Spins(DictAnswer):
    """A record: its `wheel`, the `spins` oldest first, the `reading`, `hits`, `bias` and `streaks`."""

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each pocket, in the wheel's order, ready for `pandas.DataFrame`."""
        return [{**row, "expected": self._document["expected_hits"]} for row in self._document["hits"]]

    def _blocks(self) -> list[Block]:
        return spins_blocks(self._document)

    def _page(self) -> Page:
        return spins_page(self._document)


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
    recording = read_spins(
        source,
        column=column,
        sheet=sheet,
        newest_first=newest_first,
        wheel=wheel,
        double_zero=double_zero,
        most_bytes=most_bytes,
    )
    layout, total = layout_of(recording.wheel), len(recording.codes)
    bias = examine(recording.hits, layout.pockets)
    bias["verdict"] = _verdict(bias, total, recording.notes)
    notes = list(recording.notes)
    if bias["verdict"] == "too-short":
        text = (
            f"With {count(total, 'spin')} the record is too short to tell. Even a pocket that comes once in "
            f"{_GROSS_BIAS} spins takes about {rough(_needed(bias))} of them to stand out."
        )
        notes.append(Note("too-short", text))
    reading = {"column": column, "sheet": sheet, "newest_first": newest_first, "double_zero": double_zero}
    return Spins(
        {
            "format": FORMAT,
            "command": "spins",
            "wheel": recording.wheel,
            "count": total,
            "reading": recording.reading,
            "hits": [
                {"pocket": pocket, "colour": colour(pocket), "hits": hits}
                for pocket, hits in zip(layout.pockets, recording.hits, strict=True)
            ],
            "expected_hits": total / len(layout.pockets),
            "bias": bias,
            "streaks": streaks(recording.codes, layout),
            "notes": [note.to_dict() for note in notes],
            "spins": recording.pockets(),
        },
        Recipe("spins", [], {**reading, "wheel": wheel}, recording.reading["source"]),
    )


def _needed(bias: dict[str, Any]) -> int:
    return int(next(row["spins"] for row in bias["detection"] if row["one_in"] == _GROSS_BIAS))


def _verdict(bias: dict[str, Any], total: int, notes: list[Note]) -> str:
    if any(note.code in UNSOUND for note in notes):
        return "unsound"
    if bias["alarm"]:
        return "uneven"
    return "too-short" if total < _needed(bias) else "no-sign"

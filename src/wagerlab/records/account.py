"""The account of how a log was read, which results pass on to the user."""

from collections.abc import Sequence

from wagerlab.core.document import Part, optional


class Skipped(Part):
    """A piece of a file that was not read as a spin, and its place, such as "line 3"."""

    where: str
    text: str


class Reading(Part, kw_only=True):
    """How a source of spins was read, for the user to check."""

    source: str  # the file's name, or "" if there is none
    form: str  # text, json, spreadsheet or list
    sheet: str | None
    column: str | None
    wheel_from: str  # option or spins, and "" in a game without a wheel
    order: str  # oldest-first or newest-first
    order_from: str  # option, times, title or assumed
    count: int
    first: Sequence[str]
    last: Sequence[str]
    skipped_count: int
    skipped: Sequence[Skipped]  # the first few
    written: str | None = optional()  # in other games: names, dice, totals, multipliers or rolls

from collections.abc import Iterable

from wagerlab.betting.built_ins.labouchere import Labouchere
from wagerlab.core.registry import built_in
from wagerlab.roulette.table import Table


@built_in("cancellation")
class Cancellation(Labouchere):
    """The Labouchère on the line 1, 2, 3, 4, 5, 6, leaving once it is cleared."""

    def __init__(self, table: Table, line: Iterable[int] = (1, 2, 3, 4, 5, 6), repeat: bool = False) -> None:
        super().__init__(table, line, repeat)

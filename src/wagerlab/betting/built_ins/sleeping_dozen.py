from wagerlab.betting.stated import StatedSystem
from wagerlab.core.registry import built_in
from wagerlab.roulette.table import Table


@built_in("sleeping-dozen")
class SleepingDozen(StatedSystem):
    """Wait until a dozen has not come for six spins, then bet 1, 2, 3, 6, 12, 24 ... on it until it does.

    patience: the spins that a dozen must have slept
    """

    file = """
    counters = { patience = 6 }
    bets = "sleeper"
    rules = [
      { if = "win", restart = true },
      { if = "loss and stake < 3", add = 1 },
      { if = "loss", multiply = 2 },
    ]

    [picks]
    sleeper = { from = "dozens", by = "sleeping", at_least = "patience", hold = true }
    """

    def __init__(self, table: Table, patience: int = 6) -> None:
        super().__init__(table, patience=patience)

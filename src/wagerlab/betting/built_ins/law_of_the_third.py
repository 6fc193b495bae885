from wagerlab.betting.stated import StatedSystem
from wagerlab.core.registry import built_in
from wagerlab.roulette.table import Table


@built_in("law-of-the-third", "law-of-thirds")
class LawOfTheThird(StatedSystem):
    """Note the numbers until nine different ones have come, sit out two more spins, bet 1 on each of the nine
    for three spins, and start again.

    numbers: how many different numbers to collect
    pause: the spins to sit out after that
    tries: the spins to bet on them
    """

    may_be_zero = ("pause",)
    file = """
    counters = { numbers = 9, pause = 2, tries = 3, found = 0, since = 0 }
    bets = { noted = "min(1, since + 1 - pause) * floor(found / numbers)" }
    rules = [
      { if = "found < numbers and miss noted", add = { found = 1 }, repick = true },
      { if = "found < numbers" },
      { if = "since + 1 >= pause + tries", restart = true },
      { add = { since = 1 } },
    ]

    [picks]
    noted = { from = "pockets", by = "latest", take = "found", hold = true }
    """

    def __init__(self, table: Table, numbers: int = 9, pause: int = 2, tries: int = 3) -> None:
        super().__init__(table, numbers=numbers, pause=pause, tries=tries)

"""How long `wagerlab compare` takes from start to finish, and how often its search finds the best."""

import os
import sys
from pathlib import Path

from timing import command, row, run

import wagerlab
from wagerlab.betting.catalog import built_ins

BUILT_INS = [name for name, entry in built_ins().items() if entry.game == "roulette"]
CASES = (
    (f"all {len(BUILT_INS)} roulette built-ins", [*BUILT_INS, "--goal", "150", "--table-max", "100"], 15),
    (
        "100-cell Martingale sweep, bankroll by unit",
        ["martingale", "--vary", "bankroll=100..1000:100", "--vary", "unit=1..10"],
        5,
    ),
    (
        "100-cell Martingale sweep, bankroll by maximum",
        ["martingale", "--vary", "bankroll=100..1000:100", "--vary", "table-max=50..500:50", "--goal", "+50"],
        5,
    ),
)
SEARCH = [
    str(Path(__file__).parents[1] / "examples" / "part-loss.toml"),
    *("--vary", "big=2..20:2", "--vary", "small=1..10", "--vary", "rules.2.add.big=1..10"),
    *("--bankroll", "1000", "--goal", "+200", "--rounds", "100", "--best", "goal", "--where", "bust<29%"),
]
# One bet comes 10.54% of the time. Nine others, which never win with it, are only 0.6 points behind.
WEIGHTS = {f"r{number}": 1054 if number == 6 else 994 for number in range(10)}
CLOSE = {"results": WEIGHTS, "bets": {name: {name: 8} for name in WEIGHTS}}


def searches(seeds):
    """Return how many winners were within half a point of the best, and how many intervals held."""
    near = covered = 0
    job = {"game": CLOSE, "vary": {"on": list(WEIGHTS)}, "rounds": 1, "best": "ahead", "workers": 1}
    for seed in range(seeds):  # only a sample has a drawdown, so this limit makes every cell race
        winner = wagerlab.compare("flat", where="drawdown<5", seed=seed, **job).winner
        true = WEIGHTS[winner.varied["on"]] / 10_000
        near += true >= 0.1054 - 0.005
        covered += winner.ahead.low <= true <= winner.ahead.high
    return near, covered


def timed(arguments):
    """Return the seconds that the command took in a fresh process, and its cells."""
    result, seconds, _ = command("compare", *arguments)
    return seconds, result["results"]


def sweeps():
    for name, arguments, target in CASES:
        seconds, cells = timed(arguments)
        alone, same_cells = timed([*arguments, "--workers", "1"])
        if cells != same_cells or any("error" in cell for cell in cells):
            sys.exit(f"{name}: a cell failed, or differs on one core")
        exact = sum(cell["method"] == "exact" for cell in cells)
        row(f"{name} ({exact} exact)", f"{seconds:.1f} s", f"about {target} s")
        row("  with --workers 1", f"{alone:.1f} s", f"{alone / seconds:.1f} times as long")


def search():
    before = os.times()
    seconds, cells = timed(SEARCH)
    simulated = sum(cell["method"] == "simulation" for cell in cells)
    row(f"the best of {len(cells):,} settings ({simulated:,} simulated)", f"{seconds:.1f} s", "about 20 s")
    row("  processor time", f"{sum(os.times()[2:4]) - sum(before[2:4]):.1f} s", "about 40 s")


def accuracy():
    near, covered = searches(40)
    row("winners within half a point of the true best", f"{near} of 40", "38")
    row("intervals that cover the winner's true chance", f"{covered} of 40", "about 38")


if __name__ == "__main__":
    run(sweeps, search, accuracy)

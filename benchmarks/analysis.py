"""Exact analysis: against icepool, as a whole command, and how its time grows."""

import subprocess
import sys

import icepool
from timing import best_of, peak_megabytes, row

from wagerlab import analyze

CASE = {"on": "red", "bankroll": 1000, "unit": 10, "table_max": 500, "goal": 1200, "rounds": 200}


def by_icepool():
    """Return the first reference case's chance of the goal, from a hand-written state machine."""

    def step(bank, stake, won):
        if bank >= 1200 or bank == 0:
            return bank, 0
        bet = min(stake, 500, bank)
        return (bank + bet, 10) if won else (bank - bet, min(2 * stake, 640))

    banks = icepool.Die([(1000, 10)]).map(step, icepool.coin(18, 37), star=True, repeat=200).marginals[0]
    return float(banks.probability(">=", 1200))


def by_wagerlab():
    return analyze("martingale", when_short="all-in", **CASE).goal.value


def dalembert_states(bankroll, rounds):
    """Count the (stake, bankroll) pairs of a d'Alembert, by a search of its own."""
    seen = layer = {(1, bankroll)}
    for _ in range(rounds):
        moves = [((max(1, s - 1), b + s), (s + 1, b - s)) for s, b in layer if s <= b]
        layer = {state for pair in moves for state in pair} - seen
        seen |= layer
    return len(seen)


def main():
    if abs(by_icepool() - by_wagerlab()) > 1e-12:
        sys.exit("icepool and wagerlab disagree")
    theirs, ours = best_of(3, by_icepool), best_of(10, by_wagerlab)
    row("first reference case: icepool, wagerlab", f"{theirs:.2f} s, {1000 * ours:.0f} ms")
    row("  times as fast", f"{theirs / ours:.0f}", "at least 20")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in CASE.items()]
    command = [sys.executable, "-m", "wagerlab", "analyze", "martingale", "--when-short=all-in", *flags]
    seconds = best_of(5, lambda: subprocess.run(command, check=True, capture_output=True))
    row("  as a whole command", f"{seconds:.2f} s", "under 1 s")
    results, measured = [], []
    for bankroll, rounds in ((1000, 1000), (10_000, 1000), (1000, 10_000)):
        options = {"bankroll": bankroll, "rounds": rounds}
        seconds = best_of(2, lambda options=options: results.append(analyze("dalembert", **options)))
        measured.append((options, seconds, results[-1].method))
    memory, first = peak_megabytes(), None
    for options, seconds, method in measured:
        each = seconds / (dalembert_states(**options) * options["rounds"])
        name = "dalembert, bankroll {bankroll:,}, {rounds:,} rounds".format(**options)
        row(f"{name} ({method})", f"{seconds:.2f} s", "" if first else "about 2 s")
        if first:
            row("  time for each state and round, against the first", f"{each / first:.2f}", "at most 1")
        first = first or each
    row("peak memory", f"{memory:.0f} MB", "under 1 GB")


if __name__ == "__main__":
    main()

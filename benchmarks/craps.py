"""The craps table: the three-point Molly beside crapssim's, and how soon three systems are exact."""

import time
from pathlib import Path
from statistics import median

import crapssim
from crapssim.strategy.examples import ThreePointMolly
from timing import command, row, speed

from wagerlab import simulate

EXAMPLES = Path(__file__).parents[1] / "examples" / "craps"
BANKROLL, ROLLS = 2000, 200
EXACT = {"pass-with-odds": 100, "place-6-and-8": 100, "iron-cross": 30}  # with their rolls


def ours(sessions):
    """Return the rolls of so many sessions. They are timed with all that `simulate` does to start."""
    options = {"game": "craps-table", "bankroll": BANKROLL, "rounds": ROLLS, "seed": 1, "workers": 1}
    return simulate(EXAMPLES / "three-point-molly.toml", sessions=sessions, **options).rounds.value * sessions


def theirs(sessions):
    """Return the rolls of so many sessions in crapssim, with the same bets."""
    rolls = 0
    for seed in range(sessions):
        table = crapssim.Table(seed)
        table.add_player(BANKROLL, ThreePointMolly(10, odds_multiplier=2))
        table.run(ROLLS, verbose=False)
        rolls += table.dice.n_rolls
    return rolls


if __name__ == "__main__":
    ours(100), theirs(1)
    clock = time.process_time
    pairs = [(speed(lambda: ours(300_000), clock), speed(lambda: theirs(50), clock)) for _ in range(3)]
    ratios = sorted(one / other for one, other in pairs)
    measured = f"{median(ratios):,.0f} ({ratios[0]:,.0f} to {ratios[-1]:,.0f})"
    row("the three-point Molly / crapssim, one core", measured, "at least 1,000")
    row("    rolls a second", ", ".join(f"{median(each):,.0f}" for each in zip(*pairs, strict=True)))
    for name, rolls in EXACT.items():
        setup = ("--game", "craps-table", "--bankroll", 300, "--goal", 400, "--rounds", rolls)
        result, seconds, _ = command("analyze", EXAMPLES / f"{name}.toml", *setup)
        row(f"analyze {name}, {rolls} rolls ({result['method']})", f"{seconds:.1f} s", "exact in under 3 s")

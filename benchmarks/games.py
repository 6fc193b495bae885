"""Simulation speed on other games, as ratios to roulette within this run: 200 rounds, one core."""

import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from statistics import median

from timing import best_of, row

from wagerlab import simulate
from wagerlab.games import files as game_files
from wagerlab.games.registry import find_game

EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
OPTIONS = {"bankroll": 1000, "rounds": 200, "table_max": 500, "seed": 1, "workers": 1, "engine": "compiled"}
NEW_HIGH = {"rules": [{"if": "new high", "restart": True}, {"if": "loss", "multiply": 1.3}]}
LARGE = {
    "results": {number: 1 + number % 7 for number in range(10_000)},
    "bets": {"under": dict.fromkeys(range(4950), 1)},
}


def speed(system, game, sessions):
    """Return the rounds played in a second of processor time."""
    start = time.process_time()
    result = simulate(system, game=game, sessions=sessions, **OPTIONS)
    return result.rounds.value * sessions / (time.process_time() - start)


def main():
    for name, system, game, sessions, target in (
        ("martingale, baccarat", "martingale", "baccarat", 3_000_000, "at least 0.6"),
        ("martingale, a biased wheel", "martingale", EXAMPLES / "biased-wheel.toml", 2_000_000, ""),
        ("martingale, multipliers", "martingale", EXAMPLES / "multipliers.toml", 2_000_000, ""),
        ("martingale, 10,000 results", "martingale", LARGE, 2_000_000, ""),
        ("a file with rules, baccarat", NEW_HIGH, "baccarat", 300_000, ""),
    ):
        for each in (game, "roulette"):
            speed(system, each, 1000)
        pairs = [(speed(system, game, sessions), speed(system, "roulette", sessions)) for _ in range(5)]
        ratios = [ours / theirs for ours, theirs in pairs]
        row(f"{name} / roulette", f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})", target)
        speeds = (f"{median(each) / 1e6:.0f}" for each in zip(*pairs, strict=True))
        row("    million rounds a second", ", ".join(speeds))
    seconds = [table_seconds(house) for house in house_rules()]
    row(
        f"a blackjack table, the median and the slowest of {len(seconds)} sets of rules",
        f"{median(seconds):.2f} s, {max(seconds):.2f} s",
        "about 1 s",
    )
    for results, what in ((10_000, "reading"), (100_000, "refusing")):
        text = "".join(["[results]\n", *(f"{n} = 1\n" for n in range(results)), "[bets]\nlow = { 0 = 9000 }"])
        row(f"{what} a pay table of {results:,} results", f"{best_of(1, lambda text=text: read(text)):.2f} s")


def house_rules():
    """Yield every set of blackjack's house rules."""
    rules = find_game("blackjack").house_rules
    for values in product(*(rule.choices for rule in rules)):
        yield {rule.name: value for rule, value in zip(rules, values, strict=True)}


def table_seconds(house):
    """Return the processor time that a new process takes to work out a table, once its imports are done."""
    program = (
        "import time; from wagerlab.games.blackjack import blackjack; start = time.process_time(); "
        f"blackjack({house!r}); print(time.process_time() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-c", program]))


def read(text):
    try:
        return game_files.from_toml(text)
    except game_files.GameFileError as error:
        return error


if __name__ == "__main__":
    main()

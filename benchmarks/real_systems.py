"""The systems that players really use: bankroll 2000, 200 rounds, table maximum 500."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
from simulation import RED, by_hand, speed
from timing import row

from wagerlab import simulate

FILES = Path(__file__).parents[1] / "tests" / "systems" / "real"
PLAYERS = Path(__file__).with_name("players.py")
CLASSES = ("PocketRules", "HotNumbers", "ChipsOff")
TABLE = {"bankroll": 2000, "rounds": 200, "table_max": 500}
FLAGS = [word for name, value in TABLE.items() for word in (f"--{name.replace('_', '-')}", str(value))]


def product(system, sessions, **options):
    return lambda: simulate(system, sessions=sessions, seed=1, **TABLE, **options).rounds.value * sessions


def command(*words):
    """Return a whole command's JSON result, its seconds and the most megabytes that it held."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "wagerlab", *map(str, words), "--seed", "1", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as process:
        result = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return result, time.perf_counter() - start, usage.ru_maxrss / 1024


def kernel():
    is_red, out = np.array([n in RED for n in range(37)], np.int64), np.zeros((1024, 6), np.int64)
    by_hand(1, is_red, out)
    for name, sessions, target in (("slow_new_high", 300_000, 0.1), ("hot-in-the-last-dozen", 40_000, 0.015)):
        work = product(FILES / f"{name}.toml", sessions, workers=1)
        product(FILES / f"{name}.toml", 1000)()
        pairs = [(speed(work), speed(lambda: by_hand(1_000_000, is_red, out))) for _ in range(3)]
        ratio, rate = median(ours / hand for ours, hand in pairs), median(ours for ours, _ in pairs) / 1e6
        row(
            f"{name} / hand-written Martingale, one core",
            f"{ratio:.3f} ({rate:.1f} M/s)",
            f"at least {target}",
        )


def analyses():
    for path in sorted(FILES.glob("*.toml")):
        result, seconds, megabytes = command("analyze", path, *FLAGS)
        ahead = result["figures"]["ahead"]
        points = 100 * max(ahead["high"] - ahead["value"], ahead["value"] - ahead["low"])
        measured = f"{seconds:.1f} s, ±{points:.2f}, {megabytes:.0f} MB"
        row(f"analyze {path.stem} ({result['method']})", measured, "about 4 s, ±0.35 points, under 1 GB")


def python_players():
    for name in CLASSES:
        result, seconds, _ = command("analyze", f"{PLAYERS}:{name}", *FLAGS)
        row(
            f"analyze {name}",
            f"{seconds:.1f} s, {result['setup']['sessions']:,} sessions",
            "about 6 s, 1,000",
        )
        usual, plain = (product(f"{PLAYERS}:{name}", 2000, engine=engine) for engine in ("auto", "python"))
        slower = median(speed(plain) / speed(usual) for _ in range(3))
        row("    simulate, time beside --engine python", f"{slower:.2f}", "at most 1.3")


def bankrolls():
    for name in ("labouchere", "oscars-grind"):
        row(f"bankroll {name}, at the default table", f"{command('bankroll', name)[1]:.1f} s", "about 8 s")


if __name__ == "__main__":
    for part in (kernel, analyses, python_players, bankrolls):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()

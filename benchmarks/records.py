"""Reading and backtesting recorded spins: CPU time and memory, each case in a process of its own."""

import json
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from timing import peak_megabytes, row

MILLION = 1_000_000
START = datetime(2020, 1, 1)
TARGET = "about 3 s, 300 MB"


def moment(i):
    return START + timedelta(seconds=45 * i)


# Each layout's opening, and its text for spin number i that lands on p.
LAYOUTS = {
    "one a line": ("", lambda i, p: f"{p}\n"),
    "ragged rows": ("", lambda i, p: f"{p}\n" if p % 12 == 0 else f"{p},"),
    "one long line": ("", lambda i, p: f"{p} "),
    "numbered lines": ("", lambda i, p: f"{i + 1}. {p}\n"),
    "CSV with times": ("id,time,number,table\n", lambda i, p: f"{i},{moment(i)},{p},Salon\n"),
    "JSON Lines": ("", lambda i, p: f'{{"at": "{moment(i)}", "result": {{"number": {p}}}}}\n'),
}


def write(path, layout, count):
    opening, line = LAYOUTS[layout]
    chance = Random(1)
    with open(path, "w") as file:
        file.write(opening)
        file.writelines(line(i, int(37 * chance.random())) for i in range(count))


def work(task, path):
    """Do one task, imports included, and print its cost."""
    import wagerlab

    if task == "spins":
        wagerlab.spins(path)
    elif task == "backtest":
        wagerlab.backtest("martingale", path)
    elif task == "baseline":
        with open(path) as file:
            [int(line) for line in file]
    else:
        try:
            wagerlab.spins(path)
            raise SystemExit("The file was not refused.")
        except wagerlab.InputError:
            pass
    print(json.dumps([time.process_time(), peak_megabytes()]))


def measure(what, task, path, target=""):
    done = subprocess.run([sys.executable, __file__, task, path], stdout=subprocess.PIPE, check=True)
    seconds, megabytes = json.loads(done.stdout)
    row(what, f"{seconds:.2f} s, {megabytes:.0f} MB", target)
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "spins.txt")
        for layout in reversed(LAYOUTS):
            write(path, layout, MILLION)
            reading = measure(f"spins: a million, {layout}", "spins", path)
        baseline = measure("baseline: int() of each of those lines", "baseline", path)
        row("spins, with its tests for bias, against the baseline", f"{reading / baseline:.1f} x")
        one = measure("backtest martingale: a million, one a line", "backtest", path, TARGET)
        write(path, "CSV with times", MILLION)
        measure("backtest martingale: a million, CSV with times", "backtest", path, TARGET)
        if "--quick" not in sys.argv:
            write(path, "one a line", 10 * MILLION)
            measure("spins: ten million, one a line", "spins", path)
            ten = measure("backtest martingale: ten million, one a line", "backtest", path)
            row("ten million against one", f"{ten / one:.1f} x", "at most about 10 x")
        path.write_text("[" * MILLION)
        measure("refusing JSON nested a million deep", "refuse", path, "quick")
        with open(path, "wb") as file:
            file.truncate(2000 * MILLION)
        measure("refusing a file of 2 GB", "refuse", path, "quick")


if __name__ == "__main__":
    work(*sys.argv[1:]) if len(sys.argv) == 3 else main()

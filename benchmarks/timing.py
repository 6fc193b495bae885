"""What the benchmarks share."""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

TABLE = {"bankroll": 2000, "rounds": 200, "table_max": 500}
AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # so that no command is timed compiling Python
RED = (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)


@cache
def _yardstick():
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("yardstick.c"), f"{folder}/yardstick.so"
        subprocess.run(["gcc", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        play = ctypes.CDLL(library).play
    play.argtypes, play.restype = [ctypes.c_int64] * 4 + [ctypes.c_void_p] * 2, ctypes.c_int64
    return play


def in_c(sessions):
    """Play a Martingale that is written in C and built with gcc, and return the spins."""
    is_red = (ctypes.c_int64 * 37)(*[number in RED for number in range(37)])
    return _yardstick()(sessions, *TABLE.values(), is_red, (ctypes.c_int64 * 6144)())


def speed(work, clock=time.perf_counter):
    """Return the spins a second of `work()`, which returns its spins."""
    start = clock()
    return work() / (clock() - start)


def best_of(times, work):
    """Return the least seconds that `work()` took in so many runs."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def command(*words):
    """Return a whole command's JSON result, its seconds and the most megabytes that it held."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "wagerlab", *map(str, words), "--seed", "1", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, env=AS_INSTALLED) as process:
        output = process.stdout.read()
        usage, seconds = os.wait4(process.pid, 0)[2], time.perf_counter() - start
    return json.loads(output), seconds, usage.ru_maxrss / 1024


def peak_megabytes():
    """Return the most memory that this process has held. Linux only."""
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) / 1024 for line in status if line.startswith("VmHWM"))


def run(*parts):
    """Run the functions that the command line names, or else all of them."""
    if unknown := set(sys.argv[1:]) - {part.__name__ for part in parts}:
        sys.exit(f"There is no part {unknown.pop()}. The parts are {', '.join(p.__name__ for p in parts)}.")
    for part in parts:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()


def row(what, measured, target=""):
    """Print one measurement beside its target."""
    print(f"{what:<66} {measured:>22}   {target}", flush=True)

"""What the benchmarks share."""

import time


def best_of(times, work):
    """Return the least seconds that `work()` took in so many runs."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def peak_megabytes():
    """Return the most memory that this process has held. Linux only."""
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) / 1024 for line in status if line.startswith("VmHWM"))


def row(what, measured, target=""):
    """Print one measurement beside its target."""
    print(f"{what:<66} {measured:>22}   {target}", flush=True)

"""The systems that players really use: bankroll 2000, 200 rounds, table maximum 500."""

import time
from pathlib import Path
from statistics import median

from timing import TABLE, command, in_c, row, run, speed

from wagerlab import simulate

FILES = Path(__file__).parents[1] / "tests" / "systems" / "real"
PLAYERS = Path(__file__).with_name("players.py")
CLASSES = ("PocketRules", "HotNumbers", "ChipsOff")
FLAGS = [word for name, value in TABLE.items() for word in (f"--{name.replace('_', '-')}", str(value))]


def product(system, sessions, **options):
    return lambda: simulate(system, sessions=sessions, seed=1, **TABLE, **options).rounds.value * sessions


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def beside_c(system, **options):
    """Return the spins a second that further sessions add on one core, and the ratio of that to C's."""
    product(system, 100, **options)()
    few, brief = timed(product(system, 50_000, workers=1, **options))
    before = speed(lambda: in_c(200_000), time.process_time)
    many, long = timed(product(system, 50_000 + int(75_000 / brief), workers=1, **options))
    after = speed(lambda: in_c(200_000), time.process_time)
    return (ours := (many - few) / (long - brief)), 2 * ours / (before + after)


def kernel():
    targets, ratios = {"slow_new_high": "at least 0.3", "hot-in-the-last-dozen": "at least 0.08"}, []
    in_c(1)
    for path in sorted(FILES.glob("*.toml")):
        runs = [beside_c(path) for _ in range(5)]
        ours, ratio = map(median, zip(*runs, strict=True))
        ratios.append(ratio)
        row(f"{path.stem} / C, one core", f"{ratio:.3f} ({ours / 1e6:.0f} M/s)", targets.get(path.stem, ""))
    row("the median and the worst", f"{median(ratios):.3f}, {min(ratios):.3f}")


def analysed(path, flags):
    """Return a command's seconds and megabytes, its method, and its margin in points for leaving ahead."""
    result, seconds, megabytes = command("analyze", path, *flags)
    ahead = result["figures"]["ahead"]
    margin = max(ahead["high"] - ahead["value"], ahead["value"] - ahead["low"])
    return seconds, megabytes, result["method"], 100 * margin


def analyses():
    paths = sorted(FILES.glob("*.toml"))
    for setup, flags in (("at that table", FLAGS), ("at the default table", [])):
        passes, times = [[analysed(path, flags) for path in paths] for _ in range(5)], []
        for path, runs in zip(paths, zip(*passes, strict=True), strict=True):
            seconds, megabytes, (method, *_), points = zip(*runs, strict=True)
            times.append(median(seconds))
            measured = f"{times[-1]:.1f} s ({min(seconds):.1f} to {max(seconds):.1f})"
            measured += f", ±{max(points):.2f}, {max(megabytes):.0f} MB"
            row(f"analyze {path.stem} ({method})", measured, "2 s, ±0.2 points, under 300 MB")
        row(f"the median and the worst {setup}", f"{median(times):.1f} s, {max(times):.1f} s")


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
    run(kernel, analyses, python_players, bankrolls)

"""Simulation speed, as ratios within this run: bankroll 2000, 200 rounds, table maximum 500, one core."""

import os
import random
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from timing import RED, TABLE, command, in_c, peak_megabytes, row, run, speed

from wagerlab import simulate
from wagerlab.roulette import Bet, Player

BANKROLL, ROUNDS, MAXIMUM = TABLE.values()
OPTIONS = {**TABLE, "seed": 1}


class Doubler(Player):
    def __init__(self, table):
        super().__init__(table)
        self.losses = 0

    def place_bets(self):
        self.table.place_bet(Bet(2**self.losses, self.table.outcome("red")))

    def win(self, bet):
        self.losses = 0

    def lose(self, bet):
        self.losses += 1


class HotNumbers(Player):
    def __init__(self, table):
        super().__init__(table)
        self.recent = deque(maxlen=37)

    def place_bets(self):
        for pocket, _ in Counter(self.recent).most_common(1):
            self.table.place_bet(Bet(1, self.table.outcome(pocket)))

    def observe(self, spin):
        self.recent.append(spin.pocket)


class Bare:
    """Objects, integer money and no checks: the design of the public simulators."""

    class Outcome:
        def __init__(self, name, odds):
            self.name, self.odds = name, odds

        def __eq__(self, other):
            return self.name == other.name

        def __hash__(self):
            return hash(self.name)

    class Bet:
        def __init__(self, amount, outcome):
            self.amount, self.outcome = amount, outcome

        def win_amount(self):
            return self.amount * (self.outcome.odds + 1)

    class Table:
        def __init__(self):
            self.bets = []

        def place_bet(self, bet):
            self.bets.append(bet)

    class Wheel:
        def __init__(self, red):
            self.bins = [frozenset([Bare.Outcome(str(n), 35), *[red] * (n in RED)]) for n in range(37)]
            self.rng = random.Random(1)

        def next(self):
            return self.rng.choice(self.bins)

    class Player:
        def __init__(self, table, red):
            self.table, self.red, self.bankroll, self.stake = table, red, BANKROLL, 1

        def playing(self):
            return self.stake <= self.bankroll

        def place_bets(self):
            self.bankroll -= self.stake
            self.table.place_bet(Bare.Bet(self.stake, self.red))

        def win(self, bet):
            self.bankroll += bet.win_amount()
            self.stake = 1

        def lose(self, bet):
            self.stake = min(2 * self.stake, MAXIMUM)

    def __init__(self):
        self.red = Bare.Outcome("Red", 1)
        self.wheel, self.table = Bare.Wheel(self.red), Bare.Table()

    def cycle(self, player):
        player.place_bets()
        winning = self.wheel.next()
        for bet in self.table.bets:
            if bet.outcome in winning:
                player.win(bet)
            else:
                player.lose(bet)
        self.table.bets.clear()

    def run(self, sessions):
        spins = 0
        for _ in range(sessions):
            player, history = Bare.Player(self.table, self.red), []
            while len(history) < ROUNDS and player.playing():
                self.cycle(player)
                history.append(player.bankroll)
            spins += len(history)
        return spins


def product(system, sessions, workers=1, **options):
    def work():
        return (
            simulate(system, sessions=sessions, workers=workers, **OPTIONS, **options).rounds.value * sessions
        )

    return work


def beside(name, work, baseline, target="", times=3, clock=time.process_time):
    """Run each right beside its baseline, as a machine's speed can drift from one minute to the next."""
    in_c(1), product(Doubler, 10)()
    pairs = [(speed(work, clock), speed(baseline, clock)) for _ in range(times)]
    ratios = [ours / theirs for ours, theirs in pairs]
    row(name, f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})", target)
    speeds = (f"{median(each) / 1e6:.2f}" for each in zip(*pairs, strict=True))
    row("    million spins a second", ", ".join(speeds))


def hand():
    return in_c(1_000_000)


def doubler(workers=1):
    return product(Doubler, 3_000_000 * workers, workers, engine="compiled")


def kernels():
    beside("a user's Martingale class / C", doubler(), hand, "at least 0.8", 5)
    beside("labouchere / C", product("labouchere", 1_000_000, engine="compiled"), hand, "at least 0.3", 5)


def start():
    seconds = min(command("simulate", "martingale", "--sessions", 1000)[1] for _ in range(7))
    row("a small simulate, as a whole command", f"{seconds:.2f} s", "0.6 s")


def workers():
    by_the_clock = partial(beside, clock=time.perf_counter)
    by_the_clock("two workers / one", doubler(2), doubler(), "about 1.8")
    with ThreadPoolExecutor(2) as threads:
        by_the_clock("  the same for C", lambda: sum(threads.map(lambda _: hand(), range(2))), hand)
    two, one = product(HotNumbers, 6000, 2), product(HotNumbers, 1000)
    by_the_clock("hot numbers, two workers / one", two, one, "about 1.8")


def plain_loop():
    plain, hot = (product(player, 1000, engine="python") for player in (Doubler, HotNumbers))
    beside("plain loop / bare objects", plain, lambda: Bare().run(4000), "at least 0.5")
    beside("hot numbers, falling back / plain loop", product(HotNumbers, 1000), hot, "at least 0.8")


def memory():
    doubler(os.cpu_count())()
    before = peak_megabytes()
    product(Doubler, 30_000_000, os.cpu_count())()
    measured = f"{before:.0f}, {peak_megabytes():.0f} MB"
    row("peak memory, before and after 30 million sessions", measured, "flat")


if __name__ == "__main__":
    run(kernels, start, workers, plain_loop, memory)

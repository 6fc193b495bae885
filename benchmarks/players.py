"""Python players of ordinary cost, whose states hardly repeat."""

from collections import Counter, deque

from wagerlab.roulette import Player


class PocketRules(Player):
    """Two dozens; the pocket decides the step, and a plain win with the cycle ahead starts again."""

    def __init__(self, table):
        super().__init__(table)
        self.level, self.cycle = 1, 0

    def place_bets(self):
        for dozen in ("dozen 1", "dozen 2"):
            self.table.place(dozen, 5 * self.level)

    def observe(self, spin):
        n = int(spin.pocket)
        self.cycle += spin.net
        if n in (0, 13, 14, 15):
            self.level += 2
        elif n > 24:
            self.level += 1
        elif self.cycle > 0:
            self.level, self.cycle = 1, 0


class HotNumbers(Player):
    """The five numbers that came most often in the last 37 spins."""

    def __init__(self, table):
        super().__init__(table)
        self.recent = deque(maxlen=37)

    def place_bets(self):
        for pocket, _ in Counter(self.recent).most_common(5):
            self.table.place(pocket, 1)

    def observe(self, spin):
        self.recent.append(spin.pocket)


class ChipsOff(Player):
    """Eight streets. Each that wins comes off, a miss adds a unit, and a cycle in profit starts again."""

    def __init__(self, table):
        super().__init__(table)
        self.start_again()

    def start_again(self):
        self.streets = [f"street {n}-{n + 2}" for n in range(1, 25, 3)]
        self.size, self.cycle = 1, 0

    def place_bets(self):
        for street in self.streets:
            self.table.place(street, self.size)

    def observe(self, spin):
        self.cycle += spin.net
        left = [street for street in self.streets if self.table.outcome(street) not in spin.bin]
        self.size += left == self.streets
        self.streets = left
        if self.cycle > 0 or not left:
            self.start_again()

"""Best play in Higher or Lower: the coach, the whole match, and what the problem's structure saves."""

import numpy as np
from timing import best_of, peak_megabytes, row

from wagerlab import InputError, hint, review, solve
from wagerlab.higher_lower import Card, Computer, Match, Turn, deal


def every_bet(cards, beat):
    """The baseline: NumPy over every rank, guess, bet and reachable number of points."""
    chances = np.tile(np.arange(42 * 2**cards + 2) > beat, (13, 1)).astype(float)
    for played in reversed(range(cards)):
        mixed = (0.75 * chances[:, :-2] + 0.25 * chances[:, 2:]) / 13
        below = mixed.cumsum(axis=0) - mixed
        above = mixed.sum(axis=0) - below - mixed
        chances = np.zeros((13, 42 * 2**played + 2))
        for points in range(1, 42 * 2**played - 1):
            bets = np.arange(points // 4, points + 1)
            higher = above[:, points + bets] + below[:, points - bets]
            lower = below[:, points + bets] + above[:, points - bets]
            chances[:, points] = np.maximum(higher, lower).max(axis=1) + mixed[:, points]
    return chances[:, 40].mean()


def played(cards):
    match = Match(cards, deal(1))
    match.finish(Computer())
    return match.moves


def refused():
    try:
        solve("higher-lower", cards=1000)
    except InputError:
        return
    raise AssertionError("1,000 cards were not refused")


def seconds(what, times, work, target=""):
    row(what, f"{best_of(times, work):.3f} s", target)


def main():
    worst = Turn(Card(rank=4), 40, 10, 432)
    seconds("hint, 10 cards, against the computer's highest score", 3, lambda: hint(worst), "about 1 s")
    seconds("review, 10 cards", 3, lambda: review(played(10)))
    for cards in (20, 100, 1000):
        moves = played(cards)
        seconds(f"hint, {cards:,} cards", 1, lambda moves=moves: hint(moves[0].before))
        seconds(f"review, {cards:,} cards", 1, lambda moves=moves: review(moves))
    seconds("the whole 10-card match", 1, lambda: solve("higher-lower", cards=10), "about 30 s")
    seconds("refusing 1,000 cards", 3, refused, "at once")

    assert abs(every_bet(7, 100) - solve("higher-lower", cards=7, beat=100).win.value) < 1e-12
    plain = best_of(1, lambda: every_bet(7, 100))
    solver = best_of(3, lambda: solve("higher-lower", cards=7, beat=100))
    row("beating 100 in 7 cards, against trying every bet", f"{plain / solver:.0f} times as fast")
    row("peak memory", f"{peak_megabytes():.0f} MB", "under 1 GB")


if __name__ == "__main__":
    main()

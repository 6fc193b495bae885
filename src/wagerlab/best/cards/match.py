"""The second player's best chance in a whole match: each score the computer can set, and how to beat it."""

from typing import NamedTuple

import numpy as np

from wagerlab.best.cards.solver import KINDS, best_guess, kind_of, outlooks, work
from wagerlab.core.errors import InputError
from wagerlab.core.figures import Progress
from wagerlab.higher_lower.card import ALL_CARDS, RANKS
from wagerlab.higher_lower.players import Computer
from wagerlab.higher_lower.turn import STARTING_POINTS, SUIT_BONUS, Guess, Turn, gain, least_bet

_MOST_WORK = 5_000_000_000
_ALL_RANKS = range(1, len(RANKS) + 1)


class FirstMove(NamedTuple):
    """The best way to play an opening card, and the chance of winning from there."""

    rank: int
    guess: Guess
    bet: int
    chance: float


class Opening(NamedTuple):
    """A score to beat, the chance of facing it, and the best first move for each rank."""

    beat: int
    likelihood: float
    moves: list[FirstMove]

    @property
    def chance(self) -> float:
        """The best chance of beating the score, before the first card is shown."""
        return sum(move.chance for move in self.moves) / len(self.moves)


def best_openings(cards: int, beat: int | None, progress: Progress | None = None) -> list[Opening]:
    """Return the opening against `beat` or, for None, against each score of the computer, lowest first."""
    _check_size(cards, beat)
    scores = computer_scores(cards) if beat is None else {beat: 1.0}
    total, done = sum(work(cards, STARTING_POINTS, score) for score in scores), 0

    openings = []
    for score, likelihood in scores.items():
        share = work(cards, STARTING_POINTS, score)
        backwards = outlooks(cards, STARTING_POINTS, score)
        for left in range(1, cards + 1):
            outlook = next(backwards)
            if progress:
                progress(done + share * left / cards, total)
        done += share
        best = [outlook.best_bet(rank, STARTING_POINTS, best_guess(rank)) for rank in _ALL_RANKS[:KINDS]]
        moves = [FirstMove(rank, best_guess(rank), *best[kind_of(rank)]) for rank in _ALL_RANKS]
        openings.append(Opening(score, likelihood, moves))
    return openings


def computer_scores(cards: int) -> dict[int, float]:
    """Return the chance of each score that the computer can finish with."""
    computer, size = Computer(), _highest_score(cards) + 1
    held = ALL_CARDS[: len(RANKS)]  # one suit stands for all
    chances = np.zeros((len(RANKS), size))
    chances[:, STARTING_POINTS] = 1 / len(RANKS)
    for left in range(cards, 0, -1):
        after = np.zeros_like(chances)
        for card, row in zip(held, chances, strict=True):
            points = np.flatnonzero(row)
            turns = [Turn(card, amount, left) for amount in points.tolist()]
            bets, guess = np.array([computer.bet(turn) for turn in turns]), computer.guess(turns[0])
            for drawn in ALL_CARDS:
                bonus = gain(card, guess, 0, drawn)
                ends = points + bets * (gain(card, guess, 1, drawn) - bonus) + bonus
                after[drawn.rank - 1] += np.bincount(ends, row[points], size) / len(ALL_CARDS)
        chances = after
    return {score: chance for score, chance in enumerate(chances.sum(axis=0).tolist()) if chance}


def _highest_score(cards: int) -> int:
    points = STARTING_POINTS
    for _ in range(cards):
        points += least_bet(points) + SUIT_BONUS
    return points


def _fits(cards: int, beat: int | None) -> bool:
    if beat is not None:
        return work(cards, STARTING_POINTS, beat) <= _MOST_WORK
    highest = _highest_score(cards)
    return highest * work(cards, STARTING_POINTS, highest // 2) <= _MOST_WORK


def _check_size(cards: int, beat: int | None) -> None:
    if _fits(cards, beat):
        return
    most = next(fewer for fewer in range(1, cards + 1) if not _fits(fewer, beat)) - 1
    if beat is None:
        problem, other = f"A whole match of {cards:,} cards", "or name one score with --beat"
    else:
        problem, other = f"Beating {beat:,} in {cards:,} cards", "or a lower --beat"
    raise InputError(f"{problem} is too large to solve. Use fewer cards (--cards {most}), {other}.", "cards")

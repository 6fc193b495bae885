"""Best play in Higher or Lower."""

from math import fsum
from typing import TYPE_CHECKING, Any

from wagerlab.answers.answer import DictAnswer
from wagerlab.core.figures import FORMAT, Figure, Progress
from wagerlab.core.setup import HIGHER_LOWER, MOST_CARDS, STARTING_POINTS, USUAL_CARDS, whole
from wagerlab.higher_lower.card import RANKS
from wagerlab.report.blocks import Block
from wagerlab.report.text.solve_cards import solution_blocks

if TYPE_CHECKING:
    from wagerlab.best.cards.match import Opening

_MOST_SCORE = 10**12


class CardSolution(DictAnswer):
    """The second player's best chance, `win`, and the `first_moves` against the score `first_moves_beat`.

    Against the computer that score is its median, and `scores` has the answer for each that it can set.
    """

    def _blocks(self) -> list[Block]:
        return solution_blocks(self._document)


def solve_higher_lower(
    *, cards: int | str | None = None, beat: int | str | None = None, progress: Progress | None = None
) -> CardSolution:
    """Return the best chance of finishing above the computer, or above `beat`, in a turn of `cards`."""
    from wagerlab.best.cards.match import best_openings

    cards = whole("cards", USUAL_CARDS if cards is None else cards, 1, MOST_CARDS)
    beat = None if beat is None else whole("beat", beat, 0, _MOST_SCORE)
    openings = best_openings(cards, beat, progress)
    median = _median(openings)
    win = fsum(opening.likelihood * opening.chance for opening in openings)
    document: dict[str, Any] = {
        "format": FORMAT,
        "command": "solve",
        "method": "exact",
        "setup": {"game": HIGHER_LOWER, "bankroll": STARTING_POINTS, "cards": cards, "beat": beat},
        "figures": {"win": Figure.exactly(win).to_dict()},
        "first_moves_beat": median.beat,
        "first_moves": [
            {"card": RANKS[rank - 1], "rank": rank, "guess": guess.value, "bet": bet, "win": chance}
            for rank, guess, bet, chance in median.moves
        ],
        "notes": [],
    }
    if beat is None:
        mean = fsum(opening.likelihood * opening.beat for opening in openings)
        document["figures"]["computer_score"] = Figure.exactly(mean).to_dict()
        document["scores"] = [
            {"score": o.beat, "chance": o.likelihood, "win": o.chance, "bets": [move.bet for move in o.moves]}
            for o in openings
        ]
    return CardSolution(document)


def _median(openings: list["Opening"]) -> "Opening":
    below = 0.0
    for opening in openings:
        below += opening.likelihood
        if below >= 0.5:
            break
    return opening

"""Best play in Higher or Lower as a result."""

from math import fsum

from wagerlab.best.cards.match import Opening, best_openings
from wagerlab.core.figures import Figure, Progress
from wagerlab.core.setup import COMPUTER, HIGHER_LOWER, score_to_beat, whole
from wagerlab.higher_lower.card import RANKS
from wagerlab.higher_lower.turn import MOST_CARDS, STARTING_POINTS, USUAL_CARDS
from wagerlab.results.solution import BestCards, MatchSetup, OpeningMove, RivalScore


def best_cards(cards: object, beat: object, progress: Progress | None) -> BestCards:
    """Return the best chance of finishing above the computer, or above `beat`, in a turn of `cards`."""
    cards = whole("cards", USUAL_CARDS if cards is None else cards, 1, MOST_CARDS)
    named = COMPUTER if beat is None else score_to_beat(beat)
    beat = named if isinstance(named, int) else None
    openings = best_openings(cards, beat, progress)
    median, scores = _median(openings), None
    figures = {"win": Figure.exactly(fsum(o.likelihood * o.chance for o in openings))}
    if beat is None:
        figures["computer_score"] = Figure.exactly(fsum(o.likelihood * o.beat for o in openings))
        scores = [
            RivalScore(o.beat, o.likelihood, o.chance, [move.bet for move in o.moves]) for o in openings
        ]
    return BestCards(
        setup=MatchSetup(HIGHER_LOWER, STARTING_POINTS, cards, beat),
        figures=figures,
        first_moves_beat=median.beat,
        first_moves=[
            OpeningMove(RANKS[rank - 1], rank, guess.value, bet, chance)
            for rank, guess, bet, chance in median.moves
        ],
        scores=scores,
    )


def _median(openings: list[Opening]) -> Opening:
    below = 0.0
    for opening in openings:
        below += opening.likelihood
        if below >= 0.5:
            break
    return opening

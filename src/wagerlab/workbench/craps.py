"""The craps table for the page: its bets and their terms, the rolls to choose from, and words for a roll."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from wagerlab.craps.bets import NAMED, ON_A_POINT, Position
from wagerlab.craps.dice import OFF, POINTS, ROLLS, Roll
from wagerlab.craps.payout import prospect
from wagerlab.display.words import listed
from wagerlab.games.craps.layout import CrapsLayout, Thrown
from wagerlab.questions.trace.result import Stake
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.outcome import winnings

_KINDS = {"place": "place bets", "buy": "buy bets", "lay": "lay bets", "hard": "hardways"}
_CONTRACTS = {str(position) for position in ON_A_POINT if not position.is_odds}


def called(roll: Roll) -> str:
    """Return a roll by all that any bet can tell of it: its total, and whether that is a hardway."""
    return f"hard {roll.total}" if roll.is_hard and roll.total in POINTS else str(roll.total)


# A draw for each such roll, in the order of their totals.
DRAWS = {called(roll): ROLLS.index(roll) for roll in sorted(ROLLS, key=lambda r: (r.total, r.is_hard))}


def table(layout: CrapsLayout) -> dict[str, object]:
    """Return the JSON of the bets, the rolls, and the totals that a rule can watch."""
    return {
        "bets": [_bet(position, layout) for position in NAMED],
        "results": [{"result": name} for name in DRAWS],
        "totals": [name for name in DRAWS if name.isdecimal()],
    }


def _bet(position: Position, layout: CrapsLayout) -> dict[str, object]:
    outcome = layout.outcome_of[position]
    stands = [outcome, *(layout.outcome_of[later] for later in ON_A_POINT if later.kind == position.kind)]
    wins = sorted({Fraction(odds) for r in layout.results for on in stands if (odds := r.odds_on(on)) > 0})
    return {
        "name": str(position),
        "kind": "line, come and odds" if position.line else _KINDS.get(position.kind, "one roll"),
        "pays": listed([f"{odds.numerator} to {odds.denominator}" for odds in wins], "or"),
        "edge": float(prospect(position, layout.house).edge),
        "real_only": outcome in layout.real_only,
    }


def nets(bets: Sequence[Bet], layout: CrapsLayout, point: int) -> dict[str, int]:
    """Return the ticks that the bets on the table net on each roll."""
    return {
        called(thrown.dice): sum(winnings(bet.ticks, thrown.odds_on(bet.outcome)) for bet in bets)
        for thrown in layout.results
        if isinstance(thrown, Thrown) and thrown.point == point
    }


def standing(bets: Sequence[Stake]) -> Iterator[str]:
    """Yield a sentence on the bets that cannot be taken down, and one on those that sit the roll out."""
    if staying := [bet.on for bet in bets if bet.on in _CONTRACTS]:
        yield f"Staying until decided: {listed(staying)}."
    if off := [bet.on for bet in bets if bet.off]:
        yield f"Off for the come-out roll: {listed(off)}."


def call(thrown: Thrown) -> list[str]:
    """Return what a roll does to the point, if anything."""
    if thrown.point == OFF:
        return [f"The point is {thrown.total}."] * (thrown.total in POINTS)
    return ["Seven out."] * thrown.seven_out + ["The point is made."] * thrown.point_made

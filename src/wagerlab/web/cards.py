"""Higher or Lower in the browser. Points travel as text, since they can outgrow a JavaScript number."""

import re
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter

import wagerlab
from wagerlab.core.figures import Progress
from wagerlab.core.setup import seed_of
from wagerlab.higher_lower import Card, Match, Move, Tally, Turn, deal
from wagerlab.higher_lower.card import RANKS, SUITS
from wagerlab.parallel.warm_pool import WarmPool
from wagerlab.report.page.markup import to_html
from wagerlab.report.text.solve_cards import hint_text, review_blocks
from wagerlab.web.jobs import in_time
from wagerlab.web.requests import CardMove, Deal
from wagerlab.web.rooms import Rooms


class _Sitting:
    """One person's matches and their tally."""

    def __init__(self, ask: Deal) -> None:
        self.deck = deal(seed_of(ask.seed) if ask.seed else None)
        self.match = Match(ask.cards, self.deck)
        self.tally = Tally()

    def standing(self) -> dict[str, Any]:
        match, turn = self.match, self.match.turn
        return {
            "cards": match.cards,
            "computer": [_move(move) for move in match.computer_moves],
            "moves": [_move(move) for move in match.moves],
            "turn": _turn(turn) | {"least": str(turn.min_bet), "most": str(turn.max_bet)},
            "result": match.result() if turn.over else None,
            "tally": asdict(self.tally),
        }


def routes(pool: WarmPool) -> APIRouter:
    """Return the routes of a new set of matches, whose coach works in the pool."""
    router, sittings = APIRouter(prefix="/api/matches"), Rooms[_Sitting]()

    @router.post("")
    async def sit_down(ask: Deal) -> dict[str, Any]:
        sitting = _Sitting(ask)
        return sitting.standing() | {"key": sittings.add(sitting)}

    @router.get("/{key}")
    async def look(key: str) -> dict[str, Any]:
        return sittings[key].standing()

    @router.post("/{key}/again")
    async def again(key: str, ask: Deal) -> dict[str, Any]:
        sitting = sittings[key]
        sitting.match = Match(ask.cards, sitting.deck)
        return sitting.standing()

    @router.post("/{key}")
    async def play(key: str, move: CardMove) -> dict[str, Any]:
        sitting = sittings[key]
        bet = int(move.bet) if re.fullmatch("[0-9]+", move.bet) else move.bet
        if sitting.match.play(move.guess, bet).after.over:
            sitting.tally.record(sitting.match.result())
        return sitting.standing()

    @router.post("/{key}/hint")
    async def hint(key: str) -> dict[str, Any]:
        return await in_time(pool, _hint, sittings[key].match.turn)

    @router.post("/{key}/review")
    async def review(key: str) -> dict[str, Any]:
        return {"html": await in_time(pool, _review, sittings[key].match.moves)}

    return router


def _hint(turn: Turn, progress: Progress) -> dict[str, Any]:
    best = wagerlab.hint(turn)
    text = hint_text(best, turn.score_to_beat or 0)
    return {"guess": best.guess, "bet": str(best.bet), "text": text[0].upper() + text[1:]}


def _review(moves: list[Move], progress: Progress) -> str:
    return to_html(review_blocks(wagerlab.review(moves)))


def _card(card: Card) -> dict[str, str]:
    return {"rank": RANKS[card.rank - 1], "suit": SUITS[card.suit - 1]}


def _turn(turn: Turn) -> dict[str, Any]:
    return {"card": _card(turn.card), "points": f"{turn.points:,}", "left": turn.cards_left}


def _move(move: Move) -> dict[str, Any]:
    outcome = "same rank" if move.verdict == "equal" else move.verdict
    bonus = f", same suit +{move.bonus}" if move.bonus else ""
    change = move.after.points - move.before.points
    return {
        "before": _turn(move.before),
        "after": _turn(move.after),
        "guess": move.guess,
        "change": f"{change:+,}".replace("-", "−") if change else "0",
        "text": f"{move.guess.capitalize()} than {move.before.card} for {move.bet:,}: "
        f"{move.after.card}, {outcome}{bonus}.",
    }

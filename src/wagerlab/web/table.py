"""Roulette in the browser."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from fastapi import APIRouter

from wagerlab.core.errors import InputError
from wagerlab.core.money import TICKS, show
from wagerlab.core.setup import seed_of
from wagerlab.play.visit import Round, Visit
from wagerlab.roulette import Bet
from wagerlab.roulette.layout import colour
from wagerlab.web.felt import signed, spread
from wagerlab.web.requests import TABLE_OPTIONS, Seating, TableMove
from wagerlab.web.rooms import Rooms


def routes() -> APIRouter:
    """Return the routes of a new set of tables."""
    router, visits = APIRouter(prefix="/api/tables"), Rooms[Visit]()

    @router.post("")
    async def sit_down(ask: Seating) -> dict[str, Any]:
        visit = Visit(seed=seed_of(ask.seed) if ask.seed else None, **ask.keywords(TABLE_OPTIONS))
        return _standing(visit) | {"key": visits.add(visit)}

    @router.get("/{key}")
    async def look(key: str) -> dict[str, Any]:
        return _standing(visits[key])

    @router.post("/{key}")
    async def act(key: str, move: TableMove) -> dict[str, Any]:
        visit = visits[key]
        if move.do == "spin":
            told = _told(visit.spin())
            return _standing(visit) | {"spin": told}
        try:
            getattr(visit, move.do)(*([move.bets] if move.do == "place" else []))
        except InputError as error:
            raise InputError(str(error), "bets") from None
        return _standing(visit)

    return router


def _standing(visit: Visit) -> dict[str, Any]:
    return spread(visit.bets, visit.setup) | {
        "wheel": visit.setup.wheel,
        "bankroll": show(_ticks(visit.bankroll)),
        "change": signed(_ticks(visit.bankroll) - _ticks(visit.setup.bankroll)),
        "spins": visit.spins,
        "held": _listed(visit.held),
        "recent": [{"pocket": pocket, "colour": colour(pocket)} for pocket in visit.recent],
        "broke": visit.broke,
    }


def _told(spun: Round) -> dict[str, Any]:
    net = _ticks(spun.net)
    result = f"You {'win' if net > 0 else 'lose'} {show(abs(net))}." if net else "You break even."
    details = {
        "Won": _listed(spun.won),
        "La partage returns": spun.returned and show(_ticks(spun.returned)),
        "Back from prison": _listed(spun.released),
        "Lost from prison": _listed(spun.forfeited),
    }
    return {
        "pocket": spun.pocket,
        "result": f"{spun.pocket} {colour(spun.pocket)}. {result if spun.won or spun.lost else 'No bets.'}",
        "details": " ".join(f"{topic}: {text}." for topic, text in details.items() if text),
    }


def _listed(bets: Iterable[Bet]) -> str:
    return ", ".join(str(bet).lower() for bet in bets)


def _ticks(money: Decimal) -> int:
    top, bottom = money.as_integer_ratio()
    return top * TICKS // bottom

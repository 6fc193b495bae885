"""What the page needs to draw a table: the choices, a wheel's positions, and what chips on them would net."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import wagerlab
from wagerlab.betting.files.targets import TARGETS, chips_after, follows
from wagerlab.betting.progression import Progression
from wagerlab.core.money import show
from wagerlab.core.seat import Seat
from wagerlab.core.session import NO_LIMIT
from wagerlab.core.setup import CHOICES, ROULETTE, Setup
from wagerlab.roulette import Bet, Player, Table
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.session import Session, System, positions
from wagerlab.roulette.wheel import ScriptedWheel
from wagerlab.runs.catalog import built_ins, find
from wagerlab.web.drafts import Draft, spelt_out
from wagerlab.web.requests import MOST_UPLOAD, Chips

_EACH_SIDE = range(1, 5)


@cache
def catalog() -> dict[str, Any]:
    """Return the built-in systems, the options' choices and defaults, and the bets that follow the ball."""
    systems = [system for system in wagerlab.systems().systems if system["game"] == ROULETTE]
    return {
        "systems": [system | _shown(system) for system in systems],
        "choices": CHOICES,
        "defaults": Setup().to_dict(),
        "following": TARGETS,
        "most_upload": MOST_UPLOAD,
    }


def wheel(name: str) -> dict[str, Any]:
    """Return a wheel's pockets and bets, with the neighbour bets that the racetrack offers."""
    layout = layout_of(name)
    neighbours = {f"neighbours {p} {k}": layout.neighbours(p, k) for p in layout.pockets for k in _EACH_SIDE}
    return wagerlab.bets(wheel=name).to_dict() | {"neighbours": neighbours}


def laid(ask: Chips) -> dict[str, Any]:
    """Return `spread` for a layout at a stake of 1, and the position of each bet that has just one."""
    options = {k: v for k, v in ask.keywords().items() if k in ("wheel", "zero_rule", "unit")}
    setup, bets = Setup.of(**options), list[Bet]()
    if ask.bets:
        session = _session(find(Draft(bets=ask.bets).to_data(), setup.wheel), setup)
        session.take_bets()
        bets += session.asked
    chips = [chips_after(layout_of(setup.wheel), name, None) for name, _ in ask.bets]
    return spread(bets, setup) | {
        "positions": [own[0][0].name.lower() if len(own) == 1 else None for own in chips],
        "follows": any(follows(name) for name, _ in ask.bets),
    }


def spread(bets: Sequence[Bet], setup: Setup) -> dict[str, Any]:
    """Return the amount on each position, the whole stake, and what each pocket nets when spun."""
    stakes = positions(bets)
    session = _session(
        partial(_Placer, bets=[Bet.of_ticks(ticks, outcome) for outcome, ticks in stakes.items()]),
        Setup(wheel=setup.wheel, zero_rule=setup.zero_rule),
    )
    nets = {}
    for pocket in session.table.layout.pockets if stakes else ():
        session.play_round()
        assert session.spin
        nets[pocket] = signed(session.spin.net_ticks)
    return {
        "chips": [{"bet": outcome.name.lower(), "amount": show(ticks)} for outcome, ticks in stakes.items()],
        "stake": show(sum(stakes.values())),
        "nets": nets,
    }


def signed(ticks: int) -> str:
    """Return a gain or a loss as +35, −1 or 0."""
    return ("+" if ticks > 0 else "−" if ticks else "") + show(abs(ticks))


class _Placer(Player):
    def __init__(self, table: Table, bets: Sequence[Bet]) -> None:
        super().__init__(table)
        self.bets = bets

    def place_bets(self) -> None:
        for bet in self.bets:
            self.table.place_bet(bet)


def _session(system: System, setup: Setup) -> Session:
    """Return a session with money for any bet, at a wheel that gives each pocket in turn."""
    seat = Seat(setup)
    seat.ticks = NO_LIMIT
    return Session(system, ScriptedWheel(layout_of(setup.wheel).bins), seat)


def _shown(system: dict[str, Any]) -> dict[str, Any]:
    player = built_ins()[system["name"]].player
    fixed = issubclass(player, Progression) and not system["progression"]
    return {
        "title": spelt_out(system["name"]),
        "bets": list(player(Table()).layout().items()) if fixed else [],
        "uses_on": find(system["name"]).to_dict()["uses_on"] or system["name"] == "optimal",
    }
